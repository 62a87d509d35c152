import type { Doubt } from '../model/answer';
import type { Coverage } from '../model/coverage';
import { Trait } from '../model/facts';
import type { Lesson } from '../model/feedback';
import { hashText } from '../model/hash';
import type { IndexedFile, LinkedFile, LinkedSymbol } from '../model/linked';
import type { NodeTable } from '../model/nodes';
import type { Root } from '../model/settings';
import type { FileAnswers, GraphSymbol, OpenSite, Snapshot } from '../model/snapshot';
import { applyAnswers } from './answers';
import { CallGraph } from './call-graph';
import { type CoverageSource, JoinedCoverage } from './coverage/joined-coverage';
import { Fans } from './fans';
import { GraphLiveness, type Surroundings } from './liveness/liveness';
import { openSitesOf } from './open-sites';
import { SymbolTable, symbolWithId } from './symbol-table';
import { TestLinks } from './test-reach/links';
import { GraphTestReach } from './test-reach/test-reach';

interface SnapshotContent extends Surroundings {
  roots: readonly Root[];
  /** By workspace path, in path order. */
  files: ReadonlyMap<string, IndexedFile>;
  nodes: NodeTable;
  manifestStamp: string;
  problems: readonly Doubt[];
}

/** What successive snapshots of one workspace can share. */
export class SnapshotMemory {
  table: SymbolTable | undefined;
  fans: Fans | undefined;
  readonly answered = new WeakMap<FileAnswers, { before: IndexedFile; after: IndexedFile }>();
  readonly definitions = new WeakMap<LinkedFile, number>();
}

const isCallee = ({ callable, kind }: GraphSymbol): boolean => callable || kind === 'class';

const NO_ANSWERS: ReadonlyMap<string, FileAnswers> = new Map();

export class IndexSnapshot implements Snapshot {
  readonly roots: readonly Root[];
  readonly files: ReadonlyMap<string, IndexedFile>;
  readonly manifestStamp: string;
  readonly problems: readonly Doubt[];
  private builtGraph: CallGraph | undefined;
  private builtFans: Fans | undefined;
  private builtLiveness: GraphLiveness | undefined;
  private builtTestReach: GraphTestReach | undefined;
  private builtCoverage: Coverage | undefined;

  constructor(
    private readonly content: SnapshotContent,
    private readonly memory: SnapshotMemory,
    private readonly answers = NO_ANSWERS,
    private readonly lessons: readonly Lesson[] = [],
    private readonly captures?: CoverageSource,
  ) {
    this.roots = content.roots;
    this.files = content.files;
    this.manifestStamp = content.manifestStamp;
    this.problems = content.problems;
  }

  get graph(): CallGraph {
    if (!this.builtGraph) {
      const files = [...this.files.values()].map((file) => this.withItsAnswers(file));
      const byPath = this.answers.size > 0 ? new Map(files.map((file) => [file.path, file])) : this.files;
      const table = (this.memory.table = new SymbolTable(files, this.content.nodes, this.memory.table));
      this.builtGraph = new CallGraph(table, byPath, () => this.fans, this.lessons);
    }
    return this.builtGraph;
  }

  get liveness(): GraphLiveness {
    return (this.builtLiveness ??= new GraphLiveness(
      () => this.graph.edges,
      this.fans.structure,
      this.graph.table.files,
      this.content,
      () => this.coverage,
    ));
  }

  get coverage(): Coverage | undefined {
    const { captures } = this;
    const matrix = captures?.matrix();
    return (
      captures && matrix && (this.builtCoverage ??= new JoinedCoverage(matrix, this.files, captures.textOf))
    );
  }

  get testReach(): GraphTestReach {
    const { graph, fans, liveness, content } = this;
    return (this.builtTestReach ??= new GraphTestReach(
      new TestLinks(graph.edges, fans.structure, liveness.implied, content.languages),
    ));
  }

  get languages(): Snapshot['languages'] {
    return this.content.languages;
  }

  get caveats(): ReadonlyMap<string, string> {
    return new Map(this.content.languages.flatMap(({ id, caveat }) => (caveat ? [[id, caveat]] : [])));
  }

  fileAt(absolutePath: string): IndexedFile | undefined {
    for (const root of this.roots) {
      const below = absolutePath.slice(root.path.replace(/\/$/, '').length + 1);
      const file = this.files.get(this.roots.length > 1 ? `${root.label}/${below}` : below);
      if (file?.absolutePath === absolutePath) return file;
    }
    return undefined;
  }

