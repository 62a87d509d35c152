import type { Framework } from '../../../model/rules';

const HANDLERS = `Get Post Put Patch Delete Head Options All Search Sse Propfind Proppatch Mkcol Copy Move Lock Unlock
  MessagePattern EventPattern GrpcMethod GrpcStreamMethod GrpcStreamCall SubscribeMessage
  Query Mutation Subscription ResolveField ResolveReference Field
  Cron Interval Timeout OnEvent Process OnQueue* OnGlobalQueue* OnWorkerEvent Saga`;
/** They describe a handler or a parameter, and make nothing run. */
const DESCRIPTIONS = `Injectable Global Inject* Optional Dependencies Use* SetMetadata SerializeOptions HttpCode Header Redirect
  Render Version Bind Body Param Headers Req Request Res Response Next Session Ip HostParam RawBody UploadedFile* Args
  Context Parent Root Info Payload Ctx MessageBody ConnectedSocket Cache* Throttle SkipThrottle HealthCheck Api*`;
const LIFECYCLE =
  'onModuleInit onModuleDestroy onApplicationBootstrap beforeApplicationShutdown onApplicationShutdown';
const ROLES = `canActivate intercept transform catch use configure afterInit handleConnection handleDisconnect create*Options`;
/** All their methods are named in the rules. */
const INTERFACES = `OnModuleInit OnModuleDestroy OnApplicationBootstrap BeforeApplicationShutdown OnApplicationShutdown
  CanActivate NestInterceptor PipeTransform ExceptionFilter NestMiddleware NestModule
  OnGatewayInit OnGatewayConnection OnGatewayDisconnect`;

export const nest: Framework = {
  name: 'NestJS',
  packages: '@nestjs/common @nestjs/core',
  imports: '@nestjs',
  rules: [
    {
      annotated: 'Module Controller Resolver WebSocketGateway Processor Catch *Handler Command SubCommand',
      kind: 'class',
      is: 'entry',
      reason: 'declared to NestJS',
    },
    { annotated: 'ObjectType InputType ArgsType InterfaceType Schema', kind: 'class', is: 'inert' },
    { annotated: HANDLERS, kind: 'method', is: 'hook', reason: 'a handler that NestJS calls' },
    { annotated: DESCRIPTIONS, is: 'inert' },
    { named: LIFECYCLE, kind: 'method', is: 'hook', reason: 'a lifecycle hook of NestJS' },
    {
      within: { kind: 'class' },
      named: ROLES,
      public: true,
      is: 'hook',
      reason: 'called by NestJS on its kind of class',
    },
    { within: { annotated: '*Handler' }, named: 'execute handle', is: 'hook', reason: 'a CQRS handler' },
    { within: { annotated: '*ControllerMethods' }, public: true, is: 'hook', reason: 'a gRPC method' },
    { extends: INTERFACES.split(/\s+/).map((name) => `@nestjs.**.${name}`), is: 'inert' },
  ],
};
