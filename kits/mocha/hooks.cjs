// Tells the probe what Mocha is doing. It listens on the prototypes, so the project keeps its reporter and its
// interface, and it works the same in the workers of --parallel.
const probe = require('./probe.cjs');
const { fromProject } = require('./project.cjs');

const { Runner, Suite } = fromProject('mocha');

function before(prototype, method, listener) {
  const original = prototype[method];
  prototype[method] = function (...args) {
    listener.apply(this, args);
    return original.apply(this, args);
  };
}

const suitesAround = ({ parent }) => (parent ? [...suitesAround(parent), parent] : []);

let loading;
let current;
let failed = false;

/** A test's `afterEach` hooks follow its `test end`, so it lasts until something else begins. */
function finish(test = current) {
  if (!test) return;
  const outcome = failed ? 'failed' : test.state === 'passed' ? 'passed' : 'skipped';
  const declared = test.retriedTest?.() ?? test;
  probe.leaveTest(declared, {
    file: test.file,
    titles: test.titlePath(),
    suites: suitesAround(test),
    outcome,
  });
  [current, failed] = [undefined, false];
}

function heard(event, subject) {
  // A retry is a copy of the test, which goes on as the same case.
  if (event === 'test' && subject.retriedTest?.()) current = subject;
  else if (event === 'test' || (event === 'pending' && subject !== current && subject.type === 'test')) {
    finish();
    current = subject;
    if (event === 'test') probe.enterTest(subject);
  } else if (event === 'fail') {
    if (current) failed = true;
    else probe.report('not-loaded', subject.titlePath().join(' > '));
  } else if (event === 'suite' || event === 'suite end') {
    finish();
    if (event === 'suite') probe.enterSuite(subject);
    else probe.leaveSuite(subject);
  } else if (event === 'hook' && subject.title.startsWith('"after all"')) finish();
  else if (event === 'end') {
    finish();
    probe.load();
  }
}

probe.load();
before(Runner.prototype, 'emit', function (...args) {
  // The runner of --parallel only repeats what its workers did.
  if (!this.isParallelMode?.()) heard(...args);
});
before(Suite.prototype, 'emit', (event, _context, file) => {
  if (event === 'pre-require') loading = file;
  if (event === 'post-require') probe.load((loading = undefined));
});
// Modules are loaded once for all files, so what a file's imports run is not that file's alone.
before(Suite.prototype, 'addSuite', () => loading && probe.load(loading));
before(Suite.prototype, 'addTest', (test) => probe.declare(test));
