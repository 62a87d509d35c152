/** The answer of `tests`. */
import { posix } from 'node:path';
import type { Doubt } from '../../model/answer';
import type { Change } from '../../model/change';
import { type Basis, CAUSES, type SelectedTest, type TestsResult } from '../../model/selection';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { Follow } from '../../model/test-reach';
import { doubtIf, meanConfidence, type Outcome, pageDoubts, pageOf, type Paging, rounded } from '../outcome';
import { anyFileRef, bySource, symbolRef, titleOf } from '../refs';
import { compareText, count, shortened, someOf } from '../words';
import { type Choice, Chooser, type Choosing } from './choose';
import { observedTest } from './observed';
import { followOtherFiles, type OtherFiles } from './other-files';
import type { Suite, Unit } from './suite';
import { type Touched, touchedByChange, touchedBySymbol } from './touched';

/** Gives the command lines for some tests, with a doubt about those that none runs. */
export type Commander = (
  chosen: readonly Unit[],
  suite: Suite,
) => Pick<TestsResult, 'commands' | 'fileCommands'> & { doubts: Doubt[] };

const FROM_GRAPH: Doubt = {
  code: 'tests-from-graph',
  message:
    'No coverage is imported, so these come from the call graph alone: it chooses more tests than need to run, and ' +
    'misses calls by computed names. `callscope coverage capture` records what each test runs.',
};

const basisOf = ({ observed, trace }: Choice): Basis => (observed ? (trace ? 'both' : 'observed') : 'static');
const confidenceOf = ({ observed, cause, trace }: Choice): number =>
  observed || cause === 'itself' ? 1 : (trace?.confidence ?? 0);

const byUrgency = (a: Choice, b: Choice): number =>
  confidenceOf(b) - confidenceOf(a) ||
  CAUSES.indexOf(a.cause) - CAUSES.indexOf(b.cause) ||
  (a.trace?.depth ?? 0) - (b.trace?.depth ?? 0) ||
  compareText(a.path ?? '', b.path ?? '') ||
  (a.symbol?.line ?? 0) - (b.symbol?.line ?? 0) ||
  compareText(a.row?.id ?? '', b.row?.id ?? '');

function presented(snapshot: Snapshot, choice: Choice): SelectedTest {
  const { row, symbol, cause, trace } = choice;
  const confidence = confidenceOf(choice);
  return {
    ...(row ? observedTest(snapshot, row) : symbolRef(snapshot, symbol)),
    basis: basisOf(choice),
    cause,
    certain: confidence === 1,
    confidence: rounded(confidence),
    ...(trace && { depth: trace.depth, via: trace.via.id }),
  };
}

function unreachedOf(snapshot: Snapshot, { code, loaded }: Touched, suite: Suite): GraphSymbol[] {
  const { coverage, graph, testReach } = snapshot;
  const unseen = [...code, ...loaded].filter(
    (it) =>
      (it.kind === 'module' || (it.callable && !graph.inTest(it))) &&
      !coverage?.testsOf(it).length &&
      !coverage?.outsideTests(it.id),
  );
  if (unseen.length === 0) return [];
  const starts = suite.units.flatMap(({ symbol, path }) => symbol ?? graph.symbolsIn(path ?? '').slice(0, 1));
  const reached = testReach.spreader(Follow.Running | Follow.Loading)([[...starts, ...testReach.testsIn()]]);
  return unseen.filter(({ node }) => !reached[node]).sort(bySource);
}

/** A test that starts the program as a process of its own has no link to the code. */
function blindFiles({ graph, testReach, files }: Snapshot, suite: Suite, chosen: readonly Unit[]): string[] {
  const isChosen = new Set(chosen.map(({ row, symbol }) => row ?? symbol));
  const paths = new Set(
    suite.units.flatMap(({ row, symbol, path }) =>
      row?.functions.length || isChosen.has(row ?? symbol) ? [] : (path ?? []),
    ),
  );
  if (paths.size === 0) return [];
  const modules = [...files.values()].flatMap(({ path, role }) =>
    role.test ? [] : graph.symbolsIn(path).slice(0, 1),
  );
  const linked = testReach.walkBack(modules, { links: Follow.Import });
  const callsCode = (path: string) =>
    graph
      .callSitesIn(path)
      .some(({ targets }) => targets.some((it) => it.certain && !graph.inTest(it.symbol)));
  return [...paths].filter((path) => !linked.has(path) && !callsCode(path)).sort();
}

