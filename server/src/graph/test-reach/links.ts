/** The links of `Follow`, read backwards. A fan has a number after those of the symbols, so none is multiplied out. */
import { groundOf, Reason } from '../../model/confidence';
import { Trait } from '../../model/facts';
import type { Language } from '../../model/language';
import { isCall, type LinkedSymbol, Site, SiteKind } from '../../model/linked';
import { Follow } from '../../model/test-reach';
import { type Edges, runs } from '../edges';
import type { ImpliedSteps } from '../liveness/implied-steps';
import { TYPE_KINDS } from '../liveness/matcher';
import type { Structure } from '../structure';
import { has, type SymbolTable } from '../symbol-table';
import { LoadedWith } from './loaded-with';

export type Visit = (user: number, link: number, confidence: number) => void;

const SURE_TO_RUN = groundOf(Reason.Protocol).confidence;
const MAY_RUN = groundOf(Reason.OneOfProtocols).confidence;
/** A fan passes on every kind of link that its sites make. */
const ANY_SITE = Follow.Call | Follow.Reference | Follow.Loading;

export class TestLinks {
  readonly table: SymbolTable;
  /** Above every symbol's and fan's number. */
  readonly size: number;
  private loadedWith: LoadedWith | undefined;

  constructor(
    private readonly edges: Edges,
    readonly structure: Structure,
    private readonly implied: ImpliedSteps,
    private readonly languages: readonly Language[],
  ) {
    this.table = edges.table;
    this.size = this.table.size + edges.wiring.fans.length;
  }

  usersOf(node: number, visit: Visit): void {
    const { edges, table } = this;
    if (node >= table.size) {
      for (const row of edges.rowsToFan(node - table.size)) this.bySite(row, undefined, visit);
      return;
    }
    const symbol = table.at(node);
    if (!symbol) return;
    for (const row of edges.rowsTo(node)) this.bySite(row, symbol, visit);
    this.byFans(symbol, visit);
    if (symbol.parent < 0) this.byLoading(symbol, visit);
    else if (symbol.kind !== 'test') this.unnamed(symbol, visit);
    if (symbol.kind === 'module' || table.inTest(symbol))
      for (const test of this.testsUnder(symbol)) visit(test, Follow.SetUp, SURE_TO_RUN);
  }

  /** With the suites, and for a class with the tests that it inherits. */
  private testsUnder(container: LinkedSymbol): number[] {
    return this.structure
      .membersOf(container)
      .flatMap((it) =>
        it.kind === 'test' ? it.node : it.parent === container.node ? this.testsUnder(it) : [],
      );
  }

  private bySite(row: number, target: LinkedSymbol | undefined, visit: Visit): void {
    const { edges, table } = this;
    const owner = edges.owner(row);
    const [reason, siteKind] = [edges.reason(row), edges.siteCell(row, Site.Kind)];
    // A fan's share is at most 1, and so is a certain site's confidence: what it dispatches to is still a guess.
    const confidence = groundOf(reason).confidence * (target ? 1 : SURE_TO_RUN);
    const calls = target ? runs(siteKind, target) : isCall(siteKind);
    const isFixture = target && this.isRequest(row, target);
    visit(owner.node, isFixture ? Follow.SetUp : calls ? Follow.Call : Follow.Reference, confidence);
    if (!calls || isFixture) return;

    const isInHead = siteKind === SiteKind.Decorate || edges.siteCell(row, Site.Line) < owner.line;
    if (owner.callable && !isInHead) return;
    // An initialiser or a decorator runs where the definition stands.
    let around = table.at(owner.parent) ?? owner;
    while (!around.callable && around.parent >= 0) around = table.get(around.parent);
    visit(around.node, around.callable ? Follow.Call : Follow.Loading, confidence);
  }

  /** Whether the runner calls the target for a test that names it as a parameter. */
  private isRequest(row: number, target: LinkedSymbol): boolean {
    return (
      this.edges.reason(row) === Reason.Protocol && this.table.inTest(target) && !has(target, Trait.Implicit)
    );
  }

  /**
   * A callback or a stand-in runs for the test that made it, and not for every test that gets to the same site. So
   * it is linked to what names it, or to the code around it, in place of its fans.
   */
  private byFans(symbol: LinkedSymbol, visit: Visit): void {
    const { edges, table } = this;
    if (symbol.kind === 'test' || this.isPartOfTestCode(symbol)) return;
    const isHandedOnUnnamed = has(symbol, Trait.Decorated) && !table.inTest(symbol);
    for (const { fan, reason, share } of edges.membershipsOf(symbol.node)) {
      const counts = table.size + fan < this.size && (reason !== Reason.Flow || isHandedOnUnnamed);
      if (counts) visit(table.size + fan, ANY_SITE, share);
    }
  }

  private isPartOfTestCode(symbol: LinkedSymbol): boolean {
    const parent = this.table.at(symbol.parent);
    if (!parent || parent.kind === 'module' || !this.table.inTest(symbol)) return false;
    if (parent.kind === 'test') return true;
    return !this.structure.membersOf(parent).some(({ kind }) => kind === 'test');
  }

  private unnamed(symbol: LinkedSymbol, visit: Visit): void {
    const { table } = this;
    const parent = table.get(symbol.parent);
    if (has(symbol, Trait.TestHook) && symbol.callable && table.inTest(symbol))
      visit(parent.node, Follow.SetUp, SURE_TO_RUN);
    else if (this.isPartOfTestCode(symbol) || this.isRegistered(symbol, parent))
      visit(parent.node, Follow.Implicit, MAY_RUN);
    for (const source of this.implied.sourcesOf(symbol.node)) {
      // Liveness also keeps a file's variables, and the type around a member. Neither is run by that.
      const { kind, parent: around } = table.get(source);
      if (kind !== 'module' && !(around === symbol.node && TYPE_KINDS.has(symbol.kind)))
        visit(source, Follow.Implicit, MAY_RUN);
    }
  }

  /** Whether loading its file hands it to something that may call it. */
  private isRegistered(symbol: LinkedSymbol, parent: LinkedSymbol): boolean {
    const { edges, table } = this;
    const { node } = symbol;
    if (parent.kind !== 'module' && !(symbol.callable && has(symbol, Trait.Decorated))) return false;
    if (has(symbol, Trait.TestHook) || edges.rowsTo(node).some((row) => this.isRequest(row, symbol)))
      return false;
    const { judgement } = this.implied;
    return (
      has(symbol, Trait.Implicit | Trait.Handed) ||
      symbol.kind === 'route' ||
      judgement.hooks.has(node) ||
      judgement.unknown(node) !== undefined ||
      (judgement.verdicts[table.fileNumberOf(node)]?.entries.some(([it]) => it === node) ?? false)
    );
  }

  private byLoading(module: LinkedSymbol, visit: Visit): void {
    this.loadedWith ??= new LoadedWith(this.table, this.languages);
    for (const { linked } of this.loadedWith.loadersOf(this.table.fileOf(module)))
      if (linked.symbols[0]) visit(linked.symbols[0].node, Follow.Import, MAY_RUN);
  }
}
