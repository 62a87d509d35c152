/** What is known of an expression before the program runs: its parts, and the text of a string. */
import { UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';

const TEXT_PARTS = new Set(['string_content', 'escape_sequence']);
const STRING_FUNCTION =
  /^\\?(?:v?sprintf|[ul]cfirst|ucwords|strto(?:lower|upper)|str_replace|implode|trim|basename)$/;

export const isQuoted = ({ type }: SyntaxNode): boolean => type === 'string' || type === 'encapsed_string';
const unescaped = (text: string): string => text.replaceAll(/\\([\\'"$])/g, '$1');

export const isConcatenation = (node: SyntaxNode): boolean =>
  node.type === 'binary_expression' && node.tokens === undefined;

export const isClosure = (node: SyntaxNode | undefined): boolean =>
  node?.type === 'anonymous_function' || node?.type === 'arrow_function';

/** The arguments of a call, without their names. */
export const argumentsOf = (call: SyntaxNode): SyntaxNode[] =>
  (call.child('arguments') ?? call.childOfType('arguments'))?.children.flatMap(
    (it) => it.children.at(-1) ?? [],
  ) ?? [];

/** The values of an array literal that has no keys. */
export function itemsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (node?.type !== 'array_creation_expression') return [];
  return node.children.flatMap(({ children }) => (children.length === 1 ? children : []));
}

/** The values of an array literal, by their literal keys. */
export function entriesOf(node: SyntaxNode | undefined): Map<string | undefined, SyntaxNode | undefined> {
  const elements = node?.type === 'array_creation_expression' ? node.children : [];
  return new Map(elements.map(({ children: [key, value] }) => [value && stringValue(key), value ?? key]));
}

/** The value of a literal that has no variables in it. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (!node || !isQuoted(node) || !node.children.every(({ type }) => TEXT_PARTS.has(type))) return undefined;
  return unescaped(node.text.slice(1, -1));
}

/** The pieces of a concatenation or an interpolation: text where that is fixed, otherwise the expression. */
export function partsOf(node: SyntaxNode | undefined): (string | SyntaxNode)[] {
  if (!node) return [];
  if (isConcatenation(node) || node.type === 'parenthesized_expression')
    return node.children.flatMap(partsOf);
  if (isQuoted(node)) return node.children.map((it) => (TEXT_PARTS.has(it.type) ? unescaped(it.text) : it));
  if (/^Str::(?:camel|studly)\(/.test(node.text.slice(0, 12))) {
    const [head] = partsOf(argumentsOf(node)[0]);
    return typeof head === 'string' ? [head.replaceAll(/[-_ ]/g, ''), node] : [node];
  }
  const format = /^\\?sprintf$/.test(node.child('function')?.text ?? '') && stringValue(argumentsOf(node)[0]);
  return format ? [format.replace(/%[^]*/, ''), node] : [node];
}

/** The same, with a hole for each expression. */
export const textOf = (node: SyntaxNode): (string | Draft)[] =>
  partsOf(node).map((it) => (typeof it === 'string' ? it : UNKNOWN));

/** The text that a string surely starts with. `namespace` is the value of `__NAMESPACE__`. */
export function prefixOf(node: SyntaxNode, namespace = ''): string {
  let prefix = '';
  for (const part of partsOf(node)) {
    if (typeof part !== 'string' && part.text !== '__NAMESPACE__') break;
    prefix += typeof part === 'string' ? part : namespace;
  }
  return prefix;
}

/** Whether it is a string that is put together at run time, or comes from a request. */
export function isComputedString(node: SyntaxNode): boolean {
  if (isQuoted(node)) return stringValue(node) === undefined;
  if (node.type === 'subscript_expression') return /^\$(?:_[A-Z]+|argv)\b/.test(node.text);
  if (node.has('??') || node.type === 'conditional_expression') return node.children.some(isComputedString);
  return isConcatenation(node) || STRING_FUNCTION.test(node.child('function')?.text ?? '');
}
