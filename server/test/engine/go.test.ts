import assert from 'node:assert/strict';
import { checkCalls, snapshotOf, symbolIn } from '../support/engine';

const inModule = (files) => checkCalls({ 'go.mod': 'module example.com/app', ...files });

describe('Go packages', () => {
  it('shares names between the files of a folder, and no further', () =>
    inModule({
      'a.go': `
        package app
        import "example.com/app/store"
        func run() {
          helper() // -> b.go#helper
          store.Open().Close() // -> Open, DB.Close
          println(len("x"), min(1, 2)) // -> min
        }`,
      'b.go': 'package app\nfunc helper() {}\nfunc min(a, b int) int { return a }',
      'store/db.go': 'package store\ntype DB struct{}\nfunc Open() *DB { return nil }\nfunc helper() {}',
      'store/close.go': 'package store\nfunc (d *DB) Close() { _ = min(1, 2) }',
    }));

  it('keeps tests, external tests and ignored programs apart', () =>
    inModule({
      'lib.go': `
        package app
        func Run() { fixture() }
        func max(a, b int) int { return a }
        func usage() {}`,
      'export_test.go': 'package app\nfunc Hook() {}\nfunc fixture() {}',
      'lib_test.go': `
        package app_test
        import ("testing"; "example.com/app")
        func TestRun(t *testing.T) {
          app.Run() // -> Run
          app.Hook() // -> Hook
          fixture() // -> more_test.go#fixture
          _ = max(1, 2)
        }`,
      'more_test.go': 'package app_test\nfunc fixture() {}',
      'gen.go': `
        //go:build ignore

        package main
        func main() { usage() } // -> gen.go#usage
        func usage() {}`,
      'use.go': 'package app\nfunc use() { usage() } // -> lib.go#usage',
    }));

  it('finds a package whose name is not its folder’s', () =>
    inModule({
      'main.go': `
        package main
        import (
          "example.com/app/go-cache"
          "example.com/app/api/v2"
          "example.com/app/core/v1"
          "example.com/app/misc"
          renamed "example.com/app/plain"
          . "example.com/app/dsl"
          _ "example.com/app/driver"
          "gopkg.in/yaml.v3"
        )
        func main() {
          cache.Get() // -> go-cache/c.go#Get
          api.Get() // -> api/v2/a.go#Get
          v1.Get() // -> core/v1/a.go#Get
          tools.Get() // -> misc/m.go#Get
          renamed.Get() // -> plain/p.go#Get
          Describe() // -> Describe
          yaml.Get()
          settings.Get() // -> options.Get
        }`,
      'settings.go': 'package main\ntype options struct{}\nfunc (options) Get() {}\nvar settings options',
      'go-cache/c.go': 'package cache\nfunc Get() {}',
      'api/v2/a.go': 'package api\nfunc Get() {}',
      'core/v1/a.go': 'package v1\nfunc Get() {}',
      'misc/m.go': 'package tools\nfunc Get() {}',
      'plain/p.go': 'package plain\nfunc Get() {}',
      'dsl/d.go': 'package dsl\nfunc Describe() {}',
      'driver/d.go': 'package driver\nfunc Get() {}',
    }));

  it('is unsure among build variants, unless file names rule some out', () =>
    inModule({
      'main.go': `
        package main
        func main() {
          h := open() // -> os_linux.go#open?dispatch, os_windows.go#open?dispatch
          h.shut() // -> os_linux.go#handle.shut?dispatch, os_windows.go#handle.shut?dispatch
          h.shared() // -> handle.shared
        }
        func (handle) shared() {}`,
      'os_linux.go':
        'package main\ntype handle int\nfunc open() handle { return 0 }\nfunc (handle) shut() {}',
      'os_windows.go':
        'package main\ntype handle int\nfunc open() handle { return 0 }\nfunc (handle) shut() {}',
      'more_linux_amd64.go': 'package main\nfunc more() { open() } // -> os_linux.go#open',
    }));

  it('rules variants out by their build lines', () =>
    inModule({
      'unix.go': '//go:build unix\n\npackage app\nfunc open() {}',
      'other.go': '// +build !linux,!darwin\n\npackage app\nfunc open() {}',
      'a_linux.go': 'package app\nfunc a() { open() } // -> unix.go#open',
      'b.go': '//go:build windows || plan9\n\npackage app\nfunc b() { open() } // -> other.go#open',
      'c.go':
        '//go:build cgo\n\npackage app\nfunc c() { open() } // -> other.go#open?dispatch, unix.go#open?dispatch',
    }));

  it('guesses at a module that only shares the workspace, and skips vendored ones', async () => {
    const { files } = await inModule({
      'main.go': `
        package main
        import ("example.com/lib"; "example.com/dep")
        func main() {
          lib.Run() // -> Run?dispatch
          dep.Fetch()
        }`,
      'lib/go.mod': 'module example.com/lib',
      'lib/lib.go': 'package lib\nfunc Run() {}',
      'vendor/modules.txt': '# example.com/dep v1.0.0',
      'vendor/example.com/dep/dep.go': 'package dep\nfunc Fetch() {}',
    });
    assert.deepEqual([...files.keys()].sort(), ['lib/lib.go', 'main.go']);
  });

  it('guesses at an unexported method only in its own package', () =>
    inModule({
      'a.go': `
        package app
        type own struct{}
        func (own) step() {}
        func run() { generated().step() } // -> own.step?name`,
      'other/b.go': 'package other\ntype far struct{}\nfunc (far) step() {}',
    }));
});

