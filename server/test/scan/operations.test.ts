import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { ranked } from '../../src/analysis/scan/ranking';
import { catalogue } from '../../src/operations/catalogue';
import { folderWith, writeFiles } from '../support/folders';
import { checkProblems, namesIn, problemsIn, withWorkspace } from './support';

const times = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');
const sum = (name, list = 'xs') =>
  `def ${name}(${list}, cap):\n  total = 0\n  for x in ${list}:\n    if x > cap and x < 9:\n      total += x * 2\n  return total - 1\n`;

describe('god functions and types', () => {
  it('counts nested branches, and not the cases of a switch or the lines of inner functions', async () => {
    const [found] = await checkProblems('god-function', {
      'a.js': [
        `function tangled(a) { // found: medium\n${times(12, (n) => `if (a.x${n}) {\nfor (const b of a) { if (b) go(${n}); }\n}`)}\n}`,
        `function table(a) {\nswitch (a) {\n${times(80, (n) => `case ${n}: return ${n};`)}\n}\n}`,
        `function defaults(o) {\n${times(210, (n) => `o.k${n} = ${n};`)}\n}`,
        `function factory() {\n${times(30, (n) => `function f${n}(a) {\n${times(8, () => 'if (a) go();')}\n}`)}\n}`,
      ].join('\n'),
    });
    assert.equal(
      found.message,
      'tangled has 37 lines of code and a complexity of 72, and calls 0 functions of the workspace.',
    );
  });

  it('counts methods that do something, wherever they are declared', async () => {
    const busy = (type, n) =>
      `func (s *${type}) M${n}(a int) int { if a > s.n { return a + 1 }; return s.n }`;
    const [found] = await checkProblems('god-type', {
      'a.go': `package a\ntype All struct{ n int } // found\ntype Record struct{ n int }\n${times(25, (n) => busy('All', n))}`,
      'b.go': `package a\n${times(20, (n) => busy('All', 25 + n))}\n${times(60, (n) => `func (r Record) G${n}() int { return r.n }`)}`,
    });
    assert.match(found.message, /^All has 45 methods, with 45 lines of code and a complexity of 45/);
  });
});

describe('holes and cycles', () => {
  it('gives one problem for each missing name, and one for each loop that exists at run time', async () => {
    const problems = await problemsIn({
      'a.ts': "import { b, gone } from './b';\nexport const a = () => b() + gone();",
      'b.ts': "import { a } from './a';\nexport const b = () => a();",
      'c.ts':
        "import { gone } from './b';\nimport type { D } from './d';\nexport const c = (d: D) => gone(d);",
      'd.ts': "import { c } from './c';\nexport type D = number;\nc(1);",
    });
    assert.deepEqual(
      problems.map(({ kind, urgency, file }) => [kind, urgency, kind === 'hole' ? file : '']),
      [
        ['hole', 'high', 'a.ts'],
        ['cycle', 'medium', ''],
      ],
    );
    assert.ok(problems[0].related.items.some(({ file }) => file === 'c.ts'));
    assert.equal(
      problems[1].message,
      '2 files import each other as they load: a.ts → b.ts → a.ts. Cutting 1 link ends that.',
    );
  });
});

describe('the ranking of problems', () => {
  const found = (kind, key, urgency, weight, confidence = 1) => ({ kind, key, urgency, weight, confidence });

  it('caps what rests on a guess', () => {
    const all = ranked([
      found('stub', 'a', 'high', 1, 0.9),
      found('stub', 'b', 'high', 1, 0.3),
      found('stub', 'c', 'high', 0.1),
    ]);
    assert.deepEqual(
      all.map(({ key, urgency }) => `${key} ${urgency}`),
      ['c high', 'a medium', 'b low'],
    );
  });

  it('lets no kind crowd out the others', () => {
    const gods = Array.from({ length: 50 }, (_, at) => found('god-function', `g${at}`, 'medium', 0.9));
    const keys = ranked([
      ...gods,
      found('cycle', 'cycle', 'medium', 0.5),
      found('enum-switch', 'enum', 'low', 0.5),
    ]).map((it) => it.key);
    assert.deepEqual([keys.indexOf('cycle'), keys.indexOf('enum'), keys.length], [2, 7, 52]);
  });
});

