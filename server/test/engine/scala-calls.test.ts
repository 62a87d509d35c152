import { checkCalls } from '../support/engine';

describe('calls in Scala', () => {
  it('follows packages, package objects, imports and exports', () =>
    checkCalls({
      'lib.scala': `
        package shop.lib
        object Prices { def round(a: Int) = a; def floor(a: Int) = a; def ceil(a: Int) = a }
        object Other { def ceil(a: Int) = a }
        object Facade { export Prices.round as nearest; export Other.* }`,
      'package.scala': 'package object shop { def tax() = 1 }',
      'top.scala': 'package shop\ndef fee() = 1',
      'main.scala': `
        package shop
        package app
        import lib.Other._
        import lib.Prices.{round => nearest, ceil => _, _}
        object Main {
          def run(): Unit = {
            tax() + fee() // -> shop.tax, fee
            nearest(1) // -> Prices.round
            floor(1) // -> Prices.floor
            ceil(1) // -> Other.ceil
            _root_.shop.lib.Facade.nearest(1) // -> Prices.round
            lib.Facade.ceil(1) // -> Other.ceil
            later() // -> Main.run.later
            def later() = 1
          }
        }`,
    }));

  it('knows a receiver whose type is written or inferred', () =>
    checkCalls({
      'a.scala': `
        class Line { def price = 1 }
        case class Cart(first: Line, lines: List[Line], spare: Option[Line]) { def pick() = first }
        object Main {
          def twice[A](a: A)(f: A => Int)(implicit n: Int) = f(a)
          def sum(cart: Cart, byName: Map[String, Line]) = {
            cart.pick().price // -> Cart.pick, Line.price
            cart.pick.price // -> Cart.pick, Line.price
            cart.copy(spare = None).first.price // -> Line.price
            cart.lines.filter(_.price > 0).head.price // -> Line.price, Line.price
            cart.lines.foldLeft(0) { (all, line) => line.price } // -> Line.price
            byName.foreach { case (_, line) => line.price } // -> Line.price
            for (line <- cart.lines; other <- cart.spare) yield other.price // -> Line.price
            twice(cart.first) { _.price } // -> Main.twice, Line.price
            cart match {
              case Cart(line, _, Some(spare)) => line.price + spare.price // -> Line.price, Line.price
            }
            (cart: Any) match { case line: Line => line.price } // -> Line.price
          }
        }`,
    }));

  it('calls apply, unapply and update, and makes classes', () =>
    checkCalls({
      'a.scala': `
        case class User(id: Int) { def this() = this(0); def save() = () }
        object User { def apply(name: String) = new User(1) } // -> a.scala#User
        class Grid { def apply(at: Int) = User(at); def update(at: Int, user: User) = () } // -> a.scala#User
        object Even { def unapply(a: Int) = Some(a) }
        def main(grid: Grid) =
          User("a").save() // -> User.apply, User.save
          new User() // -> a.scala#User, User.this
          grid(1).save() // -> Grid.apply, User.save
          grid(1) = null // -> Grid.update?convention
          Grid() // -> Grid
          1 match
            case Even(half) => half // -> Even.unapply?convention`,
    }));

  it('groups operators by their precedence, and chooses overloads', () =>
    checkCalls({
      'a.scala': `
        class Sum { def +(a: Product) = this; def *(a: Int) = this; def ::(a: Int) = this; def unary_- = this }
        class Product { def *(a: Int) = this; def of(a: Int) = 1; def of(a: String, b: Int = 0) = 2 }
        object Main {
          def run(sum: Sum, product: Product) = {
            sum + product * 2 // -> Sum.+, Product.*
            1 :: -sum // -> Sum.::, Sum.unary_-?convention
            product of 1 // -> a.scala#Product.of
            product.of(b = 1, a = "a") // -> a.scala#Product.of~2
          }
        }`,
    }));

  it('searches traits in their linear order, and dispatches', () =>
    checkCalls({
      'a.scala': `
        trait Named { def name: String }
        class Base { def log() = 0; def name = "base" }
        trait Loud extends Base { override def log() = 1 }
        trait Quiet extends Base { override def log() = 2 }
        class Both extends Base with Loud with Quiet with Named
        trait Greets { self: Named => def greet = name } // -> Named.name, Base.name?dispatch, Main.name?dispatch
        object Main {
          new Base() with Named { override def name = "" } // -> Base
          new Both().log() // -> Both, Quiet.log
          def run(base: Base) = base.log() // -> Base.log, Loud.log?dispatch, Quiet.log?dispatch
        }`,
    }));

  it('finds extension methods and the methods of implicit classes', () =>
    checkCalls({
      'a.scala': `
        class Money
        object Money { extension (money: Money) def doubled = money }
        object Syntax {
          implicit class RichText(text: String) { def shout = text }
          extension (money: Money)
            def plus(other: Money) = money
            def twice = plus(money) // -> Syntax.plus
        }
        object Main {
          import Syntax._
          def run(money: Money) = {
            "a".shout // -> Syntax.RichText.shout
            money.doubled.plus(money) // -> Money.doubled, Syntax.plus
          }
        }`,
    }));

  it('links comprehensions, setters, enumerations and functions as values', () =>
    checkCalls({
      'a.scala': `
        class Box[A](a: A):
          def map[B](f: A => B): Box[B] = ???
          def flatMap[B](f: A => Box[B]): Box[B] = ???
          def size = 1
          def size_=(a: Int) = ()
        enum Shape:
          case Dot
          case Line(length: Int)
          def area = 0
        def tidy(a: Int) = a
        def each(f: Int => Int) = f(1) // -> tidy?flow
        def main(box: Box[Shape]) =
          for
            a <- box // -> Box.flatMap?convention
            b <- box // -> Box.map?convention
          yield b.area // -> Shape.area
          box.size = 2 // -> Box.size_=
          Shape.Line(1).area + Shape.Dot.area // -> Shape.Line, Shape.area, Shape.area
          each(tidy) // -> each
          outside.make().area // -> Shape.area?name`,
    }));

  it('keeps what a script defines to itself', () =>
    checkCalls({
      'build.sc': 'object shop { def tax() = 1 }\nshop.tax() // -> shop.tax',
      'a.scala': 'package shop\ndef tax() = 2',
      'b.scala': 'package app\ndef run() = shop.tax() // -> tax',
    }));

  it('calls Java, and is called by it', () =>
    checkCalls({
      'shop/Pet.java': `
        package shop;
        public class Pet {
          public static Pet find(int id) { return null; }
          public void feed() {}
          void use(Owner owner) {
            owner.pet().feed(); // -> Pet.feed
            Registry.clear(); // -> Registry.clear
            Registry$.MODULE$.clear(); // -> Registry.clear
          }
        }`,
      'shop/a.scala': `
        package shop
        class Owner(val pet: Pet) { Pet.find(1).feed } // -> Pet.find, Pet.feed
        object Registry { def clear() = new Pet } // -> Pet`,
    }));
});
