/** Tells calls from locals, and hands the calls that declare or reflect to their own readers. */
import { declared, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, UseKind } from '../../server/src/model/facts';
import { invoke, invokeInGroup } from './calls';
import { readConstant } from './constants';
import { loading } from './loading';
import { macros } from './macros';
import { superMethod } from './methods';
import { mixins } from './mixins';
import { isConstant, partsOf } from './nodes';
import { associations } from './rails/associations';
import { callbacks } from './rails/callbacks';
import { records } from './rails/records';
import { noteRouteHelper, requests } from './rails/requests';
import { routes } from './rails/routes';
import type { Call, Handlers, Reader, Special } from './reader';
import { reflection, sentCall } from './reflection';
import { specs } from './specs';

const SPECIALS = new Map<string, Special[]>();
for (const table of [
  macros,
  mixins,
  loading,
  reflection,
  specs,
  associations,
  callbacks,
  routes,
  requests,
  records,
]) {
  for (const [names, special] of Object.entries(table))
    for (const name of names.trim().split(/\s+/))
      SPECIALS.set(name, [...(SPECIALS.get(name) ?? []), special]);
}

function dispatch(reader: Reader, written: Call): Draft {
  const call = sentCall(reader, written) ?? written;
  const own = call.receiverNode ? undefined : invokeInGroup(reader, call);
  if (own) return own;
  for (const special of SPECIALS.get(call.name) ?? []) {
    const value = special(reader, call);
    if (value) return value;
  }
  noteRouteHelper(reader, call);
  return invoke(reader, call);
}

export function readReceiver(reader: Reader, node: SyntaxNode | undefined): Draft {
  if (!node) return reader.place.self;
  return isConstant(node) ? readConstant(reader, node) : reader.read(node);
}

function bareCall({ place }: Reader, node: SyntaxNode, name = node.text): Call {
  return { node, name, at: node, receiverNode: undefined, receiver: place.self, args: [], block: undefined };
}

function readCall(reader: Reader, node: SyntaxNode): Draft {
  const [receiverNode, method, list] = [
    node.child('receiver'),
    node.child('method'),
    node.child('arguments'),
  ];
  const call: Call = {
    node,
    // `f.(x)` is `f.call(x)`.
    name: method?.text ?? 'call',
    at: method ?? list ?? node,
    receiverNode,
    receiver: readReceiver(reader, receiverNode),
    args: partsOf(list),
    block: node.child('block'),
  };
  const value =
    method?.type === 'super' && !receiverNode
      ? invoke(reader, call, undefined, superMethod(reader))
      : dispatch(reader, call);
  for (const { children } of list ? [node, list] : [node])
    for (const child of children) if (child.type === 'heredoc_body') reader.read(child);
  return value;
}

/** A name is a local if an assignment to it has been read, as in Ruby's own parser. */
export function readName(reader: Reader, node: SyntaxNode): Draft {
  const local = reader.local(node.text);
  return local ? declared(local) : dispatch(reader, bareCall(reader, node));
}

export const callHandlers: Handlers = {
  call: readCall,
  identifier: readName,
  super(reader, node) {
    reader.facts.use(UseKind.Call, superMethod(reader), node, 'super', ANY_COUNT);
    return UNKNOWN;
  },
};
