import assert from 'node:assert/strict';
import { grammars } from '../../../grammars';
import { SyntaxParser } from '../../src/extract/parser';
import { checkCalls } from '../support/engine';

/** By grammar: valid text that it rejects, and what that is rewritten to. */
const REPAIRS = {
  typescript: [
    ["export type * from 'a';", "export      * from 'a';"],
    ["export type * as a from 'a';", "export      * as a from 'a';"],
    ["import defer * as a from 'a';", "import       * as a from 'a';"],
    ['interface A<in T, out U, in out V> {}', 'interface A<   T,     U,        V> {}'],
    ['interface A<\n// why\nout T, /* why */ in U> {}', 'interface A<\n// why\n    T, /* why */    U> {}'],
    ["let a: import('a').A<B>[];", 'let a: ___________.A<B>[];'],
    ["export { a } from 'a' with { type: 'json' };", "export { a } from 'a'                      ;"],
    ['export * from "it\'s" with {\ntype: "json" };', 'export * from "it\'s"       \n              ;'],
    ['class A { static accessor a = 1; }', 'class A { static          a = 1; }'],
    ['for (using a of b) {}', 'for (const a of b) {}'],
    ['for (await using a of b) {}', 'for (const       a of b) {}'],
    ['interface A {\n  <T>(a: T): B\n  <U>(): C\n}', 'interface A {\n  <T>(a: T): B\n ;<U>(): C\n}'],
  ],
  python: [
    ['class A[T = int]: pass', 'class A[T      ]: pass'],
    ['def é[T = dict[A, B], *U = *C](a=1): pass', 'def é[T             , *U     ](a=1): pass'],
    ['type A[\n  T = int,\n] = list[T]', 'type A[\n  T      ,\n] = list[T]'],
  ],
};

const LEFT_ALONE = {
  typescript: [
    "export type { A } from 'a';\nimport defer from 'a';\nimport('a').then(f);",
    'f(a, out, b);\nfor (using of b) {}\nconst f =\n  <T>(a: T) => a;',
  ],
  python: ['type = a[b]\nclass A[T: int]: x = 1', 'class A[T = int\ndef f(): pass'],
};

describe('repairs of valid syntax that a grammar rejects', () => {
  for (const [name, repairs] of Object.entries(REPAIRS)) {
    const { repair } = grammars[name];
    for (const [text, repaired] of repairs) {
      it(`make ${JSON.stringify(text)} parse, and keep its offsets`, async () => {
        const parser = await SyntaxParser.load(name);
        assert.notDeepEqual(parser.parse(text).errors, [], 'the grammar no longer needs this repair');
        assert.deepEqual([repair(text), repaired.length], [repaired, text.length]);
        assert.deepEqual(parser.parse(text, repaired).errors, []);
      });
    }

    it(`leave other ${name} alone`, () => {
      for (const text of LEFT_ALONE[name]) assert.equal(repair(text), text);
    });

    // In quadratic time, each of these would take many minutes.
    it(`end on a megabyte of one repeated piece of ${name}`, () => {
      for (const piece of [' ', '\n', '\t ', ',//', ', /*', 'def f[T\n', 'export ', "import('", 'for ']) {
        const text = `export ${piece.repeat(2 ** 20 / piece.length)}.`;
        assert.ok(repair(text) === text, piece);
      }
    });
  }

  it('lose no call around them', () =>
    checkCalls({
      'lib.ts': 'export function open() {}',
      'all.ts': "export { open } from './lib' with { type: 'module' };",
      'use.ts': `
        import defer * as all from './all';
        class Door { static accessor count = all.open(); } // -> open
        for (using door of []) all.open(); // -> open`,
    }));
});
