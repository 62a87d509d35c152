/** Joins one reading to the workspace: its paths to files, and then its traces and rows to symbols. */
import fs from 'node:fs';
import { posix } from 'node:path';
import { decodeText } from '../../extract/text';
import type { Language } from '../../model/language';
import type { Overlay } from '../../model/listing';
import type { Body, Reading } from '../../model/readings';
import { UsageError } from '../../model/session';
import type { Snapshot, SourceFile } from '../../model/snapshot';
import type { CaptureRequest, StoredCapture } from '../../model/stored-capture';
import { bytesOnDisk } from '../git/versions';
import { assemble } from './assembly';
import { Attribution, type Subject } from './attribution';
import { doubtAbout, requireMatch } from './complaints';
import { PathJoiner } from './paths';
import { pathOfRow, TestFinder } from './test-finder';
import { TextFinder, type Witness } from './texts';

export interface ImportTools {
  languages: readonly Language[];
  grammarOf(absolutePath: string): string | undefined;
  /** The workspace with these files in place of its own. */
  snapshotWith(overlay: Overlay): Promise<Snapshot>;
  bodiesOf(sources: { grammar: string; text: string }[]): Promise<Body[][]>;
}

export class Importer {
  private readonly files: Map<string, SourceFile>;
  private readonly families: Set<string>;
  private readonly testFiles: Map<string, SourceFile>;
  /** The paths of the source files that ran, and that the workspace lacks. */
  private readonly strangers: string[];

  /** The request's paths are absolute. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly reading: Reading,
    private readonly request: CaptureRequest,
    private readonly tools: ImportTools,
  ) {
    const joiner = new PathJoiner(snapshot);
    const { under } = request;
    this.files = joiner.join(
      reading.files.map(({ path }) => path),
      { under, near: [request.file] },
    );
    const joined = [...this.files.values()];
    const named = reading.rows.flatMap((row) => [pathOfRow(row) ?? [], row.declaredAt?.path ?? []].flat());
    const others = named.filter((path) => !this.files.has(path));
    this.testFiles = joiner.join(others, { under, near: joined.map(({ absolutePath }) => absolutePath) });
    this.families = new Set(joined.map(({ family }) => family));
    const ran = [...new Set(reading.traces.map(({ file }) => reading.files[file]?.path ?? ''))];
    this.strangers = ran.filter((path) => !this.files.has(path));
    if (!reading.listsOnlyExecuted || joined.length === 0) {
      const matched = ran.length - this.strangers.length;
      const own = this.strangers.filter((path) => this.couldBeOwn(path));
      this.require(
        'files',
        matched,
        matched > 0 ? own : this.strangers,
        this.filesLike(this.strangers).map(({ path }) => path),
      );
    }
  }

  async run(): Promise<StoredCapture> {
    const { reading, request, tools } = this;
    const fileOf = (path: string): SourceFile | undefined => this.files.get(path) ?? this.testFiles.get(path);
    const witnesses = this.witnesses();
    const time = reading.startedAt ?? fs.statSync(request.file).mtimeMs;
    const texts = await new TextFinder(this.snapshot, reading, time, request.revision).find(witnesses);
    const overlay = new Map(
      [...witnesses.keys()].flatMap(({ path, absolutePath }) =>
        texts.earlier.has(path) ? [[absolutePath, texts.earlier.get(path)] as const] : [],
      ),
    );
    const past = overlay.size > 0 ? await tools.snapshotWith(overlay) : this.snapshot;
    const textOf = ({ path, absolutePath }: SourceFile): string =>
      decodeText(texts.earlier.get(path) ?? bytesOnDisk(absolutePath) ?? new Uint8Array());

    const withLines = [...witnesses].flatMap(([file, { lines }]) => (lines.size > 0 ? file : []));
    const sources = withLines.map((file) => ({
      grammar: tools.grammarOf(file.absolutePath) ?? '',
      text: textOf(file),
    }));
    const parsed = sources.length > 0 ? await tools.bodiesOf(sources) : [];
    const bodies = new Map(withLines.map((file, at) => [file, parsed[at]]));
    const subjects = new Map<SourceFile | undefined, Subject>();
    for (const [file, { lines }] of witnesses)
      subjects.set(file, {
        file,
        lines,
        bodies: bodies.get(file) ?? [],
        isShifted: texts.unknown.has(file.path),
      });
    const attribution = new Attribution(
      past,
      reading,
      reading.files.map(({ path }) => subjects.get(this.files.get(path))),
    );

    const capture = assemble({
      snapshot: past,
      reading,
      attribution,
      tests: new TestFinder(past, fileOf, this.families),
      fileOf,
      measured: this.measured(),
      unknown: texts.unknown,
      textOf,
    });
    this.requireFunctions(attribution);
    const { summary } = capture;
    const doubts = [
      ...reading.doubts,
      ...doubtAbout(
        this.strangers.filter((path) => this.couldBeOwn(path)),
        'coverage-outside-workspace',
        'The capture ran {n file} that the workspace lacks or excludes: {}.',
      ),
      ...doubtAbout(
        texts.unknown,
        'coverage-outdated',
        'The text that ran is not known for {n file} edited before the import, so every function there is stale: {}.',
      ),
      ...doubtAbout(
        texts.unproven,
        'coverage-unproven',
        'The capture is older than {n file} that it describes, probably from copying. No edit is known; --revision, with the commit that was tested, makes sure.',
      ),
      ...capture.doubts,
    ];
    const capturedAt = new Date(time).toISOString();
    return {
      ...capture,
      added: request.add ?? false,
      summary: { file: request.file, capturedAt, ...summary },
      doubts,
    };
  }

  /** A format that names only what ran speaks for all files of its languages in the folders that it is about. */
  private measured(): Set<SourceFile> {
    const { reading, request, files } = this;
    const named = reading.files.flatMap(({ path, measured }) => (measured ? (files.get(path) ?? []) : []));
    if (!reading.listsOnlyExecuted) return new Set(named);
    const packageOf = ({ root, family, role }: SourceFile): string =>
      `${root.path}\0${family}\0${role.packageFolder ?? ''}`;
    const packages = new Set(named.map(packageOf));
    const seesTests = named.some(({ role }) => role.test);
    const isMeasured = (file: SourceFile): boolean =>
      packages.has(packageOf(file)) &&
      (seesTests || !file.role.test) &&
      file.absolutePath.startsWith(request.under ?? '');
    return new Set([...named, ...[...this.snapshot.files.values()].filter(isMeasured)]);
  }

