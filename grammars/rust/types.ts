/** Types, bounds and type parameters. A reference is read as what it refers to. */
import {
  builtin,
  declared,
  instance,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { allOf, lastName, nameOf } from './nodes';
import { isPath, pathOf } from './paths';
import type { Handlers, Reader } from './reader';

/** Bounds that say nothing of which of the workspace's methods a value has. */
const MARKERS = new Set(
  'Send Sync Sized Unpin Copy Clone Debug Display Default Eq PartialEq Ord PartialOrd Hash Any UnwindSafe RefUnwindSafe'.split(
    ' ',
  ),
);
/** The associated types that standard traits take as their last argument, as in `Iterator<Item = T>`. */
export const ASSOCIATED_ARGUMENTS = ['Item', 'Output', 'Target'];
const MAP_ITERATOR = /(?:hash|btree)_map::(?:Iter|IterMut|IntoIter|Drain)$/;
const NO_TYPES = new Set(['lifetime', 'removed_trait_bound', 'use_bounds', 'trait_bounds']);

export function readTypeArguments(reader: Reader, list: SyntaxNode | undefined): Draft[] | undefined {
  const args = list?.children.flatMap((node) => {
    if (NO_TYPES.has(node.type)) return [];
    const isBinding = node.type === 'type_binding';
    const type = reader.inSetting({ associated: undefined }, () =>
      reader.type(isBinding ? node.child('type') : node),
    );
    if (!isBinding) return type;
    reader.setting.associated?.set(typeKey(lastName(node.child('name'))), type);
    return ASSOCIATED_ARGUMENTS.includes(lastName(node.child('name'))) ? type : [];
  });
  return args?.length ? args : undefined;
}

/** `mentions` is off for the type of an `impl`, which is no use of that type. */
export function readNamedType(reader: Reader, node: SyntaxNode, mentions = true): Draft {
  const path = node.type.startsWith('generic_type') ? (node.child('type') ?? node) : node;
  if (!isPath(path)) return UNKNOWN;
  if (path.text === 'Self') return reader.setting.self;
  if (path.text === '_') {
    return reader.setting.holes?.shift() ?? UNKNOWN;
  }
  const { term, at, name } = pathOf(reader, path, typeKey);
  if (term === UNKNOWN) return term;
  if (mentions) reader.facts.use(UseKind.Mention, term, at, name);
  const args = readTypeArguments(reader, node.child('type_arguments'));
  return args?.length === 2 && MAP_ITERATOR.test(path.text)
    ? builtin('Iterator', [builtin('tuple', args)])
    : instance(term, args);
}

export function readBounds(reader: Reader, nodes: readonly SyntaxNode[] = []): Draft[] {
  return nodes.flatMap((node) => {
    if (node.type === 'bounded_type') return readBounds(reader, node.children);
    if (NO_TYPES.has(node.type)) return [];
    const isMarker = MARKERS.has(lastName(node)) && !reader.names.declares(typeKey(lastName(node)));
    const bound = reader.type(node);
    return isMarker ? [] : bound;
  });
}

/** Declares an item's type parameters in the current scope. Gives the bounds that `where` puts on `Self`. */
export function readGenerics(reader: Reader, item: SyntaxNode, owner: DraftDeclaration): Draft[] {
  const { facts, names } = reader;
  const written =
    item.child('type_parameters')?.children.filter(({ type }) => /^(type|const)_parameter$/.test(type)) ?? [];
  const parameters = written.map((node) => {
    const parameter = facts.declare(nameOf(node.child('name') ?? node), 'typeParameter', 0, owner);
    names.declare(typeKey(parameter.name), declared(parameter));
    if (node.type === 'const_parameter') names.locals.set(parameter.name, UNKNOWN);
    return parameter;
  });
  if (parameters.length > 0) owner.typeParameters = parameters.map(declared);
  const bounds = new Map<string, Draft[]>();
  for (const node of [...written, ...(item.childOfType('where_clause')?.children ?? [])]) {
    const subject = node.child('left') ?? node.child('name');
    reader.optionalType(node.child('left'));
    const fallback = reader.optionalType(node.child('default_type'));
    const name = subject?.text ?? '';
    const associated = new Map<string, Draft>();
    const added = reader.inSetting({ associated }, () => readBounds(reader, node.child('bounds')?.children));
    bounds.set(name, [...(bounds.get(name) ?? []), ...added]);
    const parameter = parameters.find((it) => it.name === name);
    if (parameter && fallback) parameter.values = [fallback];
    if (parameter) for (const [key, type] of associated) facts.addMember(parameter, key, type);
  }
  for (const parameter of parameters) {
    const own = bounds.get(parameter.name);
    if (own?.length) parameter.type = allOf(own);
  }
  return bounds.get('Self') ?? [];
}

const named: Handlers[string] = (reader, node) => readNamedType(reader, node);
const referent: Handlers[string] = (reader, node) => reader.type(node.child('type'));
const bounded: Handlers[string] = (reader, node) => {
  const bounds = readBounds(
    reader,
    node.children.filter(({ type }) => type !== 'type_parameters'),
  );
  return bounds.length > 0 ? allOf(bounds) : builtin(lastName(node));
};
const expression: Handlers[string] = (reader, node) => void reader.read(node);

export const typeHandlers: Handlers = {
  type_identifier: named,
  scoped_type_identifier: named,
  scoped_identifier: named,
  generic_type: named,
  generic_type_with_turbofish: named,
  primitive_type: (_, { text }) => builtin(text),
  reference_type: referent,
  higher_ranked_trait_bound: referent,
  pointer_type: (reader, node) => builtin('pointer', [reader.type(node.child('type'))]),
  dynamic_type: bounded,
  abstract_type: bounded,
  bounded_type: bounded,
  unit_type: () => builtin('tuple'),
  tuple_type(reader, { children, text }) {
    const parts = children.map((it) => reader.type(it));
    return parts.length === 1 && !/,\s*\)$/.test(text) ? parts[0] : builtin('tuple', parts);
  },
  array_type(reader, node) {
    reader.read(node.child('length'));
    return builtin('slice', [reader.type(node.child('element'))]);
  },
  function_type(reader, node) {
    const written = node.child('parameters')?.children.filter(({ type }) => type !== 'attribute_item') ?? [];
    const parameters = written.map((it) => reader.type(it.type === 'parameter' ? it.child('type') : it));
    const result = reader.type(node.child('return_type'));
    return builtin('()', [
      lastName(node).startsWith('Async') ? builtin('Future', [result]) : result,
      ...parameters,
    ]);
  },
  lifetime: () => undefined,
  block: expression,
  macro_invocation: expression,
};
