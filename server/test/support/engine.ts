import assert from 'node:assert/strict';
import { ParserPool } from '../../src/extract/pool';
import { languages } from '../../src/languages';
import { Indexer } from '../../src/workspace/indexing/indexer';
import { resolveRoots } from '../../src/workspace/roots';
import { Tracker } from '../../src/workspace/tracker';
import { folderWith } from './folders';

// One pool for all tests: starting a worker costs more than most of them.
const pool = new ParserPool();

/** An indexer over a folder. `update` lists the folder anew. */
export function indexerOf(root, cacheFolder = folderWith()) {
  const failures = [];
  const indexer = new Indexer({ cacheFolder, languages, pool, log: (line) => failures.push(line) });
  const tracker = new Tracker({
    roots: resolveRoots([root]),
    languages,
    exclude: [],
    watch: false,
    onChange() {},
  });
  return {
    indexer,
    restore: () => indexer.restore(tracker.roots()),
    async update() {
      const { listing, touched } = await tracker.list(() => {});
      const snapshot = await indexer.update(listing, touched);
      assert.deepEqual(failures, []);
      return snapshot;
    },
  };
}

function dedent(text) {
  const indent = /^\n( +)/.exec(text)?.[1];
  return indent ? text.slice(1).replaceAll(new RegExp(`^ {1,${indent.length}}`, 'gm'), '') : text;
}

const dedented = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, dedent(text)]));

export const snapshotOf = (files) => indexerOf(folderWith(dedented(files))).update();

/** A symbol by its id or, when that is unique, by its qualified name. */
export function symbolIn(snapshot, name) {
  const matches = [...snapshot.graph.symbols()].filter(
    (it) => it.id === name || (it.kind !== 'module' && it.qualifiedName === name),
  );
  assert.equal(matches.length, 1, `symbols named ${name}`);
  return matches[0];
}

function marked(files, marker) {
  return Object.entries(dedented(files)).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, at) => {
      const items = marker.exec(line)?.[1].split(/,\s*/) ?? [];
      return items.map((item) => `${file}:${at + 1} ${item.trim()}`);
    }),
  );
}

/**
 * Holds every call to its line's comment: `-> Cart.total` for a certain target, `-> Cart.total?name` for an
 * uncertain one with its evidence. A target whose name is not unique is written as its id. A line without a
 * marker must have no target.
 */
export async function checkCalls(files) {
  const snapshot = await snapshotOf(files);
  const symbols = [...snapshot.graph.symbols()].filter(({ kind }) => kind !== 'module');
  const label = ({ id, qualifiedName }) =>
    symbols.filter((it) => it.qualifiedName === qualifiedName).length === 1 ? qualifiedName : id;
  const actual = [...snapshot.files.values()].flatMap(({ path, errorLines }) => {
    assert.deepEqual(errorLines, [], `syntax errors in ${path}`);
    return snapshot.graph
      .callSitesIn(path)
      .flatMap(({ line, targets }) =>
        targets.map((it) => `${path}:${line} ${label(it.symbol)}${it.certain ? '' : `?${it.evidence}`}`),
      );
  });
  assert.deepEqual(actual.sort(), marked(files, /(?:\/\/|#) -> (.*)$/).sort());
  return snapshot;
}

/** Holds the dead code to comments such as `dead: certain`. A line without one must not be reported. */
export async function checkDead(files) {
  const snapshot = await snapshotOf(files);
  const actual = snapshot.liveness.dead().map(({ symbol, tier }) => `${symbol.path}:${symbol.line} ${tier}`);
  assert.deepEqual(actual.sort(), marked(files, /(?:\/\/|#) dead: (.*)$/).sort());
  return snapshot;
}
