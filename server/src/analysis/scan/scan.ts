/** Ranked problems: every check, with its evidence. */
import type { Doubt, Scope } from '../../model/answer';
import type { BodyCheck } from '../../model/bodies';
import { type Problem, PROBLEM_KINDS, type ProblemKind, type ScanResult, URGENCIES } from '../../model/scan';
import type { Snapshot } from '../../model/snapshot';
import { type ReadBodies, readingDoubts } from '../bodies';
import type { Disk } from '../holes/disk';
import { doubtIf, meanConfidence, type Outcome, pageDoubts, pageOf, type Paging, rounded } from '../outcome';
import { placeIn, symbolRef } from '../refs';
import { sampleDoubts, samplesOutOf } from '../structure/samples';
import { count } from '../words';
import { type Found, ScanContext } from './context';
import { moduleCycles } from './cycles';
import { danglingNames } from './dangling';
import { enumSwitches } from './enum-switches';
import { globalLoops } from './global-loops';
import { godFunctions, godTypes } from './gods';
import { unusedParameters } from './parameters';
import { type Ranked, ranked } from './ranking';
import { liveStubs } from './stubs';

const MOST_RELATED = 50;

const CHECKS: Record<Exclude<ProblemKind, 'hole'>, (context: ScanContext) => Found[]> = {
  stub: liveStubs,
  cycle: moduleCycles,
  'unused-parameter': unusedParameters,
  'global-loop': globalLoops,
  'god-function': godFunctions,
  'god-type': godTypes,
  'enum-switch': enumSwitches,
};

const SOUGHT: Record<BodyCheck, string> = {
  stub: 'stubs',
  'unused-parameter': 'unused parameters',
  'global-loop': 'loops through globals',
  'enum-switch': 'switches on enums',
};

/** All the problems, from which pages are made. */
export interface Scanned {
  snapshot: Snapshot;
  problems: readonly Ranked[];
  doubts: readonly Doubt[];
}

function uncheckedDoubts({ snapshot, files }: ScanContext, kinds: readonly ProblemKind[]): Doubt[] {
  return snapshot.languages.flatMap(({ id, label }) => {
    const read = files.find(({ file, functions }) => file.languageId === id && functions.length > 0);
    const skipped = read?.unchecked.filter((it) => kinds.includes(it)).map((it) => SOUGHT[it]) ?? [];
    return doubtIf(
      skipped.length > 0,
      'cannot-tell',
      `${label} was not checked for ${skipped.join(', or ')}.`,
    );
  });
}

export function scanned(read: ReadBodies, query: { scope: Scope; kind?: ProblemKind }, disk: Disk): Scanned {
  const context = new ScanContext(read, query.scope);
  const kinds = query.kind ? [query.kind] : PROBLEM_KINDS;
  const holes = kinds.includes('hole') ? danglingNames(context, disk) : undefined;
  const found = kinds.flatMap((kind) => (kind === 'hole' ? (holes?.found ?? []) : CHECKS[kind](context)));
  const samples = samplesOutOf(read.snapshot, query.scope);
  return {
    snapshot: read.snapshot,
    problems: ranked(found.filter(({ at }) => !samples.has(at.path))),
    doubts: [
      ...sampleDoubts(samples),
      ...readingDoubts(read, query.scope),
      ...uncheckedDoubts(context, kinds),
      ...(holes?.doubts ?? []),
    ],
  };
}

function problemOf(snapshot: Snapshot, found: Ranked): Problem {
  const { kind, key, at, urgency, certain, message, symbol, related } = found;
  return {
    id: `${kind}:${key}`,
    kind,
    urgency,
    score: rounded(found.score),
    certain,
    confidence: rounded(found.confidence),
    ...placeIn(snapshot, at.path, at),
    message,
    ...(symbol && { symbol: symbolRef(snapshot, symbol) }),
    related: pageOf(related, { offset: 0, limit: MOST_RELATED }, (it) => ({
      ...placeIn(snapshot, it.at.path, it.at),
      note: it.note,
    })),
  };
}

export function scan(
  { snapshot, problems: all, doubts }: Scanned,
  query: Paging & { minConfidence?: number },
): Outcome<ScanResult> {
  const { minConfidence = 0 } = query;
  const believed = all.filter(({ confidence }) => confidence >= minConfidence);
  const tally = <Key extends string>(keys: readonly Key[], field: 'kind' | 'urgency'): Record<Key, number> =>
    Object.fromEntries(keys.map((key) => [key, believed.filter((it) => it[field] === key).length])) as Record<
      Key,
      number
    >;
  const problems = pageOf(believed, query, (found) => problemOf(snapshot, found));
  const weak = all.length - believed.length;
  return {
    status: 'ok',
    result: {
      problems,
      kinds: tally(PROBLEM_KINDS, 'kind'),
      urgencies: tally(URGENCIES, 'urgency'),
      certain: believed.filter((it) => it.certain).length,
    },
    confidence: meanConfidence(believed),
    doubts: [
      ...pageDoubts(problems, 'problem'),
      ...doubtIf(
        weak > 0,
        'below-min-confidence',
        `Left out ${count(weak, 'problem')} below confidence ${minConfidence}.`,
      ),
      ...doubts,
    ],
  };
}
