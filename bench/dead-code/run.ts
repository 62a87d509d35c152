// Scores dead-code findings in one project: against its tests, on plants, or by deleting. See docs/dead-code-benchmark.md.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { deleteCertain, findingsAsApplication, findingsIn } from './callscope';
import { go } from './languages/go';
import { python } from './languages/python';
import { typescript } from './languages/typescript';
import { plant } from './plants';
import { workingCopy } from './programs';
import { calledDead, executedAmong, findingFor, tally, TIERS, withExtents } from './score';

const LANGUAGES = { python, typescript, go };
const OURS = 'Callscope';
const LEAST_SHARE = 0.95;
const USAGE = `Usage: npm run bench:dead-code -- ${Object.keys(LANGUAGES).join('|')} FOLDER [options]
       npm run bench:dead-code -- --delete FOLDER --check COMMAND
  --option NAME=VALUE  for the language; may be repeated
  --trace-cache FILE   keep what the tests executed in FILE, and use it if it exists
  --seed N             of the plants' names, bodies and places (1)
  --each N             plants of each kind (10)
  --no-peers           run Callscope alone
  --json               print the figures as JSON
  --delete             delete all that is certain, and run COMMAND in a shell before and after`;

function traceOf(language, root, options, cache) {
  if (cache && fs.existsSync(cache)) return JSON.parse(fs.readFileSync(cache, 'utf8'));
  const trace = language.trace(workingCopy(root), options);
  if (trace.executed.length === 0) throw new Error(`The tests executed nothing in ${root}: ${trace.summary}`);
  if (cache) fs.writeFileSync(cache, JSON.stringify(trace));
  return trace;
}

async function findingsByTool(language, root, { definitions }, options, withPeers) {
  const findings = { [OURS]: await findingsIn(root) };
  if (!withPeers) return findings;
  findings['as application'] = await findingsAsApplication(root);
  for (const [tool, found] of Object.entries(language.peers(root, options)))
    findings[tool] = withExtents(found, definitions);
  return findings;
}

async function measure(language, root, values) {
  const options = Object.fromEntries(values.option.map((it) => it.split(/=(.*)/s, 2)));
  const [seed, each] = [Number(values.seed), Number(values.each)];
  if (!Number.isInteger(seed) || !(each >= 1))
    throw new Error('--seed must be a whole number, and --each at least 1.');
  const { executed, summary } = traceOf(language, root, options, values['trace-cache']);
  const copy = workingCopy(root);
  const outline = language.outline(copy, options);
  if (outline.slots.length === 0)
    throw new Error(`${root} has no source to plant in. Give --option source=FOLDER.`);
  const asItIs = await findingsByTool(language, copy, outline, options, !values['no-peers']);
  const plants = plant(copy, language, outline, { seed, each });
  language.verify?.(copy, options);
  const planted = await findingsByTool(
    language,
    copy,
    language.outline(copy, options),
    options,
    !values['no-peers'],
  );
  return {
    tests: summary,
    functionsExecuted: executedAmong(
      outline.definitions.filter(({ isClass }) => !isClass),
      executed,
    ).length,
    findings: Object.fromEntries(
      Object.entries(asItIs).map(([tool, found]) => [
        tool,
        { all: calledDead(found).length, executed: executedAmong(calledDead(found), executed).length },
      ]),
    ),
    wrong: executedAmong(calledDead(asItIs[OURS]), executed),
    plants: tally(plants, planted),
    missed: plants.filter((it) => !it.isApi && !findingFor(it, planted[OURS])),
  };
}

function print({ tests, functionsExecuted, findings, wrong, plants, missed }) {
  const tools = Object.keys(findings);
  const row = (label, cells) =>
    console.log(label.padEnd(28) + cells.map((it) => String(it).padStart(18)).join(''));
  for (const { file, start, name, tier, reason } of wrong)
    console.log(`executed: ${file}:${start} ${name}, ${tier}. ${reason}`);
  for (const { file, line, name, kind } of missed) console.log(`missed: ${file}:${line} ${name}, ${kind}`);
  console.log(`Tests: ${tests}. They executed ${functionsExecuted} functions.`);
  row('', ['', ...tools]);
  row('findings before planting', ['', ...tools.map((it) => findings[it].all)]);
  row('executed, yet reported', ['', ...tools.map((it) => findings[it].executed)]);
  console.log(`Plants, and how many were reported (${TIERS.join('/')}):`);
  for (const { label, planted, reported } of [...plants.kinds, plants.dead, plants.api])
    row(label, [
      planted,
      ...tools.map((it) => reported[it].all + (it === OURS ? ` (${reported[it].tiers.join('/')})` : '')),
    ]);
  row('share of dead plants', [
    '',
    ...tools.map((it) => `${((100 * plants.dead.reported[it].all) / plants.dead.planted).toFixed(1)}%`),
  ]);
}

/** Whether the project still passes its check. */
async function deleteAndCheck(root, command) {
  const check = (cwd) => spawnSync(command, { cwd, shell: true, stdio: ['ignore', 2, 2] }).status === 0;
  // What the check builds must not be taken for source, so it gets a copy of its own.
  if (!check(workingCopy(root))) throw new Error(`"${command}" fails in ${root} before anything is deleted.`);
  const copy = workingCopy(root);
  const { deleted, lines, refused } = await deleteCertain(copy);
  const passes = check(copy);
  for (const it of deleted) console.log(`deleted: ${it}`);
  for (const it of refused) console.log(`refused: ${it}`);
  console.log(
    `Deleted ${deleted.length} symbols and ${lines} lines; ${refused.length} refused. The check ${passes ? 'passes' : 'FAILS'}.`,
  );
  return passes;
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      option: { type: 'string', multiple: true, default: [] },
      'trace-cache': { type: 'string' },
      seed: { type: 'string', default: '1' },
      each: { type: 'string', default: '10' },
      'no-peers': { type: 'boolean' },
      json: { type: 'boolean' },
      delete: { type: 'boolean' },
      check: { type: 'string' },
    },
  });
  const isValid = values.delete
    ? positionals.length === 1 && values.check
    : positionals.length === 2 && Object.hasOwn(LANGUAGES, positionals[0]);
  if (!isValid) throw new Error(USAGE);
  const folder = positionals.at(-1);
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${path.resolve(folder)} is not a folder.`);
  const root = fs.realpathSync(folder);
  if (values.delete) return deleteAndCheck(root, values.check);
  const figures = await measure(LANGUAGES[positionals[0]], root, values);
  if (values.json) console.log(JSON.stringify(figures));
  else print(figures);
  const { planted, reported } = figures.plants.dead;
  return figures.wrong.length === 0 && reported[OURS].all >= LEAST_SHARE * planted;
}

main().then(
  (holds) => process.exit(holds ? 0 : 1),
  (error) => {
    console.error(error.message);
    process.exit(2);
  },
);
