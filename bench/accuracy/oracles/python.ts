/** What Pyright says that each named call in a Python project calls, and what the project's tests ran there. */
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { startChecker } from './python/checker';
import { addTraces, unobservable } from './python/traces';

/** Gives every site and every base class its `defined` places. Returns the checker's name. */
async function resolveNames(root, files) {
  const checker = await startChecker(root);
  try {
    for (const [file, { sites, definitions }] of Object.entries(files)) {
      const names = [...sites, ...definitions.flatMap(({ bases = [] }) => bases)];
      (await checker.definitions(file, names)).forEach((places, at) => (names[at].defined = places));
    }
  } finally {
    checker.stop();
  }
  return checker.name;
}

/** Options: `tests`, pytest's arguments, to trace a run of them; `python`, the interpreter. */
export async function calls(root, { tests = '', python = 'python3' } = {}) {
  const script = path.join(__dirname, 'python', 'sites.py');
  const files = JSON.parse(execFileSync(python, [script, root], { encoding: 'utf8', maxBuffer: 2 ** 30 }));
  const nameless = tests ? addTraces(root, files, python, tests) : [];
  const checker = await resolveNames(root, files);

  function definitionAt({ file, line, column }) {
    // A parameter may stand on its function's line.
    const found = files[file]?.definitions.find((it) => it.line === line && it.column === column);
    return found ? [{ ...found, file }] : [];
  }
  /** Depth first, keeping each class's last place: Python's order in all but contrived hierarchies. */
  function lineageOf(type, below = []) {
    const key = ({ file, line }) => `${file}:${line}`;
    if (!type.bases || below.includes(key(type))) return [];
    const bases = type.bases.flatMap(({ defined }) => defined.flatMap(definitionAt));
    const all = [type, ...bases.flatMap((base) => lineageOf(base, [...below, key(type)]))];
    return all.filter((it, at) => all.findLastIndex((other) => key(other) === key(it)) === at);
  }
  function constructorsOf(type, wanted) {
    const owner = lineageOf(type).find(({ methods }) => methods.some(([name]) => name === wanted));
    return (
      owner?.methods.flatMap(([name, line]) => (name === wanted ? { file: owner.file, line } : [])) ?? []
    );
  }
  /** Undefined when the checker does not know the name, or knows it as a variable. */
  function targetsOf(defined) {
    const own = defined.filter(({ file }) => !/^\.\.|site-packages/.test(file));
    const code = own.flatMap(definitionAt);
    if (defined.length === 0 || code.length < own.length) return undefined;
    return code.flatMap((it) => [
      { file: it.file, line: it.line },
      ...['__new__', '__init__'].flatMap((name) => constructorsOf(it, name)),
    ]);
  }

  const named = Object.entries(files).flatMap(([file, { sites }]) =>
    sites.map(({ name, line, column, defined, mayRun }) => {
      // It is defined as a property of `object`, but what is called is its value.
      const targets = name === '__class__' ? undefined : targetsOf(defined);
      return { file, line, column, name, targets, mayRun };
    }),
  );
  return {
    judge: tests ? `${checker}, and a traced test run` : checker,
    files: Object.keys(files),
    calls: [...named.filter(({ targets, mayRun }) => targets ?? mayRun), ...nameless],
    unobservable: unobservable(files, constructorsOf),
  };
}
