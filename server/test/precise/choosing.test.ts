import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { languages } from '../../src/languages';
import { candidatesFor } from '../../src/precise/candidates';
import { Meter } from '../../src/precise/meter';
import { MachinePlaces } from '../../src/precise/places';
import { answerOf, env, run } from '../cli/harness';
import { withEnv } from '../servers/support';
import { folderWith } from '../support/folders';
import { calling, closeAll, preciseOn, scriptedServer } from './support';

function folderOfPrograms(...names) {
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, `#!/bin/sh\n# ${name}\n`])));
  for (const name of names) fs.chmodSync(path.join(folder, name), 0o755);
  return folder;
}

/** What is found on a machine that has only this home and PATH. */
function search(
  id,
  { home = folderWith(), PATH = '', root = folderWith(), trust = false, choice = undefined },
) {
  const unset = { GOBIN: '', GOPATH: `${home}/go`, RUSTUP_HOME: `${home}/.rustup`, VSCODE_EXTENSIONS: '' };
  const language = languages.find((it) => it.id === id);
  return withEnv({ ...unset, HOME: home, XDG_CONFIG_HOME: `${home}/.config`, PATH }, () =>
    candidatesFor(language, choice && { [id]: choice }, new MachinePlaces([root], trust)),
  );
}
const commands = async (id, machine) => (await search(id, machine)).found.map(({ command }) => command);

(process.platform === 'linux' ? describe : describe.skip)('finding a server', () => {
  it('lists the best first, and one that runs project code only with trust', async () => {
    const PATH = folderOfPrograms('pyrefly', 'ty');
    assert.deepEqual(await commands('python', { PATH, trust: true }), [`${PATH}/ty`, `${PATH}/pyrefly`]);
    assert.deepEqual(await commands('python', { PATH }), [`${PATH}/ty`]);
    assert.match(
      (await search('python', { PATH: folderOfPrograms('pyrefly') })).missing.detail,
      /pyrefly .* --trust/,
    );
  });

  it('uses nothing in the workspace without trust, whether PATH or a link leads there', async () => {
    const root = folderOfPrograms('.venv/bin/ty');
    const links = folderWith();
    fs.symlinkSync(`${root}/.venv/bin/ty`, `${links}/ty`);
    assert.deepEqual(await commands('python', { root, PATH: `${root}/.venv/bin:${links}` }), []);
    assert.deepEqual(await commands('python', { root, trust: true }), [`${root}/.venv/bin/ty`]);
  });

  it("keeps the workspace and relative folders off the server's own PATH", async () => {
    const [root, tools] = [folderWith(), folderOfPrograms('gopls')];
    const { found } = await search('go', { root, PATH: `${root}/bin:.:${tools}` });
    assert.equal(found[0].launch({ roots: [root], sources: [], scratch: '' }).env.PATH, tools);
  });

  it("takes the newest from the editor's extensions, and passes over rustup's empty shim", async () => {
    const server = (version) => `.vscode/extensions/rust-lang.rust-analyzer-${version}/server/rust-analyzer`;
    const clangd =
      '.config/Code/User/globalStorage/llvm-vs-code-extensions.vscode-clangd/install/19/clangd_19/bin/clangd';
    const home = folderOfPrograms(server('0.3.9'), server('0.3.10'), clangd, 'bin/rustup', 'go/bin/gopls');
    fs.linkSync(`${home}/bin/rustup`, `${home}/bin/rust-analyzer`);
    assert.deepEqual(await commands('rust', { home, PATH: `${home}/bin` }), [`${home}/${server('0.3.10')}`]);
    assert.deepEqual(await commands('c', { home }), [`${home}/${clangd}`]);
    assert.deepEqual(await commands('go', { home }), [`${home}/go/bin/gopls`]);
  });

  it("keeps a known server's precautions under the user's own command", async () => {
    const PATH = folderOfPrograms('clangd-18', 'clangd-19');
    assert.deepEqual(await commands('c', { PATH }), [`${PATH}/clangd-19`]);
    const { found } = await search('c', { PATH, choice: ['clangd-18', '--log=verbose'] });
    const { command, args } = found[0].launch({ roots: [], sources: [], scratch: '' });
    assert.equal(command, `${PATH}/clangd-18`);
    assert.deepEqual(args, [
      '--log=verbose',
      '--background-index=false',
      '--enable-config=false',
      '--clang-tidy=false',
    ]);
  });
});

