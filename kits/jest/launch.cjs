const { spawnSync } = require('node:child_process');
const path = require('node:path');
const { fail, installed } = require('./project.cjs');

module.exports = {
  runner: 'jest',
  command(args) {
    const jest = installed('jest', 28);
    const own = args.filter((arg) => !/^--(?:coverage|collectCoverage|collect-coverage)(?:=|$)/.test(arg));
    const shown = spawnSync(process.execPath, [jest, '--showConfig', ...own], {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (shown.status !== 0) fail(`Jest cannot read its configuration.\n${shown.stderr}`);
    const { configs } = JSON.parse(shown.stdout.slice(shown.stdout.search(/^\{\r?\n\s+"configs"/m)));
    // The one setting that is replaced, by a runner that calls the project's own.
    process.env.CALLSCOPE_TEST_RUNNERS = JSON.stringify(
      configs.map(({ id, rootDir, testRunner }) => ({ id, rootDir, testRunner })),
    );
    return [
      path.join(__dirname, 'start.cjs'),
      jest,
      `--testRunner=${path.join(__dirname, 'test-runner.cjs')}`,
      '--coverage=false',
      ...own,
    ];
  },
};
