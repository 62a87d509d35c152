/** Literals, closures, and the chains of members and calls after them. */
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { Stumble, type Child, type Cursor } from './cursor';
import { parseClassType, parseDimensions, parseType, parseTypeArguments } from './types';

const WORDS = new Map([
  ['this', 'this'],
  ['super', 'super'],
  ['true', 'true'],
  ['false', 'false'],
  ['null', 'null_literal'],
]);
const DOTS = new Set(['.', '?.', '??.', '*.', '.@', '.&', '::']);

function parseClosure(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.expect('{');
  const parameters = cursor.attempt(() => cursor.rules.parameters(cursor, '->'));
  const statements = cursor.rules.statements(cursor);
  cursor.expect('}');
  const body = cursor.node('block', start, statements);
  return cursor.node('closure', start, [cursor.as('parameters', parameters), cursor.as('body', body)]);
}

/** An argument or an item: a value, `key: value`, or a spread of either. */
export function parseItem(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  if (cursor.takes('*')) {
    cursor.takes(':');
    return cursor.node('spread', start, [cursor.rules.expression(cursor)]);
  }
  const key =
    cursor.peek().kind === 'name' && cursor.is(':', 1) ? cursor.leaf('key') : cursor.rules.expression(cursor);
  if (!cursor.takes(':')) return key;
  return cursor.node('entry', start, [key, cursor.rules.expression(cursor)]);
}

function parseString(cursor: Cursor): SyntaxNode {
  const { holes = [], start } = cursor.peek();
  const code = holes.map((hole) => {
    const inner = cursor.inside(hole);
    const value = inner.attempt(() => (inner.is('{') ? parseClosure(inner) : inner.rules.expression(inner)));
    if (!value) cursor.found.errors.push(hole);
    return value;
  });
  cursor.at++;
  return cursor.node(holes.length > 0 ? 'interpolation' : 'string_literal', start, code);
}

function parseArguments(cursor: Cursor): SyntaxNode[] {
  return cursor.takes('(') ? cursor.list(')', () => parseItem(cursor)) : [];
}

export const argumentList = (cursor: Cursor, start: number, args: readonly SyntaxNode[]): Child =>
  cursor.as('arguments', cursor.node('argument_list', start, args));

function parseCreation(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.expect('new');
  const type = cursor.as('type', parseClassType(cursor));
  if (cursor.is('(')) {
    const args = argumentList(cursor, cursor.start, parseArguments(cursor));
    const body = cursor.goesOn && cursor.is('{') ? cursor.rules.classBody(cursor) : undefined;
    return cursor.node('object_creation_expression', start, [type, args, body]);
  }
  const parts = [type];
  while (cursor.is('[') && !cursor.is(']', 1) && cursor.takes('['))
    parts.push(
      cursor.node(
        'dimensions_expr',
        start,
        cursor.list(']', () => parseItem(cursor)),
      ),
    );
  parts.push(parseDimensions(cursor));
  if (cursor.goesOn && cursor.takes('{'))
    parts.push(
      cursor.as(
        'value',
        cursor.node(
          'array_initializer',
          start,
          cursor.list('}', () => parseItem(cursor)),
        ),
      ),
    );
  return cursor.node('array_creation_expression', start, parts);
}

function parseLambda(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const parameters = cursor.takes('(') ? cursor.rules.parameters(cursor, ')') : cursor.name();
  cursor.expect('->');
  const body = cursor.is('{') ? parseClosure(cursor).child('body') : cursor.rules.expression(cursor);
  return cursor.node('lambda_expression', start, [
    cursor.as('parameters', parameters),
    cursor.as('body', body),
  ]);
}

function parsePrimary(cursor: Cursor, mayBeLambda: boolean): SyntaxNode {
  const { kind, text, start } = cursor.peek();
  if (kind === 'string') return parseString(cursor);
  if (kind === 'number')
    return cursor.leaf(/^(?:\d[\d_]*l?|0x\w+)$/i.test(text) ? 'decimal_integer_literal' : 'number');
  if (mayBeLambda && text !== '{' && (text === '(' ? cursor.afterBrackets() : cursor.peek(1)).text === '->')
    return parseLambda(cursor);
  if (text === 'new') return parseCreation(cursor);
  if (text === 'switch') return cursor.rules.switch(cursor);
  if (text === '{') return parseClosure(cursor);
  if (text === '@') return cursor.rules.annotation(cursor);
  if (kind === 'name' && cursor.is('[', 1) && cursor.is(']', 2))
    return cursor.node('class_literal', start, [parseType(cursor)]);
  if (kind === 'name') return cursor.leaf(WORDS.get(text) ?? 'identifier');
  if (cursor.takes('('))
    return cursor.node(
      'parenthesized_expression',
      start,
      cursor.list(')', () => parseCommand(cursor, parseItem(cursor))),
    );
  cursor.expect('[');
  const isEmptyMap = cursor.takes(':');
  const items = cursor.list(']', () => parseItem(cursor));
  return cursor.node(isEmptyMap || items[0]?.type === 'entry' ? 'map_literal' : 'list_literal', start, items);
}

