import { isCertain, Reason } from '../model/confidence';
import { Trait } from '../model/facts';
import type { Lesson } from '../model/feedback';
import { NAME_SPACES, tableId } from '../model/joins';
import { isCall, Site, SiteKind, type IndexedFile, type LinkedSymbol } from '../model/linked';
import type { FileLoads } from '../model/loads';
import type {
  CallCounts,
  CallSite,
  Dependent,
  Edge,
  Explained,
  Graph,
  GraphSymbol,
  GuessVisitor,
  LinkVisitor,
} from '../model/snapshot';
import { candidatesOf } from './candidates';
import { edgeOfStep, walkBack, type Limits, type Step } from './dependents';
import { Edges, explain } from './edges';
import type { Fans } from './fans';
import { edgesInto } from './focused-edges';
import { append } from './groups';
import { has, symbolWithId, type SymbolTable } from './symbol-table';
import { usesAmong } from './uses';
import { loadsOf, walkCertain, walkUncertain } from './walks';

/** One edge for each site and target: the surest. In the order of the source. */
function surest(table: SymbolTable, edges: Edge[]): Edge[] {
  const place = (a: Edge, b: Edge): number =>
    table.fileNumberOf(a.from.node) - table.fileNumberOf(b.from.node) ||
    a.line - b.line ||
    a.column - b.column ||
    (a.to === b.to ? 0 : table.compare(table.get(a.to.node), table.get(b.to.node))) ||
    Number(a.kind === 'reference') - Number(b.kind === 'reference');
  edges.sort((a, b) => place(a, b) || b.confidence - a.confidence || (a.why < b.why ? -1 : 1));
  return edges.filter((edge, at) => at === 0 || place(edges[at - 1] ?? edge, edge) !== 0);
}

/** About as many questions, each answered from its own files, as it costs to work out every edge once. */
const MOST_FOCUSED_QUESTIONS = 24;

export class CallGraph implements Graph {
  private built: Edges | undefined;
  private counts: CallCounts | undefined;
  private focusedQuestions = 0;

  constructor(
    readonly table: SymbolTable,
    private readonly files: ReadonlyMap<string, IndexedFile>,
    private readonly getFans: () => Fans,
    private readonly lessons: readonly Lesson[],
  ) {}

  get edges(): Edges {
    return (this.built ??= new Edges(this.table, this.getFans().wire(this.table), {
      all: this.lessons,
      files: this.files,
    }));
  }

  *symbols(): Iterable<GraphSymbol> {
    for (const { linked } of this.table.files) yield* linked.symbols;
  }

  symbolsEndingIn(name: string): GraphSymbol[] {
    const { table } = this;
    const { structure } = this.getFans();
    // A language that ignores case keeps its names in lower case.
    const folded = name.toLowerCase();
    const endsIn = (key: string, end: string): boolean =>
      key.endsWith(end) && '/.'.includes(key.at(-end.length - 1) ?? ' ');
    return table.nodes
      .namesWhere((key) => endsIn(key, name) || (folded !== name && endsIn(key, folded)))
      .flatMap((nameNode) => structure.nodesNamed(nameNode).map((node) => table.get(node)))
      .filter((symbol) => symbol.name.endsWith(name))
      .sort(table.compare);
  }

  symbolsOfKind(kind: 'route' | 'table'): GraphSymbol[] {
    const { table } = this;
    const { structure } = this.getFans();
    const space = `/${NAME_SPACES[kind]}/`;
    return table.nodes
      .namesWhere((key) => key.startsWith(space))
      .flatMap((nameNode) => structure.nodesNamed(nameNode).map((node) => table.get(node)))
      .sort(table.compare);
  }

  symbolsIn(path: string): readonly LinkedSymbol[] {
    return this.files.get(path)?.linked.symbols ?? [];
  }

  symbolById(id: string): GraphSymbol | undefined {
    const isTable = id === tableId(id.slice(id.indexOf(':') + 1));
    return (
      symbolWithId(this.files, id) ??
      (isTable ? this.symbolsOfKind('table').find((it) => it.id === id) : undefined)
    );
  }

