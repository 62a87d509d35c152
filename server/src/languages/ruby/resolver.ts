/** Which file a `require` loads. */
import { firstOf } from '../../common/collections';
import type { ImportStyle, ModuleTarget } from '../../model/language';
import { folderOf, follow } from '../common/paths';
import { fileTarget, MISSING, OUTSIDE } from '../common/targets';
import type { SourceTree } from '../common/tree';
import type { Gems } from './gems';

/** Test runners and `ruby -I.` put these on the load path too. */
const USUAL_FOLDERS = ['spec', 'test', '.'];

export function resolve(
  tree: SourceTree,
  gems: Gems,
  fromFile: string,
  specifier: string,
  style: ImportStyle,
): ModuleTarget {
  const fileIn = (folder: string): string | undefined =>
    [`${follow(folder, specifier)}.rb`, follow(folder, specifier)].find((it) => tree.sources.has(it));
  const folder = folderOf(fromFile);
  const around = gems.around(folder);
  if (style === 'import') {
    const isCompiled =
      /\.(so|bundle|jar)$/.test(specifier) || around.some((it) => tree.hasFolder(`${it.folder}/ext`));
    return fileTarget(fileIn(folder)) ?? (isCompiled ? OUTSIDE : MISSING);
  }
  const own = around.flatMap((gem) => [
    ...gem.libraries,
    ...USUAL_FOLDERS.map((it) => follow(gem.folder, it)),
  ]);
  const others = gems.all.flatMap((gem) => (gem.isPublished ? gem.libraries : []));
  return (
    fileTarget(firstOf([...own, ...others], fileIn)) ??
    fileTarget(specifier.startsWith('.') ? fileIn(folder) : undefined, false) ??
    OUTSIDE
  );
}
