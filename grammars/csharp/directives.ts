/**
 * `#if` may cut through any syntax. So the directives are blanked, and the code of all branches is read, one after
 * the other. Where the branches do not parse like that, only the first of them is kept.
 */
import { damageOf } from '../../server/src/extract/extractor';
import type { Span, SyntaxTree } from '../../server/src/extract/syntax';

/** Strings and comments are matched too, as a line inside one may look like a directive. */
const DIRECTIVE =
  /^[ \t\uFEFF]*#[ \t]*([a-z]+|[:!]).*|\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))|("{3,})[^]*?(?:\2|$(?![^]))|@\$?"(?:[^"]|"")*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/gm;
const MAX_ROUNDS = 3;

interface Conditional extends Span {
  /** Where the branches after the first begin. */
  rest?: number;
}

const leftOut = new WeakMap<SyntaxTree, Span[]>();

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

export function parse(text: string, parseAs: (rewritten: string) => SyntaxTree): SyntaxTree {
  if (!/^[ \t\uFEFF]*#/m.test(text)) return parseAs(text);
  const { lines, conditionals } = directivesIn(text);
  const code = blanked(text, lines);
  let best = parseAs(code);
  const alternatives = conditionals.flatMap(({ start, rest, end }) =>
    rest ? { from: start, start: rest, end } : [],
  );
  let dropped: typeof alternatives = [];
  for (let round = 1; round <= MAX_ROUNDS && best.errors.length > 0; round++) {
    const { errors } = best;
    // An error may show a little before or after the branches that cause it, or far away.
    const isNear = ({ from, end }: (typeof alternatives)[number]): boolean =>
      round === MAX_ROUNDS || errors.some((it) => it.end >= from - 80 && it.start <= end + 80);
    const more = alternatives.filter((it) => dropped.includes(it) || isNear(it));
    if (more.length === dropped.length) continue;
    const tree = parseAs(blanked(code, (dropped = more)));
    leftOut.set(tree, dropped);
    if (damageOf(tree) < damageOf(best)) best = tree;
  }
  return best;
}
