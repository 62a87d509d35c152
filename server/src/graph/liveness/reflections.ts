/** Where the workspace picks names at run time, or could not be read. Each place is given as `path:line`. */
import { posix } from 'node:path';
import { folderPrefix } from '../../common/paths';
import { NO_NODE, type IndexedFile, type Reflection } from '../../model/linked';
import type { NodeTable } from '../../model/nodes';
import type { Structure } from '../structure';

/** Whether a computed import that starts with `prefix`, written in `importer`, could name `path`. */
function couldLoad(importer: string, prefix: string, path: string): boolean {
  if (/^\.\.?\//.test(prefix))
    return path.startsWith(posix.join(posix.dirname(importer), prefix).replace(/^\.\//, ''));
  return `/${path}`.includes(`/${prefix.replaceAll('.', '/').replace(/^\/+/, '')}`);
}

export const folderOf = ({ path }: IndexedFile): string => folderPrefix(path);

const isUnread = (file: IndexedFile): boolean => !!file.skipped && !file.notSource && !file.role.generated;

/** All that `Reflections` takes from a file. */
const summaryOf = (file: IndexedFile): string =>
  JSON.stringify([
    [file.path, file.family, file.role.test, file.role.embedded, isUnread(file)],
    file.linked.reflections.filter(({ among }) => among !== 'strings'),
    file.linked.symbols.flatMap((it) => (it.callable ? [] : [it.node, it.ancestors])),
  ]);

const latest = new WeakMap<NodeTable, Reflections>();

export class Reflections {
  /** Where members are picked by a computed name, by the receiver's type; then by family, for any receiver. */
  readonly byType = new Map<number, string>();
  readonly byFamily = new Map<string, string>();
  /** The places among `byType` where a page loads a script. */
  readonly pages = new Set<string>();
  readonly handed = new Map<number, string>();
  /** By word, a partly parsed file that has it. */
  readonly unreadWords = new Map<string, string>();
  readonly paths = new Map<string, string>();
  /** By family, a file that was skipped. */
  readonly skipped = new Map<string, string>();
  /** By folder, where text is run as code. */
  readonly evaluations = new Map<string, string>();
  private readonly loaders = new Map<string, { file: IndexedFile; prefix: string; place: string }>();
  private readonly loaded = new Map<string, string | undefined>();

  private constructor(
    structure: Structure,
    private files: readonly IndexedFile[],
  ) {
    for (const file of files) {
      if (isUnread(file)) this.skipped.set(file.family, file.path);
      for (const reflection of file.linked.reflections)
        if (reflection.among !== 'strings') this.note(structure, file, reflection);
    }
  }

  /** The earlier ones when they still hold, as after most saves. */
  static of(structure: Structure, files: readonly IndexedFile[]): Reflections {
    const earlier = latest.get(structure.table.nodes);
    const isSame = (file: IndexedFile, old: IndexedFile | undefined): boolean =>
      file === old || (old !== undefined && summaryOf(file) === summaryOf(old));
    const stands =
      earlier?.files.length === files.length && files.every((file, at) => isSame(file, earlier.files[at]));
    const found = stands ? earlier : new Reflections(structure, files);
    found.files = files;
    latest.set(structure.table.nodes, found);
    return found;
  }

  /** A computed import that could load the file. */
  loaderOf(file: IndexedFile): string | undefined {
    if (this.loaders.size === 0) return undefined;
    if (!this.loaded.has(file.path)) this.loaded.set(file.path, this.findLoader(file));
    return this.loaded.get(file.path);
  }

  private findLoader({ family, path, role }: IndexedFile): string | undefined {
    for (const { file, prefix, place } of this.loaders.values()) {
      const mayBeMeant = file.family === family && (prefix || !file.role.test || role.test);
      if (mayBeMeant && (!prefix || couldLoad(file.path, prefix, path))) return place;
    }
    return undefined;
  }

  private note(structure: Structure, file: IndexedFile, reflection: Reflection): void {
    const { path, family, role } = file;
    const place = reflection.line > 0 ? `${path}:${reflection.line}` : path;
    if (reflection.among === 'words') {
      for (const word of reflection.words) this.unreadWords.set(word, path);
    } else if (reflection.among === 'paths') {
      if (!role.test) this.paths.set(reflection.name, place);
    } else if (reflection.among === 'modules') {
      const { prefix } = reflection;
      this.loaders.set(prefix.includes('/') ? place : `${family} ${role.test} ${prefix}`, {
        file,
        prefix,
        place,
      });
    } else if (reflection.among === 'file') {
      if (reflection.evaluates) this.evaluations.set(folderOf(file), place);
    } else if ('type' in reflection && reflection.type !== NO_NODE) {
      if (role.embedded && structure.table.at(reflection.type)?.parent === NO_NODE) this.pages.add(place);
      this.noteType(
        structure,
        reflection.among === 'handed' ? this.handed : this.byType,
        reflection.type,
        place,
      );
    } else if (reflection.among === 'members' && !role.test) {
      this.byFamily.set(family, place);
    }
  }

  private noteType(structure: Structure, places: Map<number, string>, node: number, place: string): void {
    const type = structure.table.at(node);
    if (!type || places.get(node) === place) return;
    for (const member of structure.familyOf(type)) if (!places.has(member)) places.set(member, place);
  }
}
