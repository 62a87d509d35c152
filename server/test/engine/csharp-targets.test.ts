import assert from 'node:assert/strict';
import { checkCalls, symbolIn } from '../support/engine';

describe('calls in C#: overloads', () => {
  it('chooses by the types of the arguments', () =>
    checkCalls({
      'a.cs': `
        using System;
        class Animal {}
        class Cat : Animal {}
        static class Log {
            static void Put(long n) {}
            static void Put(double n) {}
            static void Put(string text) {}
            static void Put(Animal animal) {}
            static void Put(object any) {}
            static void Go(Cat cat, int n, DateTime when, int? some) {
                Put(n + 1); // -> a.cs#Log.Put
                Put(n / 2.0); // -> a.cs#Log.Put~2
                Put($"{n}"); // -> a.cs#Log.Put~3
                Put(cat); // -> a.cs#Log.Put~4
                Put(when); // -> a.cs#Log.Put~5
                Put(some); // -> a.cs#Log.Put~5
            }
        }`,
    }));

  it('keeps all that an unknown argument may fit', () =>
    checkCalls({
      'a.cs': `
        static class Log {
            static void Put(int n) {}
            static void Put(string text) {}
            static void Put(int n, int m) {}
            static void Go() => Put(Outside.Value); // -> a.cs#Log.Put?dispatch, a.cs#Log.Put~2?dispatch
        }`,
    }));

  it('weighs named, optional, params, ref and generic parameters', () =>
    checkCalls({
      'a.cs': `
        using System;
        static class Log {
            static void Say(string text) {}
            static void Say(string text, bool loud = false, int times = 1) {}
            static void Say<T>(string text, T value) {}
            static void Say(string text, params object[] values) {}
            static void Say(string text, ReadOnlySpan<object> values) {}
            static void Say(ref string text) {}
            static void Go(string text, object[] all, object[,] grid, ReadOnlySpan<object> span) {
                Say(text); // -> a.cs#Log.Say
                Say(times: 2, text: text); // -> a.cs#Log.Say~2
                Say(text, 1.5); // -> a.cs#Log.Say~3
                Say(text, grid); // -> a.cs#Log.Say~3
                Say(text, 1, 2); // -> a.cs#Log.Say~4
                Say(text, all); // -> a.cs#Log.Say~4
                Say(text, span); // -> a.cs#Log.Say~5
                Say(ref text); // -> a.cs#Log.Say~6
            }
        }`,
    }));

  it('chooses by what a lambda takes and gives', () =>
    checkCalls({
      'a.cs': `
        using System;
        using System.Threading.Tasks;
        static class Job {
            static void Run(Action work) {}
            static void Run(Action<int> work) {}
            static void Run(Func<int> work) {}
            static void Run(Func<Task> work) {}
            static void Go() {
                Run(() => {}); // -> a.cs#Job.Run
                Run(n => {}); // -> a.cs#Job.Run~2
                Run(() => 1); // -> a.cs#Job.Run~3
                Run(async () => { await Task.Delay(1); }); // -> a.cs#Job.Run~4
            }
        }`,
    }));

  it('prefers a method of the nearer class, and a member to an extension', () =>
    checkCalls({
      'a.cs': `
        using System.Collections.Generic;
        using Seen;
        class Base { public void Take(int n) {} public void Own() {} public bool Equals(Base other) => true; }
        class Sub : Base { public void Take(object any) {} public override bool Equals(object any) => true; }
        class Use {
            void Go(Sub sub, List<Sub> subs, string text) {
                sub.Take(1); // -> Sub.Take
                sub.Equals(sub); // -> Base.Equals
                sub.Own(); // -> Base.Own
                sub.Own(1); // -> a.cs#More.Own~2
                subs.Pick().Own(); // -> More.Pick, Base.Own
                text.Shout(); // -> More.Shout
                More.Shout(text); // -> More.Shout
                text.Hidden();
                sub.Fresh(); // -> More.Fresh
                Base.Make(); // -> More.Make?dispatch
            }
        }
        namespace Seen {
            static class More {
                public static void Own(this Base it) {}
                public static void Own(this Base it, int n) {}
                public static T Pick<T>(this IEnumerable<T> items) => default;
                public static void Shout(this string text) {}
                extension(Base it) { public void Fresh() {} public static void Make() {} }
            }
        }
        namespace Unseen { static class Less { public static void Hidden(this string text) {} } }`,
    }));
});

