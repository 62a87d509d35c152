/** Simple and dotted names in expressions, where only scopes tell a variable from a type or a package. */
import {
  declared,
  either,
  first,
  member,
  NOTHING,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { fieldKey, packageAt } from '../jvm/packages';
import type { ClassFrame, Handlers, Reader } from './reader';

export const isName = ({ type }: SyntaxNode): boolean =>
  type === 'identifier' || type === 'scoped_identifier';
export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
export const isCapitalised = (name: string): boolean => /^[_$]*\p{Lu}/u.test(name);

/** The names of a dotted path, without its type arguments and annotations. */
export function stepsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node || node.type === 'type_arguments' || node.type.endsWith('annotation')) return [];
  return node.children.length === 0 ? [node] : node.children.flatMap(stepsOf);
}

function simpleName(reader: Reader, name: string): Draft {
  const variable = reader.variable(name);
  if (variable) return variable;
  const field = reader.name(fieldKey(name));
  if (isCapitalised(name)) return first([field, reader.name(typeKey(name))]);
  return first([reader.name(typeKey(name)), field]);
}

/** The package that `node` spells if it is a path of small letters that no variable starts. */
function packageIn(reader: Reader, node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === 'identifier')
    return isCapitalised(node.text) || reader.variable(node.text) ? undefined : [node.text];
  const last = node?.type === 'field_access' ? node.child('field') : undefined;
  if (last?.type !== 'identifier' || isCapitalised(last.text)) return undefined;
  const outer = packageIn(reader, node?.child('object'));
  return outer && [...outer, last.text];
}

/** The class around this code that `Outer.this` or `Outer.super` names. */
export function classNamed(reader: Reader, node: SyntaxNode | undefined): ClassFrame | undefined {
  const name = stepsOf(node).at(-1)?.text;
  return reader.classes.findLast(({ declaration }) => declaration.name === name);
}

export const superOf = (frame: ClassFrame | undefined): Draft =>
  frame ? { op: 'super', of: declared(frame.declaration) } : UNKNOWN;

function readFieldAccess(reader: Reader, node: SyntaxNode, kind: UseKind): Draft {
  const [object, field] = [node.child('object'), node.child('field')];
  if (!field) return reader.read(object);
  if (field.type === 'this') return classNamed(reader, object)?.self ?? UNKNOWN;
  const name = field.text;
  const isQualifiedSuper = node.children.some((it) => it.type === 'super' && it !== object);
  const owner = isQualifiedSuper ? superOf(classNamed(reader, object)) : readOwner(reader, object);
  let term = member(owner, fieldKey(name));
  if (isCapitalised(name)) {
    const path = packageIn(reader, object);
    const type = member(path ? packageAt(path) : owner, typeKey(name));
    term = first(path || /\p{Ll}/u.test(name) ? [term, type] : [type, term]);
  }
  return reader.facts.use(kind, term, field, name);
}

/** Before a dot, lookups would be read as scopes that may each have the member. This stands for the one that is found. */
const whicheverIsFound = (term: Draft): Draft => (term.op === 'first' ? either([term, NOTHING]) : term);

/** Undefined for what is no name. */
export function readNamed(reader: Reader, node: SyntaxNode, kind: UseKind): Draft | undefined {
  if (node.type === 'identifier')
    return reader.facts.use(kind, simpleName(reader, node.text), node, node.text);
  return node.type === 'field_access' ? readFieldAccess(reader, node, kind) : undefined;
}

/** What stands before a dot. */
export function readOwner(reader: Reader, node: SyntaxNode | undefined): Draft {
  const named = node && !reader.isDynamic ? readNamed(reader, node, UseKind.Mention) : undefined;
  return whicheverIsFound(named ?? reader.read(node));
}

export const nameHandlers: Handlers = {
  identifier: (reader, node) => readNamed(reader, node, UseKind.Read),
  field_access: (reader, node) => readNamed(reader, node, UseKind.Read),
  this: (reader) => reader.ownClass?.self,
  super: (reader) => superOf(reader.ownClass),
};
