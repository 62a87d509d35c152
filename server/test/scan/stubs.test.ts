import assert from 'node:assert/strict';
import { checkProblems } from './support';

describe('live stubs', () => {
  it('tells stubs from abstract methods, protocols, hooks and no-ops in Python', async () => {
    const problems = await checkProblems('stub', {
      'app.py': `
        from abc import ABC, abstractmethod
        from typing import Protocol
        def refund(order): # found: high
            """Pays it back."""
            raise NotImplementedError("refunds")
        def notify(order): # found: medium
            # TODO: send the mail
            return None
        def audit(order): # found: medium
            pass
        def never_called():
            raise NotImplementedError
        def noop(): pass
        def flush():
            """Does nothing: there is no buffer."""
        def on_done(): pass
        def checked(kind):
            if kind: return 1
            raise NotImplementedError
        class Shape(ABC):
            @abstractmethod
            def area(self): ...
            def name(self): raise NotImplementedError
            def before(self): pass
        class Square(Shape):
            def area(self): return 1
            def name(self): return 'square'
        class Reader(Protocol):
            def read(self): ...
        class Export:
            def pdf(self): # found: high
                raise NotImplementedError
            def seek(self):
                raise NotImplementedError("Exports do not support seeking")
        def show(shape: Shape, reader: Reader, done=on_done):
            shape.area(); shape.name(); shape.before(); reader.read(); done()
        if __name__ == '__main__':
            refund(1); notify(1); audit(1); noop(); flush(); on_done(); checked(1)
            show(Square(), None)
            Export().pdf(); Export().seek()
      `,
    });
    assert.equal(
      problems[0].message,
      'Export.pdf only fails as not implemented, and 1 live function calls it.',
    );
    assert.deepEqual(
      problems[0].related.items.map(({ line }) => line),
      [40],
    );
  });

  it('is never urgent when only a guess reaches it', async () => {
    const problems = await checkProblems('stub', {
      'app.js': `
        class Mailer {
          deliver() { throw new Error('not implemented'); } // found: medium
        }
        function helper() { throw new Error('TODO'); } // found: medium
        class Printer { emit() { helper(); } }
        function run(it) { it.deliver(); it.emit(); }
        globalThis.all = [new Mailer(), new Printer()];
        run(globalThis.chosen);
      `,
    });
    assert.deepEqual(
      problems.map(({ certain }) => certain),
      [false, false],
    );
  });

  it('leaves out what only tests reach', () =>
    checkProblems('stub', {
      'app.py': 'def _later():\n  raise NotImplementedError\n',
      'tests/test_app.py': 'from app import _later\ndef test_it():\n  _later()\n',
    }));

  const SAMPLES = {
    'main.ts': `
      function pay(): number { throw new Error('Not implemented yet'); } // found: high
      function fail(): never { throw new Error('no such account'); }
      const rate = () => { /* TODO */ return 0; }; // found: medium
      pay(); fail(); rate();`,
    'main.go': `
      package main
      func pay() int { panic("not implemented") } // found: high
      func fail() { panic("no such account") }
      func main() { pay(); fail() }`,
    'src/main.rs': `
      fn pay() -> i32 { todo!() } // found: high
      fn rate() -> i32 { unimplemented!() } // found: high
      fn fail() { unreachable!() }
      fn main() { pay(); rate(); fail(); }`,
    'Main.java': `
      class Main {
        static void pay() { throw new UnsupportedOperationException("Not implemented"); } // found: high
        static void add() { throw new UnsupportedOperationException(); } // found: medium
        static void seek() { throw new UnsupportedOperationException("A stream cannot seek"); }
        @Override public String toString() { throw new UnsupportedOperationException(); }
        public static void main(String[] args) { pay(); add(); seek(); new Main().toString(); }
      }`,
    'Main.cs': `
      class Program {
        static int Pay() => throw new NotImplementedException(); // found: high
        static void Add() { throw new NotSupportedException(); }
        static void Main() { Pay(); Add(); }
      }`,
    'main.c': `
      int pay(void) { /* TODO */ return 0; } // found: medium
      int zero(void) { return 0; }
      int main(void) { return pay() + zero(); }`,
    'main.cpp': `
      int pay() { throw std::logic_error("not implemented"); } // found: high
      int main() { return pay(); }`,
    'main.kt': `
      fun pay(): Int = TODO() // found: high
      fun main() { pay() }`,
    'main.scala': `
      object Main {
        def pay(): Int = ??? // found: high
        def main(args: Array[String]): Unit = { pay() }
      }`,
    'main.php': `
      <?php
      function pay() { throw new Exception('Not implemented'); } // found: high
      pay();`,
    'main.rb': `
      def pay # found: high
        raise NotImplementedError
      end
      pay()`,
  };
  for (const [file, text] of Object.entries(SAMPLES))
    it(`reads ${file}`, () => checkProblems('stub', { [file]: text }));
});
