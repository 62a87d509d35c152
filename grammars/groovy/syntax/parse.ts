/**
 * Reads Groovy into trees of the shape that Java's grammar gives, so that one reader serves both. The tree-sitter
 * grammar for Groovy fails on most real files: on untyped parameters, calls without brackets and Spock's tests.
 */
import type { SyntaxTree } from '../../../server/src/extract/syntax';
import { Cursor, type Rules } from './cursor';
import { parseAnnotation, parseClassBody, parseParameters } from './declarations';
import { parseExpression } from './expressions';
import { parseStatements, parseSwitch } from './statements';
import type { Findings } from './tokens';

const rules: Rules = {
  expression: parseExpression,
  statements: parseStatements,
  annotation: parseAnnotation,
  parameters: parseParameters,
  classBody: parseClassBody,
  switch: parseSwitch,
};

export function parse(text: string): SyntaxTree {
  const found: Findings = { text, comments: [], errors: [] };
  const cursor = new Cursor(found, { start: 0, end: text.length }, rules);
  const root = cursor.node(
    'program',
    0,
    parseStatements(cursor, () => false),
  );
  return { ...found, root };
}
