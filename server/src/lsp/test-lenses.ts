import type { Command } from 'vscode-languageserver/node';
import { rowsRunning } from '../analysis/selection/observed';
import { count } from '../analysis/words';
import { CAPTURE_COMMAND, SHOW_TESTS_COMMAND } from '../model/protocol';
import type { GraphSymbol, Snapshot } from '../model/snapshot';

/** A file that no capture has measured gets one lens, which says so, in place of a count for each function. */
export function withTestLens(snapshot: Snapshot, path: string): GraphSymbol[] {
  const { graph, coverage } = snapshot;
  const functions = graph
    .symbolsIn(path)
    .filter(
      (it) => it.callable && it.kind !== 'route' && !graph.inTest(it) && !snapshot.outlineOf(it).isBodyless,
    );
  const measured = functions.filter((it) => coverage && coverage.stateOf(it) !== 'unmeasured');
  return measured.length > 0 ? measured : functions.slice(0, 1);
}

export function testsLens(snapshot: Snapshot, symbol: GraphSymbol): Command {
  const { coverage } = snapshot;
  if (!coverage) return { title: 'capture coverage to count tests', command: CAPTURE_COMMAND };
  const state = coverage.stateOf(symbol);
  if (state === 'unmeasured') return { title: 'coverage does not measure this file', command: '' };
  const rows = rowsRunning(snapshot, [symbol]);
  const files = rows.filter(({ perFile }) => perFile).length;
  const counts = [
    ...(rows.length > files ? [count(rows.length - files, 'test')] : []),
    ...(files > 0 ? [count(files, 'test file')] : []),
  ].join(' and ');
  const none = coverage.outsideTests(symbol.id)
    ? 'runs only outside tests'
    : state === 'stale'
      ? 'changed since the capture'
      : 'no test runs this';
  const title = counts ? `${counts}${state === 'stale' ? ' · edited since' : ''}` : none;
  return { title, command: SHOW_TESTS_COMMAND, arguments: [symbol.id] };
}
