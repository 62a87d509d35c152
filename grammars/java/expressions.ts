import { builtin, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { functionIn } from './function-types';
import { capitalised, readNamed } from './names';
import type { Handlers, Reader } from './reader';
import { arrayOf, intersectionOf, oneOf, withDimensions } from './types';

const BOXES = new Map([
  ...['boolean', 'byte', 'short', 'long', 'float', 'double', 'void'].map(
    (it) => [it, capitalised(it)] as const,
  ),
  ['int', 'Integer'],
  ['char', 'Character'],
]);

const readTarget = (reader: Reader, node: SyntaxNode | undefined): Draft =>
  (node && readNamed(reader, node, UseKind.Write)) ?? reader.read(node);

export const expressionHandlers: Handlers = {
  parenthesized_expression: (reader, node, expected) => reader.read(node.first, expected),
  update_expression: (reader, node) => readTarget(reader, node.first),
  assignment_expression(reader, node) {
    const target = readTarget(reader, node.child('left'));
    const method = functionIn(reader, reader.read(node.child('right'), target));
    const local = reader.facts.declarationOf(target);
    if (method && local?.kind === 'variable') (local.values ??= []).push(method);
    else if (method) reader.facts.store(target, method);
    return target;
  },
  ternary_expression(reader, node, expected) {
    reader.read(node.child('condition'));
    return oneOf(['consequence', 'alternative'].map((it) => reader.read(node.child(it), expected)));
  },
  cast_expression(reader, node) {
    const types = node.children.filter(({ field }) => field === 'type').map((it) => reader.type(it));
    reader.read(node.child('value'), types[0]);
    return intersectionOf(types);
  },
  class_literal(reader, { first }) {
    const box = BOXES.get(first?.text ?? '');
    return builtin('Class', [box ? reader.builtin(box) : reader.type(first)]);
  },
  array_access(reader, node) {
    const array = reader.read(node.child('array'));
    reader.read(node.child('index'));
    return { op: 'index', of: array };
  },
  array_creation_expression(reader, node) {
    let type = reader.type(node.child('type'));
    for (const part of node.children) {
      if (part.type === 'dimensions') type = withDimensions(type, part);
      if (part.type !== 'dimensions_expr') continue;
      reader.readAll(part.children);
      type = arrayOf(type);
    }
    reader.read(node.child('value'), type);
    return type;
  },
  array_initializer(reader, node, expected) {
    for (const item of node.children) reader.read(item, expected && { op: 'index', of: expected });
    return expected;
  },
};
