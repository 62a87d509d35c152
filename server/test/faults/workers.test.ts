import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { assetPath } from '../../src/assets';
import { unpackFacts } from '../../src/extract/packing';
import { ParserPool } from '../../src/extract/pool';
import { folderWith } from '../support/folders';
import { until } from '../workspace/support';

/** The real worker, which meets a fault at a job whose text names one. */
function faultyWorker() {
  const script = `
    const fs = require('node:fs');
    const { parentPort } = require('node:worker_threads');
    const faults = {
      exit: () => process.exit(1),
      once: () => fs.existsSync(__filename + '.died') || (fs.writeFileSync(__filename + '.died', ''), process.exit(1)),
      abort: () => { throw new WebAssembly.RuntimeError('out of memory'); },
      hang: () => { for (;;); },
    };
    const reply = parentPort.postMessage.bind(parentPort);
    const texts = [];
    parentPort.on('message', ({ bytes }) => texts.push(Buffer.from(bytes).toString()));
    parentPort.postMessage = (outcome) => {
      faults[/function (\\w+)/.exec(texts.shift())[1]]?.();
      reply(outcome);
    };
    require(${JSON.stringify(assetPath('worker.js'))});`;
  return `${folderWith({ 'worker.cjs': script })}/worker.cjs`;
}

describe('parser workers', () => {
  let pool;
  afterEach(async () => {
    await pool.close();
    mock.timers.reset();
  });

  /** For each name, the function found in a file that declares it, or why the file was skipped. */
  const extractAll = (...names) =>
    Promise.all(
      names.map(async (name) => {
        const outcome = await pool.extract({
          grammar: 'typescript',
          bytes: Buffer.from(`function ${name}() {}`),
        });
        return (
          outcome.skipped ?? unpackFacts(outcome.facts).declarations.find((it) => it.kind === 'function').name
        );
      }),
    );

  it('are replaced when they die, and no file is lost', async () => {
    pool = new ParserPool(faultyWorker());
    assert.deepEqual(await extractAll('a', 'once', 'b'), ['a', 'once', 'b']);
  });

  it('skip only a file that kills them twice, and name the cause', async () => {
    pool = new ParserPool(faultyWorker());
    assert.deepEqual(await extractAll('a', 'exit', 'b', 'abort', 'c'), [
      'a',
      'the parser failed on it: it exited',
      'b',
      'the parser failed on it: out of memory',
      'c',
    ]);
  });

  it('skip only a file that they hang on', async () => {
    mock.timers.enable({ apis: ['setTimeout'] });
    pool = new ParserPool(faultyWorker());
    const [first, rest] = [extractAll('a'), extractAll('hang', 'b')];
    assert.deepEqual(await first, ['a']);
    mock.timers.tick(60_000);
    assert.deepEqual(await rest, ['reading it took more than 60 seconds', 'b']);
  });

  it('are let go when idle, and start again when needed', async () => {
    pool = new ParserPool(undefined, 50);
    assert.equal(pool.workerCount, 0);
    assert.deepEqual([await extractAll('a'), pool.workerCount], [['a'], 1]);
    await until(() => pool.workerCount === 0);
    assert.deepEqual(await extractAll('b'), ['b']);
  });
});
