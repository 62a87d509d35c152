import { isDeepStrictEqual } from 'node:util';
import { ParserPool } from '../../extract/pool';
import { contentHash } from '../../extract/text';
import { IndexSnapshot, SnapshotMemory } from '../../graph/snapshot';
import type { Doubt } from '../../model/answer';
import type { Language } from '../../model/language';
import { NodeTable } from '../../model/linked';
import type { Listing } from '../../model/listing';
import type { FileRecord, IndexState } from '../../model/records';
import type { Progress } from '../../model/session';
import type { Root } from '../../model/settings';
import type { Snapshot } from '../../model/snapshot';
import { FactsStore } from '../../store/facts';
import { GraphStore } from '../../store/graph';
import { pacer } from './pacing';
import { place, recordOf } from './placing';
import { checkInputs, Projects } from './projects';
import { filesToLink, link, worldOf } from './relinking';
import { dialectOf, extract, readContent, type Content } from './sources';
import { stampOf } from './stamps';
import { Units } from './units';

export interface IndexerOptions {
  cacheFolder: string;
  languages: readonly Language[];
  /** The cache folders of other copies of the project, whose facts a first index may reuse. */
  relatedCaches?: () => readonly string[];
  pool?: ParserPool;
  log?: (line: string) => void;
  onProgress?: (progress: Progress) => void;
}

