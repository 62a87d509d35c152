import { checkCalls } from '../support/engine';

const ANIMALS = `
  export class Cat { speak() {} }
  export class Dog { speak() {} }`;

describe('TypeScript receivers', () => {
  it('is certain where the type is written down', () =>
    checkCalls({
      'animals.ts': ANIMALS,
      'use.ts': `
        import { Cat, Dog } from './animals';
        type Pet = Cat;
        class Home {
          cat?: Cat;
          dog = new Dog(); // -> Dog
          constructor(private guest: Readonly<Dog>) {}
          find(): Pet | undefined { return this.cat; }
          async later(): Promise<Dog> { return this.dog; }
          async all({ pet }: { pet: Dog }, cats: Cat[], byName: Map<string, Dog>, unknown: unknown) {
            this.cat?.speak(); // -> Cat.speak
            this.dog.speak(); // -> Dog.speak
            this.guest.speak(); // -> Dog.speak
            this.find()!.speak(); // -> Home.find, Cat.speak
            (await this.later()).speak(); // -> Home.later, Dog.speak
            pet.speak(); // -> Dog.speak
            cats[0].speak(); // -> Cat.speak
            cats.forEach((cat) => cat.speak()); // -> Cat.speak
            for (const [, dog] of byName) dog.speak(); // -> Dog.speak
            (unknown as Cat).speak(); // -> Cat.speak
          }
        }`,
    }));

  it('is uncertain when narrowed, reassigned, a union or a type parameter', () =>
    checkCalls({
      'a.ts': `
        class Base { run() {} }
        class Sub extends Base { run() {} }
        class Other { run() {} }
        function isSub(x: Base): x is Sub { return true; }
        function check(x: Base): boolean { return true; }
        function narrowed(x: Base) {
          if (x instanceof Sub) x.run(); // -> Base.run?flow, Sub.run?flow
        }
        function guarded(x: Base) {
          if (isSub(x)) x.run(); // -> isSub, Base.run?flow, Sub.run?dispatch, Other.run?name
        }
        function notGuarded(x: Base) {
          if (check(x)) x.run(); // -> check, Base.run, Sub.run?dispatch
        }
        function reassigned() {
          let x = new Sub(); // -> Sub
          x = new Other(); // -> Other
          x.run(); // -> Sub.run?flow, Other.run?flow
        }
        function union(x: Sub | Other) {
          x.run(); // -> Sub.run?flow, Other.run?flow
        }
        function generic<T extends Other>(x: T) {
          x.run(); // -> Other.run?flow, Base.run?name, Sub.run?name
        }
        export {};`,
    }));

  it('looks through base classes, and dispatches only below the receiver’s type', () =>
    checkCalls({
      'a.ts': `
        class Base {
          constructor() {}
          run() {}
          start() { this.run(); } // -> Base.run, Left.run?dispatch, Deep.run?dispatch
          static create() {}
        }
        class Left extends Base {
          constructor() { super(); } // -> Base.constructor
          run() { super.run(); } // -> Base.run
        }
        class Right extends Base {}
        class Deep extends Right { run() {} }
        export function use(right: Right) {
          right.run(); // -> Base.run, Deep.run?dispatch
          new Right().run(); // -> Right, Base.constructor, Base.run
          Deep.create(); // -> Base.create
        }`,
    }));

  it('dispatches through interfaces, declared or structural', () =>
    checkCalls({
      'a.ts': `
        interface Store { get(): void; set(): void; close?(): void }
        class Inherited { get() {} }
        class Declared extends Inherited implements Store { set() {} }
        class Shaped { get() {} set() {} }
        class Misfit { get() {} }
        const literal = { get() {}, set: () => {} };
        export function use(store: Store) {
          store.get(); // -> Store.get, Inherited.get?dispatch, Shaped.get?dispatch, literal.get?dispatch
        }`,
    }));

  it('substitutes written type arguments, and `this` types', () =>
    checkCalls({
      'animals.ts': ANIMALS,
      'a.ts': `
        import { Cat, Dog } from './animals';
        class Box<T> {
          take(): T { return null!; }
          same(): this { return this; }
        }
        class DogBox extends Box<Dog> { shake() {} }
        export function use(cats: Box<Cat>, dogs: DogBox) {
          cats.take().speak(); // -> Box.take, Cat.speak
          dogs.take().speak(); // -> Box.take, Dog.speak
          dogs.same().shake(); // -> Box.same, DogBox.shake
        }`,
    }));

  it('types a callback’s parameters from the signature that takes it', () =>
    checkCalls({
      'animals.ts': ANIMALS,
      'a.ts': `
        import { Cat, Dog } from './animals';
        type Handler = (cat: Cat) => void;
        interface On {
          (handler: Handler): void;
          <P extends string>(path: P, ...handlers: Handler[]): void;
        }
        declare function walk(options: { visit(dog: Dog): void }): void;
        export function use(on: On) {
          on('/', (cat) => cat.speak()); // -> Cat.speak
          const handler: Handler = (cat) => cat.speak(); // -> Cat.speak
          walk({ visit: (dog) => dog.speak() }); // -> walk, Dog.speak
        }`,
    }));

  it('does not take a member from the part of an intersection that left it out', () =>
    checkCalls({
      'a.ts': `
        interface App { mount(): void; filter(): void }
        interface Compat { filter(): void }
        export function use(app: Pick<App, 'mount'> & Compat) {
          app.filter(); // -> Compat.filter
          app.mount(); // -> App.mount
        }`,
    }));

  it('goes by the written type of a class expression', () =>
    checkCalls({
      'a.ts': `
        interface Issue { show(): void }
        export const Pointer: new () => Issue = class { constructor() {} };
        new Pointer().show(); // -> Pointer, Pointer.constructor?flow, Issue.show`,
    }));

  it('guesses by name only among members, and never for built-in values', () =>
    checkCalls({
      'a.ts': `
        import outside from 'outside';
        class Cache { get() {} push() {} }
        export function get() {}
        export function use(anything, map: Map<string, string>) {
          anything.get(); // -> Cache.get?name
          map.get('');
          [].push();
          outside.get();
          new Headers().get('');
        }`,
    }));

  it('binds a private name to the class whose text it is in', () =>
    checkCalls({
      'a.ts': `
        export class A { #run() {} use(other) { other.#run(); } } // -> A.#run
        export class B { #run() {} }`,
    }));

  it('ends on long chains of generic builder calls', () =>
    checkCalls({
      'a.ts': `
        class Chain<A, B> { next<C>(): Chain<[A, B], Chain<B, A> | Chain<A, C>> | Chain<B, B> { return null!; } }
        export function use(chain: Chain<1, 2>) {
          chain
          ${'.next() // -> Chain.next\n'.repeat(60)}
        }`,
    }));
});

