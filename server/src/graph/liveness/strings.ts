/** The names that the strings of source files spell. The index follows edits, so a save costs only its own file. */
import { append, rankIn } from '../../common/collections';
import type { IndexedFile, LinkedSymbol, Reflection } from '../../model/linked';
import type { NodeTable } from '../../model/nodes';
import { qualifiedKey } from '../../model/texts';

export type Strings = Extract<Reflection, { among: 'strings' }>;

interface Spelling {
  file: IndexedFile;
  /** As `path:line`. */
  place: string;
}

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*[?!=]?/gu;
const WORD = /^\w+$/;

export const stringsIn = ({ linked }: IndexedFile): Strings | undefined =>
  linked.reflections.find((it) => it.among === 'strings');

/** Its names; the `qualifiedKey` of one that ends a path; and itself, if it is a `callKey` or a `fieldKey`. */
function keysOf(text: string): string[] {
  if (WORD.test(text)) return [text];
  const names: string[] = text.match(NAME) ?? [];
  if (names.length > 1) return [...names, qualifiedKey(names.at(-1) ?? '')];
  return names[0] === text ? names : [...names, text];
}

function keysIn(strings: Strings | undefined): Set<string> {
  const keys = new Set<string>();
  for (const text of strings?.texts.split(' ') ?? []) for (const key of keysOf(text)) keys.add(key);
  return keys;
}

const linesByKey = new WeakMap<Strings, Map<string, number[]>>();

export function linesOf(strings: Strings, key: string): number[] {
  let known = linesByKey.get(strings);
  if (!known) linesByKey.set(strings, (known = new Map<string, number[]>()));
  if (!known.has(key)) {
    const name = key.match(NAME)?.[0] ?? key;
    known.set(key, []);
    for (const [at, text] of strings.texts.split(' ').entries())
      if (text.includes(name) && keysOf(text).includes(key)) append(known, key, strings.lines[at] ?? 0);
  }
  return known.get(key) ?? [];
}

function positionIn(paths: readonly string[], path: string): number {
  return (paths.at(-1) ?? '') < path ? paths.length : rankIn(paths, path);
}

const indexes = new WeakMap<NodeTable, StringIndex>();

export class StringIndex {
  private files: readonly IndexedFile[] = [];
  private readonly byPath = new Map<string, { file: IndexedFile; strings: Strings }>();
  /** The paths of the files that spell each key, sorted. */
  private readonly spellers = new Map<string, string[]>();

  /** Valid until the next call for the same workspace. */
  static of(files: readonly IndexedFile[], nodes: NodeTable): StringIndex {
    const index = indexes.get(nodes) ?? new StringIndex();
    indexes.set(nodes, index);
    if (files !== index.files) index.follow(files);
    return index;
  }

  /** The first string outside the symbol itself that spells the key, in a file that `counts`. */
  find(key: string, symbol: LinkedSymbol, counts?: (file: IndexedFile) => boolean): Spelling | undefined {
    for (const path of this.spellers.get(key) ?? []) {
      const known = this.byPath.get(path);
      if (!known || counts?.(known.file) === false) continue;
      const line = linesOf(known.strings, key).find(
        (it) => path !== symbol.path || it < symbol.startLine || it > symbol.endLine,
      );
      if (line !== undefined) return { file: known.file, place: `${path}:${line}` };
    }
    return undefined;
  }

  private follow(files: readonly IndexedFile[]): void {
    const before = this.files;
    const isMoved = (file: IndexedFile, at: number): boolean =>
      file !== files[at] && file.path !== files[at]?.path;
    if (before.some(isMoved)) {
      const paths = new Set(files.map(({ path }) => path));
      for (const file of before) if (!paths.has(file.path)) this.replace(file, undefined);
    }
    files.forEach((file, at) => {
      if (file !== before[at]) this.replace(file, stringsIn(file));
    });
    this.files = files;
  }

  private replace(file: IndexedFile, strings: Strings | undefined): void {
    const { path } = file;
    const old = this.byPath.get(path)?.strings;
    if (strings) this.byPath.set(path, { file, strings });
    else this.byPath.delete(path);
    if (old?.texts === strings?.texts) return;
    for (const key of keysIn(old)) {
      const paths = this.spellers.get(key) ?? [];
      paths.splice(positionIn(paths, path), 1);
      if (paths.length === 0) this.spellers.delete(key);
    }
    for (const key of keysIn(strings)) {
      const paths = this.spellers.get(key);
      if (paths) paths.splice(positionIn(paths, path), 0, path);
      else this.spellers.set(key, [path]);
    }
  }
}
