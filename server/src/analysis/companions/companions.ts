/** The files that are likely to change along with a file or a symbol. */
import type { Doubt } from '../../model/answer';
import type { CompanionsResult, History } from '../../model/history';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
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
import { anyFileRef, workspacePath } from '../refs';
import { compareText, count, someOf } from '../words';
import { type Candidate, candidatesOf } from './cues';
import { Partners } from './partners';
import { tiesOf } from './ties';
import { chanceOf } from './weights';

export interface Subject {
  /** A workspace path, of any file. */
  path: string;
  /** Absent when the question is about the whole file. */
  symbol?: GraphSymbol;
  /** Of its root, or why there is none. */
  history: History | Doubt;
  exists: (path: string) => boolean;
}

function symbolsOf({ graph }: Snapshot, { path, symbol }: Subject): readonly GraphSymbol[] {
  const isInside = (it: GraphSymbol | undefined): boolean =>
    it !== undefined && (it.id === symbol?.id || isInside(graph.parentOf(it)));
  return symbol ? graph.symbolsIn(path).filter(isInside) : graph.symbolsIn(path);
}

function reasonsOf(
  { tie, namesake, cues }: Candidate,
  counts: { together: number; of: number } | undefined,
): string[] {
  const { callers, users, used, tests } = tie;
  const reasons = [
    counts && `changes with this file in ${counts.together} of ${count(counts.of, 'commit')}`,
    callers > 0 && `has ${count(callers, 'caller')} of it`,
    callers === 0 && users > 0 && `refers to it from ${count(users, 'symbol')}`,
    used > 0 && `has ${count(used, 'symbol')} that it uses`,
    tests > 0 && `has ${count(tests, 'test that reaches', 'tests that reach')} it`,
    namesake === 'test' && (cues.isTest ? 'is named like its test' : 'is named like what it tests'),
    namesake === 'other' && 'has the same name',
  ];
  return reasons.filter((it) => typeof it === 'string');
}

export function companions(
  snapshot: Snapshot,
  subject: Subject,
  query: Filter & Paging,
): Outcome<CompanionsResult> {
  const ref = anyFileRef(snapshot, subject.path);
  const [history, lacking] =
    'code' in subject.history ? [undefined, [subject.history]] : [subject.history, subject.history.doubts];
  const past = history && new Partners(history);
  const partners = [...(past?.of(ref.file) ?? [])];
  const sources = new Map([...snapshot.files].map(([path, { role }]) => [path, role.test]));
  const { candidates, everywhere } = candidatesOf({
    subject: subject.path,
    partners: new Map(partners.map(([file, it]) => [workspacePath(snapshot, { ...ref, file }), it])),
    experience: past?.experienceOf(ref.file) ?? 0,
    ties: tiesOf(snapshot, sources.has(subject.path) ? symbolsOf(snapshot, subject) : []),
    sources,
    exists: (path) => sources.has(path) || subject.exists(path),
  });
  const ranked = candidates
    .filter(({ path }) => query.scope === 'all' || !sources.get(path))
    .map((it) => ({ ...it, confidence: rounded(chanceOf(it.cues)) }))
    .sort((a, b) => b.confidence - a.confidence || compareText(a.path, b.path));
  const believed = ranked.filter(({ confidence }) => confidence >= query.minConfidence);
  const files = pageOf(believed, query, (it) => {
    const other = anyFileRef(snapshot, it.path);
    const counts = it.partner && history?.counts(ref.file, other.file);
    return {
      ...other,
      confidence: it.confidence,
      reasons: reasonsOf(it, counts),
      ...(counts && { history: counts }),
    };
  });
  const weak = ranked.length - believed.length;
  return {
    status: 'ok',
    result: { subject: ref, files },
    confidence: meanConfidence(believed),
    doubts: [
      ...lacking,
      ...doubtIf(
        history?.revision !== undefined && !history.changes.has(ref.file),
        'no-history',
        `No commit that was read changes ${subject.path}, so this rests on the graph and on names alone.`,
      ),
      ...doubtIf(
        subject.symbol !== undefined && partners.length > 0,
        'history-of-file',
        `The commits counted are those of all of ${subject.path}.`,
      ),
      ...doubtIf(
        everywhere.length > 0,
        'changes-with-everything',
        `Left out what changes with nearly everything: ${someOf(everywhere.sort(compareText))}.`,
      ),
      ...pageDoubts(files, 'file'),
      ...doubtIf(
        weak > 0,
        'below-min-confidence',
        `Left out ${count(weak, 'file')} below confidence ${query.minConfidence}.`,
      ),
    ],
  };
}
