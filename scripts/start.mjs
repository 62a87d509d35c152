// Installs, builds, prints what Callscope finds in a folder, and opens it in VS Code with the extension loaded.
// Usage: npm start [-- folder]
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { root, runNode, runProgram } from './support.mjs';
import { writeVsix } from './vsix.mjs';

const EDITORS = ['code', 'code-insiders', 'codium'];
const MAC_EDITOR = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';

const cli = path.join(root, 'dist', 'cli.js');
// npm runs scripts in the package's folder, and keeps the user's own in INIT_CWD.
const folder = process.argv[2]
  ? path.resolve(process.env.INIT_CWD ?? '.', process.argv[2])
  : path.join(root, 'test-fixtures', 'sample');

/** The production function with the most certain callers: a fair first thing to ask about. */
async function mostCalled() {
  const args = [cli, 'export', '--root', folder, '--min-confidence', '1'];
  const exporter = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const candidates = new Map();
  for await (const line of readline.createInterface(exporter.stdout)) {
    const row = JSON.parse(line);
    if (row.type === 'symbol' && ['function', 'method'].includes(row.kind) && !row.inTest) {
      candidates.set(row.id, { symbol: row, callers: new Set() });
    }
    for (const { symbol } of row.targets ?? []) candidates.get(symbol)?.callers.add(row.caller);
  }
  return [...candidates.values()].sort((a, b) => b.callers.size - a.callers.size)[0]?.symbol;
}

function show(...args) {
  console.log(`\n$ callscope ${args.join(' ')}`);
  if (!runNode([cli, ...args, '--root', folder, '--limit', '10'])) process.exit(1);
}

function openInEditor() {
  const args = ['--new-window', `--extensionDevelopmentPath=${root}`, folder];
  const editors = process.platform === 'darwin' ? [...EDITORS, MAC_EDITOR] : EDITORS;
  return editors.some((editor) => runProgram(editor, args, { stdio: 'ignore' }));
}

if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
  console.error(`${folder} is not a folder. Usage: npm start [-- folder]`);
  process.exit(2);
}
if (!runNode(['scripts/build.mjs'])) process.exit(1);

console.log(`Callscope on ${folder}`);
const symbol = await mostCalled();
if (symbol) {
  show('callers', symbol.id);
  show('impact', symbol.id);
} else {
  console.log('\nIt holds no function to show the callers of.');
}
show('dead-code');

// Without a display, the editor's command succeeds and shows nothing.
const headless = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
if (!headless && openInEditor()) {
  console.log('\nOpened the folder in VS Code, with the extension loaded.');
} else {
  console.log(`\nVS Code could not be opened here. The extension is at\n  ${writeVsix()}`);
  console.log('Install it with "Extensions: Install from VSIX..." in the command palette.');
}
