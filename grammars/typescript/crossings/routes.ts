/** Routes and routers in the manner of Express, which Hono, Koa and Fastify share. */
import type { DraftRoute } from '../../../server/src/extract/crossings';
import { member, UNKNOWN, type Draft } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_METHOD } from '../../../server/src/model/crossings';
import {
  importOf,
  isPathText,
  methodNamed,
  mountParameter,
  noteOf,
  type Parts,
} from '../../common/crossings';
import type { Call } from '../../common/read-call';
import { isFunction, isPath, stringValue, unwrapped } from '../nodes';
import type { Reader } from '../reader';
import { entryOf, lastName, termOf, textOf } from './texts';

const PACKAGES =
  /^(?:express(?:-promise-router)?|hono(?:\/\w+)?|@hono\/zod-openapi|fastify|koa|koa-router|@koa\/router|polka)$/;
const MAKER = /^(?:express|\w*Router|\w*Hono|[fF]astify|Koa|polka|)$/;
const ROUTER_NAME = /^_?(?:app|server|fastify|routes?)$|(?:[rR]outer|Routes|App)$/;
/** Names that routers have, and other things too. */
const MAYBE_ROUTER = /^(?:api|r|v\d|instance|admin|express)$/;
const PREFIX_NAME = /(?:[pP]refix|[pP]ath|[uU]rl|[bB]ase)$|^[A-Z\d_]+$/;
const HANDLER_PARAMETERS = /^(?:async\s*)?(?:function\s*\w*\s*)?\(\s*_?req\w*[^,)]*,\s*_?(?:res|reply)/;

type Handling = Pick<DraftRoute, 'handlers'> & { inline: SyntaxNode[] };

/** A call among the handlers makes one, or wraps one: `validate(schema)`, `guarded(list)`, `list.bind(this)`. */
function collect(reader: Reader, wrapped: SyntaxNode, value: Draft | undefined, found: Handling): void {
  const node = unwrapped(wrapped);
  const add = (handler: Draft): void => void (found.handlers = [...found.handlers, handler]);
  if (isFunction(node)) {
    if (node.child('name') && value) add(value);
    else found.inline.push(node);
  } else if (node.type === 'call_expression') {
    const callee = node.child('function');
    add(termOf(reader, lastName(callee) === 'bind' ? callee?.child('object') : callee));
    for (const it of lastName(callee) === 'bind' ? [] : (node.child('arguments')?.children ?? []))
      if (it.type !== 'object') collect(reader, it, undefined, found);
  } else if (node.type === 'array') {
    for (const it of node.children) collect(reader, it, undefined, found);
  } else if (node.type === 'object') {
    if (value && entryOf(node, 'handler')) add(member(value, 'handler'));
  } else if (isPath(node)) {
    add(termOf(reader, node));
  }
}

const listed = (node: SyntaxNode | undefined): readonly SyntaxNode[] =>
  node?.type === 'array' ? node.children : node ? [node] : [];

const methodsIn = (node: SyntaxNode | undefined): string[] =>
  listed(node).map((it) => methodNamed(stringValue(it)) ?? ANY_METHOD);

/** The receiver of the first call in a chain. */
function rootOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const inner = node?.type === 'call_expression' ? node.child('function')?.child('object') : undefined;
  return inner ? rootOf(inner) : node;
}

/** What linking has yet to show for a call on this receiver to be a route. Null when it cannot be one. */
function condition(reader: Reader, { object, receiver = UNKNOWN, args }: Call): DraftRoute['only'] | null {
  const known = noteOf(reader.facts, receiver);
  if (known) return known === 'router' ? undefined : null;
  const [name, last] = [lastName(rootOf(object)), args.at(-1)];
  if (last && isFunction(last) && HANDLER_PARAMETERS.test(last.text)) return undefined;
  if (!ROUTER_NAME.test(name)) return MAYBE_ROUTER.test(name) ? 'served' : 'routed';
  return last?.type === 'member_expression' || last?.type === 'call_expression' ? undefined : 'served';
}

const isRoutePath = (path: Parts): boolean => isPathText(path) || path[0] === '*';

function declare(
  reader: Reader,
  call: Call,
  methods: readonly string[],
  paths: SyntaxNode | undefined,
  from: number,
): boolean {
  const { node, args, values, receiver, object } = call;
  const handling: Handling = { handlers: [], inline: [] };
  for (let at = from; at < args.length; at++) collect(reader, args[at] ?? node, values[at], handling);
  const only = condition(reader, call);
  if (only === null || handling.handlers.length + handling.inline.length === 0) return false;
  const callee = node.child('function')?.child('property') ?? node;
  const whole = { start: object?.type === 'call_expression' ? callee.start : node.start, end: node.end };
  let declared = false;
  for (const at of paths ? listed(paths) : [callee]) {
    const path = paths ? textOf(reader, at) : [''];
    const isSure = paths !== undefined && isRoutePath(path);
    // Without a path that says so, only the router can tell.
    if (!isSure && (only === 'routed' || at.type === 'regex')) continue;
    for (const method of methods)
      reader.facts.crossings.route({
        ...handling,
        method,
        path,
        at,
        whole,
        router: receiver,
        only: isSure ? only : 'routed',
      });
    declared = true;
  }
  return declared && only === undefined;
}

