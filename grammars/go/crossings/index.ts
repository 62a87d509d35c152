/** Routes of net/http, chi, gin, echo, Fiber and gorilla/mux, and requests by net/http. */
import type { FactsBuilder } from '../../../server/src/extract/builder';
import type { DraftRoute } from '../../../server/src/extract/crossings';
import { member, UNKNOWN, type Draft } from '../../../server/src/extract/draft';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { ANY_METHOD } from '../../../server/src/model/crossings';
import {
  importOf,
  importsAny,
  isPathText,
  isUrlText,
  mayBeUrl,
  methodNamed,
  mountParameter,
  noteOf,
  noteRequest,
  type Parts,
} from '../../common/crossings';
import type { Reader } from '../reader';
import { termOf, textOf } from './texts';

interface Call {
  node: SyntaxNode;
  name: string;
  callee: Draft;
  args: readonly SyntaxNode[];
  values: readonly Draft[];
  result: Draft;
}

const FRAMEWORKS = /^net\/http(?:\/httptest)?$|\/(?:chi|gin|echo|fiber|mux)(?:\/v\d+)?$/;
const MAKER = /^(?:NewServeMux|NewRouter|NewMux|New|Default)$/;
const ROUTER_TYPE = /^(?:ServeMux|Router|Mux|RouterGroup|Engine|IRouter|IRoutes|Echo|Group|App)$/;
const PATTERN = /^(?:([A-Z]+)\s+)?[^/]*(?=\/)/;
/** gorilla/mux names the methods after the handler. */
const METHODS_AFTER = /^\.\s*Methods\(([^)]*)\)/;
const LOOK_AHEAD = 200;

const servesHttp = new WeakMap<FactsBuilder, boolean>();

