function inChild() {
  return 'child';
}

function inWorker() {
  return 'worker';
}

function neither() {}

const { isMainThread } = require('node:worker_threads');
process.stdout.write(isMainThread ? inChild() : inWorker().slice(0, 0));
module.exports = { neither };
