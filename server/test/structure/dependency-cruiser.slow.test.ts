import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { run } from '../cli/harness';

const repository = path.resolve(__dirname, '../../..');
const FOLDERS = ['action/src', 'client/src', 'server/src', 'grammars', 'pages'];
const isOurs = (file) =>
  file.endsWith('.ts') && FOLDERS.some((it) => file.startsWith(`${it}/`)) && !file.startsWith('pages/test/');

describe('modules on Callscope itself', () => {
  let theirs, ours;
  before(function () {
    this.timeout(300_000);
    const program = path.join(repository, 'node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
    const options = { cwd: repository, encoding: 'utf8', maxBuffer: 2 ** 28 };
    const { modules } = JSON.parse(
      execFileSync(process.execPath, [program, ...FOLDERS, '--output-type', 'json'], options),
    );
    theirs = modules
      .filter(({ source }) => isOurs(source))
      .flatMap(({ source, dependencies }) =>
        dependencies.map((it) => ({ ...it, from: source, to: it.resolved })),
      )
      .filter(({ to }) => isOurs(to));
    const { edges, cycles } = JSON.parse(
      run(['modules', '--scope', 'all', '--limit', '100000', '--json'], options).stdout,
    ).result;
    ours = { edges: edges.items.filter(({ from, to }) => isOurs(from) && isOurs(to)), cycles: cycles.items };
  });
  const pairs = (edges) => [...new Set(edges.map(({ from, to }) => `${from} > ${to}`))].sort();

  it('finds the edges that dependency-cruiser finds, and no others', () => {
    assert.ok(theirs.length > 2000, `only ${theirs.length} edges`);
    assert.deepEqual(pairs(ours.edges), pairs(theirs));
  });

  it('takes for type-only each edge that is written so, and for lazy each dynamic one', () => {
    const kinds = new Map(ours.edges.map(({ from, to, kind }) => [`${from} > ${to}`, kind]));
    const only = (isSo) => {
      const others = new Set(pairs(theirs.filter((it) => !isSo(it))));
      return pairs(theirs.filter(isSo)).filter((pair) => !others.has(pair));
    };
    const typeOnly = only(({ dependencyTypes }) => dependencyTypes.includes('type-only'));
    assert.ok(typeOnly.length > 100);
    assert.deepEqual(
      typeOnly.filter((pair) => kinds.get(pair) !== 'type'),
      [],
    );
    assert.deepEqual(
      only(({ dynamic }) => dynamic).filter((pair) => kinds.get(pair) !== 'lazy'),
      [],
    );
  });

  it('puts the same files in cycles', () => {
    const circular = new Set(theirs.filter((it) => it.circular).map(({ from }) => from));
    assert.deepEqual(
      ours.cycles.flatMap(({ members }) => members.filter(isOurs)).sort(),
      [...circular].sort(),
    );
  });
});
