import type { Belief, Doubt, Link, Page } from '../model/answer';
import type { LinksResult } from '../model/results';
import type { Edge, GraphSymbol, Snapshot } from '../model/snapshot';
import {
  doubtIf,
  type Filter,
  meanConfidence,
  type Outcome,
  pageDoubts,
  pageOf,
  type Paging,
} from './outcome';
import { beliefOf, bySource, isInScope, isInTest, siteOf, symbolRef, titleOf } from './refs';
import { count, someOf } from './words';

export type Relation = 'callers' | 'callees' | 'references' | 'implementations';

export const RELATION_NOUNS: Record<Relation, string> = {
  callers: 'caller',
  callees: 'callee',
  references: 'referrer',
  implementations: 'implementation',
};

/** The sites that tie one other symbol to the subject. */
interface Group {
  symbol: GraphSymbol;
  best: Edge;
  edges: Edge[];
}

interface Linked {
  groups: Group[];
  certain: number;
  uncertain: number;
  /** Symbols that have no site at the minimum confidence. */
  leftOut: number;
  weakSites: number;
  /** Every edge in scope, weak or not. */
  edges: Edge[];
}

function surestFirst(a: Belief, b: Belief): number {
  return Number(b.certain) - Number(a.certain) || b.confidence - a.confidence;
}

export function isBelieved(belief: Belief, minConfidence: number): boolean {
  return belief.certain || belief.confidence >= minConfidence;
}

function edgesOf({ graph }: Snapshot, subject: GraphSymbol, relation: Relation): Edge[] {
  switch (relation) {
    case 'callers':
      return graph.edgesTo(subject).filter((edge) => edge.kind === 'call');
    case 'references':
      return graph.edgesTo(subject).filter((edge) => edge.kind === 'reference');
    case 'callees':
      return graph.edgesFrom(subject).filter((edge) => edge.kind === 'call');
    case 'implementations':
      // An implementation's site is its own name.
      return graph.implementationsOf(subject).map(({ symbol: from, ...belief }) => {
        return { ...belief, kind: 'reference', from, to: subject, line: from.line, column: from.column };
      });
  }
}

/** Groups the edges by the symbol at their other end. The lens and the answers both count with this. */
function linked(snapshot: Snapshot, subject: GraphSymbol, relation: Relation, filter: Filter): Linked {
  return grouping(
    snapshot,
    edgesOf(snapshot, subject, relation),
    relation === 'callees' ? 'to' : 'from',
    filter,
  );
}

export function grouping(
  snapshot: Snapshot,
  all: readonly Edge[],
  end: 'from' | 'to',
  filter: Filter,
): Linked {
  const edges = all.filter((edge) => isInScope(snapshot, edge[end], filter.scope));
  const bySymbol = new Map<number, Group>();
  const seen = new Set<number>();
  let weakSites = 0;
  for (const edge of edges) {
    const symbol = edge[end];
    const group = bySymbol.get(symbol.node);
    seen.add(symbol.node);
    if (!isBelieved(edge, filter.minConfidence)) {
      weakSites++;
    } else if (group) {
      group.edges.push(edge);
      if (surestFirst(edge, group.best) < 0) group.best = edge;
    } else {
      bySymbol.set(symbol.node, { symbol, best: edge, edges: [edge] });
    }
  }
  const groups = [...bySymbol.values()];
  const certain = groups.filter((group) => group.best.certain).length;
  const leftOut = seen.size - groups.length;
  return { groups, certain, uncertain: groups.length - certain, leftOut, weakSites, edges };
}

export function linkTo(snapshot: Snapshot, { symbol, best, edges }: Group): Link {
  const sites = edges
    .toSorted((a, b) => surestFirst(a, b) || a.line - b.line || a.column - b.column)
    .map((edge) => ({ ...siteOf(snapshot, edge), ...beliefOf(edge) }));
  return {
    symbol: symbolRef(snapshot, symbol),
    ...beliefOf(best),
    why: best.why,
    sites,
    siteCount: sites.length,
  };
}

/** `3 callers (1 uncertain)`. */
export function countsTitle(counts: { certain: number; uncertain: number }, noun: string): string {
  const total = count(counts.certain + counts.uncertain, noun);
  return counts.uncertain > 0 ? `${total} (${count(counts.uncertain, 'uncertain', 'uncertain')})` : total;
}