describe('choosing a server', () => {
  afterEach(closeAll);
  const python = () =>
    folderWith({ 'a.py': 'class A:\n    def go(self): pass\ndef use(it):\n    it.go()\n' });

  it('falls back on the next when the best keeps failing', async () => {
    const server = [{ ...scriptedServer({ fault: 'die' }), name: 'best' }, scriptedServer()];
    const subject = preciseOn(folderWith({ 'a.ts': calling('alpha') }), { server });
    assert.deepEqual(await subject.settle(), { alpha: 'alpha' });
    assert.equal(subject.status().name, 'scripted');
    assert.match(subject.status().detail, /^best exited with code 7/);
    assert.deepEqual(subject.precise.doubts(), []);
  });

  it('runs a server that it does not know, and waits while that reports work', () => {
    const { command, args } = scriptedServer({ loadingMs: 1500 }).locate();
    const choice = `python=${JSON.stringify([command, ...args])}`;
    const { callers } = answerOf(python(), 'callers', 'A.go', '--precise', '--server', choice).result;
    assert.deepEqual(
      callers.items.map(({ symbol, evidence }) => `${symbol.name} ${evidence}`),
      ['use typed'],
    );
  });

  it('notes a missing server once, for a language that is in use, and says nothing of one that is off', () => {
    const bare = { env: { ...env, PATH: '', HOME: folderWith(), VSCODE_EXTENSIONS: '' } };
    const doctor = (...flags) =>
      JSON.parse(run(['doctor', '--root', python(), '--json', ...flags], bare).stdout);
    const { result, doubts } = doctor('--precise');
    assert.deepEqual(
      result.servers.map(({ name, state }) => `${name} ${state}`),
      ['typescript-language-server idle', 'ty missing'],
    );
    assert.equal(doubts.length, 1);
    assert.match(doubts[0].message, /pip install ty/);
    assert.deepEqual(doctor().doubts, []);
    const doubtsOf = (...args) =>
      JSON.parse(run([...args, '--root', python(), '--json'], bare).stdout).doubts;
    assert.deepEqual(doubtsOf('callers', 'A.go', '--precise'), doubts);
    assert.deepEqual(doubtsOf('callers', 'A.go'), doubts);
    assert.deepEqual(doubtsOf('callers', 'use'), []);
    assert.deepEqual(doctor('--precise', '--server', 'python=off').doubts, []);
    assert.match(
      doctor('--precise', '--server', 'python=./ty').doubts[0].message,
      /"\.\/ty", must be on PATH or/,
    );
    assert.equal(doctor('--precise', '--server', 'pyton=ty').doubts[0].code, 'unknown-language');
  });

  it('refuses a choice that cannot be read', () => {
    for (const flag of ['python', 'python=', 'python=[1]', 'python=[']) {
      const { status, stderr } = run(['status', '--root', python(), '--server', flag]);
      assert.deepEqual([status, /--server must be/.test(stderr)], [2, true], flag);
    }
    const { stderr } = run(['status', '--root', python()], { env: { ...env, CALLSCOPE_SERVERS: 'ty' } });
    assert.match(stderr, /CALLSCOPE_SERVERS must be JSON/);
  });
});

describe('the progress of checking calls', () => {
  it('does not go back when work is added or another server joins in', () => {
    const meter = new Meter();
    const read = (...queues) => {
      meter.read(queues.map(([filesDone, filesLeft]) => ({ active: filesLeft > 0, filesDone, filesLeft })));
      return meter.progress && `${meter.progress.done}/${meter.progress.total}`;
    };
    assert.deepEqual(
      [
        read([0, 100]),
        read([50, 50]),
        read([50, 200], [0, 50]),
        read([250, 0], [0, 50]),
        read([250, 0], [50, 0]),
      ],
      ['0/100', '50/100', '50/100', '90/100', undefined],
    );
    assert.equal(read([250, 4], [50, 0]), '0/4');
  });
});
