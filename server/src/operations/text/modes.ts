import type { ModesQuestion } from '../../analysis/modes/modes';
import { count, grouped, shortened } from '../../analysis/words';
import type { Page } from '../../model/answer';
import type { Feature, FunctionRef, Mode, ModesResult } from '../../model/modes';
import { faint, type Line, row, section, strong, type View } from './view';

/** Without `--show`, this many of each list; and this many modes with their code and tests. */
const GLIMPSE = 5;

const percent = (share: number) => `${(100 * share).toFixed(1)}%`.padStart(6);
const placeOf = (it: FunctionRef, view: View) => ('file' in it ? view.place(it) : faint('not in the index'));

function some<T>({ items, total }: Page<T>, most: number, name: (item: T) => string): string {
  const names = items.slice(0, most).map((item) => shortened(name(item), 100));
  const more = total - names.length;
  return more > 0 && names.length > 0 ? `${names.join(', ')} and ${grouped(more)} more` : names.join(', ');
}

function modeRow(mode: Mode): Line {
  return row(
    0,
    `${String(mode.number).padStart(3)} ${percent(mode.energy)}`,
    strong(mode.label),
    faint(mode.opposite ? `against ${mode.opposite.label}` : ''),
    faint(`${count(mode.symbols.total, 'function')}, ${count(mode.tests.total, 'test')}`),
  );
}

function glimpseOf({ symbols, tests, files }: Feature, view: View): Line[] {
  const lists = {
    'code ': some(symbols, 4, (it) => it.qualifiedName),
    tests: some(tests, 2, (it) => it.id),
    files: some(files, 3, (it) => view.path(it)),
  };
  return Object.entries(lists).flatMap(([title, text]) => (text ? row(6, faint(title), text) : []));
}

function featureText({ label, symbols, tests, files }: Feature, view: View): Line[] {
  const weight = (value: number) => faint(value.toFixed(2).padStart(5));
  return [
    ...section(
      `Code of "${label}"`,
      symbols.items.map((it) => row(1, weight(it.loading), it.qualifiedName, placeOf(it, view))),
    ),
    ...section(
      'Its tests',
      tests.items.map((it) => row(1, weight(it.score), it.id, it.symbol ? view.place(it.symbol) : '')),
    ),
    ...section(
      'Its files',
      files.items.map((it) => row(1, faint(percent(it.share)), view.path(it))),
    ),
  ];
}

function oneModeText(mode: Mode, view: View): Line[] {
  return [
    row(0, strong(`Mode ${mode.number}: ${mode.label}`), `${percent(mode.energy).trim()} of the energy`),
    ...featureText(mode, view),
    ...(mode.opposite ? ['', 'At its other end:', ...featureText(mode.opposite, view)] : []),
  ];
}

function listsText(result: ModesResult, view: View, show: ModesQuestion['show']): Line[] {
  const list = <T>(name: typeof show, page: Page<T>, title: string, rowOf: (item: T, at: number) => Line) => {
    if (show) return show === name ? [strong(title), ...page.items.map(rowOf)] : [];
    const rows = page.items.slice(0, GLIMPSE).map(rowOf);
    const more = row(1, faint(`${grouped(page.total)} in all; --show ${name ?? ''} lists them`));
    return ['', strong(title), ...rows, ...(page.total > rows.length ? [more] : [])];
  };
  const { cover, order, identical, outliers, core, matrix } = result;
  return [
    ...list(
      'cover',
      cover,
      `Cover: ${grouped(cover.total)} of ${count(matrix.tests, 'test')} are enough to run every function that any does`,
      (id) => row(1, id),
    ),
    ...list('order', order, 'Fail-fast order: each next test runs the most that has not run yet', (it, at) =>
      row(
        1,
        faint(String(order.offset + at + 1)),
        it.id,
        faint(it.adds ? `+${count(it.adds, 'function')}` : ''),
      ),
    ),
    ...list(
      'identical',
      identical,
      identical.total > 0
        ? 'Identical profiles: to review, never to delete, since inputs and assertions may differ'
        : 'No two tests run the same functions',
      ({ functions, tests }) =>
        row(
          1,
          faint(`${count(tests.total, 'test')}, ${count(functions, 'function')}`),
          some(tests, show ? Infinity : 2, (it) => it.id),
        ),
    ),
    ...list(
      'outliers',
      outliers,
      outliers.total > 0 ? 'Outliers: tests that run much that few others do' : 'No test is an outlier',
      (it) =>
        row(1, it.id, faint(`${count(it.functions, 'function')}, ${grouped(it.alone)} run by no other`)),
    ),
    ...list('core', core, 'Functions that the most tests run', (it) =>
      row(1, percent(it.share), it.qualifiedName, placeOf(it, view), faint(count(it.tests, 'test'))),
    ),
  ];
}

export function modesText(result: ModesResult, view: View, { mode, show }: ModesQuestion): Line[] {
  const { dimensionality, exact, matrix, modes } = result;
  if (show) return listsText(result, view, show);
  if (mode !== undefined) return modes.items.flatMap((it) => oneModeText(it, view));
  const size = `${count(matrix.tests, 'test')} × ${count(matrix.functions, 'function')}`;
  const held = `${count(dimensionality, 'mode')} ${dimensionality === 1 ? 'holds' : 'hold'} 90% of the energy`;
  const bound = `it takes ${grouped(dimensionality)} modes or more to hold 90% of the energy`;
  const helpers = `Test code has ${grouped(matrix.helpers)} of the functions. --scope production leaves them out. Those written inside a test do not count towards the cover.`;
  const title = `Dimensionality ${exact ? '' : 'at least '}${grouped(dimensionality)}`;
  return [
    row(0, strong(title), dimensionality > 0 ? `${size}; ${exact ? held : bound}` : size),
    ...(matrix.helpers > 0 ? [faint(helpers)] : []),
    ...section(
      'Modes, with their shares of the energy (--mode N shows one in full)',
      modes.items.flatMap((it, at) => [modeRow(it), ...(at < GLIMPSE ? glimpseOf(it, view) : [])]),
    ),
    ...listsText(result, view, undefined),
  ];
}
