import type { Link } from '../model/answer';
import type { PathResult, WhyLiveResult } from '../model/results';
import type { Edge, GraphSymbol, Snapshot } from '../model/snapshot';
import { TIER_CONFIDENCE } from './dead-code';
import { linkTo } from './links';
import { doubtIf, type Filter, type Outcome, rounded } from './outcome';
import { symbolRef, titleOf } from './refs';
import { count } from './words';

/** A chain is right only if every step is. */
function chain(snapshot: Snapshot, start: GraphSymbol, why: string, steps: readonly Edge[]) {
  const first: Link = {
    symbol: symbolRef(snapshot, start),
    certain: true,
    confidence: 1,
    evidence: 'scope',
    why,
    sites: [],
    siteCount: 0,
  };
  const guesses = steps.filter((step) => !step.certain);
  const message = `The path has ${count(guesses.length, 'uncertain step')}, so it may never be taken.`;
  return {
    path: [first, ...steps.map((step) => linkTo(snapshot, { symbol: step.to, best: step, edges: [step] }))],
    confidence: rounded(steps.reduce((product, step) => product * step.confidence, 1)),
    doubts: doubtIf(guesses.length > 0, 'uncertain-path', message),
    restsOn: guesses,
  };
}

export function pathBetween(
  snapshot: Snapshot,
  from: GraphSymbol,
  to: GraphSymbol,
  { minConfidence, scope }: Filter,
): Outcome<PathResult> {
  const limits = { minConfidence, production: scope === 'production' };
  const steps = snapshot.graph.pathBetween(from, to, limits);
  if (steps) {
    const { path, ...trust } = chain(snapshot, from, 'The path starts here.', steps);
    return { status: 'ok', result: { path }, ...trust };
  }
  const weak = snapshot.graph.pathBetween(from, to, { ...limits, minConfidence: 0 });
  const back = snapshot.graph.pathBetween(to, from, limits);
  const guessed = `There is a path through guesses below confidence ${minConfidence}; --min-confidence 0 shows it.`;
  const reversed = `There is a path the other way, from ${titleOf(to)} to ${titleOf(from)}.`;
  return {
    status: 'ok',
    result: { path: [] },
    confidence: rounded(1 - (weak?.reduce((product, step) => product * step.confidence, 1) ?? 0)),
    doubts: [
      ...doubtIf(weak !== undefined, 'below-min-confidence', guessed),
      ...doubtIf(back !== undefined, 'reverse-path', reversed),
    ],
    restsOn: weak?.filter((step) => !step.certain),
  };
}

export function whyLive(snapshot: Snapshot, subject: GraphSymbol): Outcome<WhyLiveResult> {
  const symbol = symbolRef(snapshot, subject);
  const live = snapshot.liveness.pathTo(subject);
  if (live) {
    const { path, ...trust } = chain(snapshot, live.entry, `It is ${live.reason}.`, live.steps);
    return { status: 'ok', result: { symbol, live: true, testOnly: live.testOnly, path }, ...trust };
  }
  const likely = snapshot.liveness
    .dead()
    .find((dead) => dead.symbol.id === subject.id && dead.tier === 'likely');
  return {
    status: 'ok',
    result: { symbol, live: false, testOnly: false, path: [] },
    confidence: likely ? TIER_CONFIDENCE.likely : 1,
    doubts: likely ? [{ code: 'likely-dead', message: likely.reason }] : [],
  };
}
