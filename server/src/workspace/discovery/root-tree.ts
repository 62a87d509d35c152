import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Doubt } from '../../model/answer';
import type { ListedFile } from '../../model/listing';
import { type Root, SETTINGS_FILE } from '../../model/settings';
import { TextListing } from '../../model/texts';
import { childPath, pathBelow, readSmallFile, realPath } from '../paths';
import type { RootFolder } from '../roots';
import { gitFolderOf } from '../worktrees';
import type { FileKinds } from './file-kinds';
import { GitIgnores, IGNORE_FILE } from './git-ignores';
import { GitState } from './git-state';
import { Selection } from './selection';
import { isTextFile } from './text-kinds';

export interface TreeOptions {
  kinds: FileKinds;
  /** Every root of the workspace, this one included. */
  roots: readonly RootFolder[];
  exclude: readonly string[];
  limits: { entries: number; sources: number };
  /** Called before a folder is read, so that a watcher misses nothing. */
  beforeReading?: (folder: string, root: string) => void;
  log?: (line: string) => void;
}

/** A folder about to be read. */
interface Visit {
  path: string;
  /** From the root, with a closing `/` unless empty. */
  prefix: string;
  ignores: GitIgnores;
  /** `asked`: the user named it. `passage`: it is skipped, but for something inside that the user named. */
  standing: 'found' | 'asked' | 'passage';
  inProjectTop: boolean;
}

interface Folder extends Omit<Visit, 'standing' | 'inProjectTop'> {
  passage: boolean;
  projectTop: boolean;
}

type Entry = Pick<fs.Dirent, 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

const SLICE_MS = 15;

/** A folder holds more than the limits allow. */
export class TooLarge extends Error {}

/** The files of one root. It is read once, then kept right by visiting only the paths that change. */
export class RootTree {
  readonly sources = new Map<string, ListedFile>();
  readonly manifests = new Map<string, ListedFile>();
  /** Why a file or folder could not be listed, by its path. */
  readonly omissions = new Map<string, Doubt>();
  /** Every folder that was read, also when its content then showed that it is to be skipped. */
  readonly folders = new Map<string, Folder | undefined>();
  readonly git = new GitState((folder) => this.options.beforeReading?.(folder, this.root.path));
  /** Templates and configuration files. They are only noted, so as not to slow a scan. */
  private readonly texts = new Map<string, Folder>();
  private listedTexts: TextListing | undefined;
  private readonly selection: Selection;
  private waiting: Visit[] = [];
  private entriesSeen = 0;

  constructor(
    readonly root: Root,
    private readonly realRoot: string,
    private readonly options: TreeOptions,
  ) {
    this.selection = new Selection(root.settings.include, [...root.settings.exclude, ...options.exclude]);
  }

  async read(): Promise<void> {
    const ignores = GitIgnores.above(this.realRoot, this.git);
    this.waiting = [{ path: this.root.path, prefix: '', ignores, standing: 'asked', inProjectTop: false }];
    await this.readWaiting();
  }

  /** Takes in changes to these paths. Resolves to false when only reading the root again would do. */
  async update(changed: Iterable<string>): Promise<boolean> {
    if (this.git.outdated) return false;
    const affected = new Set<string>();
    for (const file of changed) {
      if (pathBelow(this.root.path, file) !== undefined) affected.add(this.affectedBy(file));
    }
    if (affected.has(this.root.path)) return false;
    for (const file of affected) {
      this.forget(file);
      const parent = this.folders.get(path.dirname(file));
      const entry = parent && this.stat(file, fs.lstatSync);
      if (entry) this.visit(parent, path.basename(file), entry);
      await this.readWaiting();
    }
    return true;
  }

  get textListing(): TextListing {
    return (this.listedTexts ??= new TextListing(() =>
      [...this.texts].flatMap(([file, parent]) =>
        this.admits(parent, parent.prefix + path.basename(file)) ? file : [],
      ),
    ));
  }