function parseMember(cursor: Cursor, object: SyntaxNode): SyntaxNode {
  const dot = cursor.leaf('').text;
  parseTypeArguments(cursor);
  const name = cursor.peek().kind === 'name' ? cursor.name() : parsePrimary(cursor, false);
  const isPlain = name.type === 'string_literal';
  if (dot === '.&' || dot === '::')
    return cursor.node(
      'method_reference',
      object.start,
      [object, name],
      name.text === 'new' ? ['new'] : undefined,
    );
  if (name.text === 'class' && dot === '.') return cursor.node('class_of', object.start, [object]);
  const field = isPlain
    ? cursor.as('field', name, 'identifier', 1)
    : cursor.as('field', name, name.text === 'this' ? 'this' : name.type);
  return cursor.node('field_access', object.start, [cursor.as('object', object), field], [dot]);
}

/** A call of `callee`. Anything but a name or a member is called through its `call` method. */
function invocation(cursor: Cursor, callee: SyntaxNode, args: readonly SyntaxNode[]): SyntaxNode {
  const list = argumentList(cursor, callee.end, args);
  if (callee.type === 'this' || callee.type === 'super')
    return cursor.node('explicit_constructor_invocation', callee.start, [
      cursor.as('constructor', callee),
      list,
    ]);
  const parts =
    callee.type === 'field_access'
      ? [callee.child('object'), cursor.as('name', callee.child('field'))]
      : [cursor.as(callee.type === 'identifier' ? 'name' : 'object', callee)];
  return cursor.node('method_invocation', callee.start, [...parts, list], callee.tokens);
}

export function parsePostfix(cursor: Cursor, mayBeLambda: boolean): SyntaxNode {
  let node = parsePrimary(cursor, mayBeLambda);
  for (let links = 0; ; links++) {
    cursor.checkChain(links);
    const { text } = cursor.peek();
    if (DOTS.has(text)) node = parseMember(cursor, node);
    else if (!cursor.goesOn) return node;
    else if (text === '(' || text === '{') {
      const args = parseArguments(cursor);
      while (cursor.is('{') && (cursor.inBrackets || !cursor.peek().startsLine))
        args.push(parseClosure(cursor));
      node = invocation(cursor, node, args);
    } else if (text === '[' || (text === '?' && cursor.is('[', 1) && cursor.start === node.end)) {
      cursor.at += text === '?' ? 2 : 1;
      node = cursor.node('subscript', node.start, [node, ...cursor.list(']', () => parseItem(cursor))]);
    } else if (cursor.takes('++') || cursor.takes('--'))
      node = cursor.node('update_expression', node.start, [node]);
    else return node;
  }
}

function startsArgument(cursor: Cursor): boolean {
  const { kind, text, startsLine } = cursor.peek();
  if (startsLine || text === 'else') return false;
  return kind !== 'sign' || text === '!' || text === '~';
}

/** Calls without brackets, as in `move box to shelf`, which is `move(box).to(shelf)`. `head` has been read. */
export function parseCommand(cursor: Cursor, head: SyntaxNode): SyntaxNode {
  let node = head;
  for (let links = 0; startsArgument(cursor); links++) {
    cursor.checkChain(links);
    if (node.type === 'method_invocation') {
      node = parseLink(cursor, node);
      continue;
    }
    if (node.type.endsWith('_expression') && node.type !== 'parenthesized_expression') throw new Stumble();
    const args = [parseItem(cursor)];
    while (cursor.takes(',')) args.push(parseItem(cursor));
    node = invocation(cursor, node, args);
  }
  return node;
}

function parseLink(cursor: Cursor, object: SyntaxNode): SyntaxNode {
  const field = cursor.as('field', cursor.name());
  const link = cursor.node('field_access', object.start, [cursor.as('object', object), field]);
  if (!cursor.goesOn || !/^[({[]$/.test(cursor.peek().text)) return link;
  return invocation(cursor, link, cursor.is('(') ? parseArguments(cursor) : [parseItem(cursor)]);
}
