import type { DeadTier } from '../../model/answer';
import type { Coverage, EvidenceOfUse } from '../../model/coverage';
import { Trait } from '../../model/facts';
import type { Language } from '../../model/language';
import type { TextWords } from '../../model/texts';
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import type { GraphSymbol, Liveness, LivePath } from '../../model/snapshot';
import type { Edges } from '../edges';
import type { Structure } from '../structure';
import { has } from '../symbol-table';
import { UsesByName } from './by-name';
import { Doubts } from './doubts';
import { conventionFor } from './entries';
import { Hints } from './hints';
import { ImpliedSteps } from './implied-steps';
import { chainTo } from './live-path';
import { entriesAmong, observedAmong, observedReason, OUTDATED_EVIDENCE } from './observed';
import { matcherOf } from './patterns';
import { Mark, Reach } from './reach';
import { Reflections } from './reflections';
import { ONLY_TESTS, sentence, UNREACHED } from './sentences';
import type { Spelled } from './spelled-entries';
import { StringIndex } from './strings';

interface Finding {
  symbol: LinkedSymbol;
  tier: DeadTier;
  reason: string;
}

const isIgnored = ({ linked }: IndexedFile, { line }: LinkedSymbol): boolean =>
  linked.ignored?.some(([first, last]) => first <= line && line <= last) ?? false;

/** What liveness needs besides the graph. */
export interface Surroundings {
  languages: readonly Language[];
  texts(): TextWords;
}

const impliedByStructure = new WeakMap<Structure, ImpliedSteps>();

export class GraphLiveness implements Liveness {
  readonly implied: ImpliedSteps;
  private readonly spelled = new Map<number, Spelled>();
  private usedByName: ReadonlyMap<number, string> = new Map();
  private observed: ReadonlyMap<number, EvidenceOfUse> = new Map();
  private reached: Reach | undefined;
  private findings: Finding[] | undefined;

  constructor(
    private readonly getEdges: () => Edges,
    private readonly structure: Structure,
    files: Edges['table']['files'],
    private readonly surroundings: Surroundings,
    private readonly getCoverage: () => Coverage | undefined,
  ) {
    const earlier = impliedByStructure.get(structure);
    this.implied = earlier?.describes(files)
      ? earlier
      : new ImpliedSteps(structure, files, surroundings.languages);
    impliedByStructure.set(structure, this.implied);
    for (const { node, rule, by } of this.implied.judgement.spelledIn(files))
      if (!this.spelled.has(node) || this.spelled.get(node)?.by.role.test)
        this.spelled.set(node, { node, rule, by });
  }

  dead(): readonly Finding[] {
    return (this.findings ??= this.find());
  }

  deadByGraph(): readonly Finding[] {
    const dead = this.dead();
    if (this.observed.size === 0) return dead;
    const { getEdges, structure, surroundings } = this;
    return new GraphLiveness(
      getEdges,
      structure,
      getEdges().table.files,
      surroundings,
      () => undefined,
    ).dead();
  }

  entryReason({ node }: GraphSymbol): string | undefined {
    const symbol = this.structure.table.get(node);
    if (symbol.parent < 0) return 'top-level code';
    return this.implied.entries.get(node) ?? this.hookReason(symbol);
  }

  isHook({ node }: GraphSymbol): boolean {
    return this.hookReason(this.structure.table.get(node)) !== undefined;
  }

  private hookReason(symbol: LinkedSymbol): string | undefined {
    const [{ node }, { judgement }] = [symbol, this.implied];
    return (
      this.spelledEntry(node) ??
      judgement.hooks.get(node) ??
      conventionFor(this.structure, symbol, (it) => judgement.closed.has(it))
    );
  }

  entryPoints(): Map<GraphSymbol, string> {
    return new Map(
      [...this.implied.entries].map(([node, reason]) => [this.structure.table.get(node), reason]),
    );
  }

  reaches({ node }: GraphSymbol): boolean {
    const mark = this.reach.marks[node];
    return mark === Mark.Production || mark === Mark.Tests;
  }

  keptByCoverage(): GraphSymbol[] {
    const { marks } = this.reach;
    const { table } = this.getEdges();
    const kept = [...this.observed].filter(([node, { current }]) => current && marks[node]);
    return kept.map(([node]) => table.get(node)).sort(table.compare);
  }

  unreadTexts(): readonly string[] {
    return this.surroundings.texts().unread;
  }

  unmatchedEntryPoints(): string[] {
    const { files } = this.getEdges().table;
    return [...new Set(files.map(({ root }) => root))].flatMap((root) =>
      root.settings.entryPoints.filter((pattern) => {
        const match = matcherOf([pattern]);
        return !files.some((file) => file.root === root && file.linked.symbols.some((it) => match(file, it)));
      }),
    );
  }

