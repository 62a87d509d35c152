/** npm run bench:search -- FOLDER... [--set tuned|held-out|all] [--misses] [--model-dir DIR] [--cache-dir DIR]. See docs/search.md. */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ask } from '../../server/src/operations/ask';
import { searchOperation } from '../../server/src/operations/search/operation';
import { Workspace } from '../../server/src/workspace/workspace';

process.env.CALLSCOPE_DIST ??= path.resolve(__dirname, '../../dist');

const MODES = ['words', 'semantic', 'hybrid'];
const SETS = { tuned: ['tuned'], 'held-out': ['held-out'], all: ['tuned', 'held-out'] };

/** The questions that were written for the commit that the folder has checked out. */
function questionsFor(folder) {
  const commit = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: folder, encoding: 'utf8' }).trim();
  const home = path.join(__dirname, 'questions');
  const projects = fs
    .readdirSync(home)
    .map((file) => JSON.parse(fs.readFileSync(path.join(home, file), 'utf8')));
  const project = projects.find((it) => it.commit === commit);
  if (project) return project;
  const known = projects.map((it) => `${it.repository} at ${it.commit}`).join(', ');
  throw new Error(`${folder} is not a checkout of ${known}.`);
}

/** For each question and mode, the place of the first right hit: from 1, or Infinity. */
async function placesIn(folder, sets, flags) {
  const { repository, questions } = questionsFor(folder);
  const session = await Workspace.open({ roots: [folder], cacheDir: flags['cache-dir'], servers: 'off' });
  const rows = [];
  try {
    for (const { text, answers, heldOut } of questions) {
      const set = heldOut ? 'held-out' : 'tuned';
      for (const mode of sets.includes(set) ? MODES : []) {
        const answer = await ask(searchOperation, { text, mode, modelDir: flags['model-dir'] }, { session });
        if (!answer.result) throw new Error(answer.doubts[0].message);
        const ids = answer.result.symbols.items.map(({ id }) => id);
        const place = ids.findIndex((id) => answers.includes(id)) + 1 || Infinity;
        rows.push({ repository, set, mode, place });
        if (flags.misses && mode === 'hybrid' && place > 5)
          console.log(`${place}  ${text}\n    ${ids.slice(0, 5).join('\n    ')}`);
      }
    }
  } finally {
    await session.close();
  }
  return rows;
}

function scoresOf(rows) {
  const cell = (mode) => {
    const places = rows.filter((row) => row.mode === mode).map(({ place }) => place);
    const within = (most) => places.filter((place) => place <= most).length;
    return `${within(5)}/${places.length} (${Math.round((100 * within(5)) / places.length)}%), first: ${within(1)}`;
  };
  return Object.fromEntries(MODES.map((mode) => [mode, cell(mode)]));
}

async function main() {
  const { values: flags, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      set: { type: 'string', default: 'tuned' },
      misses: { type: 'boolean' },
      'model-dir': { type: 'string' },
      'cache-dir': { type: 'string' },
    },
  });
  const sets = SETS[flags.set];
  if (!sets) throw new Error('--set takes tuned, held-out or all.');
  if (positionals.length === 0)
    throw new Error('Name one or more checkouts of the projects in bench/search/questions.');
  const rows = [];
  for (const folder of positionals) rows.push(...(await placesIn(path.resolve(folder), sets, flags)));
  const groups = [...new Set(rows.map(({ repository }) => repository)), ...sets];
  const table = groups.map((group) => [
    group,
    scoresOf(rows.filter((row) => row.repository === group || row.set === group)),
  ]);
  console.log('Questions whose answer is among the first five hits');
  console.table(Object.fromEntries([...table, ['all', scoresOf(rows)]]));
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
