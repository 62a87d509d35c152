/** Edges as the sites that make them. */
import { append } from '../common/collections';
import { isCertain } from '../model/confidence';
import { isCall, Site, SiteKind, type LinkedFile } from '../model/linked';
import type { CallCounts, CallSite, Edge } from '../model/snapshot';
import type { Edges } from './edges';
import type { SymbolTable } from './symbol-table';

/** One edge for each site and target: the surest. In the order of the source. */
export function surest(table: SymbolTable, edges: Edge[]): Edge[] {
  const place = (a: Edge, b: Edge): number =>
    table.fileNumberOf(a.from.node) - table.fileNumberOf(b.from.node) ||
    a.line - b.line ||
    a.column - b.column ||
    (a.to === b.to ? 0 : table.compare(table.get(a.to.node), table.get(b.to.node))) ||
    Number(a.kind === 'reference') - Number(b.kind === 'reference');
  edges.sort((a, b) => place(a, b) || b.confidence - a.confidence || (a.why < b.why ? -1 : 1));
  return edges.filter((edge, at) => at === 0 || place(edges[at - 1] ?? edge, edge) !== 0);
}

export function countCalls(edges: Edges): CallCounts {
  const counts = { sites: 0, certain: 0, ambiguous: 0, outside: 0, unresolved: 0 };
  for (const { linked } of edges.table.files) {
    const outcomes = new Map<number, 'certain' | 'ambiguous'>();
    for (const { node } of linked.symbols) {
      for (const row of edges.rowsFrom(node)) {
        const targets = edges.countAlong(row);
        if (targets === undefined && isCertain(edges.reason(row))) outcomes.set(edges.site(row), 'certain');
        else if (targets !== 0 && !outcomes.has(edges.site(row))) outcomes.set(edges.site(row), 'ambiguous');
      }
    }
    for (let site = 0; site < linked.sites.length / Site.Width; site++) {
      const kind = linked.sites[site * Site.Width + Site.Kind] ?? 0;
      if (!isCall(kind)) continue;
      counts.sites++;
      counts[outcomes.get(site) ?? (kind === SiteKind.OutsideCall ? 'outside' : 'unresolved')]++;
    }
  }
  return counts;
}

export function sitesIn(
  edges: Edges,
  linked: LinkedFile | undefined,
  wanted: (siteKind: number, targets: number) => boolean,
): CallSite[] {
  const { table } = edges;
  if (!linked) return [];
  const calls = new Map<number, Edge[]>();
  for (const { node } of linked.symbols) {
    for (const row of edges.rowsFrom(node)) {
      for (const edge of edges.edgesAlong(row))
        if (edge.kind === 'call') append(calls, edges.site(row), edge);
    }
  }
  const names = linked.names.split('\n');
  const sites: CallSite[] = [];
  for (let site = 0; site < linked.sites.length / Site.Width; site++) {
    const [line = 0, column = 0, kind = 0, owner = 0, name = 0] = linked.sites.subarray(site * Site.Width);
    const found = calls.get(site) ?? [];
    if (!wanted(kind, found.length)) continue;
    const targets = surest(table, found).map(({ to, certain, confidence, evidence, why }) => ({
      symbol: to,
      certain,
      confidence,
      evidence,
      why,
    }));
    targets.sort((a, b) => b.confidence - a.confidence);
    sites.push({
      name: names[name] ?? '',
      line,
      column,
      caller: table.callerOf(table.get(owner), kind),
      targets,
    });
  }
  return sites.sort((a, b) => a.line - b.line || a.column - b.column);
}
