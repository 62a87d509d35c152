/** What an agent is told around an edit. It is told nothing unless there is something to act on. */
import { impact } from '../../analysis/impact';
import { count } from '../../analysis/words';
import { linesOf } from '../../common/text';
import { DEFAULT_MIN_CONFIDENCE } from '../../model/confidence';
import type { FindingKind } from '../../model/review';
import type { Session } from '../../model/session';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { gatherReview } from '../review-operation';
import { readSaved } from '../saved-text';
import { impactText } from '../text/impact';
import { beliefNote, type Line, render, row, View } from '../text/view';
import type { HookEvent, PlannedEdit } from './hook-event';

const MOST_SYMBOLS = 3;
const MOST_ROWS = 8;
/** Dead code, companions and missing tests are the usual state of a change that is half done. */
const KINDS_TO_TELL: readonly FindingKind[] = ['broken-call', 'removed-symbol', 'stale-doc'];

function symbolsEditedBy({ absolutePath, passages }: PlannedEdit, snapshot: Snapshot): GraphSymbol[] {
  const file = snapshot.fileAt(absolutePath);
  if (!file) return [];
  const symbols = snapshot.graph.symbolsIn(file.path);
  if (passages.length === 0) return symbols.slice(0, 1);
  const source = linesOf(readSaved(absolutePath)?.text ?? '').join('\n');
  return passages.flatMap(({ text, changed }) => {
    const offset = source.indexOf(text);
    const first = source.slice(0, offset).split('\n').length;
    return (offset < 0 ? [] : changed).flatMap((at) => {
      const around = symbols.findLast(
        (it) => it.kind !== 'module' && it.startLine <= first + at && first + at <= it.endLine,
      );
      return around ?? [];
    });
  });
}

function impactOf(edits: readonly PlannedEdit[], snapshot: Snapshot): Line[] {
  const query = { scope: 'all', minConfidence: DEFAULT_MIN_CONFIDENCE, limit: MOST_ROWS, offset: 0 } as const;
  const edited = [...new Set(edits.flatMap((edit) => symbolsEditedBy(edit, snapshot)))];
  const results = edited
    .flatMap((symbol) => impact(snapshot, symbol, query).result ?? [])
    .filter(({ affected, tests }) => affected.total + tests.total > 0)
    .sort((a, b) => b.affected.total - a.affected.total);
  if (results.length === 0) return [];
  const view = new View(snapshot);
  const others = results.length - MOST_SYMBOLS;
  return [
    `Callscope: what depends on the code that this edit touches, up to ${MOST_ROWS} a list. callscope_impact gives the rest, and the doubts.`,
    ...results.slice(0, MOST_SYMBOLS).flatMap((result) => ['', ...impactText(result, view, query)]),
    ...(others > 0
      ? ['', `The edit touches ${count(others, 'more symbol')} that other code depends on.`]
      : []),
  ];
}

async function findingsIn(session: Session): Promise<Line[]> {
  const review = await gatherReview({}, session);
  if ('unavailable' in review) return [];
  const findings = review.findings.filter(
    (it) =>
      KINDS_TO_TELL.includes(it.kind) && it.confidence >= DEFAULT_MIN_CONFIDENCE && it.feedback !== 'wrong',
  );
  if (findings.length === 0) return [];
  const view = new View(review.context.after);
  const rest =
    findings.length > MOST_ROWS ? ` Here are the first ${MOST_ROWS}; callscope_review lists all.` : '';
  return [
    `Callscope: the uncommitted changes leave ${count(findings.length, 'place')} to mend.${rest}`,
    ...findings
      .slice(0, MOST_ROWS)
      .map((it) =>
        row(1, view.place(it), it.message, beliefNote({ certain: it.proven, confidence: it.confidence })),
      ),
  ];
}

export async function hookContext({ name, edits }: HookEvent, session: Session): Promise<string> {
  return render(name === 'PreToolUse' ? impactOf(edits, await session.refresh()) : await findingsIn(session));
}
