import assert from 'node:assert/strict';
import { indexerOf, snapshotOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { askModules, edgesIn, edgesOf, modulesOf } from './support';

const exporting = (...names) =>
  Object.fromEntries(names.map((it) => [`${it}.ts`, `export class ${it.toUpperCase()} { run() {} }`]));

describe('a dependency', () => {
  it('in TypeScript is an import, of the kind that it has once compiled', async () => {
    const edges = await edgesOf({
      ...exporting('a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'm'),
      'main.ts': `
        import { A } from './a';
        import type { B } from './b';
        import { type C } from './c';
        import { D } from './d';
        import './e';
        import { F } from './f';
        export * from './g';
        export type { H } from './h';
        import type { M } from './m';
        import { M as Made } from './m';
        import fs from 'node:fs';
        // import './unseen';
        export const run = (b: B, d: D, i: import('./i').I) => [new A(), import('./j'), require('./k'), Made];`,
      'unseen.ts': '',
    });
    assert.deepEqual(
      edges.map((it) => it.replace('main.ts > ', '')),
      [
        'a.ts import',
        'b.ts type',
        'c.ts type',
        'd.ts type',
        'e.ts import',
        'f.ts import',
        'g.ts import',
        'h.ts type',
        'i.ts type',
        'j.ts lazy',
        'k.ts lazy',
        'm.ts import',
      ],
    );
  });

  it('stays an import when a decorator may keep its type', async () => {
    const edges = await edgesOf({
      ...exporting('a'),
      'b.ts': `import { A } from './a'; import { Injectable } from 'di'; @Injectable() export class B { constructor(a: A) {} }`,
    });
    assert.deepEqual(edges, ['b.ts > a.ts import']);
  });

  it('leads to the barrel that is imported, and counts what is used through it', async () => {
    const result = await modulesOf({
      ...exporting('a', 'b'),
      'index.ts': `export { A } from './a'; export * from './b';`,
      'main.ts': `import { A, B } from './index'; new A().run(); new B();`,
    });
    assert.deepEqual(
      result.edges.items.map(({ from, to, symbols }) => `${from} > ${to} ${symbols}`),
      ['index.ts > a.ts 1', 'index.ts > b.ts 1', 'main.ts > index.ts 3'],
    );
    assert.deepEqual(
      result.coupling.items.map(({ strength }) => strength),
      [3, 1, 1],
    );
  });

  it('is not made stronger by what is only passed on', async () => {
    const { coupling } = await modulesOf({
      'a.ts': 'export const a = 1, b = 2, c = 3;',
      'index.ts': `export * from './a';`,
    });
    assert.deepEqual(coupling.items, [{ from: 'index.ts', to: 'a.ts', strength: 1, distance: 1, score: 1 }]);
  });

  it('is never a guess', async () => {
    const snapshot = await snapshotOf({
      'a.js': `export class A { ping(other) { other.pong(); } }`,
      'b.js': `import { A } from './a.js'; export class B { pong() { return new A(); } }`,
    });
    assert.equal(snapshot.graph.callSitesIn('a.js')[0].targets[0].symbol.id, 'b.js#B.pong');
    const { result } = askModules(snapshot);
    assert.deepEqual([edgesIn(result), result.cycles.total], [['b.js > a.js import'], 0]);
  });

  it('is doubted where an import cannot be followed', async () => {
    const { doubts } = askModules(
      await snapshotOf({ 'a.ts': `import './gone';`, 'b.ts': `export const load = (name) => import(name);` }),
    );
    assert.deepEqual(
      doubts.map(({ message }) => message),
      [
        'Imports that lead to no indexed file are left out, in 1 file: a.ts.',
        'Modules may also be loaded by names that are worked out at run time, in 1 file: b.ts.',
      ],
    );
  });

  it('in Python leads to the submodule that is named, and knows when it runs', async () => {
    const edges = await edgesOf({
      'shop/__init__.py': 'from .named import named\nVERSION = 1\n',
      ...Object.fromEntries(
        ['cart', 'late', 'typed', 'other', 'script', 'deep/__init__', 'deep/tax'].map((it) => [
          `shop/${it}.py`,
          '',
        ]),
      ),
      'shop/named.py': 'def named(): pass\n',
      'shop/pay.py': `
        import typing as t
        import shop.deep.tax
        from . import cart
        if t.TYPE_CHECKING:
            from .typed import X
        else:
            from . import other
        def pay():
            from shop import late
        if __name__ == "__main__":
            from . import script`,
      'use.py': 'from shop import named, VERSION\n',
    });
    assert.deepEqual(edges, [
      'shop/__init__.py > shop/named.py import',
      'shop/pay.py > shop/cart.py import',
      'shop/pay.py > shop/deep/tax.py import',
      'shop/pay.py > shop/late.py lazy',
      'shop/pay.py > shop/other.py import',
      'shop/pay.py > shop/script.py lazy',
      'shop/pay.py > shop/typed.py type',
      'use.py > shop/__init__.py import',
    ]);
  });

  it('in Go leads to the files that are used, and a cycle inside a package is usual', async () => {
    const snapshot = await snapshotOf({
      'go.mod': 'module example.com/shop\n',
      'main.go':
        'package main\nimport (\n"example.com/shop/cart"\n_ "example.com/shop/driver"\n)\nfunc main() { cart.Total() }\n',
      'cart/total.go': 'package cart\nfunc Total() { tax() }\nfunc base() {}\n',
      'cart/tax.go': 'package cart\nfunc tax() { base() }\n',
      'driver/driver.go': 'package driver\nfunc init() {}\n',
    });
    const { result } = askModules(snapshot);
    assert.deepEqual(edgesIn(result), [
      'cart/tax.go > cart/total.go use',
      'cart/total.go > cart/tax.go use',
      'main.go > cart/total.go import',
      'main.go > driver/driver.go import',
    ]);
    assert.deepEqual([result.cycles.items.map(({ usual }) => usual), result.usualCycles], [[true], 1]);
    assert.deepEqual(edgesIn(askModules(snapshot, { by: 'package' }).result), [
      '. > cart import',
      '. > driver import',
    ]);
  });

  it('in Java and C# is a use, with or without an import', async () => {
    const { edges, cycles } = await modulesOf({
      'a/A.java': 'package a; import b.C; public class A { B b; C c; }',
      'a/B.java': 'package a; class B {}',
      'b/C.java': 'package b; public class C { a.A back; }',
      'n/X.cs': 'namespace N { class X { Y y; } }',
      'n/Y.cs': 'namespace N { class Y { X x; } }',
    });
    assert.deepEqual(edgesIn({ edges }), [
      'a/A.java > a/B.java use',
      'a/A.java > b/C.java use',
      'b/C.java > a/A.java use',
      'n/X.cs > n/Y.cs use',
      'n/Y.cs > n/X.cs use',
    ]);
    assert.deepEqual(
      cycles.items.map(({ members, usual }) => [members.join(), usual]),
      [
        ['a/A.java,b/C.java', undefined],
        ['n/X.cs,n/Y.cs', true],
      ],
    );
  });

  it('in C is an include or a call, and a header makes no cycle with its definitions', async () => {
    const result = await modulesOf({
      'list.h': 'int size(void);\nstatic inline int empty(void) { return size() == 0; }\n',
      'list.c': '#include "list.h"\nint size(void) { return 0; }\n',
      'main.c': '#include <stdio.h>\n#include "list.h"\nint main(void) { return size(); }\n',
    });
    assert.deepEqual(edgesIn(result), [
      'list.c > list.h import',
      'main.c > list.c use',
      'main.c > list.h import',
    ]);
    assert.equal(result.cycles.total, 0);
  });

  it('in Rust may go round inside a crate, and joins crates', async () => {
    const crate = (name, needs = '') =>
      `[package]\nname = "${name}"\nedition = "2021"\n[dependencies]\n${needs}`;
    const snapshot = await snapshotOf({
      'core/Cargo.toml': crate('shop_core'),
      'core/src/lib.rs': 'pub mod cart;\npub struct Error;\n',
      'core/src/cart/mod.rs': 'pub fn total() -> crate::Error { crate::Error }\n',
      'facade/Cargo.toml': crate('facade', 'shop_core = { path = "../core" }'),
      'facade/src/lib.rs': 'pub use shop_core::cart::total;\n',
    });
    assert.deepEqual(
      askModules(snapshot).result.cycles.items.map(({ usual }) => usual),
      [true],
    );
    assert.deepEqual(edgesIn(askModules(snapshot, { by: 'package' }).result), ['facade > core use']);
  });

  it('in Ruby is a require or a use, and not the reopening of a namespace', async () => {
    const edges = await edgesOf({
      'lib/shop.rb': `require_relative 'shop/cart'\nmodule Shop\n  autoload :Tax, 'shop/tax'\nend\n`,
      'lib/shop/cart.rb': 'module Shop\n  class Cart\n    def total = Shop::Tax.new\n  end\nend\n',
      'lib/shop/tax.rb': 'module Shop\n  class Tax\n  end\nend\n',
    });
    assert.deepEqual(edges, [
      'lib/shop.rb > lib/shop/cart.rb import',
      'lib/shop.rb > lib/shop/tax.rb lazy',
      'lib/shop/cart.rb > lib/shop/tax.rb use',
    ]);
  });

  it('in PHP and Bash is a file that is loaded or run', async () => {
    const edges = await edgesOf({
      'index.php': `<?php require __DIR__ . '/boot.php';`,
      'boot.php': '<?php echo 1;',
      'run.sh': 'source ./lib.sh\n./job.sh\n',
      'lib.sh': 'x=1\n',
      'job.sh': 'echo 1\n',
    });
    assert.deepEqual(edges, [
      'index.php > boot.php import',
      'run.sh > job.sh lazy',
      'run.sh > lib.sh import',
    ]);
  });

  it('follows edits and new submodules', async () => {
    const root = folderWith({ 'pkg/__init__.py': '', 'use.py': 'from pkg import late\n' });
    const { update } = indexerOf(root);
    const lines = async () =>
      askModules(await update()).result.edges.items.map(({ to, site }) => `${to} ${site.line}`);
    assert.deepEqual(await lines(), ['pkg/__init__.py 1']);
    writeFiles(root, { 'pkg/late.py': '' });
    assert.deepEqual(await lines(), ['pkg/late.py 1']);
    writeFiles(root, { 'use.py': '\n\nfrom pkg import late\n' });
    assert.deepEqual(await lines(), ['pkg/late.py 3']);
    writeFiles(root, { 'pkg/__init__.py': 'def late(): pass\n' });
    assert.deepEqual(await lines(), ['pkg/__init__.py 3']);
  });
});
