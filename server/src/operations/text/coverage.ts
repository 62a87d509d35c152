import { count, grouped } from '../../analysis/words';
import type { Page, SymbolRef } from '../../model/answer';
import type { CaptureImport } from '../../model/capture-book';
import type {
  CoRunResult,
  DriftResult,
  DriftSide,
  Exposure,
  Gap,
  GapsResult,
  RiskResult,
} from '../../model/coverage-results';
import type { CaptureSummary } from '../../model/stored-capture';
import { doubtful, faint, type Line, row, section, strong, type View } from './view';

const titled = <T>(title: string, page: Page<T>, rowOf: (item: T) => Line): Line[] =>
  section(`${title}: ${grouped(page.total)}`, page.items.map(rowOf));

export function captureRow({
  file,
  format,
  runner,
  capturedAt,
  tests,
  functions,
  files,
}: CaptureSummary): Line {
  const size = `${count(tests, 'test')} ran ${count(functions, 'function')}, in ${count(files, 'measured file')}`;
  return row(
    1,
    runner ?? format,
    size,
    faint(`${capturedAt.slice(0, 16).replace('T', ' ')} UTC`),
    faint(file),
  );
}

export function importText({ imported, replaced, kept }: CaptureImport): Line[] {
  return [
    strong('Imported'),
    ...imported.map(captureRow),
    ...section('In place of', replaced.map(captureRow)),
    ...section('Beside', kept.map(captureRow)),
  ];
}

export function gapsText(result: GapsResult, view: View): Line[] {
  const { functions, executed, live, dead, outsideTests, stale } = result;
  const gapRow = ({ symbol, callers, tier }: Gap & { tier?: string }): Line => {
    const size = count(symbol.range.endLine - symbol.range.startLine + 1, 'line');
    return row(
      1,
      view.name(symbol),
      view.place(symbol),
      faint(tier ?? (callers > 0 ? `${count(callers, 'caller')}, ${size}` : size)),
    );
  };
  return [
    strong(`Tests execute ${grouped(executed)} of ${count(functions, 'measured function')}`),
    ...titled('Live, and no test executes them', live, gapRow),
    ...titled('Dead, and no test executes them', dead, gapRow),
    ...titled('Executed only outside the tests', outsideTests, gapRow),
    ...titled('Written or edited since the capture', stale, gapRow),
  ];
}

export function coRunText({ pairs, linked }: CoRunResult, view: View): Line[] {
  const explained = faint(`The graph links ${count(linked, 'other pair')} that run together as much.`);
  if (pairs.total === 0)
    return ['No functions run together without a static link.', ...(linked > 0 ? [explained] : [])];
  const side = (symbol: SymbolRef, tests: number): Line =>
    row(2, view.name(symbol), view.place(symbol), faint(count(tests, 'test')));
  return [
    strong(`Run together with no static link: ${count(pairs.total, 'pair')}`),
    ...(linked > 0 ? [explained] : []),
    '',
    ...pairs.items.flatMap(({ a, b, together, tests, commonCaller }) => [
      row(
        1,
        `together in ${count(together, 'test')}`,
        faint(commonCaller ? `${view.name(commonCaller)} calls both` : ''),
      ),
      side(a, tests.a),
      side(b, tests.b),
    ]),
  ];
}

export function driftText(result: DriftResult, view: View): Line[] {
  const { before, after, gained, lost, changed, testsAdded, testsRemoved } = result;
  const sideRow = (label: string, { file, tests, functions, dimensionality, exact }: DriftSide): Line =>
    row(
      0,
      strong(label),
      `${count(tests, 'test')}, ${count(functions, 'function')}, dimensionality ${exact ? '' : 'at least '}${grouped(dimensionality)}`,
      faint(file),
    );
  const exposureRow = ({ id, symbol, unmeasured, ...tests }: Exposure): Line =>
    row(
      1,
      ...(symbol ? [view.name(symbol), view.place(symbol)] : [id, faint('not in the workspace')]),
      `${grouped(tests.before)} → ${count(tests.after, 'test')}`,
      doubtful(unmeasured ? 'measured in one capture only' : ''),
    );
  const isSame = [gained, lost, changed].every(({ total }) => total === 0);
  return [
    sideRow('Before', before),
    sideRow('After ', after),
    ...(isSame ? ['', 'Every function has as many tests as before.'] : []),
    ...titled('Lost all their tests', lost, exposureRow),
    ...titled('Gained their first tests', gained, exposureRow),
    ...titled('More or fewer tests', changed, exposureRow),
    ...titled('Tests removed', testsRemoved, (id) => row(1, id)),
    ...titled('Tests added', testsAdded, (id) => row(1, id)),
  ];
}

const BASES = {
  coverage: 'the tests that run through them',
  static: 'their static callers',
  mixed: 'their use',
};

export function riskText({ basis, files }: RiskResult, view: View): Line[] {
  if (files.total === 0) return ['No file both has commits and is used by other code.'];
  return [
    strong(`Files by their commits and ${BASES[basis]}`),
    ...files.items.map((file) => {
      const { score, commits, use, tests, untested } = file;
      const usage =
        tests === undefined
          ? count(Math.ceil(use), 'static caller')
          : `${count(tests, 'test')}, ${count(use, 'execution')}`;
      const gap = untested ? count(untested, 'untested function') : '';
      return row(
        1,
        score.toFixed(2),
        view.path(file),
        faint(`${count(commits, 'commit')}, ${usage}`),
        doubtful(gap),
      );
    }),
  ];
}
