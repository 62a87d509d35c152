import assert from 'node:assert/strict';
import { ask } from '../../src/operations/ask';
import { catalogue } from '../../src/operations/catalogue';
import { JobThread } from '../../src/jobs/thread';
import { diskOf } from '../../src/operations/workspace-disk';
import { filesToRead } from '../../src/analysis/bodies';
import { scan, scanned } from '../../src/analysis/scan/scan';
import { allClones } from '../../src/analysis/similar/similar';
import { dialectOf } from '../../src/workspace/indexing/sources';
import { languages } from '../../src/languages';
import { Workspace } from '../../src/workspace/workspace';
import { snapshotOf } from '../support/engine';
import { folderWith } from '../support/folders';

// One thread for all tests: loading the grammars costs more than most of them.
const thread = new JobThread('bodies', { keepMs: 60_000 });
const EVERYTHING = { scope: 'production', offset: 0, limit: 1000 };

async function read(files) {
  const snapshot = await snapshotOf(files);
  for (const { path, errorLines } of snapshot.files.values())
    assert.deepEqual(errorLines, [], `syntax errors in ${path}`);
  const wanted = filesToRead(snapshot, 'production');
  const readings = await thread.run(
    wanted.map(({ absolutePath, hash }) => ({
      absolutePath,
      hash,
      grammar: dialectOf(languages, absolutePath).grammar,
    })),
  );
  return { snapshot, bodies: new Map(wanted.map(({ path }, at) => [path, readings[at]])) };
}

export async function problemsIn(files, kind) {
  const found = await read(files);
  return scan(scanned(found, { scope: 'production', kind }, diskOf(found.snapshot)), EVERYTHING).result
    .problems.items;
}

/** Holds the problems of a kind to comments such as `found: high`. A line without one must not be reported. */
export async function checkProblems(kind, files) {
  // A comment in a body tells the checks something, so the markers are taken out.
  const unmarked = Object.entries(files).map(([file, text]) => [
    file,
    text.replaceAll(/ (?:\/\/|#) found.*/g, ''),
  ]);
  const problems = await problemsIn(Object.fromEntries(unmarked), kind);
  const expected = Object.entries(files).flatMap(([file, text]) =>
    text
      .replace(/^\n/, '')
      .split('\n')
      .flatMap((line, at) => {
        const [, urgency] = /(?:\/\/|#) found(:.*|)$/.exec(line) ?? [];
        return urgency === undefined ? [] : { place: `${file}:${at + 1}`, urgency: urgency.slice(2) };
      }),
  );
  const placeOf = ({ file, line }) => `${file}:${line}`;
  assert.deepEqual(problems.map(placeOf).sort(), expected.map(({ place }) => place).sort());
  for (const { place, urgency } of expected.filter((it) => it.urgency))
    assert.equal(problems.find((it) => placeOf(it) === place).urgency, urgency, place);
  return problems;
}

export async function groupsIn(files, query = {}) {
  return allClones(await read(files), { ...EVERYTHING, ...query }).result.groups.items;
}

export const namesIn = (group) => group.members.items.map(({ symbol }) => symbol.name).sort();

/** Opens a workspace as the command line does, for the length of `use`. */
export async function withWorkspace(roots, use, cacheDir = folderWith()) {
  const session = await Workspace.open({
    roots: [roots].flat(),
    cacheDir,
    dataDir: folderWith(),
    servers: 'off',
  });
  const operationNamed = (name) => catalogue.find((it) => it.name === name);
  try {
    return await use((name, input = {}) => ask(operationNamed(name), input, { session }), session);
  } finally {
    await session.close();
  }
}
