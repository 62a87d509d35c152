import assert from 'node:assert/strict';
import { checkCalls, snapshotOf, symbolIn } from '../support/engine';

describe('Implicit calls', () => {
  it('finds the methods behind with, for and subscripts, only where the class is known', () =>
    checkCalls({
      'a.py': `
        class Rows:
            def __next__(self): pass
        class Table:
            def __enter__(self): pass
            def __exit__(self, *_): pass
            async def __aenter__(self): pass
            def __iter__(self) -> Rows: pass
            def __getitem__(self, key): pass
            def __setitem__(self, key, value): pass
            def __delitem__(self, key): pass
        class Sorted(Table):
            def __getitem__(self, key): pass
        async def use(table: Table, unknown, tables: list[Table]):
            with table: pass  # -> Table.__enter__?convention, Table.__exit__?convention
            async with table: pass  # -> Table.__aenter__?convention
            for row in table: pass  # -> Table.__iter__?convention, Rows.__next__?convention
            [row for row in table]  # -> Table.__iter__?convention, Rows.__next__?convention
            table[0]  # -> Table.__getitem__?convention, Sorted.__getitem__?dispatch
            table[0] = 1  # -> Table.__setitem__?convention
            del table[0]  # -> Table.__delitem__?convention
            with unknown: unknown[0]
            for it in tables: tables[0]
            Table[int]`,
    }));

  it('finds the methods behind operators and built-in functions, and their fallbacks', () =>
    checkCalls({
      'a.py': `
        class Money:
            def __add__(self, other): pass
            def __sub__(self, other): pass
            def __isub__(self, other): pass
            def __rmul__(self, other): pass
            def __neg__(self): pass
            def __eq__(self, other): pass
            def __contains__(self, other): pass
            def __len__(self): pass
            def __repr__(self): pass
        def rank(item): pass
        def use(a: Money, b: Money, items):
            a + b  # -> Money.__add__?convention
            a += b  # -> Money.__add__?convention
            a -= b  # -> Money.__isub__?convention
            2 * a  # -> Money.__rmul__?convention
            -a  # -> Money.__neg__?convention
            a != b  # -> Money.__eq__?convention
            1 not in a  # -> Money.__contains__?convention
            len(a)  # -> Money.__len__?convention
            str(a)  # -> Money.__repr__?convention
            sorted(items, key=rank)  # -> rank?convention
            map(rank, items)  # -> rank?convention
            a * 2, a is b, a in items, a < b
        def shadowed(a: Money, len):
            len(a)`,
    }));

  it('instantiates a class that is raised, and not an instance', () =>
    checkCalls({
      'a.py': `
        class Failure(Exception):
            def __init__(self): pass
        def bare(): raise Failure  # -> Failure?convention, Failure.__init__?convention
        def again(error: Failure): raise error`,
    }));

  it('finds iteration and disposal in TypeScript', () =>
    checkCalls({
      'a.ts': `
        class Lines {
          *[Symbol.iterator]() {}
          [Symbol.dispose]() {}
        }
        export async function use(lines: Lines, open: () => Lines, unknown) {
          for (const line of lines) {} // -> Lines.[Symbol.iterator]?convention
          [...lines]; // -> Lines.[Symbol.iterator]?convention
          using held = open(); // -> Lines.[Symbol.dispose]?convention
          await using later = open(); // -> Lines.[Symbol.dispose]?convention
          for (const key in lines) {}
          for (const line of unknown) {}
          ({ ...lines });
        }`,
    }));
});

