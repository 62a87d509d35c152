import assert from 'node:assert/strict';
import { crate } from '../support/crates';
import { checkCalls, symbolIn } from '../support/engine';

const TYPES = `
        struct A; impl A { fn go(&self) {} fn b(&self) -> B { B } }
        struct B; impl B { fn go(&self) {} }`;

describe('Rust receivers', () => {
  it('joins impls across files, and tells namesakes, fields and methods apart', async () => {
    const snapshot = await checkCalls(
      crate({
        'src/main.rs': `
        mod more; mod other;
        pub struct Cart { size: other::Cart }
        impl Cart {
            fn new() -> Self { Self::make() } // -> Cart.make
        }
        fn main() {
            let cart = Cart::new(); // -> Cart.new
            cart.size(); // -> src/more.rs#Cart.size
            cart.size.size(); // -> src/other.rs#Cart.size
            Cart::size(&cart); // -> src/more.rs#Cart.size
        }`,
        'src/more.rs': `use crate::Cart as C;\nimpl C { pub fn make() -> C { todo!() } pub fn size(&self) {} }`,
        'src/other.rs': `pub struct Cart;\nimpl Cart { pub fn size(&self) {} }`,
      }),
    );
    const [edge] = snapshot.graph.edgesTo(symbolIn(snapshot, 'src/other.rs#Cart.size'));
    assert.equal(edge.evidence, 'receiver');
  });

  it('calls a trait through objects and bounds, and an impl through its type', () =>
    checkCalls(
      crate(`
        trait Named { fn name(&self); }
        trait Horn: Named + std::fmt::Debug {
            fn blow(&self) { self.name(); } // -> Named.name, Tuba.name?dispatch, Bugle.name?dispatch
            fn new() -> Self where Self: Sized;
        }
        struct Tuba; struct Bugle;
        impl Named for Tuba { fn name(&self) {} }
        impl Named for Bugle { fn name(&self) {} }
        impl Horn for Tuba { fn blow(&self) {} fn new() -> Self { Tuba } }
        impl Horn for Bugle { fn new() -> Self { Bugle } }
        fn same<T: Horn>(t: T) -> T { t }
        fn play<T>(a: Box<dyn Horn + Send>, b: impl Horn, c: &T) where T: Horn {
            a.blow(); // -> Horn.blow, Tuba.blow?dispatch
            b.blow(); // -> Horn.blow, Tuba.blow?dispatch
            c.name(); // -> Named.name, Tuba.name?dispatch, Bugle.name?dispatch
            T::name(c); // -> Named.name, Tuba.name?dispatch, Bugle.name?dispatch
            T::new(); // -> Horn.new, Tuba.new?dispatch, Bugle.new?dispatch
            Tuba.blow(); // -> Tuba.blow
            Bugle.blow(); // -> Horn.blow
            same(Tuba).blow(); // -> same, Tuba.blow
            Horn::blow(&Tuba); // -> Tuba.blow
        }`),
    ));

  it('prefers an inherent method, unless the trait is named', () =>
    checkCalls(
      crate(`
        trait Run { fn run(&self); }
        struct Job;
        impl Job { fn run(&self) {} }
        impl Run for Job { fn run(&self) {} }
        fn main() {
            Job.run(); // -> src/main.rs#Job.run
            <Job as Run>::run(&Job); // -> src/main.rs#Job.run~2
            Run::run(&Job); // -> src/main.rs#Job.run~2
        }`),
    ));

  it('tells from the arguments whose function a trait names', () =>
    checkCalls(
      crate(`
        trait Latch { fn set(this: *const Self); fn make() -> Self; }
        struct Lock;
        impl Latch for Lock { fn set(this: *const Self) {} fn make() -> Self { Lock } }
        fn f<L: Latch>(lock: Lock, any: L) {
            Latch::set(&lock); // -> Lock.set
            Latch::set(&any); // -> Latch.set, Lock.set?dispatch
            let _: Lock = Latch::make(); // -> Latch.make?flow, Lock.make?dispatch
        }`),
    ));

  it('tells methods of one name apart by their arguments, and by the trait being implemented', () =>
    checkCalls(
      crate(`
        #[derive(Debug)]
        struct Table;
        impl Table { fn fmt(&mut self) {} }
        impl std::fmt::Display for Table { fn fmt(&self, f: F) {} }
        struct Item(Table);
        impl std::fmt::Display for Item { fn fmt(&self, f: F) { self.0.fmt(f) } } // -> src/main.rs#Table.fmt~2
        impl std::fmt::Debug for Item {
            fn fmt(&self, f: F) { self.0.fmt(f) } // -> src/main.rs#Table.fmt~2?name, src/main.rs#Item.fmt?name, src/main.rs#Item.fmt~2?name
        }
        fn f(t: Table, f: F) {
            t.fmt(); // -> src/main.rs#Table.fmt
            t.fmt(f); // -> src/main.rs#Table.fmt~2
        }`),
    ));

  it('picks among impls by argument and by type argument', () =>
    checkCalls(
      crate(`${TYPES}
        struct Id<T>(T);
        impl Id<A> { fn show(&self) {} }
        impl Id<B> { fn show(&self) {} }
        struct E;
        impl From<A> for E { fn from(_: A) -> E { E } }
        impl From<B> for E { fn from(_: B) -> E { E } }
        fn f(id: Id<B>) {
            id.show(); // -> src/main.rs#Id.show~2
            E::from(A); // -> src/main.rs#E.from
            E::from(outside::value()); // -> src/main.rs#E.from?dispatch, src/main.rs#E.from~2?dispatch
        }`),
    ));

  it('finds impls for outside types and for any type', () =>
    checkCalls(
      crate(`${TYPES}
        trait Shout { fn shout(&self); fn len(&self) -> usize; }
        impl Shout for str { fn shout(&self) {} fn len(&self) -> usize { 0 } }
        trait Tap { fn tap(&self) {} }
        impl<T> Tap for T {}
        fn f(s: String, n: Vec<u8>, r: regex::Regex) {
            s.shout(); // -> str.shout
            "a".len(); // -> str.len?flow
            n.len();
            A.tap(); // -> Tap.tap
            r.go();
        }`),
    ));

  it('does not take a method that passes on for the one that it passes on to', () =>
    checkCalls(
      crate(`
        trait Bits { fn to_bits(self); }
        impl Bits for f32 { fn to_bits(self) { f32::to_bits(self) } } // -> f32.to_bits?dispatch
        trait Go { fn go(&self); }
        struct Inner;
        impl Go for Inner { fn go(&self) {} }
        struct Outer(Inner);
        impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { &self.0 } }
        impl Go for Outer { fn go(&self) { (**self).go() } } // -> Inner.go
        impl serde::ser::SerializeSeq for Inner { fn end(self) {} }
        impl serde::ser::SerializeTuple for Inner {
            fn end(self) { serde::ser::SerializeSeq::end(self) } // -> src/main.rs#Inner.end
        }`),
    ));

  it('looks through the standard containers', () =>
    checkCalls(
      crate(`${TYPES}
        use std::{collections::HashMap, sync::{Arc, Mutex}};
        type Res<T> = Result<T, B>;
        fn load() -> Res<Option<A>> { todo!() }
        async fn later() -> Vec<A> { vec![] }
        async fn f(m: HashMap<B, A>, shared: Arc<Mutex<Vec<A>>>) -> Res<()> {
            load()?.unwrap().go(); // -> load, A.go
            if let Ok(Some(a)) = load() { a.go(); } // -> load, A.go
            load().map_err(|e| e.go()); // -> load, B.go
            for (i, a) in later().await.iter().enumerate() { a.go(); } // -> later, A.go
            for (b, _) in &m { b.go(); } // -> B.go
            m.values().map(|a| a.b()).for_each(|b| b.go()); // -> A.b, B.go
            let all: Vec<_> = m.values().map(A::b).collect();
            all[0].go(); // -> B.go
            shared.clone().lock().unwrap()[1..].first().unwrap().go(); // -> A.go
            all.get(1..).unwrap()[0].go(); // -> B.go
            Arc::new(B).go(); // -> B.go
            Ok(())
        }`),
    ));

  it('types patterns, branches and closures', () =>
    checkCalls(
      crate(`${TYPES}
        enum Shape<T> { Pair(A, T), Named { b: B }, Empty }
        impl<T> Shape<T> { fn each(&self, f: impl Fn(&T)) {} }
        struct Point { a: A }
        fn with<F, R>(f: F) -> R where F: FnOnce(u8, B) -> R { todo!() }
        fn f(s: Shape<B>, Point { a }: Point) {
            a.go(); // -> A.go
            match &s {
                Shape::Pair(_, t) => t.go(), // -> B.go
                Shape::Named { b: x } | Shape::Pair(_, x) => x.go(), // -> B.go
                other @ Shape::Empty => other.each(|t| t.go()), // -> Shape.each, B.go
            }
            let Shape::Pair(first, ..) = outside::any() else { return };
            first.go(); // -> A.go
            let chosen = if true { outside::any() } else { Some(A) };
            chosen.unwrap().go(); // -> A.go
            with(|_, b| { b.go(); A }).go(); // -> with, B.go, A.go
        }`),
    ));

  it('follows Deref and Iterator, but leaves a pointer its own methods', () =>
    checkCalls(
      crate(`${TYPES}
        struct Wrap(A);
        impl std::ops::Deref for Wrap { type Target = A; fn deref(&self) -> &Self::Target { &self.0 } }
        impl Clone for A { fn clone(&self) -> A { A } }
        struct Many;
        impl Iterator for Many { type Item = B; fn next(&mut self) -> Option<Self::Item> { None } }
        fn f(w: Wrap, rc: std::rc::Rc<A>) {
            w.go(); // -> A.go
            w.0.clone(); // -> A.clone
            rc.clone().go(); // -> A.go
            for b in Many { b.go(); } // -> B.go
            Many.filter(|_| true).last().unwrap().go(); // -> B.go
            Many.next().unwrap().go(); // -> Many.next, B.go
        }`),
    ));

  it('works out associated types, defaults and what an empty collection is given', () =>
    checkCalls(
      crate(`${TYPES}
        trait Go { fn run(&self); }
        impl Go for A { fn run(&self) {} }
        trait Source { type Out: Go; fn out(&self) -> Self::Out; }
        impl Source for B { type Out = A; fn out(&self) -> A { A } }
        fn pull<S: Source>(s: S) -> S::Out { todo!() }
        struct Slot<T = A> { it: T }
        impl std::fmt::Display for A { fn fmt(&self, f: F) {} }
        impl std::fmt::Debug for A { fn fmt(&self, f: F) {} }
        impl Default for A { fn default() -> A { A } }
        fn f<S: Source, T: Source<Out = A>>(s: S, t: T, slot: Slot, out: F) {
            s.out().run(); // -> Source.out, B.out?dispatch, Go.run, A.run?dispatch
            t.out().run(); // -> Source.out, B.out?dispatch, A.run
            pull(B).run(); // -> pull, A.run
            slot.it.go(); // -> A.go
            Slot { it: B }.it.go(); // -> A.go?name, B.go?name
            std::fmt::Debug::fmt(&slot.it, out); // -> src/main.rs#A.fmt~2
            let _: A = Default::default(); // -> A.default
            let mut list = Vec::new();
            let mut last = None;
            list.push(B);
            last = Some(A);
            list[0].go(); // -> B.go
            last.unwrap().go(); // -> A.go
        }
        struct HashSet; impl HashSet { fn new() -> Self { HashSet } fn size(&self) {} }
        fn own() { let mut set = HashSet::new(); set.insert(1); set.size(); } // -> HashSet.new, HashSet.size
        `),
    ));

  it('only guesses when the type is not written', () =>
    checkCalls(
      crate(`${TYPES}
        fn make<T: Default>() -> T { T::default() }
        fn f() {
            let mut list = Vec::new();
            list[0].b(); // -> A.b?name
            if let outside::Either::Left(x) = list[1] { x.b(); } // -> A.b?name
            make().b(); // -> make, A.b?name
            make::<A>().b(); // -> make, A.b
        }`),
    ));

  it('follows functions as values', () =>
    checkCalls(
      crate(`
        struct Hook { run: fn() }
        fn one() {}
        fn two() {}
        fn apply(f: impl Fn()) { f(); } // -> two?flow
        const TABLE: [(u8, fn()); 1] = [(1, one)];
        fn main() {
            let hook = Hook { run: one };
            (hook.run)(); // -> one?flow, Hook.run
            apply(two); // -> apply
            let mut changing = one as fn();
            changing = two;
            changing(); // -> one?flow, two?flow
        }`),
    ));
});
