/** Classes, methods and variables. */
import type { SyntaxNode } from '../../../server/src/extract/syntax';
import { Stumble, type Child, type Cursor } from './cursor';
import { parseCommandExpression, parseExpression } from './expressions';
import { argumentList, parseItem } from './primaries';
import { looksLikeType, parseDimensions, parseType, parseTypeParameters, parseTypesAfter } from './types';

const MODIFIER =
  /^(?:public|protected|private|static|final|abstract|def|var|transient|volatile|native|strictfp|synchronized|default|sealed)$/;
const CLASSES = new Map([
  ['class', 'class_declaration'],
  ['interface', 'interface_declaration'],
  ['trait', 'interface_declaration'],
  ['enum', 'enum_declaration'],
  ['record', 'record_declaration'],
]);
const OPERATOR_WORD = /^(?:in|as|instanceof)$/;

export function parsePath(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  const steps = [cursor.name()];
  while (cursor.is('.') && cursor.peek(1).kind === 'name' && cursor.takes('.')) steps.push(cursor.name());
  return cursor.node('scoped_identifier', start, steps);
}

export function parseAnnotation(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.expect('@');
  const name = cursor.as('name', parsePath(cursor));
  const parseElement = (): SyntaxNode => {
    if (!cursor.is('=', 1)) return parseExpression(cursor);
    const key = cursor.name();
    cursor.expect('=');
    return cursor.node('element_value_pair', key.start, [
      cursor.as('key', key),
      cursor.as('value', parseExpression(cursor)),
    ]);
  };
  const args = cursor.goesOn && cursor.takes('(') ? cursor.list(')', parseElement) : [];
  return cursor.node('annotation', start, [name, argumentList(cursor, start, args)]);
}

export function parseModifiers(cursor: Cursor): Child {
  const { start } = cursor;
  const [annotations, words]: [SyntaxNode[], string[]] = [[], []];
  for (;;) {
    const isWord =
      MODIFIER.test(cursor.peek().text) &&
      (cursor.peek(1).kind !== 'sign' ||
        /^[@<{]$/.test(cursor.peek(1).text) ||
        (cursor.is('def') && cursor.is('(', 1)));
    if (isWord) words.push(cursor.leaf('').text);
    else if (cursor.is('@') && !cursor.is('interface', 1)) annotations.push(parseAnnotation(cursor));
    else return cursor.start > start ? cursor.node('modifiers', start, annotations, words) : undefined;
  }
}

/** The type before a name. Undefined, with nothing taken, when the name comes first. */
export function parseOptionalType(cursor: Cursor, isDeclaration: boolean): Child {
  if (cursor.peek().kind !== 'name') return undefined;
  return cursor.attempt(() => {
    const type = parseType(cursor);
    const { kind, text } = cursor.peek();
    const isNamed =
      (kind === 'name' && !OPERATOR_WORD.test(text)) ||
      text === '...' ||
      (kind === 'string' && cursor.is('(', 1));
    return isNamed && cursor.goesOn && (isDeclaration || looksLikeType(type))
      ? cursor.as('type', type)
      : undefined;
  });
}

export function parseParameters(cursor: Cursor, end: string): SyntaxNode {
  const { start } = cursor;
  const parameters = cursor.list(end, () => {
    const at = cursor.start;
    const [modifiers, type] = [parseModifiers(cursor), parseOptionalType(cursor, true)];
    const isRest = cursor.takes('...');
    const name = cursor.as('name', cursor.name());
    // Trying a closure's first assignment as a parameter would read its value twice, at each level of closures.
    if (end === '->' && cursor.is('=') && !hasArrowOnLine(cursor)) throw new Stumble();
    const dimensions = parseDimensions(cursor);
    const value = cursor.takes('=') ? cursor.as('value', parseExpression(cursor, false)) : undefined;
    if (isRest)
      return cursor.node('spread_parameter', at, [
        modifiers,
        type,
        cursor.node('variable_declarator', at, [name, value]),
      ]);
    return cursor.node('formal_parameter', at, [modifiers, type, name, dimensions, value]);
  });
  return cursor.node('formal_parameters', start, parameters);
}

function hasArrowOnLine(cursor: Cursor): boolean {
  for (let ahead = 0; !cursor.peek(ahead).startsLine && !/^[;}]$/.test(cursor.peek(ahead).text); ahead++) {
    if (cursor.is('->', ahead)) return true;
    ahead = (cursor.peek(ahead).closer ?? cursor.at + ahead) - cursor.at;
  }
  return false;
}

export function parseBlock(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.expect('{');
  const statements = cursor.rules.statements(cursor);
  closeBrace(cursor);
  return cursor.node('block', start, statements);
}

/** What a file has before its missing last brace is kept. */
function closeBrace(cursor: Cursor): void {
  if (cursor.peek().kind === 'end') cursor.found.errors.push(cursor.peek(-1));
  else cursor.expect('}');
}

