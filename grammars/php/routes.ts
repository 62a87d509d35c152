/** Laravel's routes, and the calls that name one. */
import { first, instance, member, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_METHOD } from '../../server/src/model/crossings';
import { classInLiteral } from './members';
import { keyOf } from './names';
import type { Handler, Reader, RouteGroup } from './reader';
import { argumentsOf, entriesOf, isClosure, itemsOf, stringValue, textOf } from './strings';
import { classNamed } from './types';

/** The arguments of each call in a chain, by the method's name. */
type Chain = Map<string, SyntaxNode[]>;

const VERB = /^(?:get|post|put|patch|delete|options|any|match|view|redirect|permanentRedirect)$/;
const TEST_REQUEST = /^(get|post|put|patch|delete|options)(?:Json)?$/;
const DEFAULT_NAMESPACE = 'App\\Http\\Controllers\\';
const RESOURCE_ACTIONS: readonly [action: string, method: string, path: string][] = [
  ['index', 'GET', ''],
  ['create', 'GET', '/create'],
  ['store', 'POST', ''],
  ['show', 'GET', '/{id}'],
  ['edit', 'GET', '/{id}/edit'],
  ['update', 'PUT', '/{id}'],
  ['update', 'PATCH', '/{id}'],
  ['destroy', 'DELETE', '/{id}'],
];

/** Undefined unless the chain starts at the router. Its calls are marked as seen. */
function chainOf({ chained }: Reader, node: SyntaxNode): Chain | undefined {
  const calls: SyntaxNode[] = [];
  let start: SyntaxNode | undefined = node;
  for (; start?.type.endsWith('_call_expression'); start = start.child('object') ?? start.child('scope'))
    calls.push(start);
  for (const call of calls) chained.add(call);
  if (!start || !/^(?:[\w\\]*\\)?Route$|^\$router$/.test(start.text)) return undefined;
  return new Map(calls.reverse().map((call) => [call.child('name')?.text ?? '', argumentsOf(call)]));
}

function controllerIn(
  reader: Reader,
  node: SyntaxNode | undefined,
  { namespace }: RouteGroup,
): Draft | undefined {
  const literal = classInLiteral(node);
  if (node && literal) {
    reader.understood.add(node);
    return instance(classNamed(reader, literal, false).term);
  }
  const name = stringValue(node)?.split('@')[0]?.replace(/^\\/, '');
  if (!name) return undefined;
  const paths = [DEFAULT_NAMESPACE + namespace + name, namespace + name, name];
  return instance(first(paths.map((path) => ({ op: 'global', name: keyOf('class', path) }))));
}

/** `[Users::class, 'show']`, `'Users@show'`, an invokable class, or a method of the group's controller. */
function handlerIn(reader: Reader, written: SyntaxNode | undefined, group: RouteGroup): Draft | undefined {
  const node = entriesOf(written).get('uses') ?? written;
  const [owner = node, method] = itemsOf(node);
  const text = stringValue(node);
  if (text && group.controller && /^\w+$/.test(text)) return member(group.controller, text.toLowerCase());
  if (node && group.controller && !method && text === undefined && !isClosure(node) && !classInLiteral(node))
    reader.facts.useComputed(group.controller, '', node);
  const controller = controllerIn(reader, owner, group);
  const action = method ? stringValue(method) : (text?.split('@')[1] ?? '__invoke');
  return controller && action ? member(controller, action.toLowerCase()) : undefined;
}

/** The group as the chain's own attributes leave it. */
function groupFor(reader: Reader, chain: Chain, outer: RouteGroup): RouteGroup {
  const options = entriesOf(chain.get('group')?.[0]);
  const given = (name: string): SyntaxNode | undefined => chain.get(name)?.[0] ?? options.get(name);
  const [prefix, namespace] = [given('prefix'), stringValue(given('namespace'))];
  return {
    prefix: prefix ? `${outer.prefix}/${stringValue(prefix) ?? '{prefix}'}` : outer.prefix,
    name: outer.name + (stringValue(given('name') ?? given('as')) ?? ''),
    namespace: namespace ? `${outer.namespace}${namespace.replace(/^\\/, '')}\\` : outer.namespace,
    controller: controllerIn(reader, given('controller'), outer) ?? outer.controller,
  };
}