  inTest({ node }: GraphSymbol): boolean {
    return this.table.inTest(this.table.get(node));
  }

  handlesInPlace({ node }: GraphSymbol): boolean {
    return has(this.table.get(node), Trait.Handed);
  }

  parentOf({ node }: GraphSymbol): GraphSymbol | undefined {
    return this.table.at(this.table.get(node).parent);
  }

  familyOf({ node }: GraphSymbol): ReturnType<Graph['familyOf']> {
    const { table } = this;
    const relatives = [...this.getFans().structure.familyOf(table.get(node))].flatMap(
      (it) => table.at(it) ?? [],
    );
    return { relatives, hasOutsideBase: relatives.some((it) => has(it, Trait.OutsideBase)) };
  }

  edgesTo({ node }: GraphSymbol): Edge[] {
    const edges = this.focusedOn(node) ?? this.edges;
    const isKept = (row: number): boolean => edges.lessonAt(row, node) !== false;
    const found = edges
      .rowsTo(node)
      .filter(isKept)
      .map((row) => edges.edge(row, undefined));
    for (const member of edges.membershipsOf(node)) {
      for (const row of edges.rowsToFan(member.fan)) if (isKept(row)) found.push(edges.edge(row, member));
    }
    return surest(this.table, found);
  }

  edgesFrom({ node, path }: GraphSymbol): Edge[] {
    const { edges } = this;
    // A call belongs to the function around it, though it may stand in a variable's initialiser or a decorator.
    const owners = this.symbolsIn(path).filter(
      (it) =>
        it.node === node ||
        [SiteKind.Call, SiteKind.Decorate].some((kind) => this.table.callerOf(it, kind).node === node),
    );
    const all = owners.flatMap((owner) => edges.rowsFrom(owner.node).flatMap((row) => edges.edgesAlong(row)));
    return surest(
      this.table,
      all.filter(({ from }) => from.node === node),
    );
  }

  unresolvedCallsIn(path: string): CallSite[] {
    return this.sitesIn(
      path,
      (kind, targets) => targets === 0 && isCall(kind) && kind !== SiteKind.OutsideCall,
    );
  }

  callSitesIn(path: string): CallSite[] {
    return this.sitesIn(path, (_, targets) => targets > 0);
  }

  implementationsOf({ node }: GraphSymbol): (Explained & { symbol: GraphSymbol })[] {
    const { table } = this;
    const { structure } = this.getFans();
    const subject = structure.table.get(node);
    const declared = [...structure.descendantsOf(node).map((it) => it.node), ...structure.overridesOf(node)];
    const beliefs = new Map(declared.map((it) => [it, explain(Reason.Declared)]));
    const members = structure.isMember(subject)
      ? [subject]
      : structure.membersOf(subject).filter(({ callable }) => callable);
    for (const member of members) {
      const detail = member !== subject ? node : member.shape >= 0 ? member.node : member.parent;
      for (const match of candidatesOf(structure, {
        reason: Reason.Override,
        node: member.node,
        detail,
        fromTest: true,
      })) {
        const symbol = table.get(match.node);
        const whole = member === subject ? symbol : table.at(symbol.parent);
        const fits =
          match.reason === Reason.Structural &&
          (member === subject || whole?.kind === 'class' || whole?.kind === 'variable');
        if (whole && fits && !beliefs.has(whole.node)) beliefs.set(whole.node, explain(Reason.Structural));
      }
    }
    return [...beliefs]
      .map(([it, belief]) => ({ ...belief, symbol: table.get(it) }))
      .sort((a, b) => table.compare(a.symbol, b.symbol));
  }

  dependentsOf(symbol: GraphSymbol, limits: Limits): Dependent[] {
    return this.nearestFirst(this.walkFrom(symbol, limits));
  }

  dependentsOfAll(symbols: readonly GraphSymbol[], limits: Limits): Dependent[] {
    const starts = symbols.map(({ node }) => this.table.get(node));
    return starts.length > 0 ? this.nearestFirst(walkBack(this.edges, undefined, starts, limits)) : [];
  }

