import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Doubt } from '../../model/answer';
import type { ListedFile, Listing } from '../../model/listing';
import { type Root, SETTINGS_FILE } from '../../model/settings';
import { childPath } from '../paths';
import { isHomeOrTop, type RootFolder } from '../roots';
import { readSettings } from '../settings';
import { RootTree, TooLarge, type TreeOptions } from './root-tree';

/** For each root. */
export const SIZE_LIMITS = { entries: 500_000, sources: 100_000 };

const MAX_OMISSIONS_NAMED = 5;

interface Found {
  root: Root;
  /** Absent when the root was refused. */
  tree?: RootTree;
  problems: Doubt[];
}

function refusal(root: Root, cause: string): Doubt {
  return {
    code: 'workspace-too-large',
    message: `${root.path} is not indexed: ${cause}. Choose a project's folder, or narrow this one with "include" or "exclude" in ${SETTINGS_FILE}.`,
  };
}

function summarise(omissions: Doubt[]): Doubt[] {
  const sorted = omissions.toSorted((a, b) => (a.message < b.message ? -1 : 1));
  const more = sorted.splice(MAX_OMISSIONS_NAMED);
  if (!more[0]) return sorted;
  const message = `${more.length} more links or unreadable paths are not indexed.`;
  return [...sorted, { code: more[0].code, message }];
}

/** Lists the files of a set of roots. Run one scan or update at a time. */
export class Discovery {
  private readonly found = new Map<RootFolder, Found>();

  constructor(private readonly options: TreeOptions) {}

  /** The roots with their settings, without listing anything. */
  roots(): Root[] {
    return this.options.roots.map((folder) => this.describe(folder).root);
  }

  /** Whether the last listing read this folder. */
  hasRead(folder: string): boolean {
    for (const { tree } of this.found.values()) if (tree?.folders.has(folder)) return true;
    return false;
  }

  /** Whether the last listing depends on a git index in this folder. */
  hasReadIndexIn(folder: string): boolean {
    return this.trees().some((tree) => tree.git.hasReadIndexIn(folder));
  }

  /** Whether git now ignores or tracks other files than the last listing took it to. */
  get gitHasChanged(): boolean {
    return this.trees().some((tree) => tree.git.outdated);
  }

  listsSource(file: string): boolean {
    return this.trees().some((tree) => tree.sources.has(file));
  }

  async scan(): Promise<Listing> {
    for (const folder of this.options.roots) await this.scanRoot(folder);
    return this.listing();
  }

  /** The listing after changes to these paths and no others. */
  async update(changed: ReadonlySet<string>): Promise<Listing> {
    for (const folder of this.options.roots) {
      if (!(await this.updateRoot(folder, changed))) await this.scanRoot(folder);
    }
    return this.listing();
  }

  private trees(): RootTree[] {
    return [...this.found.values()].flatMap(({ tree }) => tree ?? []);
  }

  private describe({ path, label }: RootFolder): Found {
    const shownAs = this.options.roots.length > 1 ? `${label}/${SETTINGS_FILE}` : SETTINGS_FILE;
    const { settings, problems } = readSettings(path, shownAs);
    return { root: { path, label, settings }, problems };
  }

  private async updateRoot(folder: RootFolder, changed: ReadonlySet<string>): Promise<boolean> {
    const found = this.found.get(folder);
    if (!found) return false;
    // A refused root is tried again only when what narrows it has changed.
    if (!found.tree) return isDeepStrictEqual(this.describe(folder).root, found.root);
    try {
      return await found.tree.update(changed);
    } catch (error) {
      if (error instanceof TooLarge) return false;
      throw error;
    }
  }

  private async scanRoot(folder: RootFolder): Promise<void> {
    this.options.beforeReading?.(folder.path, folder.path);
    const { root: described, problems } = this.describe(folder);
    const before = this.found.get(folder)?.root;
    const root = before && isDeepStrictEqual(before, described) ? before : described;
    try {
      if (isHomeOrTop(folder.path) && !fs.existsSync(childPath(folder.path, SETTINGS_FILE))) {
        throw new TooLarge('it is a home folder or the top of a disk');
      }
      const tree = new RootTree(root, folder.realPath, this.options);
      await tree.read();
      this.found.set(folder, { root, tree, problems });
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      this.found.set(folder, { root, problems: [...problems, refusal(root, error.message)] });
    }
  }

  private listing(): Listing {
    const all = [...this.found.values()];
    const trees = this.trees();
    const merged = (kind: 'sources' | 'manifests'): Map<string, ListedFile> => {
      const files = new Map<string, ListedFile>();
      for (const tree of trees) tree[kind].forEach((listed, file) => files.set(file, listed));
      return files;
    };
    return {
      roots: all.map(({ root }) => root),
      sources: merged('sources'),
      manifests: merged('manifests'),
      texts: trees.map((tree) => tree.textListing),
      problems: [
        ...all.flatMap(({ problems }) => problems),
        ...summarise(trees.flatMap((tree) => [...tree.omissions.values()])),
      ],
    };
  }
}
