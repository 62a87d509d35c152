/** Routes and routers of Flask and FastAPI, and what the others share with them. */
import type { DraftRoute } from '../../../server/src/extract/crossings';
import { declared, UNKNOWN } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_METHOD } from '../../../server/src/model/crossings';
import { importOf, isPathText, methodNamed } from '../../common/crossings';
import { isPath, lastName, stringValue } from '../nodes';
import type { Reader } from '../reader';
import { forEach, type Call, type CallNoters } from './call';
import { argumentOf, keywordOf, termOf, textOf } from './texts';

/** A view may be wrapped, as in `login_required(view)`, or be made from a class. */
export function viewOf(
  reader: Reader,
  node: SyntaxNode | undefined,
): Pick<DraftRoute, 'handlers' | 'inline' | 'style'> {
  if (node?.type === 'lambda') return { handlers: [], inline: [node] };
  if (node?.type !== 'call') return { handlers: isPath(node) ? [termOf(reader, node)] : [] };
  const callee = node.child('function');
  if (lastName(node) === 'as_view')
    return { handlers: [termOf(reader, callee?.child('object'))], style: 'view' };
  const inner = viewOf(reader, node.child('arguments')?.first);
  return { ...inner, handlers: [...(isPath(callee) ? [termOf(reader, callee)] : []), ...inner.handlers] };
}

export function methodsOf(args: readonly SyntaxNode[]): string[] {
  const given = keywordOf(args, 'methods');
  if (!given) return ['GET'];
  const methods = given.children.map((it) => methodNamed(stringValue(it)));
  return methods.length > 0 && methods.every((it) => it !== undefined) ? methods : [ANY_METHOD];
}

/** `@app.get(path)` and `@app.route(path)`. */
export function noteDecoratedRoute(
  reader: Reader,
  { node, args, receiver }: Call,
  methods: readonly string[],
): void {
  const { facts } = reader;
  const at = argumentOf(args, 0, 'path', 'rule');
  if (!at || !receiver) return;
  const path = textOf(reader, at);
  const only = isPathText(path) || path.length === 0 ? undefined : 'routed';
  // Most others are mocks, which patch a dotted name.
  if (only && typeof path[0] === 'string') return;
  const name = stringValue(keywordOf(args, 'endpoint', 'name')) ?? facts.owner.name;
  const style = facts.owner.kind === 'class' ? 'view' : undefined;
  for (const method of style ? [ANY_METHOD] : methods)
    facts.crossings.route({
      method,
      path,
      at,
      whole: node,
      handlers: [declared(facts.owner)],
      router: receiver,
      name,
      only,
      style,
    });
}

function noteAddedRoute(reader: Reader, { node, name: callee, args, receiver }: Call): void {
  const at = argumentOf(args, 0, 'path', 'rule');
  const isFlask = callee === 'add_url_rule';
  const given = isFlask ? argumentOf(args, 2, 'view_func') : argumentOf(args, 1, 'endpoint', 'route');
  if (!at || !given) return;
  const view = viewOf(reader, given);
  const ownName = view.style ? stringValue(given.child('arguments')?.first) : lastName(given);
  const name = stringValue(isFlask ? argumentOf(args, 1, 'endpoint') : keywordOf(args, 'name')) ?? ownName;
  for (const method of view.style ? [ANY_METHOD] : methodsOf(args))
    reader.facts.crossings.route({
      ...view,
      method,
      path: textOf(reader, at),
      at,
      whole: node,
      router: receiver,
      name,
    });
}

function noteMaker(reader: Reader, { name, callee, args, result }: Call): void {
  const { facts } = reader;
  if (importOf(facts, callee) === undefined) return;
  const prefix = keywordOf(args, 'prefix', 'url_prefix');
  const own = name === 'Blueprint' ? stringValue(args[0]) : undefined;
  facts.crossings.note(result, 'router');
  if (prefix ?? own)
    facts.crossings.mount({
      router: result,
      prefix: prefix ? textOf(reader, prefix) : '',
      how: 'own',
      namespace: own && `${own}.`,
    });
}

export const ROUTE_CALLS: CallNoters = {
  ...forEach('Flask Quart FastAPI Starlette Blueprint APIRouter', noteMaker),
  ...forEach('add_url_rule add_api_route add_route', noteAddedRoute),
  ...forEach('route api_route websocket', (reader, call) => {
    if (call.decorates) noteDecoratedRoute(reader, call, methodsOf(call.args));
  }),
  ...forEach('register_blueprint include_router', (reader, { name, args, values, receiver }) => {
    const prefix = keywordOf(args, 'prefix', 'url_prefix');
    const router =
      args[0]?.type === 'keyword_argument'
        ? termOf(reader, keywordOf(args, 'router', 'blueprint'))
        : values[0];
    const how = prefix && name === 'register_blueprint' ? 'instead' : undefined;
    reader.facts.crossings.mount({
      router: router ?? UNKNOWN,
      on: receiver,
      prefix: prefix ? textOf(reader, prefix) : '',
      how,
    });
  }),
  mount(reader, { args, receiver }) {
    const [prefix, app] = [textOf(reader, args[0]), argumentOf(args, 1, 'app')];
    if (isPathText(prefix) && isPath(app))
      reader.facts.crossings.mount({ router: termOf(reader, app), on: receiver, prefix });
  },
  add_resource(reader, { node, args: [view, ...paths], receiver: router }) {
    for (const at of paths.filter(({ type }) => type === 'string')) {
      const route = { method: ANY_METHOD, path: textOf(reader, at), at, whole: node, router, style: 'view' };
      reader.facts.crossings.route({ ...route, handlers: [termOf(reader, view)] });
    }
  },
};
