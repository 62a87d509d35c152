/** From tests to the command lines that run them. */
import { posix } from 'node:path';
import type { Invocation, RunnerTest, TestCommand } from '../../model/runners';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import { type Claim, Claims } from './claims';
import { commandLine, inShellFolder } from './shell';

/** A graph symbol (a test, a suite, or a test file's module), a row of coverage, or both. `CoveredTest` is one. */
export interface TestToRun {
  symbol?: GraphSymbol;
  id?: string;
  runner?: string;
  /** A workspace path. */
  path?: string;
  /** The class in which the test is to run, when that inherits it. */
  heir?: GraphSymbol;
}

/**
 * A test of a base class runs in each class that inherits it, and perhaps not in its own. A row that names the base
 * may have its name from the function that ran, and so be no id that the runner knows.
 */
export function withHeirs(snapshot: Snapshot, test: TestToRun): TestToRun[] {
  const { graph, testReach, coverage } = snapshot;
  const { symbol, id, runner } = test;
  const heirs = symbol ? testReach.heirsOf(symbol) : [];
  if (!symbol || heirs.length === 0) return [test];
  const idIn = (type: GraphSymbol | undefined): string =>
    [
      snapshot.files.get(type?.path ?? '')?.relativePath,
      ...chainOf(snapshot, type).map(({ name }) => name),
      symbol.name,
    ].join('::');
  const inHeir = (heir: GraphSymbol): TestToRun => ({ symbol, heir, path: heir.path, runner });
  if (id === undefined || (runner === undefined && id === idIn(graph.parentOf(symbol))))
    return [{ symbol }, ...heirs.map(inHeir)];
  const captured = new Set(coverage?.tests.flatMap((row) => (row.symbol === symbol ? row.id : [])));
  const isNew = (heir: GraphSymbol): boolean =>
    !captured.has(idIn(heir)) && graph.implementationsOf(heir).length === 0;
  return [test, ...heirs.filter(isNew).map(inHeir)];
}

/** Below what cmd.exe takes for a line, and Linux for one argument. */
const LONGEST_LINE = process.platform === 'win32' ? 7500 : 100_000;

function chainOf({ graph }: Snapshot, symbol: GraphSymbol | undefined): GraphSymbol[] {
  const chain: GraphSymbol[] = [];
  for (let at = symbol; at && at.id !== at.path; at = graph.parentOf(at)) chain.unshift(at);
  return chain;
}

function runnerTest(snapshot: Snapshot, { symbol, id, heir }: TestToRun, file: SourceFile): RunnerTest {
  const at = id?.indexOf('::') ?? -1;
  return {
    path: file.relativePath,
    captured: at < 0 ? undefined : id?.slice(at + 2),
    inherited: heir !== undefined || (symbol !== undefined && symbol.path !== file.path),
    chain:
      heir && symbol
        ? [...chainOf(snapshot, heir), symbol]
        : chainOf(snapshot, symbol?.path === file.path ? symbol : undefined),
  };
}

function invocations(claim: Claim, tests: RunnerTest[], claims: Claims): Invocation[] {
  const all = claim.runner.commands(tests, claim.folder, claims.readerOf(claim.root));
  const fits = all.every(
    ({ program, args }) => Buffer.byteLength(commandLine(program, args)) <= LONGEST_LINE,
  );
  if (fits || tests.length === 1) return all;
  const half = tests.length >> 1;
  return [tests.slice(0, half), tests.slice(half)].flatMap((some) => invocations(claim, some, claims));
}

/** The commands run at least these tests. `unrunnable` are those whose file is gone, or whose runner is unknown. */
export function testCommands<Test extends TestToRun>(
  snapshot: Snapshot,
  tests: readonly Test[],
): { commands: TestCommand[]; unrunnable: Test[] } {
  const claims = new Claims(snapshot);
  const groups = new Map<string, { claim: Claim; members: RunnerTest[] }>();
  const unrunnable: Test[] = [];
  for (const test of tests) {
    const file = snapshot.files.get(test.path ?? test.symbol?.path ?? '');
    const claim = file && claims.of(file, test.runner);
    if (!claim) {
      unrunnable.push(test);
      continue;
    }
    const key = [claim.root.path, claim.folder, claim.runner.id].join('\0');
    const group = groups.get(key) ?? { claim, members: [] };
    groups.set(key, group);
    group.members.push(runnerTest(snapshot, test, file));
  }
  const commands = [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, { claim, members }]) => {
      const folder = posix.join(claim.root.path, claim.folder);
      const shown = snapshot.roots.length > 1 ? folder : claim.folder;
      members.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
      return invocations(claim, members, claims).map((it) => ({
        runner: claim.runner.id,
        ...it,
        folder,
        display: inShellFolder(shown, commandLine(it.program, it.args)),
      }));
    });
  return { commands, unrunnable };
}
