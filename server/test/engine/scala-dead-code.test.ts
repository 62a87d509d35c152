import assert from 'node:assert/strict';
import { mill, sbt } from '../../src/languages/scala/builds';
import { checkEdits } from '../support/edits';
import { checkCalls, checkDead } from '../support/engine';

describe('dead code in Scala', () => {
  it('reports what nothing reaches, and keeps what the compiler picks by its type', () =>
    checkDead({
      'build.sbt': 'enablePlugins(JavaAppPackaging)',
      'src/main/scala/app.scala': `
        trait Show[A] { def show(a: A): String }
        object Show {
          implicit val ofInt: Show[Int] = new Show[Int] { def show(a: Int) = digits(a) }
          given Show[String] with
            def show(a: String) = a
          given Show[Long] with { def show(a: Long) = "" }
          private def digits(a: Int) = ""
          def spare = 1 // dead: certain
        }
        object Conversions { implicit def widen(a: Int): String = "" }
        object Syntax {
          implicit class RichInt(a: Int) {
            def used = a
            def unused = a // dead: certain
          }
        }
        extension (text: String)
          def shout = text
          def whisper = text // dead: certain
        case class Unused(a: Int) // dead: certain
        case object Marker
        sealed trait Event
        case class Decoded(a: Int) extends Event // dead: likely
        def ping(): Unit = pong() // dead: certain
        def pong(): Unit = ping() // dead: certain
        def passed(a: Int) = a
        def byMacro() = 1 // dead: likely
        object Old extends App {
          import Conversions.widen
          import Syntax._
          outside.run(Marker, passed, q"byMacro()").used
        }
        object Plain { def main(args: Array[String]) = implicitly[Show[Int]].show(1) }
        @main def start() = outside.text.shout`,
    }));

  it('takes what is public for a library’s API', () =>
    checkDead({
      'build.sbt': 'publishTo := None',
      'src/main/scala/lib.scala': `
        package lib
        class Client private[lib] (port: Int) {
          def send() = 1
          private[lib] def peek() = 1 // dead: certain
        }
        object Client { def open() = 1 }`,
      'src/main/scala/package.scala': 'package object lib { def helper() = 1 }',
    }));

  it('names tests by their titles', async () => {
    const snapshot = await checkCalls({
      'src/test/scala/a.scala': `
        def total() = 1
        class A extends munit.FunSuite { test("adds".ignore) { total() } } // -> total
        class B extends AnyFlatSpec { "A cart" should "be empty" in { total() } } // -> total
        class C extends AnyWordSpec { "A cart" when { "new" in { } } }
        class D extends Specification { "it sums" >> { } }
        object E extends TestSuite { val tests = Tests { test("works") - total() } } // -> total`,
    });
    const tests = [...snapshot.graph.symbols()].filter((it) => it.kind === 'test');
    assert.deepEqual(
      tests.map((it) => it.qualifiedName),
      ['A.adds', 'B.be empty', 'C.A cart', 'C.A cart.new', 'D.it sums', 'E.tests.works'],
    );
    assert.deepEqual(snapshot.liveness.dead(), []);
  });
});

describe('builds of Scala', () => {
  it('reads sbt’s dependencies and main class', () => {
    const text =
      '// "a" % "b"\nlibraryDependencies += "org.typelevel" %% "cats-core" % "2"\nCompile / mainClass := Some("a.Main")';
    assert.deepEqual(sbt.read(text), {
      dependencies: ['org.typelevel:cats-core'],
      mainClasses: ['a.Main'],
      isProgram: true,
      isPublished: false,
    });
  });

  it('reads Mill’s dependencies, and that it publishes', () => {
    assert.deepEqual(
      mill.read('object a extends PublishModule { def mvnDeps = Seq(mvn"com.lihaoyi::geny::1") }'),
      {
        dependencies: ['com.lihaoyi:geny'],
        mainClasses: [],
        isProgram: false,
        isPublished: true,
      },
    );
  });
});

describe('an incremental index of Scala', () => {
  it('equals a fresh one after each edit', () =>
    checkEdits(
      {
        'cart.scala': 'package shop\nclass Cart\nobject Syntax',
        'main.scala':
          'package shop\nimport Syntax._\nobject Main { def run(cart: Cart) = { cart.pay; tax(); more.Tool.use() } }',
      },
      {
        'adding an implicit class': {
          'cart.scala':
            'package shop\nclass Cart\nobject Syntax { implicit class Rich(a: Cart) { def pay = 1 } }',
        },
        'adding a package object': { 'package.scala': 'package object shop { def tax() = 1 }' },
        'adding an inner package': { 'tool.scala': 'package shop.more\nobject Tool { def use() = 1 }' },
        'adding a member': {
          'cart.scala': 'package shop\nclass Cart { def pay = 1 }\nobject Syntax { def tax() = 2 }',
        },
        'deleting the package': { 'tool.scala': null },
      },
    ));
});
