/** Finds the lines of each function's body. Grammars name these nodes so alike that one reading serves them all. */
import type { FactsBuilder } from '../../extract/builder';
import type { Span, SyntaxNode } from '../../extract/syntax';
import type { Body } from '../../model/readings';

const BLOCK = /block$|body$|^body_statement$|^compound_statement$|^statements$|^statement_list$/;

const isInside = (inner: Span, outer: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** A definition ends with its body, so the way there leads through last children. */
function bodyIn(root: SyntaxNode, whole: Span): SyntaxNode | undefined {
  let node: SyntaxNode | undefined = root;
  while (node) {
    const body: SyntaxNode | undefined =
      node.child('body') ?? node.children.findLast(({ type }) => BLOCK.test(type));
    if (body && isInside(body, whole) && body.start > whole.start) return body;
    node = node.children.findLast(({ start }) => start < whole.end);
  }
  return undefined;
}

function statementsOf(body: SyntaxNode): readonly SyntaxNode[] {
  if (!BLOCK.test(body.type)) return [body];
  const [only, second] = body.children;
  return only && !second && BLOCK.test(only.type) ? statementsOf(only) : body.children;
}

const isText = (node: SyntaxNode): boolean =>
  (node.first ?? node).type === 'string' || node.type === 'string';

export function bodiesIn({ tree, declarations, lines }: FactsBuilder): Body[] {
  return declarations.flatMap(({ place, whole, parameters }): Body | never[] => {
    const body = place && whole && parameters && bodyIn(tree.root, whole);
    if (!body) return [];
    const [line, column] = place;
    const statements = statementsOf(body);
    const [head, tail] = [statements[0], statements.at(-1)];
    if (!head || !tail) return { line, column, first: line + 1, last: line, shared: line };
    const [first, last] = [lines.lineAt(head.start), lines.lineAt(Math.max(tail.start, tail.end - 1))];
    const before = tree.text.slice(head.start - lines.columnAt(head.start, first) + 1, head.start);
    if (!/^[\s{]*$/.test(before) || first === line)
      return { line, column, first: first + 1, last, shared: first };
    // A body that is only documentation has no code of its own, and a call of it may be recorded on its header.
    return { line, column, first, last, ...(head === tail && isText(head) && { shared: line }) };
  });
}
