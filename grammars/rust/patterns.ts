/** Binds the names of a pattern to the parts of the value that it matches. */
import {
  builtin,
  declared,
  first,
  instance,
  member,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey, UseKind } from '../../server/src/model/facts';
import { fieldKey, fieldOf, isCapitalised, methodResult, nameOf } from './nodes';
import { isPath, pathOf, readValuePath } from './paths';
import type { Reader } from './reader';

const STANDARD_VARIANTS = new Map<string, (value: Draft) => Draft>([
  ['Some', (of) => ({ op: 'index', of })],
  ['Ok', (of) => ({ op: 'entered', of })],
  ['Err', (of) => methodResult(of, 'unwrap_err')],
  ['Poll::Ready', (of) => ({ op: 'entered', of })],
  ['Cow::Borrowed', (of) => methodResult(of, 'deref')],
]);
const STANDARD_ENUM = /^(?:\w+::)*(?:Option|Result)::/;

/** An enum has each variant's fields as members, so that they get the enum's type arguments. */
export const variantField = (variant: string, field: string | number): string => `${variant}.${field}`;

/** A local that cannot change is only another name for its value. */
export function bindLocal(
  { facts, names }: Reader,
  name: string,
  value: Draft,
  mutable = false,
  type?: Draft,
): void {
  if (!mutable && !type) return void names.locals.set(name, value);
  const local = facts.declare(name, 'variable', mutable && !type ? Trait.Reassigned : 0);
  local.type = type;
  if (value !== UNKNOWN) local.values = [value];
  names.locals.set(name, declared(local));
}

/** Gives the fields of the struct or variant that a pattern names. */
function fieldsOf(
  reader: Reader,
  written: SyntaxNode | undefined,
  value: Draft,
  keyOf: (name: string) => string,
) {
  const path = written?.child('type') ?? written;
  if (!path || !isPath(path)) return () => UNKNOWN;
  const { term, at, name } = pathOf(reader, path, keyOf);
  if (name !== 'Self') reader.facts.use(UseKind.Mention, term, at, name);
  const qualifier = term.op === 'member' ? term.of : instance(term);
  return (field: string | number): Draft =>
    first([
      member(value, fieldKey(variantField(name, field))),
      member(qualifier, fieldKey(variantField(name, field))),
      member(value, fieldKey(String(field))),
      member(term, fieldKey(String(field))),
    ]);
}

/** Unnamed nodes are not in the tree, so each `_` is found among the commas. */
function positioned(node: SyntaxNode, from: number): [SyntaxNode, number | undefined][] {
  const { text, start } = node;
  let [position, offset]: [number | undefined, number] = [0, from];
  return node.children
    .filter(({ field }) => field !== 'type')
    .map((child) => {
      const gap = text.slice(offset - start, child.start - start).replaceAll(/\/\/.*|\/\*[^]*?\*\//g, '');
      if (position !== undefined) position += gap.split(',').length - 1;
      if (child.type === 'remaining_field_pattern') position = undefined;
      offset = child.end;
      return [child, position];
    });
}

function bindPositions(reader: Reader, node: SyntaxNode, partAt: (position: number) => Draft): void {
  for (const [child, position] of positioned(node, node.child('type')?.end ?? node.start))
    bindPattern(reader, child, position === undefined ? UNKNOWN : partAt(position));
}

export function bindPattern(
  reader: Reader,
  node: SyntaxNode | undefined,
  value: Draft,
  mutable = false,
): void {
  if (!node) return;
  switch (node.type) {
    case 'identifier':
    case 'self':
      if (!isCapitalised(node.text)) bindLocal(reader, nameOf(node), value, mutable);
      else if (node.text !== 'None') readValuePath(reader, node);
      return;
    case 'scoped_identifier':
    case 'macro_invocation':
    case 'const_block':
      return void reader.read(node);
    case 'tuple_pattern':
      if (node.children.length === 1 && !node.text.includes(',')) bindPattern(reader, node.first, value);
      else bindPositions(reader, node, (at) => fieldOf(value, at));
      return;
    case 'tuple_struct_pattern': {
      const type = node.child('type');
      const standard = STANDARD_VARIANTS.get(type?.text.replace(STANDARD_ENUM, '') ?? '');
      bindPositions(reader, node, standard ? () => standard(value) : fieldsOf(reader, type, value, String));
      return;
    }
    case 'struct_pattern': {
      const partOf = fieldsOf(reader, node.child('type'), value, typeKey);
      for (const field of node.children) {
        const name = field.type === 'field_pattern' ? field.child('name') : undefined;
        if (!name) continue;
        const part = reader.facts.use(UseKind.Mention, partOf(nameOf(name)), name, nameOf(name));
        if (name.type === 'shorthand_field_identifier') bindLocal(reader, nameOf(name), part);
        else bindPattern(reader, field.child('pattern'), part);
      }
      return;
    }
    case 'slice_pattern': {
      const element: Draft = { op: 'element', of: value };
      for (const child of node.children)
        bindPattern(reader, child, child.text.endsWith('..') ? builtin('slice', [element]) : element);
      return;
    }
    default:
      for (const child of node.children) bindPattern(reader, child, value, node.type === 'mut_pattern');
  }
}
