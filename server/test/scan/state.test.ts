import assert from 'node:assert/strict';
import { checkProblems } from './support';

const notesOf = ({ related }) => related.items.map(({ note }) => note);

describe('loops through globals', () => {
  const check = (files) => checkProblems('global-loop', files);

  it('follows data from function to function, and across files', async () => {
    const [loop] = await check({
      'state.py': 'price = 1 # found: medium\ndemand = []\n',
      'market.py': `
        import state
        from state import demand
        def reprice():
            state.price = len(demand)
        def order():
            demand.append(state.price)
        def report():
            print(state.price)
      `,
    });
    assert.equal(loop.message, 'reprice, order feed each other through the mutable globals price, demand.');
    assert.deepEqual(notesOf(loop), [
      'reprice reads demand and writes price',
      'order reads price and writes demand',
    ]);
  });

  it('finds no loop in one-way flow, a cache, locals, instances or separate fields', () =>
    check({
      'app.py': `
        import outside
        level, seen, cache = 0, [], {}
        log, options = outside.logger(), outside.options()
        def set_level(n):
            global level
            level = n
        def reset():
            global level
            level = 0
        def note(): seen.append(level)
        def note_again(): seen.append(1)
        def cached(key):
            if key not in cache: cache[key] = 1
            return cache[key]
        def shadow():
            level = len(seen)
            return level
        def warn(): log.add(log.level)
        def fail(): log.add(log.level)
        def wide(): options.width = options.width + 1
        def tall(): options.height = options.height + 1
        class Counter:
            count = 0
            def up(self): self.count += 1
            def down(self): self.count -= 1
      `,
    }));

  const SAMPLES = {
    'a.ts': 'let a = 0; // found\nlet b = 0;\nfunction f() { a = b + 1; }\nfunction g() { b = a * 2; }',
    'b.ts':
      'const s = { a: 0, b: 0 }; // found\nfunction f() { s.a = s.b + 1; }\nfunction g() { s.b = s.a * 2; }',
    'a.py': 'n = 0 # found: low\ndef f():\n  global n\n  n += 1\ndef g():\n  global n\n  n = n * 2',
    'a.go':
      'package a\nvar a int // found\nvar b = map[int]int{}\nfunc f() { a = b[0] }\nfunc g() { b[0] = a }',
    'src/lib.rs':
      'static mut A: i32 = 0; // found\nstatic B: Mutex<i32> = Mutex::new(0);\nfn f() { unsafe { A = *B.lock().unwrap(); } }\nfn g() { *B.lock().unwrap() = unsafe { A }; }',
    'A.java':
      'class A {\nstatic int a; // found\nstatic int b;\nint c;\nvoid f() { a = b; c++; }\nvoid g() { b = a; c++; } }',
    'A.cs': 'class A {\nstatic int a; // found\nstatic int b;\nvoid F() { a = b; }\nvoid G() { A.b = a; } }',
    'a.c': 'int a; // found\nint b[2];\nvoid f(void) { a = b[0]; }\nvoid g(void) { b[0] = a; }',
    'a.kt': 'var a = 0 // found\nvar b = 0\nfun f() { a = b }\nfun g() { b = a }',
    'b.kt': 'class B {\n@JvmField var n = 0\nfun f() { n++ }\nfun g() { n-- }\n}',
    'a.vue': '<script setup>\nlet n = 0;\nfunction f() { n++; }\nfunction g() { n--; }\n</script>',
    'a.scala':
      'object A {\nvar a = 0 // found\nvar b = 0\ndef f(): Unit = { a = b }\ndef g(): Unit = { b += a }\n}',
    'a.php':
      '<?php class A {\nstatic $a; // found\nstatic $b;\nfunction f() { self::$a = self::$b; }\nfunction g() { self::$b = self::$a; } }',
  };
  for (const [file, text] of Object.entries(SAMPLES)) it(`reads ${file}`, () => check({ [file]: text }));
});

describe('switches on one enum', () => {
  const check = (files) => checkProblems('enum-switch', files);

  it('lists each place, with the members that it lacks', async () => {
    const [found] = await check({
      'kind.ts': 'export enum Kind { A, B, C } // found\nexport enum Other { A, B }',
      'use.ts': `
        import { Kind, Other } from './kind';
        function all(k) { switch (k) { case Kind.A: case Kind.B: case Kind.C: return 1; } }
        function some(k) { switch (k) { case Kind.A: return 1; case Kind.B: return 2; } }
        function rest(k) { switch (k) { case Kind.A: case Kind.B: return 1; default: return 2; } }
        function chain(k) { if (k === Kind.A) return 1; else if (k === Kind.C) return 2; }
        function single(k) { if (k === Kind.A) return 1; }
        function other(k) { switch (k) { case Other.A: return 1; case Other.B: return 2; } }
      `,
    });
    assert.equal(found.certain, true);
    assert.deepEqual(notesOf(found), [
      'all names all 3',
      'some names 2 of 3, with no default for C',
      'rest names 2 of 3',
      'chain names 2 of 3',
    ]);
  });

  const twice = (code) => `${code}\n${code.replace(/\bf\b/, 'g')}`;
  const SAMPLES = {
    'a.py': `from enum import Enum\nclass K(Enum): # found\n  A = 1\n  B = 2\ndef f(k):\n  match k:\n    case K.A: return 1\n    case K.B: return 2\ndef g(k):\n  if k is K.A: return 1\n  elif k == K.B: return 2`,
    'a.go': `package a\ntype K int // found\nconst (\nA K = iota\nB\n)\n${twice('func f(k K) { switch k { case A: x()\ncase B: y() } }')}`,
    'src/lib.rs': `enum K { A, B(i32) } // found\n${twice('fn f(k: K) -> i32 { match k { K::A => 1, K::B(n) => n } }')}`,
    'A.java': `enum K { A, B } // found\nclass U {\n${twice('int f(K k) { switch (k) { case A: return 1; case B: return 2; } }')} }`,
    'A.cs': `enum K { A, B } // found\nclass U {\n${twice('int f(K k) => k switch { K.A => 1, K.B => 2 };')} }`,
    'a.c': `typedef enum { A, B } K; // found\n${twice('int f(K k) { switch (k) { case A: return 1; case B: return 2; } }')}`,
    'a.cpp': `enum class K { A, B }; // found\n${twice('int f(K k) { switch (k) { case K::A: return 1; case K::B: return 2; } }')}`,
    'a.kt': `enum class K { A, B } // found\n${twice('fun f(k: K) = when (k) {\nK.A -> 1\nK.B -> 2\n}')}`,
    'a.php': `<?php enum K { case A; case B; } // found\n${twice('function f($k) { return match ($k) { K::A => 1, K::B => 2 }; }')}`,
  };
  for (const [file, text] of Object.entries(SAMPLES)) it(`reads ${file}`, () => check({ [file]: text }));

  it("leaves out the switches in an enum's own methods", () =>
    check({
      'src/lib.rs': `enum K { A, B }\nimpl K {\n${twice('fn f(&self) -> i32 { match self { K::A => 1, K::B => 2 } }')} }`,
    }));
});
