import fs from 'node:fs';
import path from 'node:path';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith } from './folders';

/** A new file outside any workspace. */
export const captureFile = (text, name = 'capture') => path.join(folderWith({ [name]: text }), name);

/** `tests` is as in `{ 'tests/t.py::test_a': ['src/m.py::Class.method'] }`. */
export const namesCapture = (tests) =>
  captureFile(JSON.stringify({ format: 'stitchgraph-coverage-v1', tests }), 'coverage.json');

/** A kit's output, from the records between its first and its last. */
export function kitCapture(records, runner = 'pytest') {
  const header = { type: 'capture', format: 'callscope-capture-v1', runner, arguments: [] };
  const lines = [header, ...records, { type: 'end', exitCode: 0 }].map((record) => JSON.stringify(record));
  return captureFile(`${lines.join('\n')}\n`, `${runner}.jsonl`);
}

/** A workspace with its own cache and data folders. Close it after the test. */
export const openWorkspace = (roots, options = {}) =>
  Workspace.open({
    roots: [roots].flat(),
    cacheDir: folderWith(),
    dataDir: folderWith(),
    servers: 'off',
    ...options,
  });

/** Imports a file, or the tests that `namesCapture` takes, and resolves with the snapshot that has them. */
export async function importInto(workspace, capture, flags = {}) {
  await workspace.refresh();
  await workspace.captures.import({
    file: typeof capture === 'string' ? capture : namesCapture(capture),
    ...flags,
  });
  return workspace.refresh();
}

/** The snapshot of these files with that coverage. */
export async function coveredSnapshot(files, capture, flags = {}) {
  const workspace = await openWorkspace(folderWith(files));
  // A real capture is made after its files.
  if (typeof capture === 'string') fs.utimesSync(capture, new Date(), new Date(Date.now() + 1));
  try {
    return await importInto(workspace, capture, flags);
  } finally {
    await workspace.close();
  }
}

/** Each row's id, with the ids of what it executed. */
export const rowsOf = ({ coverage }) =>
  Object.fromEntries(
    coverage.tests.map(({ id, functions }) => [id, functions.map((at) => coverage.functions[at].id)]),
  );
