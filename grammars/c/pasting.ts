/** Names that the preprocessor puts together. Each may be any function that has the fixed part. */
import type { Span } from '../../server/src/extract/syntax';
import type { Reader } from './reader';
import { global, TOP_LEVEL } from './terms';

/** A shorter fixed part is that of a literal, as in `x##UL`, or would select nearly everything. */
const SHORTEST_PART = 3;
const JOINS = /CAT(?:ENATE)?\d?$|PASTE|JOIN|GLUE/i;

interface Piece extends Span {
  text: string;
}

/** `isOpen` tells the pieces that are only known where the macro is used. */
export function usePasted(reader: Reader, pieces: readonly Piece[], isOpen: (piece: Piece) => boolean): void {
  const [first] = pieces;
  const spelled = (part: readonly Piece[]): string => part.map(({ text }) => text).join('');
  const prefix = spelled(pieces.slice(0, pieces.findIndex(isOpen)));
  const suffix = spelled(pieces.slice(pieces.findLastIndex(isOpen) + 1));
  if (!first || Math.max(prefix.length, suffix.length) < SHORTEST_PART) return;
  reader.facts.useComputed(global(TOP_LEVEL), prefix.length >= suffix.length ? prefix : `*${suffix}`, first);
}

/** A call such as `CONCAT(handle_, name)` or `SELECT(ARGS_, n)`, whose macro is taken to paste its arguments. */
export function notePasting(reader: Reader, macro: string, given: readonly Piece[]): void {
  const [first, second] = given;
  if (!first || !second || macro !== macro.toUpperCase()) return;
  const joins = given.length === 2 && JOINS.test(macro);
  const isPrefix = (joins ? /^(?:\w+_|[A-Z]\w+)$/ : /^[A-Z][A-Z\d_]+_$/).test(first.text);
  const fixed = isPrefix ? first : joins && /^_\w+$/.test(second.text) ? second : undefined;
  if (fixed) usePasted(reader, [first, second], (piece) => piece !== fixed);
}
