import { folderPrefix } from '../common/paths';
import type { Language } from '../model/language';
import type { SourceFile } from '../model/snapshot';
import type { Files } from './closures';

/** As `SourceFile.imports` spells a folder. */
export const folderOf = (path: string): string => folderPrefix(path) || './';

/**
 * What each file of one language can see directly. Folders and compilation units stand among the files, each seeing
 * its members, so that the size stays linear.
 */
export function sightOf(files: readonly SourceFile[], language: Language): Files {
  const units = language.servers?.units?.(files.map((file) => file.absolutePath));
  const sight = new Map<string, Pick<SourceFile, 'surface' | 'imports'>>();
  const groups = new Map<string, string[]>();
  const join = (group: string, path: string, others: () => readonly string[]): void => {
    let members = groups.get(group);
    if (!members) groups.set(group, (members = [...others()]));
    members.push(path);
  };
  for (const file of files) {
    join(folderOf(file.path), file.path, () => []);
    if (!units) {
      sight.set(file.path, file);
      continue;
    }
    // No path holds a NUL.
    const unit = units.of(file.absolutePath);
    join(`\0${unit}`, file.path, () => units.usedBy?.(unit).map((used) => `\0${used}`) ?? []);
    sight.set(file.path, { surface: file.surface, imports: [...file.imports, `\0${unit}`] });
  }
  for (const [group, imports] of groups) sight.set(group, { surface: '', imports });
  return sight;
}
