/** Operators and literals. Their types matter only as far as they choose among overloads, or lead to members. */
import {
  builtin,
  chosen,
  either,
  member,
  instance,
  UNKNOWN,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { named, readNamed, readObject } from './names';
import type { Handlers, Reader } from './reader';
import { isBuiltin, pointee, POINTER, pointerTo } from './terms';

const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||', 'and', 'or', 'not_eq']);
const NARROW = /^(?:zero|bool|(?:(?:un)?signed )?(?:char|short)|int)$/;

function numberType(text: string): Draft {
  // The parser was given a number in the place of an argument that is no expression.
  if (!/^[-+]?\.?\d/.test(text)) return UNKNOWN;
  if (text === '0') return builtin('zero');
  const isHex = /^[-+]?0[xX]/.test(text);
  if ((isHex ? /[.pP]/ : /[.eE]/).test(text))
    return builtin(/[fF]$/.test(text) ? 'float' : /[lL]$/.test(text) ? 'long double' : 'double');
  const suffix = /[ul]*$/.exec(text.toLowerCase())?.[0] ?? '';
  if (text.length - suffix.length > 9 && !suffix.includes('ll')) return builtin('number');
  const size = ['', 'long', 'long long'][suffix.replace('u', '').length] ?? '';
  return builtin(`${suffix.includes('u') ? 'unsigned ' : ''}${size}`.trim() || 'int');
}

/** The built-in type that a value is known to have without looking at another file. */
function knownType({ facts }: Reader, value: Draft): (Draft & { op: 'builtin' }) | undefined {
  const type = facts.declarationOf(value)?.type ?? (value.op === 'cast' ? value.args[0] : value);
  return type?.op === 'builtin' ? type : undefined;
}

function arithmetic(reader: Reader, operator: string, left: Draft, right: Draft): Draft {
  const [a, b] = [knownType(reader, left), knownType(reader, right)];
  if (!a) return (operator === '+' || operator === '-') && b && NARROW.test(b.name) ? offset(left) : UNKNOWN;
  if (a.name === POINTER) return b && !b.args ? a : UNKNOWN;
  if (!b || a.args || b.args || a.name === 'string' || b.name === 'string') return UNKNOWN;
  if (NARROW.test(b.name)) return NARROW.test(a.name) ? builtin('int') : a;
  return a.name === b.name ? a : builtin('number');
}

/** `p + 1` points at what `p` does, if `p` is a pointer. */
const offset = (value: Draft): Draft => either([pointerTo(pointee(value)), UNKNOWN]);

/** Records the call of an operator that the class of `object` may have. */
function useOperator(reader: Reader, operator: string, object: Draft, operand: Draft, offset: number): void {
  if (!reader.hasClasses || object === UNKNOWN || knownType(reader, object)) return;
  const term = chosen(member(object, `operator${operator}`), [operand]);
  reader.facts.use(UseKind.Implicit, term, { start: offset, end: offset }, '');
}

/** Reads a chain of operators without recursion, since it may be thousands long. */
function readBinary(reader: Reader, node: SyntaxNode): Draft {
  const chain: SyntaxNode[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === 'binary_expression'; left = left.child('left')) chain.push(left);
  return chain.reduceRight((value, link) => {
    const operator = link.tokens?.[0] ?? '';
    const right = reader.read(link.child('right'));
    // `object->*member`, for which the parser was given another operator.
    if (
      operator === '|' &&
      !reader.source.text.slice(link.child('left')?.end, link.child('right')?.start).includes('|')
    )
      return right;
    useOperator(reader, operator, value, right, link.child('left')?.end ?? link.start);
    return COMPARISONS.has(operator) ? builtin('bool') : arithmetic(reader, operator, value, right);
  }, reader.read(left));
}

function readAssignment(reader: Reader, node: SyntaxNode): Draft {
  const { facts } = reader;
  const left = node.child('left');
  const target = (left && readNamed(reader, left, UseKind.Write)) ?? reader.read(left);
  const value = reader.read(node.child('right'), target);
  useOperator(reader, node.tokens?.[0] ?? '=', target, value, left?.end ?? node.start);
  const local = facts.declarationOf(target);
  if (node.has('=') && !isBuiltin(local?.type, 'int'))
    facts.store(target.op === 'entered' ? target.of : target, value);
  return target;
}

function readPointer(reader: Reader, node: SyntaxNode): Draft {
  const operand = node.child('argument');
  if (node.has('*')) return pointee(readObject(reader, operand));
  const path = operand?.type === 'qualified_identifier' ? named(reader, operand) : undefined;
  if (!path) return pointerTo(reader.read(operand));
  // A pointer to a virtual method runs its overrides.
  const term = path.scope && !path.inStd ? member(instance(path.scope), path.name) : path.term;
  return pointerTo(reader.facts.use(UseKind.Read, term, path.at, path.name));
}

const text = (): Draft => pointerTo(builtin('const char'));
const readText = (_: Reader, node: SyntaxNode): Draft => (/^R?"/.test(node.text) ? text() : UNKNOWN);

export const expressionHandlers: Handlers = {
  number_literal: (_, node) => numberType(node.text),
  char_literal: (_, node) => builtin(node.text.startsWith("'") ? 'char' : 'number'),
  string_literal: readText,
  raw_string_literal: readText,
  concatenated_string: readText,
  true: () => builtin('bool'),
  false: () => builtin('bool'),
  null: () => builtin('nullptr'),
  binary_expression: readBinary,
  assignment_expression: readAssignment,
  pointer_expression: readPointer,
  parenthesized_expression: (reader, node, expected) =>
    node.children.map((it) => reader.read(it, expected)).at(-1),
  comma_expression: (reader, node) => node.children.map((it) => reader.read(it)).at(-1),
  update_expression: (reader, node) => readObject(reader, node.child('argument')),
  unary_expression(reader, node) {
    const value = reader.read(node.child('argument'));
    return node.has('!') ? builtin('bool') : arithmetic(reader, '*', value, builtin('int'));
  },
  conditional_expression(reader, node, expected) {
    reader.read(node.child('condition'));
    return either([
      reader.read(node.child('consequence'), expected),
      reader.read(node.child('alternative'), expected),
    ]);
  },
  subscript_expression(reader, node) {
    const of = readObject(reader, node.child('argument'));
    const indices = node.child('indices');
    const [key = UNKNOWN] = indices?.children.map((it) => reader.read(it)) ?? [
      reader.read(node.child('index')),
    ];
    if (indices) useOperator(reader, '[]', of, key, indices.start);
    return { op: 'index', of };
  },
  cast_expression(reader, node) {
    const type = reader.type(node.child('type'));
    const of = reader.read(node.child('value'), type);
    return type.op === 'builtin' && !type.args ? type : { op: 'cast', of, args: [type] };
  },
  sizeof_expression(reader, node) {
    reader.readAll(node.children);
    return builtin('size_t');
  },
  type_descriptor: (reader, node) => reader.type(node),
};
