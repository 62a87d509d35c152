/** `new`, and the initialisers of objects and collections. */
import { builtin, declared, instance, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { callImplicitly, readArguments } from './arguments';
import { readIndexing } from './calls';
import { nameOf, type Handlers, type Reader } from './reader';
import { ARRAY, present, typeName } from './types';

export const elementOf = (collection: Draft): Draft => ({ op: 'element', of: collection });
/** The type that all of `values` convert to. */
export const commonType = (values: Draft[]): Draft =>
  values.length > 1 ? { op: 'cast', of: UNKNOWN, args: values } : (values[0] ?? UNKNOWN);

/** Records the call of a constructor of `type`, and gives the new object. */
export function construct(
  reader: Reader,
  type: Draft,
  list: readonly SyntaxNode[],
  at: Span,
  name: string,
): Draft {
  const { term, values, passed } = readArguments(reader, { op: 'classOf', of: type }, list);
  reader.facts.use(UseKind.New, term, at, name, values.length, passed);
  return { op: 'new', of: term, at: values.length };
}

/** `Name = value` in an initialiser or an attribute. A list in braces fills what the member already holds. */
export function initialise(
  reader: Reader,
  object: Draft,
  name: SyntaxNode,
  parent: SyntaxNode,
  value?: SyntaxNode,
): void {
  const { facts } = reader;
  const target = member(object, nameOf(name));
  const fills = value?.type === 'initializer_expression';
  facts.use(fills ? UseKind.Read : UseKind.Write, target, name, nameOf(name));
  if (fills) readInitializer(reader, target, value);
  else facts.store(target, reader.operand(parent, value, target));
}

/** The arguments of an `Add` take their types from its parameters, and so cannot be part of its term. */
function add(reader: Reader, collection: Draft, items: readonly SyntaxNode[], at: Span): void {
  const callee = reader.extended(collection, 'Add');
  const blank: Draft = { op: 'chosen', of: callee, args: items.map(() => UNKNOWN) };
  const values = items.map((it, position) => reader.read(it, { op: 'expected', of: blank, at: position }));
  callImplicitly(reader, callee, values, at);
}

function readInitializer(reader: Reader, object: Draft, list: SyntaxNode | undefined): void {
  for (const item of list?.children ?? []) {
    const [left, right] =
      item.type === 'assignment_expression' ? [item.child('left'), item.child('right')] : [];
    if (left?.type === 'identifier') {
      initialise(reader, object, left, item, right);
    } else if (left?.type === 'element_binding_expression') {
      const slot = readIndexing(reader, object, left);
      if (right?.type === 'initializer_expression') readInitializer(reader, slot, right);
      else reader.read(right, slot);
    } else {
      add(reader, object, item.type === 'initializer_expression' ? item.children : [item], item);
    }
  }
}

function readItems(reader: Reader, list: SyntaxNode | undefined, type: Draft | undefined): Draft[] {
  return (list?.children ?? []).flatMap((it) =>
    it.type === 'initializer_expression' ? readItems(reader, it, type) : reader.read(it, type),
  );
}

function readAnonymousObject(reader: Reader, node: SyntaxNode): Draft {
  const { facts } = reader;
  const type = facts.declare('', 'class');
  let name: SyntaxNode | undefined;
  for (const [at, child] of node.children.entries()) {
    const gap = facts.tree.text.slice(child.end, node.children[at + 1]?.start ?? node.end);
    if (!name && child.type === 'identifier' && /^\s*=(?!\s*this\b)/.test(gap)) {
      name = child;
      continue;
    }
    const field = facts.declare(
      nameOf(name ?? child.child('name') ?? (child.type === 'identifier' ? child : undefined)),
      'variable',
      0,
      type,
    );
    field.type = reader.read(child);
    if (field.name) facts.addMember(type, field.name, declared(field));
    name = undefined;
  }
  return instance(declared(type));
}

export const creationHandlers: Handlers = {
  object_creation_expression(reader, node) {
    const [written, list] = [node.child('type'), node.child('arguments')?.children ?? []];
    const name = written && typeName(reader, written);
    const type = name ? instance(name.term, name.args) : reader.type(written);
    const made = construct(reader, type, list, name?.at ?? node, name?.name ?? '');
    readInitializer(reader, type, node.child('initializer'));
    return made;
  },
  // Its type depends on the call that it may be an argument of, so it must not be part of that call's term.
  implicit_object_creation_expression(reader, node, expected = UNKNOWN) {
    const type = present(expected);
    construct(reader, type, node.childOfType('argument_list')?.children ?? [], node, 'new');
    readInitializer(reader, type, node.childOfType('initializer_expression'));
    return UNKNOWN;
  },
  array_creation_expression(reader, node) {
    const type = reader.type(node.child('type'));
    readItems(reader, node.childOfType('initializer_expression'), elementOf(type));
    return type;
  },
  stackalloc_expression(reader, node) {
    const type = reader.type(node.child('type'));
    readItems(reader, node.childOfType('initializer_expression'), undefined);
    return builtin('Span', [elementOf(type)]);
  },
  implicit_array_creation_expression(reader, node) {
    // Long tables are of one type throughout.
    return builtin(ARRAY, [commonType(readItems(reader, node.first, undefined).slice(0, 8))]);
  },
  initializer_expression: (reader, node, expected) =>
    void readItems(reader, node, expected && elementOf(expected)),
  collection_expression(reader, node, expected) {
    for (const { first: item } of node.children) {
      if (item)
        reader.read(
          item.first,
          item.type === 'expression_element' && expected ? elementOf(expected) : undefined,
        );
    }
    return UNKNOWN;
  },
  anonymous_object_creation_expression: readAnonymousObject,
  with_expression(reader, node) {
    const original = node.children.find(({ type }) => type !== 'with_initializer');
    const value = reader.operand(node, original);
    for (const item of node.children)
      if (item !== original && item.first) initialise(reader, value, item.first, item, item.children[1]);
    return value;
  },
};
