import assert from 'node:assert/strict';
import { labelsOf } from '../../src/analysis/structure/labels';
import { questioning } from '../operations/harness';
import { folderWith } from '../support/folders';

/** Files that all call each other's one function, and `extra`. */
function clique(folder, names, extra = {}) {
  const text = (name) => {
    const others = names.filter((it) => it !== name);
    const imports = others.map((it) => `import { ${it}${folder} } from './${it}';\n`).join('');
    return `${imports}${extra[name] ?? ''}\nexport function ${name}${folder}() { ${others.map((it) => `${it}${folder}();`).join(' ')} }`;
  };
  return Object.fromEntries(names.map((name) => [`src/${folder.toLowerCase()}/${name}.ts`, text(name)]));
}

const names = (symbols) =>
  symbols.map(({ qualifiedName, kind, file }) => (kind === 'module' ? file : qualifiedName));

describe('the subsystems of an overview', () => {
  const files = {
    ...clique('Invoice', ['draft', 'send', 'void', 'print'], {
      send: `import { packParcel } from '../parcel/pack';\npackParcel();`,
    }),
    ...clique('Parcel', ['pack', 'track', 'weigh']),
    'src/alone.ts': 'export const alone = 1;',
  };
  const [first, second] = [1, 2].map(() => questioning(() => folderWith(files)));

  it('follow the links, and are named by their folders and words', async () => {
    const { subsystems, unconnected } = (await first.ask('overview')).result;
    assert.deepEqual(
      subsystems.items.map(({ label, terms, files, cohesion, uses }) => [
        label,
        terms[0],
        files.total,
        cohesion,
        uses,
      ]),
      [
        ['src/invoice', 'invoice', 4, 0.923, [{ label: 'src/parcel', links: 1 }]],
        ['src/parcel', 'parcel', 3, 1, []],
      ],
    );
    assert.equal(unconnected, 1);
  });

  it('are the same each time', async () => {
    assert.deepEqual((await first.ask('overview')).result, (await second.ask('overview')).result);
  });

  it('keep to a folder, whose ways in are what the rest uses', async () => {
    const { folder, size, subsystems, entryPoints, hubs } = (
      await first.ask('overview', { folder: './src/parcel/' })
    ).result;
    assert.deepEqual([folder, size.files, subsystems.total], ['src/parcel', 3, 1]);
    assert.deepEqual(
      entryPoints.items.map(({ reason, examples }) => [reason, names(examples)]),
      [['used from outside this folder', ['packParcel']]],
    );
    assert.deepEqual(
      hubs.items.map(({ symbol, users }) => `${symbol.name} ${users}`),
      ['packParcel 3', 'trackParcel 2', 'weighParcel 2'],
    );
  });

  it('refuse what is no folder', async () => {
    const [near, file] = [
      await first.ask('overview', { folder: 'parcel' }),
      await first.ask('overview', { folder: 'src/alone.ts' }),
    ];
    assert.deepEqual([near.status, file.status], ['not-found', 'not-found']);
    assert.match(near.doubts[0].message, /Did you mean src\/parcel\?/);
    assert.match(file.doubts[0].message, /^src\/alone\.ts is a file/);
  });
});

describe('a label', () => {
  const labels = (...groups) => labelsOf(groups.map((it) => new Map(Object.entries(it))));

  it('names the largest files where groups share a folder', () => {
    assert.deepEqual(
      labels({ 'pkg/parse.py': 50, 'pkg/core.py': 60, 'pkg/x.py': 1 }, { 'pkg/term.py': 90, 'pkg/y.py': 2 }),
      ['pkg/{core, parse}', 'pkg/term'],
    );
  });

  it('shortens a deep folder', () => {
    assert.deepEqual(
      labels({ 'app/src/main/org/shop/cart/A.java': 9 }, { 'app/src/main/org/shop/pay/B.java': 9 }),
      ['app/…/shop/cart', 'app/…/shop/pay'],
    );
  });

  it('is never that of another group', () => {
    assert.deepEqual(labels({ 'list.c': 5 }, { 'list.h': 5 }), ['list', 'list (2)']);
  });
});

