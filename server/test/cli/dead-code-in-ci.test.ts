import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { checkDead } from '../support/engine';
import { folderWith } from '../support/folders';
import { answerOf, run } from './harness';

const RELEASED = path.resolve(__dirname, '../../../test-fixtures/stored/baseline-1/baseline.json');
const A = 'export function gone() {}\nexport class Old {\n  method() {}\n}\nexport function tested() {}\n';
const project = (files = {}) =>
  folderWith({
    'package.json': '{"private": true, "main": "src/main.ts"}',
    'src/main.ts': "import './a';\n",
    'src/a.ts': A,
    'src/a.test.ts': "import { tested } from './a';\ntested();\n",
    ...files,
  });
const deadCode = (root, ...args) => run(['dead-code', '--root', root, ...args], { cwd: root });

function againstReleased(files) {
  const { dead, baseline } = answerOf(project(files), 'dead-code', '--baseline', RELEASED).result;
  return { fresh: dead.items.map(({ symbol }) => symbol.id), ...baseline };
}

describe('a dead-code baseline', () => {
  it('is written whole, whatever is listed, as the released sample has it', () => {
    const root = project();
    assert.equal(deadCode(root, '--write-baseline', 'b.json', '--limit', '1', '--tier', 'likely').status, 0);
    assert.equal(fs.readFileSync(path.join(root, 'b.json'), 'utf8'), fs.readFileSync(RELEASED, 'utf8'));
  });

  it('lets --check fail on new dead code alone', () => {
    const root = project();
    assert.equal(deadCode(root, '--check').status, 1);
    const known = deadCode(root, '--check', '--baseline', RELEASED);
    assert.equal(known.status, 0);
    assert.match(known.stdout, /^No new dead code found\.\nThe baseline accounts for 3 findings\.\n/);
    fs.writeFileSync(path.join(root, 'src/a.ts'), `function fresh() {}\n\n${A}`);
    const added = deadCode(root, '--check', '--baseline', RELEASED);
    assert.equal(added.status, 1);
    assert.match(added.stdout, /fresh/);
    assert.doesNotMatch(added.stdout, /gone/);
  });

  it('follows a move, but does not cover a copy', () => {
    const b = { 'src/b.ts': 'export function gone() {}\n' };
    assert.deepEqual(againstReleased({ ...b, 'src/a.ts': A.replace(/^.*\n/, '') }), {
      fresh: [],
      known: 3,
      stale: 0,
    });
    assert.deepEqual(againstReleased(b), { fresh: ['src/b.ts#gone'], known: 3, stale: 0 });
  });

  it('covers the members of a class that came into use, and counts what is no longer dead', () => {
    const main = "import { Old, gone } from './a';\nnew Old();\ngone();\n";
    assert.deepEqual(againstReleased({ 'src/main.ts': main }), { fresh: [], known: 2, stale: 1 });
  });

  it('does not cover code that lost its last test', () => {
    assert.deepEqual(againstReleased({ 'src/a.test.ts': '' }), {
      fresh: ['src/a.ts#tested'],
      known: 2,
      stale: 1,
    });
  });

  it('is read with a byte order mark and Windows line ends', () => {
    const root = project({ 'b.json': `\uFEFF${fs.readFileSync(RELEASED, 'utf8').replaceAll('\n', '\r\n')}` });
    assert.equal(deadCode(root, '--check', '--baseline', 'b.json').status, 0);
  });

  for (const [text, message] of [
    [undefined, /no baseline at .*b\.json\. --write-baseline makes one/],
    ['{\n<<<<<<< HEAD\n', /has a merge conflict/],
    ['{"name": "x"}', /is not a baseline/],
    ['{"format": "callscope-baseline-9"}', /written by a later Callscope/],
    [
      '{"format": "callscope-baseline-1", "dead": [{"file": "a", "tier": "certain"}]}',
      /wrong at dead\.0\.name/,
    ],
  ]) {
    it(`is refused: ${message.source}`, () => {
      const { status, stderr } = deadCode(project(text ? { 'b.json': text } : {}), '--baseline', 'b.json');
      assert.equal(status, 2);
      assert.match(stderr, message);
    });
  }
});

describe('dead code as SARIF', () => {
  it('holds every finding, with paths escaped and lines that edits do not matter to', () => {
    const root = project({ 'src/[id] é.ts': 'export {};\n  function odd() {}\n' });
    const logOf = () => JSON.parse(deadCode(root, '--sarif').stdout).runs[0];
    const { results, tool } = logOf();
    const rows = results.map(({ ruleId, ruleIndex, level, locations: [{ physicalLocation: at }] }) => {
      assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
      return `${ruleId} ${level} ${at.artifactLocation.uri} ${Object.values(at.region)}`;
    });
    assert.deepEqual(rows, [
      'dead-code warning src/%5Bid%5D%20%C3%A9.ts 2,12,15',
      'dead-code warning src/a.ts 1,17,21',
      'dead-code warning src/a.ts 2,14,17',
      'test-only-code note src/a.ts 5,17,23',
    ]);
    assert.equal(results[0].message.text, 'odd is dead code. No entry point reaches it.');
    fs.writeFileSync(path.join(root, 'src/a.ts'), `\n\n${A}`);
    const prints = (list) => list.map((it) => it.partialFingerprints['callscope/v1']);
    assert.deepEqual(prints(logOf().results), prints(results));
    assert.equal(new Set(prints(results)).size, 4);
  });

  it('goes to a file beside the usual answer, past the page, and keeps the exit code', () => {
    const root = project();
    const { status, stdout } = deadCode(root, '--sarif', 'out.sarif', '--check', '--json', '--limit', '1');
    assert.deepEqual([status, JSON.parse(stdout).result.dead.shown], [1, 1]);
    assert.equal(JSON.parse(fs.readFileSync(path.join(root, 'out.sarif'), 'utf8')).runs[0].results.length, 3);
  });

  it('names the cause when it has nowhere to go', () => {
    assert.match(deadCode(project(), '--sarif', '--json').stderr, /--json and --sarif cannot both print/);
    assert.match(
      deadCode(project(), '--sarif', 'no/such.sarif').stderr,
      /no\/such\.sarif could not be written/,
    );
  });
});

describe('the ignore comment', () => {
  it('silences the definition that it stands above or beside, and all inside it', () =>
    checkDead({
      'package.json': '{"private": true, "main": "main.ts"}',
      'main.ts': `
        // callscope-ignore: the next release uses it
        /** Documented. */
        function above() { helper(); }
        function helper() {} // dead: likely
        function beside() {} // callscope-ignore
        function after() {} // dead: certain
        /**
         * callscope-ignore
         */
        class Whole { inner() {} }
        class Part {
          /* callscope-ignore */
          quiet() {}
          loud() {} // dead: certain
        }
        // callscope-ignore

        function apart() {} // dead: certain
        // Do not use callscope-ignore here.
        function mentioned() { return '// callscope-ignore'; } // dead: certain
        export const used = [new Whole().constructor, new Part().constructor];
      `,
      'all.ts': '// callscope-ignore-file\nexport function one() {}\nexport function two() {}\n',
      'main.py': `
        # callscope-ignore
        @staticmethod
        def _decorated(): pass
        def _beside(): pass  # noqa: E704  # callscope-ignore
        def _other(): pass # dead: certain
      `,
    }));
});
