import { scopeName } from '../../analysis/structure/doubts';
import { TOP } from '../../analysis/structure/folder-steps';
import { commonFolder, pathBelow } from '../../analysis/structure/folders';
import type { ModulesQuery } from '../../analysis/structure/modules';
import { count, grouped, someOf } from '../../analysis/words';
import type { Page } from '../../model/answer';
import type {
  Coupling,
  Cut,
  Grouping,
  ModuleCycle,
  ModuleEdge,
  ModulesResult,
  Neighbour,
} from '../../model/structure';
import { doubtful, faint, type Line, row, section, strong, type View } from '../text/view';

const MOST_CUTS = 12;
const MOST_MEMBERS = 8;

const KIND_NOTES = { import: '', use: '', lazy: 'lazy', type: 'types only' };
const LOOPS = {
  import: 'through imports that run at load',
  use: 'by using each other’s names',
  lazy: 'through lazy imports, and none at load',
  type: 'only through imports of types',
};
const LEFT_OUT = {
  all: '',
  runtime: ', without type-only imports',
  eager: ', without lazy and type-only imports',
};

const right = (amount: number, width: number): string => grouped(amount).padStart(width);

function cycleTitle({ members, kind, tightest, usual }: ModuleCycle, by: Grouping): string {
  const size = count(members.length, by);
  if (usual) return `${size} that are built as one unit, where a cycle is usual`;
  return `${size}${tightest < members.length ? `, of which ${grouped(tightest)}` : ' that'} loop ${LOOPS[kind]}`;
}

function cutTitle({ cut, exact, atLeast }: ModuleCycle): string {
  const links = count(cut.length, 'link');
  return exact
    ? `Cut ${links}, the fewest possible`
    : `Cut ${links}, the fewest found; no fewer than ${grouped(atLeast)} would do`;
}

function cutRow({ to, kind, site, names, symbols }: Cut, view: View, folder: string): Line {
  const shown = names.slice(0, 3);
  const more = symbols > shown.length ? ` and ${grouped(symbols - shown.length)} more` : '';
  return row(
    3,
    `${view.place(site)} → ${pathBelow(folder, to)}`,
    faint(KIND_NOTES[kind]),
    faint(shown.join(', ') + more),
  );
}

function cycleRows(cycle: ModuleCycle, by: Grouping, view: View, mostCuts: number): Line[] {
  const { members, example, cut, usual, exact } = cycle;
  const folder = commonFolder(members);
  const short = (names: string[]): string[] => names.map((name) => pathBelow(folder, name));
  const heading = row(1, cycleTitle(cycle, by), faint(folder === TOP ? '' : `in ${folder}/`));
  const all = row(2, faint(someOf(short(members), MOST_MEMBERS)));
  if (usual) return [heading, all];
  return [
    heading,
    row(2, short([...example, ...example.slice(0, 1)]).join(' → ')),
    ...(members.length > example.length ? [all] : []),
    row(2, exact ? `${cutTitle(cycle)}:` : doubtful(`${cutTitle(cycle)}:`)),
    ...cut.slice(0, mostCuts).map((it) => cutRow(it, view, folder)),
    ...(cut.length > mostCuts
      ? [row(3, faint(`and ${grouped(cut.length - mostCuts)} more, which --json lists`))]
      : []),
  ];
}

function couplingRow({ from, to, strength, distance, churn, score }: Coupling, width: number): Line {
  const factors = [strength, distance, ...(churn === undefined ? [] : [churn])].join(' × ');
  return row(1, right(score, width), `${from} → ${to}`, faint(factors));
}

function neighbourRows(title: string, page: Page<Neighbour> | undefined, view: View): Line[] {
  const rows = (page?.items ?? []).map(({ name, depth, via, kind, site }) => {
    const isOwnSite = view.path(site) === name;
    const how = depth > 1 ? `${depth} steps, via ${via}` : isOwnSite ? '' : `at ${view.place(site)}`;
    return row(1, isOwnSite && depth === 1 ? view.place(site) : name, faint(how), faint(KIND_NOTES[kind]));
  });
  return section(title, rows);
}

const edgeRow = ({ from, to, kind, links }: ModuleEdge): Line =>
  row(1, `${from} → ${to}`, faint(count(links, 'link')), faint(KIND_NOTES[kind]));

function summary({ by, subject, modules, edges, cycles, usualCycles }: ModulesResult): Line[] {
  const faults = cycles.total - usualCycles;
  const usual =
    usualCycles > 0
      ? `, besides ${grouped(usualCycles)} that ${usualCycles === 1 ? 'is' : 'are'} usual in the language`
      : '';
  const loops = `${faults === 0 ? 'no cycles' : count(faults, 'cycle')}${usual}`;
  if (!subject)
    return [
      strong(`${count(modules.total, by)}, ${count(edges.total, 'dependency', 'dependencies')}, ${loops}`),
    ];
  const { name, fanIn, fanOut, allDependencies, allDependents } = subject;
  return [
    strong(name),
    `Depends on ${count(fanOut, by)} directly (fan-out), and ${grouped(allDependencies)} in all`,
    `Used by ${count(fanIn, by)} directly (fan-in), and ${grouped(allDependents)} in all`,
    `In ${loops}`,
  ];
}

export function modulesText(
  result: ModulesResult,
  view: View,
  { scope, links, limit }: ModulesQuery,
): Line[] {
  const { by, subject, modules, edges, cycles, coupling } = result;
  const hasChurn = coupling.items.some(({ churn }) => churn !== undefined);
  const width = grouped(coupling.items[0]?.score ?? 0).length;
  const fans = modules.items.map(({ name, files, fanIn, fanOut }) =>
    row(1, right(fanIn, 6), right(fanOut, 7), name, faint(by === 'file' ? '' : count(files, 'file'))),
  );
  return [
    ...summary(result),
    faint(`In ${scopeName(scope)}, by imports and certain links${LEFT_OUT[links]}`),
    ...neighbourRows('Dependencies', result.dependencies, view),
    ...neighbourRows('Dependents', result.dependents, view),
    ...section(
      'Cycles',
      cycles.items.flatMap((it) => cycleRows(it, by, view, Math.min(limit, MOST_CUTS))),
    ),
    ...section('  Fan-in  Fan-out', subject && modules.total === 1 ? [] : fans),
    ...section('Dependencies', subject || (by === 'file' && edges.truncated) ? [] : edges.items.map(edgeRow)),
    ...section(
      `Coupling: strength × distance${hasChurn ? ' × churn' : ''}`,
      coupling.items.map((it) => couplingRow(it, width)),
    ),
  ];
}
