// Wraps the project's testRunner. It runs outside the tests' sandbox, and hears jest-circus through the environment.
const probe = require('./probe.cjs');
const { projectPath } = require('./scripts.cjs');

const projects = JSON.parse(process.env.CALLSCOPE_TEST_RUNNERS);
const blocksAround = ({ parent }) => (parent ? [...blocksAround(parent), parent] : []);

function hear({ name, test, describeBlock }, file) {
  if (name === 'run_describe_start') probe.enterSuite(describeBlock);
  if (name === 'run_describe_finish') probe.leaveSuite(describeBlock);
  if (name === 'test_start') probe.enterTest(test);
  if (name === 'test_done' || name === 'test_skip' || name === 'test_todo') {
    const suites = blocksAround(test);
    const titles = [...suites.slice(1), test].map((it) => it.name);
    const outcome = name !== 'test_done' ? 'skipped' : test.errors.length > 0 ? 'failed' : 'passed';
    probe.leaveTest(test, { file, titles, suites, outcome });
  }
}

function listen(environment, file) {
  const own = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (event, state) => {
    if (event.name === 'add_test') probe.declare(state.currentDescribeBlock.children.at(-1));
    else hear(event, file);
    return own?.(event, state);
  };
}

module.exports = async function testRunner(globalConfig, config, environment, runtime, file, ...rest) {
  const project =
    projects.find(({ id }) => id === config.id) ?? projects.find((it) => it.rootDir === config.rootDir);
  const { testRunner: location } = project ?? projects[0];
  const run = require(location).default ?? require(location);
  const whole = /jest-circus/.test(location) ? undefined : {};
  let outcome = 'failed';
  probe.load(file);
  if (whole) {
    probe.report('per-file', projectPath(file));
    probe.enterTest(whole);
  } else listen(environment, file);
  try {
    const result = await run(globalConfig, config, environment, runtime, file, ...rest);
    if (result.numFailingTests === 0) outcome = 'passed';
    return result;
  } catch (error) {
    probe.report('not-loaded', projectPath(file));
    throw error;
  } finally {
    if (whole) probe.leaveTest(whole, { file, titles: [], suites: [], outcome });
    probe.load();
    probe.restart();
  }
};
