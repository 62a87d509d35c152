// Tells the probe what Vitest is doing, from a subclass of its runner.
const probe = require('./probe.cjs');
const { projectPath, root } = require('./scripts.cjs');

// From version 5 on, a module's source map is not in its text.
probe.findMap = (file) => {
  const path = `${root.replaceAll('\\', '/')}/${file}`;
  const modules = globalThis.__vitest_worker__?.evaluatedModules?.fileToModulesMap?.get(path) ?? [];
  return [...modules].map(({ meta }) => meta?.sourceMap).findLast((it) => typeof it === 'string');
};

const OUTCOMES = { pass: 'passed', fail: 'failed' };

const suitesAround = (task) =>
  task.suite && task.suite !== task.file ? [...suitesAround(task.suite), task.suite] : [];
const testsIn = (task) => task.tasks?.flatMap(testsIn) ?? [task];

module.exports = (Runner) =>
  class extends Runner {
    #running = new Set();
    #logged = new WeakSet();

    #finish(test) {
      this.#running.delete(test);
      if (this.#logged.has(test)) return;
      this.#logged.add(test);
      const suites = suitesAround(test);
      probe.leaveTest(test, {
        file: test.file.filepath,
        titles: [...suites, test].map(({ name }) => name),
        suites: [test.file, ...suites],
        outcome: OUTCOMES[test.result?.state] ?? 'skipped',
      });
    }

    /** A test that skips itself ends without a word. */
    #finishSkipped() {
      for (const test of this.#running) if (test.result?.state === 'skip') this.#finish(test);
    }

    onCollectStart(file) {
      // Without isolation a module is loaded once, and what that runs is no one file's.
      probe.load(this.config.isolate === false ? undefined : file.filepath);
      return super.onCollectStart?.(file);
    }

    extendTaskContext(context) {
      probe.declare(context.task);
      return super.extendTaskContext?.(context) ?? context;
    }

    onBeforeRunSuite(suite) {
      this.#finishSkipped();
      // Vitest does not announce the end of a suite that it passes over.
      if (!['skip', 'todo'].includes(suite.mode) && suite.result?.state !== 'fail') probe.enterSuite(suite);
      return super.onBeforeRunSuite?.(suite);
    }

    async onAfterRunSuite(suite) {
      this.#finishSkipped();
      await super.onAfterRunSuite?.(suite);
      probe.leaveSuite(suite);
    }

    async onBeforeRunTask(test) {
      await super.onBeforeRunTask?.(test);
      this.#finishSkipped();
      if (test.mode !== 'run' && test.mode !== 'queued') return;
      this.#running.add(test);
      probe.enterTest(test);
    }

    onAfterRunTask(test) {
      this.#finish(test);
      return super.onAfterRunTask?.(test);
    }

    onAfterRunFiles(files) {
      for (const file of files) {
        if (file.result?.errors?.length) probe.report('not-loaded', projectPath(file.filepath));
        for (const test of testsIn(file)) this.#finish(test);
      }
      probe.load();
      return super.onAfterRunFiles?.(files);
    }
  };
