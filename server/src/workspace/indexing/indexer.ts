import { isDeepStrictEqual } from 'node:util';
import { unpackFacts } from '../../extract/packing';
import { ParserPool } from '../../extract/pool';
import { contentHash } from '../../extract/text';
import { IndexSnapshot, SnapshotMemory } from '../../graph/snapshot';
import { Joiner } from '../../link/joining';
import type { Doubt } from '../../model/answer';
import type { FileFacts } from '../../model/facts';
import type { Language } from '../../model/language';
import { NodeTable } from '../../model/nodes';
import type { Layout } from '../../model/layout';
import type { Listing } from '../../model/listing';
import type { FileRecord, IndexState } from '../../model/records';
import type { Progress } from '../../model/session';
import type { Root } from '../../model/settings';
import type { Snapshot, SourceFile } from '../../model/snapshot';
import { FactsStore } from '../../store/facts';
import { GraphStore } from '../../store/graph';
import { pacer } from './pacing';
import { place } from './placing';
import { checkInputs, Projects } from './projects';
import { Reading, type ReadingTools } from './reading';
import { filesToLink, link, worldOf } from './relinking';
import { SharedNames } from './shared-names';
import { TextFiles } from './text-files';
import { Units } from './units';

interface IndexerOptions {
  cacheFolder: string;
  languages: readonly Language[];
  /** The cache folders of other copies of the project, whose facts a first index may reuse. */
  relatedCaches?: () => readonly string[];
  pool?: ParserPool;
  log?: (line: string) => void;
  onProgress?: (progress: Progress) => void;
}

const LARGE_BATCH = 300;
/** Renamed symbols leave unused nodes behind. Past this many, and as many as are in use, all is linked afresh. */
const SPARE_NODES = 50_000;

const emptyState = (): IndexState => ({
  records: new Map(),
  nodes: new NodeTable(),
  nodesWhenFresh: 0,
  inputs: new Map(),
  settingsStamp: '',
  projectProblems: [],
});

/** Turns listings into snapshots, doing only the work that the difference between them calls for. */
export class Indexer {
  /** What the last update did. */
  work = { parsed: 0, linked: 0 };
  private state = emptyState();
  private roots: readonly Root[] = [];
  private stored: IndexState | undefined;
  private snapshot: Snapshot | undefined;
  private memory = new SnapshotMemory();
  private projects: Projects | undefined;
  private readonly pool: ParserPool;
  private readonly facts: FactsStore;
  private readonly graphStore: GraphStore;
  private readonly units: Units;
  private readonly shared = new SharedNames();
  private readonly texts = new TextFiles((path) => {
    const file = this.state.records.get(path)?.file;
    return file?.role.embedded ? file.languageId : undefined;
  });
  private readonly joiner = new Joiner();
  private readonly readingTools: ReadingTools;

  constructor(
    private readonly options: IndexerOptions,
    private readonly parent?: Indexer,
  ) {
    this.pool = options.pool ?? new ParserPool();
    this.facts = parent?.facts ?? new FactsStore(options.cacheFolder, options.relatedCaches);
    this.graphStore = new GraphStore(options.cacheFolder);
    this.units = new Units(this.facts, options.languages);
    const onProgress = (done: number, total: number): void =>
      options.onProgress?.({ phase: 'parsing', done, total });
    this.readingTools = { languages: options.languages, facts: this.facts, pool: this.pool, onProgress };
  }

  /** The cached snapshot, not checked against the disk. */
  async restore(roots: readonly Root[]): Promise<Snapshot | undefined> {
    this.stored = await this.graphStore.read(roots);
    this.texts.restore(roots, this.stored?.textFiles);
    return this.stored && this.publish(this.stored, roots, []);
  }

  /** Run one at a time. `touched` files are read whatever their stamps say. The same snapshot when nothing changed. */
  async update(listing: Listing, touched: ReadonlySet<string> = new Set()): Promise<Snapshot> {
    const { state } = this;
    const roots = listing.roots.map(
      (root) => this.roots.find((known) => isDeepStrictEqual(known, root)) ?? root,
    );
    const settingsStamp = JSON.stringify(roots.map(({ settings }) => [settings.tests, settings.kind]));
    const textsChanged = this.texts.follow(roots, listing.texts);
    const checked = checkInputs(state.inputs, listing, touched);
    const reading = new Reading(this.readingTools, listing, state.records);
    await reading.readChanges(touched);
    this.work = { parsed: reading.rewritten.size, linked: 0 };

    const sameRoots =
      roots.length === this.roots.length && roots.every((root, at) => root === this.roots[at]);
    const reopen =
      !reading.sameFiles || !sameRoots || checked.changed || settingsStamp !== state.settingsStamp;
    if (!reopen && reading.rewritten.size === 0 && this.snapshot) {
      if (reading.changed || checked.restamped)
        this.state = { ...state, records: reading.records, inputs: checked.inputs };
      const same = isDeepStrictEqual([...listing.problems, ...state.projectProblems], this.snapshot.problems);
      return same && !textsChanged ? this.snapshot : this.publish(this.state, roots, listing.problems);
    }

    await reading.readLostFacts();
    // After a large batch the workers' memory is worth more than their readiness.
    if (reading.rewritten.size > LARGE_BATCH) await this.pool.close();
    const inputs = reopen
      ? new Map([...checked.inputs].filter(([file]) => listing.manifests.has(file)))
      : checked.inputs;
    const { languages } = this.options;
    const projects = (reopen ? undefined : this.projects) ?? new Projects(languages, listing, inputs);
    projects.inputs = inputs;
    this.projects = undefined;
    const records = reading.sameFiles ? reading.records : inPathOrder(reading.records);
    const placing = {
      languages,
      listing,
      roots,
      projects,
      entries: reopen ? projects.entryPoints() : undefined,
    };
    for (const file of reopen ? records.keys() : reading.rewritten) {
      const record = records.get(file);
      if (record) records.set(file, place(record, placing));
    }

    const linked = await this.relink(records, projects, reopen);
    this.projects = projects;
    if (!this.parent) this.facts.trim(() => new Set([...records.values()].map(({ factsKey }) => factsKey)));
    const projectProblems = reopen ? [...projects.problems] : state.projectProblems;
    return this.publish(
      { records, ...linked, inputs, settingsStamp, projectProblems },
      roots,
      listing.problems,
    );
  }

