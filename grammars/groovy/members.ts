/** Properties and calls. Any of them may be answered at run time by something that no type shows. */
import {
  builtin,
  chosen,
  first,
  member,
  resultOf,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, UseKind } from '../../server/src/model/facts';
import { FUNCTION } from '../../server/src/model/nominal';
import { noteCall, prefixOf } from '../java/call-effects';
import { argumentsOf, bareMethod, readCall } from '../java/calls';
import { capitalised, isCapitalised, readNamed, readOwner } from '../java/names';
import type { Handlers, Reader } from '../java/reader';

/** Groovy's own methods that hand a closure each element of their receiver, and those that hand it the receiver. */
const ITERATING =
  /^(?:each|eachWithIndex|reverseEach|collect(?:Entries|Many)?|find(?:All|Results?)?|any|every|count(?:By)?|groupBy|sum|max|min|sort|toSorted|unique|removeAll)$/;
const SCOPING = /^(?:with|tap)$/;

/** An object of which nothing is known but that it is probably from outside, so that guesses at its members are weak. */
const anyObject = (): Draft => ({ op: 'global', name: '<object>' });

/** Keeps alive whatever has the name, since a subclass, a delegate or a metaclass may answer to it. */
function mentionByName({ facts }: Reader, name: string, at: SyntaxNode): void {
  facts.use(UseKind.Mention, member(anyObject(), name), at, name);
}

/** Uses the accessor behind a property. Gives the value that is read. */
export function useAccessor(
  reader: Reader,
  at: SyntaxNode,
  accessorOf: (name: string) => Draft,
  writes: boolean,
): Draft {
  const names = (writes ? ['set'] : ['get', 'is']).map((it) => it + capitalised(at.text));
  const accessor = chosen(first(names.map(accessorOf)), writes ? [UNKNOWN] : []);
  reader.facts.use(UseKind.Implicit, accessor, at, at.text);
  for (const name of names) mentionByName(reader, name, at);
  return resultOf(accessor, 0);
}

const elementOf = (of: Draft): Draft => ({ op: 'element', of });

/** Undefined for what is no name. */
export function readProperty(reader: Reader, node: SyntaxNode, kind: UseKind): Draft | undefined {
  const name = node.type === 'identifier' ? node : node.child('field');
  if (node.type !== 'identifier' && node.type !== 'field_access') return undefined;
  if (name?.type !== 'identifier' && name?.type !== 'this') {
    reader.read(node.child('object'));
    reader.read(name);
    return UNKNOWN;
  }
  const field = readNamed(reader, node, kind) ?? UNKNOWN;
  const isDirect = node === name ? reader.variable(name.text) !== undefined : node.has('.@');
  if (isDirect || name.type === 'this' || isCapitalised(name.text)) return field;
  const owner = node !== name && field.op === 'member' ? field.of : undefined;
  const accessorOf = (it: string): Draft => (owner ? member(owner, it) : reader.name(it));
  const result = useAccessor(reader, name, accessorOf, kind === UseKind.Write);
  return node.has('*.') ? builtin('List', [UNKNOWN]) : first([result, field]);
}

/** A call through a variable runs the methods whose pointers flow there. */
function readValueCall(reader: Reader, node: SyntaxNode, value: Draft, at: SyntaxNode): Draft {
  reader.readAll(argumentsOf(node));
  const flowing: Draft = { op: 'cast', of: value, args: [anyObject()] };
  reader.facts.use(UseKind.Call, flowing, at, at.type === 'identifier' ? at.text : '', ANY_COUNT);
  return UNKNOWN;
}

function closureTypeFor(receiver: Draft | undefined, method: string): Draft | undefined {
  const given =
    receiver && (ITERATING.test(method) ? elementOf(receiver) : SCOPING.test(method) ? receiver : undefined);
  return given && builtin(FUNCTION, [UNKNOWN, given]);
}

function readInvocation(reader: Reader, node: SyntaxNode): Draft {
  const [object, at] = [node.child('object'), node.child('name')];
  const written = object && readOwner(reader, object);
  if (!at) return readValueCall(reader, node, written ?? UNKNOWN, object ?? node);
  const receiver = written && node.has('*.') ? elementOf(written) : written;
  if (at.type !== 'identifier') {
    reader.facts.useComputed(receiver ?? UNKNOWN, prefixOf(reader.read(at)) ?? '', at);
    reader.readAll(argumentsOf(node));
    return UNKNOWN;
  }
  const name = at.text;
  const variable = receiver ? undefined : reader.variable(name);
  const isLocal = variable && reader.facts.declarationOf(variable)?.kind !== 'property';
  if (isLocal) return readValueCall(reader, node, variable, at);
  // In a closure, a name that nothing around it has goes to the closure's delegate.
  const fallback = reader.function?.declaration.name === '' ? UNKNOWN : anyObject();
  const callee = receiver
    ? member(receiver, name)
    : first([bareMethod(reader, name), member(fallback, name)]);
  const call = { callee, at, name, args: argumentsOf(node), closureType: closureTypeFor(receiver, name) };
  const { result, values } = readCall(reader, call);
  if (receiver?.op !== 'new') mentionByName(reader, name, at);
  if (name === 'invokeMethod') reader.facts.useComputed(receiver ?? UNKNOWN, '', at);
  noteCall(reader, { node, name, receiver, values });
  return node.has('*.') ? builtin('List', [result]) : result;
}

export const memberHandlers: Handlers = {
  identifier: (reader, node) => readProperty(reader, node, UseKind.Read),
  field_access: (reader, node) => readProperty(reader, node, UseKind.Read),
  method_invocation: readInvocation,
  class_of: (reader, node) => builtin('Class', [{ op: 'instance', of: reader.read(node.first) }]),
};