  /** The file or folder to visit again when `file` changes. */
  private affectedBy(file: string): string {
    let child = file;
    while (child !== this.root.path && !this.folders.get(path.dirname(child))) child = path.dirname(child);
    if (child === this.root.path) return child;
    const { kinds } = this.options;
    const parent = path.dirname(child);
    const name = path.basename(child);
    const changesParent =
      name === IGNORE_FILE ||
      name === '.git' ||
      (name === SETTINGS_FILE && parent === this.root.path) ||
      kinds.marksForeignFolder(parent, name) ||
      (kinds.isManifest(name) && this.manifests.has(child) !== fs.existsSync(child)) ||
      (kinds.mayBeOutput(path.basename(parent)) && this.folders.get(path.dirname(parent))?.projectTop);
    return changesParent ? parent : child;
  }

  private forget(file: string): void {
    const isFolder = this.folders.has(file);
    const prefix = `${file}/`;
    if (isFolder || this.texts.has(file)) this.listedTexts = undefined;
    for (const map of [this.sources, this.manifests, this.texts, this.omissions, this.folders]) {
      map.delete(file);
      if (isFolder) for (const key of map.keys()) if (key.startsWith(prefix)) map.delete(key);
    }
  }

  private async readWaiting(): Promise<void> {
    const { entries, sources } = this.options.limits;
    const tooLarge = (limit: number, what: string): TooLarge =>
      new TooLarge(`it holds more than ${limit.toLocaleString('en')} ${what}`);
    let sliceEnd = performance.now() + SLICE_MS;
    this.entriesSeen = 0;
    for (let visit = this.waiting.pop(); visit; visit = this.waiting.pop()) {
      this.readFolder(visit);
      if (this.entriesSeen > entries) throw tooLarge(entries, 'files and folders');
      if (this.sources.size > sources) throw tooLarge(sources, 'source files');
      if (performance.now() > sliceEnd) {
        await nextTurn();
        sliceEnd = performance.now() + SLICE_MS;
      }
    }
  }

  private readFolder(visit: Visit): void {
    const { kinds, beforeReading } = this.options;
    beforeReading?.(visit.path, this.root.path);
    this.folders.set(visit.path, undefined);
    let entries: fs.Dirent[];
    try {
      entries = fs.readdirSync(visit.path, { withFileTypes: true });
    } catch (error) {
      this.noteUnreadable(visit.path, error);
      return;
    }
    this.entriesSeen += entries.length;
    const names = entries.map((entry) => entry.name);
    const foreign = visit.standing === 'found' && this.isForeign(visit, names);
    if (foreign && !this.selection.leadsThrough(visit.prefix.slice(0, -1))) {
      this.options.log?.(`Left out ${visit.path}: build output, an installed environment or a worktree.`);
      return;
    }

    const real = childPath(this.realRoot, visit.prefix);
    let { ignores } = visit;
    if (names.includes('.git')) ignores = GitIgnores.ofRepository(real, this.git);
    if (names.includes(IGNORE_FILE)) ignores = ignores.with(real, readSmallFile(real + IGNORE_FILE));
    const folder: Folder = {
      path: visit.path,
      prefix: visit.prefix,
      ignores,
      passage: foreign || visit.standing === 'passage',
      projectTop: visit.prefix === '' || names.some((name) => kinds.isManifest(name)),
    };
    this.folders.set(visit.path, folder);
    for (const entry of entries) this.visit(folder, entry.name, entry);
  }

  private isForeign(visit: Visit, names: readonly string[]): boolean {
    const { kinds } = this.options;
    return (
      names.some((name) => kinds.marksForeignFolder(visit.path, name)) ||
      (names.includes('.git') && gitFolderOf(visit.path).linked) ||
      (visit.inProjectTop && kinds.isOutput(visit.path, names, visit.ignores.declared))
    );
  }

  private visit(parent: Folder, name: string, entry: Entry): void {
    if (entry.isDirectory()) this.visitFolder(parent, name);
    else if (entry.isFile()) this.visitFile(parent, name, true);
    else if (entry.isSymbolicLink()) this.visitLink(parent, name);
  }

