/** Rewrites what the grammar cannot read, keeping every offset. */
import { damageOf } from '../../server/src/extract/extractor';
import type { SyntaxTree } from '../../server/src/extract/syntax';
import { BATS_TEST } from './definitions';

type Rewrite = readonly [pattern: RegExp, replace: (found: string, head: string) => string];

/** These are misread without an error. */
const ALWAYS: readonly Rewrite[] = [
  // A Bats test is a function with a title.
  [BATS_TEST, (found, indent) => `${indent}t()`.padEnd(found.length)],
  // A line that starts with a backslash, as in `\. file`, is taken to go on the one before.
  [/^([ \t]*)\\(?=[.\w])/gm, (_, indent) => `${indent} `],
];

/** None of these hides a command. */
const AFTER_ERRORS: readonly Rewrite[] = [
  // Patterns and offsets in an expansion.
  [
    /(\$\{[!#]?\w+)(?!%\/\*\}|\[0\](?:%\/\*)?\}|:?[-=])(?:[^\w{}`\n\\]|\\.)(?:[^{}`\n\\$]|\\.|\$(?![({])|\$\{#?\w+\})*(?=\})/g,
    (found, head) => head.padEnd(found.length, '_'),
  ],
  [/(\$\()[ \t]*<[^()`\n]*(?=\))/g, (found, head) => `${head}:`.padEnd(found.length)],
  // Arithmetic.
  [/(\$?\(\()(?:[^()`;\n]|(?<!\$)\([^()`\n]*\))+(?=\)\))/g, (found, head) => `${head}0`.padEnd(found.length)],
  [/(=~ )(?:[^`$\n]|\$(?!\())+?(?= \]\])/g, (found, head) => head.padEnd(found.length, 'x')],
  // A name with colons after an assignment, as in `A=1 log::info`.
  [/(?<=\S +)\w+:[\w:]+/g, (found) => found.replaceAll(':', '_')],
  // Redirections in an order that it does not expect.
  [/<<</g, () => '<  '],
  [/(<<-?['"]?\w+['"]?) +\d?>[\w/&.]+(?= +\|)/g, (found, head) => head.padEnd(found.length)],
  [/(\bfor \w+) (?=do\b)/g, (_, head) => `${head};`],
  // `[` is a command like any other, whose arguments need follow no grammar.
  [/(^|[\s!;])\[(?= )/g, (_, before) => `${before}:`],
  [/(?<=\d|\s)<>/g, () => '< '],
];

const rewritten = (text: string, rewrites: readonly Rewrite[]): string =>
  rewrites.reduce((result, [pattern, replace]) => result.replaceAll(pattern, replace), text);

export function parse(text: string, parseAs: (rewritten: string) => SyntaxTree): SyntaxTree {
  const prepared = rewritten(text, ALWAYS);
  const tree = parseAs(prepared);
  if (tree.errors.length === 0) return tree;
  const second = parseAs(rewritten(prepared, AFTER_ERRORS));
  return damageOf(second) < damageOf(tree) ? second : tree;
}
