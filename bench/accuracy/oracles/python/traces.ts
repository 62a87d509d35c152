/** What a project's own tests were seen to run at each site. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { newFolder } from '../../../processes';
import { groupBy } from '../../score';

/** Special methods that a written call runs. Syntax or a built-in runs the others. */
const CALLED = /^__(?:init|new|call)__$|^(?!__.*__$)/;

function trace(root, python, tests) {
  const output = path.join(newFolder(), 'trace.json');
  const PYTHONPATH = [path.join(root, 'src'), root].join(path.delimiter);
  spawnSync(python, [path.join(__dirname, 'tracer.py'), root, output, ...tests.split(' ')], {
    cwd: root,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, PYTHONPATH, PYTHONDONTWRITEBYTECODE: '1' },
  });
  const traced = fs.existsSync(output) ? JSON.parse(fs.readFileSync(output, 'utf8')) : { calls: [] };
  if (traced.calls.length === 0) throw new Error(`pytest ${tests} made no calls in ${root}.`);
  return traced;
}

/**
 * Gives `mayRun` to the sites on lines that ran. Returns one more site for each such line, without a name, for
 * all else that it called: `with`, an operator, `table[key]()`.
 */
export function addTraces(root, files, python, tests) {
  const { lines, calls } = trace(root, python, tests);
  const nameless = new Map(
    lines
      .filter(([file]) => file in files)
      .map(([file, line]) => [`${file}:${line}`, { file, line, column: 0, name: '', mayRun: [] }]),
  );
  const callsIn = groupBy(calls, ({ file }) => file);
  const callsBy = groupBy(calls, ({ caller }) => JSON.stringify(caller));
  const placesOf = ({ file, start, name }) =>
    (files[file]?.definitions ?? [])
      .filter((it) => it.start === start && it.name === name && !it.startedElsewhere && !it.bases)
      .map(({ line }) => ({ file, line }));
  for (const [file, { sites }] of Object.entries(files)) {
    const byEnd = new Map();
    for (const site of sites) {
      if (nameless.has(`${file}:${site.line}`)) site.mayRun = [];
      for (const end of site.ends) byEnd.set(String(end), site);
    }
    for (const { line, end, applies, callee, made } of callsIn.get(file) ?? []) {
      const named = applies ? undefined : byEnd.get(String(end));
      const isNamed = named && (named.name === callee.name || (!named.isBuiltin && CALLED.test(callee.name)));
      const mayRun = (isNamed ? named : nameless.get(`${file}:${line}`))?.mayRun;
      mayRun?.push(...placesOf(callee));
      // A wrapper stands between the site and the function that it names.
      if (isNamed && named.name !== callee.name && !made) {
        const wrapped = callsBy.get(JSON.stringify(callee))?.filter((it) => it.callee.name === named.name);
        mayRun?.push(...(wrapped ?? []).flatMap((it) => placesOf(it.callee)));
      }
      const classes = files[made?.file]?.definitions.filter((it) => it.bases && it.name === made.name);
      if (classes?.length === 1 && named?.name !== '__init__')
        mayRun?.push({ file: made.file, line: classes[0].line });
    }
  }
  // What `getattr` selects may be called anywhere, so its own line tells nothing.
  for (const [file, { sites }] of Object.entries(files))
    for (const { name, line, called } of sites)
      if (name === 'getattr' && !called) nameless.delete(`${file}:${line}`);
  return [...nameless.values()];
}

/** A trace cannot show who called a generator, a coroutine, a fixture, a cached function, or a class with no `__init__`. */
export function unobservable(files, constructorsOf) {
  return Object.entries(files).flatMap(([file, { definitions }]) =>
    definitions
      .filter(
        (it) => it.startedElsewhere || (it.bases && constructorsOf({ ...it, file }, '__init__').length === 0),
      )
      .map(({ line }) => ({ file, line })),
  );
}