describe('Go scopes', () => {
  it('starts a local’s scope after its declaration', () =>
    inModule({
      'a.go': `
        package app
        import "example.com/app/url"
        func next() func() { return nil }
        func run(url *url.URL) {
          url.Parse() // -> URL.Parse
          next() // -> next
          if next := next(); next != nil { // -> next
            next()
          }
          next() // -> next
          local := func() { next() } // -> next
          defer local() // -> run.local
          go func() { local() }() // -> run.local
        }`,
      'url/u.go': 'package url\ntype URL struct{}\nfunc (*URL) Parse() {}\nfunc Parse() {}',
    }));

  it('takes neither conversions nor literals for calls', async () => {
    const { graph } = await inModule({
      'a.go': `
        package app
        func run(x any) {
          Kind(1).Name() // -> Kind.Name
          Alias(1).Name() // -> Kind.Name
          (*Box[int])(nil).Size() // -> Box.Size
          Box[int]{}.Size() // -> Box.Size
          (Low | High).Name() // -> Kind.Name
          High.Name() // -> Kind.Name
          _ = []byte(string("x"))
        }`,
      'types.go': `
        package app
        type Kind int
        type Alias = Kind
        const (
          Low Kind = iota
          High
        )
        func (Kind) Name() {}
        type Box[T any] struct{}
        func (Box[T]) Size() {}`,
    });
    assert.equal(graph.callSitesIn('a.go').length, 6);
  });

  it('reads a value given to new', () =>
    inModule({
      'a.go': `
        package app
        type T struct{}
        func (T) get(n int) T { return T{} }
        func run(t T) {
          p := new(t.get(1)) // -> T.get
          p.get(2) // -> T.get
          _ = make([]T, 1)[0].get(3) // -> T.get
        }`,
    }));

  it('changes its surface with a signature or a build line, not with a body or a comment', async () => {
    const surfaceOf = async (text) => (await snapshotOf({ 'a.go': text })).files.get('a.go').surface;
    const surface = await surfaceOf('package a\nfunc f() int { return 1 }');
    assert.equal(await surfaceOf('package a\n// Two.\nfunc f() int { return 2 }'), surface);
    assert.notEqual(await surfaceOf('package a\nfunc f() uint { return 1 }'), surface);
    assert.notEqual(await surfaceOf('//go:build linux\npackage a\nfunc f() int { return 1 }'), surface);
  });

  it('names a method after its type, wherever that is declared', async () => {
    const snapshot = await snapshotOf({
      'a.go': 'package a\ntype T[K any] struct{}',
      'b.go': 'package a\n\nfunc (t *T[K]) Run() {\n}',
    });
    const { id, kind, line, column, endLine } = symbolIn(snapshot, 'T.Run');
    assert.deepEqual([id, kind, line, column, endLine], ['b.go#T.Run', 'method', 3, 16, 4]);
  });
});
