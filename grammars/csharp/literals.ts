import { builtin, NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import type { Handlers, Reader } from './reader';

const STRINGS = new Set(['string_literal', 'verbatim_string_literal', 'raw_string_literal']);
const CODE = /\b[A-Z]\w{1,80}(?:\(|\[\]|<[A-Za-z])|\w\)?;\s*$|\b(?:new|out|static) [A-Z]/;
const PATH_LIKE = /^[\w~/{[][^\s]{0,200}$/;

/** Without its quotes. Undefined for anything but a string without holes. */
export function stringIn(node: SyntaxNode | undefined): string | undefined {
  if (!node || !STRINGS.has(node.type)) return undefined;
  const { text } = node;
  const quotes = node.type === 'raw_string_literal' ? text.search(/[^"]/) : 1;
  const inner = text.slice(text.indexOf('"') + quotes, text.lastIndexOf('"') + 1 - quotes);
  return node.type === 'string_literal' && inner.includes('\\')
    ? inner.replaceAll(/\\[nrt]/g, ' ').replaceAll('\\"', '"')
    : inner;
}

/** The literal pieces of a string that is put together. `hole` gives what stands for each other piece. */
export function piecesOf(
  node: SyntaxNode | undefined,
  hole: (node: SyntaxNode) => string | Draft = () => UNKNOWN,
): (string | Draft)[] {
  if (!node) return [UNKNOWN];
  if (node.type === 'binary_expression' && node.has('+'))
    return [...piecesOf(node.child('left'), hole), ...piecesOf(node.child('right'), hole)];
  if (node.type !== 'interpolated_string_expression') return [stringIn(node) ?? hole(node)];
  return node.children.flatMap((it): (string | Draft)[] => {
    const inner = it.type === 'interpolation' ? it.children[1] : undefined;
    if (inner) return [hole(inner)];
    return it.type === 'string_content' ? [it.text] : it.type === 'escape_sequence' ? [' '] : [];
  });
}

/** A sum is offered as a query once, at its outermost `+`. Its pieces are then none of their own. */
export function noteConcatenation(reader: Reader, node: SyntaxNode): void {
  if (
    node.start < reader.joinedUntil ||
    !/^[@$]*"/.test(reader.facts.tree.text.slice(node.start, node.start + 4))
  )
    return;
  reader.joinedUntil = node.end;
  reader.facts.crossings.sql(piecesOf(node), node);
}

/** A source generator writes its code as strings, and that code may use what nothing else does. */
function noteCode(reader: Reader, text: string, at: SyntaxNode): void {
  if (CODE.test(text)) noteNamesIn(reader, text, at);
}

export function noteNamesIn({ facts }: Reader, code: string, at: SyntaxNode): void {
  for (const name of new Set(code.match(/\b[A-Z]\w+/g))) facts.noteString(name, at);
}

function readString(reader: Reader, node: SyntaxNode): Draft {
  const { facts } = reader;
  if (!node.text.endsWith('"')) return builtin('ReadOnlySpan', [builtin('Byte')]);
  const text = stringIn(node) ?? '';
  // A type's name may be followed by its assembly's.
  facts.noteString(
    text.includes(',') ? (/^[\w.+`]+\.[\w+`]+(?=, ?[\w.]+(?:,|$))/.exec(text)?.[0] ?? '') : text,
    node,
  );
  noteCode(reader, text, node);
  if (node.start >= reader.joinedUntil) facts.crossings.sql(text, node);
  const isConstant = facts.owner.kind === 'property' && PATH_LIKE.test(text);
  return isConstant ? facts.crossings.note(builtin('String'), 'text', text) : builtin('String');
}

function integerType(text: string): string {
  const suffix = /[ul]*$/i.exec(text)?.[0].toLowerCase() ?? '';
  const size = Number(text.slice(0, text.length - suffix.length).replaceAll('_', ''));
  if (suffix.includes('u')) return suffix.includes('l') || size >= 2 ** 32 ? 'UInt64' : 'UInt32';
  if (suffix || size >= 2 ** 32) return size > 2 ** 63 ? 'UInt64' : 'Int64';
  return size >= 2 ** 31 ? 'UInt32' : 'Int32';
}

const REAL_TYPES: Record<string, string | undefined> = { f: 'Single', m: 'Decimal' };

export const literalHandlers: Handlers = {
  string_literal: readString,
  verbatim_string_literal: readString,
  raw_string_literal: readString,
  interpolated_string_expression(reader, node) {
    if (node.start >= reader.joinedUntil) reader.facts.crossings.sql(piecesOf(node), node);
    for (const it of node.children) {
      if (it.type === 'interpolation') reader.readAll(it.children);
      else if (it.type === 'string_content') noteCode(reader, it.text, it);
    }
    return builtin('String');
  },
  null_literal: () => NOTHING,
  boolean_literal: () => builtin('Boolean'),
  character_literal: () => builtin('Char'),
  integer_literal: (_, { text }) => builtin(integerType(text)),
  real_literal: (_, { text }) => builtin(REAL_TYPES[text.slice(-1).toLowerCase()] ?? 'Double'),
};
