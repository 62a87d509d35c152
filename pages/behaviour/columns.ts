/** The order of the heat map's tests, and what one pixel of it shows. */
import type { ModesPlot } from '../../server/src/model/modes';

export type PlottedTest = ModesPlot['tests'][number];
export type Order = 'mode' | 'file';

/** Neighbouring tests that belong together. */
interface Band {
  title: string;
  brief: string;
  from: number;
  to: number;
}

const fileOf = ({ id, place }: PlottedTest): string => place?.file ?? id.split('::')[0] ?? id;

/** Finds the mode on which a test stands out most from the others. Running its code counts more than not. */
function strongestAmong(all: readonly PlottedTest[]): (test: PlottedTest) => number {
  const spreads = (all[0]?.scores ?? []).map((_, mode) =>
    Math.sqrt(all.reduce((sum, { scores }) => sum + (scores[mode] ?? 0) ** 2, 1e-9)),
  );
  return ({ scores }) => {
    const sizes = scores.map((score, mode) => Math.max(score, -score / 2) / (spreads[mode] ?? 1));
    return sizes.indexOf(Math.max(...sizes));
  };
}

/** Without what nearly all test files' names have, since a band has little room. */
const briefly = (file: string): string =>
  file.slice(file.lastIndexOf('/') + 1).replace(/^tests?[_-]|(?:[._-](?:test|spec))?\.\w+$/g, '');

export function arranged(all: readonly PlottedTest[], order: Order): { tests: PlottedTest[]; bands: Band[] } {
  const strongestOf = strongestAmong(all);
  const keyed = all.map((test) => {
    const mode = strongestOf(test);
    return { test, mode, score: test.scores[mode] ?? 0, file: fileOf(test) };
  });
  keyed.sort((a, b) =>
    order === 'file' && a.file !== b.file ? (a.file < b.file ? -1 : 1) : a.mode - b.mode || b.score - a.score,
  );
  const bands: Band[] = [];
  for (const [at, { mode, file }] of keyed.entries()) {
    const title = order === 'file' ? file : `Mode ${mode + 1}`;
    const last = bands.at(-1);
    if (last?.title === title) last.to = at + 1;
    else
      bands.push({ title, brief: order === 'file' ? briefly(file) : String(mode + 1), from: at, to: at + 1 });
  }
  return { tests: keyed.map(({ test }) => test), bands };
}

/** Of the tests from one share of the width to another, the one that scores highest, so that none is averaged away. */
export function testBetween(tests: readonly PlottedTest[], mode: number, from: number, to: number): number {
  const sizeAt = (at: number) => Math.abs(tests[at]?.scores[mode] ?? 0);
  let best = Math.max(0, Math.min(tests.length - 1, Math.floor(from * tests.length)));
  for (let at = best + 1; at < Math.floor(to * tests.length); at++) if (sizeAt(at) > sizeAt(best)) best = at;
  return best;
}
