import { builtin, NOTHING, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { call, given } from '../common/sought/calls';
import { numberType } from '../common/sought/primitives';
import { readExpression } from './lambdas';
import type { Handlers, Reader } from './reader';
import { TUPLE } from './types';

const PLAIN = /^(?:s|f|raw)$/;
/** Their text is code, which a macro puts in. */
const QUASIQUOTE = /^[tpcf]?q$/;

const quotesOf = ({ text }: SyntaxNode): number => (text.startsWith('"""') ? 3 : 1);
const unescaped = (text: string): string => text.replaceAll(/\\[nrt]|^\s*\|/gm, ' ');

function readInterpolated(reader: Reader, { children: [at, string] }: SyntaxNode): Draft | undefined {
  if (!at || !string) return undefined;
  const { facts } = reader;
  const parts: (string | Draft)[] = [];
  let from = string.start + quotesOf(string);
  for (const hole of string.children.filter(({ type }) => type === 'interpolation')) {
    parts.push(unescaped(facts.tree.text.slice(from, hole.start)), reader.read(hole.first));
    from = hole.end;
  }
  parts.push(unescaped(facts.tree.text.slice(from, string.end - quotesOf(string))));
  const value = reader.string(parts.filter(Boolean), string);
  if (PLAIN.test(at.text)) return value;
  if (QUASIQUOTE.test(at.text))
    for (const word of string.text.match(/[\p{L}_]\w*/gu) ?? []) facts.notePath(word, string);
  const term = reader.selected(builtin('StringContext'), at.text);
  return call(
    reader,
    { term, at, name: at.text },
    parts.flatMap((it) => (typeof it === 'string' ? [] : given(it))),
  );
}

const readNumber = (_: Reader, node: SyntaxNode): Draft => builtin(numberType(node.text));

export const literalHandlers: Handlers = {
  string: (reader, node) =>
    reader.string([unescaped(node.text.slice(quotesOf(node), -quotesOf(node)))], node),
  interpolated_string_expression: readInterpolated,
  integer_literal: readNumber,
  floating_point_literal: readNumber,
  character_literal: () => builtin('char'),
  boolean_literal: () => builtin('boolean'),
  null_literal: () => NOTHING,
  tuple_expression: (reader, node) =>
    builtin(
      TUPLE,
      node.children.map((it) => readExpression(reader, it)),
    ),
};
