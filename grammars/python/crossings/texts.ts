/** Strings that may be URLs or SQL. */
import { routeNamed } from '../../../server/src/extract/crossings';
import { member, UNKNOWN, type Draft } from '../../../server/src/extract/draft';
import { mayBeSql } from '../../../server/src/extract/sql';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { formatted, isUrlText, partsAt, unescaped, type Parts } from '../../common/crossings';
import { lastName, stringValue, unwrapped } from '../nodes';
import type { Handler, Handlers, Reader } from '../reader';

/** Functions that give the URL of the route which their first argument names. */
export const REVERSES = new Set(['reverse', 'reverse_lazy', 'url_for', 'url_path_for']);
const PERCENT = /%(?:\(\w+\))?[sdrif]/;
const BRACES = /\{[^{}]*\}/;

/** What a name or a chain of attributes means. It records no use, so the node must be read as well. */
export function termOf(reader: Reader, wrapped: SyntaxNode | undefined): Draft {
  const node = wrapped && unwrapped(wrapped);
  if (node?.type === 'attribute') return member(termOf(reader, node.child('object')), lastName(node));
  return node?.type === 'identifier' ? reader.name(node.text) : UNKNOWN;
}

/** The argument at a position, or under one of the keywords. */
export function argumentOf(
  args: readonly SyntaxNode[],
  position: number,
  ...keywords: string[]
): SyntaxNode | undefined {
  const placed = args[position];
  if (placed && placed.type !== 'keyword_argument') return placed;
  return args
    .find((it) => it.type === 'keyword_argument' && keywords.includes(it.first?.text ?? ''))
    ?.child('value');
}

export const keywordOf = (args: readonly SyntaxNode[], ...keywords: string[]) =>
  argumentOf(args, -1, ...keywords);

function callText(reader: Reader, node: SyntaxNode): Parts {
  const [name, args] = [lastName(node), node.child('arguments')?.children ?? []];
  const route = REVERSES.has(name) ? stringValue(args[0]) : undefined;
  if (route) return [routeNamed(route)];
  if (name === 'getenv' || name === 'get') {
    const fallback = textOf(reader, argumentOf(args, 1, 'default'));
    return isUrlText(fallback) ? fallback : [UNKNOWN];
  }
  if (name !== 'format') return [UNKNOWN];
  return formatted(
    textOf(reader, node.child('function')?.child('object')),
    BRACES,
    args.map((it) => textOf(reader, it)),
  );
}

export function textOf(reader: Reader, wrapped: SyntaxNode | undefined): Parts {
  const node = wrapped && unwrapped(wrapped);
  const [left, right] = node?.children ?? [];
  switch (node?.type) {
    case 'string':
    case 'concatenated_string':
      return node.children.flatMap((it) => {
        if (it.type === 'string_content') return unescaped(it.text);
        return it.type === 'string' || it.type === 'interpolation'
          ? textOf(reader, it.type === 'string' ? it : it.first)
          : [];
      });
    case 'binary_operator':
      if (node.has('+')) return [...textOf(reader, left), ...textOf(reader, right)];
      if (!node.has('%') || !right) return [UNKNOWN];
      return formatted(
        textOf(reader, left),
        PERCENT,
        (right.type === 'tuple' ? right.children : [right]).map((it) => textOf(reader, it)),
      );
    case 'call':
      return callText(reader, node);
    default:
      return partsAt(reader.facts, termOf(reader, node));
  }
}

/** Enough of a string's start to tell a statement, even after a comment. */
const HEAD_LENGTH = 200;

/** The first piece of the leftmost string. */
function headOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  let left = node;
  while (left && (left.type === 'binary_operator' || left.type === 'concatenated_string')) left = left.first;
  return left?.type === 'string' ? left.children[1] : undefined;
}

const mayStartUrl = (head: SyntaxNode | undefined): boolean =>
  !!head && /^(?:\/|http|\{|%s\/)/.test(head.text);

function withText(read: Handler | undefined): Handler {
  return (reader, node) => {
    const { crossings } = reader.facts;
    const head = headOf(node);
    if (head && mayBeSql(head.text.slice(0, HEAD_LENGTH))) crossings.sql(textOf(reader, node), node);
    const value = read?.(reader, node);
    if (!mayStartUrl(head) && !(node.type === 'binary_operator' && mayStartUrl(headOf(node.children[1]))))
      return value;
    const text = textOf(reader, node);
    // A draft of its own, as an operator's value is that of an operand or is unknown.
    return isUrlText(text) ? crossings.note({ ...(value ?? UNKNOWN), id: undefined }, 'text', text) : value;
  };
}

/** The handlers of strings and of their concatenation, which also note what the text is. */
export const textHandlers = ({ string, concatenated_string, binary_operator }: Handlers): Handlers => ({
  string: withText(string),
  concatenated_string: withText(concatenated_string),
  binary_operator: withText(binary_operator),
});
