// Turns the probes' logs into the records of a capture.
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { rowsOf } = require('./rows.cjs');
const { projectPath, root } = require('./scripts.cjs');

const SOURCE = /(?<!\.d)\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/;
const FOREIGN = /^(?:node_modules|dist|\..*)$/;
const TIME_TO_EXIT_MS = 1000;
const NOTES = {
  'shared-child': (some) =>
    `A process or worker that a test of ${some} started outlived it. What it ran counts for that test, and as run outside the tests.`,
  unmapped: (some) =>
    `What ran in ${some} is missing: it was built or transformed, and has no source map that can be read.`,
  'old-build': (some) =>
    `The tests ran a build of another version of ${some}, which was left out. Build, and capture again.`,
  overlapped: (some) => `Tests ran concurrently in ${some}, and each has all that ran while it did.`,
  'not-loaded': (some) => `${some} failed outside any test, so tests there may be missing.`,
  'not-measured': (some) =>
    `The tests of ${some} run in a browser or a pool of their own, and were not measured.`,
  'per-file': (some) => `The testRunner of ${some} is not jest-circus, so each row is a whole file.`,
  'lost-process': (_some, count) => `Processes that were ended while they wrote their coverage: ${count}.`,
};

function* sourcesIn(folder) {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  if (entries.some(({ name }) => name === 'callscope-kit.json' || name === 'CACHEDIR.TAG')) return;
  for (const entry of entries) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() && !FOREIGN.test(entry.name)) yield* sourcesIn(file);
    else if (entry.isFile() && SOURCE.test(entry.name)) yield projectPath(file);
  }
}

function hashOf(file, since) {
  try {
    const { mtimeMs } = fs.statSync(path.join(root, file));
    if (mtimeMs > since && mtimeMs <= Date.now()) return '';
    return createHash('sha1')
      .update(fs.readFileSync(path.join(root, file)))
      .digest('base64url');
  } catch {
    return '';
  }
}

function readLogs(folder, children) {
  const [functions, ran, cases, troubles] = [new Map(), new Map(), [], [...children.troubles]];
  const idOf = (place) => {
    const key = `${place.path}:${place.line}:${place.column}`;
    if (!functions.has(key)) functions.set(key, { type: 'function', id: functions.size, ...place });
    return functions.get(key).id;
  };
  const credit = (owners, ids) => {
    for (const owner of ids.length > 0 ? owners : []) {
      if (!ran.has(owner)) ran.set(owner, new Set());
      for (const id of ids) ran.get(owner).add(id);
    }
  };
  for (const log of fs.readdirSync(folder)) {
    const [ids, moments] = [[], []];
    // A killed process may leave half a line.
    for (const line of fs.readFileSync(path.join(folder, log), 'utf8').split('\n').slice(0, -1)) {
      const record = JSON.parse(line);
      if (record.function) ids.push(idOf(record.function));
      if (record.test) cases.push(record.test);
      if (record.trouble) troubles.push(record);
      if (record.ran)
        credit(
          record.owners,
          record.ran.map((at) => ids[at]),
        );
      if (record.children) moments.push(record);
    }
    for (const [at, { owners, isTest, children: name }] of moments.entries()) {
      const theirs = [...(children.ran.get(name) ?? [])].map(idOf);
      credit(owners, theirs);
      if (!isTest || theirs.length === 0) continue;
      const next = moments.find((it, later) => later > at && it.isTest && !it.owners.includes(owners[0]));
      if (!next || children.ended.get(name) < next.at + TIME_TO_EXIT_MS) continue;
      // It reports once, at its end, so any later test may be the cause of what it ran.
      credit([''], theirs);
      troubles.push({
        trouble: 'shared-child',
        subject: cases.find((it) => it.owners[0] === owners[0])?.path,
      });
    }
  }
  return { functions: [...functions.values()], ran, cases, troubles };
}

function notesOf(troubles) {
  return Object.entries(NOTES).flatMap(([code, message]) => {
    const all = [...new Set(troubles.filter((it) => it.trouble === code).map((it) => it.subject))].sort();
    const some = all.slice(0, 3).join(', ') + (all.length > 3 ? ` and ${all.length - 3} more` : '');
    return all.length > 0 ? { type: 'note', code, message: message(some, all.length) } : [];
  });
}

function recordsOf(work, children, since) {
  const { functions, ran, cases, troubles } = readLogs(path.join(work, 'logs'), children);
  const ranBy = (owners) =>
    [...new Set([...new Set(owners)].flatMap((owner) => [...(ran.get(owner) ?? [])]))].sort((a, b) => a - b);
  const tests = rowsOf(cases).map(({ owners, ...row }) => ({ ...row, functions: ranBy(owners) }));
  const owned = new Set(cases.flatMap(({ owners }) => owners));
  const others = [...ran.keys()].filter((owner) => !owned.has(owner));
  const loads = others.filter((owner) => owner.startsWith('file ')).sort();
  const outside = [
    { type: 'outside', functions: ranBy(others.filter((owner) => !owner.startsWith('file '))) },
    ...loads.map((owner) => ({
      type: 'outside',
      path: owner.slice('file '.length),
      functions: ranBy([owner]),
    })),
  ].filter((it) => it.functions.length > 0);
  const seen = new Set([...functions, ...tests, ...outside].map((it) => it.path));
  const unseen = new Set(
    troubles.filter((it) => /^(unmapped|old-build)$/.test(it.trouble)).map((it) => it.subject),
  );
  const files = [...new Set([...sourcesIn(process.cwd()), ...seen])]
    .filter(Boolean)
    .sort()
    .map((file) => ({
      type: 'file',
      path: file,
      hash: hashOf(file, since),
      measured: unseen.has(file) && !seen.has(file) ? false : undefined,
    }));
  return [...files, ...functions, ...tests, ...outside, ...notesOf(troubles)];
}

module.exports = { recordsOf };
