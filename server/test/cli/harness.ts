import { spawn, spawnSync } from 'node:child_process';
import path from 'node:path';
import { folderWith } from '../support/folders';

export const cli = path.join(process.env.CALLSCOPE_DIST, 'cli.js');
export const env = { ...process.env, CALLSCOPE_CACHE_DIR: folderWith(), CALLSCOPE_DATA_DIR: folderWith() };

export const run = (args, options = {}) =>
  spawnSync(process.execPath, [cli, ...args], { env, encoding: 'utf8', ...options });
export const answerOf = (root, ...args) => JSON.parse(run([...args, '--root', root, '--json']).stdout);

/** A running process, with `exited` resolving to its exit code. */
export function start(args, options = {}) {
  const child = spawn(process.execPath, [cli, ...args], { env, ...options });
  return Object.assign(child, { exited: new Promise((resolve) => child.once('close', resolve)) });
}
