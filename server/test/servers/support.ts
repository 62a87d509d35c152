import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onPath, skipForMissing } from '../../../client/test/support/programs';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith, writeFiles } from '../support/folders';

/** Where `.ci/run` installs what Debian does not have. */
export const installed = process.env.CALLSCOPE_TEST_SERVERS ?? path.join(os.homedir(), '.cache/callscope-ci');
const FOLDERS = ['gopls/bin', 'python/bin', 'node/node_modules/.bin'].map((it) => path.join(installed, it));

const opened = [];

/** For a suite: puts the servers on PATH, skips it if one of `programs` is missing, and closes its workspaces. */
export function needs(...programs) {
  const { PATH } = process.env;
  before(function () {
    process.env.PATH = [...FOLDERS, PATH].join(path.delimiter);
    const missing = programs.find((names) => !onPath(...[names].flat()));
    if (missing) skipForMissing(this, [missing].flat()[0], '.ci/run');
  });
  afterEach(() => Promise.all(opened.splice(0).map((workspace) => workspace.close())));
  after(() => (process.env.PATH = PATH));
}

/** The targets of the calls named `name` in a file, each as its id, then its evidence unless it is certain. */
export function targetsOf(snapshot, file, name) {
  return snapshot.graph
    .callSitesIn(file)
    .filter((site) => site.name === name)
    .flatMap(({ targets }) => targets.map((it) => it.symbol.id + (it.certain ? '' : `?${it.evidence}`)))
    .sort();
}

export async function served(root, options = {}) {
  const folders = { cacheDir: folderWith(), dataDir: folderWith() };
  const workspace = await Workspace.open({ roots: [root], servers: 'on-demand', ...folders, ...options });
  opened.push(workspace);
  return {
    workspace,
    syntax: await workspace.refresh(),
    settle: () => workspace.settle({ all: true }),
    /** The snapshot before any server is asked again. */
    save(files) {
      writeFiles(root, files);
      workspace.notifyChanged(Object.keys(files).map((name) => path.join(root, name)));
      return workspace.refresh();
    },
  };
}

export async function withEnv(changes, run) {
  const before = { ...process.env };
  Object.assign(process.env, changes);
  try {
    return await run();
  } finally {
    for (const name of Object.keys(changes)) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, before);
  }
}

/** A program that only leaves a file beside itself. */
export function trapIn(root, name) {
  writeFiles(root, { [name]: `#!/bin/sh\ntouch '${root}/ran'\n` });
  fs.chmodSync(path.join(root, name), 0o755);
  return path.join(root, name);
}

/** Settles every call, and holds that no file of the workspace came, went or changed. */
export async function settleCleanly(root, options = {}) {
  const everything = () =>
    fs
      .readdirSync(root, { recursive: true, encoding: 'utf8' })
      .map((name) => `${name} ${fs.lstatSync(path.join(root, name)).mtimeMs}`)
      .sort();
  const before = everything();
  const { workspace, settle, syntax } = await served(root, options);
  const snapshot = await settle();
  const [[server], doubts] = [workspace.servers(), workspace.doubts()];
  await workspace.close();
  assert.deepEqual(everything(), before);
  assert.equal(server.state, 'running', server.detail);
  return { syntax, snapshot, server, doubts };
}
