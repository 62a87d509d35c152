import assert from 'node:assert/strict';
import { checkCalls, checkDead, snapshotOf } from '../support/engine';

describe('Groovy', () => {
  it('reads calls without brackets, closures, strings and the rest of its syntax', () =>
    checkCalls({
      'script.groovy': `
        #!/usr/bin/env groovy
        @Grab('a:b:1')
        import lib.Tools as Kit
        def say(text, loud = false) {}
        def twice(Closure work) {}
        say 'hello', true // -> say
        def (a, b) = [1, 2]
        twice { say "it is \${Kit.time()}, $a.b" } // -> twice, say, Tools.time
        twice({ -> say(/a\\/b \${a / b}/) }) // -> twice, say
        Map<String, List<Integer>> table = [one: [1], (a): 2..<5]
        for (key in table?.keySet()) say key ?: '''none''' // -> say
        switch (a) {
          case 1..3: say a as String; break // -> say
          default: say text: 1, other: 2 // -> say
        }
        try { a >>= 1 } catch (e) { say e } // -> say
        [1, 2]
          .collect { n -> say n } // -> say
        assert a !instanceof String : say(b) // -> say`,
      'other.groovy': "say 'its own functions are not here'",
      'lib/Tools.java': 'package lib; public class Tools { public static int time() { return 0; } }',
    }));

  it('is certain only where a type is written or made', () =>
    checkCalls({
      'Zoo.groovy': `
        trait Walks { void walk() {} }
        class Cat implements Walks { def purr() {}; void feed(String food) {}; void feed(Cat prey) {} }
        class Lion extends Cat { def purr() {} }
        class Zoo {
          def visit(Cat cat, pet, List<Lion> lions) {
            cat.walk() // -> Walks.walk
            cat.purr() // -> Cat.purr, Lion.purr?dispatch
            def made = new Lion() // -> Lion
            made.purr() // -> Lion.purr
            lions.each { it.purr() } // -> Lion.purr
            pet.walk() // -> Walks.walk?name
            def changing = new Lion() // -> Lion
            changing = pet
            changing.walk() // -> Walks.walk?name
            cat.feed 'fish' // -> Zoo.groovy#Cat.feed
            cat.feed pet // -> Zoo.groovy#Cat.feed?dispatch, Zoo.groovy#Cat.feed~2?dispatch
            pet.with { walk() } // -> Walks.walk?name
          }
        }`,
    }));

  it('knows the methods behind properties, operators and pointers', () =>
    checkCalls({
      'Money.java': `
        class Money {
          Money getHalf() { return null; }
          void setCents(int cents) {}
          Money plus(Money other) { return null; }
          void print() {}
        }`,
      'Purse.groovy': `
        class Purse {
          Money coins
          def run(work) {
            work() // -> Money.print?flow
          }
          def spend() {
            coins.half.print() // -> Money.getHalf?convention, Money.print
            coins.cents = 1 // -> Money.setCents?convention
            new Money(cents: 2) // -> Money, Money.setCents?convention
            coins + coins // -> Money.plus?convention
            run coins.&print // -> Purse.run, Money.print
          }
        }`,
      'Bank.java': 'class Bank { void f(Purse purse) { purse.getCoins().print(); } } // -> Money.print',
    }));

  it('is never certain of dead code, and keeps alive the Java that it may call', async () => {
    await checkDead({
      'build.gradle': "plugins { id 'application' }",
      'src/main/java/Shapes.java': `
        class Shape {}
        class Circle extends Shape {
          private void roll() {}
          int getRadius() { return 0; }
          void spin() {}
          void melt() {} // dead: certain
        }`,
      'src/main/groovy/Start.groovy': `
        class Start {
          static void main(args) {
            Shape shape = new Circle()
            shape.roll()
            println shape.radius
            Object anything = shape
            anything.spin()
          }
          def methodMissing(String name, args) {}
          private void unused() {} // dead: likely
        }`,
    });
  });

  it('passes over a line that makes no sense, and keeps the rest', async () => {
    const snapshot = await snapshotOf({
      'A.groovy': 'class A {\n  def f() {\n    1 + * ) 2\n    g()\n  }\n  def g() { "open\n  }\n',
    });
    assert.deepEqual(snapshot.files.get('A.groovy').errorLines, [3, 6, 7]);
    const calls = snapshot.graph.callSitesIn('A.groovy').flatMap(({ targets }) => targets);
    assert.deepEqual(
      calls.map(({ symbol }) => symbol.qualifiedName),
      ['A.g'],
    );
  });

  it('skips a file that is nested too deeply, and says so', async () => {
    const snapshot = await snapshotOf({ 'deep.groovy': `x = ${'[\n'.repeat(5000)}` });
    assert.match(snapshot.files.get('deep.groovy').skipped, /nested more than 500 levels/);
  });
});
