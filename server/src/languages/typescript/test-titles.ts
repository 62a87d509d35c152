/** Regular expressions for the full titles of tests, as Vitest, Jest and Mocha match them. */
import { literally } from '../../common/text';
import type { RunnerTest } from '../../model/runners';

const ANYTHING = '[^]*';
/** Runners join titles with a space or with ` > `, and a title may hold either. */
const BETWEEN = ' (?:> )?';
/** What is filled in when a test is declared: `${…}`, `%s`, `$name`; and escapes, which a symbol's name keeps. */
const PLACEHOLDER = /\$\{.*\}|%[sdifjoOp#$%]|\$[\w#][\w.]*|\\(?:u\{\w+\}|u\w{4}|x\w\w|.)/;
const DECLARER = /\b[xf]?(?:it|test|specify|describe|suite|context)\b/g;

type Link = RunnerTest['chain'][number];

/** In a row's id, `*` stands where its cases differ, and ` @line` tells apart rows with the same titles. */
function ofCaptured(name: string): string {
  const bare = name.replace(/ @\d+$/, '');
  const titles = bare.split(' > ').map((title) => title.split('*').map(literally).join(ANYTHING));
  return titles.join(BETWEEN) + (bare === name ? '$' : '(?: @\\d+)?$');
}

function ofTitle({ name, kind, line, column }: Link, lines: readonly string[]): string {
  const isQuoted = /['"`]/.test(lines[line - 1]?.[column - 2] ?? '');
  if (kind !== 'test' || !isQuoted) return ANYTHING;
  // A symbol's name has one space for any run of white space.
  const space = lines[line - 1]?.startsWith(name, column - 1) ? ' ' : '\\s+';
  return name
    .split(PLACEHOLDER)
    .map((part) => literally(part).replaceAll(' ', space))
    .join(ANYTHING);
}

function isOneTest({ kind, line, column, startLine }: Link, lines: readonly string[]): boolean {
  const opening = lines[startLine - 1] ?? '';
  const words = (startLine === line ? opening.slice(0, column - 1) : opening).match(DECLARER) ?? [];
  return kind === 'test' && /it$|test|specify/.test((startLine === line ? words.at(-1) : words[0]) ?? '');
}

/** Undefined when only the whole file is sure to hold the test. */
export function titlePattern({ captured, chain }: RunnerTest, lines: readonly string[]): string | undefined {
  const last = chain.at(-1);
  // A row's titles are those of its day: cases may have been added since, so the source comes first.
  const written = chain.map((link) => ofTitle(link, lines));
  if (captured !== undefined && (!last || written.includes(ANYTHING) || !isOneTest(last, lines)))
    return ofCaptured(captured);
  if (!last || written.every((it) => it === ANYTHING)) return undefined;
  const known = written.slice(written.findIndex((it) => it !== ANYTHING));
  return known.join(BETWEEN) + (isOneTest(last, lines) ? '$' : '(?: |$)');
}
