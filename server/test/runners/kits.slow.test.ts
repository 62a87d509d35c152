import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { onPath, skipForMissing } from '../../../client/test/support/programs';
import { ask } from '../../src/operations/ask';
import { catalogue } from '../../src/operations/catalogue';
import { testCommands } from '../../src/operations/runners/test-commands';
import { Workspace } from '../../src/workspace/workspace';
import { installed } from '../servers/support';
import { fixtures, folderWith, writeFiles } from '../support/folders';

const python = path.join(installed, 'runners/python/bin');
const modules = {
  mocha: path.resolve(fixtures, '../node_modules'),
  other: path.join(installed, 'runners/node_modules'),
};
const temporary = folderWith();
const env = {
  ...process.env,
  PATH: [python, process.env.PATH].join(path.delimiter),
  PYTHON: path.join(python, 'python'),
  NO_COLOR: '1',
  CARGO_TARGET_DIR: folderWith(),
};

function run({ program, args, folder }, more = {}) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: folder,
    env: { ...env, ...more },
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

const filesIn = (root) =>
  fs
    .readdirSync(root, { withFileTypes: true })
    .filter(({ name }) => !/^(node_modules|Cargo.lock)$/.test(name))
    .flatMap((it) =>
      it.isDirectory() ? filesIn(path.join(root, it.name)).map((below) => `${it.name}/${below}`) : it.name,
    );

/** Writes the kit into a copy of the fixtures, runs it unedited, and imports what it wrote. */
function captured(runner, parts, needed, prepare = (_root) => {}) {
  const project = { root: path.join(folderWith(), "a shop's $HOME") };
  let workspace;
  const answer = (name, input) =>
    ask(
      catalogue.find((it) => it.name === name),
      input,
      { session: workspace },
    );
  before(async function () {
    this.timeout(300_000);
    if (!needed || !fs.existsSync(needed)) skipForMissing(this, runner, 'see .ci/run');
    for (const part of parts) fs.cpSync(path.join(fixtures, 'kits', part), project.root, { recursive: true });
    prepare(project.root);
    workspace = await Workspace.open({
      roots: [project.root],
      cacheDir: folderWith(),
      dataDir: folderWith(),
      servers: 'off',
    });
    const { kits } = (await answer('coverage capture', {})).result;
    assert.deepEqual(
      kits.map((it) => it.runner),
      [runner],
    );
    [project.kit] = kits;
    const before = filesIn(project.root);
    project.run = run(project.kit.command, { TMPDIR: temporary });
    project.added = filesIn(project.root).filter((it) => !before.includes(it));
    assert.ok(fs.existsSync(project.kit.output), project.run.output);
    await answer('coverage import', { file: project.kit.output });
    project.snapshot = await workspace.refresh();
  });
  after(() => workspace?.close());

  it('gives a capture although a test fails, and leaves nothing else', () => {
    assert.equal(project.run.status, 1);
    assert.deepEqual(project.added, [`.callscope/coverage/${runner}.jsonl`]);
    assert.deepEqual(
      fs.readdirSync(temporary).filter((it) => it.startsWith('callscope')),
      [],
    );
  });

  return Object.assign(project, {
    /** Each row's symbol, its outcome unless it passed, and its functions. */
    rows() {
      const { tests, functions } = project.snapshot.coverage;
      assert.deepEqual(
        [...tests, ...functions].filter((it) => it.stale),
        [],
      );
      const namesOf = (test) => test.functions.map((at) => functions[at].symbol.qualifiedName).sort();
      const label = (test) => `${test.symbol?.name ?? '?'}${test.outcome ? ` (${test.outcome})` : ''}`;
      return Object.fromEntries(
        tests.map((test) => [test.id, `${label(test)}: ${namesOf(test).join(' ')}`.trim()]),
      );
    },
    stateOf: (id) => project.snapshot.coverage.stateOf(project.snapshot.graph.symbolById(id)),
    outside: (id) => project.snapshot.coverage.outsideTests(id),
    /** What the commands for the rows whose ids end so print. */
    rerun(...ends) {
      const rows = project.snapshot.coverage.tests.filter(({ id }) => ends.some((end) => id.endsWith(end)));
      assert.equal(rows.length, ends.length);
      const runs = testCommands(project.snapshot, rows).commands.map(({ display }) =>
        run({ program: 'sh', args: ['-c', display], folder: project.root }, { GOFLAGS: '-v' }),
      );
      const output = runs.map((it) => it.output).join('');
      assert.deepEqual([...new Set(runs.map(({ status }) => status))], [0], output);
      return output;
    },
    /** Runs the kit again, into another file. */
    again(args, more = {}) {
      const file = path.join(folderWith(), 'again.jsonl');
      const { command } = project.kit;
      const result = run(
        { ...command, args: [...command.args, ...args] },
        { CALLSCOPE_OUTPUT: file, ...more },
      );
      const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trim().split('\n') : [];
      const records = lines.map((line) => JSON.parse(line));
      const ran = records.filter(({ type, outcome }) => type === 'test' && outcome !== 'skipped');
      return { ...result, records, ran: ran.map(({ id }) => id) };
    },
  });
}

