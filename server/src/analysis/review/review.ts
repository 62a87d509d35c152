/** Runs every check on a change, and puts what they find in order. */
import { createHash } from 'node:crypto';
import type { Doubt } from '../../model/answer';
import type { AssistSummary } from '../../model/assist';
import type { ChangedFile } from '../../model/change';
import type { Finding, ReviewResult } from '../../model/review';
import type { GraphSymbol } from '../../model/snapshot';
import { howAffected } from '../impact';
import {
  doubtIf,
  type Filter,
  meanConfidence,
  type Outcome,
  pageDoubts,
  pageOf,
  type Paging,
  rounded,
} from '../outcome';
import { isInScope, symbolRef } from '../refs';
import { observedTest, rowsRunning } from '../selection/observed';
import { compareText, count } from '../words';
import type { Checked, Found, ReviewContext } from './context';
import { likeOf, type Opinions, ranked, type Subject } from './ranking';

export interface Reviewed {
  context: ReviewContext;
  /** In the order of their urgency. */
  findings: Finding[];
  /** By the finding's id. */
  subjects: ReadonlyMap<string, Subject>;
  doubts: Doubt[];
  assist?: AssistSummary;
}

const byPlace = ({ at: a }: Found, { at: b }: Found): number =>
  compareText(a.path, b.path) || a.line - b.line || a.column - b.column;

export function reviewed(
  context: ReviewContext,
  checks: readonly Checked[],
  opinions: Opinions = {},
): Reviewed {
  const subjects = new Map<string, Subject>();
  const seen = new Map<string, number>();
  const all = checks
    .flatMap(({ found }) => found)
    .sort(byPlace)
    .map((found): Finding => {
      const { kind, cause, at, confidence, ...rest } = found;
      const key = `${kind} ${cause}`;
      const nth = (seen.get(key) ?? 0) + 1;
      seen.set(key, nth);
      const id = createHash('sha256').update(`${key} ${nth}`).digest('hex').slice(0, 10);
      // A companion is a whole file, whatever its first line says.
      const line = kind === 'companion-file' ? '' : context.texts.after.at(at.path, at.line);
      subjects.set(id, { like: likeOf(found), quote: line.replace(/[\s'";,]+/g, '').slice(0, 200) });
      return {
        id,
        kind,
        ...context.refOf(at.path),
        line: at.line,
        column: at.column,
        confidence: rounded(confidence),
        ...rest,
      };
    });
  const { findings, doubts } = ranked(all, subjects, opinions);
  return {
    context,
    findings,
    subjects,
    doubts: [...context.change.doubts, ...checks.flatMap((it) => it.doubts ?? []), ...doubts],
  };
}

/** What the change wrote, and what used the code that it removed. */
function startsOf({ before, symbols }: ReviewContext): GraphSymbol[] {
  const starts = symbols.all.flatMap(
    ({ before: old, after }) =>
      after ??
      (old ? before.graph.edgesTo(old).flatMap((it) => (it.certain && symbols.after(it.from)) || []) : []),
  );
  return [...new Map(starts.map((it) => [it.id, it])).values()];
}

function statusOf({ before, after }: ChangedFile): 'added' | 'changed' | 'moved' | 'deleted' {
  if (before === undefined || after === undefined) return before === undefined ? 'added' : 'deleted';
  return before === after ? 'changed' : 'moved';
}

export function review(
  { context, findings: all, assist, doubts }: Reviewed,
  query: Filter & Paging,
): Outcome<ReviewResult> {
  const { before, after, change, symbols } = context;
  const { minConfidence, scope } = query;
  const inScope = all.filter(
    ({ file, root }) =>
      scope === 'all' || !after.fileAt(`${root ?? after.roots[0]?.path}/${file}`)?.role.test,
  );
  const believed = inScope.filter(({ confidence }) => confidence >= minConfidence);
  const starts = startsOf(context);
  const reached = after.graph.dependentsOfAll(starts, {
    minConfidence,
    depth: Infinity,
    production: scope === 'production',
  });
  const edited = starts
    .filter((it) => it.kind === 'test' && scope === 'all')
    .map((symbol) => ({ symbol, depth: 0, certain: true, confidence: 1 }));

  const findings = pageOf(believed, query, (it) => it);
  const files = pageOf(change.files, query, (it) => ({
    ...context.refOf(it.after ?? it.before ?? ''),
    status: statusOf(it),
  }));
  const fates = symbols.all.flatMap(({ fate, before: old, after: now }) => {
    const [snapshot, symbol] = now ? [after, now] : [before, old];
    return symbol && isInScope(snapshot, symbol, scope) ? { fate, snapshot, symbol } : [];
  });
  const changed = pageOf(fates, query, ({ fate, snapshot, symbol }) => ({
    symbol: symbolRef(snapshot, symbol),
    fate,
  }));
  const affected = pageOf(
    reached.filter(({ symbol }) => symbol.kind !== 'test'),
    query,
    (it) => ({
      symbol: symbolRef(after, it.symbol),
      ...howAffected(after, it),
    }),
  );
  const coverage = scope === 'all' ? after.coverage : undefined;
  const rows = coverage ? rowsRunning(after, starts) : [];
  const observed = coverage && pageOf(rows, query, (row) => observedTest(after, row));
  const seen = new Set(rows.map(({ symbol }) => symbol?.id));
  const tests = pageOf(
    [...edited, ...reached.filter(({ symbol }) => symbol.kind === 'test')],
    query,
    (it) => ({
      ...symbolRef(after, it.symbol),
      depth: it.depth,
      certain: it.certain,
      confidence: rounded(it.confidence),
      ...(coverage && { observed: seen.has(it.symbol.id) }),
    }),
  );
  const weak = inScope.length - believed.length;
  const proven = believed.filter((it) => it.proven && it.feedback !== 'wrong').length;
  return {
    status: 'ok',
    result: {
      base: [...change.bases.values()][0],
      files,
      changed,
      findings,
      proven,
      ...(assist && { assist }),
      affected,
      tests,
      ...(observed && { observed }),
    },
    confidence: meanConfidence(believed),
    doubts: [
      ...doubts,
      ...pageDoubts(findings, 'finding'),
      ...pageDoubts(tests, 'test'),
      ...(observed && change.files.length > 0
        ? [...pageDoubts(observed, 'observed test'), ...coverage.doubts()]
        : []),
      ...pageDoubts(affected, 'affected symbol'),
      ...pageDoubts(changed, 'changed symbol'),
      ...pageDoubts(files, 'changed file'),
      ...doubtIf(
        weak > 0,
        'below-min-confidence',
        `Left out ${count(weak, 'finding')} below confidence ${minConfidence}.`,
      ),
      ...doubtIf(
        change.files.length > 0 && !coverage,
        'tests-from-graph',
        'The tests come from the call graph alone, so the list may be incomplete. Finding untested code needs coverage.',
      ),
      ...doubtIf(
        change.files.length > 0 && !!coverage,
        'tests-near-the-change',
        'These tests call or ran what changed. `callscope tests` adds those that depend on it through set-up, imports or data.',
      ),
    ],
  };
}
