/** Where an `#include` leads. A specifier in angle brackets keeps them. */
import { firstOf, groupBy } from '../../common/collections';
import type { ModuleTarget } from '../../model/language';
import { baseName, folderOf, follow, isWithin } from '../common/paths';
import { fileTarget, OUTSIDE } from '../common/targets';
import type { SourceTree } from '../common/tree';
import { STANDARD_HEADERS } from './standard-library';

const INCLUDE_FOLDER = /\/(?:include|includes|inc|src|source)$/;

export class Includes {
  private readonly byName: ReadonlyMap<string, string[]>;
  /** Every folder that some compile command searches. */
  private readonly searched: ReadonlySet<string>;

  constructor(
    private readonly tree: SourceTree,
    private readonly includePaths: ReadonlyMap<string, readonly string[]>,
  ) {
    this.byName = groupBy(tree.files, baseName);
    this.searched = new Set([...includePaths.values()].flat());
  }

  /** A header that is not found is taken to be installed or generated: which, only a build could tell. */
  resolve(from: string, specifier: string): ModuleTarget {
    const isAngled = specifier.startsWith('<');
    const written = isAngled ? specifier.slice(1, -1) : specifier;
    const folders = [...(isAngled ? [] : [folderOf(from)]), ...(this.includePaths.get(from) ?? [])];
    const found = firstOf(folders, (folder) => this.sourceAt(follow(folder, written)));
    if (found) return { is: 'file', path: found, sure: true };
    return (
      (isAngled && STANDARD_HEADERS.has(written) ? undefined : this.bySuffix(from, written, isAngled)) ??
      OUTSIDE
    );
  }

  private sourceAt(path: string): string | undefined {
    return this.tree.sources.has(path) ? path : undefined;
  }

  private bySuffix(from: string, written: string, isAngled: boolean): ModuleTarget | undefined {
    const suffix = follow('', written);
    const searchFolder = (file: string): string => file.slice(0, -suffix.length);
    const all = (this.byName.get(baseName(suffix)) ?? []).filter(
      (file) => file.endsWith(suffix) && file !== from,
    );
    const searched = all.filter((file) => this.searched.has(searchFolder(file)));
    const candidates = searched.length > 0 ? searched : all;
    // With its own command, the compiler would have found it.
    const mayBeOutside = isAngled && this.includePaths.has(from);
    if (candidates.length <= 1) return fileTarget(candidates[0], !mayBeOutside);
    for (const folder of this.tree.ancestry(folderOf(from))) {
      const near = candidates.filter((file) => isWithin(folder, file));
      const offered = near.filter(
        (file) => searchFolder(file).replace(INCLUDE_FOLDER, '') === folder || searchFolder(file) === folder,
      );
      if (near.length > 0)
        return fileTarget(
          offered[0] ?? near[0],
          (offered.length === 1 || near.length === 1) && !mayBeOutside,
        );
    }
    return fileTarget(candidates[0], false);
  }
}
