import { checkCalls } from '../support/engine';

describe('calls in C#: names', () => {
  it('finds types through namespaces and each kind of using', () =>
    checkCalls({
      'Tools.cs': `
        namespace Shop.Tools
        {
            public static class Maths { public static int Twice(int n) => n; }
            public class Clock { public static void Tick() {} }
            namespace Deep { public class Well { public static void Draw() {} } }
        }
        namespace Shop { public class Till { public static void Open() {} } }
        namespace Other { public class Till { public static void Open() {} } public class Lamp { public static void Light() {} } }
        namespace Unused { public class Console { public static void WriteLine() {} } }`,
      'Usings.cs': `
        global using Shop.Tools.Deep;
        global using Torch = Other.Lamp;`,
      'Run.cs': `
        using static Shop.Tools.Maths;
        using Watch = Shop.Tools.Clock;
        using Other;
        namespace Shop.App;
        class Run
        {
            void Go()
            {
                Twice(1); // -> Maths.Twice
                Watch.Tick(); // -> Clock.Tick
                Tools.Clock.Tick(); // -> Clock.Tick
                Till.Open(); // -> Tools.cs#Till.Open
                global::Other.Till.Open(); // -> Tools.cs#Till.Open~2
                Well.Draw(); // -> Well.Draw
                Torch.Light(); // -> Lamp.Light
                Console.WriteLine();
            }
        }`,
    }));

  it('tells types apart by their number of type parameters', () =>
    checkCalls({
      'a.cs': `
        class Box { public static void Plain() {} }
        class Box<T> { public static void Plain() {} public class Lid { public T Item; } }
        class Cat { public void Purr() {} }
        class Use {
            void Go(Box<Cat>.Lid lid) {
                Box.Plain(); // -> a.cs#Box.Plain
                Box<int>.Plain(); // -> a.cs#Box.Plain~2
                lid.Item.Purr(); // -> Cat.Purr
            }
        }`,
    }));

  it('lets locals and local functions hide members, wherever they are declared', () =>
    checkCalls({
      'a.cs': `
        using System;
        Greet(); // -> Greet
        void Greet() {}
        class Run {
            void Step() {}
            void Skip() {}
            void Go(Action Skip) {
                Step(); // -> Run.Go.Step
                this.Step(); // -> Run.Step
                Skip();
                void Step() {}
            }
        }`,
    }));

  it('joins the parts of a partial class and of a partial method', () =>
    checkCalls({
      'One.cs': `
        namespace N;
        partial class Form<T> {
            partial void Loaded();
            private T held;
            void Show() => Draw(); // -> Form.Draw
        }`,
      'Two.cs': `
        namespace N;
        class Pane { protected void Paint() {} }
        partial class Form<U> : Pane where U : Pen {
            public Form(int size) {}
            void Draw() {
                Show(); // -> Form.Show
                Paint(); // -> Pane.Paint
                held.Write(); // -> Pen.Write
                new Form<Pen>(1); // -> One.cs#Form, Form.Form
            }
        }
        class Pen { public void Write() {} }`,
    }));

  it('reads every branch of an #if, and takes two definitions as variants', () =>
    checkCalls({
      'a.cs': `
        class Io {
        #if WINDOWS
            static void Open() {}
        #else
            static void Open() {}
        #endif
            static void Close() {}
        #if FAST
            static void Cut(int size)
        #else
            static void Cut(long size)
        #endif
            {
                Open(); // -> a.cs#Io.Open?dispatch, a.cs#Io.Open~2?dispatch
        #if DEBUG
                Close(); // -> Io.Close
        #else
                Cut(1); // -> Io.Cut
        #endif
                var text = @"
        #endif
        ";
            }
        }`,
    }));
});