/** True when the call surely declares a route, and so sends no request. */
export function noteRoute(reader: Reader, call: Call, method: string): boolean {
  const { object, args, receiver, result } = call;
  const [first] = args;
  if (!first || !receiver) return false;
  const isBelowPath =
    object?.type === 'call_expression' &&
    noteOf(reader.facts, receiver) === 'router' &&
    !/string$/.test(first.type);
  if (args.length < 2 && !isBelowPath) return false;
  const isSure = declare(reader, call, [method], isBelowPath ? undefined : first, isBelowPath ? 0 : 1);
  if (isSure || isRoutePath(textOf(reader, first))) reader.facts.crossings.noteSame(result, receiver);
  return isSure;
}

function mayBeRouter({ facts }: Reader, { object, receiver = UNKNOWN }: Call): boolean {
  const name = lastName(rootOf(object));
  return noteOf(facts, receiver) === 'router' || ROUTER_NAME.test(name) || MAYBE_ROUTER.test(name);
}

function noteUse(reader: Reader, call: Call): void {
  const { crossings } = reader.facts;
  const { args, values, receiver = UNKNOWN, result } = call;
  const prefixes = listed(args[0]).map((it) => textOf(reader, it));
  const hasPath = prefixes.some(isPathText) || args[0]?.type === 'template_string';
  if (!hasPath && !mayBeRouter(reader, call)) return;
  crossings.noteSame(result, receiver);
  const hasPrefix = hasPath || (args.length > 1 && PREFIX_NAME.test(lastName(args[0])));
  args.forEach((node, at) => {
    if ((hasPrefix && at === 0) || isFunction(node)) return;
    for (const prefix of hasPrefix ? prefixes : [['']])
      crossings.mount({ router: values[at] ?? UNKNOWN, on: receiver, prefix });
  });
}

/** One argument starts a chain of methods on a path. Two mount a router. An object is a whole route. */
function noteRouteCall(reader: Reader, call: Call): void {
  const { crossings } = reader.facts;
  const { args, receiver, result } = call;
  const [first] = args;
  if (args.length > 1) {
    noteUse(reader, call);
    return;
  }
  if (first?.type === 'object') {
    const url = entryOf(first, 'url', 'path');
    if (url) declare(reader, call, methodsIn(entryOf(first, 'method')), url, 0);
  } else if (first && (mayBeRouter(reader, call) || isPathText(textOf(reader, first)))) {
    crossings.mount({
      router: crossings.note(result, 'router'),
      on: receiver,
      prefix: textOf(reader, first),
    });
  }
}

/** The calls, besides those named after methods, by which routers are put together. */
export const ROUTER_CALLS: Record<string, (reader: Reader, call: Call) => void> = {
  use: noteUse,
  route: noteRouteCall,
  all: (reader, call) => void noteRoute(reader, call, ANY_METHOD),
  on(reader, call) {
    const methods = methodsIn(call.args[0]);
    if (
      call.args.length > 2 &&
      !methods.includes(ANY_METHOD) &&
      declare(reader, call, methods, call.args[1], 2)
    )
      reader.facts.crossings.noteSame(call.result, call.receiver ?? UNKNOWN);
  },
  routes({ facts }, { args, receiver, result }) {
    if (receiver && args.length === 0) facts.crossings.noteSame(result, receiver);
  },
  basePath(reader, call) {
    const { crossings } = reader.facts;
    if (call.args.length === 1 && mayBeRouter(reader, call))
      crossings.mount({
        router: crossings.note(call.result, 'router'),
        prefix: textOf(reader, call.args[0]),
        how: 'own',
      });
  },
  prefix(reader, call) {
    if (call.receiver && mayBeRouter(reader, call))
      reader.facts.crossings.mount({
        router: call.receiver,
        prefix: textOf(reader, call.args[0]),
        how: 'own',
      });
  },
  register(reader, call) {
    const { args, values, receiver } = call;
    const prefix = entryOf(args[1], 'prefix');
    if (values[0] && receiver && mayBeRouter(reader, call))
      mountParameter(reader.facts, values[0], 0, receiver, prefix ? textOf(reader, prefix) : '');
  },
};

export function noteMaker(reader: Reader, { name, callee, args, result }: Call): void {
  const { facts } = reader;
  if (!MAKER.test(name) || !PACKAGES.test(importOf(facts, callee) ?? '')) return;
  const prefix = entryOf(args[0], 'prefix');
  facts.crossings.note(result, 'router');
  if (prefix) facts.crossings.mount({ router: result, prefix: textOf(reader, prefix), how: 'own' });
}

export function noteHandedRouters({ facts }: Reader, { callee, args, values }: Call): void {
  values.forEach((value, at) => {
    if (args[at]?.type === 'identifier' && noteOf(facts, value) === 'router')
      mountParameter(facts, callee, at, value);
  });
}
