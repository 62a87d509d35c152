import assert from 'node:assert/strict';
import { checkCalls, symbolIn } from '../support/engine';

describe('Java calls', () => {
  it('follows packages and every kind of import', () =>
    checkCalls({
      'a/Tools.java': `
        package a;
        public class Tools {
          public static final Tools SHARED = null;
          public static void saw() {}
          public static void drill() {}
          public void oil() {}
          public static class Box { public static void open() {} }
        }`,
      'a/Paint.java': 'package a; public class Paint { public static void mix() {} }',
      'b/Paint.java': 'package b; class Paint { static void mix() {} }',
      'c/Glue.java': 'package c; public class Glue { public static void dry() {} }',
      'b/Work.java': `
        package b;
        import a.*;
        import c.Glue;
        import static a.Tools.saw;
        import static a.Tools.Box;
        import static a.Tools.*;
        import org.outside.Varnish;
        class Work {
          void run() {
            saw(); // -> Tools.saw
            drill(); // -> Tools.drill
            SHARED.oil(); // -> Tools.oil
            Box.open(); // -> Tools.Box.open
            Tools.Box.open(); // -> Tools.Box.open
            Glue.dry(); // -> Glue.dry
            Paint.mix(); // -> b/Paint.java#Paint.mix
            a.Paint.mix(); // -> a/Paint.java#Paint.mix
            Varnish.dry();
          }
        }`,
    }));

  it('keeps fields, methods and locals of one name apart', () =>
    checkCalls({
      'Shop.java': `
        class Till { void ring() {} }
        class Bell { void ring() {} }
        class Shop {
          Till item;
          Bell item() { return null; }
          void sell() {
            item.ring(); // -> Till.ring
            item().ring(); // -> Shop.java#Shop.item~2, Bell.ring
            Bell item = null;
            item.ring(); // -> Bell.ring
            this.item.ring(); // -> Till.ring
          }
        }`,
    }));

  it('chooses overloads by widening, then boxing, then rest parameters', () =>
    checkCalls({
      'P.java': `
        import java.util.*;
        class Base { void f(String s) {} }
        class P extends Base {
          void f(long x) {}
          void f(Integer x) {}
          void f(Object x) {}
          void f(int... xs) {}
          void g(Collection<String> c) {}
          void g(List<String> c) {}
          void g(Object[] a) {}
          void g(Object o) {}
          void use(Integer boxed, char c, int[] numbers, String[] words, Set<String> set, org.x.Y outside) {
            f(1); // -> P.java#P.f
            f(c + 1); // -> P.java#P.f
            f(boxed); // -> P.java#P.f~2
            f(1.5); // -> P.java#P.f~3
            f(1, 2); // -> P.java#P.f~4
            f("a" + 1); // -> Base.f
            g(set); // -> P.java#P.g
            g(new ArrayList<>()); // -> P.java#P.g~2
            g(words); // -> P.java#P.g~3
            g(numbers); // -> P.java#P.g~4
            g(outside.get()); // -> P.java#P.g?dispatch, P.java#P.g~2?dispatch, P.java#P.g~3?dispatch, P.java#P.g~4?dispatch
          }
        }`,
    }));

  it('ranks a type parameter by its bound, and gives it no primitive', () =>
    checkCalls({
      'T.java': `
        import java.util.List;
        interface Predicate<V> { boolean test(V value); }
        class T {
          static <E> void of(E one) {}
          static <E> void of(Iterable<E> many) {}
          static <E> void each(E... items) {}
          static void each(Object array) {}
          void use(List<String> list, int[] numbers, String[] words, Predicate<String> own) {
            of(1); // -> T.java#T.of
            of(list); // -> T.java#T.of~2
            each(words); // -> T.java#T.each
            each(numbers); // -> T.java#T.each~2
            own.test(""); // -> Predicate.test
          }
        }`,
    }));

  it('calls constructors, and never an inherited one', () =>
    checkCalls({
      'A.java': `
        class A {
          A() { this(1); } // -> A.java#A.A~2
          A(int x) {}
          class Inner { Inner() {} }
        }
        class B extends A {
          B(String s) { super(2); } // -> A.java#A.A~2
        }
        class C extends A {}`,
      'Use.java': `
        class Use {
          void f(A a) {
            new B(""); // -> B, B.B
            new C(); // -> C
            a.new Inner(); // -> A.Inner, A.Inner.Inner
            new A(3) { }; // -> A, A.java#A.A~2
          }
        }`,
    }));

  it('dispatches to overrides, default methods, constants with bodies and unnamed classes', () =>
    checkCalls({
      'S.java': `
        interface Shape<T> { void draw(T pen); default void erase() {} }
        class Plain { public void draw(String pen) {} public void draw(int size) {} }
        class Square extends Plain implements Shape<String> {
          public void erase() { Shape.super.erase(); } // -> Shape.erase
        }
        enum Op {
          ADD(1) { int apply() { return 1; } }; // -> Op.Op
          Op(int arity) {}
          abstract int apply();
        }
        class S {
          Shape<String> blob = new Shape<>() { public void draw(String pen) {} };
          void f(Shape<String> shape) {
            shape.draw(""); // -> Shape.draw, S.java#Plain.draw?dispatch, S.blob.draw?dispatch
            shape.erase(); // -> Shape.erase, Square.erase?dispatch
            Op.valueOf("ADD").apply(); // -> Op.apply, Op.ADD.apply?dispatch
          }
        }`,
    }));

  it('looks names up through inner, local and outer classes', () =>
    checkCalls({
      'Outer.java': `
        class Base { void inherited() {} static class Part { void fit() {} } }
        class Outer {
          void own() {}
          void inherited() {}
          class Inner extends Base {
            void f(Part part) {
              own(); // -> Outer.own
              inherited(); // -> Base.inherited
              Outer.this.inherited(); // -> Outer.inherited
              part.fit(); // -> Base.Part.fit
              class Local { void g() {} }
              new Local().g(); // -> Outer.Inner.f.Local, Outer.Inner.f.Local.g
            }
          }
        }`,
    }));

  it('carries types through generics, var, collections and lambdas', () =>
    checkCalls({
      'G.java': `
        import java.util.*;
        import static java.util.Comparator.comparing;
        class Item { String name() { return ""; } Tag tag() { return null; } }
        class Tag { String name() { return ""; } }
        class Box<T> { T get() { return null; } }
        interface Visitor { void visit(Tag tag); }
        class G {
          <T> T first(List<T> all) { return null; }
          void walk(Visitor visitor) {}
          <T extends Item> void f(Box<Tag> box, List<Item> items, Map<String, Tag[]> tags, T bounded) {
            box.get().name(); // -> Box.get, Tag.name
            var item = first(items); // -> G.first
            item.name(); // -> Item.name
            bounded.name(); // -> Item.name
            tags.get("a")[0].name(); // -> Tag.name
            for (var each : items) each.name(); // -> Item.name
            items.stream().map(it -> it.tag()) // -> Item.tag
              .forEach(it -> it.name()); // -> Tag.name
            items.sort(comparing(it -> it.name())); // -> Item.name
            walk(it -> it.name()); // -> G.walk, Tag.name
          }
        }`,
    }));

  it('counts method references as calls, and follows them to where they run', () =>
    checkCalls({
      'R.java': `
        import java.util.function.*;
        class R {
          R() {}
          R(String s) {}
          static int size(String s) { return 0; }
          static int size(R r) { return 0; }
          int weight() { return 0; }
          void tick() {}
          void later(Runnable task) {
            task.run(); // -> R.tick?flow
          }
          void f() {
            Function<R, Integer> a = R::size; // -> R.java#R.size~2
            ToIntFunction<R> b = R::weight; // -> R.weight
            Function<String, R> c = R::new; // -> R, R.java#R.R~2
            later(this::tick); // -> R.later, R.tick
          }
        }`,
    }));

  it('reads records and patterns', () =>
    checkCalls({
      'M.java': `
        sealed interface Shape permits Circle, Pair {}
        class Size { void grow() {} }
        record Circle(Size radius) implements Shape { void roll() {} }
        record Pair(Shape left, Shape right) implements Shape { void roll() {} }
        class M {
          Pair c;
          void f(Shape shape) {
            if (shape instanceof Circle c) c.radius().grow(); // -> Circle.radius, Size.grow
            c.roll(); // -> Pair.roll
            switch (shape) {
              case final Circle it when it.radius() != null -> it.roll(); // -> Circle.radius, Circle.roll
              case Pair(Circle(Size size), var right) -> size.grow(); // -> Size.grow
              default -> {}
            }
            if (!(shape instanceof Circle round)) return;
            round.roll(); // -> Circle.roll
          }
        }`,
    }));

  it('knows what the language calls for resources and loops', () =>
    checkCalls({
      'I.java': `
        class Door implements AutoCloseable { public void close() {} void close(int force) {} }
        class Row implements Iterable<Door> { public java.util.Iterator<Door> iterator() { return null; } }
        class I {
          void f(Row row) {
            for (var door : row) // -> Row.iterator?convention
              try (door) {} // -> I.java#Door.close?convention
          }
        }`,
    }));

  it('only guesses where outside code hides the type', () =>
    checkCalls({
      'U.java': `
        class Engine { void ignite() {} }
        class U extends org.outside.Screen {
          void f(String text) {
            presenter.ignite(); // -> Engine.ignite?name
            org.outside.Cache.lookUp().ignite(); // -> Engine.ignite?name
            text.ignite();
            ignite();
          }
        }`,
    }));

  it('keeps types through the members that Lombok writes', () =>
    checkCalls({
      'L.java': `
        import lombok.*;
        class Address { void print() {} }
        @Data @Builder class Person { private final Address home; }
        class L {
          void f(Address a) {
            Person.builder().home(a).build().getHome().print(); // -> Address.print
          }
        }`,
    }));

  it("takes a class from the file's own module when several have one of its name", () =>
    checkCalls({
      'one/src/main/java/p/Config.java': 'package p; class Config { static void load() {} }',
      'two/src/main/java/p/Config.java': 'package p; class Config { static void load() {} }',
      'two/src/test/java/p/Use.java': `
        package p;
        class Use { void f() { Config.load(); } } // -> two/src/main/java/p/Config.java#Config.load`,
    }));

  it('counts types, fields and annotations as references, and imports as nothing', async () => {
    const snapshot = await checkCalls({
      'a/Mark.java': 'package a; public @interface Mark { int LIMIT = 1; }',
      'Use.java': `
        import a.Mark;
        class Use {
          @Mark void annotated() {}
          int read() { return Mark.LIMIT; }
          void unrelated() {}
        }`,
    });
    const users = (name) =>
      snapshot.graph.edgesTo(symbolIn(snapshot, name)).map(({ from }) => from.qualifiedName);
    assert.deepEqual(users('Mark').sort(), ['Use.annotated', 'Use.read']);
    assert.deepEqual(users('Mark.LIMIT'), ['Use.read']);
  });
});
