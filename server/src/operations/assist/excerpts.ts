/** The repository's text as a model gets it. Every line stands behind its number, so none can pass for our own words. */
import { diffArrays } from 'diff';
import type { ReviewContext } from '../../analysis/review/context';
import { shortened } from '../../analysis/words';
import type { GraphSymbol } from '../../model/snapshot';
import { inert } from '../text/view';

export type Side = 'before' | 'after';
type Extent = Pick<GraphSymbol, 'path' | 'startLine' | 'endLine'>;

export interface DiffLine {
  /** Absent for a line that stayed. */
  only?: Side;
  /** After the change, but for a line that was removed. */
  line: number;
  text: string;
}

const LONGEST_LINE = 300;
const MOST_DIFF_LINES = 120;
const DIFF_CONTEXT = 8;
const MOST_EDITS = 2000;

export const quoted = (name: string): string => inert(JSON.stringify(shortened(name, LONGEST_LINE)));

const numbered = (label: string, text: string): string =>
  `${label}| ${inert(shortened(text.replaceAll('\t', '  '), LONGEST_LINE))}`;

export class Excerpts {
  /** The files that have been quoted. */
  readonly files = new Set<string>();
  /** The changed files or definitions whose edits did not all fit. */
  readonly cutShort = new Set<readonly DiffLine[]>();

  constructor(
    readonly context: ReviewContext,
    readonly mayRead: (path: string) => boolean,
  ) {}

  lines(path: string, from: number, to: number): string {
    const split = this.mayRead(path) ? this.context.texts.after.of(path) : [];
    const all = split.at(-1) === '' ? split.slice(0, -1) : split;
    const first = Math.max(1, from);
    const shown = all.slice(first - 1, Math.max(0, to)).map((text, at) => numbered(`${first + at}`, text));
    if (shown.length === 0) return `${quoted(path)} has no such lines that you may read.`;
    this.files.add(path);
    return [`file ${quoted(path)}, of ${all.length} lines:`, ...shown].join('\n');
  }

  /** Within a symbol, the lines around one of them. */
  around(symbol: GraphSymbol, line: number, reach: { above: number; below: number }): string {
    return this.lines(
      symbol.path,
      Math.max(symbol.startLine, line - reach.above),
      Math.min(symbol.endLine, line + reach.below),
    );
  }

  diffOf(before: Extent, after: Extent): DiffLine[] {
    if (!this.mayRead(before.path) || !this.mayRead(after.path)) return [];
    const linesOf = (side: Side, it: Extent) =>
      this.context.texts[side].of(it.path).slice(it.startLine - 1, it.endLine);
    const [old, current] = [linesOf('before', before), linesOf('after', after)];
    const parts = diffArrays(old, current, { maxEditLength: MOST_EDITS }) ?? [
      { added: false, removed: true, value: old },
      { added: true, removed: false, value: current },
    ];
    const next = { before: before.startLine, after: after.startLine };
    return parts.flatMap(({ added, removed, value }) =>
      value.map((text): DiffLine => {
        if (removed) return { only: 'before', line: next.before++, text };
        if (!added) next.before++;
        return { ...(added && { only: 'after' }), line: next.after++, text };
      }),
    );
  }

  /** Its first line, and those near an edit. */
  shown(path: string, diff: readonly DiffLine[]): string {
    const isNear = (at: number) =>
      diff.slice(Math.max(0, at - DIFF_CONTEXT), at + DIFF_CONTEXT + 1).some((it) => it.only);
    const near = diff.filter((_, at) => at === 0 || isNear(at));
    const rows = near
      .slice(0, MOST_DIFF_LINES)
      .map(({ only, line, text }) => numbered(only === 'before' ? '-' : `${only ? '+' : ''}${line}`, text));
    if (rows.length > 0) this.files.add(path);
    if (near.length > rows.length) this.cutShort.add(diff);
    const rest = diff.length - rows.length;
    return [
      `file ${quoted(path)}, changed:`,
      ...rows,
      ...(rest > 0 ? [`(${rest} of its lines are not shown)`] : []),
    ].join('\n');
  }
}