  edgeOf(dependent: Dependent): Edge {
    return edgeOfStep(this.edges, dependent as Step);
  }

  pathBetween(from: GraphSymbol, to: GraphSymbol, limits: Omit<Limits, 'depth'>): Edge[] | undefined {
    const origin = this.table.get(to.node);
    const path: Edge[] = [];
    let step = walkBack(this.edges, origin, [origin], { ...limits, depth: Infinity }).get(from.node);
    if (!step) return from.node === to.node ? path : undefined;
    for (; step.previous; step = step.previous) path.push(edgeOfStep(this.edges, step));
    return path;
  }

  callCounts(): CallCounts {
    if (this.counts) return this.counts;
    const { edges } = this;
    const counts = { sites: 0, certain: 0, ambiguous: 0, outside: 0, unresolved: 0 };
    for (const { linked } of this.table.files) {
      const outcomes = new Map<number, 'certain' | 'ambiguous'>();
      for (const { node } of linked.symbols) {
        for (const row of edges.rowsFrom(node)) {
          const targets = edges.countAlong(row);
          if (targets === undefined && isCertain(edges.reason(row))) outcomes.set(edges.site(row), 'certain');
          else if (targets !== 0 && !outcomes.has(edges.site(row)))
            outcomes.set(edges.site(row), 'ambiguous');
        }
      }
      for (let site = 0; site < linked.sites.length / Site.Width; site++) {
        const kind = linked.sites[site * Site.Width + Site.Kind] ?? 0;
        if (!isCall(kind)) continue;
        counts.sites++;
        counts[outcomes.get(site) ?? (kind === SiteKind.OutsideCall ? 'outside' : 'unresolved')]++;
      }
    }
    return (this.counts = counts);
  }

  loadsIn(path: string): FileLoads {
    return loadsOf(this.table, this.files.get(path));
  }

  offersOf(path: string): GraphSymbol[] {
    const [module] = this.symbolsIn(path);
    return module ? this.getFans().structure.offeredBy(module) : [];
  }

  usesAmong(symbols: readonly GraphSymbol[], floor: number): ReturnType<Graph['usesAmong']> {
    return usesAmong(this.edges, symbols, floor);
  }

  walkCertain(visit: LinkVisitor, path?: string): void {
    walkCertain(this.table, this.filesAt(path), visit);
  }

  walkUncertain(minConfidence: number, visit: GuessVisitor, path?: string): void {
    walkUncertain(this.edges, this.filesAt(path), minConfidence, visit);
  }

  private filesAt(path: string | undefined): readonly IndexedFile[] {
    return path === undefined ? this.table.files : [this.files.get(path) ?? []].flat();
  }

  private nearestFirst(steps: ReadonlyMap<number, Step>): Step[] {
    return [...steps.values()].sort(
      (a, b) => a.depth - b.depth || b.confidence - a.confidence || this.table.compare(a.symbol, b.symbol),
    );
  }

  private focusedOn(node: number): Edges | undefined {
    const { warm, structure } = this.getFans();
    if (this.built || warm || this.focusedQuestions++ >= MOST_FOCUSED_QUESTIONS) return undefined;
    return edgesInto(this.table, structure, this.table.get(node), { all: this.lessons, files: this.files });
  }

  /** A type or a module counts together with all that is inside it. */
  private walkFrom({ node, path }: GraphSymbol, limits: Limits): Map<number, Step> {
    const origin = this.table.get(node);
    const inside = (symbol: LinkedSymbol | undefined): boolean =>
      // A file also holds the methods that it gives to types of other files.
      symbol !== undefined &&
      (symbol === origin || origin.id === path || inside(this.table.at(symbol.parent)));
    const whole = !origin.callable && origin.kind !== 'property';
    return walkBack(this.edges, origin, whole ? this.symbolsIn(path).filter(inside) : [origin], limits);
  }

  private sitesIn(path: string, wanted: (siteKind: number, targets: number) => boolean): CallSite[] {
    const { edges, table } = this;
    const linked = this.files.get(path)?.linked;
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
}
