const path = require('node:path');
const { installed } = require('./project.cjs');

module.exports = {
  runner: 'vitest',
  command(args) {
    installed('vitest', 2);
    return [path.join(__dirname, 'start.mjs'), ...args];
  },
};