describe('the pytest kit', () => {
  const project = captured('pytest', ['pytest'], path.join(python, 'pytest'));

  it('records what each test executes, with its fixtures, threads and children', () => {
    assert.deepEqual(project.rows(), {
      'tests/test_cart.py::TestCart::test_imports_late': 'test_imports_late: called',
      'tests/test_cart.py::TestCart::test_inherited': 'test_inherited: half',
      'tests/test_cart.py::test_elsewhere': 'test_elsewhere: in_child in_fork in_thread register',
      'tests/test_cart.py::test_first_user':
        'test_first_user: Cart.items clean connect database disconnect reset',
      'tests/test_cart.py::test_scales': 'test_scales: double half',
      'tests/test_cart.py::test_second_user': 'test_second_user (failed): connect database disconnect half',
      'tests/test_cart.py::test_waits': 'test_waits (skipped):',
    });
  });

  it('tells what ran at import or during collection from what was only defined', () => {
    assert.deepEqual(project.outside('src/shop/cart.py#register'), { paths: [], anywhere: true });
    for (const id of ['cart.py#never', 'cart.py#Cart.items.first', 'late.py#defined', 'late.py#also_defined'])
      assert.equal(project.stateOf(`src/shop/${id}`), 'not-executed', id);
    assert.equal(project.stateOf('src/shop/cart.py#sizes'), 'executed');
  });

  it('has rows that run', () => {
    assert.match(project.rerun('test_scales', 'test_inherited'), /= 3 passed in/);
  });

  it('records a lambda that is handed on when it is called, and not when it is made', () => {
    writeFiles(project.root, {
      'tests/test_handed.py':
        'def make():\n    return dict(view=lambda: 1)\ndef test_makes():\n    make()\ndef test_calls():\n    make()["view"]()\n',
    });
    const { records } = project.again(['tests/test_handed.py']);
    const lambda = records.find(
      (it) => it.type === 'function' && it.path.endsWith('handed.py') && it.line === 2,
    );
    assert.deepEqual(
      records.flatMap((it) => (it.type === 'test' && it.functions.includes(lambda.id) ? it.id : [])),
      ['tests/test_handed.py::test_calls'],
    );
  });

  it('passes arguments on, and notices an edit during the run', () => {
    writeFiles(project.root, {
      'tests/test_edit.py': 'def test_edits():\n    open("src/shop/late.py", "a").write("\\n")\n',
    });
    const { status, ran, records } = project.again(['-k', 'edits or scales']);
    assert.deepEqual(
      [status, ran],
      [0, ['tests/test_cart.py::test_scales', 'tests/test_edit.py::test_edits']],
    );
    assert.deepEqual(records[0].arguments, ['-k', 'edits or scales']);
    assert.deepEqual(
      records.filter(({ hash }) => hash === '').map((it) => it.path),
      ['src/shop/late.py'],
    );
  });

  it('says what to install', () => {
    const bare = folderWith();
    spawnSync(env.PYTHON, ['-m', 'venv', '--without-pip', bare]);
    const { status, output, records } = project.again([], { PYTHON: `${bare}/bin/python` });
    assert.deepEqual([status, records], [2, []]);
    assert.ok(output.includes(`${bare}/bin/python -m pip install pytest coverage`), output);
  });
});

