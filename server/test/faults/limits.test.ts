import assert from 'node:assert/strict';
import fs from 'node:fs';
import { mock } from 'node:test';
import { SyntaxParser } from '../../src/extract/parser';
import { FILE_LIMITS } from '../../src/model/limits';
import { answerOf, env, run } from '../cli/harness';
import { indexerOf } from '../support/engine';
import { folderWith } from '../support/folders';
import { callsOf, SAMPLE, withWorkspace } from './support';

const repeat = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');
const nest = (depth, open, inner, close = '') => `${open}\n`.repeat(depth) + inner + close.repeat(depth);
const DECLARATIONS = { ts: 'export function f(x?) {}\n', py: 'def f(x=None): pass\n' };

async function indexOne(extension, text) {
  const name = `a.${extension}`;
  const snapshot = await indexerOf(folderWith({ [name]: DECLARATIONS[extension] + text })).update();
  snapshot.liveness.dead();
  const calls = callsOf(snapshot).filter((call) => /#f\??$/.test(call)).length;
  return snapshot.files.get(name).skipped ?? calls;
}

/** Runs a command with a cap on its heaps, and gives its answer and the most memory that it held, in MB. */
function measured(args, heapMegabytes, variables = {}) {
  // On Linux, `maxRSS` starts at the size of the parent, which is the test run.
  const kilobytes =
    process.platform === 'linux'
      ? "parseInt(require('fs').readFileSync('/proc/self/status', 'utf8').split('VmHWM:')[1])"
      : 'process.resourceUsage().maxRSS';
  const report = `process.on('exit', () => console.error(${kilobytes} >> 10));`;
  const script = JSON.stringify(`${folderWith({ 'report.cjs': report })}/report.cjs`);
  const NODE_OPTIONS = `--max-old-space-size=${heapMegabytes} --require ${script}`;
  const { stdout, stderr } = run([...args, '--json'], { env: { ...env, ...variables, NODE_OPTIONS } });
  return { answer: JSON.parse(stdout), megabytes: Number(stderr.trim().split('\n').at(-1)) };
}

describe('limits', () => {
  afterEach(() => mock.restoreAll());

  it('refuse a file by name in the status, and as a doubt in other answers, in little memory', () => {
    const root = folderWith({
      ...SAMPLE,
      'bundle.js': 'function a(){b()}'.repeat(200_000),
      'video.ts': Buffer.alloc(1 << 20, '47001100', 'hex'),
      'deep.ts': nest(FILE_LIMITS.nesting + 1, '[', '', ']'),
      'huge.py': '',
    });
    fs.truncateSync(`${root}/huge.py`, 2 ** 30);
    const { answer, megabytes } = measured(['status', '--root', root], 128);
    assert.ok(megabytes < 500, `${megabytes} MB`);
    assert.deepEqual(
      Object.fromEntries(answer.result.skipped.items.map(({ file, reason }) => [file, reason])),
      {
        'bundle.js': 'it is minified: its lines average more than 1000 characters',
        'deep.ts': 'it nests more than 20000 levels deep',
        'huge.py': 'it is larger than 5 MB',
        'video.ts': 'it is a binary file',
      },
    );
    for (const question of [['callers', 'total'], ['impact', 'total'], ['dead-code']]) {
      const { status, index, doubts } = answerOf(root, ...question);
      assert.deepEqual([status, index.skipped], ['ok', 4]);
      assert.match(doubts.find(({ code }) => code === 'skipped-files').message, /^Skipped 4 files/);
    }
  });

  it('refuse a home folder in the status and in other answers', () => {
    const home = folderWith(SAMPLE);
    for (const question of ['status', 'dead-code']) {
      const { answer } = measured([question, '--root', home], 128, { HOME: home, USERPROFILE: home });
      assert.equal(answer.index.files, 0);
      assert.match(answer.doubts.find(({ code }) => code === 'workspace-too-large').message, /home folder/);
    }
  });

  it('stop a parse that takes too long, and parse the next file right', async () => {
    const parser = await SyntaxParser.load('python');
    let now = 0;
    mock.method(performance, 'now', () => (now += FILE_LIMITS.parseMilliseconds / 3));
    assert.throws(() => parser.parse('f(1)\n'.repeat(10_000)), {
      message: 'parsing took more than 20 seconds',
    });
    mock.restoreAll();
    const { root, errors } = parser.parse('def g(): pass');
    assert.deepEqual([root.children.map(({ type }) => type), errors], [['function_definition'], []]);
  });

  it('admit a file of 4.9 MB, under a cap on memory', function () {
    this.timeout(180_000);
    const define = (at) =>
      `/** Step ${at} of the pipeline, which hands its result on. */\n` +
      `export function step${at}(amount: number): number {\n  return step${at >> 1}(amount + 1) * 2;\n}`;
    const root = folderWith({ 'a.ts': repeat(32_700, define) });
    const { size } = fs.statSync(`${root}/a.ts`);
    assert.equal((size / 1e6).toFixed(1), '4.9');
    const { answer, megabytes } = measured(['status', '--root', root], 512);
    assert.deepEqual([answer.index.skipped, answer.result.calls.certain], [0, 32_700]);
    assert.ok(megabytes < 1200, `${megabytes} MB`);
  });

  it('refuse a file whose tree would not fit, before it is built', () => {
    const root = folderWith({
      ...SAMPLE,
      'table.ts': `export default [${'1,2,3,4,5,6,7,8,9,0,\n'.repeat(230_000)}];`,
    });
    const { answer, megabytes } = measured(['status', '--root', root], 128);
    const [{ file, reason }, ...others] = answer.result.skipped.items;
    assert.deepEqual([file, others], ['table.ts', []]);
    // A slow machine meets the limit on time first.
    assert.match(reason, /^its syntax tree would take too much memory$|^parsing took more than/);
    assert.ok(megabytes < 1000, `${megabytes} MB`);
  });

  it('follow thousands of re-exports, or refuse by name only the file that needs them', async () => {
    const barrels = Array.from({ length: 3000 }, (_, at) => [`m${at + 1}.ts`, `export * from './m${at}';`]);
    const root = folderWith({
      ...Object.fromEntries(barrels),
      'm0.ts': DECLARATIONS.ts,
      'far.ts': "import { f } from './m3000';\nf();",
      'near.ts': "import { f } from './m9';\nf();",
    });
    const snapshot = await withWorkspace(root, {}, (workspace) => workspace.refresh());
    const { skipped } = snapshot.files.get('far.ts');
    if (skipped) assert.match(skipped, /^linking it failed/);
    assert.deepEqual(callsOf(snapshot), [...(skipped ? [] : ['far.ts:2:1 m0.ts#f']), 'near.ts:2:1 m0.ts#f']);
  });

  const DEEP = 10_000;
  /** More than a call may have arguments. */
  const WIDE = 130_000;
  const TOO_DEEP = 'it nests more than 20000 levels deep';
  const shapes = {
    'deep parentheses': ['ts', nest(DEEP, '(', 'f()', ')'), 1],
    'deep closures': ['ts', `export const x = ${nest(DEEP, '() =>', 'f()')}`, 1],
    'deep arrays': ['ts', `const x = ${nest(DEEP, '[', 'f()', ']')};\nx[0].a();`, 1],
    'a long sum': ['ts', nest(DEEP, 'f() +', '1'), DEEP],
    'a long conditional': ['ts', `const x = ${nest(DEEP, 'a ? f :', 'f')};\nx();`, 1],
    'a long chain of calls': ['ts', nest(9000, 'a().', 'a(f())'), 1],
    'deep type arguments': ['ts', `let x: ${nest(9000, 'Array<', 'string', '>')};\nx.a(f());`, 1],
    'deep calls': ['ts', nest(DEEP, 'f(', '', ')'), TOO_DEEP],
    'deep parentheses in Python': ['py', nest(DEEP, '(', 'f()', ')'), 1],
    'a long chain of calls in Python': ['py', `(${nest(9000, 'a().', 'a(f())')})`, 1],
    'a long run of spaces': ['ts', `${'\n'.repeat(5000)}${' '.repeat(2 ** 20)}f(); )`, 1],
    'a huge array': ['ts', `const x = [${'f,\n'.repeat(WIDE)}];\nx[0]();`, 1],
    'a huge list in Python': ['py', `x = [${'f,\n'.repeat(WIDE)}]\nx[0]()`, 1],
  };
  for (const [name, [extension, text, expected]] of Object.entries(shapes)) {
    it(`${expected === TOO_DEEP ? 'refuse' : 'admit'} ${name}`, async () => {
      assert.equal(await indexOne(extension, text), expected);
    });
  }
});
