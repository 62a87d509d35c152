/** The tests of kotest and Spek, which are calls that take a title and a block. */
import type { SyntaxNode } from '../../server/src/extract/syntax';

const SPECIFICATION = /(?:Spec|Spek)\s*\(/;
const DECLARES_TEST =
  /^`?[xf]?(?:test|it|should|describe|context|given|when|then|and|feature|scenario|expect|group)`?$/i;

const isString = (node: SyntaxNode | undefined): boolean => !!node?.type.endsWith('string_literal');

export function isSpecification(declaration: SyntaxNode): boolean {
  const bases = declaration.childOfType('delegation_specifiers')?.children ?? [];
  return bases.some(({ text }) => SPECIFICATION.test(text.slice(0, text.indexOf('(') + 1)));
}

/** The title in `"title" { }` and `test("title") { }`, either of which may have `.config(…)` before the block. */
export function titleOf(call: SyntaxNode): SyntaxNode | undefined {
  const callee = call.first;
  if (isString(callee)) return callee;
  if (callee?.type === 'navigation_expression' && callee.children[1]?.text === 'config')
    return isString(callee.first) ? callee.first : callee.first && titleOf(callee.first);
  const title = call.childOfType('value_arguments')?.first?.first;
  return callee?.type === 'identifier' && DECLARES_TEST.test(callee.text) && isString(title)
    ? title
    : undefined;
}

/** The title in `"title" - { }` and `"title" should { }`. */
export function groupTitleOf(operation: SyntaxNode): SyntaxNode | undefined {
  const isGroup = operation.has('-') || /^`?(?:should|when)`?$/i.test(operation.children[1]?.text ?? '');
  return isGroup && operation.children.at(-1)?.type === 'lambda_literal' && isString(operation.first)
    ? operation.first
    : undefined;
}