  private visitFolder(parent: Folder, name: string): void {
    const { selection } = this;
    const relative = parent.prefix + name;
    const real = childPath(this.realRoot, relative);
    if (selection.excludes(relative) || !selection.mayReach(relative)) return;
    if (this.options.roots.some((root) => root.realPath === real)) return;
    const skipped = parent.passage || this.options.kinds.isSkippedFolder(name);
    if (skipped && !selection.names(relative) && !selection.leadsThrough(relative)) return;
    const ignored = parent.ignores.ignores(`${real}/`);
    let standing: Visit['standing'] = 'found';
    if (selection.names(relative)) {
      standing = 'asked';
    } else if (skipped || ignored) {
      if (!selection.leadsThrough(relative)) return;
      standing = 'passage';
    }
    const inside = ignored ? parent.ignores : parent.ignores.entering(real);
    this.waiting.push({
      path: childPath(parent.path, name),
      prefix: `${relative}/`,
      ignores: standing === 'asked' ? inside.admitting(real) : inside,
      standing,
      inProjectTop: parent.projectTop,
    });
  }

  private admits(parent: Folder, relative: string): boolean {
    if (this.selection.excludes(relative)) return false;
    if (this.selection.names(relative)) return true;
    return !parent.passage && !parent.ignores.ignores(childPath(this.realRoot, relative));
  }

  private visitFile(parent: Folder, name: string, mayBeSource: boolean): void {
    const { kinds } = this.options;
    const isManifest = kinds.isManifest(name);
    const isSource = mayBeSource && kinds.isSource(name);
    const mayBeScript = mayBeSource && kinds.mayBeScript(name);
    if (isTextFile(parent.prefix, name)) {
      this.texts.set(childPath(parent.path, name), parent);
      this.listedTexts = undefined;
    }
    if (!isSource && !isManifest && !mayBeScript) return;
    const relative = parent.prefix + name;
    if (!this.admits(parent, relative)) return;
    const file = childPath(parent.path, name);
    const stats = this.stat(file, fs.statSync);
    if (!stats?.isFile()) return;
    const listed = { root: this.root, size: stats.size, changedAt: Math.max(stats.mtimeMs, stats.ctimeMs) };
    if (isManifest) this.manifests.set(file, listed);
    if (!this.selection.includes(relative)) return;
    const extension = mayBeScript ? kinds.scriptExtensionOf(file) : undefined;
    if (isSource || extension) this.sources.set(file, extension ? { ...listed, extension } : listed);
  }

  /** Like git, never follows a link to source: inside the workspace it is listed under its real name. */
  private visitLink(parent: Folder, name: string): void {
    const { kinds, roots } = this.options;
    const relative = parent.prefix + name;
    if (kinds.isSkippedFolder(name) || !this.admits(parent, relative)) return;
    const link = childPath(parent.path, name);
    const target = realPath(link);
    if (target === link) return; // It dangles, or loops.
    if (roots.some((root) => pathBelow(root.realPath, target) !== undefined)) {
      this.visitFile(parent, name, false);
      return;
    }
    const hidesSource = this.stat(target, fs.statSync)?.isDirectory()
      ? this.selection.mayReach(relative) && !parent.ignores.ignores(childPath(this.realRoot, `${relative}/`))
      : kinds.isSource(name) && this.selection.includes(relative);
    if (hidesSource) {
      const message = `${link} is a link to outside the workspace, and is not indexed. Add its target as a root, or exclude it.`;
      this.omissions.set(link, { code: 'outside-link', message });
    }
  }

  private stat(file: string, stat: typeof fs.statSync): fs.Stats | undefined {
    try {
      return stat(file, { throwIfNoEntry: false });
    } catch (error) {
      this.noteUnreadable(file, error);
      return undefined;
    }
  }

  private noteUnreadable(file: string, error: unknown): void {
    const { code = 'unknown cause' } = error as NodeJS.ErrnoException;
    const wasRemoved = code === 'ENOENT' || code === 'ENOTDIR';
    if (wasRemoved && file !== this.root.path) return;
    const message = `${file} ${wasRemoved ? 'no longer exists' : `cannot be read (${code})`}, so it is not indexed.`;
    this.omissions.set(file, { code: 'unreadable', message });
  }
}
