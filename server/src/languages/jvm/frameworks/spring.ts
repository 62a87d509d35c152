import type { Framework } from '../../../model/rules';

const BEANS = `
  Component Service Repository Controller RestController ControllerAdvice RestControllerAdvice Configuration
  AutoConfiguration TestConfiguration TestComponent SpringBootApplication SpringBootConfiguration
  ConfigurationProperties Aspect Endpoint RestControllerEndpoint JsonComponent ShellComponent FeignClient DgsComponent GrpcService
`;

export const spring: Framework = {
  name: 'Spring',
  packages: 'org.springframework*',
  imports: 'org.springframework',
  rules: [
    { annotated: BEANS, kind: 'class', is: 'entry', reason: 'a Spring bean' },
    { annotated: 'Bean', is: 'hook', reason: 'the maker of a Spring bean' },
    {
      annotated:
        '*Mapping ExceptionHandler ModelAttribute InitBinder ReadOperation WriteOperation DeleteOperation Dgs*',
      kind: 'method',
      is: 'hook',
      reason: 'a Spring handler',
    },
    { annotated: 'Scheduled Schedules', is: 'hook', reason: 'a scheduled task' },
    {
      annotated:
        '*EventListener ApplicationModuleListener KafkaListener KafkaHandler RabbitListener RabbitHandler JmsListener SqsListener',
      kind: 'method',
      is: 'hook',
      reason: 'a listener that Spring calls',
    },
    {
      annotated:
        'Autowired Value Lookup DynamicPropertySource DomainEvents AfterDomainEventPublication Recover',
      kind: 'method',
      is: 'hook',
      reason: 'called by Spring',
    },
    {
      within: { annotated: 'Aspect' },
      annotated: 'Around Before After AfterReturning AfterThrowing Pointcut',
      is: 'hook',
      reason: 'the advice of an aspect',
    },
    {
      within: { annotated: 'ConfigurationProperties' },
      named: 'get* set* is*',
      is: 'hook',
      reason: 'a configuration property',
    },
    {
      named: 'close shutdown',
      kind: 'method',
      public: true,
      is: 'possible',
      reason: 'named like a method by which Spring destroys a bean',
    },
    {
      named: '*Impl',
      extends: '*Repository* *Fragment',
      kind: 'class',
      is: 'entry',
      reason: 'a part of a Spring Data repository',
    },
    { named: '*RepositoryImpl', kind: 'class', is: 'entry', reason: 'a part of a Spring Data repository' },
    {
      annotated: `
        Transactional Cacheable CacheEvict CachePut Caching Async Retryable PreAuthorize PostAuthorize Secured Validated
        Valid ResponseBody ResponseStatus CrossOrigin Profile Primary Qualifier Lazy Order Scope Query Modifying
      `,
      is: 'inert',
    },
  ],
};

const PERSISTENT = { annotated: 'Entity Embeddable MappedSuperclass' };

export const persistence: Framework = {
  name: 'JPA',
  imports: 'jakarta.persistence javax.persistence',
  rules: [
    { annotated: 'Table Inheritance Discriminator* NamedQuery NamedQueries', is: 'inert' },
    {
      annotated: 'Entity Converter',
      kind: 'class',
      is: 'entry',
      reason: 'found by the persistence provider',
    },
    {
      annotated: 'PrePersist PostPersist PreUpdate PostUpdate PreRemove PostRemove PostLoad',
      is: 'hook',
      reason: "a callback of an entity's life cycle",
    },
    {
      within: PERSISTENT,
      named: 'get* set* is*',
      is: 'hook',
      reason: 'a property of an entity, which providers, forms and views use by its name',
    },
  ],
};
