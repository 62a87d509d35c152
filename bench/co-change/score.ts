/** The three ways to answer, and their scores. docs/companions.md has the method. */
import { chanceOf, WEIGHTS } from '../../server/src/analysis/companions/weights';
import { compareText } from '../../server/src/analysis/words';
import { DEFAULT_MIN_CONFIDENCE } from '../../server/src/model/confidence';

const PAGE = 50;

const best = (scored, least, most) =>
  scored
    .filter(([, score]) => score >= least)
    .sort(([a, first], [b, second]) => second - first || compareText(a, b))
    .slice(0, most)
    .map(([file]) => file);

/** The defaults are what `--tune` printed. */
export const byCallers =
  (most = 2) =>
  ({ callers }) =>
    best(callers, 1, most);

export const byHistory =
  (least = 0.35) =>
  ({ shares }) =>
    best(shares, least, PAGE);

export const byCompanions =
  (weights = WEIGHTS) =>
  ({ candidates }) =>
    best(
      candidates.map(({ path, cues }) => [path, chanceOf(cues, weights)]),
      DEFAULT_MIN_CONFIDENCE,
      PAGE,
    );

export const sum = (items, amountOf) => items.reduce((total, it) => total + amountOf(it), 0);
const mean = (items, amountOf) => sum(items, amountOf) / Math.max(1, items.length);

export function scoreOf(questions, answer) {
  const rows = questions.map((question) => {
    const said = answer(question);
    const right = said.filter((it) => question.truth.includes(it)).length;
    return { said: said.length, right, wanted: question.truth.length };
  });
  const answered = rows.filter(({ said }) => said > 0);
  const [said, right, wanted] = ['said', 'right', 'wanted'].map((key) => sum(rows, (it) => it[key]));
  return {
    answered: answered.length / rows.length,
    precision: right / Math.max(1, said),
    recall: right / wanted,
    f1: (2 * right) / (said + wanted),
    'precision per commit': mean(answered, (it) => it.right / it.said),
    'recall per commit': mean(rows, (it) => it.right / it.wanted),
    'f1 per commit': mean(rows, (it) => (2 * it.right) / (it.said + it.wanted)),
  };
}

const rounded = (scores) =>
  Object.fromEntries(Object.entries(scores).map(([key, it]) => [key, Number(it.toFixed(3))]));

export function report(
  name,
  commits,
  answers = { callers: byCallers(), history: byHistory(), companions: byCompanions() },
) {
  const asked = commits.map(({ questions }) => questions[0]);
  const pooled = sum(asked, (it) => it.possible) / sum(asked, (it) => it.truth.length);
  const perCommit = mean(asked, (it) => it.possible / it.truth.length);
  console.log(
    `${name}: ${asked.length} commits; ceiling ${pooled.toFixed(3)} pooled, ${perCommit.toFixed(3)} per commit`,
  );
  console.table(
    Object.fromEntries(
      Object.entries(answers).map(([way, answer]) => [way, rounded(scoreOf(asked, answer))]),
    ),
  );
  const [alarms, caught, omissions] = ['alarms', 'caught', 'omissions'].map((key) =>
    sum(commits, (it) => it.review[key]),
  );
  console.log(`review: ${alarms} false alarms; caught ${caught} of ${omissions} files left out\n`);
}
