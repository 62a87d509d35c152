/** Runs programs, and measures them from outside. Reads /proc, so it needs Linux. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { filesIn } from './corpora';

export const cli =
  process.env.CALLSCOPE_CLI ??
  path.join(process.env.CALLSCOPE_DIST ?? path.resolve(__dirname, '../dist'), 'cli.js');

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'callscope-bench-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => fs.mkdtempSync(path.join(scratch, 'run-'));

export function copyOf(folder) {
  const copy = path.join(newFolder(), path.basename(folder));
  fs.cpSync(folder, copy, { recursive: true });
  return copy;
}

export const megabytesIn = (folder) =>
  filesIn(folder, /./).reduce((sum, file) => sum + fs.statSync(file).size, 0) / 1e6;

/** The nearest rank: always one of the values. */
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
export const median = (values) => percentile(values, 0.5);

function procFile(pid, name) {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

export const statusOf = (pid, field) =>
  Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(procFile(pid, 'status'))?.[1] ?? 0);

export function childrenOf(pid) {
  const parentOf = (other) => statusOf(other, 'PPid');
  return fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name) && parentOf(name) === pid);
}

/** The shell that waits beside each language server. */
export const isReaper = (pid) => procFile(pid, 'cmdline').includes('callscope-reaper');

export function cpuMillisecondsOf(pid) {
  const fields = procFile(pid, 'stat').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

/** Seconds to the first output and to the exit, and the peak of resident memory. */
export async function measure(command, args, options = {}) {
  const start = performance.now();
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  let [output, answered, kilobytes] = ['', 0, 0];
  child.stdout.on('data', (data) => {
    answered ||= performance.now();
    output += data;
  });
  // The kernel keeps the high-water mark; it only has to be read before the process ends.
  const timer = setInterval(() => (kilobytes = Math.max(kilobytes, statusOf(child.pid, 'VmHWM'))), 20);
  const [code] = await once(child, 'close');
  clearInterval(timer);
  if (code !== 0)
    throw new Error(`${command} ${args.join(' ')} exited with ${code}: ${output.slice(0, 500)}`);
  return {
    answered: (answered - start) / 1000,
    seconds: (performance.now() - start) / 1000,
    megabytes: kilobytes / 1024,
    output,
  };
}

export const callscope = (root, cache, ...args) =>
  measure(process.execPath, [cli, ...args, '--root', root, '--cache-dir', cache, '--data-dir', cache]);

export async function repeat(times, run) {
  const results = [];
  for (let round = 0; round < times; round++) results.push(await run(round));
  return results;
}
