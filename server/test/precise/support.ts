import fs from 'node:fs';
import path from 'node:path';
import { typescript } from '../../src/languages/typescript';
import { typescriptServer } from '../../src/languages/typescript/server';
import { Precise } from '../../src/precise/precise';
import { realPath } from '../../src/workspace/paths';
import { folderWith, writeFiles } from '../support/folders';
import { markedSnapshot } from './marked-snapshot';

const running = [];

export async function closeAll() {
  await Promise.all(running.splice(0).map((precise) => precise.close()));
}

/** Precise, following a folder of marked sources. */
export function preciseOn(root, { server = typescriptServer, timing = {}, ...options } = {}) {
  const subject = {
    root,
    latest: undefined,
    states: [],
    index: () => subject.precise.follow(markedSnapshot(root), true),
    save(files) {
      writeFiles(root, files);
      subject.index();
    },
    async settle(focus = { all: true }, signal?) {
      await subject.precise.settle(focus, signal);
      return subject.latest.said;
    },
    status: () => subject.precise.servers('not trusted')[0],
    precise: new Precise({
      languages: [{ ...typescript, servers: { candidates: [server].flat() } }],
      roots: [root],
      mode: 'on-demand',
      spell: realPath,
      reindex: async () => subject.index(),
      onSnapshot: (snapshot) => (subject.latest = snapshot),
      onProgress() {
        const { state } = subject.status();
        if (subject.states.at(-1) !== state) subject.states.push(state);
      },
      timing: { backOffMs: [1, 1], settleDownMs: 0, loadingMs: timing.patienceMs ?? 60_000, ...timing },
      ...options,
    }),
  };
  running.push(subject.precise);
  subject.index();
  return subject;
}

/** A server that follows `script`; see scripted-server.mjs. */
export function scriptedServer(script = {}, version = '1') {
  const log = path.join(folderWith({ log: '' }), 'log');
  const heard = (event) =>
    fs
      .readFileSync(log, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter((entry) => entry.event === event);
  const args = [path.join(__dirname, 'scripted-server.mjs'), log, JSON.stringify(script)];
  return {
    name: 'scripted',
    install: 'Install it.',
    followsValues: true,
    seesChanges: 'opened',
    locate: () => ({ command: process.execPath, args, version }),
    heard,
    asked: () => heard('ask').map(({ name }) => name),
  };
}

/** A file that declares `name` and has one open call of it. */
export function calling(name, more = '') {
  return `function /*=${name}*/${name}() {}\nx./*?*/${name}();\n${more}`;
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A process that nothing has reaped yet is still listed.
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