function referenceCount(snapshot: Snapshot, subject: GraphSymbol, filter: Filter): number {
  const { edges, weakSites } = linked(snapshot, subject, 'references', filter);
  return edges.length - weakSites;
}

/** The lens: the counts of `callers`, and when there are none, what else holds. */
export function callersTitle(snapshot: Snapshot, subject: GraphSymbol, filter: Filter): string {
  const callers = linked(snapshot, subject, 'callers', filter);
  const title = countsTitle(callers, 'caller');
  if (callers.groups.length > 0) return title;
  if (snapshot.liveness.entryReason(subject)) return `${title} · entry point`;
  const references = referenceCount(snapshot, subject, filter);
  if (references > 0) return `${title} · ${count(references, 'reference')}`;
  return callers.leftOut > 0 ? `${title} · ${count(callers.leftOut, 'weak guess', 'weak guesses')}` : title;
}

export function entryPointDoubts(snapshot: Snapshot, subject: GraphSymbol): Doubt[] {
  const reason = snapshot.liveness.entryReason(subject);
  const message = `${titleOf(subject)} is ${reason}, so code that Callscope cannot see may use it.`;
  return doubtIf(reason !== undefined, 'entry-point', message);
}

function uncalledDoubts(snapshot: Snapshot, subject: GraphSymbol, filter: Filter): Doubt[] {
  const references = referenceCount(snapshot, subject, filter);
  const used = `${titleOf(subject)} has ${count(references, 'reference')}, so it is used without a known call`;
  return [
    ...entryPointDoubts(snapshot, subject),
    ...doubtIf(references > 0, 'has-references', `${used}; \`references\` shows where.`),
  ];
}

function unresolvedDoubts(snapshot: Snapshot, subject: GraphSymbol): Doubt[] {
  const calls = snapshot.graph
    .unresolvedCallsIn(subject.path)
    .filter(({ caller }) => caller.node === subject.node);
  const named = calls.map((call) => `${call.name || 'an expression'} (line ${call.line})`);
  const unknown = `No target is known for ${count(calls.length, 'call')}: ${someOf(named, 5)}`;
  return doubtIf(calls.length > 0, 'unresolved-calls', `${unknown}. A declared type may settle that.`);
}

function weakDoubts({ leftOut, weakSites }: Linked, noun: string, minConfidence: number): Doubt[] {
  const guesses = `Left out ${count(weakSites, 'guess', 'guesses')} below confidence ${minConfidence}`;
  const adding = leftOut > 0 ? `, which would add ${count(leftOut, noun)}` : '';
  return doubtIf(
    weakSites > 0,
    'below-min-confidence',
    `${guesses}${adding}; --min-confidence 0 shows them.`,
  );
}

export function links<Name extends Relation>(
  snapshot: Snapshot,
  subject: GraphSymbol,
  relation: Name,
  query: Filter & Paging,
): Outcome<LinksResult<Name>> {
  const found = linked(snapshot, subject, relation, query);
  const { groups, certain, uncertain, leftOut } = found;
  const inTest = (group: Group) => Number(isInTest(snapshot, group.symbol));
  // Callees read best in the order in which they are called.
  const byPlace = (a: Group, b: Group) =>
    (relation === 'callees' && (a.best.line - b.best.line || a.best.column - b.best.column)) ||
    bySource(a.symbol, b.symbol);
  groups.sort((a, b) => inTest(a) - inTest(b) || surestFirst(a.best, b.best) || byPlace(a, b));

  const page = pageOf(groups, query, (group) => linkTo(snapshot, group));
  const noun = RELATION_NOUNS[relation];
  const listed = { [relation]: page } as Record<Name, Page<Link>>;
  return {
    status: 'ok',
    result: { symbol: symbolRef(snapshot, subject), certain, uncertain, leftOut, ...listed },
    confidence: meanConfidence(groups.map((group) => group.best)),
    doubts: [
      ...pageDoubts(page, noun),
      ...weakDoubts(found, noun, query.minConfidence),
      ...(relation === 'callers' && groups.length === 0 ? uncalledDoubts(snapshot, subject, query) : []),
      ...(relation === 'callees' ? unresolvedDoubts(snapshot, subject) : []),
    ],
    restsOn: found.edges.filter((edge) => !edge.certain),
  };
}