const receiverOf = ({ callee }: Call): Draft | undefined => (callee.op === 'member' ? callee.of : undefined);
const methodIn = (text: string): string => methodNamed(text.replace(/^http\.Method|"/g, '')) ?? ANY_METHOD;

function isRouter({ facts }: Reader, value: Draft): boolean {
  const type = facts.declarationOf(value)?.type;
  const named = type?.op === 'instance' ? type.of : type;
  return noteOf(facts, value) === 'router' || (named?.op === 'member' && ROUTER_TYPE.test(named.name));
}

/** A call among the handlers makes one or wraps one. Any other value may serve by its method. */
function handlingOf(
  reader: Reader,
  node: SyntaxNode,
  value?: Draft,
): { handlers: Draft[]; inline: SyntaxNode[] } {
  if (node.type === 'func_literal') return { handlers: [], inline: [node] };
  const own = termOf(reader, node.type === 'call_expression' ? node.first : node);
  const inner = (node.type === 'call_expression' ? (node.child('arguments')?.children ?? []) : []).map((it) =>
    handlingOf(reader, it),
  );
  const handlers = [member(value ?? own, 'ServeHTTP'), own, ...inner.flatMap((it) => it.handlers)];
  // The last tells whether it is a route at all, and a maker's arguments seldom are functions.
  return {
    handlers: inner.length > 0 ? [...handlers, own] : handlers,
    inline: inner.flatMap((it) => it.inline),
  };
}

function declare(
  reader: Reader,
  call: Call,
  methods: string[],
  path: Parts,
  position: number,
  only?: DraftRoute['only'],
): void {
  const { node, args, values } = call;
  const handling = args
    .slice(position + 1)
    .map((it, at) => handlingOf(reader, it, values[position + 1 + at]));
  const [handlers, inline] = [handling.flatMap((it) => it.handlers), handling.flatMap((it) => it.inline)];
  const receiver = receiverOf(call);
  const router = receiver?.op === 'module' ? undefined : receiver;
  for (const method of methods)
    reader.facts.crossings.route({
      method,
      path,
      at: args[position] ?? node,
      whole: node,
      handlers,
      inline,
      router,
      only,
    });
}

function noteHandle(reader: Reader, call: Call): void {
  const { facts } = reader;
  const { node, args, values } = call;
  if (args.length > 2) {
    declare(reader, call, [methodIn(args[0]?.text ?? '')], textOf(reader, args[1]), 1, 'served');
    return;
  }
  const [head = '', ...rest] = textOf(reader, args[0]);
  const [before, method] = (typeof head === 'string' && PATTERN.exec(head)) || [];
  if (
    args.length < 2 ||
    (before === undefined && typeof head === 'string') ||
    isRouter(reader, values[1] ?? UNKNOWN)
  )
    return;
  const path = typeof head === 'string' ? [head.slice(before?.length), ...rest] : [head, ...rest];
  const after = METHODS_AFTER.exec(facts.tree.text.slice(node.end, node.end + LOOK_AHEAD))?.[1];
  const last = path.at(-1);
  // A pattern of net/http that ends in a slash takes all below it.
  const isSubtree = after === undefined && typeof last === 'string' && /.\/$/.test(last);
  const methods = after?.split(',').map((it) => methodIn(it.trim())) ?? [method ?? ANY_METHOD];
  declare(reader, call, methods, isSubtree ? [...path, '*'] : path, 0);
}

function noteGroup(reader: Reader, call: Call): void {
  const { facts } = reader;
  const { args, values, result } = call;
  const on = receiverOf(call);
  const prefix =
    args[0] && args[0].type !== 'func_literal' && call.name !== 'With' ? textOf(reader, args[0]) : [''];
  if (!on || !(isRouter(reader, on) || isPathText(prefix))) return;
  facts.crossings.mount({ router: facts.crossings.note(result, 'router'), on, prefix });
  const builder = call.name === 'Route' || args[0]?.type === 'func_literal' ? values.at(-1) : undefined;
  if (builder) mountParameter(facts, builder, 0, result);
}

function noteSending(reader: Reader, method: string, at: SyntaxNode | undefined): void {
  const url = textOf(reader, at);
  if (at && mayBeUrl(url, at.text)) noteRequest(reader.facts, reader.frame?.declaration, { method, url, at });
}

function noteVerb(reader: Reader, call: Call, method: string): void {
  const { node, name, args, callee } = call;
  const isClient =
    importOf(reader.facts, callee) === 'net/http' || /client(?:\(\))?\.\w+$/i.test(node.first?.text ?? '');
  if (isClient) {
    noteSending(reader, method, args[0]);
    return;
  }
  const path = args.length > 1 ? textOf(reader, args[0]) : [UNKNOWN];
  if (isPathText(path) || path[0] === '')
    declare(reader, call, [method], path, 0, /^[A-Z]+$/.test(name) ? undefined : 'served');
  else if (args.length > 1 && isRouter(reader, receiverOf(call) ?? UNKNOWN))
    declare(reader, call, [method], path, 0);
}

export function noteCall(reader: Reader, call: Call): void {
  const { facts } = reader;
  const { crossings } = facts;
  const { node, name, callee, args, values, result } = call;
  if (!servesHttp.has(facts)) servesHttp.set(facts, importsAny(facts, FRAMEWORKS));
  if (!servesHttp.get(facts)) return;
  const method =
    name === 'Any' || name === 'All' ? ANY_METHOD : name === 'PostForm' ? 'POST' : methodNamed(name);
  if (method && callee.op === 'member') {
    noteVerb(reader, call, method);
    return;
  }
  switch (name) {
    case 'Handle':
    case 'HandleFunc':
    case 'Method':
    case 'MethodFunc':
      noteHandle(reader, call);
      return;
    case 'Group':
    case 'Route':
    case 'PathPrefix':
    case 'With':
      noteGroup(reader, call);
      return;
    case 'Subrouter':
    case 'Use':
      crossings.noteSame(result, receiverOf(call) ?? UNKNOWN);
      return;
    case 'Mount':
    case 'StripPrefix':
      if (name === 'StripPrefix' && !/FileServer/.test(node.text)) crossings.note(result, 'router');
      if (values[1])
        crossings.mount({
          router: values[1],
          on: name === 'Mount' ? receiverOf(call) : undefined,
          prefix: textOf(reader, args[0]),
        });
      return;
    case 'NewRequest':
    case 'NewRequestWithContext':
      noteSending(reader, methodIn(args.at(-3)?.text ?? ''), args.at(-2));
      return;
    case 'Sprintf':
      if (isUrlText(textOf(reader, node))) crossings.note(result, 'text', textOf(reader, node));
      return;
  }
  if (MAKER.test(name) && FRAMEWORKS.test(importOf(facts, callee) ?? '')) crossings.note(result, 'router');
  else values.forEach((value, at) => isRouter(reader, value) && mountParameter(facts, callee, at, value));
}
