/** Turns a SCIP index into answers, for the files that it still describes. */
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { linesOf } from '../../common/text';
import { type ImportedIndex, type ImportRequest, type SettledFile, UsageError } from '../../model/session';
import type { OpenSite, SiteAnswer, Snapshot, SourceFile } from '../../model/snapshot';
import { Closures } from '../closures';
import { Interpreter, type Spell } from '../interpreter';
import { type Location, uriOf } from '../locations';
import type { Revision } from '../revision';
import { sightOf } from '../sight';
import { indexedText, OutsideLines, StaleFile } from '../texts';
import { type Document, type Metadata, partsOf } from './decode';
import { fitted } from './fit';
import { isLocal, namesOf, packageOf } from './symbols';
import { byBlobs, byTime, type RevisionReader, type Witness } from './witness';

const DOCUMENTS_PER_TURN = 50;
const UNSETTLED: SiteAnswer = { is: 'unsettled' };

/** The folder that the index's paths count from: of the likely ones, that in which most of them are files. */
function folderOfIndex(
  { roots, fileAt }: Pick<Snapshot, 'roots' | 'fileAt'>,
  file: string,
  metadata: Metadata,
  spell: Spell,
): string {
  const made = metadata.projectRoot.startsWith('file:///') ? fileURLToPath(metadata.projectRoot) : '';
  const names = made.split(/[/\\]/).filter(Boolean);
  // Another machine had the workspace elsewhere, but a package at the same place within it.
  const moved = roots.flatMap((root) => names.map((_, at) => [root.path, ...names.slice(at)].join('/')));
  const folders = [...moved, spell(path.dirname(file)), ...roots.map((root) => root.path)];
  const counts = new Map(folders.map((folder) => [folder, 0]));
  for (const part of partsOf(file)) {
    if (part.is !== 'document') continue;
    for (const [folder, count] of counts) if (fileAt(fileIn(folder, part))) counts.set(folder, count + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? '';
}

const fileIn = (folder: string, document: Document): string =>
  path.posix.join(folder, document.path.replaceAll('\\', '/'));

/** What the documents that fit their files say. */
class Reading {
  documents = 0;
  /** By workspace path: whether the file's document fits it. */
  readonly fits = new Map<string, boolean>();
  /** How many fit without proof. */
  unproven = 0;
  readonly calls = new Map<string, [OpenSite, symbols: string[]][]>();
  private readonly definitions = new Map<string, Location[]>();
  /** Defined where the index cannot be followed. */
  private readonly lost = new Set<string>();
  private readonly ownPackages = new Set<string>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly witness: Witness,
  ) {}

  add(document: Document, file: SourceFile | undefined): void {
    this.documents++;
    const readable = file?.skipped === undefined ? file : undefined;
    const occurrences = readable && this.occurrencesIn(document, readable);
    if (file) this.fits.set(file.path, occurrences !== undefined && this.fits.get(file.path) !== false);
    const uri = file ? uriOf(file) : '';
    const symbolsAt = new Map<string, string[]>();
    for (const { symbol, isDefinition, line, start } of occurrences ?? document.occurrences) {
      // Some indexers use one file's numbers for locals in another.
      if (isLocal(symbol)) continue;
      if (!isDefinition) {
        const place = `${line + 1}:${start + 1}`;
        symbolsAt.set(place, [...(symbolsAt.get(place) ?? []), symbol]);
        continue;
      }
      this.ownPackages.add(packageOf(symbol));
      if (!occurrences) this.lost.add(symbol);
      else
        this.definitions.set(symbol, [
          ...(this.definitions.get(symbol) ?? []),
          { uri, line, character: start },
        ]);
    }
    if (!file || !occurrences) return;
    const sites = this.snapshot.openSitesIn(file.path);
    this.calls.set(
      file.path,
      sites.map((site) => [site, symbolsAt.get(`${site.line}:${site.column}`) ?? []]),
    );
  }

  answer(site: OpenSite, symbols: readonly string[], interpreter: Interpreter): SiteAnswer {
    const foreign = symbols.filter((symbol) => !this.definitions.has(symbol));
    if (symbols.some((symbol) => this.lost.has(symbol)) || !foreign.every((it) => this.isOutside(it)))
      return UNSETTLED;
    if (foreign.length === symbols.length) return { is: 'outside' };
    const answer = interpreter.answer(
      site,
      symbols.flatMap((symbol) => this.definitions.get(symbol) ?? []),
    );
    return answer.is === 'symbols' && foreign.length > 0 ? { ...answer, alsoOutside: true } : answer;
  }

  /** Another package of the workspace may have an index of its own, and then looks like any dependency. */
  private isOutside(symbol: string): boolean {
    const names = namesOf(symbol);
    const [name, qualified] = [names.at(-1), `.${names.join('.')}`];
    if (!name || this.ownPackages.has(packageOf(symbol))) return false;
    return !this.snapshot.graph.symbolsEndingIn(name).some((it) => {
      const own = `.${it.qualifiedName}`;
      return names.length > 1 ? own.endsWith(qualified) : own === qualified;
    });
  }

  private occurrencesIn(document: Document, file: SourceFile) {
    const lines = linesOf(indexedText(file));
    if (document.text) {
      const isSame = linesOf(document.text.replace(/^\uFEFF/, '')).join('\n') === lines.join('\n');
      return isSame ? fitted(document, lines, true) : undefined;
    }
    const occurrences = this.witness.isUnchanged(file)
      ? fitted(document, lines, this.witness.exact)
      : undefined;
    if (occurrences && !this.witness.exact) this.unproven++;
    return occurrences;
  }
}

/** The files that fit, and see no file that has changed: a return type in a third file can change an answer. */
function soundFiles(revision: Revision, reading: Reading, witness: Witness): SourceFile[] {
  const asIndexed = revision.files.map((file) =>
    (reading.fits.get(file.path) ?? witness.isUnchanged(file))
      ? file
      : { ...file, imports: file.imports, surface: 'unknown' },
  );
  const then = new Closures(sightOf(asIndexed, revision.language));
  const isSound = (file: SourceFile): boolean => then.of(file.path) === revision.closures.of(file.path);
  if (!revision.files.every((file) => !file.ambient || isSound(file))) return [];
  return revision.files.filter((file) => reading.fits.get(file.path) && isSound(file));
}

function metadataIn(file: string): Metadata {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`There is no file ${file}.`);
  const [first] = partsOf(file);
  if (first?.is === 'metadata') return first;
  throw new UsageError(`${file} is not a SCIP index: it does not start with an index's metadata.`);
}

