import assert from 'node:assert/strict';
import { checkProblems } from './support';

const times = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');

describe('what only looks like an excuse', () => {
  it('leaves a stub a stub, whatever words its name holds', () =>
    checkProblems('stub', {
      'a.js': `
        function liveStub() { throw new Error('not implemented'); } // found: high
        function addTodo() { throw new Error('not implemented'); } // found: high
        function isEmpty() { /* TODO */ return true; } // found
        function sendWebhook() {} // found
        function notImplemented() { throw new Error('not implemented'); }
        function doNothing() {}
        class TodoList { save() { throw new Error('not implemented'); } } // found: high
        class FakeList { save() { throw new Error('not implemented'); } }
        liveStub(); addTodo(); isEmpty(); sendWebhook(); notImplemented(); doNothing();
        new TodoList().save(); new FakeList().save();
      `,
    }));

  it('reads a note of work to do as that', () =>
    checkProblems('stub', {
      'a.js': `
        function refund() { /* TODO: support refunds; we must not lose money */ } // found
        function drop() { /* TODO: remove the row */ return null; } // found
        function mail() { throw new Error('Not implemented: no SMTP support yet'); } // found: high
        function sync() { console.warn('not implemented'); return []; } // found
        function old() { /* TODO: remove this in 3.0 */ }
        function greet() { console.log('hello'); }
        refund(); drop(); mail(); sync(); old(); greet();
      `,
    }));

  it('finds an unused parameter in a short method, and beside one function like it', () =>
    checkProblems('unused-parameter', {
      'package.json': '{"private": true}',
      'a.js': `
        class Cart {
          discount(price, rate) { return price; } // found
          allows(user) { return true; }
        }
        function first(a, b) { return a + 1; } // found
        function second(a, b) { return a + b; }
        new Cart().discount(1, 2); new Cart().allows(1);
      `,
    }));
});

describe('a loop through a global and a call', () => {
  it('is one when the new value follows from the old', async () => {
    const loops = await checkProblems('global-loop', {
      'a.js': `
        let depth = 0; // found
        function descend() { depth += 1; }
        function visit() { if (depth < 5) descend(); }
        let mode = 0; // found
        function setMode(next) { mode = next; }
        function step() { setMode(mode + 1); }
        let done = false; // found
        function finish() { done = true; poll(); }
        function poll() { if (!done) finish(); }
      `,
    });
    const { message, related } = loops.find(({ symbol }) => symbol.name === 'mode');
    assert.equal(message, 'setMode, step feed each other through the mutable global mode.');
    assert.equal(related.items[0].note, 'step reads mode and writes mode, through setMode');
  });

  it('names no variable that one function keeps to itself', async () => {
    const [loop] = await checkProblems('global-loop', {
      'a.js':
        'let own = 0;\nlet n = 0; // found: low\nfunction f() { own++; n++; }\nfunction g() { n *= 2; }',
    });
    assert.equal(loop.message, 'f, g feed each other through the mutable global n.');
  });

  it('is none when a cache is filled, or the value is read afterwards', () =>
    checkProblems('global-loop', {
      'a.js': `
        let config, id = 0;
        const cache = new Map();
        function load() { config = 1; }
        function get() { if (!config) load(); return config; }
        function store(key) { cache.set(key, cache.size); }
        function look(key) { if (!cache.has(key)) store(key); }
        function next() { id += 1; }
        function label() {
          next();
          return id;
        }
      `,
    }));
});

describe('what does too much in several ways at once', () => {
  it('is a god function, of low urgency', () =>
    checkProblems('god-function', {
      'a.js': [
        times(25, (n) => `function h${n}() {}`),
        `function wide() { // found: low\n${times(25, (n) => `h${n}();`)}\n}`,
        `function both(a) { // found: low\n${times(23, (n) => `if (a.x${n}) {\nh${n}();\n}`)}\n}`,
        `function fair(a) {\n${times(12, (n) => `if (a.x${n}) {\nh${n}();\n}`)}\n}`,
      ].join('\n'),
    }));

  it('is a god type, however short its methods, unless they only get and set', () =>
    checkProblems('god-type', {
      'a.py': [
        `class All: # found: low\n${times(30, (n) => `  def do${n}(self, x): return x + ${n}`)}`,
        `class Fair:\n${times(20, (n) => `  def do${n}(self, x): return x + ${n}`)}`,
        `class Record:\n${times(30, (n) => `  def get_${n}(self): return self.a${n}\n  def set_${n}(self, x): self.a${n} = x`)}`,
      ].join('\n'),
    }));
});
