/** Copies of the project, and the programs that run in them. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { newFolder } from '../processes';

/** Installed packages are linked, not copied. */
export function workingCopy(root) {
  const copy = path.join(newFolder(), path.basename(root));
  const filter = (source) => {
    if (path.basename(source) !== 'node_modules') return true;
    fs.symlinkSync(source, path.join(copy, path.relative(root, source)));
    return false;
  };
  fs.cpSync(root, copy, { recursive: true, verbatimSymlinks: true, filter });
  return copy;
}

/** Throws when the program cannot start, or exits with a code that is not among `codes`. */
export function output(cwd, command, args, { codes = [0], env = {}, input = '' } = {}) {
  const options = {
    cwd,
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    env: { ...process.env, ...env },
  } as const;
  const { status, stdout, stderr, error } = spawnSync(command, args, options);
  if (error) throw new Error(`${command} could not be run: ${error.message}`);
  if (!codes.includes(status))
    throw new Error(`${command} ${args.join(' ')} exited with ${status}:\n${(stdout + stderr).slice(-2000)}`);
  return stdout;
}

export const argumentsIn = (text) => text.split(' ').filter(Boolean);
