/** npm run bench:modes -- [FOLDER=CAPTURE[,CAPTURE]...] [--only NAME]. See docs/modes.md. */
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Workspace } from '../../server/src/workspace/workspace';
import { asProject, clustered, uniform } from '../../server/test/modes/matrices';
import { hasNumpy, INSTALL_NUMPY, numpySvd } from '../../server/test/modes/numpy';
import { writeFiles } from '../../server/test/support/folders';
import { callscope, newFolder } from '../processes';

process.env.CALLSCOPE_DIST ??= path.resolve(__dirname, '../../dist');

const SEEDED = {
  'random, 2% ones': () => uniform(2000, 3300, 0.02),
  'random, 30% ones': () => uniform(2000, 3300, 0.3),
  clustered: () => clustered(2000, 3300, { features: 60 }),
  'clustered, leading modes only': () => clustered(3300, 4500, { features: 80, share: 0.97, strays: 1 }),
  'large random, 0.1% ones': () => uniform(20_000, 30_000, 0.001),
  'large clustered': () => clustered(20_000, 30_000, { features: 300, share: 0.97, strays: 1 }),
};

/** NumPy would need many gigabytes for more. */
const MOST_CELLS = 5e7;
const TOLERANCE = 1e-6;

/** The matrix of a real capture is what Callscope's join made of it. */
async function importedRows(root, folder) {
  const workspace = await Workspace.open({
    roots: [root],
    cacheDir: folder,
    dataDir: folder,
    servers: 'off',
  });
  const rows = (await workspace.refresh()).coverage.tests.map(({ functions }) => [...functions]);
  await workspace.close();
  return rows;
}

async function compare(name, root, captures, rows?) {
  const folder = newFolder();
  for (const file of captures) await callscope(root, folder, 'coverage', 'import', path.resolve(root, file));
  const ours = await callscope(root, folder, 'modes', '--json');
  const { dimensionality, exact, matrix, modes } = JSON.parse(ours.output).result;
  const fits = matrix.tests * matrix.functions <= MOST_CELLS;
  const [truth] = fits ? numpySvd([rows ?? (await importedRows(root, folder))]) : [];
  const error =
    truth && Math.max(0, ...modes.items.map(({ energy }, at) => Math.abs(energy / truth.energies[at] - 1)));
  if (truth && (truth.dimensionality !== dimensionality || !(error <= TOLERANCE))) process.exitCode = 1;
  const cells = [
    name,
    `${matrix.tests.toLocaleString('en')} × ${matrix.functions.toLocaleString('en')}`,
    `${exact ? '' : '≥ '}${dimensionality} / ${truth?.dimensionality ?? '–'}`,
    error?.toExponential(0) ?? '–',
    `${ours.seconds.toFixed(1)} s / ${truth ? `${truth.seconds.toFixed(2)} s` : '–'}`,
    `${Math.round(ours.megabytes)} MB`,
  ];
  console.log(`| ${cells.join(' | ')} |`);
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { only: { type: 'string' } },
  });
  if (!hasNumpy()) throw new Error(`NumPy is missing. To install it: ${INSTALL_NUMPY}`);
  const isWanted = (name) => new RegExp(values.only ?? '').test(name);
  console.log('| matrix | size | dimensionality / NumPy | error | time / NumPy | peak memory |');
  console.log('| --- | --- | --- | --- | --- | --- |');
  for (const given of positionals) {
    const [folder, files] = given.split('=');
    if (!files) throw new Error(`${given} is not FOLDER=CAPTURE, with the capture's path from that folder.`);
    if (isWanted(folder)) await compare(path.basename(folder), path.resolve(folder), files.split(','));
  }
  for (const [name, make] of Object.entries(SEEDED).filter(([name]) => isWanted(name))) {
    const [root, rows] = [newFolder(), make()];
    writeFiles(root, asProject(rows));
    await compare(name, root, ['coverage.json'], rows);
  }
}

void main();