describe('calls in C#: receivers', () => {
  const PETS = `
    using System.Threading.Tasks;
    class Cat { public void Purr() {} public bool Naps() => true; public Cat Friend; public static Task<Cat> Later() => null; }
    class Dog { public void Purr() {} }`;

  it('follows written types, var, casts and patterns', () =>
    checkCalls({
      'pets.cs': PETS,
      'a.cs': `
        using System.Collections.Generic;
        class Use(Cat own) {
            async void Go(object any, Cat[] cats, Dictionary<string, Dog> dogs, (Cat first, Dog second) pair) {
                own.Purr(); // -> Cat.Purr
                own?.Friend!.Purr(); // -> Cat.Purr
                _ = any != null && cats?[0]?.Friend.Naps() == true; // -> Cat.Naps
                var cat = await Cat.Later().ConfigureAwait(false); // -> Cat.Later
                (cat ?? own).Purr(); // -> Cat.Purr
                ((Dog)any).Purr(); // -> Dog.Purr
                (any as Cat)?.Purr(); // -> Cat.Purr
                if (any is Cat { Friend: var friend } found) friend.Purr(); // -> Cat.Purr
                switch (any) {
                    case Dog it: it.Purr(); break; // -> Dog.Purr
                    case Cat it: it.Purr(); break; // -> Cat.Purr
                }
                cats[0].Purr(); // -> Cat.Purr
                foreach (var (_, dog) in dogs) dog.Purr(); // -> Dog.Purr
                if (dogs.TryGetValue("a", out var named)) named.Purr(); // -> Dog.Purr
                pair.second.Purr(); // -> Dog.Purr
                var (left, _) = pair;
                left.Purr(); // -> Cat.Purr
                var box = new { Pet = own, pair.second };
                box.Pet.Purr(); // -> Cat.Purr
                box.second.Purr(); // -> Dog.Purr
            }
        }`,
    }));

  it('types lambdas by their delegates, and follows LINQ', () =>
    checkCalls({
      'pets.cs': PETS,
      'a.cs': `
        using System;
        using System.Collections.Generic;
        using System.Linq;
        delegate void Visit(Dog dog);
        class Use {
            static R Map<T, R>(T item, Func<T, R> change) => default;
            void Go(List<Cat> cats, Dog dog) {
                Visit visit = it => it.Purr(); // -> Dog.Purr
                cats.ForEach(it => it.Purr()); // -> Cat.Purr
                cats.Where(it => true).Select(it => dog).First().Purr(); // -> Dog.Purr
                Map(dog, it => cats[0]).Purr(); // -> Use.Map, Cat.Purr
                var friends = from cat in cats where cat != null select cat.Friend;
                friends.ToList()[0].Purr(); // -> Cat.Purr
            }
        }`,
    }));

  it('guesses by name only where no type is known', () =>
    checkCalls({
      'a.cs': `
        class Cat { public void Purr() {} public void Trim() {} }
        class Use {
            void Go(dynamic any, string text, System.IServiceProvider services) {
                any.Purr(); // -> Cat.Purr?name
                any.Purr(1);
                text.Trim();
                services.GetRequiredService<Cat>().Purr(); // -> Cat.Purr?flow
            }
        }`,
    }));

  it('calls the constructor that runs', () =>
    checkCalls({
      'a.cs': `
        class Base { public Base(int size) {} }
        class Item : Base {
            public Item() : this("a") {} // -> a.cs#Item.Item~2
            public Item(string name) : base(1) {} // -> Base.Base
        }
        record Point(int X, int Y) : Base(X); // -> Base.Base
        class TagAttribute : System.Attribute { public TagAttribute(string text) {} }
        class Table {}
        [Table]
        class Use {
            [Tag("a")] // -> TagAttribute, TagAttribute.TagAttribute
            Item Go(System.Collections.Generic.List<Point> points) {
                points.Add(new(1, 2)); // -> Point, Point.Point
                Item item = new("a"); // -> Item, a.cs#Item.Item~2
                return new(); // -> Item, a.cs#Item.Item
            }
        }`,
    }));
});
