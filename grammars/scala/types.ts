/** Written types. Those that the JVM shares go by Java's names, so that overrides and overloads match across the two. */
import {
  builtin,
  declared,
  instance,
  perhaps,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { FUNCTION } from '../../server/src/model/nominal';
import { PRIMITIVES } from '../common/sought/primitives';
import { nameOf } from '../common/sought/reader';
import { readPath, stepsOf } from './names';
import type { Handlers, Reader } from './reader';

export const TUPLE = 'Tuple';

/** The class that a type's name means. Undefined for a type that is no name. */
export function classNamed(reader: Reader, node: SyntaxNode, kind: UseKind | undefined): Draft | undefined {
  if (node.type !== 'type_identifier' && node.type !== 'stable_type_identifier') return undefined;
  const path = stepsOf(node);
  const at = path.pop() ?? node;
  const name = nameOf(at);
  const term =
    path.length > 0 ? reader.selected(readPath(reader, path), typeKey(name)) : reader.typeNamed(name);
  return kind === undefined ? term : reader.facts.use(kind, term, at, name);
}

/** The name in a type, without its arguments and its path. */
export function lastNameIn(node: SyntaxNode): SyntaxNode {
  if (node.type === 'stable_type_identifier') return node.children.at(-1) ?? node;
  return node.first && /^(?:generic|annotated)_type$/.test(node.type) ? lastNameIn(node.first) : node;
}

function readNamed(reader: Reader, node: SyntaxNode, args?: Draft[]): Draft {
  const name = node.type === 'type_identifier' && !reader.level.nearest(typeKey(node.text)) ? node.text : '';
  const shared = name === 'AnyRef' ? 'Object' : PRIMITIVES.get(name);
  if (shared) return builtin(shared, args);
  const named = /^(?:Nothing|Null|_|\?)$/.test(name) ? undefined : classNamed(reader, node, UseKind.Mention);
  // What a parameter of a higher kind is applied to is not followed.
  return named && !(args && reader.facts.declarationOf(named)?.kind === 'typeParameter')
    ? instance(named, args)
    : UNKNOWN;
}

const readEach = (reader: Reader, node: SyntaxNode | undefined): Draft[] =>
  node?.children.map((it) => reader.type(it)) ?? [];

export function readTypeArguments(reader: Reader, node: SyntaxNode): Draft[] {
  return readEach(reader, node.child('type_arguments'));
}

function readInfix(reader: Reader, node: SyntaxNode): Draft {
  const [operator, parts] = [
    node.child('operator'),
    [reader.type(node.child('left')), reader.type(node.child('right'))],
  ];
  if (operator?.text === '&') return { op: 'all', args: parts };
  if (operator?.text === '|') return perhaps({ op: 'either', args: parts });
  if (!operator) return UNKNOWN;
  return instance(
    reader.facts.use(UseKind.Mention, reader.typeNamed(nameOf(operator)), operator, operator.text),
    parts,
  );
}

/** Declares them in the current scope. The grammar lists names and bounds side by side, unless a variance groups them. */
export function readTypeParameters(
  reader: Reader,
  owner: DraftDeclaration,
  list: SyntaxNode | undefined,
): void {
  const parts =
    list?.children.flatMap((it) => (it.type.endsWith('variant_type_parameter') ? it.children : it)) ?? [];
  const byName = new Map<SyntaxNode, DraftDeclaration>();
  for (const name of parts.filter(({ field }) => field === 'name')) {
    const parameter = reader.facts.declare(nameOf(name), 'typeParameter', 0, owner);
    parameter.signature = { '+': 'out', '-': 'in' }[reader.facts.tree.text.charAt(name.start - 1)];
    reader.level.bind(typeKey(parameter.name), declared(parameter));
    (owner.typeParameters ??= []).push(declared(parameter));
    byName.set(name, parameter);
  }
  let current: DraftDeclaration | undefined;
  for (const part of parts) {
    current = byName.get(part) ?? current;
    const bound = part.field === 'bound' ? reader.type(part.child('type')) : undefined;
    if (current && bound && part.type === 'upper_bound') current.bases = [bound];
  }
}

const readInner = (reader: Reader, node: SyntaxNode): Draft => reader.type(node.first);

export const typeHandlers: Handlers = {
  type_identifier: (reader, node) => readNamed(reader, node),
  stable_type_identifier: (reader, node) => readNamed(reader, node),
  generic_type(reader, node) {
    const args = readTypeArguments(reader, node);
    if (node.first?.type.endsWith('type_identifier')) return readNamed(reader, node.first, args);
    reader.type(node.first);
    return UNKNOWN;
  },
  function_type(reader, node) {
    const parameters = readEach(reader, node.child('parameter_types'));
    const result = reader.type(node.child('return_type'));
    // What takes only context is written as its result.
    return node.has('?=>') ? UNKNOWN : builtin(FUNCTION, [result, ...parameters]);
  },
  tuple_type: (reader, node) =>
    node.children.length > 1 ? builtin(TUPLE, readEach(reader, node)) : readInner(reader, node),
  compound_type: (reader, node) => ({ op: 'all', args: readEach(reader, node) }),
  infix_type: readInfix,
  lazy_parameter_type: readInner,
  annotated_type: readInner,
  repeated_parameter_type: (reader, node) => builtin('Seq', [readInner(reader, node)]),
  singleton_type: (reader, node) => (node.first ? readPath(reader, stepsOf(node.first)) : UNKNOWN),
  projected_type(reader, node) {
    const [owner, at] = [reader.type(node.first), node.child('selector')];
    return (
      at &&
      instance(reader.facts.use(UseKind.Mention, reader.selected(owner, typeKey(nameOf(at))), at, at.text))
    );
  },
};
