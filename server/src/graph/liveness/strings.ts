/** The names that the strings of source files spell. The index follows edits, so a save costs only its own file. */
import type { IndexedFile, Reflection } from '../../model/linked';
import type { NodeTable } from '../../model/nodes';
import { qualifiedKey } from '../../model/texts';

type Strings = Extract<Reflection, { among: 'strings' }>;

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*[?!=]?/gu;

export const stringsIn = ({ linked }: IndexedFile): Strings | undefined =>
  linked.reflections.find((it) => it.among === 'strings');

/** Each name with its first line. One that ends a path is there under its `qualifiedKey` too. */
function namesIn(strings: Strings | undefined): Map<string, number> {
  const names = new Map<string, number>();
  strings?.texts.split(' ').forEach((text, at) => {
    const parts: string[] = text.match(NAME) ?? [];
    if (parts.length > 1) parts.push(qualifiedKey(parts.at(-1) ?? ''));
    for (const name of parts) if (!names.has(name)) names.set(name, strings.lines[at] ?? 0);
  });
  return names;
}

function positionIn(paths: readonly string[], path: string): number {
  let [low, high] = [0, paths.length];
  if ((paths[high - 1] ?? '') < path) return high;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((paths[middle] ?? '') < path) low = middle + 1;
    else high = middle;
  }
  return low;
}

const indexes = new WeakMap<NodeTable, StringIndex>();

export class StringIndex {
  private files: readonly IndexedFile[] = [];
  private readonly byPath = new Map<string, Strings>();
  /** The paths of the files that spell each name, sorted. */
  private readonly spellers = new Map<string, string[]>();
  private readonly places = new Map<string, string>();

  /** Valid until the next call for the same workspace. */
  static of(files: readonly IndexedFile[], nodes: NodeTable): StringIndex {
    const index = indexes.get(nodes) ?? new StringIndex();
    indexes.set(nodes, index);
    index.follow(files);
    return index;
  }

  /** The first string that spells the name, as `path:line`. */
  placeOf(name: string): string | undefined {
    const path = this.spellers.get(name)?.[0];
    if (path === undefined) return undefined;
    let place = this.places.get(name);
    if (!place) this.places.set(name, (place = `${path}:${this.lineOf(path, name)}`));
    return place;
  }

  private lineOf(path: string, key: string): number {
    const { texts = '', lines = [] } = this.byPath.get(path) ?? {};
    const name = key.replace(qualifiedKey(''), '');
    const spells = (text: string, at: number): boolean =>
      text.includes(name) && namesIn({ among: 'strings', texts: text, lines: [], line: at }).has(key);
    return lines[texts.split(' ').findIndex(spells)] ?? 0;
  }

  private follow(files: readonly IndexedFile[]): void {
    const before = this.files;
    if (before.length !== files.length || before.some((file, at) => file.path !== files[at]?.path)) {
      const paths = new Set(files.map(({ path }) => path));
      for (const { path } of before) if (!paths.has(path)) this.replace(path, undefined);
    }
    files.forEach((file, at) => {
      if (file !== before[at]) this.replace(file.path, stringsIn(file));
    });
    this.files = files;
  }

  private replace(path: string, strings: Strings | undefined): void {
    const old = this.byPath.get(path);
    if (old === strings) return;
    for (const name of namesIn(old).keys()) {
      const paths = this.spellers.get(name) ?? [];
      paths.splice(positionIn(paths, path), 1);
      if (paths.length === 0) this.spellers.delete(name);
      this.places.delete(name);
    }
    for (const name of namesIn(strings).keys()) {
      const paths = this.spellers.get(name);
      if (paths) paths.splice(positionIn(paths, path), 0, path);
      else this.spellers.set(name, [path]);
      this.places.delete(name);
    }
    if (strings) this.byPath.set(path, strings);
    else this.byPath.delete(path);
  }
}
