import assert from 'node:assert/strict';
import { checkFindings, reviewing } from './reviewing';

const check = (files) => checkFindings(['broken-call', 'removed-symbol'], files);

describe('a removed symbol', () => {
  it('is found where it is still imported or called', () =>
    check({
      'lib.py': `
        «def gone(): pass→»
        def «old→fresh»(items): return sorted(items, reverse=True)
        «LIMIT = 1→»
        class Cart:
            «def total(self): pass→»
            def show(self):
                self.total()  # proven Cart.total was removed, but is still called
                gone()  # proven
                return LIMIT  # unproven`,
      'dropped.py': '«def f(): pass→»',
      'use.py': `
        import lib
        from lib import gone  # proven gone was removed
        from dropped import f  # unproven may still be imported
        lib.old([])  # proven old was renamed to fresh
        f()`,
      'lib.ts': `
        «export function gone() {}→»
        «export →»function hidden() {}
        export function passed() {}
        «const launch = () => {};→»
        «function parseInt() {}→»
        launch(); // proven launch was removed
        parseInt();`,
      'index.ts': "export { «passed→» } from './lib';",
      'use.ts': `
        import { gone as away } from './lib'; // proven
        import { hidden } from './lib'; // proven no longer provided by lib.ts
        import { passed } from './index'; // proven no longer provided by index.ts
        away(); // proven
        hidden(); // proven
        passed(); // proven`,
    }));

  it('is found in the other languages, and proven where nothing from outside can stand in', () =>
    check({
      'go.mod': 'module m\n',
      'a.go': 'package m\n«func gone() {}→»\n',
      'b.go': `
        package m
        func use() {
          gone() // proven
          _ = gone // proven
        }`,
      'A.java': `
        class A {
          «void gone() {}→»
          void use(A a) {
            a.gone(); // proven
          }
        }`,
      'B.cs': `
        class B {
          «void Gone() {}→»
          «public override string ToString() { return ""; }→»
          void Use(B b) {
            b.Gone(); // unproven
            b.ToString();
          }
        }`,
      'k.kt': `
        «fun gone() {}→»
        fun use() {
          gone() // unproven
        }`,
      'c.c': `
        «static void gone(void) {}→»
        int main(void) {
          gone(); // unproven
        }`,
      'Cargo.toml': '[package]\nname = "m"\n',
      'src/lib.rs': `
        «fn gone() {}→»
        pub fn go() {
          gone(); // unproven
        }`,
      'a.php': `
        <?php
        «function gone() {}→»
        gone(); // unproven`,
      'a.rb': `
        class R
          «def gone; end→»
          def use
            gone # unproven
          end
        end`,
      'a.sh': '«gone() { :; }→»\ngone # unproven\n',
    }));

  it('is no finding when it was moved with its users, or something took its place', () =>
    check({
      'a.py': `
        «def moved(): pass→»
        «def passed(): pass→from b import passed»
        «def aliased(): pass→def other(): return 1
        aliased = other»
        «def dumps(): pass→from json import dumps»
        «def sorted(a): pass→»
        class Base:
            def kept(self): pass
            «→def lifted(self): pass»
        class Sub(Base):
            «def kept(self): pass
            def lifted(self): pass→pass»
        class Table(dict):
            «def copy(self): pass→pass»
        def outer(«→inner»):
            «def inner(): pass→»
            inner()
            sorted([])`,
      'b.py': '«→def moved(): pass\ndef passed(): pass\n»',
      'use.py': `
        from «a→b» import moved
        from a import passed, aliased, dumps, Sub, Table
        moved(), passed(), aliased(), dumps(), Sub().kept(), Sub().lifted(), Table().copy()`,
      'old.ts': '«export function f() { return 1; }\n→»',
      'new/index.ts': '«→export function f() { return 1; }\n»',
      'lib.ts': "«export function g() {}→export { f as g } from './new';»",
      'use.ts': "import { f } from './«old→new»';\nimport { g } from './lib';\nf();\ng();\n",
    }));

  it('is found in a class with an outside base, unless it was an override', () =>
    check({
      'Cart.java': `
        class Cart implements java.io.Serializable {
          «void gone() {}→»
          «@Override public String toString() { return ""; }→»
          void show(Cart cart) {
            cart.gone(); // unproven Cart.gone was removed
            cart.toString();
          }
        }`,
    }));

  it('is not called dead while a call that broke still names it', () =>
    checkFindings(['broken-call', 'newly-dead'], {
      'Cart.java': `
        class Cart implements java.io.Serializable {
          private void add(int item«→, boolean force») {}
          public static void main(String[] all) {
            new Cart().add(1); // unproven another number of arguments
          }
        }`,
    }));

  it('is found at a class that still has to implement it', () =>
    check({
      'a.ts': `
        interface Shape { area(): number }
        class Base { area() { return 0; } }
        export class Square implements Shape { «area() { return 1; }→» } // unproven implement Shape.area
        export class Dot extends Base implements Shape { «area() { return 2; }→» }`,
    }));

  it('is found when it was moved without its users', () =>
    check({
      'a.py': 'x = 1\n«def moved(): pass→»\n',
      'b.py': 'y = 1\n«→def moved(): pass»\n',
      'use.py': 'from a import moved  # proven was moved to b.py\n',
    }));

  it("is proven behind a module's __getattr__ only if that serves other names", () =>
    check({
      'closed.py': `
        «def gone(): pass→»
        «def served(): pass→»
        def __getattr__(name):
            import warnings
            if name in {"legacy", "served"}:
                return print
            raise AttributeError(name)`,
      'wide.py': `
        «def maybe(): pass→»
        def __getattr__(name):
            if name.startswith("m"):
                return print
            raise AttributeError(name)`,
      'use.py': `
        import closed, wide
        closed.gone()  # proven
        closed.served()  # unproven
        wide.maybe()  # unproven`,
    }));

  it('is not looked for in a file that an edit left unreadable', () =>
    reviewing(
      {
        'lib.ts': '«export function f() {}→export functio f( {»\n',
        'use.ts': "import { f } from './lib';\nf();\n",
      },
      async (review) => {
        const { findings, doubts } = await review();
        assert.deepEqual(findings, []);
        assert.match(doubts.find(({ code }) => code === 'removals-unread').message, /lib\.ts/);
      },
    ));

  it('keeps its id when another use is mended', () =>
    reviewing({ 'a.py': '«def f(): pass→»\ndef one(): f()\ndef two(): f()\n' }, async (review) => {
      const ids = async (files) => (await review(files)).findings.map(({ id, line }) => `${line} ${id}`);
      const [, second] = await ids({});
      assert.deepEqual(await ids({ 'a.py': '\n\n\ndef one(): pass\ndef two(): f()\n' }), [
        second.replace('3', '5'),
      ]);
    }));
});
