import { setImmediate } from 'node:timers/promises';
import * as z from 'zod';
import { impactFrontier } from '../analysis/focus';
import { onlySymbol, withSymbol } from '../analysis/lookup';
import { cannotTell, doubtIf } from '../analysis/outcome';
import { type Commander, testsFor } from '../analysis/selection/answer';
import { audit, audited } from '../analysis/selection/audit';
import { UNOBSERVED } from '../analysis/selection/choose';
import type { Unit } from '../analysis/selection/suite';
import { count, shortened, someOf } from '../analysis/words';
import { NO_COVERAGE } from '../model/coverage';
import type { TestsResult } from '../model/selection';
import { UsageError } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import { listFields, minConfidenceField, symbolField, unfilteredListFields } from './inputs';
import { defineOperation } from './operation';
import { testCommands, type TestToRun, withHeirs } from './runners/test-commands';
import { auditText, isTooLongToShow, testsText } from './text/selection';
import { inert } from './text/view';

function commanderFor(snapshot: Snapshot): Commander {
  /** With `isWhole`, a file's tests are run by its name, which is shorter and includes those that the graph lacks. */
  const commandsFor = (chosen: readonly Unit[], isWhole: (path: string) => boolean) => {
    const files = new Set<string>();
    const runs = chosen.flatMap(({ row, symbol }) => withHeirs(snapshot, row ?? { symbol }));
    const tests = runs.flatMap((test): TestToRun | [] => {
      const path = test.path ?? test.symbol?.path ?? '';
      const [module] = snapshot.graph.symbolsIn(path);
      if (!module || !isWhole(path)) return test;
      return files.size === files.add(path).size ? [] : { symbol: module, runner: test.runner };
    });
    const { commands, unrunnable } = testCommands(snapshot, tests);
    // A file of base classes is run through their heirs.
    const bases = new Set(
      runs.flatMap(({ heir, symbol }) => (heir && symbol?.path !== heir.path ? symbol?.path : [])),
    );
    return {
      commands,
      unrunnable: unrunnable.filter(({ symbol, heir }) => heir ?? (!symbol || !bases.has(symbol.path))),
    };
  };
  return (chosen, suite) => {
    const isChosen = new Set(chosen.map(({ row, symbol }) => row ?? symbol));
    const partial = new Set(suite.units.flatMap((it) => (isChosen.has(it.row ?? it.symbol) ? [] : it.path)));
    const { commands, unrunnable } = commandsFor(chosen, (path) => !partial.has(path));
    const places = [
      ...new Set(unrunnable.map(({ symbol, path, id = '' }) => symbol?.path ?? path ?? shortened(id, 80))),
    ];
    return {
      commands,
      ...(isTooLongToShow(commands) && { fileCommands: commandsFor(chosen, () => true).commands }),
      doubts: doubtIf(
        places.length > 0,
        'no-command',
        `No known runner runs ${someOf(places)}, so the command lines leave out the tests of ${count(places.length, 'file')}.`,
      ),
    };
  };
}

export const testsOperation = defineOperation({
  name: 'tests',
  description:
    'List the tests to run for a symbol, a file or the current change, with the command that runs them',
  returns:
    '{symbol or change, coverage, suite, counts: {observed, static, both}, ' +
    'tests: Page<SymbolRef & {testId, basis, cause, certain, confidence, depth, via}>, ' +
    'commands: {runner, program, args, folder, display}[], ruledOut, unreached: Page<SymbolRef>, unlinked: Page<{file}>}',
  arguments: ['symbol'],
  input: z.strictObject({
    symbol: symbolField.optional().describe('A symbol or a file. Without it: the current change'),
    base: z.string().min(1).optional().describe('Start the change at the merge base of this and HEAD'),
    staged: z.boolean().optional().describe('Take what is staged as the change'),
    unobserved: z
      .enum(UNOBSERVED)
      .default('certain')
      .describe('Which reaching tests to keep when coverage saw them not running the code'),
    ...listFields,
    scope: listFields.scope.describe('With production, a name means production code first'),
    minConfidence: minConfidenceField
      .default(0)
      .describe('Leave out tests that only weaker guesses lead from'),
  }),
  focus(snapshot, input) {
    const symbol = input.symbol === undefined ? undefined : onlySymbol(snapshot, input.symbol, input.scope);
    if (input.symbol === undefined) return input.precise ? { all: true } : undefined;
    return symbol && { names: impactFrontier(snapshot, symbol, { ...input, scope: 'all' }) };
  },
  async gather({ symbol, base, staged }, session) {
    if (symbol === undefined) return session.change({ base, staged });
    if (base === undefined && !staged) return undefined;
    throw new UsageError('Ask either about a symbol, or about a change with base or staged; not both.');
  },
  run(snapshot, input, _session, change) {
    const commander = commanderFor(snapshot);
    if (!change)
      return withSymbol(snapshot, input.symbol ?? '', input, (it) =>
        testsFor(snapshot, it, input, commander),
      );
    if (!('unavailable' in change)) return testsFor(snapshot, change, input, commander);
    return cannotTell(
      change.unavailable.code,
      `${change.unavailable.message} Name a symbol or a file instead.`,
    );
  },
  text: testsText,
  formats: {
    commands: {
      description: 'a shell script that runs the tests',
      overrides: { limit: 0 },
      render: ({ commands }: TestsResult, _snapshot, doubts) =>
        [
          ...doubts.flatMap(({ code, message }) => (code === 'truncated' ? [] : `# ${inert(message)}`)),
          'failed=0',
          ...commands.map(({ display }) => `${display} </dev/null || failed=1`),
          'exit $failed\n',
        ].join('\n'),
    },
  },
});

export const auditOperation = defineOperation({
  name: 'coverage audit',
  description:
    'Measure how much of what each test executed the graph reaches from it, and how far it over-reaches',
  returns:
    '{tests, functions, executed, found, reached, recall, meanRecall, overReach, precision, absent: {tests, functions}, ' +
    'byLinks: {links, recall, overReach, precision}[], misses: Page<{id, symbol, tests, example}>}',
  arguments: [],
  input: z.strictObject(unfilteredListFields),
  focus: (snapshot, input) => (input.precise && snapshot.coverage ? { all: true } : undefined),
  async gather({ scope }, session, signal) {
    const snapshot = session.latest ?? (await session.refresh());
    const pause = async () => {
      await setImmediate();
      signal?.throwIfAborted();
    };
    return snapshot.coverage && audited(snapshot, snapshot.coverage, scope, pause);
  },
  run: (_snapshot, input, _session, found) =>
    found ? audit(found, input) : cannotTell(NO_COVERAGE.code, NO_COVERAGE.message),
  text: auditText,
});
