import assert from 'node:assert/strict';
import { checkCalls, snapshotOf, symbolIn } from '../support/engine';

describe('TypeScript scopes and imports', () => {
  it('follows aliases, barrels, defaults and namespaces', () =>
    checkCalls({
      'lib.ts': `
        export function one() {}
        export default function main() {}
        const two = () => {};
        export { two as deux };`,
      'other.ts': `export function one() {}\nexport default () => {};`,
      'barrel.ts': `
        export * from './lib';
        export * as all from './lib';
        export { default as start, one as uno } from './lib';`,
      'use.ts': `
        import run, { one as first } from './lib';
        import anonymous from './other';
        import * as barrel from './barrel';
        import nothing, { all, uno, start } from './barrel';
        run(); // -> main
        first(); // -> lib.ts#one
        anonymous(); // -> default
        barrel.deux(); // -> two
        barrel['one'](); // -> lib.ts#one
        all.default(); // -> main
        uno(); // -> lib.ts#one
        start(); // -> main
        nothing();`,
    }));

  it('prefers a barrel’s own export to one from a star, and survives star cycles', () =>
    checkCalls({
      'a.ts': `export * from './b';\nexport function f() {}`,
      'b.ts': `export * from './a';\nexport * from 'outside';\nexport function f() {}\nexport function g() {}`,
      'use.ts': `
        import { f, g, h } from './a';
        f(); // -> a.ts#f
        g(); // -> g
        h();`,
    }));

  it('follows dynamic imports', () =>
    checkCalls({
      'lazy.ts': `export function load() {}`,
      'use.ts': `
        export async function go() {
          const { load } = await import('./lazy');
          load(); // -> load
          (await import('./lazy')).load(); // -> load
          import('./lazy').then((lazy) => lazy.load()); // -> load
        }`,
    }));

  it('lets locals, parameters and outside packages hide a function', () =>
    checkCalls({
      'lib.ts': `export function parse() {}\nexport function join() {}\nexport function fetch() {}`,
      'use.ts': `
        import { join } from 'node:path';
        import { parse } from './lib';
        join();
        fetch();
        function byParameter(parse) { parse(); }
        function byLocal(o) { const { parse } = o; parse(); }
        function byCatch() { try {} catch (parse) { parse(); } }
        function byHoisting() { parse(); var parse; }
        function afterBlock() {
          { const parse = 1; }
          parse(); // -> parse
        }`,
    }));

  it('keeps types and values of one name apart', () =>
    checkCalls({
      'types.ts': `export interface Shape { area(): number }`,
      'use.ts': `
        import type { Shape } from './types';
        function Shape(): Shape { return null!; }
        Shape().area(); // -> use.ts#Shape, Shape.area`,
    }));

  it('reads namespaces, merged with functions and classes', () =>
    checkCalls({
      'a.ts': `
        export namespace Outer.Inner { export function deep() {} }
        export class Box { open() {} }
        export namespace Box { export function empty(): Box { return null!; } }`,
      'use.ts': `
        import { Outer, Box } from './a';
        import Short = Outer.Inner;
        Outer.Inner.deep(); // -> Outer.Inner.deep
        Short.deep(); // -> Outer.Inner.deep
        Box.empty().open(); // -> Box.empty, Box.open`,
    }));

  it('counts JSX tags, decorators, tagged templates, getters and setters as calls', () =>
    checkCalls({
      'a.tsx': `
        function Tag() { return null; }
        function div() {}
        function sql(parts) {}
        function logged(target) {}
        function option(name) { return (target) => {}; }
        @logged // -> logged
        class A {
          get size() { return 1; }
          set size(value) {}
          @option('x') // -> option
          run() {
            this.size = 2; // -> a.tsx#A.size~2
            return this.size; // -> a.tsx#A.size
          }
        }
        const page = <div><Tag></Tag></div>; // -> Tag
        sql\`select\`; // -> sql
        Tag.call(null); // -> Tag
        export {};`,
    }));

  it('reads the generic calls that the grammar takes for calls of an operator', () =>
    checkCalls({
      'a.ts': `
        class Box { open() {} }
        async function get<T>(x: T): Promise<Box> { return null!; }
        export async function go() {
          const box = await get<string>('x'); // -> get
          box.open(); // -> Box.open
          return !get<number>(1) || 1 + get<number>(2); // -> get, get
        }`,
    }));

  it('loses nothing to valid syntax that the grammar rejects', () =>
    checkCalls({
      'b.ts': `export type Id = string;\nexport class Box<T> { open() {} }`,
      'a.ts': `
        export type * from './b';
        export type * as all from './b';
        export interface Source<in A, out B, in out C> { read(a: A): B }
        export interface Overloaded {
          <T>(a: T): Source<T, T, T>
          // The second form.
          <T, U>(a: T, b: U): Source<T, U, U>
        }
        export function use(make: Overloaded, boxes: import('./b').Box<string>[]) {
          make(1).read(1); // -> Source.read
        }`,
    }));

  it('loses nothing to keywords as names, typed template tags or escapes in template types', () =>
    checkCalls({
      'a.ts': `
        interface Parameter {
          name: string
          in: 'query' | 'path'
          read(): void
        }
        type Quoted<T extends string> = \`use \\\`\${T}\\\`\`
        declare function sql<T>(parts: unknown): Parameter
        export function use() {
          let as = sql<{ id: number }>\`select\` // -> sql
          as.read() // -> Parameter.read
        }`,
    }));

  it('merges a namespace into the function declared after it, and reads a spread module', () =>
    checkCalls({
      'a.ts': `
        export declare namespace make { export interface Made { use(): void } }
        export function make(): make.Made { return null!; }`,
      'use.ts': `
        import * as all from './a';
        const api = { ...all };
        api.make().use(); // -> make, make.Made.use`,
    }));

  it('makes one symbol of overloads, at the implementation', async () => {
    const snapshot = await checkCalls({
      'a.ts': `
        class A { a() {} }
        class B { b() {} }
        export function make(): A;
        export function make(kind: string): B;
        export function make(kind?: string): any {}
        make().a(); // -> make, A.a
        make('b').b(); // -> make, B.b`,
    });
    const make = symbolIn(snapshot, 'make');
    assert.deepEqual([make.line, make.column, make.startLine], [5, 17, 3]);
    assert.deepEqual(snapshot.callablesDeclaredAt('a.ts', 3, 17), [make]);
  });

  it('gives a call to the function around it, a test, or the module', async () => {
    const snapshot = await snapshotOf({
      'a.test.ts': `
        function f() {}
        const value = f();
        function outer() { [1].map(() => f()); }
        class A { field = f(); constructor() {} }
        describe('the suite', () => {
          it.each([1])('adds %s', () => { f(); });
        });
        export {};`,
    });
    assert.deepEqual(
      snapshot.graph.edgesTo(symbolIn(snapshot, 'f')).map(({ from }) => `${from.kind} ${from.id}`),
      [
        'module a.test.ts',
        'function a.test.ts#outer',
        'constructor a.test.ts#A.constructor',
        'test a.test.ts#the suite.adds %s',
      ],
    );
  });
});

