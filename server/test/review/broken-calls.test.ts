import assert from 'node:assert/strict';
import { checkFindings, reviewing } from './reviewing';

const check = (files) => checkFindings(['broken-call', 'removed-symbol'], files);

describe('a broken call', () => {
  it("follows Python's rules for positions, keywords, defaults and spreads", () =>
    check({
      'lib.py': `
        def required(a«→, b»): pass
        def removed(a«, b=0→»): pass
        def renamed(a, «old→new»=0): pass
        def keyword_only(a, «→*, »b=0): pass
        def by_position(a«→, /», b=0): pass
        def inserted(«→first, »a, b=0): pass
        def optional(a«→, b=1»): pass
        def rest(a, «b=0, c=0→*more, **named»): pass
        def lost_default(*, a«=1→»): pass`,
      'use.py': `
        from lib import *
        required(1)  # proven does not pass "b", which required requires
        required(*[1, 2])
        required(1, **{"b": 2})
        removed(1)
        removed(1, 2)  # proven passes 2 arguments, which is more than removed takes
        removed(*[1], b=2)  # proven passes "b", which removed does not take
        renamed(1, 2)
        renamed(1, old=2)  # proven "old"
        keyword_only(1, b=2)
        keyword_only(1, 2)  # proven passes 2 arguments by position
        by_position(1, b=2)
        by_position(a=1)  # proven only by position
        inserted(1, 2, b=3)
        inserted(1, b=3)  # proven does not pass "a"
        optional(1)
        rest(1, 2, c=3)
        lost_default()  # proven "a"
        «→optional(1, 2, 3)  # proven»
        «→optional(1, a=2)  # proven both by position and by name»`,
    }));

  it('counts receivers, and checks constructors', () =>
    check({
      'lib.py': `
        class Base:
            def __init__(self, a«→, b»): pass
            def method(self, a=0«→, *, b»): pass
            def shrunk(self«, a=0→»): pass
            @classmethod
            def make(cls«→, a»): pass
            @staticmethod
            def plain(«→a»): pass
        class Same(Base): pass
        class Own(Base):
            def __init__(self):
                super().__init__(1)  # proven Base.__init__ requires
                Base.__init__(self, 1)  # proven
                Base.shrunk(self)
                self.shrunk(1)  # proven
                type(self).shrunk(self)`,
      'use.py': `
        from lib import Base, Same, Own
        Same(1)  # proven
        Own().method()  # proven
        Base.make()  # proven
        Base.plain()  # proven
        «→Base(1, 2).plain(1)»`,
    }));

  it('takes the fields of a dataclass or a named tuple as its parameters', () =>
    check({
      'lib.py': `
        from dataclasses import dataclass, field
        from typing import ClassVar, NamedTuple
        @dataclass(frozen=True)
        class Item:
            name: str
            «→price: int = field(repr=False)»
        @dataclass
        class Safe:
            «→count: ClassVar[int]»
            «→seen: bool = field(init=False)»
            «→tags: list = field(default_factory=list)»
            size: int = 0
        class Pair(NamedTuple):
            «left→first»: int
        «→@dataclass»
        class Converted:
            «def __init__(self, a): self.a = a→a: int»
        class Bare:
            «def __init__(self, a): pass→pass»`,
      'use.py': `
        from lib import *
        Item("a")  # proven does not pass "price"
        Safe(size=1)
        Pair(1)
        Pair(left=1)  # proven
        Converted(1)
        Bare(1)  # unproven Bare.__init__ was removed`,
    }));

  it('is unproven behind a decorator, a guess or an expected error, and silent on what was wrong before', () =>
    check({
      'lib.py': `
        import functools, outside
        @outside.inject
        def injected(a«→, b»): pass
        @functools.lru_cache
        def cached(a«→, b»): pass
        def wrong(a): «pass→return a»
        def callback(a«→, b»): pass
        if outside.WINDOWS:
            def variant(a«→, b»): pass
        else:
            def variant(a): pass
        class Cart:
            def add_coupon(self«→, code»): pass`,
      'use.py': `
        import pytest
        from lib import *
        injected(1)  # unproven may be allowed
        cached(1)  # proven
        variant(1)  # unproven
        wrong(«1, 2→1,2»)
        sorted([], key=callback)  # unproven passed as a value
        def pay(cart):
            cart.add_coupon()  # unproven may be a call of Cart.add_coupon
        «→with pytest.raises(TypeError):
            cached()»`,
    }));

  it("respects TypeScript's overloads, optional and void parameters, and proves nothing of JavaScript", () =>
    check({
      'lib.ts': `
        export function required(a: number«→, b: number») {}
        export const arrow = (a: number«, b: number→») => a;
        export function optional(a: number«→, b?: number, ...c: number[]») {}
        export function empty(«→a: void») {}
        export function over(a: number): void;
        «export function over(a: number, b: number): void;→»
        export function over(a: number, b?: number) {}
        export class Box { constructor(«→a: number») {} }
        export interface Port { send(a: number«→, b: number»): void }`,
      'plain.js': 'export function loose(a«→, b») {}',
      'use.ts': `
        import { required, arrow, optional, empty, over, Box, type Port } from './lib';
        import { loose } from './plain';
        required(1); // proven
        required(...([1, 2] as [number, number]));
        arrow(1, 2); // proven
        optional(1);
        empty(); // unproven
        over(1);
        over(1, 2); // proven
        new Box(); // proven
        class Sub extends Box { constructor() { super(); } } // proven
        export const send = (port: Port) => port.send(1); // proven
        export function replay(saved: Parameters<typeof required>, f: typeof required) {}
        console.log(required.length);
        loose(1); // unproven`,
      'caller.js': `
        import { required } from './lib';
        required(1); // unproven
        «→required();»`,
    }));

  it('finds an override that was left behind', () =>
    check({
      'shapes.py': `
        class Shape:
            def area(self«→, unit»): pass
            def draw(self«→, colour=None»): pass
            def move(self«, by→»): pass
        class Square(Shape):
            def area(self): pass  # proven Square.area overrides Shape.area
            def draw(self): pass  # unproven
            def move(self, by): pass  # proven requires "by"
        class Circle(Shape):
            def area(self«→, unit»): pass
            def draw(self, *args, **kwargs): pass`,
      'shapes.ts': `
        interface Shape { area(«→unit: string»): void; move(«by: number→»): void }
        export class Square implements Shape {
          area() {} // unproven
          move(by: number) {} // proven
        }`,
      'Shapes.java': `
        interface Shape { void area(«→int unit»); }
        class Square implements Shape {
          @Override public void area() {} // proven no longer implements Shape.area
        }
        class Circle implements Shape { @Override public void area(«→int unit») {} }`,
      'shapes.php': `
        <?php
        class Shape { function area(«→$unit = 1») {} }
        class Square extends Shape {
          function area() {} // proven
        }`,
      'go.mod': 'module shapes\n',
      'shapes.go': `
        package shapes
        type Shape interface { Area(«→unit int») int }
        type Square struct{}
        func (Square) Area() int { return 1 } // unproven`,
    }));

  it('is proven in the compiled languages', () =>
    check({
      'go.mod': 'module m\n',
      'a.go': `
        package m
        type T struct{}
        func (T) M(«→a int») {}
        func rest(a int«→, more ...int») {}
        func use(t T) {
          t.M() // proven
          rest(1)
          «→T.M(t, 1)»
        }`,
      'Cargo.toml': '[package]\nname = "m"\n',
      'src/lib.rs': `
        pub struct T;
        impl T { fn new(«→a: i32») -> T { T } fn m(&self«, a: i32→») {} }
        trait Run { fn run(&self«→, a: i32»); }
        impl Run for T {
          fn run(&self) {} // proven
        }
        pub fn go(t: T) {
          T::new(); // proven
          t.m(1); // proven
          «→T::m(&t);»
        }`,
      'A.java': `
        class A {
          A(«→int a») {}
          void m(int a«→, int b») {}
          void kept(int a«→, int b») {}
          «→void kept(int a) {}»
          void over() {}
          «void over(int a) {}→»
          void use() {
            m(1); // proven
            kept(1);
            over(1); // proven
            new A(); // proven
          }
        }`,
      'B.cs': `
        class B {
          void M(int «old→fresh», int b = 0) {}
          void Use() {
            M(1);
            M(old: 1); // proven "old"
          }
        }`,
      'k.kt': `
        fun named(«old→fresh»: Int = 0) {}
        fun block(a: Int = 0, «→b: Int = 1, »f: () -> Unit) {}
        fun use() {
          named(old = 1) // proven
          block { }
        }`,
      's.scala': `
        object S {
          def m(a: Int«→, b: Int»): Int = a
          def use(): Int = m(1) // proven
        }`,
      'c.c': `
        static int f(int a«→, int b») { return a; }
        int main(void) {
          return f(1); // proven
        }`,
      'p.cpp': `
        struct P { void m(int a«→, int b = 0»); void n(«→int a»); };
        void P::m(int a«→, int b») {}
        void P::n(«→int a») {}
        void use(P p) {
          p.m(1);
          p.n(); // proven
        }`,
    }));

  it('proves in the scripting languages only what is an error there', () =>
    check({
      'a.php': `
        <?php
        function more($a«→, $b») {}
        function fewer($a«, $b = 0→») {}
        more(1); // proven
        fewer(1, 2);
        fewer(1, b: 2); // proven`,
      'a.rb': `
        class A
          def more(a«→, b»); end
          def named(a, «old→fresh»: 1); end
          def hash(a, «b: 1→options = {}»); end
          def use
            more(1) # proven
            named(1, old: 2) # proven
            named(1)
            hash(1, b: 2)
          end
        end`,
      'G.groovy': `
        class G {
          void m(int a«→, int b») {}
          void use() {
            m(1) // unproven
          }
        }`,
      'a.sh': 'greet() { echo "$1«→ $2»"; }\ngreet a\n',
    }));

  it('cites the call, both signatures and the path, and keeps its id while other lines change', () =>
    reviewing(
      {
        'lib.py': 'def f(a«→, b»): pass\n',
        'use.py': 'from lib import f\ndef one():\n    f(1)\ndef two():\n    f(2)\n',
      },
      async (review) => {
        const broken = async (files) =>
          (await review(files)).findings.filter((it) => it.kind === 'broken-call');
        const [first, second] = await broken({});
        assert.deepEqual(
          first.evidence.map(({ revision, ...rest }) => ({ ...rest, isOld: revision !== undefined })),
          [
            { type: 'line', file: 'use.py', line: 3, text: 'f(1)', isOld: false },
            { type: 'line', file: 'lib.py', line: 1, text: 'def f(a, b): pass', isOld: false },
            { type: 'line', file: 'lib.py', line: 1, text: 'def f(a): pass', isOld: true },
            { type: 'path', symbols: ['use.py#one', 'lib.py#f'], isOld: false },
          ],
        );
        const left = await broken({
          'use.py': '\nfrom lib import f\ndef one():\n    f(1, 1)\ndef two():\n    f(2)\n',
        });
        assert.deepEqual(
          left.map(({ id, line }) => [id, line]),
          [[second.id, 6]],
        );
        assert.deepEqual(await broken({ 'lib.py': 'def f(a, b=0): pass\n' }), []);
      },
    ));
});