describe('the hubs, choke points and entry points of an overview', () => {
  const repeated = (amount, line) => Array.from({ length: amount }, (_, at) => line(at)).join('\n');
  const { ask, tool } = questioning(() =>
    folderWith({
      'package.json': '{"name": "shop", "private": true, "bin": "cli.js", "dependencies": {"express": "5"}}',
      'cli.js': `import { page0 } from './pages.js';\npage0();`,
      'server.js': `import express from 'express';\nimport * as pages from './pages.js';\nconst app = express();\n${repeated(7, (at) => `app.get('/${at}', pages.page${at % 3});`)}`,
      'pages.js': `import { gate } from './gate.js';\n${repeated(3, (at) => `export function page${at}() { gate(); }`)}`,
      'gate.js': `export function gate() { read(); write(); gate(); }\nfunction read() {}\nfunction write() {}`,
      'guessed.js': `export class Guessed { frob() {} }\n${repeated(9, (at) => `export function guess${at}(it) { it.frob(); }`)}`,
      'tested.js': 'export function tested() {}',
      'test/a.test.js': `import { tested } from '../tested.js';\n${repeated(9, (at) => `it('${at}', () => tested());`)}`,
      'made.js': `// @generated\nimport { tested } from './tested.js';\n${repeated(3, (at) => `export function made${at}() { tested(); }`)}`,
    }),
  );

  it('count neither guesses, tests, generated code nor recursion', async () => {
    const { scope, result, doubts } = await ask('overview');
    assert.deepEqual(
      result.hubs.items
        .map(({ symbol, users, callers, files }) => [symbol.name, users, callers, files])
        .slice(1),
      [['gate', 3, 3, 1]],
    );
    assert.deepEqual(names(result.hubs.items.map(({ symbol }) => symbol)), ['page0', 'gate']);
    assert.deepEqual([scope, doubts.map(({ code }) => code)], ['production', ['generated']]);
  });

  it('count tests when asked', async () => {
    const { hubs, entryPoints } = (await ask('overview', { scope: 'all' })).result;
    assert.deepEqual([hubs.items[0].symbol.name, hubs.items[0].users], ['tested', 9]);
    assert.equal(entryPoints.items.find(({ kind }) => kind === 'test').count, 9);
  });

  it('find the function between the many and the many', async () => {
    const { items } = (await ask('overview')).result.chokePoints;
    assert.deepEqual(
      items.map(({ symbol, chains, upstream, downstream }) => [symbol.name, chains, upstream, downstream]),
      [
        ['gate', 8, 4, 2],
        ['page0', 3, 1, 3],
      ],
    );
  });

  it('give each kind of entry point one row', async () => {
    const { items } = (await ask('overview')).result.entryPoints;
    assert.deepEqual(
      items.map(({ kind, reason, count, examples }) => [kind, reason, count, examples.length]),
      [
        ['program', 'named by "bin" in package.json', 1, 1],
        ['route', 'an HTTP route', 7, 5],
      ],
    );
  });

  it('refuse a folder of tests, and say how to see it', async () => {
    const { status, doubts } = await ask('overview', { folder: 'test' });
    assert.deepEqual(
      [status, doubts[0].message],
      ['unavailable', 'test holds only test code, which is left out. --scope all takes it in.'],
    );
  });

  it('read well to an agent', async () => {
    const { text } = await tool('callscope_query', { operation: 'overview' });
    assert.match(text, /^6 files, .*\nIn production code, by certain links only\n/);
    assert.match(text, /\n {2}gate {2}gate\.js:1 {2}on 8 chains, from 4 above to 2 below\n/);
  });
});

describe('the structure of an empty workspace', () => {
  const { ask } = questioning(() => folderWith());

  it('cannot be told', async () => {
    for (const name of ['overview', 'modules', 'report'])
      assert.equal((await ask(name)).status, 'unavailable');
  });
});
