/**
 * C and C++ calls as clang resolves them, over the compile_commands.json of the folder or of `options.commands`.
 * Needs libclang 19 or later and its Python binding; `options.python` names an interpreter that has it.
 */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export function calls(root, options: { commands?: string; python?: string } = {}) {
  const commands = options.commands ?? path.join(root, 'compile_commands.json');
  if (!fs.existsSync(commands))
    throw new Error(`There is no ${commands}. Name the compilation database with --option commands=FILE.`);
  const python = options.python ?? 'python3';
  const run = spawnSync(python, [path.join(__dirname, 'c_calls.py'), root, commands], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (run.status !== 0) throw new Error(`${python} could not ask libclang: ${run.error ?? 'see above'}`);
  return JSON.parse(run.stdout);
}
