/** Which script a path means. See `grammars/bash/scripts.ts` for how paths are written. */
import { groupBy, unique } from '../../common/collections';
import type { ImportStyle, ModuleTarget } from '../../model/language';
import { baseName, folderOf, follow, isBelow } from '../common/paths';
import { fileTarget, MISSING, OUTSIDE } from '../common/targets';
import type { SourceTree } from '../common/tree';

const [WORKING_FOLDER, ANY_FOLDER] = ['$PWD/', '*/'];
const PROGRAM_FOLDER = /^(bin|sbin|libexec)$/;

export class Scripts {
  private readonly byName: Map<string, string[]>;

  constructor(private readonly tree: SourceTree) {
    this.byName = groupBy(tree.files, baseName);
  }

  resolve(fromFile: string, specifier: string, style: ImportStyle): ModuleTarget {
    const folder = folderOf(fromFile);
    if (specifier.startsWith(ANY_FOLDER))
      return this.endingIn(fromFile, specifier.slice(ANY_FOLDER.length)) ?? OUTSIDE;
    if (specifier.startsWith(WORKING_FOLDER)) {
      // A script is mostly run from its own folder, or from one around it.
      const path = specifier.slice(WORKING_FOLDER.length).replace(/^(\.\/)+/, '');
      const found = unique(this.tree.ancestry(folder).map((it) => follow(it, path))).filter((it) =>
        this.tree.sources.has(it),
      );
      return (
        fileTarget(found[0], found.length === 1) ??
        this.endingIn(fromFile, path.replace(/^(\.\.\/)+/, '')) ??
        OUTSIDE
      );
    }
    if (!specifier.startsWith('.')) return OUTSIDE;
    const path = follow(folder, specifier);
    const found = (style === 'import' ? [`${path}.bash`, path] : [path])
      .filter((it) => this.tree.sources.has(it))
      .at(-1);
    // In a file that is sourced, `$0` is the script that sources it.
    const target =
      fileTarget(found) ?? this.endingIn(fromFile, specifier.replace(/^.*\/(_|\.\.)\/|^\.\//, ''));
    return target ?? (/\.(ba)?sh$/.test(path) && this.tree.rootOf(path) !== undefined ? MISSING : OUTSIDE);
  }

  /** A program of the workspace that a bare command may start. */
  onPath(fromFile: string, name: string): ModuleTarget | undefined {
    const isProgram = (file: string): boolean =>
      file !== fromFile && this.tree.stepsTo(folderOf(file)).some((it) => PROGRAM_FOLDER.test(baseName(it)));
    return this.nearest(fromFile, this.byName.get(name)?.filter(isProgram) ?? []);
  }

  private endingIn(fromFile: string, tail: string): ModuleTarget | undefined {
    const named = [tail, `${tail}.bash`].flatMap(
      (it) => this.byName.get(baseName(it))?.filter((file) => file.endsWith(`/${it}`)) ?? [],
    );
    return this.nearest(
      fromFile,
      named.filter((file) => file !== fromFile),
    );
  }

  /** A guess at the shallowest of the files that share the most folders with `fromFile`. */
  private nearest(fromFile: string, files: readonly string[]): ModuleTarget | undefined {
    for (const folder of files.length > 0 ? this.tree.ancestry(folderOf(fromFile)) : []) {
      const below = files.filter((file) => isBelow(folder, file)).sort((a, b) => a.length - b.length);
      if (below[0]) return fileTarget(below[0], false);
    }
    return undefined;
  }
}
