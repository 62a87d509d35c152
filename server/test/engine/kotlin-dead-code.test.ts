import assert from 'node:assert/strict';
import { checkEdits } from '../support/edits';
import { checkCalls, checkDead } from '../support/engine';

const APPLICATION = { 'build.gradle.kts': 'plugins {\n  application\n}\n' };
const namesOf = (snapshot, kind) =>
  [...snapshot.graph.symbols()].filter((it) => it.kind === kind).map((it) => it.qualifiedName);

describe('dead code in Kotlin', () => {
  it('reports what nothing reaches, and keeps what the language calls', () =>
    checkDead({
      ...APPLICATION,
      'src/main/kotlin/app.kt': `
        import Limits.MOST
        object Limits { const val MOST = 1 }
        class Money : outside.Amount() {
          operator fun plus(other: Money) = this
          override fun round() = helper()
          private fun helper() {}
          private fun writeReplace() = this
          fun spare() {} // dead: certain
          val shown get() = 1 // dead: likely
          private val hidden get() = 1 // dead: certain
          companion object { const val ZERO = 0 }
        }
        class Unused { fun inside() {} } // dead: certain
        fun ping(): Unit = pong() // dead: certain
        fun pong(): Unit = ping() // dead: certain
        fun String.idle() = this // dead: certain
        fun String.onUnknown() = this
        fun page() = 1
        fun passed() {}
        private val inString get() = 1
        @Suppress("unused") fun forOthers() {} // dead: likely
        fun onlyTested() {} // dead: test-only
        class Holder { val page = page() }
        fun main() {
          outside.run(Money(), Holder(), MOST, ::passed, "$inString").onUnknown()
        }`,
      'src/test/kotlin/AppTest.kt': `
        import kotlin.test.*
        class AppTest {
          @BeforeTest fun prepare() {}
          @Test fun \`it works\`() = onlyTested()
          private fun leftOver() {} // dead: certain
        }`,
    }));

  it('takes what is public for a library’s API, and not what is internal', () =>
    checkDead({
      'build.gradle.kts': 'plugins {\n  `maven-publish`\n}\n',
      'src/commonMain/kotlin/lib.kt': `
        package lib
        class Client { fun send() = now(); internal fun peek() {} } // dead: certain
        fun Client.retry() {}
        internal expect fun now(): Long
        internal fun spare() {} // dead: certain`,
      'src/jvmMain/kotlin/lib.kt':
        'package lib\ninternal actual fun now() = clock()\nprivate fun clock() = 1L',
    }));

  it('applies Spring’s rules, and declares its routes', async () => {
    const snapshot = await checkDead({
      'build.gradle.kts': 'plugins {\n  id("org.springframework.boot")\n}\n',
      'src/main/kotlin/web.kt': `
        import org.springframework.web.bind.annotation.*
        const val PETS = "/pets"
        @RestController
        @RequestMapping("/api")
        class Pets {
          @GetMapping("$PETS/{id}") fun show(@PathVariable id: Int) = id
          @RequestMapping(value = ["/a", "/b"], method = [RequestMethod.POST]) fun save() {}
          private fun spare() {} // dead: certain
        }`,
    });
    const routes = snapshot.graph.symbolsOfKind('route').map((it) => it.name);
    assert.deepEqual(routes.sort(), ['GET /api/pets/:id', 'POST /api/a', 'POST /api/b']);
  });

  it('names kotest’s tests by their titles', async () => {
    const snapshot = await checkCalls({
      'src/test/kotlin/a.kt': `
        fun total() = 1
        class Strings : StringSpec({ "adds up" { total() } }) // -> total
        class Cart : DescribeSpec() {
          init { describe("a cart") { it("is empty").config(enabled = true) { total() } } } // -> total
        }
        class Free : FreeSpec({ "a group" - { "a test" { } } })`,
    });
    assert.deepEqual(namesOf(snapshot, 'test'), [
      'Strings.adds up',
      'Cart.a cart',
      'Cart.a cart.is empty',
      'Free.a group',
      'Free.a group.a test',
    ]);
  });
});

describe('Kotlin that its grammar misreads', () => {
  it('is read as the compiler reads it', () =>
    checkCalls({
      'a.kt': `
        annotation class Marked(val why: String = "")
        @Marked("a")
        @Deprecated("b")
        annotation class Other
        @Marked
        private fun first() {
          second() // -> second
        }
        @Marked
        private fun second() {
          val open = make<Box>(1) // -> make
          open.ready() && !make<Box>(2).ready() // -> Box.ready, make, Box.ready
        }
        fun <T> make(a: Int): T = TODO()
        class Box
        internal constructor(val a: Int) {
          val size
            @JvmName("size") get() = 1
          fun ready() = true
        }
        fun guard(a: Any) = when (a) {
          is Box if a.ready() -> 1 // -> Box.ready
          else -> 2
        }`,
    }));
});

describe('an incremental index of Kotlin', () => {
  const shop = (code) => `package shop\n${code}`;
  it('equals a fresh one after each edit', () =>
    checkEdits(
      {
        'cart.kt': shop('open class Base\nclass Cart : Base()\nfun build(block: () -> Unit) {}'),
        'main.kt': shop(
          'import more.*\nfun total() {}\nfun main() { Cart().pay(); build { total() }; Cart.make() }',
        ),
        'Use.java': 'package shop;\nclass Use { void run() { ToolsKt.tidy(); } }',
      },
      {
        'adding an imported extension': { 'more.kt': 'package more\nfun shop.Base.pay() {}' },
        'adding a nearer one': { 'near.kt': shop('fun Cart.pay() {}') },
        'giving the lambda a receiver': {
          'cart.kt': shop(
            'open class Base { fun total() {} }\nclass Cart : Base()\nfun build(block: Cart.() -> Unit) {}',
          ),
        },
        'adding a member and a companion': {
          'cart.kt': shop(
            'open class Base\nclass Cart { fun pay() {}\ncompanion object { fun make() {} }\n}',
          ),
        },
        'adding a file that Java names': { 'tools.kt': shop('fun tidy() {}') },
        'renaming it': { 'tools.kt': null, 'other.kt': shop('fun tidy() {}') },
      },
    ));
});
