/** A file's sites as objects, for the few files whose sites are added to after they were made. */
import { NO_NODE, Site, Target, type LinkedFile, type LinkedSymbol } from '../../model/linked';

export interface ListedSite {
  line: number;
  column: number;
  kind: number;
  owner: number;
  name: number;
  targets: [node: number, reason: number, detail: number][];
}

type Tables = Pick<LinkedFile, 'sites' | 'targets'>;

/** The names of sites that have none. The second marks those that joining added, and replaces. */
export const UNNAMED = -1;
export const JOINED = -2;

export function siteTo(at: Omit<ListedSite, 'targets'>, nodes: Iterable<number>, reason: number): ListedSite {
  const { line, column, kind, owner, name } = at;
  return {
    line,
    column,
    kind,
    owner,
    name,
    targets: [...new Set(nodes)].map((node) => [node, reason, NO_NODE]),
  };
}

export function listSites({ sites, targets }: Tables): ListedSite[] {
  const list: ListedSite[] = [];
  for (let at = 0; at < sites.length; at += Site.Width) {
    const cell = (column: number): number => sites[at + column] ?? 0;
    list.push({
      line: cell(Site.Line),
      column: cell(Site.Column),
      kind: cell(Site.Kind),
      owner: cell(Site.Owner),
      name: cell(Site.Name),
      targets: [],
    });
  }
  for (let at = 0; at < targets.length; at += Target.Width) {
    const cell = (column: number): number => targets[at + column] ?? 0;
    list[cell(Target.Site)]?.targets.push([cell(Target.Node), cell(Target.Reason), cell(Target.Detail)]);
  }
  return list;
}

/** Puts each owner's sites together, and otherwise keeps their order. */
export function packSites(list: readonly ListedSite[]): Tables {
  const ranks = new Map<number, number>();
  for (const { owner } of list) if (!ranks.has(owner)) ranks.set(owner, ranks.size);
  const [sites, targets]: [number[], number[]] = [[], []];
  list
    .toSorted((a, b) => (ranks.get(a.owner) ?? 0) - (ranks.get(b.owner) ?? 0))
    .forEach(({ line, column, kind, owner, name, targets: rows }, site) => {
      sites.push(line, column, kind, owner, name);
      for (const row of rows) targets.push(site, ...row);
    });
  return { sites: Int32Array.from(sites), targets: Int32Array.from(targets) };
}

/** A symbol that no declaration stands behind. */
export function madeSymbol(
  given: Pick<
    LinkedSymbol,
    'node' | 'id' | 'name' | 'kind' | 'path' | 'line' | 'column' | 'parent' | 'nameNode'
  > &
    Partial<LinkedSymbol>,
): LinkedSymbol {
  return {
    qualifiedName: given.name,
    startLine: given.line,
    endLine: given.line,
    callable: false,
    traits: 0,
    fewest: 0,
    most: -1,
    shape: -1,
    ancestors: undefined,
    constructors: undefined,
    ...given,
  };
}

/** The module stays first, and an added symbol comes after one at the same place. */
export function withSymbols(
  symbols: readonly LinkedSymbol[],
  added: readonly LinkedSymbol[],
): LinkedSymbol[] {
  const rest = [...symbols.slice(1), ...added].sort((a, b) => a.line - b.line || a.column - b.column);
  return [...symbols.slice(0, 1), ...rest];
}
