// Mocha's usual output, with its totals also written to a file for scripts/test.mjs.
const fs = require('node:fs');
const { reporters } = require('mocha');

// Once a reader such as `head` has gone, mocha would report each failed write with another write, for ever.
process.stdout.on('error', () => process.exit(1));

module.exports = class extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    runner.once('end', () => fs.writeFileSync(options.reporterOptions.totals, JSON.stringify(runner.stats)));
  }
};
