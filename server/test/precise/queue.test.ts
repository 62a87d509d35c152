import assert from 'node:assert/strict';
import fs from 'node:fs';
import { folderWith, writeFiles } from '../support/folders';
import { until } from '../workspace/support';
import { calling, closeAll, isRunning, preciseOn, scriptedServer } from './support';

const fileEach = (...names) =>
  folderWith(Object.fromEntries(names.map((name) => [`${name}.ts`, calling(name)])));

/** A server that holds its replies until `release` is called. */
function heldServer() {
  const heldBy = `${folderWith({ hold: '' })}/hold`;
  return { ...scriptedServer({ heldBy }), release: () => fs.rmSync(heldBy) };
}

describe('asking a language server', () => {
  afterEach(closeAll);

  for (const shape of ['single', 'list', 'links']) {
    it(`reads a reply of the shape "${shape}"`, async () => {
      const subject = preciseOn(fileEach('alpha'), { server: scriptedServer({ shape }) });
      assert.deepEqual(await subject.settle(), { alpha: 'alpha' });
    });
  }

  it("answers the server's own requests", async () => {
    const server = scriptedServer();
    await preciseOn(fileEach('alpha'), { server }).settle();
    assert.deepEqual(server.heard('configured')[0].configuration, [null, null]);
  });

  it('asks only what a question needs, and nothing twice', async () => {
    const server = scriptedServer();
    const root = folderWith({
      'a.ts': calling('alpha', calling('beta')),
      'b.ts': calling('gamma'),
      'c.ts': calling('delta'),
    });
    const subject = preciseOn(root, { server });
    assert.deepEqual(await subject.settle({ names: ['beta'], paths: ['c.ts'] }), {
      beta: 'beta',
      delta: 'delta',
    });
    await subject.settle();
    assert.deepEqual(server.asked(), ['beta', 'delta', 'alpha', 'gamma']);
    assert.equal(subject.status().asked, 4);
    assert.ok(server.heard('open').every(({ open }) => open <= 2));
  });

  it('takes the question first, then the visible files, then the rest', async () => {
    const server = heldServer();
    const subject = preciseOn(fileEach('alpha', 'beta', 'gamma', 'omega'), { server, mode: 'background' });
    await until(() => server.asked().length === 1);
    assert.deepEqual(subject.precise.progress(), { phase: 'asking', done: 0, total: 4 });
    subject.precise.setVisible([`${subject.root}/gamma.ts`]);
    const question = subject.settle({ names: ['omega'] });
    server.release();
    assert.equal((await question).omega, 'omega');
    await until(() => Object.keys(subject.latest.said).length === 4);
    assert.deepEqual(server.asked(), ['alpha', 'omega', 'gamma', 'beta']);
    assert.equal(subject.precise.progress(), undefined);
  });

  it('starts no server when there is nothing to ask, or when servers are off', async () => {
    const server = scriptedServer();
    assert.deepEqual(await preciseOn(folderWith({ 'a.ts': 'sure();' }), { server }).settle(), {});
    const off = preciseOn(fileEach('alpha'), { server, mode: 'off' });
    assert.deepEqual(await off.settle(), {});
    assert.deepEqual([off.status().state, off.status().detail], ['off', 'not trusted']);
    assert.deepEqual(server.heard('start'), []);
  });

  it('returns from a cancelled question without waiting', async () => {
    const server = heldServer();
    const cancel = new AbortController();
    const question = preciseOn(fileEach('alpha'), { server }).settle({ all: true }, cancel.signal);
    await until(() => server.asked().length === 1);
    cancel.abort();
    assert.deepEqual(await question, {});
  });

  it('drops a reply about an older snapshot', async () => {
    const server = heldServer();
    const subject = preciseOn(folderWith({ 'a.ts': calling('alpha'), 'b.ts': '' }), { server });
    const question = subject.settle();
    await until(() => server.asked().length === 1);
    subject.save({ 'b.ts': 'changed' });
    server.release();
    assert.deepEqual(await question, { alpha: 'alpha' });
    assert.deepEqual(server.asked(), ['alpha', 'alpha']);
  });

  it('indexes again, and sends no other text, when a file has changed unseen', async () => {
    const server = scriptedServer();
    const subject = preciseOn(folderWith({ 'a.ts': calling('alpha') }), { server });
    writeFiles(subject.root, { 'a.ts': `\n${calling('beta')}` });
    assert.deepEqual(await subject.settle(), { beta: 'beta' });
    assert.equal(server.heard('open').length, 1);
  });

  it('lets an idle server go, and starts it again when needed', async () => {
    const server = scriptedServer();
    const subject = preciseOn(fileEach('alpha', 'beta'), { server, timing: { idleMs: 1 } });
    await subject.settle({ names: ['alpha'] });
    await until(() => !isRunning(server.heard('start')[0].pids[0]));
    assert.deepEqual(subject.states.slice(-3), ['starting', 'running', 'idle']);
    assert.deepEqual(await subject.settle(), { alpha: 'alpha', beta: 'beta' });
  });

  it('leaves neither the server, its helpers nor its folder behind, and ends a waiting question', async () => {
    const server = scriptedServer({ helper: true, fault: 'hang' });
    const subject = preciseOn(fileEach('alpha'), { server });
    const question = subject.settle();
    await until(() => server.asked().length === 1);
    await subject.precise.close();
    assert.deepEqual(await question, {});
    const [{ pids, folder }] = server.heard('start');
    await until(() => !pids.some(isRunning));
    assert.equal(fs.existsSync(folder), false);
  });

  describe('that is faulty', () => {
    const causes = {
      die: /exited with code 7 \(Error: out of memory\)/,
      hang: /gave no reply for 2 s/,
      garbage: /sent garbage/,
      flood: /flooded its output/,
      nonsense: /not a location/,
      refuse: /answers with errors \(.*no project/,
    };
    for (const [fault, cause] of Object.entries(causes)) {
      it(`tries three times, then says why: ${fault}`, async () => {
        const server = scriptedServer({ fault });
        const timing = fault === 'hang' ? { patienceMs: 2000 } : {};
        const subject = preciseOn(fileEach('alpha'), { server, timing });
        assert.deepEqual(await subject.settle(), {});
        await subject.settle();
        assert.equal(server.heard('start').length, 3);
        assert.ok(!server.heard('start').some(({ pids }) => isRunning(pids[0])));
        assert.equal(subject.states.at(-1), 'failed');
        assert.match(subject.status().detail, cause);
        assert.deepEqual(
          subject.precise.doubts().map(({ code }) => code),
          ['server-failed'],
        );
      });
    }

    it('carries on after one crash', async () => {
      const subject = preciseOn(fileEach('alpha'), { server: scriptedServer({ fault: 'die', runs: 1 }) });
      assert.deepEqual(await subject.settle(), { alpha: 'alpha' });
      assert.deepEqual(subject.precise.doubts(), []);
    });

    it('settles the other files when one always kills it', async () => {
      const server = scriptedServer({ fault: 'die', on: 'beta' });
      const subject = preciseOn(fileEach('alpha', 'beta', 'gamma'), { server });
      assert.deepEqual(await subject.settle(), { alpha: 'alpha', gamma: 'gamma' });
      assert.equal(subject.status().state, 'failed');
    });

    it('takes one refused request as an unsettled call', async () => {
      const server = scriptedServer({ fault: 'refuse', on: 'beta' });
      const subject = preciseOn(fileEach('alpha', 'beta'), { server });
      assert.deepEqual(await subject.settle(), { alpha: 'alpha', beta: 'unsettled' });
    });

    it('tries again after a reset', async () => {
      const subject = preciseOn(fileEach('alpha'), { server: scriptedServer({ fault: 'die', runs: 3 }) });
      await subject.settle();
      await subject.precise.reset();
      subject.index();
      assert.deepEqual(await subject.settle(), { alpha: 'alpha' });
    });

    it('reports a program that cannot be started', async () => {
      const launch = { command: `${folderWith()}/absent`, args: [], version: '1' };
      const subject = preciseOn(fileEach('alpha'), { server: { ...scriptedServer(), locate: () => launch } });
      assert.deepEqual(await subject.settle(), {});
      assert.match(subject.status().detail, /could not be started/);
    });

    it('says how to install a missing server, where its language is used', async () => {
      const server = { ...scriptedServer(), locate: () => undefined };
      const subject = preciseOn(fileEach('alpha'), { server });
      assert.deepEqual(await subject.settle(), {});
      assert.equal(subject.status().state, 'missing');
      assert.match(subject.precise.doubts()[0].message, /scripted was not found.*Install it\./);
      assert.deepEqual(preciseOn(folderWith(), { server }).precise.doubts(), []);
    });
  });
});
