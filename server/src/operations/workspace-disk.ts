import fs from 'node:fs';
import { posix } from 'node:path';
import ignore from 'ignore';
import type { Disk } from '../analysis/holes/disk';
import { linesOf } from '../common/text';
import type { Snapshot } from '../model/snapshot';
import { readSaved } from './saved-text';

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

/** Reads nothing outside the snapshot's roots. */
export function diskOf(snapshot: Snapshot): Disk {
  const rules = new Map<string, ignore.Ignore>();
  const ignoredBy = (folder: string): ignore.Ignore => {
    const known = rules.get(folder) ?? ignore().add(readSaved(`${folder}/.gitignore`)?.text ?? '');
    rules.set(folder, known);
    return known;
  };
  return {
    linesOf(path) {
      const file = snapshot.files.get(path);
      const saved = file && readSaved(file.absolutePath);
      return saved && saved.hash === file.hash ? linesOf(saved.text) : [];
    },
    mayProvide(path, extension) {
      const root = snapshot.roots.find((it) => path.startsWith(`${it.path}/`))?.path;
      if (root === undefined) return false;
      const [folder, stem] = [posix.dirname(path), posix.basename(path)];
      const isUnread = (name: string) =>
        name.replace(/(?<=.)\.(?:d\.|cpython-[\w-]+\.)?\w+(?:\.in)?$/, '') === stem &&
        name !== stem &&
        !/\.(?:s?css|less|md|pyc)$/.test(name) &&
        !snapshot.fileAt(`${folder}/${name}`);
      if (namesIn(folder).some(isUnread)) return true;
      for (let above = folder; above.length >= root.length && above !== '/'; above = posix.dirname(above)) {
        const below = path.slice(above.length + 1);
        if (
          [below + extension, `${below}/`].some(
            (it) => ignore.isPathValid(it) && ignoredBy(above).ignores(it),
          )
        )
          return true;
      }
      return false;
    },
  };
}
