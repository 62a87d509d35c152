/** Strings that may be URLs or SQL. */
import { member, UNKNOWN, type Draft } from '../../../server/src/extract/draft';
import { mayBeSql } from '../../../server/src/extract/sql';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { formatted, isUrlText, partsAt, unescaped, type Parts } from '../../common/crossings';
import { qualifierNamed } from '../header';
import { unwrapped } from '../names';
import type { Handler, Handlers, Reader } from '../reader';

const VERB = /%[sdvq]/;
const HEAD_LENGTH = 200;

const contentOf = (node: SyntaxNode | undefined): string | undefined =>
  node?.type.endsWith('_string_literal') ? node.text.slice(1, -1) : undefined;

/** What a name or a selector means. It records no use, so the node must be read as well. */
export function termOf(reader: Reader, wrapped: SyntaxNode | undefined, isQualifier = false): Draft {
  const node = wrapped && unwrapped(wrapped);
  if (node?.type === 'selector_expression')
    return member(termOf(reader, node.first, true), node.children[1]?.text ?? '');
  if (node?.type !== 'identifier') return UNKNOWN;
  return isQualifier ? qualifierNamed(reader, node.text) : reader.name(node.text);
}

export function textOf(reader: Reader, wrapped: SyntaxNode | undefined): Parts {
  const node = wrapped && unwrapped(wrapped);
  const content = contentOf(node);
  if (content !== undefined) return [unescaped(content)];
  if (node?.type === 'binary_expression')
    return node.has('+') ? node.children.flatMap((it) => textOf(reader, it)) : [UNKNOWN];
  if (node?.type !== 'call_expression') return partsAt(reader.facts, termOf(reader, node));
  if (node.first?.text !== 'fmt.Sprintf') return [UNKNOWN];
  const [format = [], ...values] = node.child('arguments')?.children.map((it) => textOf(reader, it)) ?? [];
  return formatted(format, VERB, values);
}

function withText(read: Handler | undefined): Handler {
  return (reader, node) => {
    const { crossings } = reader.facts;
    let first: SyntaxNode | undefined = node;
    while (first?.type === 'binary_expression' && first.has('+')) first = first.first;
    const head = contentOf(first)?.slice(0, HEAD_LENGTH) ?? '';
    if (mayBeSql(head)) crossings.sql(textOf(reader, node), node);
    const value = read?.(reader, node);
    const last = node.type === 'binary_expression' ? node.children[1] : undefined;
    const mayBeUrl = /^(?:\/|http)/.test(head) || !!contentOf(last)?.startsWith('/');
    const text = value && mayBeUrl ? textOf(reader, node) : [];
    return value && isUrlText(text) ? crossings.note({ ...value, id: undefined }, 'text', text) : value;
  };
}

/** The handlers of strings and of their concatenation, which also note what the text is. */
export const textHandlers = (handlers: Handlers): Handlers =>
  Object.fromEntries(
    ['interpreted_string_literal', 'raw_string_literal', 'binary_expression'].map((type) => [
      type,
      withText(handlers[type]),
    ]),
  );
