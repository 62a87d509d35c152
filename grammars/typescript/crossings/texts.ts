/** Strings that may be URLs or SQL. */
import { member, UNKNOWN, type Draft } from '../../../server/src/extract/draft';
import { mayBeSql } from '../../../server/src/extract/sql';
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { isUrlText, partsAt, unescaped, type Parts } from '../../common/crossings';
import { keyName, unwrapped } from '../nodes';
import type { Handler, Handlers, Reader } from '../reader';

/** What a name or a chain of members means. It records no use, so the node must be read as well. */
export function termOf(reader: Reader, wrapped: SyntaxNode | undefined): Draft {
  const node = wrapped && unwrapped(wrapped);
  if (node?.type === 'member_expression')
    return member(termOf(reader, node.child('object')), node.child('property')?.text ?? '');
  const isName =
    node?.type === 'identifier' || node?.type === 'this' || node?.type === 'shorthand_property_identifier';
  return isName ? reader.facts.name(node.text) : UNKNOWN;
}

/** The last name of `a`, `a.b`, or a call of either. */
export function lastName(wrapped: SyntaxNode | undefined): string {
  const node = wrapped && unwrapped(wrapped);
  if (node?.type === 'call_expression') return lastName(node.child('function'));
  return (node?.type === 'identifier' ? node : node?.child('property'))?.text ?? '';
}

/** The value of an object literal's entry. */
export function entryOf(object: SyntaxNode | undefined, ...keys: string[]): SyntaxNode | undefined {
  if (object?.type !== 'object') return undefined;
  const entry = object.children.find((it) =>
    keys.includes(keyName(it.child('key') ?? it.child('name') ?? it) ?? ''),
  );
  return entry?.type === 'pair' ? entry.child('value') : entry;
}

function templateParts(reader: Reader, node: SyntaxNode): Parts {
  return node.children.flatMap((it) =>
    it.type === 'template_substitution' ? textOf(reader, it.first) : unescaped(it.text),
  );
}

/** Joins the literal pieces that follow each other. */
function merged(parts: Parts): Parts {
  const joined: Parts = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (typeof part === 'string' && typeof last === 'string') joined[joined.length - 1] = last + part;
    else joined.push(part);
  }
  return joined;
}

export function textOf(reader: Reader, wrapped: SyntaxNode | undefined): Parts {
  const node = wrapped && unwrapped(wrapped);
  switch (node?.type) {
    case 'string':
      return [unescaped(node.text.slice(1, -1))];
    case 'template_string':
      return merged(templateParts(reader, node));
    case 'as_expression':
      return textOf(reader, node.first);
    case 'binary_expression':
      if (node.has('+')) return merged(node.children.flatMap((it) => textOf(reader, it)));
      // A setting with a default.
      return node.has('||') || node.has('??') ? urlOrHole(textOf(reader, node.child('right'))) : [UNKNOWN];
    case 'new_expression':
      return lastName(node.child('constructor')) === 'URL'
        ? textOf(reader, node.child('arguments')?.first)
        : [UNKNOWN];
    default:
      return partsAt(reader.facts, termOf(reader, node));
  }
}

const urlOrHole = (parts: Parts): Parts => (isUrlText(parts) ? parts : [UNKNOWN]);

/** Enough of a string's start to tell a statement, even after a comment. */
const HEAD_LENGTH = 200;
const MAY_MATTER = /^["'`](?:\/|http|\$\{)/;

const isString = (node: SyntaxNode | undefined): node is SyntaxNode =>
  node?.type === 'string' || node?.type === 'template_string';

function leftmost(node: SyntaxNode): SyntaxNode {
  let left = node;
  while (left.type === 'binary_expression' && left.first) left = left.first;
  return left;
}

function withText(read: Handler | undefined): Handler {
  return (reader, node, expected) => {
    const { crossings } = reader.facts;
    const isOperation = node.type === 'binary_expression';
    const first = isOperation && node.has('+') ? leftmost(node) : node;
    const head = isString(first) ? first.text.slice(0, HEAD_LENGTH) : '';
    if (mayBeSql(head.slice(1))) crossings.sql(textOf(reader, node), node);
    const value = read?.(reader, node, expected);
    const last = isOperation ? node.children.at(-1) : undefined;
    if (value && (MAY_MATTER.test(head) || (isString(last) && MAY_MATTER.test(last.text)))) {
      const text = textOf(reader, node);
      if (isUrlText(text)) crossings.note(value, 'text', text);
    }
    return value;
  };
}

/** The handlers of strings and of their concatenation, which also note what the text is. */
export const textHandlers = ({ string, template_string, binary_expression }: Handlers): Handlers => ({
  string: withText(string),
  template_string: withText(template_string),
  binary_expression: withText(binary_expression),
});
