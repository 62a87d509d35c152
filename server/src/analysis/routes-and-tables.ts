/** Routes with their handlers and clients, and tables with their readers and writers. */
import type { Doubt, Link, Page } from '../model/answer';
import { groundOf, Reason } from '../model/confidence';
import type { RouteEntry, RoutesResult, TableEntry, TablesResult } from '../model/results';
import type { Edge, GraphSymbol, Snapshot } from '../model/snapshot';
import { grouping, linkTo } from './links';
import {
  doubtIf,
  type Filter,
  meanConfidence,
  type Outcome,
  pageDoubts,
  pageOf,
  type Paging,
} from './outcome';
import { bySource, isInScope, isInTest, symbolRef } from './refs';
import { compareText, count } from './words';

type ListQuery = Filter & Paging & { containing?: string };

/** Under each route or table. `callers` lists the rest. */
const LINKS_SHOWN = { offset: 0, limit: 20 };

const pathIn = (name: string): string => name.slice(name.indexOf(' ') + 1);
const isFor = (reason: Reason) => (edge: Edge) => edge.why === groundOf(reason).why;

function listed(snapshot: Snapshot, kind: 'route' | 'table', query: ListQuery): GraphSymbol[] {
  const wanted = query.containing?.toLowerCase() ?? '';
  const inTest = (symbol: GraphSymbol) => Number(isInTest(snapshot, symbol));
  return snapshot.graph
    .symbolsOfKind(kind)
    .filter((it) => [it.name, ...(it.otherNames ?? [])].some((name) => name.toLowerCase().includes(wanted)))
    .filter((it) => isInScope(snapshot, it, query.scope))
    .sort(
      (a, b) =>
        inTest(a) - inTest(b) ||
        compareText(pathIn(a.name).toLowerCase(), pathIn(b.name).toLowerCase()) ||
        bySource(a, b),
    );
}

/** Makes the lists under a page's entries, and keeps count of what they leave out. */
class Lists {
  readonly shown: Link[] = [];
  private weak = 0;
  private cut = 0;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly filter: Filter,
  ) {}

  /** The symbols that the edges come from, production code first. */
  sources(edges: Edge[]): Page<Link> {
    const { snapshot } = this;
    const { groups, leftOut } = grouping(snapshot, edges, 'from', this.filter);
    groups.sort(
      (a, b) =>
        Number(isInTest(snapshot, a.symbol)) - Number(isInTest(snapshot, b.symbol)) ||
        bySource(a.symbol, b.symbol),
    );
    const page = pageOf(groups, LINKS_SHOWN, (group) => linkTo(snapshot, group));
    this.weak += leftOut;
    this.cut += Number(page.truncated);
    this.shown.push(...page.items);
    return page;
  }

  targets(edges: Edge[]): Link[] {
    const links = grouping(this.snapshot, edges, 'to', { scope: 'all', minConfidence: 0 }).groups.map((it) =>
      linkTo(this.snapshot, it),
    );
    this.shown.push(...links);
    return links;
  }

  doubts(): Doubt[] {
    const weak = `Left out ${count(this.weak, 'link')} below confidence ${this.filter.minConfidence}; --min-confidence 0 shows them.`;
    const cut = `${count(this.cut, 'list')} stopped at ${LINKS_SHOWN.limit}; \`callers\` with the symbol's id gives all.`;
    return [
      ...doubtIf(this.weak > 0, 'below-min-confidence', weak),
      ...doubtIf(this.cut > 0, 'truncated-links', cut),
    ];
  }
}

export function routes(snapshot: Snapshot, query: ListQuery): Outcome<RoutesResult> {
  const { graph } = snapshot;
  const lists = new Lists(snapshot, query);
  const page = pageOf(listed(snapshot, 'route', query), query, (route): RouteEntry => ({
    symbol: symbolRef(snapshot, route),
    method: route.name.slice(0, route.name.indexOf(' ')),
    path: pathIn(route.name),
    otherPaths: route.otherNames?.map(pathIn) ?? [],
    handlers: lists.targets(graph.edgesFrom(route).filter(isFor(Reason.Handler))),
    inPlace: graph.handlesInPlace(route),
    clients: lists.sources(graph.edgesTo(route).filter((edge) => !isFor(Reason.Handler)(edge))),
  }));
  const unhandled = page.items.filter(({ handlers, inPlace }) => handlers.length === 0 && !inPlace).length;
  const unprefixed = page.items.filter(({ path }) => path.includes('…')).length;
  return {
    status: 'ok',
    result: { routes: page },
    confidence: meanConfidence(lists.shown),
    doubts: [
      ...pageDoubts(page, 'route'),
      ...lists.doubts(),
      ...doubtIf(
        unhandled > 0,
        'unknown-handler',
        `No handler in the workspace is known for ${count(unhandled, 'route')} here.`,
      ),
      ...doubtIf(
        unprefixed > 0,
        'computed-path',
        `In ${count(unprefixed, 'path')} here, … stands for a part that is computed.`,
      ),
      {
        code: 'by-convention',
        message:
          'Routes are found by the conventions of known frameworks, and clients by their URLs. ' +
          'A route or a URL that is computed at run time is missed, and so is any client outside the workspace.',
      },
    ],
  };
}

export function tables(snapshot: Snapshot, query: ListQuery): Outcome<TablesResult> {
  const lists = new Lists(snapshot, query);
  const page = pageOf(listed(snapshot, 'table', query), query, (table): TableEntry => {
    const edges = snapshot.graph.edgesTo(table);
    return {
      symbol: symbolRef(snapshot, table),
      declarations: lists.sources(edges.filter(isFor(Reason.Declares))),
      readers: lists.sources(edges.filter(isFor(Reason.Reads))),
      writers: lists.sources(edges.filter(isFor(Reason.Writes))),
    };
  });
  return {
    status: 'ok',
    result: { tables: page },
    confidence: meanConfidence(lists.shown),
    doubts: [
      ...pageDoubts(page, 'table'),
      ...lists.doubts(),
      {
        code: 'by-convention',
        message:
          'Tables are found in SQL text and in the models of known ORMs. A name that is computed at run time is ' +
          'missed, and so is a use through a relation or through a row of unknown type.',
      },
    ],
  };
}
