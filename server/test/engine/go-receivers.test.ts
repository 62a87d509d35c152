import assert from 'node:assert/strict';
import { DEFAULT_MIN_CONFIDENCE } from '../../src/model/confidence';
import { checkCalls } from '../support/engine';

const TYPES = `
  package app
  type A struct{}
  func (*A) Do() {}
  type B struct{}
  func (B) Do() {}`;

const inPackage = (code, more = {}) =>
  checkCalls({ 'go.mod': 'module example.com/app', 'types.go': TYPES, 'code.go': code, ...more });

describe('Go receivers', () => {
  it('follows results, containers, channels and assertions', () =>
    inPackage(`
      package app
      import ("iter"; "maps"; "slices"; "sync/atomic")
      type List []*A
      func pair() (a *A, b B, err error) { return }
      func each(yield func(B) bool) {}
      func run(m map[*A]B, list List, ch <-chan B, x any, seq iter.Seq2[int, *A], p atomic.Pointer[A], rest ...B) {
        a, b, _ := pair() // -> pair
        a.Do() // -> A.Do
        b.Do() // -> B.Do
        for k, v := range m {
          k.Do() // -> A.Do
          v.Do() // -> B.Do
        }
        for _, v := range append(list[1:], a) { v.Do() } // -> A.Do
        for v := range ch { v.Do() } // -> B.Do
        for v := range each { v.Do() } // -> B.Do
        for _, v := range seq { v.Do() } // -> A.Do
        slices.Collect(maps.Keys(m))[0].Do() // -> A.Do
        p.Load().Do() // -> A.Do
        rest[0].Do() // -> B.Do
        if v, ok := m[a]; ok { v.Do() } // -> B.Do
        if v, ok := x.(*A); ok { v.Do() } // -> A.Do
        own := make(chan *A)
        own <- a
        select {
        case v := <-own:
          v.Do() // -> A.Do
        }
        switch v := x.(type) {
        case *A:
          v.Do() // -> A.Do
        case B:
          v.Do() // -> B.Do
        }
        for _, it := range []struct{ b B }{{b}} { it.b.Do() } // -> B.Do
      }`));

  it('makes only weak guesses about values from outside', async () => {
    const { graph } = await inPackage(`
      package app
      import "example.com/jobs"
      func run() {
        for _, job := range jobs.All() { job.Do() } // -> A.Do?name, B.Do?name
        last := jobs.First()
        last = jobs.Last()
        last.Do() // -> A.Do?name, B.Do?name
      }`);
    const confidences = graph
      .callSitesIn('code.go')
      .flatMap(({ targets }) => targets.map((it) => it.confidence));
    assert.ok(Math.max(...confidences) < DEFAULT_MIN_CONFIDENCE, String(confidences));
  });

  it('promotes the shallowest member, and never dispatches through a struct', () =>
    inPackage(`
      package app
      import "sync"
      type Deep struct{ *A }
      type Both struct { Deep; B }
      type Locked struct { sync.Mutex; Deep }
      type Outer struct{ A }
      func (Outer) Do() {}
      type Plain Outer
      func run(plain Plain, both Both, locked Locked, a *A, outer Outer) {
        both.Do() // -> B.Do
        both.Deep.Do() // -> A.Do
        locked.Do() // -> A.Do
        locked.Lock()
        a.Do() // -> A.Do
        outer.Do() // -> Outer.Do
        outer.A.Do() // -> A.Do
        plain.Do() // -> A.Do
      }`));

  it('doubts a promoted method only where an outside type could hide it', () =>
    inPackage(
      `
      package app
      import "bytes"
      type Beside struct { bytes.Buffer; Inner }
      type Below struct { bytes.Buffer; Middle }
      type Middle struct{ Inner }
      func run(beside Beside, below Below) {
        beside.Only() // -> Inner.Only
        below.Only() // -> Inner.Only?flow
      }`,
      { 'inner.go': 'package app\ntype Inner struct{}\nfunc (Inner) Only() {}' },
    ));

  it('dispatches to the types that have an interface’s whole method set', () =>
    inPackage(
      `
      package app
      type Doer interface{ Do() }
      type Job interface { Doer; Stop(code int) }
      type Full struct{ *A }
      type Wrong struct{}
      func (Wrong) Do(times int) {}
      func (Wrong) Stop(code int) {}
      type Holder struct{ Doer }
      func run(doer Doer, job Job, x any) {
        doer = B{}
        doer.Do() // -> Doer.Do, A.Do?dispatch, B.Do?dispatch
        job.Do() // -> Doer.Do, A.Do?dispatch
        job.Stop(1) // -> Job.Stop, Full.Stop?dispatch
        Holder{}.Do() // -> Doer.Do, A.Do?dispatch, B.Do?dispatch
        x.(interface{ Do(int) }).Do(1) // -> run.Do, Wrong.Do?dispatch
      }`,
      { 'stop.go': 'package app\nfunc (Full) Stop(code int) {}' },
    ));

  it('passes a call on through an embedded interface', () =>
    inPackage(`
      package app
      type Task interface { Do(); Name() }
      type Doer interface{ Do() }
      type named struct{ Doer }
      func (named) Name() {}
      func run(task Task) {
        task.Do() // -> Task.Do, A.Do?dispatch, B.Do?dispatch
      }`));

  it('binds type arguments, written or inferred', () =>
    inPackage(
      `
      package app
      func run(stack *Stack[*A], b B) {
        stack.Top().Do() // -> Stack.Top, A.Do
        New[B]().Top().Do() // -> New, Stack.Top, B.Do
        Of[*A](nil).Top().Do() // -> Of, Stack.Top, A.Do
        Of[B](b).Top().Do() // -> Of, Stack.Top, B.Do
        Of(b).Top().Do() // -> Of, Stack.Top, B.Do
        Must(open()).Do() // -> Must, open, A.Do
        Clamp(0, Zero, Level(1)).Do() // -> Clamp, Level.Do
        First([]B{}...).Do() // -> First, B.Do
        Pair[int, B](1, b).Do() // -> Pair, B.Do
      }`,
      {
        'stack.go': `
          package app
          type Stack[T any] struct{ items []T }
          func New[T any]() *Stack[T] { return nil }
          func Of[T any](item T) *Stack[T] { return nil }
          func Must[T any](value T, err error) T { return value }
          func Pair[K, V any](key K, value V) V { return value }
          func First[T any](items ...T) T { return items[0] }
          func Clamp[T ~int](low, high, value T) T { return value }
          const Zero = 0
          type Level int
          func (Level) Do() {}
          func open() (*A, error) { return nil, nil }`,
        'top.go': 'package app\nfunc (s *Stack[E]) Top() E { return s.items[0] }',
      },
    ));
});

describe('Go functions as values', () => {
  it('calls method values and method expressions', () =>
    inPackage(`
      package app
      func apply(f func()) { f() } // -> B.Do?flow
      func run(a *A, b B) {
        (*A).Do(a) // -> A.Do
        B.Do(b) // -> B.Do
        bound := a.Do
        bound() // -> A.Do
        apply(b.Do) // -> apply
      }`));

  it('follows them through variables, tables, fields and results', () =>
    inPackage(
      `
      package app
      type Command struct { Name string; Run func() *A }
      func one() *A { return nil }
      func two() *A { return nil }
      func pick() (Maker, error) { return two, nil }
      func run(key string) {
        f := one
        f = two
        f() // -> one?flow, two?flow
        table[key]() // -> one?flow
        local := map[string]Maker{}
        local[key] = two
        local[key]().Do() // -> two?flow, A.Do
        command := Command{Run: one}
        command.Run().Do() // -> Command.Run, one?flow, A.Do
        picked, _ := pick() // -> pick
        picked() // -> two?flow
        now() // -> now, one?flow
      }`,
      {
        'vars.go': 'package app\ntype Maker func() *A\nvar table = map[string]Maker{"a": one}\nvar now = one',
      },
    ));
});
