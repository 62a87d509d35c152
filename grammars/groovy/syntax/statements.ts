import type { SyntaxNode } from '../../../server/src/extract/syntax';
import type { Child, Cursor } from './cursor';
import { parseBlock, parseDeclaration, parseModifiers, parseOptionalType, parsePath } from './declarations';
import { parseCommandExpression, parseExpression } from './expressions';
import { parseType } from './types';

const parseBody = (cursor: Cursor): SyntaxNode =>
  cursor.nested(false, () => {
    if (cursor.takes(';')) return cursor.node('block', cursor.start);
    return cursor.is('{') ? parseBlock(cursor) : parseStatement(cursor);
  });

/** Declarations and expressions in round brackets, with commas or semicolons between them. */
function parseHead(cursor: Cursor): SyntaxNode[] {
  cursor.expect('(');
  return cursor.nested(true, () => {
    const parts: SyntaxNode[] = [];
    while (!cursor.takes(')'))
      if (!cursor.takes(';') && !cursor.takes(','))
        parts.push(parseDeclaration(cursor) ?? parseCommandExpression(cursor));
    return parts;
  });
}

function parseIf(cursor: Cursor, start: number): SyntaxNode {
  const parts: SyntaxNode[] = [];
  for (let hasTest = true; ; hasTest = cursor.takes('if')) {
    parts.push(...(hasTest ? parseHead(cursor) : []), parseBody(cursor));
    if (cursor.is('else', 1)) cursor.takes(';');
    if (!hasTest || !cursor.takes('else')) return cursor.node('block', start, parts);
  }
}

function parseFor(cursor: Cursor, start: number): SyntaxNode {
  const variable = cursor.attempt(() => {
    cursor.expect('(');
    parseModifiers(cursor);
    const parts = [parseOptionalType(cursor, true), cursor.as('name', cursor.name())];
    return cursor.takes('in') || cursor.takes(':') ? parts : undefined;
  });
  if (!variable) return cursor.node('block', start, [...parseHead(cursor), parseBody(cursor)]);
  const value = cursor.nested(true, () => cursor.as('value', parseExpression(cursor)));
  cursor.expect(')');
  return cursor.node('enhanced_for_statement', start, [
    ...variable,
    value,
    cursor.as('body', parseBody(cursor)),
  ]);
}

function parseCatch(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.expect('(');
  parseModifiers(cursor);
  const types: SyntaxNode[] = [];
  while (!cursor.is(')', 1) && (types.length === 0 || cursor.takes('|'))) types.push(parseType(cursor));
  const caught = types.length > 0 ? cursor.node('catch_type', start, types) : undefined;
  const parameter = cursor.node('catch_formal_parameter', start, [caught, cursor.as('name', cursor.name())]);
  cursor.expect(')');
  return cursor.node('catch_clause', start, [parameter, parseBlock(cursor)]);
}

function parseTry(cursor: Cursor, start: number): SyntaxNode {
  const parts = [...(cursor.is('(') ? parseHead(cursor) : []), parseBlock(cursor)];
  while (cursor.takes('catch')) parts.push(parseCatch(cursor));
  return cursor.node('block', start, [...parts, cursor.takes('finally') ? parseBlock(cursor) : undefined]);
}

const startsCase = (cursor: Cursor): boolean =>
  cursor.is('case') || (cursor.is('default') && (cursor.is(':', 1) || cursor.is('->', 1)));

export function parseSwitch(cursor: Cursor): SyntaxNode {
  const { start } = cursor;
  cursor.expect('switch');
  const parts = parseHead(cursor);
  cursor.expect('{');
  while (startsCase(cursor)) {
    if (!cursor.takes('default'))
      while (cursor.takes('case') || cursor.takes(',')) parts.push(parseExpression(cursor, false));
    if (!cursor.takes('->')) cursor.expect(':');
    parts.push(...parseStatements(cursor));
  }
  cursor.expect('}');
  return cursor.node('block', start, parts);
}

function parseImport(cursor: Cursor, start: number): SyntaxNode {
  const tokens = cursor.takes('static') ? ['static'] : [];
  const parts: Child[] = [parsePath(cursor)];
  if (cursor.takes('.')) parts.push(cursor.leaf('asterisk'));
  else if (cursor.goesOn && cursor.takes('as')) parts.push(cursor.as('alias', cursor.name(), 'alias'));
  return cursor.node('import_declaration', start, parts, tokens);
}

const hasOperand = (cursor: Cursor): boolean => cursor.goesOn && !/^(?:[;}]|else)$/.test(cursor.peek().text);

function parseJump(cursor: Cursor, start: number): SyntaxNode {
  if (hasOperand(cursor)) cursor.name();
  return cursor.node('break_statement', start);
}

const parseLoop = (cursor: Cursor, start: number): SyntaxNode =>
  cursor.node('block', start, [...parseHead(cursor), parseBody(cursor)]);
const parseOperand = (cursor: Cursor, start: number): SyntaxNode =>
  cursor.node('statements', start, [parseCommandExpression(cursor)]);

/** By the keyword, which has been taken. */
const STATEMENTS = new Map<string, (cursor: Cursor, start: number) => SyntaxNode>([
  ['if', parseIf],
  ['for', parseFor],
  ['while', parseLoop],
  ['synchronized', parseLoop],
  ['try', parseTry],
  ['break', parseJump],
  ['continue', parseJump],
  ['throw', parseOperand],
  ['import', parseImport],
  ['package', (cursor, start) => cursor.node('package_declaration', start, [parsePath(cursor)])],
  [
    'return',
    (cursor, start) =>
      cursor.node('return_statement', start, [
        hasOperand(cursor) ? parseCommandExpression(cursor) : undefined,
      ]),
  ],
  [
    'do',
    (cursor, start) =>
      cursor.node('block', start, [parseBody(cursor), ...(cursor.takes('while') ? parseHead(cursor) : [])]),
  ],
  [
    'assert',
    (cursor, start) => {
      const test = parseExpression(cursor);
      return cursor.node('statements', start, [
        test,
        cursor.takes(':') || cursor.takes(',') ? parseExpression(cursor) : undefined,
      ]);
    },
  ],
]);

/** Annotations may stand before a package or an import, as `@Grab` does. */
function skipHeaderAnnotations(cursor: Cursor): void {
  if (cursor.is('@'))
    cursor.attempt(() => (parseModifiers(cursor), cursor.is('import') || cursor.is('package') || undefined));
}

function parseStatement(cursor: Cursor): SyntaxNode {
  skipHeaderAnnotations(cursor);
  const { start, text, kind } = cursor.peek();
  // A label, as Spock's blocks have.
  if (kind === 'name' && cursor.is(':', 1)) {
    cursor.at += 2;
    return cursor.node('statements', start);
  }
  const isModifier = text === 'synchronized' && !cursor.is('(', 1);
  const parse = isModifier ? undefined : STATEMENTS.get(text);
  if (parse && cursor.takes(text)) return parse(cursor, start);
  return (
    parseDeclaration(cursor) ?? cursor.node('expression_statement', start, [parseCommandExpression(cursor)])
  );
}

export const parseStatements = (
  cursor: Cursor,
  isOver = () => cursor.is('}') || startsCase(cursor),
): SyntaxNode[] => cursor.sequence(() => parseStatement(cursor), isOver);
