/** Functions that a change wrote or edited, and that no test runs. Never proven: a capture is of one run. */
import type { Coverage } from '../../model/coverage';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { Follow } from '../../model/test-reach';
import { shortTitleOf } from '../dead-code';
import { doubtIf } from '../outcome';
import { rowsRunning } from '../selection/observed';
import { count } from '../words';
import type { Checked, Found, ReviewContext } from './context';

/** Set by judgement, and not measured. */
const CONFIDENCE = { captured: 0.9, capturedBefore: 0.7 };

type Verdict = { message: string; confidence: number } | 'tested' | 'unknown';

/** Whether a test can now get to a function: from its own code, or through code that it ran and that was edited since. */
function hasNewWayIn(after: Snapshot, coverage: Coverage, symbol: GraphSymbol): boolean {
  let isFound = false;
  after.testReach.walkBack([symbol], {
    links: Follow.Running | Follow.Loading,
    passes(user) {
      const state = user.callable && user.kind !== 'test' ? coverage.stateOf(user) : 'unmeasured';
      const hasRun =
        state === 'stale' && (coverage.testsOf(user).length > 0 || !!coverage.outsideTests(user.id));
      isFound ||= user.kind === 'test' || hasRun;
      // Code that stands as it was captured did not call it then, and will not now.
      return !isFound && (state === 'stale' || state === 'unmeasured');
    },
  });
  return isFound;
}

function verdictOn(after: Snapshot, coverage: Coverage, symbol: GraphSymbol, isNew: boolean): Verdict {
  const state = coverage.stateOf(symbol);
  if (state === 'unmeasured') return 'unknown';
  if (state === 'executed' || rowsRunning(after, [symbol]).length > 0 || coverage.outsideTests(symbol.id))
    return 'tested';
  const name = shortTitleOf(symbol);
  if (state === 'not-executed')
    return { message: `No test ran ${name} in the imported coverage.`, confidence: CONFIDENCE.captured };
  if (hasNewWayIn(after, coverage, symbol)) return 'unknown';
  const message = isNew
    ? `${name} is newer than the coverage, and nothing that tests ran is known to call it.`
    : `No test ran ${name} when coverage was captured, which was before this edit.`;
  return { message, confidence: CONFIDENCE.capturedBefore };
}

/** What `dead` reports is not reported again. */
export function untested(context: ReviewContext, dead: readonly Found[]): Checked {
  const { after, symbols } = context;
  const { coverage } = after;
  if (!coverage) return { found: [] };
  const { graph, files } = after;
  const verdicts = new Map<GraphSymbol, Verdict>();
  for (const { fate, after: now } of symbols.all) {
    if (!now?.callable || (fate !== 'added' && fate !== 'changed') || graph.inTest(now)) continue;
    if (files.get(now.path)?.role.generated || after.outlineOf(now).isBodyless) continue;
    verdicts.set(now, verdictOn(after, coverage, now, fate === 'added'));
  }
  const deadIds = new Set(dead.map(({ cause }) => cause));
  const isReported = (it: GraphSymbol | undefined): boolean =>
    !!it && (deadIds.has(it.id) || typeof verdicts.get(it) === 'object' || isReported(graph.parentOf(it)));
  const found = [...verdicts].flatMap(([symbol, verdict]): Found[] => {
    if (typeof verdict === 'string' || deadIds.has(symbol.id) || isReported(graph.parentOf(symbol)))
      return [];
    const evidence = [context.quote('after', symbol)];
    return [{ kind: 'untested', at: symbol, cause: symbol.id, proven: false, ...verdict, evidence }];
  });
  const unknown = [...verdicts.values()].filter((it) => it === 'unknown').length;
  return {
    found,
    doubts: doubtIf(
      unknown > 0,
      'untested-unknown',
      `The coverage cannot tell whether tests run ${count(unknown, 'changed function')}. A new capture would.`,
    ),
  };
}
