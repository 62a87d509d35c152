// Plants changed copies of a Python project's functions in a copy of it, and counts those that `similar` finds.
// Usage: npx tsx bench/clones/run.ts FOLDER [SEED] [COPIES]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [project, seed = '1', copies = '50'] = process.argv.slice(2);
if (!project) throw new Error('Give the folder of a Python project.');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'callscope-clones-'));
const root = path.join(scratch, 'project');
const jsonOf = (command, ...args) =>
  JSON.parse(execFileSync(command, args, { maxBuffer: 2 ** 28 }).toString());

try {
  const isWanted = (file) => file.endsWith('.py') || fs.statSync(file).isDirectory();
  fs.cpSync(project, root, { recursive: true, filter: isWanted });
  const planted = jsonOf('python3', path.join(__dirname, 'plant.py'), project, root, seed, copies);
  const cli = path.join(__dirname, '../../dist/cli.js');
  const flags = [
    '--root',
    root,
    '--cache-dir',
    scratch,
    '--data-dir',
    scratch,
    '--scope',
    'all',
    '--limit',
    '1000000',
  ];
  const groups = jsonOf(process.execPath, cli, 'similar', '--json', ...flags).result.groups.items;
  const holds = (group, { file, line }) =>
    group.members.items.some(({ symbol }) => symbol.file === file && (line ?? symbol.line) === symbol.line);
  // In a group of near clones, one of a set of exact copies stands for the others.
  const standIns = (place) => [
    place,
    ...groups.filter((it) => it.exact && holds(it, place)).map((it) => it.members.items[0].symbol),
  ];
  const rows = {};
  for (const { change, file, original } of planted) {
    const together = (group) =>
      [{ file }, original].every((it) => standIns(it).some((place) => holds(group, place)));
    const found = groups.find((it) => it.exact && together(it)) ?? groups.find(together);
    const outcome = found ? (found.exact ? 'exact' : 'near') : 'missed';
    (rows[change] ??= { exact: 0, near: 0, missed: 0 })[outcome]++;
    if (process.env.VERBOSE) console.error(outcome, change, file, `${original.file}:${original.line}`);
  }
  console.table(rows);
} finally {
  if (!process.env.VERBOSE) fs.rmSync(scratch, { recursive: true });
}
