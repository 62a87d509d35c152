import assert from 'node:assert/strict';
import { checkCalls, snapshotOf } from '../support/engine';

describe('Python scopes and imports', () => {
  it('follows absolute, relative, aliased and star imports', () =>
    checkCalls({
      'pkg/__init__.py': `from . import tools\nfrom .core import *`,
      'pkg/core.py': `__all__ = ["listed"]\ndef listed(): pass\ndef unlisted(): pass`,
      'pkg/tools.py': `def tool(): pass\ndef _hidden(): pass`,
      'pkg/sub/__init__.py': ``,
      'pkg/sub/deep.py': `
        from .. import tools
        from ..tools import *
        def deep():
            tools.tool()  # -> tool
            tool()  # -> tool
            _hidden()`,
      'main.py': `
        import pkg.sub.deep
        import pkg.tools as t
        from pkg import listed as renamed
        pkg.sub.deep.deep()  # -> deep
        t._hidden()  # -> _hidden
        renamed()  # -> listed
        pkg.unlisted()`,
    }));

  it('applies the rules of function, class and comprehension scopes', () =>
    checkCalls({
      'a.py': `
        import os
        def f(): pass
        def join(): pass
        def local():
            f()
            f = 1
        def parameter(f): f()
        def comprehension(items):
            [f() for f in items]
            f()  # -> f
        class A:
            value = f()  # -> f
            def f(self):
                f()  # -> f
        os.path.join()
        "".join()`,
    }));

  it('is uncertain between the branches that define a name, and certain of a later definition', () =>
    checkCalls({
      'a.py': `
        import sys
        if sys.platform == "win32":
            def clear(): pass
        else:
            def clear(): pass
        try:
            from fast import loads
        except ImportError:
            def loads(): pass
        def twice(): pass
        def twice(): pass
        def use():
            clear()  # -> a.py#clear?dispatch, a.py#clear~2?dispatch
            loads()  # -> loads?dispatch
            twice()  # -> a.py#twice~2`,
    }));

  it('makes one symbol of overloads, and reads type parameters with defaults', () =>
    checkCalls({
      'a.py': `
        from typing import overload
        class A[T = dict[str, int], U = int]:
            def a(self): pass
        class B:
            def b(self): pass
        @overload
        def make() -> A: ...
        @overload
        def make(kind: str) -> B: ...
        def make(kind=None): pass
        make().a()  # -> make, A.a
        make("b").b()  # -> make, B.b`,
    }));

  it('knows tests by their file and their name', async () => {
    const code = `def test_a(): pass\nclass TestB:\n    def test_c(self): pass\n    def helper(self): pass`;
    const { graph } = await snapshotOf({ 'test_x.py': code, 'x.py': code });
    const tests = [...graph.symbols()].filter(({ kind }) => kind === 'test').map(({ id }) => id);
    assert.deepEqual(tests, ['test_x.py#test_a', 'test_x.py#TestB.test_c']);
  });
});

describe('Python receivers', () => {
  it('is certain where the type is written down', () =>
    checkCalls({
      'animals.py': `
        class Cat:
            def speak(self): pass
            def __enter__(self) -> "Dog": pass
        class Dog:
            def speak(self): pass`,
      'a.py': `
        import typing as t
        from animals import Cat, Dog
        class Home:
            guest: t.Optional[Dog] = None
            def __init__(self, dog: "Dog | None"):
                self.cat = Cat()  # -> Cat
                self.dog = dog
            @property
            def pet(self) -> Cat: pass
            async def later(self) -> Dog: pass
            async def all(self, cats: list[Cat], dogs: t.Dict[str, Dog], other):
                self.guest.speak()  # -> Dog.speak
                self.cat.speak()  # -> Cat.speak
                self.dog.speak()  # -> Dog.speak
                self.pet.speak()  # -> Home.pet, Cat.speak
                (await self.later()).speak()  # -> Home.later, Dog.speak
                for cat in sorted(cats): cat.speak()  # -> Cat.speak
                for name, dog in dogs.items(): dog.speak()  # -> Dog.speak
                with self.cat as entered: entered.speak()  # -> Dog.speak, Cat.__enter__?convention
                t.cast(Cat, other).speak()  # -> Cat.speak`,
    }));

  it('follows the method resolution order', () =>
    checkCalls({
      'a.py': `
        from outside import View
        class Base:
            def __init__(self): pass
            def run(self): pass
        class Left(Base): pass
        class Right(Base):
            def run(self):
                super().run()  # -> Base.run
        class Both(Left, Right):
            @classmethod
            def create(cls):
                return cls()  # -> Both, Base.__init__
        class Behind(View, Base): pass
        def use(left: Left, behind: Behind):
            Both.create().run()  # -> Both.create, Right.run
            left.run()  # -> Base.run, Right.run?dispatch
            behind.run()  # -> Base.run?flow, Right.run?name
            Base.run(left)  # -> Base.run`,
    }));

  it('is uncertain when narrowed or reassigned, and guesses only where the arguments fit', () =>
    checkCalls({
      'a.py': `
        class A:
            def run(self): pass
        class B:
            def run(self, how): pass
        class SubA(A):
            def run(self): pass
        def narrowed(x: A):
            if isinstance(x, SubA):
                x.run()  # -> A.run?flow, SubA.run?flow
        def reassigned():
            x = SubA()  # -> SubA
            x = B()  # -> B
            x.run()  # -> SubA.run?flow, B.run?flow
        def unknown(x):
            x.run(how=1)  # -> B.run?name`,
    }));

  it('dispatches through protocols, and to properties that a subclass assigns to', () =>
    checkCalls({
      'a.py': `
        from typing import Protocol
        class Sized(Protocol):
            def size(self): ...
            def name(self): ...
        class Fits:
            def size(self): pass
            def name(self): pass
        class Misfit:
            def size(self): pass
        class Base:
            @property
            def level(self): pass
            @level.setter
            def level(self, value): pass
        class Sub(Base):
            def reset(self, it: Sized):
                self.level = 0  # -> a.py#Base.level~2
                print(self.level)  # -> a.py#Base.level
                it.size()  # -> Sized.size, Fits.size?dispatch`,
    }));

  it('takes the members of an enumeration for its instances', () =>
    checkCalls({
      'a.py': `
        import enum
        class Colour(enum.Enum):
            RED = 1
            def describe(self): pass
        Colour.RED.describe()  # -> Colour.describe`,
    }));

  it('follows functions as values, callable objects and computed names', () =>
    checkCalls({
      'a.py': `
        def timed(function):
            def wrapper():
                function()  # -> slow?flow
            return wrapper
        @timed  # -> timed
        def slow(): pass
        def done(): pass
        class Job:
            def __init__(self, *, callback):
                self.callback = callback
            def __call__(self):
                self.callback()  # -> done?flow
            def visit(self, kind):
                getattr(self, "visit_" + kind)()  # -> Job.visit_name?convention
            def visit_name(self): pass
        class Unrelated:
            def visit_other(self): pass
        def use():
            job = Job(callback=done)  # -> Job, Job.__init__
            job()  # -> Job.__call__?convention`,
    }));
});