describe('Functions as values', () => {
  it('calls the wrappers of a decorated function, and no other function of the same decorator', () =>
    checkCalls({
      'tools.py': `
        import functools
        def register(f): return f
        def retry(times) -> "Callable[[F], F]":
            def decorate(f):
                def attempt(): f()  # -> fetch?flow
                return functools.update_wrapper(attempt, f)
            return decorate`,
      'a.py': `
        from tools import register, retry
        @retry(3)  # -> retry, retry.decorate?flow
        def fetch(): pass
        @register  # -> register
        def one(): pass
        @register  # -> register
        def two(): pass
        def later(job): job()  # -> fetch?flow, retry.decorate.attempt?flow
        fetch()  # -> fetch, retry.decorate.attempt?flow
        one()  # -> one
        later(fetch)  # -> later`,
    }));

  it('follows a method through its decorator in TypeScript', () =>
    checkCalls({
      'a.ts': `
        function logged(method) {
          return function logging() { method(); }; // -> Shop.open?flow
        }
        class Shop {
          @logged // -> logged
          open() {}
          close() {}
        }
        export function use(shop: Shop) {
          shop.open(); // -> Shop.open, logged.logging?flow
          shop.close(); // -> Shop.close
        }`,
    }));

  it('hands arguments to what a variable holds, to __call__ and to an inherited constructor', () =>
    checkCalls({
      'a.py': `
        def one(): pass
        def two(): pass
        class Runner:
            def __init__(self, setup): setup()  # -> one?flow
            def __call__(self, job): job()  # -> two?flow
        def use(kind: type[Runner], runner: Runner):
            kind(one)  # -> Runner?flow, Runner.__init__?flow
            runner(two)  # -> Runner.__call__?convention`,
      'a.ts': `
        function ready() {}
        class Base { constructor(then: () => void) { then(); } } // -> ready?flow
        export class Derived extends Base { constructor() { super(ready); } } // -> Base.constructor`,
    }));

  it('follows what a generator yields', () =>
    checkCalls({
      'a.py': `
        def step(): pass
        def steps(): yield step
        def run():
            for it in steps():  # -> steps
                it()  # -> step?flow`,
    }));

  it('follows a keyword that no parameter takes to the field of its name', () =>
    checkCalls({
      'a.py': `
        import threading
        def shown(): pass
        def stored(): pass
        def elsewhere(): pass
        class Option:
            def __init__(self, callback=None): self.callback = callback
            def run(self): self.callback()  # -> shown?flow, stored?flow
        def option(**settings):
            settings.setdefault("callback", stored)
            return Option(**settings)  # -> Option, Option.__init__
        option(callback=shown)  # -> option
        threading.Timer(callback=elsewhere)`,
    }));
});

describe('Computed names', () => {
  it('takes the fixed prefix from a local variable that has one value', () =>
    checkCalls({
      'a.py': `
        class Visitor:
            def visit_call(self): pass
            def leave_call(self): pass
            def walk(self, kind):
                name = f"Visit_{kind}"
                getattr(self, name.lower())()  # -> Visitor.visit_call?convention
            def either(self, kind, leaving):
                name = "visit_" + kind
                if leaving: name = "leave_" + kind
                getattr(self, name)()`,
      'a.ts': `
        export class Panel {
          onClick() {}
          close() {}
          fire(event: string) {
            const name = 'on' + event;
            this[name](); // -> Panel.onClick?convention
          }
        }`,
    }));
});

describe('pytest fixtures', () => {
  it('gives a parameter the likely type of the nearest fixture, and calls that fixture', () =>
    checkCalls({
      'shop.py': `
        class Cart:
            def total(self): pass
        class Till:
            def ring(self): pass`,
      'tests/conftest.py': `
        import pytest
        from shop import Cart, Till
        @pytest.fixture
        def cart(): return Cart()  # -> Cart
        @pytest.fixture(name="till")
        def make_till(cart):  # -> cart?convention
            yield Till()  # -> Till`,
      'tests/test_shop.py': `
        import pytest
        def test_both(cart, till, tmp_path):  # -> cart?convention, make_till?convention
            cart.total()  # -> Cart.total?flow
            till.ring()  # -> Till.ring?flow
        @pytest.mark.parametrize("cart", [1])
        def test_given(cart): cart.total()  # -> Cart.total?name
        def helper(cart): cart.total()  # -> Cart.total?name
        class TestOwn:
            def test_own(self, till): pass  # -> TestOwn.till?convention
            @pytest.fixture
            def till(self): pass`,
    }));
});