  private witnesses(): Map<SourceFile, Witness> {
    const { reading } = this;
    const witnesses = new Map<SourceFile, Witness>();
    const byNumber = reading.files.map(({ path, hash, names }) => {
      const file = this.files.get(path);
      if (file && !witnesses.has(file)) witnesses.set(file, { hash, names, lines: new Set() });
      return file && witnesses.get(file);
    });
    for (const trace of reading.traces) {
      if (trace.is !== 'lines') continue;
      const witness = byNumber[trace.file];
      for (const line of trace.lines.length > 0 ? trace.lines : (trace.starts ?? []))
        witness?.lines.add(line);
    }
    for (const file of [...this.measured(), ...this.testFiles.values()])
      if (!witnesses.has(file)) witnesses.set(file, { lines: new Set() });
    return witnesses;
  }

  private requireFunctions({ functions, tests }: Attribution): void {
    const absent = [...functions].flatMap(([id, symbol]) => (symbol ? [] : id.replace('#', '::')));
    if (absent.length > 0) {
      const own = [...this.files.values()].flatMap(({ path, relativePath }) =>
        this.snapshot.graph
          .symbolsIn(path)
          .flatMap((it) => (it.callable ? `${relativePath}::${it.qualifiedName}` : [])),
      );
      const paths = new Set([...this.files.values()].map(({ path }) => path));
      // Where files were counted, those that the workspace lacks are not held against it twice.
      const counted = absent.filter(
        (id) => this.reading.listsOnlyExecuted ?? paths.has(id.split('::', 1)[0] ?? ''),
      );
      this.require('functions', functions.size + tests.size - absent.length, counted, own);
    }
    if (functions.size === absent.length)
      throw new UsageError(
        `In ${this.request.file}, no function of the workspace ran, besides the tests themselves. Check that the ` +
          'tests import this code, and not an installed copy, and that it is among the files measured. Any earlier coverage is kept.',
      );
  }

  private require(noun: 'files' | 'functions', matched: number, unmatched: string[], own: string[]): void {
    const roots = this.snapshot.roots.map(({ path }) => path);
    if (matched + unmatched.length > 0)
      requireMatch(this.request.file, roots, { noun, matched, unmatched, own }, this.request.partial);
  }

  /** Templates and installed packages are measured too, and say nothing of whether the capture is of this code. */
  private couldBeOwn(path: string): boolean {
    const folders = path.split(/[/\\]/);
    const language = this.tools.languages.find(({ extensions }) => posix.extname(path) in extensions);
    return language !== undefined && !language.dependencyFolders.some((name) => folders.includes(name));
  }

  /** The workspace's files, those of the same kinds as these paths first. */
  private filesLike(paths: readonly string[]): SourceFile[] {
    const extensions = new Set(paths.map((path) => posix.extname(path)));
    const rank = ({ path, role }: SourceFile): number =>
      (extensions.has(posix.extname(path)) ? 0 : 2) + Number(role.test);
    return [...this.snapshot.files.values()].sort((a, b) => rank(a) - rank(b));
  }
}