  pathTo({ node }: GraphSymbol): LivePath | undefined {
    const edges = this.getEdges();
    const { marks } = this.reach;
    const mark = marks[node];
    if (mark !== Mark.Production && mark !== Mark.Tests) return undefined;
    const isLive = (it: number): boolean => marks[it] === Mark.Production || marks[it] === mark;
    const seen = (it: number): string | undefined => {
      const evidence = this.observed.get(it);
      return evidence?.current ? observedReason(evidence) : undefined;
    };
    const reasonOf = (symbol: LinkedSymbol): string | undefined =>
      seen(symbol.node) ?? this.entryReason(symbol) ?? this.usedByName.get(symbol.node);
    const isEntry = (symbol: LinkedSymbol): boolean => {
      const topLevel = (edges.table.at(symbol.parent)?.parent ?? -1) < 0;
      const isNamed = this.implied.entries.has(symbol.node) || this.spelledEntry(symbol.node) !== undefined;
      const isUsed = this.usedByName.has(symbol.node) || seen(symbol.node) !== undefined;
      const direct = topLevel || symbol.kind === 'test' || isNamed || isUsed;
      return direct && marks[symbol.node] === mark && reasonOf(symbol) !== undefined;
    };
    const chain = chainTo({ edges, implied: this.implied, isLive, isEntry }, edges.table.get(node));
    const reason = chain && reasonOf(chain.symbol);
    return chain && reason
      ? { entry: chain.symbol, reason, steps: chain.steps, testOnly: mark === Mark.Tests }
      : undefined;
  }

  private spelledEntry(node: number): string | undefined {
    const found = this.spelled.get(node);
    const isEntry = found?.rule.is === 'entry' || found?.rule.is === 'hook';
    return isEntry ? `${found.rule.reason}, in ${found.by.path}` : undefined;
  }

  private namesAtRunTime(): { reflections: Reflections; strings: StringIndex } {
    const { files, nodes } = this.getEdges().table;
    return { reflections: Reflections.of(this.structure, files), strings: StringIndex.of(files, nodes) };
  }

  private get reach(): Reach {
    if (this.reached) return this.reached;
    const reach = this.spread([], []);
    const { marks } = reach;
    const unreached = this.implied.reportable.filter((node) => marks[node] === Mark.Unreached);
    const coverage = unreached.length > 0 ? this.getCoverage() : undefined;
    if (coverage) this.observed = observedAmong(unreached, this.structure, coverage);
    const { production, tests } = entriesAmong(this.observed, this.structure, marks);
    return (this.reached = production.length + tests.length > 0 ? this.spread(production, tests) : reach);
  }

  private spread(moreProduction: readonly number[], moreTests: readonly number[]): Reach {
    const { productionRoots, testRoots, publicOverrides, reportable } = this.implied;
    const edges = this.getEdges();
    const reach = new Reach(edges, this.implied);
    const byName = new UsesByName(edges.table, this.structure, reach, {
      reportable,
      ...this.namesAtRunTime(),
    });
    const spelled = [...this.spelled.values()].filter(({ node }) => this.spelledEntry(node));
    const spelledFrom = (test: boolean): number[] =>
      spelled.flatMap(({ node, by }) => (by.role.test === test ? node : []));
    reach.spread(
      Mark.Production,
      productionRoots.concat(spelledFrom(false), moreProduction),
      publicOverrides.keys(),
    );
    byName.spread(Mark.Production, false);
    reach.spread(Mark.Tests, testRoots.concat(spelledFrom(true), moreTests));
    byName.spread(Mark.Tests, true);
    this.usedByName = byName.reasons;
    return reach;
  }

  private find(): Finding[] {
    const { table } = this.getEdges();
    const { reach } = this;
    const { marks } = reach;
    const isLive = (node: number): boolean => marks[node] === Mark.Production || marks[node] === Mark.Tests;
    const { judgement } = this.implied;
    const { reflections, strings } = this.namesAtRunTime();
    const hints = new Hints(table, judgement, this.surroundings.texts(), strings);
    for (const { node, rule } of this.spelled.values())
      if (rule.is === 'possible') hints.spelled.set(node, rule.reason);
    const { languages } = this.surroundings;
    const doubts = new Doubts(table, this.structure, isLive, {
      hints,
      reflections,
      closed: judgement.closed,
      languages,
    });
    const found: { symbol: LinkedSymbol; doubt: string | undefined }[] = [];
    const doubted: number[] = [];

    for (const node of this.implied.reportable) {
      const mark = marks[node];
      if (mark === Mark.Production) continue;
      const symbol = table.get(node);
      const file = table.fileOf(symbol);
      if (mark === Mark.Tests && (file.role.test || this.isInsideTest(symbol))) continue;
      const { ignoreDead } = file.root.settings;
      const silent =
        file.role.generated ||
        isIgnored(file, symbol) ||
        (ignoreDead.length > 0 && matcherOf(ignoreDead)(file, symbol) !== undefined);
      const ranOnce = mark === Mark.Unreached && this.observed.has(node);
      const doubt = ranOnce ? OUTDATED_EVIDENCE : doubts.about(symbol);
      if (mark !== Mark.Tests && (silent || doubt)) doubted.push(node);
      const coveredByParent =
        mark === Mark.Tests ? marks[symbol.parent] !== Mark.Production : !isLive(symbol.parent);
      if (!silent && !coveredByParent) found.push({ symbol, doubt });
    }
    reach.spread(Mark.Doubted, [], doubted);
    return found.map(({ symbol, doubt }) => {
      const mark = marks[symbol.node];
      if (mark === Mark.Tests) return { symbol, tier: 'test-only', reason: sentence(ONLY_TESTS, doubt) };
      if (mark === Mark.Unreached) return { symbol, tier: 'certain', reason: sentence(UNREACHED, undefined) };
      return {
        symbol,
        tier: 'likely',
        reason: sentence(UNREACHED, doubt ?? 'it is used by code that may be in use'),
      };
    });
  }

  private isInsideTest(symbol: LinkedSymbol | undefined): boolean {
    return (
      symbol !== undefined &&
      (symbol.kind === 'test' ||
        has(symbol, Trait.TestOnly) ||
        this.isInsideTest(this.structure.table.at(symbol.parent)))
    );
  }
}
