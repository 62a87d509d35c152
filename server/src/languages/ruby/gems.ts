/** The gems and applications of a workspace. Their manifests are programs, of which only the plain lines are read. */
import { groupBy, memoize } from '../../common/collections';
import type { Package, ProjectHost } from '../../model/language';
import { readText } from '../common/manifests';
import { baseName, folderOf, follow } from '../common/paths';
import type { SourceTree } from '../common/tree';

const MANIFEST = /^(Gemfile(\.lock)?|gems\.(rb|locked))$|\.gemspec$/;
const DEPENDENCY =
  /^[ \t]*(?:gem|\w+\.add_(?:\w+_)?dependency|\w+\.name[ \t]*=)[ \t(]*(?:["']|%q<)([\w.-]+)/gm;
const LOCKED = /^ {4}([\w.-]+) \(/gm;
const REQUIRE_PATHS = /\.require_paths?[ \t]*=(.*)/;

export const isManifest = (fileName: string): boolean => MANIFEST.test(fileName);

interface Gem {
  folder: string;
  /** Whether it has a gemspec, so that others can install it. */
  isPublished: boolean;
  /** The folders that it puts on the load path. */
  libraries: string[];
  dependencies: string[];
}

function readGem(host: ProjectHost, folder: string, manifests: readonly string[]): Gem {
  const texts = manifests.map((path) => readText(host, path) ?? '');
  const written = texts.flatMap(
    (text) =>
      REQUIRE_PATHS.exec(text)?.[1]
        ?.replace('%w', '')
        .match(/[\w./-]+/g) ?? [],
  );
  return {
    folder,
    isPublished: manifests.some((path) => path.endsWith('.gemspec')),
    libraries: (written.length > 0 ? written : ['lib']).map((it) => follow(folder, it)),
    dependencies: texts.flatMap((text, at) =>
      Array.from(
        text.matchAll(/\.lock(ed)?$/.test(baseName(manifests[at] ?? '')) ? LOCKED : DEPENDENCY),
        ([, name = '']) => name,
      ),
    ),
  };
}

export class Gems {
  private readonly byFolder = new Map<string, Gem>();

  constructor(
    host: ProjectHost,
    private readonly tree: SourceTree,
  ) {
    for (const [folder, manifests] of groupBy(tree.manifests, folderOf))
      this.byFolder.set(folder, readGem(host, folder, manifests));
    for (const root of tree.roots)
      if (!this.byFolder.has(root)) this.byFolder.set(root, readGem(host, root, []));
  }

  get all(): Gem[] {
    return [...this.byFolder.values()];
  }

  /** Innermost first. A root counts as one. */
  readonly around = memoize((folder: string): Gem[] =>
    this.tree.ancestry(folder).flatMap((it) => this.byFolder.get(it) ?? []),
  );

  packageOf(folder: string): Package | undefined {
    const gems = this.around(folder);
    return gems[0] && { folder: gems[0].folder, dependencies: gems.flatMap((it) => it.dependencies) };
  }
}