for (const [runner, filter, passed] of [
  ['vitest', '-t', /Tests +3 passed \| 5 skipped/],
  ['jest', '-t', /Tests: +5 skipped, 3 passed/],
  ['mocha', '--grep', / 3 passing/],
] as const) {
  describe(`the ${runner} kit`, () => {
    const folder = modules[runner] ?? modules.other;
    const project = captured(runner, ['node', runner], path.join(folder, runner), (root) =>
      fs.symlinkSync(folder, path.join(root, 'node_modules')),
    );

    it('records what each test executes in the TypeScript source, with its hooks, children and workers', () => {
      assert.deepEqual(project.rows(), {
        'test/cart.test.ts::cart > adds': 'adds: Cart.add Cart.total',
        'test/cart.test.ts::cart > online > fails': 'fails (failed): connect disconnect half reset',
        "test/cart.test.ts::cart > online > pays what's due":
          "pays what's due: Cart.pay Cart.total connect disconnect reset",
        'test/cart.test.ts::cart > scales * (twice)': 'scales ${value} (twice): double half',
        'test/cart.test.ts::cart > starts a child': 'starts a child: inChild',
        'test/cart.test.ts::cart > starts a worker': 'starts a worker: inWorker',
        'test/cart.test.ts::cart > waits': 'waits (skipped):',
      });
    });

    it('tells what ran while a file loaded from what never ran', () => {
      assert.deepEqual(project.outside('src/cart.ts#describeTime'), {
        paths: ['test/cart.test.ts'],
        anywhere: false,
      });
      // Mocha loads a module once, for all files.
      assert.equal(project.outside('src/cart.ts#registry').anywhere, runner === 'mocha');
      for (const id of ['src/cart.ts#never', 'src/tool.js#neither'])
        assert.equal(project.stateOf(id), 'not-executed');
    });

    it('has rows that run', () => assert.match(project.rerun('(twice)', 'due'), passed));

    it('passes arguments on', () => {
      const { status, ran } = project.again([filter, 'cart adds|cart > adds']);
      assert.deepEqual([status, ran], [0, ['test/cart.test.ts::cart > adds']]);
    });

    if (runner === 'mocha')
      it('follows a bundle through its source map, and tells of a worker that outlives its test', () => {
        const build = (name, sourcemap) =>
          buildSync({
            absWorkingDir: project.root,
            entryPoints: ['src/tool.js'],
            outfile: `dist/${name}.js`,
            bundle: true,
            platform: 'node',
            sourcemap,
          });
        build('mapped', true);
        build('bare', false);
        writeFiles(project.root, {
          'launcher.js': `
            const filename = require.resolve('./dist/mapped.js');
            const text = '(function (require, module) {' + require('node:fs').readFileSync(filename) + '\\n})';
            require('node:vm').runInThisContext(text, { filename })(require, {});`,
          'test/built.test.ts': `
            const { Worker } = require('node:worker_threads');
            let worker;
            it('built: starts', () => { worker = new Worker("require('./dist/mapped.js'); setInterval(() => {}, 1000)", { eval: true }); });
            it('built: ends', async () => {
              require('node:child_process').execFileSync(process.execPath, ['dist/bare.js'], { env: {} });
              require('node:child_process').execFileSync(process.execPath, ['launcher.js']);
              await new Promise((done) => setTimeout(done, 1200));
              await worker.terminate();
            }).timeout(0);`,
        });
        const { records } = project.again(['--grep', 'built']);
        const { id, path, line } = records.find(({ name }) => name === 'inWorker');
        assert.deepEqual([path, line], ['src/tool.js', 5]);
        assert.equal(records.find(({ name }) => name === 'inChild').line, 1);
        const holders = records.filter(({ functions }) => functions?.includes(id));
        assert.deepEqual(
          holders.map((it) => it.id ?? it.type),
          ['test/built.test.ts::built: starts', 'outside'],
        );
        assert.deepEqual(
          records.flatMap(({ code }) => code ?? []),
          ['shared-child', 'unmapped'],
        );
      });

    it('says what to install', () => {
      fs.rmSync(path.join(project.root, 'node_modules'));
      const { status, output } = project.again([]);
      assert.equal(status, 2);
      assert.ok(output.includes(`npm install --save-dev ${runner}`), output);
    });
  });
}