  /** An indexer that goes on from here with other listings. It shares the workers and the facts; never persist or close it. */
  fork(): Indexer {
    const fork = new Indexer({ ...this.options, pool: this.pool, onProgress: undefined }, this);
    fork.state = this.state;
    fork.roots = this.roots;
    return fork;
  }

  /** Does nothing when the cache is up to date; rejects when it cannot be written. */
  async persist(): Promise<void> {
    const { state, roots } = this;
    if (!this.snapshot || state === this.stored) return;
    await this.facts.write();
    await this.graphStore.write(roots, { ...state, textFiles: this.texts.paths().join('\n') }, pacer());
    this.stored = state;
  }

  /** Starts what the next save of this file will need, so that it does not wait for it. */
  async prepareFor(absolutePath: string): Promise<void> {
    const grammar = this.grammarOf(absolutePath);
    if (!grammar || this.pool.workerCount > 0) return;
    await Promise.all([this.pool.extract({ grammar, bytes: new Uint8Array() }), this.facts.load()]);
  }

  /** Of `text`, read as the indexed file at that path is. */
  async layOut(absolutePath: string, text: string): Promise<Layout | undefined> {
    const grammar = this.grammarOf(absolutePath);
    return grammar === undefined ? undefined : this.pool.layOut(grammar, text);
  }

  /** Undefined for a skipped file. */
  async factsOf({ absolutePath, hash }: SourceFile): Promise<FileFacts | undefined> {
    await this.facts.load();
    const packed = this.facts.get(`${this.grammarOf(absolutePath) ?? ''}:${hash}`);
    return packed && unpackFacts(packed);
  }

  /** Forgets everything, so that the next update parses and links every file. */
  reset(): void {
    this.state = emptyState();
    this.snapshot = this.projects = undefined;
    this.memory = new SnapshotMemory();
    this.facts.clear();
    this.units.trim(0);
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  grammarOf(absolutePath: string): string | undefined {
    return this.state.records.get(absolutePath)?.factsKey?.split(':')[0];
  }

  /** Links what needs it, in place. */
  private async relink(records: Map<string, FileRecord>, projects: Projects, reopened: boolean) {
    const { state, units } = this;
    const bloated = state.nodes.size > 2 * state.nodesWhenFresh + SPARE_NODES;
    const files = bloated
      ? new Set(records.keys())
      : await filesToLink(state.records, records, units, reopened);
    const afresh = files.size === records.size && (bloated || state.records.size === 0);
    if (afresh) units.trim(0);
    const nodes = afresh ? new NodeTable() : state.nodes;
    const world = worldOf(records, nodes, units, projects, this.shared);
    const pause = pacer(() =>
      this.options.onProgress?.({ phase: 'linking', done: this.work.linked, total: files.size }),
    );
    for (const file of files) {
      const record = records.get(file);
      if (!record) continue;
      records.set(file, link(record, world, this.options.log ?? (() => undefined)));
      this.work.linked++;
      units.trim();
      await pause();
    }
    units.rest();
    this.joiner.join(afresh ? new Map() : state.records, records, nodes);
    return { nodes, nodesWhenFresh: afresh ? nodes.size : state.nodesWhenFresh };
  }

  private publish(state: IndexState, roots: readonly Root[], listingProblems: readonly Doubt[]): Snapshot {
    const files = new Map<string, FileRecord['file']>();
    for (const { file } of state.records.values()) files.set(file.path, file);
    const manifests = [...state.inputs].flatMap(([file, { manifest, hash }]) =>
      manifest && hash ? [`${file} ${hash}`] : [],
    );
    const manifestStamp = contentHash(manifests.sort().join('\n'));
    const problems = [...listingProblems, ...state.projectProblems];
    this.state = state;
    this.roots = roots;
    const [{ languages }, texts] = [this.options, this.texts.current];
    return (this.snapshot = new IndexSnapshot(
      { roots, files, nodes: state.nodes, manifestStamp, problems, languages, texts },
      this.memory,
    ));
  }
}

function inPathOrder(records: ReadonlyMap<string, FileRecord>): Map<string, FileRecord> {
  return new Map([...records].sort(([, a], [, b]) => (a.file.path < b.file.path ? -1 : 1)));
}
