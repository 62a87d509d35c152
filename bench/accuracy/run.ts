// Scores Callscope's call targets in one project against an oracle. See docs/accuracy.md.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { claimsIn } from './claims';
import { scorePyCG } from './pycg';
import { calibration, score } from './score';

const ORACLES = path.join(__dirname, 'oracles');
const LISTS = ['wrong', 'missed', 'uncertain', 'unfollowed'];
const USAGE = `Usage: npm run bench:accuracy -- ORACLE FOLDER [options]
       npm run bench:accuracy -- pycg FOLDER [--show missed|wrong]
  --precise            ask the language servers too
  --option NAME=VALUE  for the oracle; may be repeated
  --oracle-cache FILE  keep the oracle's answers in FILE, and use them if it exists
  --show LIST          print the calls that are ${LISTS.join(', ')}; may be repeated
  --json               print the figures as JSON`;

async function ask(name, root, settings, cache) {
  if (cache && fs.existsSync(cache)) return JSON.parse(fs.readFileSync(cache, 'utf8'));
  const known = fs.readdirSync(ORACLES).flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []);
  if (!known.includes(name))
    throw new Error(`There is no oracle "${name}". Choose from ${known.join(', ')}.`);
  const options = Object.fromEntries(settings.map((it) => it.split(/=(.*)/s, 2)));
  const answers = await createRequire(__filename)(path.join(ORACLES, name)).calls(root, options);
  if (answers.calls.length === 0) throw new Error(`${answers.judge} found no calls in ${root}.`);
  if (cache) fs.writeFileSync(cache, JSON.stringify(answers));
  return answers;
}

function print({ judge, calls, answered, certain, right, foundCertain, found, evidence, ...run }) {
  const share = (label, part, whole) =>
    whole > 0 && console.log(`${label.padEnd(20)}${((100 * part) / whole).toFixed(2)}%  ${part} of ${whole}`);
  console.log(`Judge: ${judge}`);
  share('answered', answered, calls);
  share('right', right, certain);
  share('found as certain', foundCertain, calls);
  share('found', found, calls);
  share('found of what runs', run.foundRunning, run.running);
  console.log('evidence             targets  stated   right');
  for (const row of evidence) {
    const figures = [row.targets, row.stated.toFixed(3), row.right.toFixed(3)];
    console.log(row.evidence.padEnd(20) + figures.map((it) => String(it).padStart(8)).join(''));
  }
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      precise: { type: 'boolean' },
      json: { type: 'boolean' },
      option: { type: 'string', multiple: true, default: [] },
      show: { type: 'string', multiple: true, default: [] },
      'oracle-cache': { type: 'string' },
    },
  });
  if (positionals.length !== 2 || values.show.some((it) => !LISTS.includes(it))) throw new Error(USAGE);
  const root = fs.realpathSync(positionals[1]);
  if (positionals[0] === 'pycg') return console.log(await scorePyCG(root, values.show));
  const oracle = await ask(positionals[0], root, values.option, values['oracle-cache']);
  const claims = await claimsIn(root, values.precise ? ['--precise'] : []);
  const { judged, lists, ...counts } = score(oracle, claims);
  for (const name of values.show) for (const line of lists[name]) console.log(`${name}: ${line}`);
  const figures = { judge: oracle.judge, ...counts, evidence: calibration(judged) };
  if (values.json) console.log(JSON.stringify(figures));
  else print(figures);
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
