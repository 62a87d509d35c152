// Scores `review` on planted changes, with or without a model, or lists its findings on real commits. See docs/review-benchmark.md.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { behaviour } from './behaviour';
import { commits } from './commits';
import { planted } from './planted';
import { cloneOf } from './reviewing';

const TRUTHS = ['python', 'typescript', 'go'];
const USAGE = `Usage: npm run bench:review -- ${TRUTHS.join('|')}|behaviour|commits FOLDER [options]
  --count N            breaking changes to plant, or commits to review (25)
  --seed N             of the plants (1)
  --option NAME=VALUE  for the checker: project=TSCONFIG, source=FOLDER, tests=FOLDER
  --skip N             leave out the newest commits (0)
  --span N             review each commit together with those before it, N in all (1)
  --only PATHSPEC      take only the commits that touch these paths; may be repeated
behaviour compares plain and assisted review on a pytest project, with --count plants and as many harmless edits:
  --endpoint URL, --model NAME, --max-tokens N, --max-seconds N   as for review --assist; the caps are for each edit
  --option NAME=VALUE  source=FOLDER (src), python=PROGRAM (python3)`;

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      count: { type: 'string', default: '25' },
      seed: { type: 'string', default: '1' },
      skip: { type: 'string', default: '0' },
      span: { type: 'string', default: '1' },
      only: { type: 'string', multiple: true, default: [] },
      endpoint: { type: 'string' },
      model: { type: 'string' },
      'max-tokens': { type: 'string' },
      'max-seconds': { type: 'string' },
      option: { type: 'string', multiple: true, default: [] },
    },
  });
  const [mode, folder] = positionals;
  const [count, seed, skip, span] = [values.count, values.seed, values.skip, values.span].map(Number);
  if (
    !folder ||
    ![...TRUTHS, 'behaviour', 'commits'].includes(mode) ||
    ![count, seed, skip, span].every(Number.isInteger)
  )
    throw new Error(USAGE);
  const root = cloneOf(path.resolve(folder));
  if (mode === 'commits') return commits(root, { count, skip, span, only: values.only });
  const options = Object.fromEntries(values.option.map((it) => it.split(/=(.*)/s, 2)));
  if (mode === 'behaviour') {
    const [maxTokens, maxSeconds] = [values['max-tokens'], values['max-seconds']].map(
      (it) => it && Number(it),
    );
    const { endpoint, model } = values;
    return behaviour(
      root,
      { ...options, seed, count },
      { assist: true, endpoint, model, maxTokens, maxSeconds },
    );
  }
  const truth = await (await import(`./truth/${mode}`))[mode](root, options);
  try {
    return await planted(root, truth, { seed, count });
  } finally {
    truth.close();
  }
}

main().then(
  (score) => console.log(JSON.stringify(score)),
  (error) => {
    console.error(error.message);
    process.exit(2);
  },
);
