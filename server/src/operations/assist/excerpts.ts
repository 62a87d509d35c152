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
/** A file that often holds secrets is not sent, even when it is tracked. */
const SECRET =
  /(?:^|\/)(?:\.env(?:\.[^/]*)?|[^/]*\.(?:env|pem|key|p12|pfx|tfvars)|\.(?:npmrc|netrc|pypirc)|id_[a-z\d]+|(?:secrets?|credentials?)(?:\.(?:json|ya?ml|toml|ini|txt))?)$/i;

export const quoted = (name: string): string => inert(JSON.stringify(shortened(name, LONGEST_LINE)));

const numbered = (label: string, text: string): string =>
  `${label}| ${inert(shortened(text.replaceAll('\t', '  '), LONGEST_LINE))}`;

export class Excerpts {
  readonly sent = new Set<string>();
  private readonly others: ReadonlySet<string>;

  /** Source files may be read, and of the rest only `others`, by their workspace paths. */
  constructor(
    readonly context: ReviewContext,
    others: Iterable<string>,
  ) {
    this.others = new Set(others);
  }

  mayRead(path: string): boolean {
    const { before, after } = this.context;
    return (after.files.has(path) || before.files.has(path) || this.others.has(path)) && !SECRET.test(path);
  }

  lines(path: string, from: number, to: number): string {
    const all = this.mayRead(path) ? this.context.texts.after.of(path) : [];
    const first = Math.max(1, from);
    const shown = all.slice(first - 1, Math.max(0, to)).map((text, at) => numbered(`${first + at}`, text));
    if (shown.length === 0) return `${quoted(path)} has no such lines that you may read.`;
    this.sent.add(path);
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
    if (rows.length > 0) this.sent.add(path);
    const rest = diff.length - rows.length;
    return [
      `file ${quoted(path)}, changed:`,
      ...rows,
      ...(rest > 0 ? [`(${rest} of its lines are not shown)`] : []),
    ].join('\n');
  }
}
