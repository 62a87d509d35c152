/** Operators and literals. */
import { builtin, member, NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import type { Handler, Handlers, Reader } from './reader';
import { bracketedIn, isUntyped } from './types';
import { release } from './variables';

const COMPARISON = /^(?:[=!<>]=|[<>]|&&|\|\|)$/;

/** False for what plainly is a number, a string or a struct. */
const mayBeFunction = ({ op }: Draft): boolean => !/^(?:unknown|nothing|builtin|instance|all)$/.test(op);

/** A value of `type` that holds `contents`, so that the functions among them can be followed. */
export function holding(type: Draft, contents: readonly Draft[]): Draft {
  const kept = contents.filter(mayBeFunction);
  return kept.length > 0 ? { op: 'cast', of: builtin('slice', kept), args: [type] } : type;
}

/** Any operand may be an untyped constant, which takes the type of the others. */
export function commonType(operands: readonly Draft[]): Draft {
  const typed = operands.filter((it) => !isUntyped(it));
  return typed.length > 0 ? { op: 'all', args: typed } : (operands[0] ?? UNKNOWN);
}

/** The part of a list or map type that its keys or its values have. */
function partOf(type: Draft, op: 'element' | 'index'): Draft {
  if (type.op !== 'builtin') return { op, of: type };
  return (op === 'index' ? type.args?.at(-1) : type.args?.[0]) ?? UNKNOWN;
}

/** Inner literals may leave out their type. A bare key is a field, unless the type is plainly a list or a map. */
function readElements(reader: Reader, body: SyntaxNode, type: Draft): Draft {
  const { facts } = reader;
  const struct = type.op === 'instance' ? facts.declarationOf(type.of) : undefined;
  const fields = struct && reader.fields.get(struct);
  const isCollection = type.op === 'builtin' || (struct?.kind === 'class' && !fields);
  const contents: Draft[] = [];
  for (const [position, element] of body.children.entries()) {
    const key = element.child('key')?.first;
    const isField = key?.type === 'identifier' && !isCollection;
    if (isField) facts.use(UseKind.Write, member(type, key.text), key, key.text);
    else reader.read(key, partOf(type, 'element'));
    const value = reader.read((element.child('value') ?? element).first, partOf(type, 'index'));
    const field = isField ? key.text : fields?.[position];
    if (field) facts.store(member(type, field), value);
    else contents.push(value);
  }
  return holding(type, contents);
}

const number: Handler = () => builtin('int');
const text: Handler = () => builtin('string');

export const expressionHandlers: Handlers = {
  int_literal: number,
  float_literal: number,
  rune_literal: number,
  iota: number,
  true: number,
  false: number,
  interpreted_string_literal: text,
  raw_string_literal: text,
  nil: () => NOTHING,
  parenthesized_expression: (reader, { first }) => reader.read(first),
  variadic_argument: (reader, { first }) => reader.read(first),
  composite_literal(reader, node) {
    const [type, body] = [reader.type(node.child('type')), node.child('body')];
    return body && readElements(reader, body, type);
  },
  literal_value: (reader, node, expected) => readElements(reader, node, expected ?? UNKNOWN),
  unary_expression(reader, node) {
    const of = reader.read(node.first);
    if (node.has('&')) release(reader.facts.declarationOf(of));
    return node.has('<-') ? { op: 'element', of } : of;
  },
  binary_expression(reader, node) {
    const operands = node.children.map((operand) => reader.read(operand));
    const operator = node.tokens?.[0] ?? '';
    if (COMPARISON.test(operator)) return builtin('bool');
    return commonType(operands.slice(0, operator === '<<' || operator === '>>' ? 1 : 2));
  },
  index_expression(reader, node) {
    const of = reader.read(node.first);
    reader.read(node.child('index'));
    return { op: 'index', of };
  },
  slice_expression: (reader, { children }) => children.map((child) => reader.read(child))[0],
  type_assertion_expression: (reader, node) => ({
    op: 'cast',
    of: reader.read(node.first),
    args: [reader.type(node.child('type'))],
  }),
  type_instantiation_expression(reader, node) {
    const of = reader.read(node.first);
    for (const argument of bracketedIn(node)) reader.type(argument);
    return { op: 'index', of };
  },
  generic_type(reader, node) {
    const of = reader.read(node.first);
    reader.readAll(bracketedIn(node));
    return { op: 'index', of };
  },
  pointer_type: (reader, { first }) => reader.read(first),
  parenthesized_type: (reader, { first }) => reader.read(first),
};
