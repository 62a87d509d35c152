/** Puts findings in order, by their urgency and by what people said of them and of their like. */
import type { Doubt } from '../../model/answer';
import type { Verdict } from '../../model/feedback';
import { FINDING_KINDS, type Finding } from '../../model/review';
import { doubtIf } from '../outcome';
import { shortened, someOf } from '../words';
import type { Found } from './context';

/** What a verdict on a finding is kept by. */
export interface Subject extends Pick<Verdict, 'like' | 'quote'> {
  /** The stored verdict on this very finding. */
  marked?: Verdict;
}

export interface Opinions {
  stored?: readonly Verdict[];
  /** Ids between commas, for this review alone. They come before what is stored. */
  useful?: string;
  wrong?: string;
}

/** A cause starts with the id of the symbol that it is about, if any. A pair of files is the same either way round. */
export function likeOf({ kind, cause, evidence }: Found): string {
  const pair = kind === 'companion-file' && evidence.find((it) => it.type === 'history');
  return `${kind} ${pair ? [pair.file, pair.with].sort().join(' ') : (/^.*?#\S+/.exec(cause)?.[0] ?? cause)}`;
}

/** A verdict follows its line when a neighbour's fix gives the finding another number. */
function markStored(subjects: ReadonlyMap<string, Subject>, stored: readonly Verdict[]): void {
  const keyOf = ({ like, quote }: Subject): string => `${like}\n${quote}`;
  const alike = new Map<string, [string, Subject][]>();
  for (const entry of stored.length > 0 ? subjects : [])
    alike.set(keyOf(entry[1]), [...(alike.get(keyOf(entry[1])) ?? []), entry]);
  for (const verdict of stored) {
    const fitting = alike.get(keyOf(verdict)) ?? [];
    const exact = fitting.find(([id]) => id === verdict.id)?.[1];
    const only = fitting.length === 1 && verdict.quote !== '' ? fitting[0]?.[1] : undefined;
    if (exact) exact.marked = verdict;
    else if (only) only.marked ??= verdict;
  }
}

/** Sets `marked` on the subjects, which are by id. Findings that rank alike keep their order. */
export function ranked(
  findings: readonly Finding[],
  subjects: ReadonlyMap<string, Subject>,
  opinions: Opinions,
): { findings: Finding[]; doubts: Doubt[] } {
  const { stored = [] } = opinions;
  markStored(subjects, stored);
  const given = new Map(
    (['useful', 'wrong'] as const).flatMap((verdict) =>
      (opinions[verdict]?.match(/[^\s,]+/g) ?? []).map((id) => [id, verdict] as const),
    ),
  );
  const replaced = new Set([...given.keys()].map((id) => subjects.get(id)?.marked));
  const standings = new Map<string | undefined, number>();
  const weigh = (like: string | undefined, verdict: Verdict['verdict']) =>
    standings.set(like, (standings.get(like) ?? 0) + (verdict === 'useful' ? 1 : -1));
  for (const it of stored) if (!replaced.has(it)) weigh(it.like, it.verdict);
  for (const [id, verdict] of given) weigh(subjects.get(id)?.like, verdict);

  const standingOf = ({ id }: Finding): number => standings.get(subjects.get(id)?.like) ?? 0;
  const is = (finding: Finding, verdict: string): number => Number(finding.feedback === verdict);
  const unknown = [...given.keys()].filter((id) => !subjects.has(id)).map((id) => shortened(id, 20));
  return {
    findings: findings
      .map((it) => {
        const feedback = given.get(it.id) ?? subjects.get(it.id)?.marked?.verdict;
        return feedback ? { ...it, feedback } : it;
      })
      .sort(
        (a, b) =>
          is(a, 'wrong') - is(b, 'wrong') ||
          Number(b.proven) - Number(a.proven) ||
          is(b, 'useful') - is(a, 'useful') ||
          standingOf(b) - standingOf(a) ||
          FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind) ||
          b.confidence - a.confidence,
      ),
    doubts: doubtIf(
      unknown.length > 0,
      'unknown-finding',
      `This change has no finding with the id ${someOf(unknown, 10)}, so that verdict is not used.`,
    ),
  };
}
