import assert from 'node:assert/strict';
import { checkProblems } from './support';

const check = (files) => checkProblems('unused-parameter', files);

describe('unused parameters', () => {
  it('reports only signatures that are free to change, in Python', async () => {
    const problems = await check({
      'app.py': `
        import functools, outside
        def total(items, rate, currency): # found: medium
            """The rate and the currency."""
            return sum(items.rate, currency='rate')
        def marked(a, _b, *rest, **more): return a + 1
        def formatted(name): return f"hello {name}"
        def closure(n): return lambda: n
        def dynamic(a, b): return "{a}".format(**locals())
        def callback(event, context): return event + 1
        @outside.route
        def view(request, page): return page + 1
        class Plain:
            def __exit__(self, kind, error, trace): self.close(1)
            def scale(self, by, unit): return self.size * by # found
        class Parent:
            def load(self, path, mode): return open(path).read()
        class Child(Parent):
            def load(self, path, how): return path + how
        class Widget(outside.Widget):
            def paint(self, canvas, clip): canvas.fill(self.colour)
        total(1, 2, 3); marked(1, 2); formatted(1); closure(1); dynamic(1, 2); callback(1, 2); view(1, 2)
        outside.on(callback)
        Plain().scale(1, 2); Parent().load(1, 2); Child().load(1, 2); Widget().paint(1, 2)
      `,
    });
    const [{ message, column }] = problems;
    assert.deepEqual(
      [message, column],
      ['total never uses its parameters rate, currency; it has 1 call.', 18],
    );
  });

  const SAMPLES = {
    'main.ts': `
      function add(a: number, b: number) { return a + 1; } // found
      const twice = (a: number, b: number) => a * 2; // found
      function short(a: number) { return { a }; }
      function text(a: string) { return \`\${a}\`; }
      function later(a: number, b = a) { return b + 1; }
      function all(a: number) { return arguments.length; }
      function listener(event: string, extra: number) { return event + 1; }
      const typed: Handler = (request, reply) => request.path + 1;
      interface Store { get(key: string, fresh: boolean): string }
      class Memory { get(key: string, fresh: boolean) { return key + 'x' + key; } }
      class Service { constructor(private db: Store) { start(1); } }
      add(1, 2); twice(1, 2); short(1); text(''); later(1); all(1); on(listener); listener('', 1); typed(1, 2);
      new Service(new Memory()); new Memory().get('', true);`,
    'main.go': `
      package main
      import "context"
      type Store interface { Get(key string, fresh bool) string }
      type Memory struct{}
      func (m Memory) Get(key string, fresh bool) string { return key + "x" + key }
      func add(a, b int) int { return a + 1 } // found
      func keyed(k string) map[string]int { return map[string]int{k: 1} }
      func run(ctx context.Context, n int) int { return n + 1 }
      func main() { add(1, 2); keyed(""); run(nil, 1); Memory{}.Get("", true) }`,
    'src/main.rs': `
      struct Point;
      impl outside::Draw for Point { fn draw(&self, a: i32, b: i32) -> i32 { a + a * 2 } }
      fn add(a: i32, b: i32) -> i32 { a + 1 } // found
      fn show(name: &str) { println!("{name}"); }
      fn main() { add(1, 2); show(""); Point.draw(1, 2); }`,
    'Main.java': `
      class Main implements Outside {
        static int add(int a, int b) { return a + 1; } // found
        @Override public int run(int a, int c) { return a + a * 2; }
        public static void main(String[] args) { add(1, 2); new Main().run(1, 2); }
      }`,
    'Main.cs': `
      class Program {
        static int Add(int a, int b) => a + a * 2; // found
        static void Give(out int a) { a = 1 + 2; }
        static void Clicked(object sender, EventArgs e) { Add(1, 2); }
        static void Main(string[] args) { Clicked(null, null); Give(out var x); }
      }`,
    'main.c': `
      int add(int a, int b) { return a + 1; } // found
      int cast(int a, int c) { (void)c; return a; }
      int sometimes(int a, int d) {
      #ifdef LOUD
        log(d);
      #endif
        return a;
      }
      int main(int argc, char **argv) { return add(1, 2) + cast(1, 2) + sometimes(1, 2); }`,
    'main.cpp': `
      struct Box { int size; Box(int n) : size(n) { grow(1); } };
      int add(int a, int b) { return a + 1; } // found
      int main() { Box box(1); return add(1, 2); }`,
    'main.kt': `
      fun add(a: Int, b: Int) = a + 1 // found
      fun text(name: String) = "hello $name"
      fun String.apply(block: String.() -> Unit) { this.block() }
      fun main() { add(1, 2); text(""); "".apply { } }`,
    'main.scala': `
      object Main {
        def add(a: Int, b: Int): Int = a + a * 2 // found
        def text(name: String): String = s"hello $name" + 1
        def main(args: Array[String]): Unit = { add(1, 2); text("") }
      }`,
    'main.php': `
      <?php
      function add($a, $b) { return $a + 1; } // found
      function text($name) { return "hello {$name}"; }
      function packed($name) { return compact('name'); }
      add(1, 2); text(1); packed(1);`,
    'main.rb': `
      def add(a, b) # found
        a + 1
      end
      def text(name)
        "hello #{name}"
      end
      add(1, 2); text(1)`,
  };
  for (const [file, text] of Object.entries(SAMPLES)) it(`reads ${file}`, () => check({ [file]: text }));
});
