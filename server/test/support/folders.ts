import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'callscope-test-')));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

export const fixtures = path.resolve(__dirname, '../../../test-fixtures');

/** Writes `{relative path: text}` below `root`; `null` deletes. */
export function writeFiles(root, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(root, name);
    if (text === null) {
      fs.rmSync(file, { recursive: true, force: true });
    } else {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, text);
    }
  }
}

/** A new folder holding `files`, removed when the tests end. */
export function folderWith(files = {}) {
  const root = fs.mkdtempSync(path.join(scratch, 'folder-'));
  writeFiles(root, files);
  return root;
}

/** A writable copy of a folder of `test-fixtures`. */
export function copyOfFixture(name) {
  const root = folderWith();
  fs.cpSync(path.join(fixtures, name), root, { recursive: true });
  return root;
}
