/**
 * The grammar leaves a macro's arguments as tokens. They are parsed apart from the file, on a sheet that is blank
 * except for them, so that offsets stay and their errors touch nothing else. What parses replaces the tokens.
 */
import type { Span, SyntaxNode, SyntaxTree } from '../../server/src/extract/syntax';
import { lastName } from './nodes';
import { blank, parseRepaired } from './repairs';

/** A comma-separated list; the inside of a block, with or without its `$($tokens)*`; or a value and a pattern. */
type Form = 'list' | 'block' | 'unspliced' | 'match';

interface Pending {
  parent: SyntaxNode;
  tokens: SyntaxNode;
  /** The forms still to try. */
  forms: Form[];
  /** Its text with comments, literals and inner groups blanked. */
  outline: string;
  text: string;
}

/** Each round takes one level of nesting, or one more form. */
const MAX_ROUNDS = 8;
/** Macros whose arguments are text, and are never run. */
export const QUOTING = /^(?:quote\w*|parse_quote\w*|stringify|cfg|concat_idents)$/;
const NO_CODE = /^(?:json|bitflags|asm|env|include\w*)$/;
const STATEMENTS = /^\{|;|\b(?:fn|struct|enum|mod|use|trait|let)\s+[\w$]|\bimpl\b|^.\s*#/;
const SPLICE = /\$\(\s*\$\w+\s*\)[*+?]/g;
const VISIBILITY = /^\$(?:\w*vis|\w+ (?:fn|struct|enum|trait|const|static|type|mod|use|async) )/;
const MATCH = 'match ';

function overwritten(text: string, edits: readonly [start: number, text: string][]): string {
  let [result, from] = ['', 0];
  for (const [start, replacement] of edits.toSorted((a, b) => a[0] - b[0])) {
    if (start < from) continue;
    result += text.slice(from, start) + replacement;
    from = start + replacement.length;
  }
  return result + text.slice(from);
}

function descendants(root: SyntaxNode, enters: (node: SyntaxNode) => boolean): SyntaxNode[] {
  const nodes = [root];
  for (const node of nodes) if (enters(node)) for (const child of node.children) nodes.push(child);
  return nodes;
}

/** Comments go, `$(…),*` is written once, and `$x` becomes a name. */
function simplified(text: string, { comments, root }: SyntaxTree): string {
  const edits = comments.map(({ start, end }): [number, string] => [start, ' '.repeat(end - start)]);
  for (const node of text.includes('macro_rules') ? descendants(root, () => true) : []) {
    if (node.type === 'metavariable')
      edits.push([
        node.start,
        VISIBILITY.test(text.slice(node.start, node.end + 16)) ? blank(node.text) : '_',
      ]);
    if (node.type !== 'token_repetition') continue;
    const close = node.text.lastIndexOf(')');
    const ending = node.text.slice(close);
    edits.push([node.start, blank(node.text.slice(0, node.text.indexOf('(') + 1))]);
    edits.push([node.start + close, ending.replaceAll(/[^;]/g, ' ')]);
  }
  return overwritten(text, edits);
}

function pendingOf(parent: SyntaxNode, source: string): Pending[] {
  const isRule = parent.type === 'macro_rule';
  const tokens = parent.childOfType('token_tree');
  const name = lastName(parent.child('macro'));
  if (!tokens?.first || QUOTING.test(name) || NO_CODE.test(name)) return [];
  let text = source.slice(tokens.start, tokens.end);
  const inner = tokens.children.filter(({ type }) => type === 'token_tree' || type.endsWith('_literal'));
  const outline = overwritten(
    text,
    inner.map((it) => [it.start - tokens.start, blank(it.text)]),
  );
  const rewrite = (pattern: RegExp, as: (found: string) => string): void => {
    text = overwritten(
      text,
      [...outline.matchAll(pattern)].map((it) => [it.index, as(it[0])]),
    );
  };
  if (name === 'cfg_if') rewrite(/\b(?:if|else)\b/g, blank);
  if (name === 'lazy_static') rewrite(/\bref\b/g, blank);
  // Each branch becomes an assignment and the statement after it.
  if (name === 'select')
    rewrite(/=>|,(?:\s*if\b)?|\b(?:else|biased)\b/g, (found) => ';'.padEnd(found.length));
  const isBlock =
    isRule ||
    name === 'cfg_if' ||
    name === 'select' ||
    (name !== 'vec' && !outline.includes('=>') && STATEMENTS.test(outline));
  if (!isBlock) {
    rewrite(/=>/g, () => ', ');
    // The sigils and targets of logging macros.
    rewrite(/(?<=[(,=]\s{0,80})[%?](?=\w)|\b(?:target|parent|name):(?!:)/g, blank);
  }
  const forms: Form[] = name.endsWith('matches')
    ? ['match']
    : isBlock
      ? ['block', 'list']
      : ['list', 'block'];
  if (isRule && tokens.text.search(SPLICE) >= 0) forms[1] = 'unspliced';
  return [{ parent, tokens, forms, outline, text }];
}

function written({ tokens, forms, outline, text }: Pending): [start: number, text: string] {
  const splices = forms[0] === 'unspliced' ? [...tokens.text.matchAll(SPLICE)] : [];
  const inside = overwritten(
    text,
    splices.map((it) => [it.index, blank(it[0])]),
  ).slice(1, -1);
  if (forms[0] !== 'match') return [tokens.start, forms[0] === 'list' ? `[${inside}];` : `{${inside}};`];
  const comma = outline.indexOf(',') - 1;
  const pattern = inside.slice(comma + 1).replace(/,(?=\s*$)/, ' ');
  return [tokens.start + 1 - MATCH.length, `${MATCH}${inside.slice(0, comma)}{${pattern}=>0};`];
}

export function parseWithMacros(text: string, parseAs: (rewritten: string) => SyntaxTree): SyntaxTree {
  const [tree, repaired] = parseRepaired(text, parseAs);
  const source = simplified(repaired, tree);
  const found = (root: SyntaxNode): Pending[] =>
    descendants(root, ({ type }) => type !== 'token_tree')
      .filter(({ type }) => type === 'macro_invocation' || type === 'macro_rule')
      .flatMap((node) => pendingOf(node, source));
  let pending = text.includes('!') ? found(tree.root) : [];
  for (let round = 0; pending.length > 0 && round < MAX_ROUNDS; round++) {
    const edits = pending.map(written);
    const { root, errors } = parseAs(overwritten(blank(text), edits).trimEnd());
    const statements = new Map(root.children.map(({ start, first }) => [start, first]));
    pending = pending.flatMap((it, at) => {
      const [start = 0, { length } = ''] = edits[at] ?? [];
      const span: Span = { start, end: start + length };
      const parsed = statements.get(start);
      const isDamaged = errors.some((error) => error.start < span.end && error.end > span.start);
      if (parsed?.end === span.end - 1 && !isDamaged) {
        it.parent.children = it.parent.children.map((child) => (child === it.tokens ? parsed : child));
        return found(parsed);
      }
      // An error that began before it is another macro's fault.
      const isAtFault = !errors.some((error) => error.start < span.start && error.end > span.start);
      const forms = isAtFault ? it.forms.slice(1) : it.forms;
      return forms.length > 0 ? { ...it, forms } : [];
    });
  }
  return tree;
}
