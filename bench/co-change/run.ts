/** npm run bench:co-change -- FOLDER... [--commits 80] [--skip 0] [--tune] [--keep DIR]. See docs/companions.md. */
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Histories } from '../../server/src/workspace/history/histories';
import { questionsOf } from './questions';
import { replay } from './replay';
import { report } from './score';
import { tune } from './tune';

process.env.CALLSCOPE_DIST ??= path.resolve(__dirname, '../../dist');

/** Replaying is the slow part, so `keep` names a folder that holds it for the next run. */
async function replayed(folder, amount, keep) {
  const file = keep && path.join(keep, `${path.basename(folder)}.jsonl`);
  const lines = file && fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  if (lines.length >= amount) return lines.slice(0, amount).map((line) => JSON.parse(line));
  const commits = [];
  for await (const commit of replay(folder)) if (commits.push(commit) === amount) break;
  if (file) {
    fs.mkdirSync(keep, { recursive: true });
    fs.writeFileSync(file, commits.map((it) => `${JSON.stringify(it)}\n`).join(''));
  }
  return commits;
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      commits: { type: 'string', default: '80' },
      skip: { type: 'string', default: '0' },
      tune: { type: 'boolean' },
      keep: { type: 'string' },
    },
  });
  const [amount, skip] = [Number(values.commits), Number(values.skip)];
  if (positionals.length === 0) throw new Error('Name one or more folders, each the top of a full clone.');
  if (!(Number.isInteger(amount) && amount > 0 && Number.isInteger(skip) && skip >= 0))
    throw new Error('--commits and --skip take whole numbers.');
  const projects = new Map();
  for (const folder of positionals.map((it) => path.resolve(it))) {
    const histories = new Histories({ roots: [folder] });
    const commits = [];
    for (const commit of (await replayed(folder, skip + amount, values.keep)).slice(skip))
      commits.push(await questionsOf(histories, folder, commit));
    if (commits.length === 0) throw new Error(`No commit of ${folder} qualifies.`);
    projects.set(path.basename(folder), commits);
  }
  const answers = values.tune ? tune([...projects.values()].flat()) : undefined;
  for (const [name, commits] of projects) report(name, commits, answers);
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