describe('calls in C#: dispatch and values', () => {
  it('dispatches to overrides, and not to methods that only hide', () =>
    checkCalls({
      'a.cs': `
        abstract class Shape { public virtual void Draw(int n) {} public virtual void Draw(string s) {} public void Fixed() {} }
        class Circle : Shape {
            public override void Draw(int n) => base.Draw(n); // -> a.cs#Shape.Draw
        }
        class Square : Shape { public new void Draw(int n) {} public new void Fixed() {} }
        class Use {
            void Go(Shape shape, Square square) {
                shape.Draw(1); // -> a.cs#Shape.Draw, Circle.Draw?dispatch
                shape.Draw("a"); // -> a.cs#Shape.Draw~2
                shape.Fixed(); // -> Shape.Fixed
                square.Draw(1); // -> Square.Draw
            }
        }`,
    }));

  it('dispatches through interfaces: generic, explicit, inherited and default', () =>
    checkCalls({
      'a.cs': `
        interface IStore<T> { void Save(T item); void Ping() {} }
        class Disk : IStore<int> { public void Save(int item) {} public void Save(string other) {} }
        class Cloud : IStore<int> { void IStore<int>.Save(int item) {} public void Save(int item) {} }
        class Plain { public void Save(int item) {} }
        class Adapted : Plain, IStore<int> {}
        class Use {
            void Go<S>(IStore<int> store, S bounded, Cloud cloud) where S : IStore<int> {
                store.Save(1); // -> IStore.Save, a.cs#Disk.Save?dispatch, a.cs#Cloud.Save?dispatch, Plain.Save?dispatch
                bounded.Ping(); // -> IStore.Ping
                cloud.Save(1); // -> a.cs#Cloud.Save~2
            }
        }`,
    }));

  it('follows method groups through delegates and events', () =>
    checkCalls({
      'a.cs': `
        using System;
        class Bell {
            public event Action Rung;
            public void Ring() => Rung?.Invoke(); // -> Bell.Rung, Use.Wake?flow
            public static void Later(Action work) => work(); // -> Use.Sleep?flow
        }
        class Use {
            void Wake() {}
            static void Sleep() {}
            void Go(Bell bell) {
                bell.Rung += Wake;
                Bell.Later(Sleep); // -> Bell.Later
                Action again = Wake;
                again(); // -> Use.Wake?flow
            }
        }`,
    }));

  it('counts the reads and writes of properties with code as calls', () =>
    checkCalls({
      'a.cs': `
        class Cart {
            public int Plain { get; set; }
            public int Total => 1;
            public int Size { get => 1; set {} }
            void Go(Cart cart) {
                Plain = Total; // -> Cart.Total
                cart.Size = 2; // -> a.cs#Cart.Size~2
                new Cart { Size = cart.Size }; // -> Cart, a.cs#Cart.Size~2, a.cs#Cart.Size
            }
        }`,
    }));

  it('shows what the compiler calls for operators and statements', () =>
    checkCalls({
      'a.cs': `
        struct Money {
            public static Money operator +(Money a, Money b) => a;
            public static implicit operator Money(int n) => default;
            public static explicit operator string(Money m) => "";
            public void Deconstruct(out int whole, out Bag rest) { whole = 0; rest = null; }
        }
        class Bag {
            public Money this[int at] => default;
            public void Add(int n) {}
            public Cursor GetEnumerator() => null;
            public void Dispose() {}
        }
        class Cursor { public bool MoveNext() => false; public Bag Current; }
        class Use {
            void Go(Money a, Bag bag) {
                Money b = 1; // -> Money.operator Money?convention
                var text = (string)(a + b); // -> Money.operator string?convention, Money.operator +?convention
                var (_, rest) = bag[0]; // -> Bag.this[]?convention, Money.Deconstruct?convention
                using var other = new Bag { 1 }; // -> Bag, Bag.Add?convention, Bag.Dispose?convention
                foreach (var it in rest) // -> Bag.GetEnumerator?convention, Cursor.MoveNext?convention
                    it.Add(1); // -> Bag.Add
            }
        }`,
    }));

  it('takes nameof, typeof and a method group as references, not calls', async () => {
    const snapshot = await checkCalls({
      'a.cs': `
        class Cat { public static void Purr() {} }
        class Use {
            string Named() => nameof(Cat.Purr);
            System.Action Passed() => Cat.Purr;
            object Typed() => typeof(Cat);
            string Quoted() => "Cat.Purr()"; // Cat.Purr()
        }`,
    });
    const users = (name) =>
      snapshot.graph
        .edgesTo(symbolIn(snapshot, name))
        .map(({ from }) => from.name)
        .sort();
    assert.deepEqual(users('Cat.Purr'), ['Named', 'Passed']);
    assert.deepEqual(users('Cat'), ['Named', 'Passed', 'Typed']);
  });
});