function parseMethod(
  cursor: Cursor,
  start: number,
  head: readonly Child[],
  isConstructor: boolean,
): SyntaxNode {
  const isSentence = cursor.peek().kind === 'string';
  const name = cursor.as('name', cursor.leaf('identifier'), 'identifier', Number(isSentence));
  cursor.expect('(');
  const parts = [
    ...head,
    name,
    cursor.as('parameters', parseParameters(cursor, ')')),
    parseTypesAfter(cursor, 'throws', 'throws'),
  ];
  if (cursor.goesOn && cursor.takes('default')) parts.push(cursor.as('value', parseExpression(cursor)));
  if (cursor.is('{')) parts.push(cursor.as('body', parseBlock(cursor)));
  return cursor.node(isConstructor ? 'constructor_declaration' : 'method_declaration', start, parts);
}

function parseDeclarators(cursor: Cursor): Child[] {
  const declarators: Child[] = [];
  do {
    const name = cursor.name();
    const parts = [cursor.as('name', name), parseDimensions(cursor)];
    if (cursor.takes('=')) parts.push(cursor.as('value', parseCommandExpression(cursor)));
    declarators.push(cursor.as('declarator', cursor.node('variable_declarator', name.start, parts)));
  } while (cursor.takes(','));
  return declarators;
}

/** As in `def (a, b) = pair`. */
function parseSeveral(cursor: Cursor, start: number): SyntaxNode {
  const names = parseParameters(cursor, ')').children.map((it) => cursor.as('declarator', it));
  const value = cursor.takes('=') ? parseCommandExpression(cursor) : undefined;
  return cursor.node('statements', start, [value, cursor.node('local_variable_declaration', start, names)]);
}

function parseConstants(cursor: Cursor): SyntaxNode[] {
  const constants: SyntaxNode[] = [];
  do {
    const constant = cursor.attempt(() => {
      const { start } = cursor;
      const parts = [parseModifiers(cursor), cursor.as('name', cursor.name())];
      if (parts[0]?.tokens?.length) return undefined;
      if (cursor.takes('('))
        parts.push(
          argumentList(
            cursor,
            start,
            cursor.list(')', () => parseItem(cursor)),
          ),
        );
      if (cursor.is('{')) parts.push(cursor.as('body', parseClassBody(cursor)));
      return cursor.goesOn && !/^[,;}]$/.test(cursor.peek().text)
        ? undefined
        : cursor.node('enum_constant', start, parts);
    });
    if (constant) constants.push(constant);
  } while (cursor.takes(','));
  return constants;
}

export function parseClassBody(cursor: Cursor, name = '', isEnum = false): SyntaxNode {
  const { start } = cursor;
  cursor.expect('{');
  const constants = isEnum ? cursor.nested(false, () => parseConstants(cursor)) : [];
  const parseMember = (): SyntaxNode =>
    cursor.is('{') ? parseBlock(cursor) : (parseDeclaration(cursor, name) ?? stumble());
  const members = cursor.sequence(parseMember, () => cursor.is('}'));
  closeBrace(cursor);
  return cursor.node('class_body', start, [...constants, ...members]);
}

function stumble(): never {
  throw new Stumble();
}

function parseClass(cursor: Cursor, start: number, modifiers: Child, type: string): SyntaxNode {
  const name = cursor.name();
  const parts = [modifiers, cursor.as('name', name), parseTypeParameters(cursor)];
  if (cursor.takes('(')) parts.push(cursor.as('parameters', parseParameters(cursor, ')')));
  parts.push(
    parseTypesAfter(cursor, 'extends', 'superclass'),
    parseTypesAfter(cursor, 'implements', 'super_interfaces'),
  );
  parts.push(parseTypesAfter(cursor, 'permits', 'permits'));
  return cursor.node(type, start, [
    ...parts,
    cursor.as('body', parseClassBody(cursor, name.text, type === 'enum_declaration')),
  ]);
}

/** Undefined, with nothing taken, when a statement comes next. `className` is given among a class's members. */
export function parseDeclaration(cursor: Cursor, className?: string): Child {
  const { start, at } = cursor;
  const isMember = className !== undefined;
  const modifiers = parseModifiers(cursor);
  if (modifiers && cursor.is('{')) return parseBlock(cursor);
  if (modifiers && cursor.takes('(')) return parseSeveral(cursor, start);
  cursor.takes('@');
  const kind = cursor.peek(1).kind === 'name' ? CLASSES.get(cursor.peek().text) : undefined;
  if (kind && ++cursor.at) return parseClass(cursor, start, modifiers, kind);
  const typeParameters = isMember || modifiers ? parseTypeParameters(cursor) : undefined;
  const type = parseOptionalType(cursor, isMember || !!modifiers);
  const hasBody = /^(?:\{|throws)$/.test(cursor.afterBrackets(1).text);
  const isMethod = cursor.is('(', 1) && (isMember || (hasBody && !!(type ?? modifiers)));
  if (isMethod)
    return parseMethod(
      cursor,
      start,
      [modifiers, typeParameters, type],
      !type && cursor.is(className ?? ' '),
    );
  if ((type ?? modifiers) && !cursor.is('(', 1))
    return cursor.node(isMember ? 'field_declaration' : 'local_variable_declaration', start, [
      modifiers,
      type,
      ...parseDeclarators(cursor),
    ]);
  cursor.at = at;
  return undefined;
}