function addRoute(reader: Reader, whole: SyntaxNode, verb: string, chain: Chain, group: RouteGroup): void {
  const given = chain.get(verb) ?? [];
  const [at, action] = verb === 'match' ? given.slice(1) : given;
  if (!at) return;
  const isHandled = !/view|redirect/i.test(verb);
  if (isHandled && !action && !chain.has('uses')) return;
  const listed = itemsOf(given[0]).flatMap((it) => stringValue(it) ?? []);
  const single = verb === 'view' ? 'GET' : verb === 'any' || !isHandled ? ANY_METHOD : verb;
  const handler = isHandled ? handlerIn(reader, action ?? chain.get('uses')?.[0], group) : undefined;
  for (const method of verb === 'match' ? listed : [single]) {
    reader.facts.crossings.route({
      method: method.toUpperCase(),
      path: [`${group.prefix}/`, ...textOf(at)],
      at,
      whole,
      handlers: handler ? [handler] : [],
      inline: action && isClosure(action) ? [action] : undefined,
      name: chain.has('name') ? group.name : undefined,
    });
  }
}

function addResource(reader: Reader, whole: SyntaxNode, kind: string, chain: Chain, group: RouteGroup): void {
  const [at, written, options] = chain.get(kind) ?? [];
  const name = stringValue(at);
  const controller = name === undefined ? undefined : controllerIn(reader, written, group);
  if (!at || name === undefined || !controller) return;
  const listed = (filter: string): (string | undefined)[] | undefined => {
    const option = entriesOf(options).get(filter);
    const given = option ? [option] : chain.get(filter);
    const names = given?.flatMap((it) => (itemsOf(it).length > 0 ? itemsOf(it) : [it])).map(stringValue);
    return names?.includes(undefined) ? undefined : names;
  };
  const [only, except = []] = [listed('only'), listed('except')];
  for (const [action, method, path] of RESOURCE_ACTIONS) {
    const isForm = action === 'create' || action === 'edit';
    if (only?.includes(action) === false || except.includes(action) || (isForm && kind === 'apiResource'))
      continue;
    reader.facts.crossings.route({
      method,
      path: [`${group.prefix}/${name.replaceAll('.', '/{parent}/')}${path}`],
      at,
      whole,
      handlers: [member(controller, action)],
      name: `${group.name}${name.slice(name.lastIndexOf('/') + 1)}.${action}`,
      only: 'handled',
    });
  }
}

/** Makes the reader of a call also declare the routes of a chain such as `Route::prefix('a')->group(…)`. */
export const withRoutes =
  (read: Handler): Handler =>
  (reader, node) => {
    const outer = reader.routeGroup;
    const chain = outer && !reader.chained.has(node) ? chainOf(reader, node) : undefined;
    if (!outer || !chain) return read(reader, node);
    const group = (reader.routeGroup = groupFor(reader, chain, outer));
    for (const method of chain.keys()) {
      if (VERB.test(method)) addRoute(reader, node, method, chain, group);
      else if (method === 'resource' || method === 'apiResource')
        addResource(reader, node, method, chain, group);
    }
    const value = read(reader, node);
    reader.routeGroup = outer;
    return value;
  };

/** `route('users.show')`, and a test's `$this->getJson('/users')`. */
export function noteRequest({ facts }: Reader, call: SyntaxNode, callee: string): void {
  const verb = TEST_REQUEST.exec(callee)?.[1];
  const at = verb || callee === 'route' || callee === 'to_route' ? argumentsOf(call)[0] : undefined;
  if (!at) return;
  const [url, name] = [textOf(at), stringValue(at)];
  if (!verb) {
    const isHelper = call.child('function') ?? /^redirect\(|^(?:Redirect|URL)::/.test(call.text);
    if (name && isHelper) facts.crossings.request({ method: ANY_METHOD, url: [], name, at });
  } else if (
    typeof url[0] === 'string' &&
    url[0].startsWith('/') &&
    /^\$this\b|^(?:get|post|put|patch|delete)/.test(call.text)
  ) {
    facts.crossings.request({ method: verb.toUpperCase(), url, at });
  }
}