function otherFileDoubts({ configuration, unlinked }: OtherFiles): Doubt[] {
  return [
    ...doubtIf(
      configuration.length > 0,
      'configuration-changed',
      `${someOf(configuration)} can change what any test does, so all the tests beside and below are chosen.`,
    ),
    ...doubtIf(
      unlinked.length > 0,
      'unlinked-files',
      `No source names ${someOf(unlinked)}, which changed too. If a test reads such a file, run the whole suite.`,
    ),
  ];
}

export function testsFor(
  snapshot: Snapshot,
  subject: GraphSymbol | Change,
  query: Choosing & Paging,
  commandsFor: Commander,
): Outcome<TestsResult> {
  const { coverage } = snapshot;
  const isChange = 'files' in subject;
  const touched = isChange ? touchedByChange(subject, snapshot) : touchedBySymbol(snapshot, subject);
  const others = isChange
    ? followOtherFiles(subject, touched, snapshot)
    : { configuration: [], unlinked: [] };
  const folders = others.configuration.map((path) =>
    posix.join(posix.dirname(path), '/').replace(/^\.\//, ''),
  );
  const chooser = new Chooser(snapshot, touched, query);
  const { suite, leftOut } = chooser;
  const chosen = chooser.choose((path = '') => folders.some((it) => path.startsWith(it))).sort(byUrgency);

  const counts = { observed: 0, static: 0, both: 0 };
  for (const choice of chosen) counts[basisOf(choice)]++;
  const tests = pageOf(chosen, query, (it) => presented(snapshot, it));
  const missed = unreachedOf(snapshot, touched, suite);
  const isAnything = touched.code.size + touched.loaded.size + touched.removed.size > 0;
  const blind = isAnything ? blindFiles(snapshot, suite, chosen) : [];
  const { doubts, ...commands } = commandsFor(chosen, suite);
  const side = { ...query, offset: 0 };
  return {
    status: 'ok',
    result: {
      ...(isChange
        ? { change: { base: [...subject.bases.values()][0], files: subject.files.length } }
        : { symbol: symbolRef(snapshot, subject) }),
      coverage: coverage !== undefined,
      suite: suite.units.length,
      counts,
      tests,
      ...commands,
      ruledOut: leftOut.ruledOut,
      unreached: pageOf(missed, side, (it) => symbolRef(snapshot, it)),
      unlinked: pageOf(others.unlinked, side, (it) => anyFileRef(snapshot, it)),
    },
    confidence: meanConfidence(chosen.map((it) => ({ confidence: confidenceOf(it) }))),
    doubts: [
      ...(isChange ? subject.doubts : []),
      ...pageDoubts(tests, 'test'),
      ...doubts,
      ...(coverage?.doubts() ?? [FROM_GRAPH]),
      ...doubtIf(
        suite.units.length === 0,
        'no-tests',
        'No tests were found; `tests` in callscope.json says which files hold them.',
      ),
      ...otherFileDoubts(others),
      ...doubtIf(
        missed.length > 0 && suite.units.length > 0,
        'no-test-found',
        `No test was found for ${someOf(missed.map((it) => shortened(titleOf(it), 80)))}.`,
      ),
      ...doubtIf(
        blind.length > 0,
        'unlinked-tests',
        `The tests in ${someOf(blind)} have no sure link to any code. If they start the program, run them all.`,
      ),
      ...doubtIf(
        !isChange && subject.kind === 'module' && !snapshot.graph.inTest(subject),
        'importers-left-out',
        'Tests that only import the file are left out. After an edit of its top level, `callscope tests` adds them.',
      ),
      ...doubtIf(
        leftOut.ruledOut > 0,
        'ruled-out',
        `Left out ${count(leftOut.ruledOut, 'test')} that the graph leads from, and that the capture saw not running it; --unobserved all adds them.`,
      ),
      ...doubtIf(
        leftOut.weak > 0,
        'below-min-confidence',
        `Left out ${count(leftOut.weak, 'test')} that only chains below confidence ${query.minConfidence} lead from; --min-confidence 0 follows them.`,
      ),
    ],
  };
}
