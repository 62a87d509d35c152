import { memoize, rankIn } from '../../common/collections';
import type { ProjectHost } from '../../model/language';
import { baseName, folderOf, isBelow, isWithin, relativeTo } from './paths';

/** The folders of one language's files. Lists are sorted, so nothing depends on the order of discovery. */
export class SourceTree {
  readonly roots: readonly string[];
  readonly sources: ReadonlySet<string>;
  readonly manifests: readonly string[];
  private sorted?: string[];
  private folders?: Set<string>;

  constructor(host: ProjectHost) {
    this.roots = host.roots.map((root) => root.replace(/\/$/, '')).sort();
    this.sources = host.sources;
    this.manifests = [...host.manifests].sort();
  }

  /** The innermost root around a path. */
  rootOf(path: string): string | undefined {
    return this.roots.findLast((root) => isWithin(root, path));
  }

  /** A folder and those around it, innermost first, as far as the roots reach. */
  readonly ancestry: (folder: string) => readonly string[] = memoize((folder: string) => {
    const goesOn = this.roots.some((root) => isBelow(root, folder));
    return goesOn ? [folder, ...this.ancestry(folderOf(folder))] : [folder];
  });

  /** The folders below a folder's root that lead to it, outermost first. Only their names say what it holds. */
  stepsTo(folder: string): string[] {
    const root = this.rootOf(folder) ?? folder;
    return this.ancestry(folder)
      .filter((step) => step.length > root.length)
      .reverse();
  }

  /** A path as a user would name it. */
  label(path: string): string {
    const root = this.rootOf(path);
    return root === undefined ? baseName(path) : relativeTo(root, path);
  }

  get files(): readonly string[] {
    return (this.sorted ??= [...this.sources].sort());
  }

  filesBelow(folder: string): readonly string[] {
    // `0` is the character after `/`.
    return this.files.slice(rankIn(this.files, `${folder}/`), rankIn(this.files, `${folder}0`));
  }

  /** Whether a folder holds a source file, at any depth. */
  hasFolder(folder: string): boolean {
    if (!this.folders) {
      this.folders = new Set();
      for (const file of this.sources) {
        for (let at = folderOf(file); !this.folders.has(at); at = folderOf(at)) this.folders.add(at);
      }
    }
    return this.folders.has(folder);
  }
}
