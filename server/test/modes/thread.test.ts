import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { assetPath } from '../../src/assets';
import { JobThread } from '../../src/jobs/thread';
import { UsageError } from '../../src/model/session';
import { folderWith } from '../support/folders';

const JOB = `
  import { threadId } from 'node:worker_threads';
  import { serveJob } from './jobs/serve';
  import { UsageError } from './model/session';
  serveJob(async ({ act, counter }, report) => {
    report({ done: 1, total: 2 });
    if (act === 'refuse') throw new UsageError('Not that.');
    if (act === 'throw') throw new RangeError('Too far.');
    if (act === 'exit') process.exit(7);
    if (act === 'function') return () => {};
    while (act === 'spin') if (counter) Atomics.add(counter, 0, 1);
    for (const all = []; act === 'grow';) all.push(new Array(1e5).fill({}));
    return threadId;
  });`;

describe('a job thread', () => {
  const outfile = path.join(folderWith(), 'job.js');
  const bundle = (contents, file) =>
    buildSync({
      stdin: { contents, resolveDir: path.join(__dirname, '../../src') },
      bundle: true,
      platform: 'node',
      outfile: file,
    });
  const name = path.relative(assetPath('jobs'), outfile).slice(0, -3);
  const kept = (options = {}) => new JobThread(name, { keepMs: 60_000, ...options });
  before(() => bundle(JOB, outfile));

  it('reports steps, and answers requests in turn on one thread', async () => {
    const [thread, heard] = [kept(), []];
    const run = (who) => thread.run({}, { onStep: (step) => heard.push([who, step]) });
    const [first, second] = await Promise.all([run('a'), run('b')]);
    assert.ok(first > 0);
    assert.equal(second, first);
    assert.deepEqual(heard, [
      ['a', { done: 1, total: 2 }],
      ['b', { done: 1, total: 2 }],
    ]);
  });

  it('lets an idle thread go', async () => {
    const thread = new JobThread(name);
    const first = await thread.run({});
    await pause(5);
    assert.notEqual(await thread.run({}), first);
  });

  it('passes on a refusal, and keeps the thread', async () => {
    const thread = kept();
    const first = await thread.run({});
    await assert.rejects(
      thread.run({ act: 'refuse' }),
      (error) => error instanceof UsageError && error.message === 'Not that.',
    );
    assert.equal(await thread.run({}), first);
  });

  it('names a failure, and answers the next request on a new thread', async () => {
    const thread = kept({ resourceLimits: { maxOldGenerationSizeMb: 24 } });
    const causes = {
      throw: /Too far/,
      exit: /ended with code 7/,
      grow: /memory/,
      function: /could not be cloned/,
    };
    for (const [act, cause] of Object.entries(causes)) {
      const [before, failed, after] = [thread.run({}), thread.run({ act }), thread.run({})];
      await assert.rejects(failed, cause);
      assert.notEqual(await after, await before);
    }
  });

  it('fails when its bundle is missing', () =>
    assert.rejects(new JobThread('no-such-job').run({}), /no-such-job/));

  it('stops work that never yields, and goes on to the next request', async () => {
    const [thread, stop] = [kept(), new AbortController()];
    const counter = new Int32Array(new SharedArrayBuffer(4));
    const spinning = thread.run(
      { act: 'spin', counter },
      { signal: stop.signal, onStep: () => stop.abort() },
    );
    const next = thread.run({});
    await assert.rejects(spinning, { name: 'AbortError' });
    assert.ok((await next) > 0);
    const turns = Atomics.load(counter, 0);
    await pause(50);
    assert.equal(Atomics.load(counter, 0), turns);
  });

  it('drops a waiting request at once, and never starts it', async () => {
    const [thread, first, second] = [kept(), new AbortController(), new AbortController()];
    const spinning = thread.run({ act: 'spin' }, { signal: first.signal });
    const waiting = thread.run({ act: 'spin' }, { signal: second.signal });
    second.abort();
    await assert.rejects(waiting, { name: 'AbortError' });
    await assert.rejects(thread.run({}, { signal: second.signal }), { name: 'AbortError' });
    first.abort();
    await assert.rejects(spinning, { name: 'AbortError' });
    assert.ok((await thread.run({})) > 0);
  });

  it('keeps a process alive while it works, and no longer', () => {
    const program = path.join(folderWith(), 'program.js');
    const run = `new JobThread(${JSON.stringify(name)}, { keepMs: 1e6 }).run({}).then(console.log)`;
    bundle(`import { JobThread } from './jobs/thread'; ${run}`, program);
    const { status, stdout } = spawnSync(process.execPath, [program], { encoding: 'utf8', timeout: 30_000 });
    assert.deepEqual([status, stdout], [0, '1\n']);
  });
});
