/**
 * `#if` may cut through any syntax. So the directives are blanked, and the code of all branches is read, one after
 * the other. Where the branches do not parse like that, only the first of them is kept.
 */
import { damageOf } from '../../server/src/extract/extractor';
import type { Span, SyntaxTree } from '../../server/src/extract/syntax';

/** Strings and comments are matched too, as a line inside one may look like a directive. */
const DIRECTIVE =
  /^[ \t\uFEFF]*#[ \t]*([a-z]+|[:!]).*|\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))|("{3,})[^]*?(?:\2|$(?![^]))|@\$?"(?:[^"]|"")*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/gm;
const OLD_RUNTIME = /!|NETSTANDARD|NETFRAMEWORK|NET\d\d/;
const MAX_ROUNDS = 4;
const MAX_ERRORS = 50;

interface Conditional extends Span {
  /** Where the branches after the first begin. */
  rest?: number;
}

const leftOut = new WeakMap<SyntaxTree, Span[]>();
const guarded = new WeakMap<SyntaxTree, Span[]>();

/** Whether it stands inside an `#if` that may select old runtimes. */
export const isGuarded = (tree: SyntaxTree, { start }: Span): boolean =>
  guarded.get(tree)?.some((it) => it.start < start && start < it.end) ?? false;

/** The branches that were not parsed. */
export const unreadIn = (tree: SyntaxTree): readonly Span[] => leftOut.get(tree) ?? [];

export function blanked(text: string, spans: readonly Span[]): string {
  let result = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (end <= result.length) continue;
    result += text.slice(result.length, start);
    result += text.slice(result.length, end).replaceAll(/[^\n]/g, ' ');
  }
  return result + text.slice(result.length);
}

function directivesIn(text: string): { lines: Span[]; conditionals: Conditional[] } {
  const [lines, conditionals, open]: [Span[], Conditional[], Conditional[]] = [[], [], []];
  for (const { 0: line, 1: word, index: start } of text.matchAll(DIRECTIVE)) {
    if (!word) continue;
    const end = start + line.length;
    lines.push({ start, end });
    const current = open.at(-1);
    if (word === 'if') open.push({ start, end });
    else if (current && (word === 'else' || word === 'elif')) current.rest ??= start;
    else if (current && word === 'endif') conditionals.push({ ...open.pop(), start: current.start, end });
  }
  return { lines, conditionals };
}

export function parseBranches(text: string, parseAs: (rewritten: string) => SyntaxTree): SyntaxTree {
  if (!/^[ \t\uFEFF]*#/m.test(text)) return parseAs(text);
  const { lines, conditionals } = directivesIn(text);
  const code = blanked(text, lines);
  let best = parseAs(code);
  const alternatives = conditionals.flatMap(({ start, rest, end }) =>
    rest ? { from: start, start: rest, end } : [],
  );
  let dropped: typeof alternatives = [];
  for (let round = 1; round <= MAX_ROUNDS && best.errors.length > 0; round++) {
    // An error may show a little before or after the branches that cause it, or far away.
    const left = alternatives.filter((it) => !dropped.includes(it));
    const suspects = best.errors.slice(0, MAX_ERRORS).flatMap((error) => {
      const gaps = left.map(({ from, end }) => Math.max(0, from - error.end, error.start - end));
      const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
      return left.filter((_, at) => gaps[at] === least);
    });
    const more = round === MAX_ROUNDS ? alternatives : [...new Set([...dropped, ...suspects])];
    if (more.length === dropped.length) continue;
    const tree = parseAs(blanked(code, (dropped = more)));
    leftOut.set(tree, dropped);
    if (damageOf(tree) < damageOf(best)) best = tree;
  }
  const isForOld = ({ start, rest }: Conditional): boolean =>
    rest !== undefined || OLD_RUNTIME.test(text.slice(start, text.indexOf('\n', start)));
  guarded.set(best, conditionals.filter(isForOld));
  return best;
}