  suspectsIn(path: string): ReturnType<Snapshot['suspectsIn']> {
    return (this.files.get(path)?.linked.suspects ?? []).map((suspect) => ({
      suspect,
      owner: typeof suspect.in === 'number' ? this.symbolAt(suspect.in) : suspect.in,
    }));
  }

  misfitsIn(path: string): ReturnType<Snapshot['misfitsIn']> {
    return (this.files.get(path)?.linked.misfits ?? []).flatMap((misfit) => {
      const callee = this.symbolAt(misfit.callee);
      return callee ? { ...misfit, callee } : [];
    });
  }

  outlineOf(symbol: GraphSymbol): ReturnType<Snapshot['outlineOf']> {
    const { fewest = 0, most = -1, traits = 0, parent = -1 } = this.symbolAt(symbol.node) ?? {};
    const isVariant =
      symbol.kind === 'constructor' &&
      (traits & Trait.Static) !== 0 &&
      this.symbolAt(parent)?.kind === 'enum';
    const isBareRoute = symbol.kind === 'route' && !this.graph.handlesInPlace(symbol);
    return { fewest, most, isBodyless: (traits & Trait.Bodyless) !== 0 || isVariant || isBareRoute };
  }

  openSitesIn(path: string, wanted?: (line: number, column: number) => boolean): OpenSite[] {
    const file = this.files.get(path);
    return file && !file.role.embedded
      ? openSitesOf(file, this.fans.structure, this.answers.get(path), wanted)
      : [];
  }

  signaturesIn(path: string): { line: number; column: number; symbol: GraphSymbol }[] {
    return (this.files.get(path)?.linked.overloads ?? []).flatMap(([line, column, node]) => {
      const symbol = this.symbolAt(node);
      return symbol ? { line, column, symbol } : [];
    });
  }

  signaturesOn(path: string, line: number): { column: number; symbol: GraphSymbol }[] {
    return (this.files.get(path)?.linked.overloads ?? []).flatMap(([at, column, node]) => {
      // A prototype's definition may be in another file.
      const symbol = at === line ? this.symbolAt(node) : undefined;
      return symbol ? { column, symbol } : [];
    });
  }

  callablesDeclaredAt(path: string, line: number, column: number): GraphSymbol[] {
    const { symbols = [] } = this.files.get(path)?.linked ?? {};
    const defined = this.signaturesOn(path, line).flatMap((it) => (it.column === column ? it.symbol : []));
    const here =
      defined.length > 0 ? defined : symbols.filter((it) => it.line === line && it.column === column);
    return here.filter(isCallee);
  }

  declarationsStamp(path: string): string | undefined {
    const file = this.files.get(path);
    if (!file) return undefined;
    let hash = this.memory.definitions.get(file.linked);
    if (hash === undefined) {
      hash = hashText(file.linked.overloads.map(([, , node]) => this.content.nodes.keyAt(node)).join());
      this.memory.definitions.set(file.linked, hash);
    }
    return `${file.surface} ${hash}`;
  }

  withAnswers(answers: ReadonlyMap<string, FileAnswers>): Snapshot {
    return new IndexSnapshot(this.content, this.memory, answers, this.lessons, this.captures);
  }

  withLessons(lessons: readonly Lesson[]): Snapshot {
    const isSame =
      lessons.length === this.lessons.length && lessons.every((it, at) => it === this.lessons[at]);
    return isSame ? this : new IndexSnapshot(this.content, this.memory, this.answers, lessons, this.captures);
  }

  /** The same files, answers and lessons with this coverage in place of any before. Itself when it has just that. */
  withCoverage(captures: CoverageSource | undefined): Snapshot {
    if (captures?.matrix === this.captures?.matrix) return this;
    return new IndexSnapshot(this.content, this.memory, this.answers, this.lessons, captures);
  }

  private get fans(): Fans {
    return (this.builtFans ??= this.memory.fans = Fans.for(this.graph.table, this.memory.fans));
  }

  /** Needs no graph, so it can serve in building one. */
  private symbolAt(node: number): LinkedSymbol | undefined {
    return symbolWithId(this.files, this.content.nodes.keyAt(node) ?? '');
  }

  private withItsAnswers(file: IndexedFile): IndexedFile {
    const answers = this.answers.get(file.path);
    if (!answers?.size) return file;
    const known = this.memory.answered.get(answers);
    if (known?.before === file) return known.after;
    const after = applyAnswers(file, answers, {
      byId: (id) => symbolWithId(this.files, id),
      byNode: (node) => this.symbolAt(node),
    });
    this.memory.answered.set(answers, { before: file, after });
    return after;
  }
}
