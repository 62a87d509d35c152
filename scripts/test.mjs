// Installs, checks, builds and tests, and ends with `N passed, N failed`.
// Usage: node scripts/test.mjs [lint|fast|slow|editor|packaging] [mocha's flags]
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { installIfNeeded, runNode, runNodeAside, runTool } from './support.mjs';

const checks = {
  ESLint: () => runTool('eslint', 'eslint', ['--max-warnings', '0', '.']),
  Prettier: () => runTool('prettier', 'prettier', ['--check', '.']),
  'dependency-cruiser': () =>
    runTool('dependency-cruiser', 'depcruise', [
      'action/src',
      'client/src',
      'server/src',
      'grammars',
      'pages',
    ]),
  tsc: () => ['.', 'pages'].every((project) => runTool('typescript', 'tsc', ['--project', project])),
};

const SLOW = [
  'action/test/*.test.ts',
  'pages/test/*.test.ts',
  'server/test/**/*.slow.test.ts',
  'server/test/faults/*.test.ts',
  'server/test/precise/incremental.test.ts',
  'server/test/servers/*.test.ts',
  'server/test/workspace/checkouts.test.ts',
];

const suites = {
  fast: ['server/test/**/*.test.ts', 'client/test/*.test.ts', ...SLOW.flatMap((glob) => ['--ignore', glob])],
  slow: SLOW,
  editor: ['client/test/editor/*.test.ts'],
  packaging: ['scripts/test/*.test.ts'],
};

/** The part that the whole run gives to its second process, after the build. */
const ASIDE = 'aside';

const args = process.argv.slice(2);
const only = args[0] && !args[0].startsWith('-') ? args.shift() : undefined;
const parts = ['lint', ...Object.keys(suites)];
if (only && ![...parts, ASIDE].includes(only)) {
  console.error(`There is no suite "${only}". Choose one of: ${parts.join(', ')}.`);
  process.exit(2);
}

const totals = { passes: 0, failures: 0, pending: 0 };
const failed = [];

/** A step that fails without a failing test counts as one failure, so the last line never hides it. */
function step(name, run) {
  console.log(`\n== ${name}`);
  const failuresBefore = totals.failures;
  if (run()) return true;
  failed.push(name);
  if (totals.failures === failuresBefore) totals.failures++;
  return false;
}

function runSuite(globs) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'callscope-totals-'));
  const file = path.join(folder, 'totals.json');
  const reporter = ['--reporter', './scripts/reporter.cjs', '--reporter-option', `totals=${file}`];
  const passed = runTool('mocha', 'mocha', [...reporter, ...args, ...globs]);
  const finished = fs.existsSync(file);
  const stats = finished ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
  for (const key of Object.keys(totals)) totals[key] += stats[key] ?? 0;
  fs.rmSync(folder, { recursive: true });
  return passed && finished;
}

/** Callscope on itself, with nothing remembered from earlier runs. */
function hasNoDeadCode() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'callscope-self-'));
  const folders = ['--root', '.', '--cache-dir', folder, '--data-dir', folder];
  const passed = ['certain', 'likely'].every((tier) =>
    runNode(['dist/cli.js', 'dead-code', '--check', '--tier', tier, ...folders]),
  );
  fs.rmSync(folder, { recursive: true });
  return passed;
}

function lint() {
  for (const [name, check] of Object.entries(checks))
    if (step(name, check) && only === 'lint') totals.passes++;
}

const suite = (name) => step(`${name} suite`, () => runSuite(suites[name]));
const build = () => step('build', () => runNode(['scripts/build.mjs']));

/** The fast suite keeps one core busy, so a second process does the rest that needs no quiet machine. */
async function everything() {
  const aside = runNodeAside(['scripts/test.mjs', ASIDE, ...args]);
  suite('fast');
  const printed = await aside;
  const [last = '', outcome] = /\n(\{"totals".*)\n$/.exec(printed) ?? [];
  console.log(printed.slice(0, printed.length - last.length));
  const theirs = outcome ? JSON.parse(outcome) : { totals: { failures: 1 }, failed: ['lint and packaging'] };
  for (const key of Object.keys(totals)) totals[key] += theirs.totals[key] ?? 0;
  failed.push(...theirs.failed);
  suite('slow');
  suite('editor');
}

installIfNeeded();
if (only === ASIDE) {
  lint();
  step('dead code', hasNoDeadCode);
  suite('packaging');
  console.log(`\n${JSON.stringify({ totals, failed })}`);
  process.exit(0);
}
if (only === 'lint') lint();
else if (build()) await (only ? suite(only) : everything());

if (failed.length) console.log(`\nFailed: ${failed.join(', ')}`);
const skipped = totals.pending ? `, ${totals.pending} skipped` : '';
console.log(`\n${totals.passes} passed, ${totals.failures} failed${skipped}`);
process.exitCode = totals.failures ? 1 : 0;
