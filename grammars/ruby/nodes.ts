/** What can be told from a node's shape alone. */
import { UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';

/** A name that a symbol or a string spells, and where its text stands. */
export interface Literal extends Span {
  text: string;
}

export const setOf = (names: string): ReadonlySet<string> => new Set(names.trim().split(/\s+/));

const TEXTS = setOf('string delimited_symbol bare_symbol bare_string');

/** The text of a heredoc stands wherever the next line starts, so it is no statement or argument of its parent. */
export const partsOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.children.filter(({ type }) => type !== 'heredoc_body' && type !== 'empty_statement') ?? [];

export function literalOf(node: SyntaxNode | undefined): Literal | undefined {
  if (!node) return undefined;
  const { type, start, end } = node;
  if (type === 'simple_symbol') return { text: node.text.slice(1), start: start + 1, end };
  if (type === 'hash_key_symbol') return node;
  if (!TEXTS.has(type) || node.children.length > 1) return undefined;
  if (!node.first) return { text: '', start, end };
  return node.first.type === 'string_content' ? node.first : undefined;
}

/** The names among the nodes, and in the lists among them. */
export function literalsIn(nodes: readonly (SyntaxNode | undefined)[]): Literal[] {
  return nodes.flatMap((node) => {
    if (node?.type === 'splat_argument' || node?.type.endsWith('array')) return literalsIn(node.children);
    return literalOf(node) ?? [];
  });
}

export function pairsIn(args: readonly SyntaxNode[]): SyntaxNode[] {
  return args.flatMap((it) => (it.type === 'hash' ? it.children : it)).filter(({ type }) => type === 'pair');
}

/** The value of a keyword argument. */
export function optionOf(args: readonly SyntaxNode[], key: string): SyntaxNode | undefined {
  return pairsIn(args)
    .find((pair) => pair.first?.type !== 'string' && literalOf(pair.first)?.text === key)
    ?.child('value');
}

export const textOption = (args: readonly SyntaxNode[], key: string): string | undefined =>
  literalOf(optionOf(args, key))?.text;

export const isConstant = (
  node: SyntaxNode | undefined,
): node is SyntaxNode & { type: 'constant' | 'scope_resolution' } =>
  node?.type === 'constant' || node?.type === 'scope_resolution';

/** The fixed start and end of a string that is put together. */
export function fixedEnds(node: SyntaxNode | undefined): { prefix: string; suffix: string } {
  const textOf = (part: SyntaxNode | undefined): string => (part?.type === 'string_content' ? part.text : '');
  if (node?.type === 'call' && !node.child('arguments')) return fixedEnds(node.child('receiver'));
  if (node?.type === 'parenthesized_statements') return fixedEnds(node.first);
  if (node?.type === 'binary' && node.has('+'))
    return { prefix: fixedEnds(node.first).prefix, suffix: fixedEnds(node.child('right')).suffix };
  if (node?.type === 'binary' && node.has('%'))
    return { prefix: fixedEnds(node.first).prefix.replace(/%.*/s, ''), suffix: '' };
  if (!node || !TEXTS.has(node.type)) return { prefix: '', suffix: '' };
  return { prefix: textOf(node.first), suffix: textOf(node.children.at(-1)) };
}

/** A string or a heredoc, with a hole for each interpolation. */
export function textOf({ children }: SyntaxNode): (string | Draft)[] {
  return children.flatMap((part): (string | Draft)[] => {
    if (part.type === 'interpolation') return [UNKNOWN];
    return part.type.endsWith('_content') ? [part.text] : part.type === 'escape_sequence' ? [' '] : [];
  });
}