describe('TypeScript functions as values', () => {
  it('follows arguments, fields, tables and results to the calls that they reach', () =>
    checkCalls({
      'a.ts': `
        function passed() {}
        function stored() {}
        function listed() {}
        function returned() {}
        function optional() {}
        function elsewhere() {}
        function apply(callback: () => void) {
          callback(); // -> passed?flow
        }
        class Button {
          private handlers: (() => void)[] = [];
          on(handler: () => void) { this.handlers.push(handler); }
          click() {
            for (const handler of this.handlers) handler(); // -> stored?flow
          }
        }
        const table = { listed };
        function choose() { return returned; }
        function configure({ onDone }) {
          onDone(); // -> optional?flow
        }
        export function use(key) {
          apply(passed); // -> apply
          new Button().on(stored); // -> Button, Button.on
          table[key](); // -> listed?flow
          choose()(); // -> choose, returned?flow
          configure({ onDone: optional }); // -> configure
          setTimeout(elsewhere);
        }`,
    }));

  it('is certain through a constant alias, and not through a variable that changes', () =>
    checkCalls({
      'a.ts': `
        import { debounce } from 'outside';
        function a() {}
        function b() {}
        const alias = a;
        const wrapped = debounce(b);
        export function use(typed: typeof a) {
          let current = a;
          current = b;
          alias(); // -> a
          wrapped(); // -> wrapped
          current(); // -> a?flow, b?flow
          typed(); // -> a?flow
        }`,
    }));
});
