// Plants faults in a pytest project, and checks that `tests` chooses every test that they fail. See docs/tests.md.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { cli, newFolder } from '../processes';
import { cloneOf } from '../review/reviewing';

const USAGE = `Usage: npm run bench:tests -- FOLDER [options]
  --python PROGRAM  with pytest, coverage, pytest-timeout, pytest-testmon and what the project needs (python3)
  --source FOLDER   where the project's packages are (src)
  --count N         faults that fail some test (50)
  --seed N          of the faults (1)
  --faults FILE     keeps the faults and what they fail; when it exists, the suite is not run for them again
  --capture FILE    a capture of the project, in place of a new one`;

/** How each choice is asked for, and whether it has the coverage. */
const CHOICES = {
  default: [{}, true],
  'unobserved none': [{ unobserved: 'none' }, true],
  'unobserved all': [{ unobserved: 'all' }, true],
  'no coverage': [{}, false],
};

function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) throw error ?? new Error(`${program} ${args.join(' ')} ended with ${status}.`);
}

function faultsIn(folder, { python, source, seed, count, faults = path.join(newFolder(), 'faults.jsonl') }) {
  if (!fs.existsSync(faults)) {
    const args = [path.join(__dirname, 'faults.py'), cloneOf(folder), source, seed, count];
    run(python, args, { stdio: ['ignore', fs.openSync(`${faults}.part`, 'w'), 2] });
    fs.renameSync(`${faults}.part`, faults);
  }
  return fs
    .readFileSync(faults, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

async function chooser(root, { python, source, capture }) {
  process.env.CALLSCOPE_DIST ??= path.dirname(cli);
  const { Workspace } = await import('../../server/src/workspace/workspace');
  const { ask } = await import('../../server/src/operations/ask');
  const { catalogue } = await import('../../server/src/operations/catalogue');
  const open = () =>
    Workspace.open({ roots: [root], cacheDir: newFolder(), dataDir: newFolder(), servers: 'off' });
  const [covered, bare] = [await open(), await open()];
  async function resultOf(session, name, input) {
    const answer = await ask(
      catalogue.find((it) => it.name === name),
      input,
      { session },
    );
    if (!answer.result) throw new Error(`${name} gave no result: ${JSON.stringify(answer.doubts)}`);
    return answer.result;
  }
  if (!capture) {
    const [{ command, output }] = (await resultOf(covered, 'coverage capture', { runner: 'pytest' })).kits;
    const env = { ...process.env, PYTHON: python, PYTHONPATH: path.join(root, source) };
    run(command.program, [...command.args, '-q'], { cwd: command.folder, env });
    capture = output;
  }
  await resultOf(covered, 'coverage import', { file: path.resolve(capture) });
  const touched = new Set();
  return {
    /** The runner's ids of the chosen tests. */
    async choose(file, input, hasCoverage) {
      const session = hasCoverage ? covered : bare;
      session.notifyChanged([...touched.add(file)]);
      const { tests } = await resultOf(session, 'tests', { ...input, limit: 1e6 });
      return tests.items.map((it) => it.testId ?? `${it.file}::${it.qualifiedName.replaceAll('.', '::')}`);
    },
    close: () => Promise.all([covered.close(), bare.close()]),
  };
}

const percent = (share) => Math.round(share * 1000) / 10;

function scoreOf(faults, choices) {
  const sizes = faults.map(
    ({ passing }, at) => passing.filter((it) => choices[at].has(it)).length / passing.length,
  );
  const misses = faults.flatMap(({ kind, file, line, failing }, at) => {
    const missed = failing.filter((it) => !choices[at].has(it));
    return missed.length > 0
      ? `${kind} ${file}:${line}: ${missed.length} of ${failing.length}, such as ${missed[0]}`
      : [];
  });
  return {
    safe: faults.length - misses.length,
    meanPercent: percent(sizes.reduce((sum, it) => sum + it, 0) / sizes.length),
    medianPercent: percent(sizes.toSorted((a, b) => a - b)[sizes.length >> 1]),
    misses,
  };
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      python: { type: 'string', default: 'python3' },
      source: { type: 'string', default: 'src' },
      count: { type: 'string', default: '50' },
      seed: { type: 'string', default: '1' },
      faults: { type: 'string' },
      capture: { type: 'string' },
    },
  });
  if (positionals.length !== 1 || ![values.count, values.seed].every((it) => /^\d+$/.test(it)))
    throw new Error(USAGE);
  const folder = path.resolve(positionals[0]);
  const faults = faultsIn(folder, values);
  const root = cloneOf(folder);
  const { choose, close } = await chooser(root, values);
  const chosen = Object.fromEntries(Object.keys(CHOICES).map((name) => [name, []]));
  for (const { kind, file, line, text, failing, testmon } of faults) {
    const target = path.join(root, file);
    const original = fs.readFileSync(target);
    fs.writeFileSync(target, text);
    for (const [name, [input, hasCoverage]] of Object.entries(CHOICES))
      chosen[name].push(new Set(await choose(target, input, hasCoverage)));
    fs.writeFileSync(target, original);
    const sizes = Object.values(chosen).map((it) => it.at(-1).size);
    console.error(
      `${kind} ${file}:${line}: ${failing.length} fail; chosen ${sizes.join(', ')}; testmon ${testmon.length}`,
    );
  }
  await close();
  chosen['pytest-testmon'] = faults.map(({ testmon }) => new Set(testmon));
  chosen['the failing tests'] = faults.map(({ failing }) => new Set(failing));
  return {
    faults: faults.length,
    kinds: new Set(faults.map(({ kind }) => kind)).size,
    passedOver: faults.at(-1).harmless,
    tests: faults[0].passing.length,
    ...Object.fromEntries(Object.entries(chosen).map(([name, choices]) => [name, scoreOf(faults, choices)])),
  };
}

main().then(
  (score) => console.log(JSON.stringify(score, null, 2)),
  (error) => {
    console.error(error.message);
    process.exit(2);
  },
);
