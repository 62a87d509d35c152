/** Passes over every link of a snapshot, for analyses of the whole. */
import { isCertain, Reason } from '../model/confidence';
import { Site, Target, type IndexedFile } from '../model/linked';
import { type FileLoads, Lost } from '../model/loads';
import type { Guess, GuessVisitor, LinkVisitor } from '../model/snapshot';
import { type Edges, runs } from './edges';
import { Row } from './site-rows';
import type { SymbolTable } from './symbol-table';

/** Reads the files' own targets, so no fan is worked out. */
export function walkCertain(table: SymbolTable, files: readonly IndexedFile[], visit: LinkVisitor): void {
  for (const { linked } of files) {
    const { sites, targets } = linked;
    for (let at = 0; at < targets.length; at += Target.Width) {
      if (!isCertain(targets[at + Target.Reason] ?? Reason.Name)) continue;
      const to = table.at(targets[at + Target.Node] ?? -1);
      if (!to) continue;
      const site = (targets[at + Target.Site] ?? 0) * Site.Width;
      const kind = sites[site + Site.Kind] ?? 0;
      const owner = table.get(sites[site + Site.Owner] ?? 0);
      const isCall = runs(kind, to);
      const from = isCall ? table.callerOf(owner, kind) : owner;
      visit(from, to, isCall, sites[site + Site.Line] ?? 0, sites[site + Site.Column] ?? 0);
    }
  }
}

function guessesAlong(edges: Edges, row: number, minConfidence: number): Guess[] {
  return edges
    .edgesAlong(row)
    .filter(({ certain, confidence }) => !certain && confidence >= minConfidence)
    .map(({ to, kind, confidence, evidence }) => ({ to, isCall: kind === 'call', confidence, evidence }))
    .sort(
      (a, b) =>
        b.confidence - a.confidence ||
        edges.table.compare(edges.table.get(a.to.node), edges.table.get(b.to.node)),
    );
}

export function walkUncertain(
  edges: Edges,
  files: readonly IndexedFile[],
  minConfidence: number,
  visit: GuessVisitor,
): void {
  const everywhere = new Map<number, Guess[]>();
  for (const { linked } of files) {
    const inFile = new Map<number, Guess[]>();
    for (const owner of linked.symbols) {
      for (const row of edges.rowsFrom(owner.node)) {
        const to = edges.wiring.sites.cell(row, Row.To);
        const reason = edges.reason(row);
        if (to >= 0 && isCertain(reason)) continue;
        const site = edges.site(row) * Site.Width;
        const kind = linked.sites[site + Site.Kind] ?? 0;
        const known = edges.isTaught(row) ? undefined : edges.isNarrowed(row) ? inFile : everywhere;
        const key = (to * 32 + reason) * 8 + kind;
        const guesses = known?.get(key) ?? guessesAlong(edges, row, minConfidence);
        known?.set(key, guesses);
        const [surest] = guesses;
        if (!surest) continue;
        const from = surest.isCall ? edges.table.callerOf(owner, kind) : owner;
        visit(from, guesses, linked.sites[site + Site.Line] ?? 0, linked.sites[site + Site.Column] ?? 0);
      }
    }
  }
}

export function loadsOf({ nodes }: SymbolTable, file: IndexedFile | undefined): FileLoads {
  const { loads = [], reflections = [] } = file?.linked ?? {};
  const computed = reflections.flatMap((it) => (it.among === 'modules' ? it.prefix : []));
  const found: FileLoads = { files: [], folders: [], missing: 0, guessed: 0, computed };
  for (const [to, line, timing] of loads) {
    if (typeof to === 'string') found.folders.push({ path: to, line });
    else if (to === Lost.Missing) found.missing++;
    else if (to === Lost.Guessed) found.guessed++;
    else found.files.push({ path: nodes.keyAt(to) ?? '', line, timing });
  }
  return found;
}
