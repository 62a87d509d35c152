import { scopeName } from '../../analysis/structure/doubts';
import { count, grouped, shortened, someOf } from '../../analysis/words';
import type { Page, Scope, SymbolRef } from '../../model/answer';
import type { ChokePoint, EntryGroup, Hub, OverviewResult, Subsystem } from '../../model/structure';
import { faint, type Line, row, section, strong, type View } from '../text/view';

const MOST_EXAMPLES = 3;
const PACKED_WIDTH = 100;
/** A summary is for reading: of each list it spells out so many, and is brief about the rest. */
export const IN_FULL = 10;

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

const chokeRow = ({ symbol, chains, upstream, downstream, sameChainAs }: ChokePoint, view: View): Line =>
  row(
    1,
    ...named(symbol, view),
    faint(`on ${count(chains, 'chain')}, from ${grouped(upstream)} above to ${grouped(downstream)} below`),
    faint(sameChainAs ? `much as ${view.name(sameChainAs)}` : ''),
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

/** In as few rows as they fit. */
function packed(names: readonly string[]): Line[] {
  const rows: string[] = [];
  for (const name of names) {
    const last = rows.at(-1);
    if (last !== undefined && last.length + name.length < PACKED_WIDTH)
      rows[rows.length - 1] = `${last}; ${name}`;
    else rows.push(name);
  }
  return rows.map((it, at) => row(1, faint(at === 0 ? 'Then' : '    '), faint(it)));
}

function listed<Item>(
  title: string,
  { total, items }: Page<Item>,
  rowsOf: (item: Item) => Line[],
  nameOf: (item: Item) => string,
): Line[] {
  const rows = [...items.slice(0, IN_FULL).flatMap(rowsOf), ...packed(items.slice(IN_FULL).map(nameOf))];
  return section(title, total === 0 ? [row(1, faint('None found.'))] : rows);
}

export function overviewText(result: OverviewResult, view: View, { scope }: { scope: Scope }): Line[] {
  const { folder, entryPoints, hubs, chokePoints, subsystems, unconnected } = result;
  const apart = `${count(unconnected, 'file has', 'files have')} no certain link to another, and so no subsystem.`;
  const nameOf = ({ symbol }: Hub | ChokePoint): string => symbol.qualifiedName;
  return [
    strong(`${folder === undefined ? '' : `${folder}: `}${sizeText(result)}`),
    faint(`In ${scopeName(scope)}, by certain links only`),
    ...listed(
      'Entry points',
      entryPoints,
      (it) => entryRows(it, view),
      (it) => `${grouped(it.count)} × ${it.reason}`,
    ),
    ...listed(
      'Subsystems: files that mostly use each other',
      subsystems,
      (it) => subsystemRows(it, view),
      (it) => it.label,
    ),
    ...(unconnected > 0 ? [row(1, faint(apart))] : []),
    ...listed('Hubs: what the most code uses', hubs, (it) => [hubRow(it, view)], nameOf),
    ...listed(
      'Choke points: what the most chains of calls pass through',
      chokePoints,
      (it) => [chokeRow(it, view)],
      nameOf,
    ),
  ];
}