describe('CommonJS', () => {
  it('follows every way to export and to require', () =>
    checkCalls({
      'parts.js': `
        function a() {}
        exports.a = a;
        exports.b = function () { exports.a(); }; // -> a
        module.exports.c = () => {};`,
      'table.js': `function d() {}\nmodule.exports = { d, e() {}, f: () => {}, ...require('./parts') };`,
      'whole.js': `class Whole { run() {} }\nmodule.exports = Whole;`,
      'passed.js': `module.exports = require('./table');`,
      'use.js': `
        const parts = require('./parts');
        const { d, e: renamed } = require('./table');
        const f = require('./passed').f;
        const Whole = require('./whole');
        parts.b(); // -> b
        require('./table').c(); // -> c
        d(); // -> d
        renamed(); // -> e
        f(); // -> f
        new Whole().run(); // -> Whole, Whole.run`,
      'use.mjs': `
        import parts, { a } from './parts.js';
        import Whole from './whole.js';
        parts.c(); // -> c
        a(); // -> a
        new Whole(); // -> Whole`,
    }));

  it('reads prototypes and members assigned to an object', () =>
    checkCalls({
      'route.js': `
        module.exports = Route;
        function Route() { this.layer = new Layer(); } // -> Layer
        function Layer() {}
        Layer.prototype = { match() {} };
        Route.prototype.dispatch = function () {
          this.layer.match(); // -> Layer.match
        };
        var app = {};
        app.start = function () {};
        app.start(); // -> app.start`,
      'use.js': `
        var Route = require('./route');
        new Route().dispatch(); // -> Route, Route.dispatch`,
    }));

  it('guesses at the globals of other scripts, and at nothing else, for an unbound name', () =>
    checkCalls({
      'one.js': `function shared() {}`,
      'module.js': `export function exported() {}`,
      'two.js': `
        shared(); // -> shared?name
        exported();`,
    }));
});
