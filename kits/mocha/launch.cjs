const fs = require('node:fs');
const path = require('node:path');
const { fromProject, installed } = require('./project.cjs');

const USUAL_NAMES = '**/*.{test,spec}.{js,cjs,mjs,jsx,ts,cts,mts,tsx}';

/** Whether Mocha would find no file, as when a script of the project's own lists them. */
function lacksFiles(args) {
  const folder = path.dirname(fromProject.resolve('mocha/package.json'));
  const file = ['options.js', 'options.cjs']
    .map((it) => path.join(folder, 'lib/cli', it))
    .find(fs.existsSync);
  try {
    const { _: named, spec } = require(file).loadOptions(args);
    return named.length === 0 && !spec?.length && !fs.existsSync('test');
  } catch {
    // Mocha will say what is wrong with its configuration.
    return false;
  }
}

module.exports = {
  runner: 'mocha',
  command: (args) => [
    installed('mocha', 9),
    ...['--require', path.join(__dirname, 'hooks.cjs'), ...args],
    ...(lacksFiles(args) ? [USUAL_NAMES, '--ignore', '**/node_modules/**', '--ignore', '**/dist/**'] : []),
  ],
};
