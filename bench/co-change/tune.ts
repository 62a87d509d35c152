/** Fits the ranking's weights, and gives each baseline its best setting. */
import { chanceOf, WEIGHTS } from '../../server/src/analysis/companions/weights';
import { byCallers, byCompanions, byHistory, scoreOf } from './score';

const CUES = Object.keys(WEIGHTS);
const [STEPS, RIDGE] = [12, 0.5];
/** Each question is also asked as if there were no history, so that confidences mean something there too. */
const WITHOUT_HISTORY = 0.2;

/** Gauss-Jordan on rows that end in their right-hand side. The matrix is positive definite, so no pivot is needed. */
function solved(rows) {
  rows.forEach((pivot, at) => {
    for (const row of rows.filter((it) => it !== pivot)) {
      const factor = row[at] / pivot[at];
      pivot.forEach((value, column) => (row[column] -= factor * value));
    }
  });
  return rows.map((row, at) => row.at(-1) / row[at]);
}

/** Logistic regression by Newton's method. Every commit weighs the same, however many questions it has. */
function fitted(commits) {
  const examples = commits.flatMap(({ questions }) =>
    questions.flatMap(({ candidates, withoutHistory, truth }) => {
      const exampleOf = (weight) => (it) => ({
        cues: it.cues,
        values: CUES.map((cue) => it.cues[cue]),
        outcome: Number(truth.includes(it.path)),
        weight: weight / questions.length,
      });
      return [...candidates.map(exampleOf(1)), ...withoutHistory.map(exampleOf(WITHOUT_HISTORY))];
    }),
  );
  const weights = Object.fromEntries(CUES.map((cue) => [cue, 0]));
  for (let step = 0; step < STEPS; step++) {
    const rows = CUES.map((cue) => [...CUES.map((it) => (it === cue ? RIDGE : 0)), -RIDGE * weights[cue]]);
    for (const { cues, values, outcome, weight } of examples) {
      const chance = chanceOf(cues, weights);
      const curve = weight * chance * (1 - chance);
      values.forEach((value, at) => {
        if (value === 0) return;
        for (let column = 0; column < values.length; column++)
          rows[at][column] += curve * value * values[column];
        rows[at][values.length] += weight * (outcome - chance) * value;
      });
    }
    solved(rows).forEach((change, at) => (weights[CUES[at]] += change));
  }
  return Object.fromEntries(CUES.map((cue) => [cue, Number(weights[cue].toFixed(2))]));
}

export function tune(commits) {
  const asked = commits.map(({ questions }) => questions[0]);
  const bestOf = (settings, way) =>
    settings.sort((a, b) => scoreOf(asked, way(b)).f1 - scoreOf(asked, way(a)).f1)[0];
  const most = bestOf([1, 2, 3, 5, 10, 50], byCallers);
  const least = bestOf([0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6], byHistory);
  const weights = fitted(commits);
  console.log({ most, least, weights });
  return { callers: byCallers(most), history: byHistory(least), companions: byCompanions(weights) };
}
