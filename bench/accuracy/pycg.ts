/**
 * Scores the micro-benchmark of PyCG (Salis, Sotiropoulos, Louridas, Spinellis and Mitropoulos, ICSE 2021): small
 * programs, each with the call graph that its authors expect.
 */
import fs from 'node:fs';
import path from 'node:path';
import { DEFAULT_MIN_CONFIDENCE } from '../../server/src/model/confidence';
import { filesIn } from '../corpora';
import { claimsIn } from './claims';

const moduleOf = (file) => file.replace(/(?:\/?__init__)?\.py$/, '').replaceAll('/', '.');
const dotted = ({ file, kind, qualifiedName }) =>
  [moduleOf(file), kind === 'module' ? '' : qualifiedName].filter(Boolean).join('.');

async function scoreSnippet(folder) {
  const graph = JSON.parse(fs.readFileSync(path.join(folder, 'callgraph.json'), 'utf8'));
  const all = Object.entries(graph).flatMap(([caller, callees]) => callees.map((it) => [caller, it]));
  const modules = filesIn(folder, /\.py$/).map((file) => moduleOf(path.relative(folder, file)));
  // A lambda is no symbol, and neither is anything outside the workspace.
  const isSymbol = (name) => !name.includes('<') && modules.some((it) => `${name}.`.startsWith(`${it}.`));
  const expected = new Set(
    all
      .map(([caller, callee]) => [caller.replaceAll(/\.<lambda\d+>/g, ''), callee])
      .flatMap((pair) => (pair.every(isSymbol) ? pair.join(' -> ') : [])),
  );
  const claimed = new Set(
    (await claimsIn(folder)).flatMap(({ caller, targets }) =>
      targets
        // PyCG lists the constructor of a class, and the function in a variable.
        .filter(({ kind }) => kind === 'function' || kind === 'method' || kind === 'constructor')
        .filter(({ confidence }) => confidence >= DEFAULT_MIN_CONFIDENCE)
        .map((target) => `${dotted(caller)} -> ${dotted(target)}`),
    ),
  );
  return {
    listed: all.length,
    expected: expected.size,
    claimed: claimed.size,
    missed: [...expected].filter((it) => !claimed.has(it)),
    wrong: [...claimed].filter((it) => !expected.has(it)),
  };
}

/** `show` names the lists to print: `missed`, `wrong`. */
export async function scorePyCG(root, show) {
  const folders = filesIn(root, /^callgraph\.json$/).map((file) => path.dirname(file));
  if (folders.length === 0)
    throw new Error(`${root} has no callgraph.json. Name PyCG's micro-benchmark folder.`);
  const figures = {
    programs: folders.length,
    noneMissed: 0,
    noneWrong: 0,
    listed: 0,
    expected: 0,
    claimed: 0,
    right: 0,
  };
  for (const folder of folders) {
    const result = await scoreSnippet(folder);
    for (const count of ['listed', 'expected', 'claimed']) figures[count] += result[count];
    figures.right += result.expected - result.missed.length;
    if (result.missed.length === 0) figures.noneMissed++;
    if (result.wrong.length === 0) figures.noneWrong++;
    for (const list of show)
      for (const call of result[list] ?? []) console.log(`${list}: ${path.relative(root, folder)}: ${call}`);
  }
  return figures;
}
