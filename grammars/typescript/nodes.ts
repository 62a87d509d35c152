import type { SyntaxNode } from '../../server/src/extract/syntax';

const FUNCTIONS = new Set(['arrow_function', 'function_expression', 'generator_function']);
const WRAPPERS = new Set(['parenthesized_expression', 'non_null_expression', 'satisfies_expression']);

export const isFunction = (node: SyntaxNode): boolean => FUNCTIONS.has(node.type);

/** The expression inside parentheses, `!` and `satisfies`, none of which changes its type. */
export function unwrapped(node: SyntaxNode): SyntaxNode {
  return WRAPPERS.has(node.type) && node.first ? unwrapped(node.first) : node;
}

/** The text of a string, or of a template with nothing computed in it. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  const plain = node?.type === 'template_string' && !node.childOfType('template_substitution');
  return node && (plain || node.type === 'string') ? node.text.slice(1, -1) : undefined;
}

/** The fixed start of a computed string, as in `'on' + name`. */
export function stringPrefix(node: SyntaxNode | undefined): string {
  if (node?.type === 'binary_expression' && node.has('+')) return stringPrefix(node.child('left'));
  if (node?.type === 'template_string' && node.first?.type === 'string_fragment') return node.first.text;
  return stringValue(node) ?? '';
}

/** The name that a property key gives; undefined when it is computed. */
export function keyName(key: SyntaxNode | undefined): string | undefined {
  if (key?.type === 'computed_property_name') return stringValue(key.first);
  return stringValue(key) ?? key?.text;
}

/** Whether the node is a name or a chain of members, which a type test can narrow. */
export function isPath(node: SyntaxNode | undefined): node is SyntaxNode {
  if (node?.type === 'member_expression') return isPath(node.child('object'));
  return node?.type === 'identifier' || node?.type === 'this';
}

/** The specifier's node, when `node` is `require(…)` or `import(…)`. */
export function loadedSpecifier(
  node: SyntaxNode | undefined,
  how: 'require' | 'import',
): SyntaxNode | undefined {
  const callee = node?.type === 'call_expression' ? node.child('function') : undefined;
  const matches =
    callee?.type === 'call_expression'
      ? how === 'require' &&
        callee.child('function')?.type === 'identifier' &&
        callee.first?.text === 'createRequire'
      : callee && callee.end - callee.start === how.length && callee.text === how;
  return matches ? node?.child('arguments')?.first : undefined;
}

/** Every name that a binding pattern declares. */
export function namesIn(pattern: SyntaxNode | undefined): string[] {
  if (!pattern) return [];
  if (pattern.children.length === 0) return pattern.type.includes('identifier') ? [pattern.text] : [];
  const inner = pattern.child('left') ?? pattern.child('value');
  return inner ? namesIn(inner) : pattern.children.flatMap(namesIn);
}

/** The two names of `a as b` in an import or an export. JavaScript's grammar has no node for `default`. */
export function renamedBy(specifier: SyntaxNode): [from: string, to: string] {
  const from = keyName(specifier.child('name')) ?? 'default';
  return [from, keyName(specifier.child('alias')) ?? (specifier.has('as') ? 'default' : from)];
}
