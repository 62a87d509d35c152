// Starts Vitest with the project's configuration, and then gives each of its projects the kit's runner.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
// Global set-up runs in this process.
import probe from './probe.cjs';
import project from './project.cjs';

const POOLS = ['forks', 'threads', 'vmForks', 'vmThreads'];
const kit = path.dirname(fileURLToPath(import.meta.url));
const work = process.env.CALLSCOPE_WORK;
const { createVitest, parseCLI } = await import(pathToFileURL(project.fromProject.resolve('vitest/node')));

/** A module that extends the runner which the project would have had. */
function runnerFor({ runner }, at, version) {
  const [major, minor] = version.split('.').map(Number);
  const builtIn =
    major > 4 || (major === 4 && minor > 0)
      ? ['TestRunner', 'vitest']
      : ['VitestTestRunner', 'vitest/runners'];
  const [name, module] = runner ? ['default', runner] : builtIn;
  const file = path.join(work, `runner-${at}.mjs`);
  const lines = [
    `import { ${name} as Base } from ${JSON.stringify(module)};`,
    `import { createRequire } from 'node:module';`,
    `export default createRequire(${JSON.stringify(`${kit}/`)})('./runner.cjs')(Base);`,
  ];
  fs.writeFileSync(file, lines.join('\n'));
  return file;
}

function adopt({ projects }) {
  const { version } = project.fromProject('vitest/package.json');
  projects.forEach(({ config }, at) => {
    if (config.browser?.enabled || config.poolRunner || !POOLS.includes(config.pool))
      probe.report('not-measured', config.name || config.root);
    else config.runner = runnerFor(config, at, version);
  });
}

// What Vitest's own command does before it starts.
Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' });
const { filter, options } = parseCLI(['vitest', ...process.argv.slice(2)]);
const { exclude, ...rest } = options;
const vitest = await createVitest('test', {
  ...rest,
  ...(exclude && { cliExclude: [exclude].flat() }),
  ...(filter.some((it) => /:\d+$/.test(it)) && { includeTaskLocation: true }),
  run: true,
  watch: false,
  // Its own coverage would reset the counts that the probe reads.
  coverage: { enabled: false },
});
try {
  adopt(vitest);
  await vitest.start([...filter]);
} catch (error) {
  process.exitCode = 1;
  if (error.code !== 'VITEST_FILES_NOT_FOUND') console.error(error);
} finally {
  await vitest.exit();
}
