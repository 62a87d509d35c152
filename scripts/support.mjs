// Imports only Node's own modules, because it runs before anything is installed.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.resolve(path.dirname(fileURLToPath(import.meta.url)), '..');

export function readJson(...segments) {
  return JSON.parse(fs.readFileSync(path.join(root, ...segments), 'utf8'));
}

/** Runs a program from PATH. On Windows, npm and editors are batch files, which need a shell. */
export function runProgram(program, args, options = {}) {
  const shell = process.platform === 'win32';
  const passed = shell ? args.map((arg) => `"${arg}"`) : args;
  return spawnSync(program, passed, { cwd: root, stdio: 'inherit', shell, ...options }).status === 0;
}

export function runNode(args, options = {}) {
  return spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

/** Starts Node, and resolves with all that it printed once it has ended. */
export function runNodeAside(args) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'callscope-aside-'));
  const log = path.join(folder, 'output.txt');
  // A file, since nothing would empty a pipe while this process waits for another program.
  const output = fs.openSync(log, 'w');
  const child = spawn(process.execPath, args, { cwd: root, stdio: ['ignore', output, output] });
  fs.closeSync(output);
  return once(child, 'close').then(() => {
    const text = fs.readFileSync(log, 'utf8');
    fs.rmSync(folder, { recursive: true });
    return text;
  });
}

/** Runs the command of an installed package. */
export function runTool(packageName, command, args, options) {
  const { bin } = readJson('node_modules', packageName, 'package.json');
  return runNode([path.join(root, 'node_modules', packageName, bin[command] ?? bin), ...args], options);
}

function isInstalled() {
  return Object.entries(readJson('package.json').devDependencies).every(
    ([name, version]) =>
      fs.existsSync(path.join(root, 'node_modules', name, 'package.json')) &&
      readJson('node_modules', name, 'package.json').version === version,
  );
}

/** Installs the locked dependencies unless they are there. None needs its install script, or a compiler. */
export function installIfNeeded() {
  if (isInstalled()) return;
  console.error('Installing dependencies...');
  // `npm install --global <git URL>` hands its own settings down to this install.
  const local = ['--global=false', '--location=project', '--prefix', root];
  const args = [
    'install',
    '--no-save',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    ...local,
  ];
  if (!runProgram('npm', args))
    throw new Error('npm could not install the dependencies; its output says why.');
}
