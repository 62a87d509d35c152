/** Which sites are worth asking a language server about. */
import { isCertain, isHeld, Reason } from '../model/confidence';
import { NO_NODE, Site, SiteKind, Target, type IndexedFile } from '../model/linked';
import type { FileAnswers, OpenSite } from '../model/snapshot';
import { guessesFor } from './candidates';
import { runs } from './edges';
import type { Structure } from './structure';

/** A site is known by its place, which stands as long as the file's content does. */
export const keyOf = (line: number, column: number): number => line * 2 ** 24 + column;

export type TargetRow = [node: number, reason: number, detail: number];

/** Each of the file's sites, with its targets. */
export function* sitesOf({
  linked,
}: IndexedFile): Generator<{ site: number; cells: Int32Array; rows: TargetRow[] }> {
  const { sites, targets } = linked;
  for (let site = 0, at = 0; site < sites.length / Site.Width; site++) {
    const rows: TargetRow[] = [];
    for (; targets[at + Target.Site] === site; at += Target.Width)
      rows.push([
        targets[at + Target.Node] ?? 0,
        targets[at + Target.Reason] ?? 0,
        targets[at + Target.Detail] ?? 0,
      ]);
    yield { site, cells: sites.subarray(site * Site.Width, (site + 1) * Site.Width), rows };
  }
}

export const isGuess = (reason: number): boolean => reason >= Reason.Name && reason <= Reason.TopLevelName;

/** A certain class leaves its overloaded constructors to choose among. */
export function isSettled(rows: readonly TargetRow[]): boolean {
  return (
    rows.some(([, reason]) => isCertain(reason)) && rows.every(([, reason]) => reason !== Reason.Variant)
  );
}

function namesSomeCallee(structure: Structure, family: string, name: string): boolean {
  const { table } = structure;
  const named = table.nodes.findName(family, name) ?? table.nodes.findName(family, name.toLowerCase());
  return structure.nodesNamed(named ?? NO_NODE).some((node) => {
    const { callable, kind } = table.get(node);
    return callable || kind === 'class';
  });
}

function isWorthAsking(
  structure: Structure,
  family: string,
  kind: number,
  name: string,
  rows: readonly TargetRow[],
): boolean {
  const mayBeNamed = ([node, reason, detail]: TargetRow): boolean => {
    if (reason > Reason.TopLevelName) return false;
    const guessed = isGuess(reason)
      ? guessesFor(structure, reason, node, detail)
      : [structure.table.at(node)];
    // A server can name only a function, not the value in a variable.
    return guessed.some((it) => it && runs(kind, it) && (!isHeld(reason) || it.name === name));
  };
  if (rows.some(mayBeNamed)) return true;
  // Guesses leave out what seems not to fit, and a server may know better.
  return kind === SiteKind.Call && namesSomeCallee(structure, family, name);
}

export function openSitesOf(
  file: IndexedFile,
  structure: Structure,
  answered: FileAnswers | undefined,
  wanted?: (line: number, column: number) => boolean,
): OpenSite[] {
  const names = file.linked.names.split('\n');
  const open = new Map<number, OpenSite>();
  for (const { cells, rows } of sitesOf(file)) {
    const [line = 0, column = 0, kind = 0, , nameAt = 0] = cells;
    const [site, name] = [keyOf(line, column), names[nameAt]];
    if (!name || answered?.has(site) || isSettled(rows) || wanted?.(line, column) === false) continue;
    if (!isWorthAsking(structure, file.family, kind, name, rows)) continue;
    const variants = rows.flatMap(([node, reason]) =>
      reason === Reason.Variant ? (structure.table.at(node)?.id ?? []) : [],
    );
    open.set(site, {
      site,
      name,
      line,
      column,
      variants: [...(open.get(site)?.variants ?? []), ...variants],
    });
  }
  return [...open.values()].sort((a, b) => a.site - b.site);
}
