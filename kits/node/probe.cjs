// Lives in each process or thread that runs tests. At every boundary between tests it takes V8's counts, which
// resets them, and logs the functions under the owners of that moment: tests, a suite, a file, or nothing.
const { randomUUID } = require('node:crypto');
const { openSync, writeSync } = require('node:fs');
const { Session } = require('node:inspector');
const { join } = require('node:path');
const { Script, projectPath } = require('./scripts.cjs');
const { watchChildren } = require('./spawning.cjs');

// Taken before any test can replace them.
const { stringify } = JSON;
const now = process.hrtime.bigint;
const { now: clock } = Date;
const work = process.env.CALLSCOPE_WORK;

class Probe {
  #name = randomUUID();
  #log = openSync(join(work, 'logs', this.#name), 'a');
  #session = new Session();
  #scripts = new Map();
  #scriptIds = new Map();
  #maps = new Map();
  #numbers = new Map();
  #moments = 0;
  #owners = [''];
  #keys = new WeakMap();
  #suites = new Set();
  #running = new Map();
  #declarations = new WeakMap();
  #ground = '';
  #children;
  /** Nothing but the runner has run since the last test ended, so the next one needs no new count. */
  #isBetweenTests = false;

  /** For a runner that keeps source maps apart: from a file that is being loaded to the JSON of its map. */
  findMap;

  constructor() {
    this.#session.connect();
    this.#session.on('Debugger.scriptParsed', ({ params: { url, scriptId } }) => {
      const file = url && !url.includes('/node_modules/') && projectPath(url);
      if (!file) return;
      this.#scriptIds.set(file, scriptId).set(scriptId, file);
      this.#maps.set(scriptId, this.findMap?.(file));
    });
    this.#ask('Debugger.enable');
    this.#ask('Debugger.setSkipAllPauses', { skip: true });
    this.#ask('Profiler.enable');
    this.restart();
    watchChildren(join(work, 'children'), () => this.#children);
    process.on('exit', () => this.#count());
  }

  /** A session with its own thread answers before `post` returns. */
  #ask(method, parameters) {
    let answer;
    this.#session.post(method, parameters, (_error, result) => (answer = result));
    return answer;
  }

  #write(record) {
    writeSync(this.#log, `${stringify(record)}\n`);
  }

  /** Lets V8 free the modules of earlier files. Counting by blocks is the one mode that keeps its optimiser on. */
  restart() {
    this.#ask('Profiler.stopPreciseCoverage');
    this.#ask('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
    this.#scripts.clear();
  }

  report = (trouble, subject) => this.#write({ trouble, subject });

  #scriptOf(scriptId) {
    const file = this.#scriptIds.get(scriptId);
    if (file && !this.#scripts.has(scriptId)) {
      const text = this.#ask('Debugger.getScriptSource', { scriptId })?.scriptSource;
      this.#scripts.set(scriptId, text && Script.of(file, text, this.report, this.#maps.get(scriptId)));
    }
    return this.#scripts.get(scriptId);
  }

  #numberOf(place) {
    const key = `${place.path}:${place.line}:${place.column}`;
    if (!this.#numbers.has(key)) {
      this.#numbers.set(key, this.#numbers.size);
      this.#write({ function: place });
    }
    return this.#numbers.get(key);
  }

  #keyOf(thing) {
    if (!this.#keys.has(thing)) this.#keys.set(thing, `${this.#name} ${this.#moments++}`);
    return this.#keys.get(thing);
  }

  #count() {
    const ran = this.#ask('Profiler.takePreciseCoverage')
      .result.flatMap(({ scriptId, functions }) => this.#scriptOf(scriptId)?.entered(functions) ?? [])
      .map((place) => this.#numberOf(place));
    if (ran.length > 0) this.#write({ owners: this.#owners, ran });
  }

  #turn(mustCount = true) {
    if (mustCount) this.#count();
    const tests = [...this.#running.keys()];
    const innermost = tests.length > 0 ? tests : [...this.#suites].slice(-1);
    this.#owners = innermost.length > 0 ? innermost.map((it) => this.#keyOf(it)) : [this.#ground];
    this.#isBetweenTests = false;
    // Node hands this to every child and worker, even to one that is given an environment of its own.
    const children = `${this.#name}-${this.#moments++}`;
    process.env.NODE_V8_COVERAGE = this.#children = join(work, 'children', children);
    this.#write({ owners: this.#owners, children, isTest: tests.length > 0, at: clock() });
  }

  /** Says whose loading runs what no test or suite does from here on: a test file's, or without one, nobody's. */
  load(file) {
    const path = file && projectPath(file);
    const ground = path ? `file ${path}` : '';
    if (ground === this.#ground && this.#moments > 0) return;
    this.#ground = ground;
    this.#turn();
  }

  /** Call it while `test` is being declared. */
  declare(test) {
    const { prepareStackTrace, stackTraceLimit } = Error;
    Object.assign(Error, { prepareStackTrace: (_error, frames) => frames, stackTraceLimit: 40 });
    const frames = new Error().stack;
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
    const places = [...frames].flatMap((frame) => {
      const file = projectPath(frame.getFileName?.() ?? '');
      return this.#scriptOf(this.#scriptIds.get(file))?.placeAt(frame.getPosition()) ?? [];
    });
    this.#declarations.set(test, places);
  }

  enterSuite(suite) {
    this.#suites.add(suite);
    this.#turn();
  }

  leaveSuite(suite) {
    this.#suites.delete(suite);
    this.#turn();
  }

  enterTest(test) {
    if (this.#running.has(test)) return;
    const started = { at: 0n };
    this.#running.set(test, started);
    this.#turn(!this.#isBetweenTests);
    started.at = now();
  }

  /** `suites` are all those around it. A test that was never entered is logged as well. */
  leaveTest(test, { file, titles, suites, outcome }) {
    const started = this.#running.get(test);
    const seconds = started ? Number(now() - started.at) / 1e9 : 0;
    const path = file && projectPath(file);
    if (this.#running.size > 1 && started) this.report('overlapped', path);
    if (this.#running.delete(test)) {
      this.#turn();
      this.#isBetweenTests = this.#running.size === 0;
    }
    const places = this.#declarations.get(test) ?? [];
    const owners = [test, ...suites].map((it) => this.#keyOf(it));
    const own = places.find((place) => place.path === path);
    if (path) this.#write({ test: { path, titles, outcome, seconds, owners, own, innermost: places[0] } });
  }
}

// A runner may load this file anew for each test file.
module.exports = process[Symbol.for(`callscope.probe ${work}`)] ??= new Probe();
