/** Names that are read, written or referred to; `this` and `super`. */
import { builtin, declared, NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { Asked, Sought } from '../../server/src/model/implicit';
import { asked, nameOf, type Naming } from '../common/sought/reader';
import type { Handlers, Reader } from './reader';
import { isType } from './types';

/** The grammar takes these for names. */
const WORDS = new Map([
  ['null', NOTHING],
  ['break', NOTHING],
  ['continue', NOTHING],
  ['Unit', UNKNOWN],
]);
const LONGEST_PATH = 80;

/** The text by which a test of its type is remembered. */
export const pathOf = (node: SyntaxNode): string =>
  node.end - node.start > LONGEST_PATH ? '' : node.text.replaceAll(/^this\.|[?!]/g, '');

export function receiverOf(reader: Reader, node: SyntaxNode | undefined): Draft {
  return (node && readName(reader, node, UseKind.Mention)) ?? reader.read(node);
}

/** Reads what is before the last name. Undefined for an expression that does not end in one. */
export function namingOf(reader: Reader, node: SyntaxNode, isCalled: boolean): Naming | undefined {
  if (node.type === 'identifier') {
    const name = nameOf(node);
    return { term: isCalled ? reader.bare(name) : reader.named(name), at: node, name };
  }
  const [owner, at] = node.children;
  if (node.type !== 'navigation_expression' || node.has('::') || !at) return undefined;
  const isPresent = node.has('?.') || /^(?:this|super)_expression$/.test(owner?.type ?? '');
  const name = nameOf(at);
  return { term: reader.selected(receiverOf(reader, owner), name, isPresent ? Sought.Present : 0), at, name };
}

function readName(reader: Reader, node: SyntaxNode, kind: UseKind): Draft | undefined {
  const word = node.type === 'identifier' ? WORDS.get(node.text) : undefined;
  if (word) return word;
  if (node.type === 'identifier' && /^(?:true|false)$/.test(node.text)) return builtin('boolean');
  if (node.children[1]?.text === 'java' && node.first?.has('::'))
    return builtin('Class', [classNamed(reader, node.first)]);
  const naming = namingOf(reader, node, false);
  return naming && reader.narrowed(pathOf(node), reader.use(naming, kind));
}

/** The type in `A::class`. Reflection can reach whatever such a class has. */
function classNamed(reader: Reader, { first }: SyntaxNode): Draft {
  if (first && isType(first)) return reader.type(first);
  const value = receiverOf(reader, first);
  const named = value.op === 'member' && (value.at ?? 0) & Sought.Value ? value.args?.[0] : undefined;
  return named && /(?:^|\.)\p{Lu}\w*$/u.test(first?.text ?? '') ? { op: 'instance', of: named } : value;
}

/** A reference to a function counts as a call of it, as in Java. */
function readReference(reader: Reader, node: SyntaxNode): Draft {
  const at = node.children.at(-1);
  if (!at || node.has('class') || at.text === 'class') return builtin('KClass', [classNamed(reader, node)]);
  const [name, owner] = [nameOf(at), node.first === at ? undefined : node.first];
  const flags = Sought.Reference | Sought.Present;
  const receiver = owner && (isType(owner) ? reader.type(owner) : receiverOf(reader, owner));
  const term = receiver ? reader.selected(receiver, name, flags) : reader.bare(name, flags);
  reader.facts.use(UseKind.Call, term, at, name);
  const wrapper = reader.facts.declare('', 'function', Trait.AnyArity);
  wrapper.parameters = [];
  wrapper.results = [UNKNOWN];
  return { op: 'cast', of: term, args: [declared(wrapper)] };
}

/** `this` in a lambda is that of the code around it, unless the lambda turns out to have a receiver. */
function readThis(reader: Reader, node: SyntaxNode): Draft {
  const label = node.first?.text;
  const values = reader.receivers
    .filter((it) => label === undefined || it.label === label)
    .map(({ value }) => value);
  const [outermost = UNKNOWN, ...inner] = values.slice(
    Math.max(
      0,
      values.findLastIndex((it) => it.op !== 'member'),
    ),
  );
  const value = inner.reduce(
    (outer, it) => (it.op === 'member' ? asked(Asked.Receiver, it.of, 0, [outer]) : it),
    outermost,
  );
  return reader.narrowed(node.text, value);
}

function readSuper(reader: Reader, node: SyntaxNode): Draft {
  const [written, label] = [node.children.find(isType), node.childOfType('identifier')?.text];
  if (written) return reader.type(written);
  const self = reader.receivers.findLast(
    (it) => it.value.op === 'self' && (label ?? it.label) === it.label,
  )?.value;
  return self?.op === 'self' ? { op: 'super', of: self.of } : UNKNOWN;
}

export const nameHandlers: Handlers = {
  identifier: (reader, node) => readName(reader, node, UseKind.Read),
  navigation_expression: (reader, node) =>
    node.has('::') ? readReference(reader, node) : readName(reader, node, UseKind.Read),
  callable_reference: readReference,
  this_expression: readThis,
  super_expression: readSuper,
};