describe('scan and similar', () => {
  const FILES = {
    'app.py': `${sum('one')}def later():\n  raise NotImplementedError\ndef idle(a, b):\n  return a + 1\nlater()\nidle(1, 2)\nLIMIT = 1\n`,
    'more.py': sum('other', 'rows') + sum('near').replace('return', 'log(total)\n  return'),
    'tests/test_app.py': `${sum('helper')}def aside(c, d):\n  return c + 1\naside(1, 2)\n`,
    'made.py': `# @generated\n${sum('made')}`,
    'run.sh': 'f() { echo; }\nf\n',
  };
  const fails = (name, { result }, input = {}) =>
    catalogue.find((it) => it.name === name).hasFindings(result, input);
  const symbolsOf = ({ result }) => result.problems.items.map(({ symbol }) => symbol.name);

  it('report production code unless asked, and say what they left out', () =>
    withWorkspace(folderWith(FILES), async (ask) => {
      const answer = await ask('scan');
      assert.deepEqual([answer.scope, symbolsOf(answer)], ['production', ['later', 'idle']]);
      assert.deepEqual(answer.result.urgencies, { high: 1, medium: 1, low: 0 });
      const said = answer.doubts.map(({ message }) => message);
      assert.ok(
        said.includes('Bash was not checked for stubs, or unused parameters, or loops through globals.'),
      );
      assert.ok(said.includes('Left out 1 file of generated, vendored or declaration-only code.'));
      assert.deepEqual(symbolsOf(await ask('scan', { scope: 'all', kind: 'unused-parameter' })).sort(), [
        'aside',
        'idle',
      ]);
      assert.deepEqual((await ask('similar')).result.groups.items.map(namesIn), [
        ['one', 'other'],
        ['near', 'one'],
      ]);
      const all = await ask('similar', { scope: 'all', minScore: 1 });
      assert.deepEqual(all.result.groups.items.map(namesIn), [['helper', 'one', 'other']]);
    }));

  it('fail a check on what is urgent, or on the kind asked for', () =>
    withWorkspace(folderWith({ 'app.py': 'def idle(a, b):\n  return a + 1\nidle(1, 2)\n' }), async (ask) => {
      const checked = async (input) => fails('scan', await ask('scan', input), input);
      assert.deepEqual(
        [await checked({}), await checked({ kind: 'unused-parameter' }), await checked({ kind: 'stub' })],
        [false, true, false],
      );
      assert.equal(fails('similar', await ask('similar')), false);
      await assert.rejects(ask('scan', { kind: 'smell' }), /"kind" must be one of stub, hole/);
    }));

  it('list what is like one symbol, and tell none from cannot tell', () =>
    withWorkspace(folderWith(FILES), async (ask) => {
      const like = async (symbol) =>
        (await ask('similar', { symbol })).result.similar.items.map((it) => `${it.symbol.name} ${it.exact}`);
      assert.deepEqual(await like('one'), ['other true', 'near false']);
      assert.deepEqual(await like('helper'), ['one true', 'other true', 'near false']);
      assert.deepEqual(await like('later'), []);
      assert.equal((await ask('similar', { symbol: 'LIMIT' })).status, 'unavailable');
      assert.equal((await ask('similar', { symbol: 'nowhere' })).status, 'not-found');
    }));

  it('find clones across roots, and nothing to say of an empty folder', async () => {
    const roots = [folderWith({ 'a.py': sum('one') }), folderWith({ 'a.py': sum('other') })];
    const { result } = await withWorkspace(roots, (ask) => ask('similar'));
    assert.deepEqual(
      result.groups.items[0].members.items.map(({ symbol }) => symbol.root).sort(),
      roots.toSorted(),
    );
    assert.equal((await withWorkspace(folderWith(), (ask) => ask('scan'))).status, 'unavailable');
  });

  it('read nothing to index, read only changed files again, and outlive a damaged cache', async () => {
    const [root, cache] = [folderWith(FILES), folderWith()];
    const run = (use) =>
      withWorkspace(
        root,
        async (ask, session) => {
          const read = [];
          session.onProgress(({ phase, total }) => phase === 'analysing' && read.push(total));
          await use?.(ask, path.join(session.cacheFolder, 'function-bodies.db'));
          return [(await ask('similar', { minScore: 1 })).result.groups.items.map(namesIn), read[0] ?? 0];
        },
        cache,
      );
    const first = await run(async (ask, file) => assert.ok((await ask('index')) && !fs.existsSync(file)));
    assert.deepEqual(first, [[['one', 'other']], 3]);
    assert.deepEqual(await run(), [[['one', 'other']], 0]);
    writeFiles(root, { 'more.py': sum('third') });
    assert.deepEqual(await run(), [[['one', 'third']], 1]);
    assert.deepEqual(await run((_, file) => fs.writeFileSync(file, 'damaged')), [[['one', 'third']], 3]);
  });
});
