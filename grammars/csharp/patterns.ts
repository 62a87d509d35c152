/** Patterns and deconstruction, which declare variables for the parts of a value. */
import { builtin, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { deconstruct, valueIn } from './arguments';
import { elementOf } from './creations';
import { readName } from './names';
import { nameOf, type Handlers, type Reader } from './reader';
import { present, writtenType } from './types';

/** Declares the names of `(a, (b, c))`, or assigns to them. */
export function assignPieces(reader: Reader, target: SyntaxNode, value: Draft): void {
  const types = deconstruct(reader, value, target.children.length, target);
  for (const [at, child] of target.children.entries()) {
    const type = types[at] ?? UNKNOWN;
    const piece = child.type === 'argument' ? valueIn(child) : child;
    if (!piece || piece.text === '_') continue;
    if (piece.type === 'declaration_expression')
      reader.declareLocal(piece.child('name'), writtenType(reader, piece.child('type')) ?? type);
    else if (/^tuple_|_designation$/.test(piece.type)) assignPieces(reader, piece, type);
    else if (piece === child) reader.declareLocal(piece, type);
    else if (readName(reader, piece, UseKind.Write) === UNKNOWN) reader.read(piece);
  }
}

function designate(reader: Reader, pattern: SyntaxNode, type: Draft): void {
  const pieces = pattern.childOfType('parenthesized_variable_designation');
  if (pieces) assignPieces(reader, pieces, type);
  else reader.declareLocal(pattern.child('name'), type);
}

/** The `A.B` of `{ A.B: pattern }`. */
function readMemberPath(reader: Reader, path: SyntaxNode | undefined, subject: Draft): Draft {
  if (!path) return subject;
  const name = path.child('name') ?? path;
  const owner = name === path ? subject : present(readMemberPath(reader, path.first, subject));
  return reader.facts.use(UseKind.Read, member(owner, nameOf(name)), name, nameOf(name));
}

function readRecursive(reader: Reader, node: SyntaxNode, subject: Draft): void {
  const type = reader.optionalType(node.child('type')) ?? present(subject);
  for (const clause of node.children) {
    const { children } = clause;
    if (clause.type === 'positional_pattern_clause') {
      const pieces = children.length > 0 ? deconstruct(reader, type, children.length, clause) : [];
      children.forEach((it, at) => readPattern(reader, it.children.at(-1), pieces[at] ?? UNKNOWN));
    } else if (clause.type === 'property_pattern_clause') {
      for (const { children: parts } of children)
        readPattern(reader, parts.at(-1), readMemberPath(reader, parts.at(-2), type));
    } else if (!clause.field && clause.type.endsWith('_pattern')) {
      readPattern(reader, clause, type);
    }
  }
  designate(reader, node, type);
}

/** A name may be a constant's or a type's, and `Point(1, 2)` is a pattern that looks like a call. */
function readConstant(reader: Reader, node: SyntaxNode | undefined): void {
  const callee = node?.type === 'invocation_expression' ? node.child('function') : undefined;
  if (callee && callee.text !== 'nameof') {
    const list = node?.child('arguments');
    const type = callee.type === 'member_access_expression' ? reader.read(callee) : reader.type(callee);
    if (list) assignPieces(reader, list, type);
  } else if (node?.type === 'generic_name') {
    reader.type(node);
  } else {
    reader.read(node);
  }
}

export function readPattern(reader: Reader, node: SyntaxNode | undefined, subject: Draft): void {
  if (!node) return;
  const { type, children, first } = node;
  if (type === 'declaration_pattern' || type === 'var_pattern') {
    designate(reader, node, writtenType(reader, node.child('type')) ?? subject);
  } else if (type === 'type_pattern') {
    reader.type(first);
  } else if (type === 'recursive_pattern') {
    readRecursive(reader, node, subject);
  } else if (type === 'list_pattern') {
    for (const it of children)
      if (!it.field) readPattern(reader, it, it.type === 'slice_pattern' ? subject : elementOf(subject));
    designate(reader, node, subject);
  } else if (type !== 'constant_pattern' && type.endsWith('_pattern')) {
    for (const it of children) readPattern(reader, it, subject);
  } else {
    readConstant(reader, type === 'constant_pattern' ? first : node);
  }
}

export const patternHandlers: Handlers = {
  is_pattern_expression(reader, node) {
    readPattern(reader, node.child('pattern'), reader.operand(node, node.child('expression')));
    return builtin('Boolean');
  },
  is_expression(reader, node) {
    reader.read(node.child('left'));
    const right = node.child('right');
    // It may also name a constant.
    if (right?.type === 'identifier' || right?.type === 'qualified_name') reader.read(right);
    else reader.type(right);
    return builtin('Boolean');
  },
};
