import { checkCalls } from '../support/engine';

describe('calls in Kotlin', () => {
  it('follows packages, imports and aliases', () =>
    checkCalls({
      'lib/a.kt': `
        package shop.lib
        fun total() = 1
        fun tax() = 2
        private fun hidden() = 3
        object Prices { fun round() = 4 }
        class Cart { class Line }`,
      'lib/b.kt': `
        package shop.more
        fun extra() = 1
        fun total() = 2`,
      'main.kt': `
        package shop
        import shop.lib.total
        import shop.lib.tax as levy
        import shop.lib.Prices.round
        import shop.lib.Cart
        import shop.more.*
        import outside.near
        fun main() {
          total() // -> lib/a.kt#total
          levy() // -> tax
          round() // -> Prices.round
          extra() // -> extra
          shop.more.total() // -> lib/b.kt#total
          Cart.Line() // -> Cart.Line
          shop.lib.hidden()
          println(!check2<Cart>(1)) // -> check2
          "a \${extra()}" // -> extra
        }
        fun <T> check2(a: Int) = true`,
    }));

  it('knows a receiver whose type is written or inferred', () =>
    checkCalls({
      'a.kt': `
        class Line { fun price() = 1 }
        data class Cart(val first: Line, val lines: List<Line>, val byName: Map<String, Line>) {
          val last by lazy { lines.last() }
          fun pick() = first
        }
        class Box<T>(val item: T)
        typealias Basket = Cart
        fun sum(cart: Basket?, box: Box<Line>) {
          cart!!.first.price() // -> Line.price
          cart.pick().price() // -> Cart.pick, Line.price
          cart.last.price() // -> Line.price
          cart.copy(first = box.item).first.price() // -> Line.price
          for (line in cart.lines) line.price() // -> Line.price
          cart.lines.filter { it.price() > 0 }.first().price() // -> Line.price, Line.price
          cart.byName["a"]?.let { line -> line.price() } // -> Line.price
          for ((_, line) in cart.byName) line.price() // -> Line.price
          val (head) = cart
          head.price() // -> Line.price
          Box(head).item.price() // -> Box, Line.price
          cart.lines.forEach { run { it.price() } } // -> Line.price
        }`,
    }));

  it('chooses overloads by types, names and defaults', () =>
    checkCalls({
      'a.kt': `
        fun put(a: Int) {}
        fun put(a: Long) {}
        fun put(text: String, times: Int = 1, done: () -> Unit = {}) {}
        class Box(val size: Int) {
          constructor(name: String) : this(name.length)
          constructor() : this("") // -> a.kt#Box.constructor
        }
        fun Box(a: Int, b: Int) = Box(a + b) // -> a.kt#Box
        fun main() {
          put(1) // -> a.kt#put
          put(1L) // -> a.kt#put~2
          put(times = 2, text = "a") // -> a.kt#put~3
          put("a") { } // -> a.kt#put~3
          put(outside.value) // -> a.kt#put?dispatch, a.kt#put~2?dispatch, a.kt#put~3?dispatch
          Box("a") // -> a.kt#Box, a.kt#Box.constructor
          Box(1, 2) // -> a.kt#Box~2
        }`,
    }));

  it('prefers members to extensions, and extensions of nearer types', () =>
    checkCalls({
      'a.kt': `
        open class Shape { fun area() = 1 }
        class Circle : Shape() // -> Shape
        fun Shape.area(scale: Int) = area() * scale // -> Shape.area
        fun Shape.label() = "shape"
        fun Circle.label() = "circle"
        fun String.shout() = this
        val Shape.twice get() = area(2) // -> area
        fun main(circle: Circle, shape: Shape) {
          circle.area() // -> Shape.area
          circle.area(3) // -> area
          circle.label() // -> a.kt#label~2
          shape.label() // -> a.kt#label
          "a".shout().shout() // -> shout, shout
          circle.twice // -> twice
          outside.value().shout() // -> shout?dispatch
        }`,
      'b.kt': 'package other\nfun String.whisper() = this',
    }));

  it('gives a lambda its receiver, and doubts what an unseen receiver could hide', () =>
    checkCalls({
      'a.kt': `
        import outside.page
        class Html { fun body(block: Body.() -> Unit) = Body().block() } // -> Body
        class Body { fun text() {} }
        fun html(block: Html.() -> Unit) = Html().apply(block) // -> Html
        fun text() {}
        fun main(body: Body) {
          html { // -> html
            text() // -> text
            body { text() } // -> Html.body, Body.text
          }
          with(body) { text() } // -> Body.text
          body.apply { this.text() }.text() // -> Body.text, Body.text
          body.also { text() } // -> text
          page { text() } // -> text?dispatch, Body.text?name
          outside.Builder().apply { text() } // -> text?dispatch, Body.text?name
        }`,
    }));

  it('reaches companions, objects and enumerations', () =>
    checkCalls({
      'a.kt': `
        open class Base { companion object { fun shared() {} } }
        class User private constructor() : Base() { // -> Base
          fun save() { create(); shared() } // -> User.Factory.create, Base.Companion.shared
          companion object Factory { fun create() = User() } // -> User
        }
        fun User.Factory.guest() = create() // -> User.Factory.create
        object Log { fun write() {} }
        enum class Level { LOW { override fun weight() = 0 }, HIGH; open fun weight() = 1 }
        fun main() {
          User.create().save() // -> User.Factory.create, User.save
          User.guest() // -> guest
          Log.write() // -> Log.write
          Level.valueOf("LOW").weight() // -> Level.weight, Level.LOW.weight?dispatch
        }`,
    }));

  it('dispatches to overrides, of properties too', () =>
    checkCalls({
      'a.kt': `
        interface Store { val size: Int; fun load(key: String) }
        open class Disk : Store {
          override val size get() = 1
          override fun load(key: String) {}
        }
        class Cached(inner: Store) : Store by inner {
          fun warm() = load("a") // -> Store.load
        }
        class Fast : Disk() { // -> Disk
          override fun load(key: String) = super.load(key) // -> Disk.load
        }
        fun read(store: Store) {
          store.load("a") // -> Store.load, Disk.load?dispatch, Fast.load?dispatch
          store.size // -> Disk.size?dispatch
          Disk().load("a") // -> Disk, Disk.load
        }`,
    }));

  it('follows smart casts as far as they hold', () =>
    checkCalls({
      'a.kt': `
        sealed interface Node
        class Leaf : Node { fun show() = true }
        class Branch : Node { fun show() = true }
        fun visit(node: Leaf) {}
        fun visit(node: Node) {
          when (node) {
            is Leaf -> visit(node) // -> a.kt#visit
            is Branch -> node.show() // -> Branch.show
          }
          visit(node) // -> a.kt#visit~2
          if (node is Leaf && node.show()) return // -> Leaf.show
          if (node !is Branch) return
          node.show() // -> Branch.show
        }
        fun Node.own() = this is Leaf && show() // -> Leaf.show`,
    }));

  it('links operators, infix calls, delegates and invoke', () =>
    checkCalls({
      'a.kt': `
        class Money {
          operator fun plus(other: Money) = this
          operator fun get(at: Int) = this
          operator fun set(at: Int, value: Money) {}
          operator fun contains(a: Int) = true
          operator fun invoke() = this
          operator fun component1() = this
          operator fun getValue(owner: Any?, property: Any?) = this
          infix fun over(other: Money) = this
          fun show() {}
        }
        operator fun Money.unaryMinus() = this
        fun main(a: Money) {
          (a + a).show() // -> Money.plus?convention, Money.show
          a[0] = -a[1] // -> Money.set?convention, Money.get?convention, unaryMinus?convention
          val has = 1 in a // -> Money.contains?convention
          a().show() // -> Money.invoke, Money.show
          val (b) = a // -> Money.component1?convention
          val c by b // -> Money.getValue?convention
          c over a // -> Money.over
          outside.value + 1
        }`,
    }));

  it('runs accessors where a property is read or written', () =>
    checkCalls({
      'a.kt': `
        class Account {
          var balance: Int = 0
            get() = field
            set(value) { field = value }
        }
        fun main(account: Account) {
          account.balance = 1 // -> a.kt#Account.balance~2
          println("$account \${account.balance}") // -> a.kt#Account.balance
        }`,
    }));

  it('follows functions as values, and guesses by name on unknown receivers', () =>
    checkCalls({
      'a.kt': `
        class Job(val work: () -> Unit) { fun finish() {} }
        fun tidy() {}
        fun twice(action: () -> Unit) = action() // -> tidy?flow
        fun main(all: List<Job>) {
          twice(::tidy) // -> twice, tidy
          all.forEach(Job::finish) // -> Job.finish
          outside.make().finish() // -> Job.finish?name
          fun local() {}
          local() // -> main.local
        }`,
    }));

  it('pairs expect with actual, and lets a platform see its own', () =>
    checkCalls({
      'src/commonMain/kotlin/a.kt': `
        expect fun now(): Long // -> src/jvmMain/kotlin/a.kt#now?convention
        expect class Clock() { fun tick() }
        fun common(clock: Clock) {
          now() // -> src/commonMain/kotlin/a.kt#now
          clock.tick() // -> src/commonMain/kotlin/a.kt#Clock.tick, src/jvmMain/kotlin/a.kt#Clock.tick?dispatch
        }`,
      'src/jvmMain/kotlin/a.kt': `
        actual fun now() = 1L
        actual class Clock { actual fun tick() {} }`,
      'src/jvmTest/kotlin/a.kt': `
        fun check(clock: Clock) {
          now() // -> src/jvmMain/kotlin/a.kt#now
          clock.tick() // -> src/jvmMain/kotlin/a.kt#Clock.tick
        }`,
    }));

  it('keeps what a script declares to itself', () =>
    checkCalls({
      'a.main.kts': 'fun greet() {}\ngreet() // -> greet',
      'b.kt': 'fun other() = greet()',
    }));

  it('calls Java, and is called by it', () =>
    checkCalls({
      'shop/Pet.java': `
        package shop;
        public class Pet {
          public Owner getOwner() { return null; }
          public void setOwner(Owner owner) {}
          public boolean isOld() { return true; }
          public static Pet find(String name) { return null; }
          void use(Owner owner) {
            owner.getPet().isOld(); // -> Owner.pet, Pet.isOld
            Owner.create(); // -> Owner.Companion.create
            Owner.Companion.guest(); // -> Owner.Companion.guest
            Registry.INSTANCE.clear(); // -> Registry.clear
            OwnersKt.greet(owner); // -> greet
            Named.helper(); // -> helper
          }
        }`,
      'shop/owners.kt': `
        package shop
        class Owner {
          val pet get() = Pet.find("a") // -> Pet.find
          companion object {
            @JvmStatic fun create() {}
            fun guest() {}
          }
        }
        object Registry { fun clear() {} }
        fun Owner.greet() {
          pet.owner = this // -> Owner.pet, Pet.setOwner
          pet.owner.pet.isOld // -> Owner.pet, Pet.getOwner, Owner.pet, Pet.isOld
        }`,
      'shop/more.kt': '@file:JvmName("Named")\npackage shop\nfun helper() {}',
    }));
});
