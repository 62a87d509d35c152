/** Joins the paths of a capture, which may come from a container or another checkout, to the workspace's files. */
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { UsageError } from '../../model/session';
import type { Snapshot, SourceFile } from '../../model/snapshot';

/** A path that starts with `from` is the workspace's file with `to` in its place. Both are empty or end in `/`. */
interface Move {
  from: string;
  to: string;
  /** What its paths and files have in common besides a name, so that it is no coincidence of one `utils` file. */
  folders: Set<string>;
  /** How many paths suggest it. */
  votes: number;
}

export interface PathHints {
  /** The absolute folder that relative paths count from, when the user has said so. */
  under?: string;
  /** Absolute paths near which the files probably are: the capture itself, or files that are joined already. */
  near: readonly string[];
}

/** A name such as `index` suggests a move for each pair of folders. The true ones are among the most suggested. */
const MOST_MOVES = 200;

function tidy(written: string): string {
  const path = written.startsWith('file://')
    ? unescape(written.replace(/^file:\/\/(\/(?=\w:))?/, ''))
    : written;
  return posix.normalize(path.replaceAll('\\', '/')).replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
}

const isAbsolute = (path: string): boolean => /^(?:\/|[a-z]:\/)/.test(path);
const asFolder = (path: string): string => (path.endsWith('/') ? path : `${path}/`);

/** The longest first. */
function suffixesOf(path: string): string[] {
  const suffixes = [path];
  for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) suffixes.push(path.slice(at + 1));
  return suffixes;
}

export class PathJoiner {
  private readonly byAbsolutePath = new Map<string, SourceFile>();
  private readonly bySuffix = new Map<string, SourceFile[]>();
  private readonly roots: string[];

  constructor({ files, roots }: Snapshot) {
    this.roots = roots.map(({ path }) => asFolder(path));
    for (const file of files.values()) {
      this.byAbsolutePath.set(file.absolutePath, file);
      for (const suffix of suffixesOf(file.absolutePath))
        if (!this.bySuffix.get(suffix)?.push(file)) this.bySuffix.set(suffix, [file]);
    }
  }

  /** By the path as written. Files are joined by moves that explain many at once, never one by one. */
  join(written: Iterable<string>, hints: PathHints): Map<string, SourceFile> {
    const tidied = new Map([...written].map((path) => [path, tidy(path)]));
    const all = [...new Set(tidied.values())];
    const joined = new Map<string, SourceFile>();
    this.joinAll(all.filter(isAbsolute), hints, joined);
    const relative = all.filter((path) => !isAbsolute(path));
    this.joinAll(relative, hints, joined);
    return new Map(
      [...tidied].flatMap(([path, key]) => {
        const file = joined.get(key);
        return file ? [[path, file]] : [];
      }),
    );
  }

  private joinAll(paths: readonly string[], hints: PathHints, joined: Map<string, SourceFile>): void {
    const ranked = this.movesFor(paths)
      .filter(({ from, to }) => !hints.under || from === to || to.startsWith(asFolder(hints.under)))
      .sort((a, b) => b.votes - a.votes || a.to.length - b.to.length)
      .slice(0, MOST_MOVES)
      .map((move) => ({ move, pairs: this.pairsBy(move, paths), rank: this.rankOf(move, hints) }))
      .sort((a, b) => b.pairs.length - a.pairs.length || b.rank - a.rank);
    let isFirst = true;
    for (const [at, { move, pairs, rank }] of ranked.entries()) {
      const open = pairs.filter(([path]) => !joined.has(path));
      if (open.length === 0 || !this.isBelievable(move, open, paths, isFirst)) continue;
      const rival = ranked[at + 1];
      const isTie =
        rival?.rank === rank && rival.pairs.length === pairs.length && rival.pairs[0]?.[0] === pairs[0]?.[0];
      if (isFirst && isTie)
        throw new UsageError(
          `The capture's paths, such as ${open[0]?.[0] ?? ''}, fit both ${move.to} and ${rival.move.to}. Say which with --under.`,
        );
      for (const [path, file] of open) joined.set(path, file);
      isFirst = false;
    }
  }

  private movesFor(paths: readonly string[]): Move[] {
    const moves = new Map<string, Move>();
    for (const path of paths) {
      const suffix = suffixesOf(path).find((it) => this.bySuffix.has(it)) ?? '';
      const from = path.slice(0, path.length - suffix.length);
      for (const { absolutePath } of this.bySuffix.get(suffix) ?? []) {
        const to = absolutePath.slice(0, absolutePath.length - suffix.length);
        const move = moves.get(`${from}\0${to}`) ?? { from, to, folders: new Set<string>(), votes: 0 };
        move.votes++;
        move.folders.add(suffix.slice(0, suffix.indexOf('/') + 1));
        moves.set(`${from}\0${to}`, move);
      }
    }
    return [...moves.values()];
  }

  private pairsBy({ from, to }: Move, paths: readonly string[]): [string, SourceFile][] {
    return paths.flatMap((path) => {
      const file = path.startsWith(from) ? this.byAbsolutePath.get(to + path.slice(from.length)) : undefined;
      return file ? [[path, file]] : [];
    });
  }

  /** Among moves that explain as much. */
  private rankOf({ from, to }: Move, { under, near }: PathHints): number {
    if (from === to || (under && to === asFolder(under))) return 4;
    return (near.some((path) => path.startsWith(to)) ? 1 : 0) + (this.roots.includes(to) ? 2 : 0);
  }

  private isBelievable(
    move: Move,
    open: [string, SourceFile][],
    paths: readonly string[],
    isFirst: boolean,
  ): boolean {
    const { from, to, folders } = move;
    if (from === to || (from === '' && this.roots.includes(to))) return true;
    const isNameAlone = folders.size === 1 && folders.has('');
    if (
      isNameAlone &&
      open.length === 1 &&
      !(isFirst && this.roots.includes(to)) &&
      !(isFirst && from === '')
    )
      return false;
    const claimed = paths.filter((path) => [...folders].some((folder) => path.startsWith(from + folder)));
    return isFirst || 2 * open.length >= claimed.length;
  }
}
