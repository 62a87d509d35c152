import assert from 'node:assert/strict';
import path from 'node:path';
import { cyclesOf } from '../../src/analysis/structure/cycles';
import { questioning } from '../operations/harness';
import { snapshotOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { commitAll, repositoryWith } from '../support/git';
import { edgesIn, modulesOf } from './support';

const SHOP = {
  'package.json': '{"workspaces": ["app", "lib"]}',
  'app/package.json': '{"name": "app"}',
  'lib/package.json': '{"name": "lib"}',
  'app/main.ts': `import { cart, total } from './ui/cart';\ncart(); total();`,
  'app/ui/cart.ts': `import { tax, round } from '../../lib/tax';\nexport const cart = () => tax();\nexport const total = () => round();`,
  'lib/tax.ts': `import { rate } from './rate';\nexport const tax = () => rate();\nexport const round = () => 0;`,
  'lib/rate.ts': 'export const rate = () => 1;',
  'lib/rate.test.ts': `import { rate } from './rate';\nimport '../app/main';\nit('is one', () => rate());`,
};

describe('modules', () => {
  const { ask, tool } = questioning(() => {
    const root = repositoryWith(SHOP);
    for (const edit of [1, 2]) {
      writeFiles(root, { 'lib/tax.ts': `${SHOP['lib/tax.ts']}\n// ${edit}` });
      commitAll(root);
    }
    return root;
  });
  const resultOf = async (input) => (await ask('modules', input)).result;
  const neighbours = ({ items }) => items.map(({ name, depth, via }) => `${name} ${depth} ${via}`);

  it('gives the fans of production code, and says so', async () => {
    const { scope, result, doubts } = await ask('modules');
    assert.deepEqual([scope, doubts], ['production', []]);
    assert.deepEqual(
      result.modules.items.map(
        ({ file, fanIn, fanOut, instability }) => `${file} ${fanIn} ${fanOut} ${instability}`,
      ),
      ['app/ui/cart.ts 1 1 0.5', 'lib/tax.ts 1 1 0.5', 'lib/rate.ts 1 0 0', 'app/main.ts 0 1 1'],
    );
  });

  it('gathers files by folder, to a depth, and by package', async () => {
    assert.deepEqual(edgesIn(await resultOf({ by: 'folder' })), [
      'app > app/ui import',
      'app/ui > lib import',
    ]);
    assert.deepEqual(edgesIn(await resultOf({ by: 'folder', depth: 1 })), ['app > lib import']);
    assert.deepEqual(edgesIn(await resultOf({ by: 'package' })), ['app > lib import']);
    await assert.rejects(ask('modules', { depth: 1 }), /--depth applies only with --by folder/);
  });

  it('takes tests in when asked, where they may close a cycle', async () => {
    assert.equal((await resultOf({ by: 'package' })).cycles.total, 0);
    assert.deepEqual((await resultOf({ by: 'package', scope: 'all' })).cycles.items[0].members, [
      'app',
      'lib',
    ]);
  });

  it('lists what a file depends on and what depends on it, near and far', async () => {
    const { subject, dependencies, dependents } = await resultOf({ file: 'tax.ts' });
    assert.deepEqual(subject, {
      name: 'lib/tax.ts',
      file: 'lib/tax.ts',
      files: 1,
      fanIn: 1,
      fanOut: 1,
      allDependencies: 1,
      allDependents: 2,
    });
    assert.deepEqual(neighbours(dependencies), ['lib/rate.ts 1 lib/tax.ts']);
    assert.deepEqual(neighbours(dependents), ['app/ui/cart.ts 1 lib/tax.ts', 'app/main.ts 2 app/ui/cart.ts']);
  });

  it('takes a folder as one subject', async () => {
    const { subject, dependencies, dependents } = await resultOf({ file: 'app/' });
    assert.deepEqual([subject.name, subject.files, dependents.total], ['app', 2, 0]);
    assert.deepEqual(neighbours(dependencies), ['lib/tax.ts 1 app/ui/cart.ts', 'lib/rate.ts 2 lib/tax.ts']);
  });

  it('says why it cannot answer about a file', async () => {
    const [absent, test] = [
      await ask('modules', { file: 'src/tax.ts' }),
      await ask('modules', { file: 'lib/rate.test.ts' }),
    ];
    assert.deepEqual([absent.status, absent.candidates.items[0].id], ['not-found', 'lib/tax.ts']);
    assert.deepEqual([test.status, test.doubts[0].code], ['unavailable', 'only-tests']);
  });

  it('multiplies strength, distance and churn', async () => {
    assert.deepEqual((await resultOf({})).coupling.items, [
      { from: 'app/ui/cart.ts', to: 'lib/tax.ts', strength: 2, distance: 4, churn: 3, score: 24 },
      { from: 'app/main.ts', to: 'app/ui/cart.ts', strength: 2, distance: 2, churn: 1, score: 4 },
      { from: 'lib/tax.ts', to: 'lib/rate.ts', strength: 1, distance: 1, churn: 1, score: 1 },
    ]);
  });

  it('says what a short page leaves out', async () => {
    const { doubts } = await ask('modules', { limit: 3 });
    assert.deepEqual(doubts, [
      { code: 'truncated', message: 'Showing 3 of 4 files; --offset or a higher --limit shows more.' },
    ]);
  });

  it('reads well to an agent', async () => {
    const { text } = await tool('callscope_query', { operation: 'modules', input: { file: 'lib/tax.ts' } });
    assert.match(
      text,
      /^lib\/tax\.ts\nDepends on 1 file directly \(fan-out\), and 1 in all\nUsed by 1 file directly \(fan-in\), and 2 in all\n/,
    );
    assert.match(text, /In production code/);
    assert.match(text, /\n {2}app\/main\.ts {2}2 steps, via app\/ui\/cart\.ts\n/);
  });
});

describe('modules of several roots without history', () => {
  const files = { 'a.ts': `import './b';`, 'b.ts': '' };
  const { ask, roots } = questioning(() => [folderWith(files), folderWith(files)]);
  const labels = roots.map((it) => path.basename(it)).sort();

  it('keeps the roots apart, and leaves churn out', async () => {
    const { result, doubts } = await ask('modules');
    assert.deepEqual(
      result.coupling.items,
      labels.map((it) => ({ from: `${it}/a.ts`, to: `${it}/b.ts`, strength: 1, distance: 1, score: 1 })),
    );
    assert.deepEqual(result.edges.items[0].site, {
      root: [...roots].sort()[0],
      file: 'a.ts',
      line: 1,
      column: 1,
    });
    assert.deepEqual([...new Set(doubts.map(({ code }) => code))], ['no-history']);
    assert.deepEqual(
      (await ask('modules', { by: 'package' })).result.modules.items.map(({ name }) => name),
      labels,
    );
    assert.equal((await ask('modules', { file: 'a.ts' })).status, 'ambiguous');
    assert.equal((await ask('modules', { file: roots[0] })).result.subject.name, path.basename(roots[0]));
  });
});

describe('a cycle', () => {
  const using = (name, ...others) =>
    `${others.map((it) => `import { ${it} } from './${it}';\n`).join('')}export const ${name} = () => [${others.join()}];`;
  const cutsOf = ({ cut }) =>
    cut.map(({ site, to, names }) => `${site.file}:${site.line} ${to} ${names.join()}`);

  it('is cut at the one link that all its loops share', async () => {
    const { cycles } = await modulesOf({
      'a.ts': using('a', 'b', 'c'),
      'b.ts': using('b', 'd'),
      'c.ts': using('c', 'd'),
      'd.ts': using('d', 'e', 'a'),
      'e.ts': using('e'),
    });
    const [cycle, ...others] = cycles.items;
    assert.deepEqual(
      [cycle.members, cycle.example, others],
      [['a.ts', 'b.ts', 'c.ts', 'd.ts'], ['a.ts', 'b.ts', 'd.ts'], []],
    );
    assert.deepEqual([cutsOf(cycle), cycle.kind, cycle.exact], [['d.ts:2 a.ts a'], 'import', true]);
  });

  it('through a barrel is cut where the barrel is imported', async () => {
    const { cycles } = await modulesOf({
      'index.ts': `export * from './a';\nexport * from './b';`,
      'a.ts': `import { b } from './index';\nexport const a = () => b(), also = 1;`,
      'b.ts': using('b'),
    });
    assert.deepEqual(cutsOf(cycles.items[0]), ['a.ts:1 index.ts b']);
  });

  it('among folders is cut where the fewest files must change', async () => {
    const { cycles } = await modulesOf(
      {
        'ui/a.ts': `import '../db/x';`,
        'ui/b.ts': `import '../db/x';`,
        'ui/c.ts': using('c'),
        'db/x.ts': `import { c } from '../ui/c'; c();`,
      },
      { by: 'folder' },
    );
    assert.deepEqual(cutsOf(cycles.items[0]), ['db/x.ts:1 ui/c.ts c']);
  });

  const LAYERED = {
    'a.ts': `import './b';`,
    'b.ts': `import './a';\nexport const later = () => import('./c');`,
    'c.ts': `import './a';\nimport type { D } from './d';`,
    'd.ts': `import './c';\nexport type D = 1;`,
  };

  it('shrinks as the looser links are left out', async () => {
    const shapes = [];
    for (const links of ['all', 'runtime', 'eager'])
      shapes.push(
        (await modulesOf(LAYERED, { links })).cycles.items.map(
          (it) => `${it.members.length} ${it.kind} ${it.tightest}`,
        ),
      );
    assert.deepEqual(shapes, [['4 import 2'], ['3 import 2'], ['2 import 2']]);
  });

  it('is shown through the file that was asked about', async () => {
    assert.deepEqual((await modulesOf(LAYERED, { file: 'd.ts' })).cycles.items[0].example, ['d.ts', 'c.ts']);
  });

  it('is a problem at its tightest, and among folders where nothing is imported', async () => {
    const snapshot = await snapshotOf({
      ...LAYERED,
      'p/A.java': 'package p; public class A { q.C c; B b; }',
      'p/B.java': 'package p; public class B { A a; }',
      'q/C.java': 'package q; public class C { p.B b; }',
    });
    assert.deepEqual(
      cyclesOf(snapshot, 'production').map((it) => `${it.level} ${it.kind} ${it.members.join()}`),
      ['file import a.ts,b.ts', 'folder use p,q'],
    );
  });
});
