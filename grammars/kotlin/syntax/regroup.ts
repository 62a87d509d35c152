/** Puts right the trees that the grammar builds wrongly without reporting an error. */
import { SyntaxNode, type Span, type SyntaxTree } from '../../../server/src/extract/syntax';

const POSTFIX = new Set(['call_expression', 'navigation_expression', 'index_expression']);
/** These end in an operand, which binds tighter to what follows. */
const OPEN_ENDED = new Set([
  'binary_expression',
  'infix_expression',
  'range_expression',
  'in_expression',
  'spread_expression',
  'annotated_expression',
  'labeled_expression',
  'return_expression',
  'throw_expression',
  'unary_expression',
]);
const HOLDS_STATEMENTS = new Set(['root', 'block', 'lambda_literal']);
/** The grammar reserves no word, so a declaration that it gives up on can pass for an infix call. */
const DECLARING = /^(?:class|interface|object|fun|val|var|typealias)$/;

export class Regrouping {
  /** Each `by` whose class body was taken for a lambda, with that body. */
  readonly delegations: [SyntaxNode, SyntaxNode][] = [];
  readonly misread: Span[] = [];
  /** Where the annotations start that made a declaration pass for an expression. */
  readonly misleading: number[] = [];

  constructor(private readonly tree: SyntaxTree) {
    this.visit(tree.root);
  }

  private visit(node: SyntaxNode): SyntaxNode {
    const children = node.children as SyntaxNode[];
    const holdsStatements = HOLDS_STATEMENTS.has(node.type);
    for (const [at, child] of children.entries()) {
      const before = this.misread.length;
      if (child.first) children[at] = this.visit(child);
      if (holdsStatements && this.misread.length > before && !child.type.endsWith('_declaration'))
        this.misleading.push(child.start);
    }
    if (POSTFIX.has(node.type)) return this.regrouped(node);
    if (holdsStatements) this.joinAnnotations(node);
    else if (node.type === 'explicit_delegation') this.noteDelegation(node);
    else if (node.type === 'infix_expression' && children.some(isDeclaringWord)) this.misread.push(node);
    return node;
  }

  private made(like: SyntaxNode, field: string | undefined, children: SyntaxNode[], from?: Span): SyntaxNode {
    const start = (from ?? children[0] ?? like).start;
    const end = Math.max(like.end, children.at(-1)?.end ?? 0);
    const node = new SyntaxNode(like.type, field, start, end, this.tree.text);
    node.children = children;
    node.tokens = like.tokens;
    return node;
  }

  /** `(!a).b` becomes `!(a.b)`, and `f(x) { }` one call. */
  private regrouped(node: SyntaxNode): SyntaxNode {
    const [head, ...rest] = node.children;
    if (!head) return node;
    const last = head.children.at(-1);
    if (last && OPEN_ENDED.has(head.type) && last.end === head.end && last.field !== 'label') {
      const inner = this.regrouped(this.made(node, last.field, [last, ...rest]));
      return this.made(head, node.field, [...head.children.slice(0, -1), inner], head);
    }
    const trails = rest.length === 1 && rest[0]?.type === 'annotated_lambda';
    return trails && head.type === 'call_expression' && last?.type === 'value_arguments'
      ? this.made(node, node.field, [...head.children, ...rest])
      : node;
  }

  /** Annotations that were read as statements go to the declaration after them. */
  private joinAnnotations(parent: SyntaxNode): void {
    const { text } = this.tree;
    const isLoose = ({ type, start }: SyntaxNode): boolean =>
      type === 'annotated_expression' || text[start - 1] === '@';
    if (!parent.children.some(isLoose)) return;
    const statements: SyntaxNode[] = [];
    for (const node of parent.children) {
      const annotations: SyntaxNode[] = [];
      while (node.type.endsWith('_declaration')) {
        const before = this.annotationsIn(statements.at(-1));
        if (!before) break;
        annotations.unshift(...before);
        statements.pop();
      }
      if (!annotations[0]) {
        statements.push(node);
        continue;
      }
      const modifiers = new SyntaxNode('modifiers', undefined, annotations[0].start, node.start, text);
      modifiers.children = [...annotations, ...(node.childOfType('modifiers')?.children ?? [])];
      const others = node.children.filter(({ type }) => type !== 'modifiers');
      statements.push(this.made(node, undefined, [modifiers, ...others]));
    }
    parent.children = statements;
  }

  private annotationsIn(statement: SyntaxNode | undefined): SyntaxNode[] | undefined {
    if (!statement) return undefined;
    const { text } = this.tree;
    if (text[statement.start - 1] === '@') {
      const detached = new SyntaxNode('annotation', undefined, statement.start - 1, statement.end, text);
      detached.children = [statement];
      return [detached];
    }
    // `@A(x)` can pass for the annotated expression `(x)`.
    const [annotation, inner] = statement.children;
    if (statement.type !== 'annotated_expression' || !annotation || !inner) return undefined;
    if (inner.type === 'parenthesized_expression' && inner.start === annotation.end)
      return [this.made(annotation, undefined, [...annotation.children, inner], annotation)];
    const rest = this.annotationsIn(inner);
    return rest && [annotation, ...rest];
  }

  private noteDelegation(delegation: SyntaxNode): void {
    let last = delegation.children.at(-1);
    while (last && last.type !== 'annotated_lambda') last = last.children.at(-1);
    if (last?.end === delegation.end && !/^\s*[{,]/.test(this.tree.text.slice(last.end, last.end + 80)))
      this.delegations.push([delegation, last]);
  }
}

const isDeclaringWord = (node: SyntaxNode): boolean =>
  node.type === 'identifier' && DECLARING.test(node.text);
