import { scopeName } from '../../analysis/structure/doubts';
import { count, grouped, shortened, someOf } from '../../analysis/words';
import type { Scope, SymbolRef } from '../../model/answer';
import type { ChokePoint, EntryGroup, Hub, OverviewResult, Subsystem } from '../../model/structure';
import { faint, type Line, row, section, strong, type View } from '../text/view';

const MOST_EXAMPLES = 3;

export const ENTRY_TITLES = {
  program: 'Programs',
  route: 'Routes',
  api: 'API',
  framework: 'Framework',
  script: 'Scripts',
  test: 'Tests',
};

export function languagesText({ languages }: OverviewResult): string {
  const withFiles = languages.length > 1;
  return someOf(
    languages.map(({ name, files }) => (withFiles ? `${name} (${count(files, 'file')})` : name)),
    4,
  );
}

function sizeText(overview: OverviewResult): string {
  const { size } = overview;
  const parts = [
    count(size.files, 'file'),
    count(size.lines, 'line'),
    count(size.functions, 'function'),
    count(size.types, 'type'),
  ];
  return `${parts.join(', ')}, in ${languagesText(overview)}`;
}

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

const named = (symbol: SymbolRef, view: View): string[] =>
  symbol.kind === 'module' ? [view.path(symbol)] : [view.name(symbol), view.place(symbol)];

function entryRows({ kind, reason, count: amount, examples }: EntryGroup, view: View): Line[] {
  const shown = examples.slice(0, amount > MOST_EXAMPLES + 1 ? MOST_EXAMPLES : amount);
  return [
    row(
      1,
      strong(ENTRY_TITLES[kind]),
      `${grouped(amount)} × ${reason}`,
      faint(amount > shown.length ? 'such as' : ''),
    ),
    ...shown.map((symbol) => row(2, ...named(symbol, view))),
  ];
}

const hubRow = ({ symbol, users, files }: Hub, view: View): Line =>
  row(1, ...named(symbol, view), faint(`${symbol.kind}, ${count(users, 'user')} in ${count(files, 'file')}`));

const chokeRow = ({ symbol, chains, upstream, downstream }: ChokePoint, view: View): Line =>
  row(
    1,
    ...named(symbol, view),
    faint(`on ${count(chains, 'chain')}, from ${grouped(upstream)} above to ${grouped(downstream)} below`),
  );

function subsystemRows(
  { label, terms, files, lines, cohesion, symbols, uses }: Subsystem,
  view: View,
): Line[] {
  const detail = (title: string, items: string[]): Line[] =>
    items.length > 0
      ? [row(2, faint(title.padEnd(7)), shortened(items.join(title === 'uses' ? '; ' : ', '), 200))]
      : [];
  return [
    row(
      1,
      strong(label),
      faint(`${count(files.total, 'file')}, ${count(lines, 'line')}, ${percent(cohesion)} cohesion`),
    ),
    ...detail('about', terms),
    ...detail(
      'symbols',
      symbols.map((it) => view.name(it)),
    ),
    ...detail(
      'files',
      files.items.slice(0, 3).map((it) => view.path(it)),
    ),
    ...detail(
      'uses',
      uses.slice(0, 2).map((it) => it.label),
    ),
  ];
}

export function overviewText(result: OverviewResult, view: View, { scope }: { scope: Scope }): Line[] {
  const { folder, entryPoints, hubs, chokePoints, subsystems, unconnected } = result;
  const listed = (title: string, total: number, rows: Line[]): Line[] =>
    section(title, total === 0 ? [row(1, faint('None found.'))] : rows);
  const apart = `${count(unconnected, 'file has', 'files have')} no certain link to another, and so no subsystem.`;
  return [
    strong(`${folder === undefined ? '' : `${folder}: `}${sizeText(result)}`),
    faint(`In ${scopeName(scope)}, by certain links only`),
    ...listed(
      'Entry points',
      entryPoints.total,
      entryPoints.items.flatMap((it) => entryRows(it, view)),
    ),
    ...listed(
      'Subsystems: files that mostly use each other',
      subsystems.total,
      subsystems.items.flatMap((it) => subsystemRows(it, view)),
    ),
    ...(unconnected > 0 ? [row(1, faint(apart))] : []),
    ...listed(
      'Hubs: what the most code uses',
      hubs.total,
      hubs.items.map((it) => hubRow(it, view)),
    ),
    ...listed(
      'Choke points: what the most chains of calls pass through',
      chokePoints.total,
      chokePoints.items.map((it) => chokeRow(it, view)),
    ),
  ];
}
