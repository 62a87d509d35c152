import {
  builtin,
  instance,
  member,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { packageAt } from '../jvm/packages';
import { isCapitalised, stepsOf } from './names';
import type { Handler, Handlers, Reader } from './reader';

export const arrayOf = (element: Draft): Draft => builtin('[]', [element]);

/** Brackets may follow a type, or the name that is declared with it. */
export function withDimensions(type: Draft, dimensions: SyntaxNode | undefined): Draft {
  const count = dimensions?.text.match(/\[/g)?.length ?? 0;
  return Array.from({ length: count }).reduce<Draft>(arrayOf, type);
}

/** The type at a dotted path. Each type on the way is mentioned, and the last is used as `kind`, if that is given. */
export function typeNamed(reader: Reader, steps: readonly SyntaxNode[], kind?: UseKind): Draft {
  const firstType = steps.findIndex(({ text }) => isCapitalised(text));
  const start = firstType < 0 ? steps.length - 1 : firstType;
  let type = start > 0 ? packageAt(steps.slice(0, start).map(({ text }) => text)) : undefined;
  for (const step of steps.slice(start)) {
    type = type ? member(type, typeKey(step.text)) : reader.name(typeKey(step.text));
    const use = step === steps.at(-1) ? kind : UseKind.Mention;
    if (use !== undefined) reader.facts.use(use, type, step, step.text);
  }
  return type ?? UNKNOWN;
}

export function typeArgumentsOf(reader: Reader, list: SyntaxNode | undefined): Draft[] | undefined {
  const args = list?.children.map((it) => reader.type(it));
  return args?.length ? args : undefined;
}

/** Those of the types around it, as in `Outer<A>.Inner`, are read too. */
export function ownTypeArguments(reader: Reader, node: SyntaxNode): Draft[] | undefined {
  const outer = node.first;
  if (outer && outer.children.length > 0) ownTypeArguments(reader, outer);
  return typeArgumentsOf(reader, node.childOfType('type_arguments'));
}

const namedType: Handler = (reader, node) => {
  const type = typeNamed(reader, stepsOf(node), UseKind.Mention);
  const isParameter = reader.facts.declarationOf(type)?.kind === 'typeParameter';
  return isParameter ? type : instance(type, ownTypeArguments(reader, node));
};

const primitive: Handler = (reader, node) => reader.builtin(node.text);

/** The type of a value that is one of several: the one that the others convert to, if there is one. */
export const oneOf = (values: Draft[]): Draft => ({
  op: 'cast',
  of: UNKNOWN,
  args: values.length > 0 ? values : [UNKNOWN],
});

export const intersectionOf = (types: Draft[]): Draft | undefined =>
  types.length > 1 ? { op: 'all', args: types } : types[0];

/** All are bound before a bound is read, since one may name another. */
export function readTypeParameters(reader: Reader, node: SyntaxNode, owner: DraftDeclaration): void {
  const { facts } = reader;
  const list = node.child('type_parameters')?.children;
  if (!list) return;
  owner.typeParameters = list.map((it) => {
    const name = it.childOfType('type_identifier')?.text ?? '';
    return reader.define(typeKey(name), facts.declare(name, 'typeParameter'));
  });
  list.forEach((it, at) => {
    const parameter = facts.declarationOf(owner.typeParameters?.[at]);
    const bounds = it.childOfType('type_bound')?.children.map((bound) => reader.type(bound)) ?? [];
    if (parameter) parameter.type = intersectionOf(bounds) ?? reader.builtin('Object');
  });
}

export const typeHandlers: Handlers = {
  type_identifier: namedType,
  scoped_type_identifier: namedType,
  generic_type: namedType,
  integral_type: primitive,
  floating_point_type: primitive,
  boolean_type: primitive,
  void_type: primitive,
  array_type: (reader, node) => withDimensions(reader.type(node.child('element')), node.child('dimensions')),
  annotated_type: (reader, node) => node.children.map((it) => reader.type(it)).at(-1),
  marker_annotation: (reader, node) => void reader.read(node),
  annotation: (reader, node) => void reader.read(node),
  wildcard(reader, { children }) {
    const bound = children.at(-1);
    return bound && !bound.type.endsWith('annotation') ? reader.type(bound) : NOTHING;
  },
};