describe('Guesses by name', () => {
  it('guesses at no constructor for a base from outside', () =>
    checkCalls({
      'a.py': `
        class Other:
            def __init__(self, text): pass
        class Failure(Exception):
            def __init__(self): super().__init__("failed")`,
    }));

  it('hardly trusts a name that the likely receiver gets from outside', async () => {
    const { graph } = await snapshotOf({
      'a.py': `
        import requests
        class Client(requests.Session): pass
        class Router:
            def post(self): pass
        def use(unknown, client=Client()):
            unknown.post()
            client.post()`,
    });
    const guesses = graph.callSitesIn('a.py').filter(({ name }) => name === 'post');
    assert.deepEqual(
      guesses.map(({ targets }) => targets.map((it) => it.confidence)),
      [[0.85], [0.14]],
    );
  });

  it('all but rules out a private member beside a public one, and keeps it alive', async () => {
    const snapshot = await snapshotOf({
      'a.ts': `
        export class Open { settle() {} }
        export class Closed { private settle() {} }
        function use(it) { it.settle(); }
        use([new Open(), new Closed()]);`,
    });
    const guesses = snapshot.graph.edgesFrom(symbolIn(snapshot, 'use'));
    assert.deepEqual(
      guesses.map(({ to, confidence }) => [to.qualifiedName, confidence]),
      [
        ['Open.settle', 0.85],
        ['Closed.settle', 0.024],
      ],
    );
    assert.deepEqual(snapshot.liveness.dead(), []);
  });
});

describe('Unions', () => {
  it('trusts each type of a receiver less, the more there are', async () => {
    const names = [...'ABCDEF'];
    const use = (count) => `def use${count}(it: ${names.slice(0, count).join(' | ')}): it.run(), it[0]`;
    const classes = names.map(
      (name) => `class ${name}:\n  def run(self): pass\n  def __getitem__(self, at): pass`,
    );
    const { graph } = await snapshotOf({ 'a.py': [...classes, ...[1, 2, 3, 6].map(use)].join('\n') });
    assert.deepEqual(
      graph.callSitesIn('a.py').map(({ targets }) => `${targets.length} at ${targets[0].confidence}`),
      ['1 at 1', '1 at 0.95', '2 at 0.8', '2 at 0.3', '3 at 0.5', '3 at 0.3', '6 at 0.16', '6 at 0.3'],
    );
  });
});

describe('Overrides', () => {
  it('is not certain of the declared class where a derived one is assigned with it', () =>
    checkCalls({
      'a.py': `
        class Field:
            def dump(self): pass
            def load(self): pass
        class Text(Field):
            def dump(self): pass
        def use():
            field: Field = Text()  # -> Text
            field.dump()  # -> Field.dump?flow, Text.dump?flow
            field.load()  # -> Field.load`,
    }));

  it('trusts one less when its base has code of its own, and least from a test', async () => {
    const { graph } = await snapshotOf({
      'shapes.ts': `
        export abstract class Shape { abstract area(); name() {} }
        export class Square extends Shape { area() {} name() {} }
        export const describe = (shape: Shape) => [shape.area(), shape.name()];`,
      'shapes.test.ts': `
        import { Shape } from './shapes';
        const check = (shape: Shape) => [shape.area(), shape.name()];`,
    });
    const doubted = (file) =>
      graph.callSitesIn(file).map(({ targets }) => targets.find((it) => !it.certain).confidence);
    assert.deepEqual(doubted('shapes.ts'), [0.95, 0.5225]);
    assert.deepEqual(doubted('shapes.test.ts'), [0.95, 0.2]);
  });
});
