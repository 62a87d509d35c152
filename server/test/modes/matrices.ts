/** Seeded binary matrices. A row is the ascending list of its columns. */

export const range = (length, from = 0) => Array.from({ length }, (_, at) => from + at);

function randomFrom(seed) {
  let state = seed * 7919;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  next();
  return next;
}

function sample(random, columns, density, from = 0) {
  const row = [];
  const gap = () => 1 + Math.floor(Math.log(1 - random()) / Math.log(1 - density));
  for (let at = gap() - 1; at < columns; at += gap()) row.push(from + at);
  return row;
}

export function uniform(tests, functions, density, seed = 1) {
  const random = randomFrom(seed);
  return range(tests).map(() => sample(random, functions, density));
}

/** As in a suite: a core that most run, features of unequal popularity, and a few functions from anywhere. */
export function clustered(tests, functions, { features, share = 0.8, strays = 2, seed = 1 }) {
  const random = randomFrom(seed);
  const width = Math.floor(functions / (features + 1));
  return range(tests).map(() => {
    const feature = 1 + Math.floor(features * random() ** 2);
    const own = sample(random, width, share, feature * width);
    const all = [
      ...sample(random, Math.min(width, 20), 0.9),
      ...own,
      ...sample(random, functions, strays / functions),
    ];
    return [...new Set(all)].sort((a, b) => a - b);
  });
}

/** Copies of a matrix along the diagonal, so that its singular values repeat. */
export function copies(rows, times) {
  const width = 1 + Math.max(...rows.flat());
  return range(times).flatMap((copy) => rows.map((row) => row.map((column) => copy * width + column)));
}

/** As a file that `coverage import` reads, and the source that it speaks of. */
export function asProject(rows) {
  const PER_FILE = 100;
  const fileOf = (at) => Math.floor(at / PER_FILE);
  const files = {};
  const define = (path, name) => (files[path] = `${files[path] ?? ''}def ${name}():\n    pass\n`);
  const width = 1 + rows.reduce((most, row) => Math.max(most, row.at(-1) ?? 0), 0);
  const functions = range(width).map((at) => {
    define(`src/m${fileOf(at)}.py`, `f${at}`);
    return `src/m${fileOf(at)}.py::f${at}`;
  });
  const tests = rows.map((row, at) => {
    define(`tests/test_${fileOf(at)}.py`, `test_${at}`);
    return [`tests/test_${fileOf(at)}.py::test_${at}`, row.map((column) => functions[column])];
  });
  const capture = { format: 'stitchgraph-coverage-v1', tests: Object.fromEntries(tests) };
  return { ...files, 'coverage.json': JSON.stringify(capture) };
}
