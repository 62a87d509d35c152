// Starts Jest, the first argument, with the probe: global set-up runs in this process.
require('./probe.cjs');

process.argv.splice(1, 1);
require(process.argv[1]);
