/** Calls of methods and constructors. */
import {
  builtin,
  declared,
  member,
  UNKNOWN,
  type Argument,
  type Draft,
} from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { CONSTRUCTOR } from '../jvm/packages';
import { noteCall } from './call-effects';
import { functionIn, invokes } from './function-types';
import { classNamed, readOwner, stepsOf, superOf } from './names';
import type { Handlers, Reader } from './reader';
import { ownTypeArguments, typeArgumentsOf, typeNamed } from './types';

/** Every class has these, so that the innermost one is meant. */
const OF_ANY_OBJECT = new Set([
  'toString',
  'equals',
  'hashCode',
  'getClass',
  'clone',
  'wait',
  'notify',
  'notifyAll',
]);

interface Call {
  callee: Draft;
  /** Where the callee is named, and as what. */
  at: Span;
  name: string;
  args: readonly SyntaxNode[];
  typeArguments?: Draft[];
  /** The type that its context wants. */
  expected?: Draft;
  /** The type of a closure among the arguments, where the callee does not tell it. */
  closureType?: Draft;
  creates?: boolean;
}

interface ReadCall {
  result: Draft;
  target: Draft;
  values: Draft[];
  passed: Argument[];
}

/** Where the values choose the overload, a declared class says too little. Named arguments are one map, which comes first. */
function typesAtRunTime({ facts }: Reader, args: readonly SyntaxNode[], values: readonly Draft[]): Draft[] {
  const types = values.flatMap((value, at) => {
    const isExact = value.op === 'new' || (facts.declarationOf(value)?.type ?? value).op === 'builtin';
    return args[at]?.type === 'entry' ? [] : isExact ? value : UNKNOWN;
  });
  return types.length < values.length ? [builtin('LinkedHashMap'), ...types] : types;
}

/** Reads the arguments. It records no use. */
function readArguments(
  reader: Reader,
  { callee, args, typeArguments = [], expected, closureType, creates }: Call,
): ReadCall {
  const all: Draft[] = [];
  const target: Draft = { op: 'chosen', of: callee, args: all, at: typeArguments.length || undefined };
  const result: Draft = { op: creates ? 'new' : 'call', of: target, at: args.length };
  // Where the result goes may tell a lambda's parameters, as in `sort(comparing(it -> it.name()))`.
  const placed: Draft = expected ? { op: 'cast', of: result, args: [expected] } : result;
  const values = args.map((it, at) => reader.read(it, closureType ?? { op: 'expected', of: placed, at }));
  all.push(...(reader.isDynamic ? typesAtRunTime(reader, args, values) : values), ...typeArguments);
  const passed = values.flatMap((it, position) => {
    const value = functionIn(reader, it);
    return value ? { value, position } : [];
  });
  return { result, target, values, passed };
}

export function readCall(reader: Reader, call: Call): ReadCall {
  const read = readArguments(reader, call);
  const kind = call.creates ? UseKind.New : UseKind.Call;
  reader.facts.use(kind, read.target, call.at, call.name, call.args.length, read.passed);
  return read;
}

export const argumentsOf = (node: SyntaxNode): readonly SyntaxNode[] =>
  node.child('arguments')?.children ?? [];

function readReceiver(reader: Reader, node: SyntaxNode): Draft | undefined {
  const object = node.child('object');
  if (!object) return undefined;
  if (!node.children.some((it) => it.type === 'super' && it !== object)) return readOwner(reader, object);
  // `Outer.super` names a class around this code, and `Shape.super` one of its interfaces.
  const outer = classNamed(reader, object);
  return outer ? superOf(outer) : readOwner(reader, object);
}

export function bareMethod(reader: Reader, name: string): Draft {
  const self = OF_ANY_OBJECT.has(name) ? reader.ownClass?.self : undefined;
  return self ? member(self, name) : reader.name(name);
}

function readInvocation(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const receiver = readReceiver(reader, node);
  const at = node.child('name');
  if (!at) return UNKNOWN;
  const name = at.text;
  const callee = receiver ? member(receiver, name) : bareMethod(reader, name);
  const typeArguments = typeArgumentsOf(reader, node.child('type_arguments'));
  const call = { callee, at, name, args: argumentsOf(node), typeArguments, expected };
  if (receiver && invokes(reader, receiver, name)) {
    // It calls outside code, and whichever methods flow to the variable.
    const flowing: Draft = { op: 'cast', of: receiver, args: [{ op: 'global', name: '<function>' }] };
    reader.facts.use(UseKind.Call, flowing, at, name, call.args.length);
    return readArguments(reader, call).result;
  }
  const { result, values } = readCall(reader, call);
  noteCall(reader, { node, name, receiver, values });
  if (values.length > 0) return result;
  return name === 'getClass'
    ? classOf(reader, receiver)
    : name === 'toString'
      ? reader.builtin('String')
      : result;
}

const classOf = (reader: Reader, receiver: Draft | undefined): Draft =>
  builtin('Class', [receiver ?? reader.ownClass?.self ?? UNKNOWN]);

interface Creation {
  /** The type that is written after `new`. */
  type: Draft;
  result: Draft;
}

/** Reads all of a `new` but its class body. */
export function readCreation(reader: Reader, node: SyntaxNode, expected?: Draft): Creation {
  const written = node.child('type');
  const steps = stepsOf(written);
  const at = steps.at(-1);
  if (!written || !at) return { type: UNKNOWN, result: UNKNOWN };
  // In `outer.new Inner()`, the class is a member of the object before it.
  const outer = node.first?.start === node.start ? reader.read(node.first) : undefined;
  const named = outer ? member(outer, typeKey(at.text)) : typeNamed(reader, steps);
  const args = ownTypeArguments(reader, written);
  const type: Draft = { op: 'instance', of: named, args };
  // Without written arguments, the constructor's own tell them.
  const callee: Draft = { op: 'classOf', of: args ? type : named };
  const { result } = readCall(reader, {
    callee,
    at,
    name: at.text,
    args: argumentsOf(node),
    expected,
    creates: true,
  });
  // An interface has no constructor to call.
  if (node.childOfType('class_body')) reader.facts.use(UseKind.Mention, named, at, at.text);
  return { type, result };
}

export const callHandlers: Handlers = {
  method_invocation: readInvocation,
  explicit_constructor_invocation(reader, node) {
    reader.read(node.child('object'));
    const [at, frame] = [node.child('constructor'), reader.ownClass];
    if (!at || !frame) return undefined;
    const owner = at.type === 'super' ? superOf(frame) : declared(frame.declaration);
    readCall(reader, { callee: member(owner, CONSTRUCTOR), at, name: at.text, args: argumentsOf(node) });
    return undefined;
  },
};