/** Files read and not yet parsed; bounds the text held in memory. */
const READ_AHEAD = 256;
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

  constructor(private readonly options: IndexerOptions) {
    this.pool = options.pool ?? new ParserPool();
    this.facts = new FactsStore(options.cacheFolder);
    this.graphStore = new GraphStore(options.cacheFolder);
    this.units = new Units(this.facts, options.languages);
  }

  /** The cached snapshot, not checked against the disk. */
  async restore(roots: readonly Root[]): Promise<Snapshot | undefined> {
    this.stored = await this.graphStore.read(roots);
    return this.stored && this.publish(this.stored, roots, []);
  }

  /** Run one at a time. `touched` files are read whatever their stamps say. The same snapshot when nothing changed. */
  async update(listing: Listing, touched: ReadonlySet<string> = new Set()): Promise<Snapshot> {
    const { state } = this;
    const roots = listing.roots.map(
      (root) => this.roots.find((known) => isDeepStrictEqual(known, root)) ?? root,
    );
    const settingsStamp = JSON.stringify(roots.map(({ settings }) => [settings.tests, settings.kind]));
    const checked = checkInputs(state.inputs, listing, touched);
    this.work = { parsed: 0, linked: 0 };

    const records = new Map<string, FileRecord>();
    const { rewritten, restamped } = await this.readSources(listing, touched, records);
    const sameFiles =
      records.size === state.records.size &&
      [...rewritten].every(
        (file) => state.records.get(file)?.file.languageId === records.get(file)?.file.languageId,
      );
    const sameRoots =
      roots.length === this.roots.length && roots.every((root, at) => root === this.roots[at]);
    const reopen = !sameFiles || !sameRoots || checked.changed || settingsStamp !== state.settingsStamp;
    if (!reopen && rewritten.size === 0 && this.snapshot) {
      if (restamped || checked.restamped)
        this.state = { ...state, records: inOrder(records, state), inputs: checked.inputs };
      const problems = [...listing.problems, ...state.projectProblems];
      return isDeepStrictEqual(problems, this.snapshot.problems)
        ? this.snapshot
        : this.publish(this.state, roots, listing.problems);
    }

    await this.restoreLostFacts(listing, records, rewritten);
    const inputs = reopen
      ? new Map([...checked.inputs].filter(([file]) => listing.manifests.has(file)))
      : checked.inputs;
    const projects =
      (reopen ? undefined : this.projects) ?? new Projects(this.options.languages, listing, inputs);
    projects.inputs = inputs;
    this.projects = undefined;
    const placing = { listing, projects, entries: reopen ? projects.entryPoints() : undefined };
    for (const file of reopen ? records.keys() : rewritten) {
      const [record, listed] = [records.get(file), listing.sources.get(file)];
      const root = roots.find(({ path }) => path === listed?.root.path);
      if (record && root)
        records.set(
          file,
          place(record, dialectOf(this.options.languages, file, listed).language, root, placing),
        );
    }

    const ordered = sameFiles
      ? inOrder(records, state)
      : new Map([...records].sort(([, a], [, b]) => (a.file.path < b.file.path ? -1 : 1)));
    const linked = await this.relink(ordered, projects, reopen);
    this.projects = projects;
    if (rewritten.size > 0) this.facts.trim(new Set([...ordered.values()].map(({ factsKey }) => factsKey)));
    const projectProblems = reopen ? [...projects.problems] : state.projectProblems;
    return this.publish(
      { records: ordered, ...linked, inputs, settingsStamp, projectProblems },
      roots,
      listing.problems,
    );
  }

  /** Does nothing when the cache is up to date; rejects when it cannot be written. */
  async persist(): Promise<void> {
    const { state, roots } = this;
    if (!this.snapshot || state === this.stored) return;
    await this.facts.write();
    await this.graphStore.write(roots, state, pacer());
    this.stored = state;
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

  /** Fills `records` with every listed file's record. Those of new content are neither placed nor linked. */
  private async readSources(
    listing: Listing,
    touched: ReadonlySet<string>,
    records: Map<string, FileRecord>,
  ) {
    const suspects: string[] = [];
    for (const [file, listed] of listing.sources) {
      const known = this.state.records.get(file);
      const samePath =
        known?.file.root.path === listed.root.path && known.file.root.label === listed.root.label;
      if (known && samePath) records.set(file, known);
      if (!samePath || known.stamp !== stampOf(listed) || touched.has(file)) suspects.push(file);
    }
    const rewritten = new Set<string>();
    let restamped = false;
    await this.parse(listing, suspects, records, (file, { hash, stamp }) => {
      const known = records.get(file);
      if (known?.file.hash !== hash) return !!rewritten.add(file);
      if (known.stamp !== stamp) records.set(file, { ...known, stamp });
      restamped ||= known.stamp !== stamp;
      return false;
    });
    return { rewritten, restamped };
  }

  /** Linking may need any file's facts, and another process may have left a cache without some. */
  private async restoreLostFacts(
    listing: Listing,
    records: Map<string, FileRecord>,
    rewritten: Set<string>,
  ): Promise<void> {
    await this.loadFacts();
    const lost = [...records].flatMap(([file, { factsKey }]) =>
      factsKey && !this.facts.get(factsKey) ? [file] : [],
    );
    await this.parse(listing, lost, records, (file) => !!rewritten.add(file));
  }

  private loadFacts(): Promise<void> {
    return this.facts.load(this.options.relatedCaches ?? (() => []));
  }

  private async parse(
    listing: Listing,
    files: readonly string[],
    records: Map<string, FileRecord>,
    isNew: (file: string, content: Content) => boolean,
  ): Promise<void> {
    let [next, done] = [0, 0];
    const report = (): void => this.options.onProgress?.({ phase: 'parsing', done, total: files.length });
    const pause = pacer(report);
    const readNext = async (): Promise<void> => {
      for (let file = files[next++]; file !== undefined; file = files[next++], done++) {
        const listed = listing.sources.get(file);
        const content = listed && readContent(file, listed);
        if (listed && content && isNew(file, content)) {
          if (this.work.parsed++ === 0) report();
          await this.loadFacts();
          const { language, grammar } = dialectOf(this.options.languages, file, listed);
          const source = await extract(content, grammar, this.facts, this.pool);
          records.set(file, recordOf(listing, file, listed.root, language, source, records.get(file)));
        }
        await pause();
      }
    };
    await Promise.all(Array.from({ length: Math.min(READ_AHEAD, files.length) }, readNext));
  }

  /** Links what needs it, in place. */
  private async relink(records: Map<string, FileRecord>, projects: Projects, reopened: boolean) {
    const { state, units } = this;
    const bloated = state.nodes.keys.length > 2 * state.nodesWhenFresh + SPARE_NODES;
    const files = bloated ? new Set(records.keys()) : filesToLink(state.records, records, units, reopened);
    const afresh = files.size === records.size && (bloated || state.records.size === 0);
    if (afresh) units.trim(0);
    const nodes = afresh ? new NodeTable() : state.nodes;
    const world = worldOf(records, nodes, units, projects);
    const pause = pacer(() =>
      this.options.onProgress?.({ phase: 'linking', done: this.work.linked, total: files.size }),
    );
    for (const [file, record] of records) {
      if (!files.has(file)) continue;
      records.set(file, link(record, world, this.options.log ?? (() => undefined)));
      this.work.linked++;
      units.trim();
      await pause();
    }
    return { nodes, nodesWhenFresh: afresh ? nodes.keys.length : state.nodesWhenFresh };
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
    return (this.snapshot = new IndexSnapshot(
      { roots, files, nodes: state.nodes, manifestStamp, problems },
      this.memory,
    ));
  }
}

/** The same files as in `state`, in its order. */
function inOrder(records: ReadonlyMap<string, FileRecord>, state: IndexState): Map<string, FileRecord> {
  const ordered = new Map<string, FileRecord>();
  for (const [file, known] of state.records) ordered.set(file, records.get(file) ?? known);
  return ordered;
}
