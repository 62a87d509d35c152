import { Trait } from '../model/facts';
import type { Lesson } from '../model/feedback';
import { NAME_SPACES, tableId } from '../model/joins';
import { isCall, SiteKind, type IndexedFile, type LinkedSymbol } from '../model/linked';
import type { FileLoads } from '../model/loads';
import type {
  CallCounts,
  CallSite,
  Dependent,
  Edge,
  Graph,
  GraphSymbol,
  GuessVisitor,
  LinkVisitor,
} from '../model/snapshot';
import { countCalls, sitesIn, surest } from './call-sites';
import { edgeOfStep, walkBack, type Limits, type Step } from './dependents';
import { Edges } from './edges';
import type { Fans } from './fans';
import { edgesInto } from './focused-edges';
import { implementationsOf } from './implementations';
import { has, symbolWithId, type SymbolTable } from './symbol-table';
import { usesAmong } from './uses';
import { loadsOf, walkCertain, walkUncertain } from './walks';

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
    return sitesIn(
      this.edges,
      this.files.get(path)?.linked,
      (kind, targets) => targets === 0 && isCall(kind) && kind !== SiteKind.OutsideCall,
    );
  }

  callSitesIn(path: string): CallSite[] {
    return sitesIn(this.edges, this.files.get(path)?.linked, (_, targets) => targets > 0);
  }

  implementationsOf({ node }: GraphSymbol): ReturnType<Graph['implementationsOf']> {
    return implementationsOf(this.table, this.getFans().structure, node);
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
    return (this.counts ??= countCalls(this.edges));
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
}
