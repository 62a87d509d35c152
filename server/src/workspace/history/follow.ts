/** Follows each file back through its renames, so that all commits call it by one path. */
import { append } from '../../common/collections';
import type { Doubt } from '../../model/answer';
import type { Commit, History } from '../../model/history';

interface RawCommit {
  /** See `StoredLog.diffs`. */
  diff: readonly string[];
  isFirst: boolean;
}

function followed(raw: readonly RawCommit[], prefix: string): Commit[] {
  /** What a path of the commit at hand is called in the end. Null: another file took the path later. */
  const later = new Map<string, string | null>();
  const finalPath = (path: string): string | null => {
    const known = later.get(path);
    return known === undefined ? path : known;
  };
  return raw.map(({ diff, isFirst }) => {
    const files = new Set<string>();
    const moves: { from: string; to: string; file: string }[] = [];
    for (const entry of diff) {
      const split = entry.indexOf('\0');
      const to = entry.slice(split + 1);
      const file = finalPath(to);
      if (file === null) continue;
      if (split >= 0) moves.push({ from: entry.slice(0, split), to, file });
      if (file.startsWith(prefix)) files.add(file.slice(prefix.length));
    }
    for (const { to } of moves) later.set(to, null);
    for (const { from, file } of moves) later.set(from, file);
    return { files: [...files], size: diff.length, isFirst };
  });
}

/** `raw` has the newest first. `prefix` leads from the repository's top to the root, and ends in `/` unless empty. */
export function historyFrom(
  revision: string | undefined,
  raw: readonly RawCommit[],
  prefix: string,
  doubts: readonly Doubt[],
): History {
  const commits = followed(raw, prefix);
  const changes = new Map<string, number[]>();
  commits.forEach(({ files }, at) => {
    for (const file of files) append(changes, file, at);
  });
  return {
    revision,
    commits,
    changes,
    doubts,
    counts(file, other) {
      const [own, others] = [changes.get(file) ?? [], new Set(changes.get(other))];
      return { together: own.filter((at) => others.has(at)).length, of: own.length };
    },
  };
}
