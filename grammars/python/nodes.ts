import type { SyntaxNode } from '../../server/src/extract/syntax';

export function unwrapped(node: SyntaxNode): SyntaxNode {
  return node.type === 'parenthesized_expression' && node.first ? unwrapped(node.first) : node;
}

/** The text of a string with nothing computed in it. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' || node.childOfType('interpolation')) return undefined;
  return node.childOfType('string_content')?.text ?? '';
}

/**
 * The fixed start of a computed string: `"a" + x`, `"a%s" % x`, `f"a{x}"` or `"a{}".format(x)`. `held` gives
 * that of a variable.
 */
export function stringPrefix(node: SyntaxNode | undefined, held?: (variable: string) => string): string {
  if (node?.type === 'binary_operator') return stringPrefix(node.child('left'), held);
  if (node?.type === 'call') {
    const callee = node.child('function');
    const method = callee?.child('attribute')?.text;
    const before =
      method === 'format' || method === 'lower' ? stringPrefix(callee?.child('object'), held) : '';
    return method === 'lower' ? before.toLowerCase() : before;
  }
  if (node?.type === 'identifier') return held?.(node.text) ?? '';
  const content = node?.type === 'string' ? node.children[1] : undefined;
  return content?.type === 'string_content' ? (content.text.split(/[%{]/)[0] ?? '') : '';
}

/** The last name of `a`, `a.b` or a call of either. */
export function lastName(node: SyntaxNode | undefined): string {
  if (node?.type === 'call') return lastName(node.child('function'));
  return (node?.type === 'identifier' ? node : node?.child('attribute'))?.text ?? '';
}

/** Whether the node is a name or a chain of attributes, which a type test can narrow. */
export function isPath(node: SyntaxNode | undefined): node is SyntaxNode {
  return node?.type === 'attribute' ? isPath(node.child('object')) : node?.type === 'identifier';
}
