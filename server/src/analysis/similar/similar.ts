/** Clones: in groups, or of one function. */
import type { Doubt, Scope } from '../../model/answer';
import type { Clone, CloneGroup, SimilarResult } from '../../model/scan';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { type ReadBodies, readFiles, type ReadFunction, readingDoubts } from '../bodies';
import { cannotTell, doubtIf, type Outcome, pageDoubts, pageOf, type Paging, rounded } from '../outcome';
import { bySource, isInScope, symbolRef, titleOf } from '../refs';
import { sampleDoubts, samplesOutOf } from '../structure/samples';
import { count } from '../words';
import { cloneGroups, type Group } from './groups';
import { differences, isExact, isMeaningful, isTrivial, type Printed, scoreOf } from './likeness';

/** Someone who asks about one function can look through more. */
export const DEFAULT_MIN_SCORE = { groups: 0.8, symbol: 0.6 };
const MOST_MEMBERS = 50;

interface SimilarQuery extends Paging {
  scope: Scope;
  minScore?: number;
}

const printed = (read: ReadFunction): Printed[] =>
  read.body.print ? [{ ...read, print: read.body.print }] : [];

function comparable(read: ReadBodies, all: readonly ReadFunction[], scope: Scope) {
  const samples = samplesOutOf(read.snapshot, scope);
  const inScope = all.filter(
    ({ symbol }) => isInScope(read.snapshot, symbol, scope) && !samples.has(symbol.path),
  );
  const large = inScope.filter((it) => !isTrivial(it));
  const functions = large.flatMap(printed);
  const [trivial, broken] = [inScope.length - large.length, large.length - functions.length];
  const doubts: Doubt[] = [
    ...doubtIf(
      trivial > 0,
      'trivial',
      `Left out ${count(trivial, 'function')} too small to be told from chance.`,
    ),
    ...doubtIf(
      broken > 0,
      'bodies-unread',
      `Left out ${count(broken, 'function')} with syntax that was not understood.`,
    ),
    ...sampleDoubts(samples),
    ...readingDoubts(read, scope),
  ];
  return { functions, doubts };
}

const functionsOf = (read: ReadBodies): ReadFunction[] =>
  readFiles(read, 'all').flatMap((it) => it.functions);

function cloneOf(snapshot: Snapshot, first: Printed, other: Printed): Clone {
  return {
    symbol: symbolRef(snapshot, other.symbol),
    exact: isExact(first, other),
    score: rounded(scoreOf(first, other)),
    differs: differences(first, other),
    lines: other.body.lines,
  };
}

function groupOf(snapshot: Snapshot, { members, repeatedLines }: Group): CloneGroup {
  const [first] = members;
  const score = members.reduce((least, it) => Math.min(least, scoreOf(first, it)), 1);
  const likestFirst = members.toSorted((a, b) => scoreOf(first, b) - scoreOf(first, a));
  return {
    exact: score === 1,
    score: rounded(score),
    repeatedLines,
    members: pageOf(likestFirst, { offset: 0, limit: MOST_MEMBERS }, (it) => cloneOf(snapshot, first, it)),
  };
}

export function allClones(read: ReadBodies, query: SimilarQuery): Outcome<SimilarResult> {
  const { functions, doubts } = comparable(read, functionsOf(read), query.scope);
  const all = cloneGroups(functions, query.minScore ?? DEFAULT_MIN_SCORE.groups);
  const groups = pageOf(all, query, (group) => groupOf(read.snapshot, group));
  const isLoose = (query.minScore ?? 1) < DEFAULT_MIN_SCORE.groups;
  return {
    status: 'ok',
    result: { groups },
    confidence: 1,
    doubts: [
      ...pageDoubts(groups, 'group'),
      ...doubtIf(
        isLoose,
        'approximate',
        `Below a score of ${DEFAULT_MIN_SCORE.groups} the search misses more and more pairs. With a symbol, it misses none.`,
      ),
      ...doubts,
    ],
  };
}

export function clonesOf(read: ReadBodies, symbol: GraphSymbol, query: SimilarQuery): Outcome<SimilarResult> {
  const { snapshot } = read;
  const all = functionsOf(read);
  const own = all.find((it) => it.symbol.id === symbol.id);
  const [subject] = own ? printed(own) : [];
  if (!subject) {
    const why = own
      ? 'has syntax that was not understood'
      : 'is no function with a body that Callscope can read';
    return cannotTell('no-body', `${titleOf(symbol)} ${why}, so it cannot be compared.`);
  }
  const { functions, doubts } = comparable(read, all, query.scope);
  const least = query.minScore ?? DEFAULT_MIN_SCORE.symbol;
  // For a trivial body, only the same code is of interest.
  const pool = isTrivial(subject)
    ? all.flatMap(printed).filter((it) => isExact(subject, it) && isInScope(snapshot, it.symbol, query.scope))
    : functions;
  const alike = pool
    .map((other) => ({ other, score: scoreOf(subject, other) }))
    .filter(
      ({ other, score }) => score >= least && other.symbol.id !== symbol.id && isMeaningful(subject, other),
    )
    .sort((a, b) => b.score - a.score || bySource(a.other.symbol, b.other.symbol));
  const similar = pageOf(alike, query, ({ other }) => cloneOf(snapshot, subject, other));
  const small = `${titleOf(symbol)} is so small that only exact copies are listed.`;
  return {
    status: 'ok',
    result: { symbol: symbolRef(snapshot, symbol), similar },
    confidence: 1,
    doubts: [
      ...pageDoubts(similar, 'function'),
      ...(isTrivial(subject)
        ? [{ code: 'trivial', message: small }, ...readingDoubts(read, query.scope)]
        : doubts),
    ],
  };
}