interface ImportHost {
  /** Without answers. */
  snapshot: Snapshot;
  revisions: readonly Revision[];
  spell: Spell;
  readRevision: RevisionReader;
}

async function readIndex(request: ImportRequest, host: ImportHost): Promise<ImportedIndex> {
  const { snapshot, spell } = host;
  const { roots } = snapshot;
  const fromRoot = (given: string): string => path.resolve(roots[0]?.path ?? '', given);
  const fileAt = (absolutePath: string) => snapshot.fileAt(absolutePath);
  const file = fromRoot(request.file);
  const metadata = metadataIn(file);
  const folder = request.under
    ? spell(fromRoot(request.under))
    : folderOfIndex({ roots, fileAt }, file, metadata, spell);
  const witness = request.revision ? byBlobs(await host.readRevision(request.revision)) : byTime(file);

  const reading = new Reading(snapshot, witness);
  for (const part of partsOf(file)) {
    if (part.is === 'document') reading.add(part, fileAt(fileIn(folder, part)));
    if (reading.documents % DOCUMENTS_PER_TURN === 0) await nextTurn();
  }
  if (reading.fits.size === 0) {
    const advice = '--under names the folder that its paths count from';
    throw new UsageError(`None of the ${reading.documents} files in ${file} is in the workspace. ${advice}.`);
  }

  const files = new Map<string, SettledFile>();
  for (const revision of host.revisions) {
    for (const source of soundFiles(revision, reading, witness)) {
      const interpreter = new Interpreter(revision, spell, new OutsideLines(), false);
      // A call of which the index says nothing is left for a server.
      const told = reading.calls.get(source.path)?.filter(([, symbols]) => symbols.length > 0) ?? [];
      const answers = new Map(
        told.map(([site, symbols]) => [site.site, reading.answer(site, symbols, interpreter)]),
      );
      files.set(source.path, {
        stamp: revision.stampOf(source, 'index'),
        targets: interpreter.targets,
        answers,
      });
    }
  }
  const { documents, unproven } = reading;
  const changed = [...reading.fits].flatMap(([name, fits]) => (fits ? [] : name));
  return { tool: metadata.tool, folder, documents, found: reading.fits.size, changed, unproven, files };
}

/** Throws a UsageError on an index that cannot be used. */
export function importIndex(request: ImportRequest, host: ImportHost): Promise<ImportedIndex> {
  return readIndex(request, host).catch((error: unknown) => {
    throw error instanceof StaleFile ? new UsageError(`${error.message}. Import again.`) : error;
  });
}
