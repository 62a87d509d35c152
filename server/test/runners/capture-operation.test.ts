import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { contentHash } from '../../src/extract/text';
import { questioning } from '../operations/harness';
import { folderWith, writeFiles } from '../support/folders';

const JS_TEST = "it('runs', () => {});\n";
const PY_TEST = 'def test_runs():\n    pass\n';
const GO_TEST = 'package a\nimport "testing"\nfunc TestRuns(t *testing.T) {}\n';
const RUST_TEST = '#[test]\nfn runs() {}\n';
const manifest = (fields) => JSON.stringify(fields);

function capturing(files) {
  const { roots, ask, tool } = questioning(() => [files].flat().map((it) => folderWith(it)));
  const capture = (input = {}) => ask('coverage capture', input);
  const found = async (input = {}) =>
    (await capture(input)).result.kits.map(({ runner, folders }) => [runner, ...folders]);
  return { roots, root: roots[0], ask, tool, capture, found };
}

describe('coverage capture', () => {
  describe('in a workspace of many projects', () => {
    const { root, ask, capture, found } = capturing({
      'package.json': manifest({
        devDependencies: { jest: '1', vitest: '1' },
        scripts: { test: 'vitest run' },
      }),
      'web/a.test.ts': JS_TEST,
      'web/e2e.spec.ts': `import { test } from '@playwright/test';\ntest('runs', () => {});\n`,
      "old $(app)'s/package.json": manifest({ jest: {} }),
      "old $(app)'s/a.test.js": JS_TEST,
      'cli/package.json': '{}',
      'cli/.mocharc.yml': '',
      'cli/test/a.js': JS_TEST,
      'api/pytest.ini': '',
      'api/tests/test_a.py': PY_TEST,
      'site/manage.py': '',
      'site/tests/test_a.py': PY_TEST,
      'go/go.mod': 'module a\n',
      'go/a_test.go': GO_TEST,
      'go/inner/go.mod': 'module b\n',
      'go/inner/a_test.go': GO_TEST,
      'go/testdata/go.mod': 'module c\n',
      'go/testdata/a_test.go': GO_TEST,
      'rs/Cargo.toml': '[workspace]\nmembers = ["a"]\nexclude = ["fuzz"]\n',
      'rs/a/Cargo.toml': '[package]\nname = "a"\n',
      'rs/a/src/lib.rs': RUST_TEST,
      'rs/fuzz/Cargo.toml': '[package]\nname = "fuzz"\n',
      'rs/fuzz/src/lib.rs': RUST_TEST,
    });

    it('writes a kit for each runner, with the folders that it starts in', async () => {
      assert.deepEqual(await found(), [
        ['cargo', 'rs', 'rs/fuzz'],
        ['go', 'go', 'go/inner'],
        ['jest', "old $(app)'s"],
        ['mocha', 'cli'],
        ['pytest', 'api'],
        ['vitest', ''],
      ]);
    });

    it('names the tests that no kit runs', async () => {
      const { doubts } = await capture();
      assert.deepEqual(
        doubts.map(({ code }) => code),
        ['tests-without-kit'],
      );
      assert.match(doubts[0].message, /in site\/tests\/test_a.py(,| and) web\/e2e.spec.ts\./);
    });

    it('names the script, its command and its output, and runs nothing', async () => {
      const [kit] = (await capture({ runner: 'pytest' })).result.kits;
      const script = `${root}/.callscope/kits/pytest/capture.sh`;
      assert.deepEqual([kit.script, kit.output], [script, `${root}/.callscope/coverage/pytest.jsonl`]);
      assert.deepEqual(kit.command, {
        program: 'sh',
        args: [script],
        folder: root,
        display: 'sh .callscope/kits/pytest/capture.sh',
      });
      assert.ok(fs.statSync(script).mode & 0o100);
      assert.deepEqual(fs.readdirSync(path.dirname(kit.output)), ['.gitignore']);
    });

    it("keeps a folder's name as text in the script and the recipes", async () => {
      await capture();
      const kit = `${root}/.callscope/kits/jest`;
      const script = `capture_in() { printf '%s|' "$@"; }; . ./project.sh; capture_all 'a b'`;
      assert.equal(spawnSync('sh', ['-c', script], { cwd: kit }).stdout.toString(), "old $(app)'s|a b|");
      const step = JSON.stringify(`(cd 'old $(app)'\\''s' && npm install)`);
      for (const recipe of ['Dockerfile', 'github-actions.yml', 'gitlab-ci.yml'])
        assert.ok(fs.readFileSync(`${kit}/${recipe}`, 'utf8').includes(step), recipe);
    });

    it("leaves the kits' own code out of the index", async () => {
      await capture();
      assert.equal((await ask('find', { text: 'check_installed' })).result?.symbols.total ?? 0, 0);
    });
  });

  describe('over an earlier kit', () => {
    const { root, capture } = capturing({ 'test_a.py': PY_TEST });
    const kit = `${root}/.callscope/kits/pytest`;
    const changes = ({ result }) =>
      result.kits[0].files
        .filter(({ state }) => state !== 'unchanged')
        .map(({ file, state }) => `${path.basename(file)} ${state}`);

    it('replaces what it wrote itself, and spares what was edited until it is forced', async () => {
      await capture();
      assert.deepEqual(changes(await capture()), []);
      const written = JSON.parse(fs.readFileSync(`${kit}/callscope-kit.json`, 'utf8'));
      writeFiles(kit, {
        Dockerfile: 'FROM mine\n',
        'record.py': '# An older version.\n',
        'section.py': null,
        'callscope-kit.json': JSON.stringify({
          ...written,
          'record.py': contentHash('# An older version.\n'),
        }),
      });
      const answer = await capture();
      assert.deepEqual(changes(answer), ['Dockerfile kept', 'record.py written', 'section.py written']);
      assert.match(answer.doubts[0].message, /^Left as edited: .callscope\/kits\/pytest\/Dockerfile\./);
      assert.deepEqual(changes(await capture()), ['Dockerfile kept']);
      assert.equal(fs.readFileSync(`${kit}/Dockerfile`, 'utf8'), 'FROM mine\n');
      assert.deepEqual(changes(await capture({ force: true })), ['Dockerfile written']);
    });
  });

  describe('with nothing to detect', () => {
    const { root, capture, found } = capturing({ 'a.js': 'function f() {}\n' });

    it('says so, and writes nothing', async () => {
      const { status, doubts } = await capture();
      assert.deepEqual([status, doubts[0].code], ['unavailable', 'no-runner']);
      assert.match(
        doubts[0].message,
        /No tests were found\. --runner chooses one of vitest, jest, mocha, pytest, go, cargo/,
      );
      assert.match((await capture({ runner: 'go' })).doubts[0].message, /no file that go could run/);
      await assert.rejects(capture({ runner: 'junit' }), /no kit for "junit"/);
      assert.deepEqual(fs.readdirSync(root), ['a.js']);
    });

    it('writes the kit that is asked for, where it is asked to', async () => {
      const out = folderWith();
      assert.deepEqual(await found({ runner: 'jest', out }), [['jest', '']]);
      assert.ok(fs.readFileSync(`${out}/kits/jest/project.sh`, 'utf8').includes(`root=${root}\n`));
      assert.deepEqual(fs.readdirSync(root), ['a.js']);
    });

    it('writes through no link, and says when it cannot write', async () => {
      const elsewhere = folderWith({ file: '' });
      fs.symlinkSync(elsewhere, `${root}/.callscope`);
      await assert.rejects(capture({ runner: 'jest' }), /\.callscope is a link/);
      assert.deepEqual(fs.readdirSync(elsewhere), ['file']);
      await assert.rejects(
        capture({ runner: 'jest', out: `${elsewhere}/file` }),
        /cannot be written to .*ENOTDIR/,
      );
    });
  });

  describe('with several roots', () => {
    const { roots, capture, tool } = capturing([{ 'test_a.py': PY_TEST }, { 'test_b.py': PY_TEST }]);

    it('is not open to agents', async () => {
      assert.equal((await tool('callscope_query', { operation: 'coverage capture' })).isError, true);
      assert.deepEqual(fs.readdirSync(roots[0]), ['test_a.py']);
    });

    it('gives each its own kit', async () => {
      const scripts = (await capture()).result.kits.map(({ script }) => script);
      assert.deepEqual(scripts.sort(), roots.map((it) => `${it}/.callscope/kits/pytest/capture.sh`).sort());
    });
  });
});
