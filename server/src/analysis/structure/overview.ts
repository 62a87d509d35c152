import { mostFirst, sum, tally } from '../../common/collections';
import type { Doubt, Scope } from '../../model/answer';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import type { ChokePoint, Hub, OverviewResult } from '../../model/structure';
import { doubtIf, type Outcome, pageOf, type Paging } from '../outcome';
import { bySource, isInScope, symbolRef } from '../refs';
import { count } from '../words';
import { type Choke, rankedChokes, reachOf } from './choke-points';
import { dependenciesOf } from './dependencies';
import { languageDoubts, listDoubts } from './doubts';
import { type Entries, entryPointsOf } from './entry-points';
import { commonFolder, type Folder } from './folders';
import type { Measures, Shapes } from './measures';
import { sampleDoubts, type Samples, samplesOutOf } from './samples';
import { linesIn, Subsystems, tiesAmong } from './subsystems';
import { Usage } from './usage';

const MOST_EXAMPLES = 5;
const LEAST_USERS = 2;
const TYPE_KINDS = new Set(['class', 'interface', 'type', 'enum']);

/** All that `overview` knows of the workspace or a folder. Its `shapes` are measured in a job, and then it can be paged. */
export class Survey {
  readonly files: SourceFile[];
  readonly shapes: Shapes;
  private readonly generated: number;
  private readonly samples: Samples;
  private readonly usage: Usage;
  private readonly callNodes: GraphSymbol[];

  constructor(
    private readonly snapshot: Snapshot,
    private readonly scope: Scope,
    private readonly folder?: Folder,
  ) {
    const all = dependenciesOf(snapshot, scope).files;
    const asked = new Set(folder?.files ?? all);
    const samples = samplesOutOf(snapshot, scope);
    // Whoever asks about nothing but samples, or generated code, means it.
    const isAboutSamples = all.every((file) => !asked.has(file) || samples.has(file.path));
    this.samples = isAboutSamples ? new Map() : samples;
    const inScope = all.filter(({ path }) => !this.samples.has(path));
    const own = inScope.filter((file) => asked.has(file));
    const written = own.filter(({ role }) => !role.generated);
    this.files = written.length > 0 ? written : own;
    this.generated = own.length - this.files.length;
    const counted = written.length > 0 ? inScope.filter(({ role }) => !role.generated) : inScope;
    const { callees } = (this.usage = new Usage(snapshot, counted, scope));
    this.callNodes = [...new Set([...callees].flatMap(([caller, called]) => [caller, ...called]))].sort(
      bySource,
    );
    const numbers = new Map(this.callNodes.map((symbol, at) => [symbol, at]));
    this.shapes = {
      files: this.files.length,
      ties: tiesAmong(snapshot, this.files, this.usage, scope),
      calls: this.callNodes.map((it) =>
        Array.from(callees.get(it) ?? [], (callee) => numbers.get(callee) ?? 0),
      ),
    };
  }

  finish(measures: Measures): (paging: Paging) => Outcome<OverviewResult> {
    const { snapshot, files, usage, scope, folder } = this;
    const symbols = files
      .flatMap(({ path }) => snapshot.graph.symbolsIn(path))
      .filter((it) => isInScope(snapshot, it, scope));
    const entries = entryPointsOf(snapshot, files, usage, scope);
    const hubs = this.hubsAmong(symbols);
    const chokePoints = this.chokePointsAmong(new Set(symbols), measures);
    const subsystems = new Subsystems(snapshot, usage, files, this.shapes.ties, measures.communities);
    const fixed = { ...(folder && { folder: folder.name }), ...this.sizeOf(symbols) };
    const doubts = this.doubts(measures);
    return (paging) => {
      const result: OverviewResult = {
        ...fixed,
        entryPoints: pageOf(entries, paging, (it) => this.entryGroup(it)),
        hubs: pageOf(hubs, paging, (it) => this.hub(it)),
        chokePoints: pageOf(chokePoints, paging, (it) => this.chokePoint(it)),
        subsystems: pageOf(subsystems.clusters, paging, (it) => subsystems.describe(it, paging.limit)),
        unconnected: files.length - sum(subsystems.clusters, (it) => it.files.length),
      };
      const lists = listDoubts({
        'kinds of entry point': result.entryPoints,
        hubs: result.hubs,
        'choke points': result.chokePoints,
        subsystems: result.subsystems,
      });
      return { status: 'ok', result, confidence: 1, doubts: [...lists, ...doubts] };
    };
  }

  private sizeOf(symbols: readonly GraphSymbol[]): Pick<OverviewResult, 'size' | 'languages'> {
    const { snapshot, files } = this;
    const languages = new Map<string, number>();
    for (const { languageId } of files)
      tally(languages, snapshot.languages.find(({ id }) => id === languageId)?.label ?? languageId);
    return {
      size: {
        files: files.length,
        lines: sum(files, (file) => linesIn(snapshot, file)),
        functions: symbols.filter(({ callable }) => callable).length,
        types: symbols.filter(({ kind }) => TYPE_KINDS.has(kind)).length,
      },
      languages: mostFirst(languages).map(([name, amount]) => ({ name, files: amount })),
    };
  }

  private hubsAmong(symbols: readonly GraphSymbol[]): GraphSymbol[] {
    const { usage } = this;
    return symbols
      .filter(
        ({ kind, callable }) =>
          (callable && kind !== 'constructor') || TYPE_KINDS.has(kind) || kind === 'variable',
      )
      .filter((symbol) => (usage.users.get(symbol)?.size ?? 0) >= LEAST_USERS)
      .map((symbol) => ({ symbol, weight: usage.weightOf(symbol) }))
      .sort((a, b) => b.weight - a.weight)
      .map(({ symbol }) => symbol);
  }

  private chokePointsAmong(own: ReadonlySet<GraphSymbol>, { between }: Measures): Choke[] {
    const all = this.callNodes.map((symbol, at) => ({ symbol, chains: Math.round(between[at] ?? 0) }));
    return rankedChokes(
      all.filter(({ symbol }) => own.has(symbol)),
      this.usage,
    );
  }

  private entryGroup({ kind, reason, symbols }: Entries): OverviewResult['entryPoints']['items'][number] {
    const examples = symbols.slice(0, MOST_EXAMPLES).map((it) => symbolRef(this.snapshot, it));
    return {
      kind,
      reason,
      count: symbols.length,
      folder: commonFolder(symbols.map(({ path }) => path)),
      examples,
    };
  }

  private hub(symbol: GraphSymbol): Hub {
    const { users, callers } = this.usage;
    return {
      symbol: symbolRef(this.snapshot, symbol),
      users: users.get(symbol)?.size ?? 0,
      callers: callers.get(symbol)?.size ?? 0,
      files: this.usage.spread(symbol),
    };
  }

  private chokePoint({ symbol, chains, sameChainAs }: Choke): ChokePoint {
    return {
      symbol: symbolRef(this.snapshot, symbol),
      chains,
      ...reachOf(symbol, this.usage),
      ...(sameChainAs && { sameChainAs: symbolRef(this.snapshot, sameChainAs) }),
    };
  }

  private doubts({ isSampled }: Measures): Doubt[] {
    const { snapshot, files, generated } = this;
    return [
      ...doubtIf(
        generated > 0,
        'generated',
        `Left out ${count(generated, 'file')} of generated, vendored or declaration-only code.`,
      ),
      ...sampleDoubts(this.samples),
      ...doubtIf(
        isSampled,
        'sampled',
        'The call graph is large, so the chains through choke points are estimated from a sample.',
      ),
      ...languageDoubts(snapshot, { files }),
    ];
  }
}
