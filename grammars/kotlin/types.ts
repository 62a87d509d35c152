/** Written types. Those that the JVM shares go by Java's names, so that overrides and overloads match across the two. */
import {
  builtin,
  declared,
  instance,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { FUNCTION, FUNCTION_WITH_RECEIVER } from '../../server/src/model/nominal';
import { nameOf } from '../common/sought/reader';
import { PRIMITIVES } from '../common/sought/primitives';
import type { Handlers, Reader } from './reader';

const TYPES = new Set([
  'user_type',
  'nullable_type',
  'function_type',
  'non_nullable_type',
  'parenthesized_type',
]);
export const isType = ({ type }: SyntaxNode): boolean => TYPES.has(type);

function sharedType(name: string, args: Draft[] | undefined): Draft | undefined {
  const own = PRIMITIVES.get(name);
  if (own) return builtin(own, args);
  const item = name.endsWith('Array') ? PRIMITIVES.get(name.slice(0, -'Array'.length)) : undefined;
  if (item) return builtin('[]', [builtin(item)]);
  const readOnly = /^Mutable(List|Set|Map|Collection|Iterable|Iterator|ListIterator)$/.exec(name)?.[1];
  return readOnly ? builtin(readOnly, args) : undefined;
}

/** The class at a dotted path, with a mention of each step. */
export function typeAt(reader: Reader, steps: readonly SyntaxNode[], mentionsLast = true): Draft {
  let term = UNKNOWN;
  for (const [at, step] of steps.entries()) {
    const name = nameOf(step);
    term = at === 0 ? reader.typeNamed(name) : reader.selected(term, typeKey(name));
    if (mentionsLast || at < steps.length - 1) reader.facts.use(UseKind.Mention, term, step, name);
  }
  return term;
}

export const stepsIn = (type: SyntaxNode): SyntaxNode[] =>
  type.children.filter((it) => it.type === 'identifier');

export function typeArgumentsIn(reader: Reader, node: SyntaxNode): Draft[] | undefined {
  return node.children
    .findLast(({ type }) => type === 'type_arguments')
    ?.children.map((it) => reader.type(it));
}

function typeOfSteps(reader: Reader, steps: readonly SyntaxNode[], args?: Draft[]): Draft {
  const name = steps.length === 1 ? (steps[0]?.text ?? '') : '';
  const shared = reader.level.nearest(typeKey(name)) ? undefined : sharedType(name, args);
  return shared ?? (name === 'Nothing' ? UNKNOWN : instance(typeAt(reader, steps), args));
}

function readProjection(reader: Reader, node: SyntaxNode): Draft {
  const written = node.children.find(isType);
  if (written) return reader.type(written);
  // A name that was hidden from the grammar is still in the text.
  const { text } = reader.facts.tree;
  const [path = ''] = /^[\w.]*/.exec(text.slice(node.start, node.start + 200)) ?? [];
  const steps = Array.from(path.matchAll(/\w+/g), ({ index, 0: name }) => {
    const start = node.start + index;
    return new SyntaxNode('identifier', undefined, start, start + name.length, text);
  });
  return steps.length > 0 ? typeOfSteps(reader, steps) : UNKNOWN;
}

function readFunctionType(reader: Reader, node: SyntaxNode): Draft {
  const list = node.childOfType('function_type_parameters');
  const parameters =
    list?.children.map((it) => reader.type(it.type === 'parameter' ? it.children[1] : it)) ?? [];
  const receiver = node.children.find((it) => isType(it) && it.start < (list?.start ?? 0));
  const result = reader.type(node.children.at(-1));
  return receiver
    ? builtin(FUNCTION_WITH_RECEIVER, [result, reader.type(receiver), ...parameters])
    : builtin(FUNCTION, [result, ...parameters]);
}

/** Declares them in the current scope, with the bounds of `where` too. */
export function readTypeParameters(reader: Reader, owner: DraftDeclaration, node: SyntaxNode): void {
  const written = node.childOfType('type_parameters')?.children;
  if (!written) return;
  const parameters = written.map((it) => {
    const parameter = reader.facts.declare(
      it.childOfType('identifier')?.text ?? '',
      'typeParameter',
      0,
      owner,
    );
    parameter.signature = /^(?:in|out)\b/.exec(it.text)?.[0];
    reader.level.bind(typeKey(parameter.name), declared(parameter));
    return parameter;
  });
  owner.typeParameters = parameters.map(declared);
  for (const bounded of [...written, ...(node.childOfType('type_constraints')?.children ?? [])]) {
    const parameter = parameters.find(({ name }) => name === bounded.childOfType('identifier')?.text);
    const bound = bounded.children.find(isType);
    if (parameter && bound && !/^Any\??$/.test(bound.text)) (parameter.bases ??= []).push(reader.type(bound));
  }
}

const readInner = (reader: Reader, node: SyntaxNode): Draft => reader.type(node.children.find(isType));

export const typeHandlers: Handlers = {
  user_type: (reader, node) => typeOfSteps(reader, stepsIn(node), typeArgumentsIn(reader, node)),
  type_projection: readProjection,
  function_type: readFunctionType,
  nullable_type: readInner,
  non_nullable_type: readInner,
  parenthesized_type: readInner,
};
