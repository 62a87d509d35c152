/** Names of classes, and the types that PHP checks. */
import {
  builtin,
  declared,
  either,
  instance,
  perhaps,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import type { Named } from '../common/named';
import type { Handlers, Reader } from './reader';

const NAMES = new Set(['name', 'qualified_name', 'relative_name', 'relative_scope']);

export const isName = (node: SyntaxNode | undefined): boolean => node !== undefined && NAMES.has(node.type);

/** Where the last part of a name stands. */
export const lastNameOf = (node: SyntaxNode): SyntaxNode => node.children.at(-1) ?? node;

/** Anything may be put into an array, so what it is known to hold is never certain. */
export const listOf = (element: Draft): Draft => builtin('array', [perhaps(element)]);

/** The class that `self`, `static` or `parent` means. In a trait, `self` is the class that uses it. */
function relativeClass({ host }: Reader, written: string): Draft | undefined {
  const word = written.length <= 6 ? written.toLowerCase() : '';
  if (word !== 'self' && word !== 'static' && word !== 'parent') return undefined;
  if (!host) return UNKNOWN;
  if (word === 'parent') return host.parent;
  const own = declared(host.declaration);
  return word === 'static' || host.isTrait ? { op: 'ownClass', of: own } : own;
}

export function relativeType(reader: Reader, written: string): Draft | undefined {
  const relative = relativeClass(reader, written);
  return relative?.op === 'ownClass' ? { op: 'self', of: relative.of } : relative && instance(relative);
}

export function classNamed(reader: Reader, node: SyntaxNode, isLoaded = true): Named {
  const [{ names }, at] = [reader, lastNameOf(node)];
  const term = relativeClass(reader, node.text) ?? names.classAt(names.absolute(node.text), isLoaded);
  return { term, at, name: at.text };
}

/** Records that the class is named here. */
export function mentionClass(reader: Reader, node: SyntaxNode, isLoaded = true): Draft {
  const relative = relativeClass(reader, node.text);
  if (relative) return relative;
  const { term, at, name } = classNamed(reader, node, isLoaded);
  return reader.facts.use(UseKind.Mention, term, at, name);
}

function readPrimitive(_reader: Reader, { text }: SyntaxNode): Draft {
  const name = text.toLowerCase();
  if (name === 'array' || name === 'iterable') return listOf(UNKNOWN);
  return name === 'mixed' || name === 'object' || name === 'callable' ? UNKNOWN : builtin(name);
}

/** Only an object has methods, so `Cart|false` is a cart wherever one is called. */
function readUnion(reader: Reader, { children }: SyntaxNode): Draft {
  const options = children.map((it) => reader.type(it));
  const objects = options.filter(({ op }) => op !== 'builtin');
  return either(objects.length > 0 ? objects : options);
}

/** A docblock may say more than `array` or `mixed` does, but not more than a class. */
export const refined = (written: Draft | undefined, documented: Draft | undefined): Draft | undefined =>
  !written || written === UNKNOWN || written.op === 'builtin' ? (documented ?? written) : written;

export const typeHandlers: Handlers = {
  named_type: (reader, { first }) =>
    first && (relativeType(reader, first.text) ?? instance(mentionClass(reader, first))),
  optional_type: (reader, { first }) => reader.type(first),
  primitive_type: readPrimitive,
  union_type: readUnion,
  disjunctive_normal_form_type: readUnion,
  type_list: readUnion,
  intersection_type: (reader, { children }) => ({ op: 'all', args: children.map((it) => reader.type(it)) }),
};
