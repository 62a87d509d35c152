import assert from 'node:assert/strict';
import { questioning } from '../operations/harness';
import { snapshotOf } from '../support/engine';
import { folderWith } from '../support/folders';
import { askModules, edgesOf } from './support';

const codesOf = ({ doubts }) => doubts.map(({ code }) => code);

describe('packages that no manifest divides', () => {
  it("are the language's own", async () => {
    const java = {
      'pom.xml': '<project/>',
      'src/p/A.java': 'package p; public class A { q.B b; }',
      'src/q/B.java': 'package q; public class B {}',
    };
    assert.deepEqual(await edgesOf(java, { by: 'package' }), ['src/p > src/q use']);
    const python = { 'shop/__init__.py': '', 'shop/a.py': 'import shop.db.b', 'shop/db/b.py': '' };
    assert.deepEqual(await edgesOf(python, { by: 'package' }), ['shop > shop/db import']);
  });

  it('are one where a folder is no package', async () => {
    assert.deepEqual(await edgesOf({ 'p/a.ts': "import '../q/b';", 'q/b.ts': '' }, { by: 'package' }), []);
  });
});

describe('a re-export by name', () => {
  it('loads nothing when every name is a type alone', async () => {
    const edges = await edgesOf({
      'defs.ts': 'export interface T {}\nexport type U = 1;\nexport class C {}\nexport const n = 1;',
      'all.ts': "export * from './defs';",
      'class.ts': "export { C } from './defs';",
      'far.ts': "export { T } from './all';",
      'mixed.ts': "export { T, n } from './defs';",
      'types.ts': "export { T, U as V, type C } from './defs';",
    });
    assert.deepEqual(edges, [
      'all.ts > defs.ts import',
      'class.ts > defs.ts import',
      'far.ts > all.ts type',
      'mixed.ts > defs.ts import',
      'types.ts > defs.ts type',
    ]);
  });
});

describe('the doubt about computed imports', () => {
  it('names only the files whose strings could be modules of the workspace', async () => {
    const snapshot = await snapshotOf({
      'shop/backends/sql.py': '',
      'shop/load.py': 'def path(name): return "shop.backends.%s" % name',
      'shop/stats.py': 'def key(name): return "metrics.requests.%s" % name',
    });
    const { message } = askModules(snapshot).doubts.find(({ code }) => code === 'imports-computed');
    assert.match(message, /in 1 file: shop\/load\.py\.$/);
  });
});

describe('examples and benchmarks', () => {
  const body = (name) =>
    `export function ${name}(xs, idle) {\nlet n = 0;\nfor (const x of xs) {\nif (x > 1) n += x * 2;\n}\nreturn n - 1;\n}\n${name}([], 1);`;
  const { ask } = questioning(() =>
    folderWith({
      'src/main.js': `import '../samples/used.js';\n${body('core')}`,
      'src/com/example/deep.js': body('deep'),
      'samples/used.js': body('used'),
      'examples/shown.js': body('shown'),
      'benchmarks/fast/package.json': '{}',
      'benchmarks/fast/src/timed.js': body('timed'),
    }),
  );
  const seen = async (scope) => {
    const [overview, scan, similar] = await Promise.all(
      ['overview', 'scan', 'similar'].map((name) => ask(name, { scope })),
    );
    return {
      files: overview.result.size.files,
      problems: scan.result.problems.items.map(({ symbol }) => symbol.name).sort(),
      clones: similar.result.groups.items[0].members.items.map(({ symbol }) => symbol.name).sort(),
      doubts: [overview, scan, similar].map(
        (it) => it.doubts.find(({ code }) => code === 'samples')?.message,
      ),
    };
  };

  it('are no production code, unless the rest uses them or they lie deep in it', async () => {
    const kept = ['core', 'deep', 'used'];
    const doubt =
      'Left out 2 files of examples or benchmarks, in benchmarks, examples; --scope all takes them in.';
    assert.deepEqual(await seen('production'), {
      files: 3,
      problems: kept,
      clones: kept,
      doubts: [doubt, doubt, doubt],
    });
  });

  it('count in all code, and when they are what is asked about', async () => {
    const { files, problems } = await seen('all');
    assert.deepEqual([files, problems.length], [5, 5]);
    const asked = await ask('overview', { folder: 'examples' });
    assert.deepEqual([asked.result.size.files, codesOf(asked)], [1, []]);
  });
});

describe('the long lists of an overview', () => {
  const each = (amount, text) => Array.from({ length: amount }, (_, at) => text(at)).join('\n');
  const funnel = (name, width, steps) => `
    ${each(width, (at) => `export function ${name}In${at}() { ${name}0(); }\nfunction ${name}Out${at}() {}`)}
    ${each(steps - 1, (at) => `function ${name}${at}() { ${name}${at + 1}(); }`)}
    function ${name}${steps - 1}() { ${each(width, (at) => `${name}Out${at}();`)} }`;
  const { ask, tool } = questioning(() =>
    folderWith({
      'long.js': funnel('long', 6, 3),
      'short.js': funnel('short', 5, 1),
      'hubs.js': each(
        60,
        (at) =>
          `function hub${at}() {}\nexport function a${at}() { hub${at}(); }\nexport function b${at}() { hub${at}(); }`,
      ),
    }),
  );

  it('put a second chain before the rest of the first', async () => {
    const { items } = (await ask('overview')).result.chokePoints;
    assert.deepEqual(
      items.map(({ symbol, sameChainAs }) => [symbol.name, sameChainAs?.name]),
      [
        ['long1', undefined],
        ['short0', undefined],
        ['long0', 'long1'],
        ['long2', 'long1'],
      ],
    );
  });

  it('hold 50 items, of which the text spells out ten', async () => {
    assert.equal((await ask('overview')).result.hubs.shown, 50);
    const { text } = await tool('callscope_query', { operation: 'overview' });
    assert.match(text, /\n {2}hub7 {2}hubs\.js:22 .*\n {2}Then {2}hub8; hub9; /);
    assert.match(text, /\bhub47\n/);
    assert.doesNotMatch(text, /hub48/);
  });
});