describe('the go kit', () => {
  const project = captured('go', ['go'], onPath('go'));

  it('records what each test executes across packages and modules, less what every start does', () => {
    assert.deepEqual(project.rows(), {
      'cart/cart_test.go::TestCart': 'TestCart: Cart.Add Cart.Total Of',
      'cart/cart_test.go::TestCartFails': 'TestCartFails (failed): Empty',
      'cart/cart_test.go::TestChild': 'TestChild: inChild lookUp',
      'cart/cart_test.go::TestRefresh': 'TestRefresh: Refresh lookUp',
      'cart/cart_test.go::TestSkips': 'TestSkips (skipped):',
      'tools/report/report_test.go::ExampleLine': 'ExampleLine: Line Of',
    });
    assert.equal(project.outside('tax/tax.go#lookUp').anywhere, true);
    assert.equal(project.stateOf('tax/tax.go#Never'), 'not-executed');
  });

  it('has rows that run', () => {
    const passed = project.rerun('TestCart', 'ExampleLine').match(/(?<=^--- PASS: )\w+/gm);
    assert.deepEqual(passed, ['TestCart', 'ExampleLine']);
  });

  it('passes arguments on', () => {
    const { status, ran } = project.again(['-run', 'Refresh', './cart'], { CALLSCOPE_FOLDER: '' });
    assert.deepEqual([status, ran], [0, ['cart/cart_test.go::TestRefresh']]);
  });
});

describe('the cargo kit', () => {
  const project = captured('cargo', ['cargo'], onPath('cargo'));

  it('records what each test executes, also in the binary that it starts', () => {
    assert.deepEqual(project.rows(), {
      'tax/src/lib.rs::tests::doubles': 'doubles: of tests.cases tests.doubles',
      'tax/src/lib.rs::tests::exempt': 'exempt (failed): exempt',
      'tax/src/lib.rs::tests::made': '?: tests.single tests.tests_nothing',
      'tax/src/lib.rs::tests::waits': 'waits (skipped):',
      'tests/cli.rs::prints': 'prints: main shop usage',
      'tests/cli.rs::prints_total': 'prints_total: main of shop total',
      'tests/script.rs': 'script: exempt main',
    });
    assert.equal(project.stateOf('tax/src/lib.rs#never'), 'not-executed');
  });

  it('has rows that run', () => {
    const passed = project.rerun('prints', 'doubles').match(/(?<=^test )\S+(?= \.\.\. ok)/gm);
    assert.deepEqual(passed.sort(), ['prints', 'tests::doubles::case_1', 'tests::doubles::case_2']);
  });

  it('passes arguments on', () => {
    const { status, ran } = project.again(['--test', 'cli', '--', 'total']);
    assert.deepEqual([status, ran], [0, ['tests/cli.rs::prints_total']]);
  });
});
