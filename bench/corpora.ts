/** The code that the benchmarks read, fetched from package registries into a folder outside the project. */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const home = process.env.CALLSCOPE_BENCH_DIR ?? path.join(os.homedir(), '.cache', 'callscope-bench');

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
const only = (folder) => path.join(folder, fs.readdirSync(folder)[0]);

/** Makes the folder `name` once. `fill` gets an empty folder, and returns the one to keep. */
export function cached(name, fill) {
  const folder = path.join(home, name);
  if (fs.existsSync(folder)) return folder;
  console.error(`Preparing ${name}…`);
  fs.mkdirSync(home, { recursive: true });
  const scratch = fs.mkdtempSync(path.join(home, 'unfinished-'));
  fs.renameSync(fill(scratch), folder);
  fs.rmSync(scratch, { recursive: true, force: true });
  return folder;
}

function fromPyPi(scratch, requirement, ...flags) {
  const [download, unpacked] = [path.join(scratch, 'download'), path.join(scratch, 'unpacked')];
  run(scratch, 'python3', '-m', 'pip', 'download', '-q', '--no-deps', '-d', download, ...flags, requirement);
  const archive = only(download);
  run(scratch, 'python3', '-m', archive.endsWith('.whl') ? 'zipfile' : 'tarfile', '-e', archive, unpacked);
  return unpacked;
}

function fromNpm(scratch, requirement) {
  run(scratch, 'npm', 'pack', '--silent', requirement);
  run(scratch, 'tar', 'xzf', only(scratch));
  return path.join(scratch, 'package');
}

export function filesIn(folder, pattern) {
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(entry.name))
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort();
}

/** The source distribution, which has the tests too. */
export const django = () =>
  cached('django-5.2.15', (scratch) => only(fromPyPi(scratch, 'django==5.2.15', '--no-binary', 'django')));

export const homeAssistant = () =>
  cached('homeassistant-2024.3.3', (scratch) =>
    fromPyPi(scratch, 'homeassistant==2024.3.3', '--only-binary', ':all:', '--python-version', '3.12'),
  );

export const effect = () =>
  cached('effect-4.2.1', (scratch) => {
    const folder = fromNpm(scratch, 'effect@4.2.1');
    fs.rmSync(path.join(folder, 'dist'), { recursive: true });
    return folder;
  });

/** Ten projects side by side, each Django's Python under another package name, so that no two files are alike. */
export const tenDjangos = () =>
  cached('django-times-ten', (scratch) => {
    const [source, folder] = [django(), path.join(scratch, 'all')];
    for (const file of filesIn(source, /\.py$|^pyproject\.toml$/)) {
      const text = fs.readFileSync(file, 'utf8');
      for (let copy = 0; copy < 10; copy++) {
        const renamed = (it) => it.replaceAll(/\bdjango\b/g, `djang${copy}`);
        const target = path.join(folder, `project${copy}`, renamed(path.relative(source, file)));
        fs.mkdirSync(path.dirname(target), { recursive: true });
        fs.writeFileSync(target, `${renamed(text)}# ${copy}\n`);
      }
    }
    return folder;
  });

/** The fastest peer's launcher. Its makers publish it for each platform. */
export const peer = () => {
  const name = `codegraph-${process.platform}-${process.arch}`;
  return path.join(
    cached(`${name}-1.6.1`, (scratch) => fromNpm(scratch, `@colbymchenry/${name}@1.6.1`)),
    'bin',
    'codegraph',
  );
};
