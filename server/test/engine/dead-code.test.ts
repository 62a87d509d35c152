import assert from 'node:assert/strict';
import { checkDead, symbolIn } from '../support/engine';

const APPLICATION = { 'package.json': '{ "private": true }' };
const LIBRARY = { 'package.json': '{ "name": "lib", "version": "1.0.0", "exports": "./index.ts" }' };

describe('dead code', () => {
  it('is what no entry point reaches, whatever imports it', () =>
    checkDead({
      ...APPLICATION,
      'lib.ts': `
        export function used() { helper(); }
        function helper() {}
        export function imported() { orphan(); } // dead: certain
        function orphan() { imported(); } // dead: certain
        export function referenced() {}
        export class Unused { method() {} } // dead: certain
        export class Used {
          called() {}
          uncalled() { function inner() {} } // dead: certain
          toString() {}
        }
        export const api = {
          asked() {},
          unasked() {}, // dead: certain
        };
        export const handed = { anything() {} };`,
      'main.ts': `
        import { used, imported, referenced, Used, api, handed } from './lib';
        used();
        setTimeout(referenced);
        new Used().called();
        api.asked();
        register(handed);`,
    }));

  it('keeps a guessed method alive only when its class is', () =>
    checkDead({
      ...APPLICATION,
      'main.ts': `
        class Made { run() { viaMade(); } }
        class Never { run() { viaNever(); } } // dead: certain
        function viaMade() {}
        function viaNever() {} // dead: certain
        export function start(it) { it.run(); }
        start(new Made());`,
    }));

  it('tells a library’s public API from what its users could still name', () =>
    checkDead({
      ...LIBRARY,
      'index.ts': `export * from './api';`,
      'api.ts': `
        export function published() {}
        export class Base {
          open() {}
          private hidden() {} // dead: certain
        }
        export function make(): Base { return new Impl(); }
        class Impl extends Base { open() {} }`,
      'internal.ts': `
        export function nameable() { itsHelper(); } // dead: likely
        function itsHelper() {} // dead: likely
        function unnameable() {} // dead: certain
        export function tested() {} // dead: test-only`,
      'internal.test.ts': `
        import { tested } from './internal';
        function fixture() {}
        function leftOver() {} // dead: certain
        it('works', () => { fixture(); tested(); });`,
    }));

  it('keeps what outside code, a namespace or a computed name can reach', () =>
    checkDead({
      ...APPLICATION,
      'handlers.ts': `export function one() {}\nfunction unexported() {} // dead: certain`,
      'locales/fr.ts': `export function greet() {} // dead: likely`,
      'other.ts': `export function untouched() {} // dead: certain`,
      'page.ts': `export default function Page() {} // dead: likely`,
      'main.ts': `
        import { Component, serve } from 'outside';
        import * as handlers from './handlers';
        class View extends Component {
          render() {}
          private stale() {} // dead: certain
        }
        class Commands {
          open() {} // dead: likely
          run(name) { this[name](); }
        }
        class Plain { stale() {} } // dead: certain
        class Given { hook() {} } // dead: likely
        serve(handlers, new Given());
        new View(), new Plain(), new Commands().run('open');
        import(\`./locales/\${navigator.language}\`);`,
    }));

  it('doubts the methods of a class that stands in for another type', () =>
    checkDead({
      'requirements.txt': '',
      'main.py': `
        import io
        import typing as t
        class Wrapped:
            def readable(self): pass  # dead: likely
        class Cast:
            def writelines(self): pass  # dead: likely
        class Real:
            def save(self): pass
        class Duck:
            def save(self): pass  # dead: likely
        class Printed:
            def stale(self): pass  # dead: certain
        class Swapped:
            def save(self): pass  # dead: likely
        class Configured:
            def hook(self): pass  # dead: likely
        class Owner:
            def __init__(self): self.it = Real()
            def run(self): self.it.save()
        class SubOwner(Owner):
            def __init__(self): self.it = Swapped()
        def store(it: Real): it.save()
        SubOwner().run()
        io.configure({"handler": Configured()}, [Configured()])
        io.TextIOWrapper(Wrapped())
        stream = t.cast(t.TextIO, Cast())
        store(Duck())
        print(Printed())`,
    }));

  it('doubts what a dotted string or an unread kind of file may name', () =>
    checkDead({
      'requirements.txt': '',
      'settings.py': `MIDDLEWARE = ["app.middleware.Timing"]\nNOTE = "Unlisted is not a path"`,
      'app/middleware.py': `class Timing: pass  # dead: likely\nclass Unlisted: pass  # dead: certain`,
      'web/package.json': '{ "private": true, "dependencies": { "vitepress": "1" } }',
      'web/format.ts': `export function price() {} // dead: likely\nfunction stale() {} // dead: certain`,
    }));

  it('is never certain of what a file with a syntax error may use', () =>
    checkDead({
      ...APPLICATION,
      'lib.ts': `export function mentioned() {} // dead: likely\nexport function other() {} // dead: certain`,
      'broken.ts': `function own() {} // dead: likely\nexport const x = "mentioned" +* ) {;`,
    }));

  it('follows callscope.json, and skips generated files', () =>
    checkDead({
      ...APPLICATION,
      'callscope.json': JSON.stringify({
        entryPoints: ['jobs/*.ts', 'a.ts#Task'],
        ignoreDead: ['legacy*'],
      }),
      'jobs/nightly.ts': `export function run() {}\nfunction unused() {} // dead: certain`,
      'a.ts': `
        export class Task { perform() { step(); } }
        function step() {}
        function legacyExport() {}
        function stale() {} // dead: certain`,
      'client.ts': `// Code generated by a tool. DO NOT EDIT.\nexport function unused() {}`,
    }));

  it('names the entry points of callscope.json that match nothing', async () => {
    const { liveness } = await checkDead({
      ...APPLICATION,
      'callscope.json': JSON.stringify({ entryPoints: ['run', 'Stop', 'b.ts#run'] }),
      'a.ts': `export function run() {}\nexport function stop() {} // dead: certain`,
    });
    assert.deepEqual(liveness.unmatchedEntryPoints(), ['Stop', 'b.ts#run']);
  });

  it('knows Python’s conventions', () =>
    checkDead({
      'pyproject.toml': '[build-system]\nrequires = []\n[project]\nname = "pkg"\nversion = "1"',
      'pkg/__init__.py': `from .core import Public`,
      'pkg/_private.py': `def anything(): pass  # dead: certain`,
      'pkg/listed.py': `__all__ = ["declared"]\ndef declared(): pass`,
      'pkg/core.py': `
        import functools
        from outside import Handler; from flask import app
        class Public:
            def method(self): pass
            def _stale(self): pass  # dead: certain
            def __repr__(self): pass
        def nameable(): pass  # dead: likely
        @functools.cache
        def _cached(): pass  # dead: certain
        @app.route("/")
        def _view(): _Hooks()
        class _Mixin:
            def mixed_in(self): pass
        class _Hooks(_Mixin, Handler):
            def on_event(self): pass
            def _maybe_a_hook(self): pass  # dead: likely
        def only_tested(): pass  # dead: test-only`,
      'tests/test_core.py': `
        import pytest
        from pkg.core import only_tested
        @pytest.fixture
        def thing(): pass
        class Checks:
            def setup_method(self): pass
            def test_it(self): only_tested()
        def unused_helper(): pass  # dead: certain`,
    }));

  it('shows the surest way from an entry point, and none for dead code', async () => {
    const snapshot = await checkDead({
      ...APPLICATION,
      'main.ts': `
        class A { goal() {} }
        function first() { second(); }
        function second() { new A().goal(); }
        function stale() {} // dead: certain
        unknown.goal();
        first();
        export {};`,
    });
    const { entry, reason, steps, testOnly } = snapshot.liveness.pathTo(symbolIn(snapshot, 'A.goal'));
    assert.deepEqual([entry.id, reason, testOnly], ['main.ts', 'top-level code', false]);
    assert.deepEqual(
      steps.map(({ to, certain }) => [to.qualifiedName, certain]),
      [
        ['first', true],
        ['second', true],
        ['A.goal', true],
      ],
    );
    assert.equal(snapshot.liveness.pathTo(symbolIn(snapshot, 'stale')), undefined);
  });
});
