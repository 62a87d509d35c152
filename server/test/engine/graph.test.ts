import assert from 'node:assert/strict';
import { snapshotOf, symbolIn } from '../support/engine';

const LIMITS = { minConfidence: 0.15, depth: Infinity, production: false };

describe('the graph', () => {
  it('gives each dependent its surest chain, and still finds a near guess within a depth', async () => {
    const snapshot = await snapshotOf({
      'a.ts': `
        class A { goal() {} }
        function near() { new A().goal(); }
        function both(unknown) { unknown.goal(); near(); }
        function far() { both(0); }
        export {};`,
    });
    const dependents = (limits) =>
      snapshot.graph
        .dependentsOf(symbolIn(snapshot, 'A.goal'), { ...LIMITS, ...limits })
        .map(({ symbol, depth, certain, via }) => [symbol.name, depth, certain, via.name]);

    assert.deepEqual(dependents(), [
      ['near', 1, true, 'goal'],
      ['both', 2, true, 'near'],
      ['far', 3, true, 'both'],
    ]);
    assert.deepEqual(dependents({ depth: 1 }), [
      ['near', 1, true, 'goal'],
      ['both', 1, false, 'goal'],
    ]);
  });

  it('carries impact through a variable’s initialiser and a decorator', async () => {
    const snapshot = await snapshotOf({
      'a.py': `
        def goal(it): pass
        TABLE = goal(1)
        def reader(): return TABLE
        @goal
        def decorated(): pass
        def apart(): pass`,
    });
    const dependents = snapshot.graph.dependentsOf(symbolIn(snapshot, 'goal'), LIMITS);
    assert.deepEqual(
      dependents.map(({ symbol, depth }) => `${symbol.id} ${depth}`),
      ['a.py 1', 'a.py#TABLE 1', 'a.py#decorated 1', 'a.py#reader 2'],
    );
  });

  it('trusts a guess among many less than a guess among few', async () => {
    const classes = (name, count) =>
      Array.from({ length: count }, (_, at) => `class ${name}${at} { ${name}() {} }`);
    const { graph } = await snapshotOf({
      'a.ts': [...classes('few', 2), ...classes('many', 40), 'unknown.few();', 'unknown.many();'].join('\n'),
    });
    const [few, many] = graph.callSitesIn('a.ts').map(({ targets }) => targets.map((it) => it.confidence));
    assert.deepEqual(few, [0.4804, 0.4804]);
    assert.deepEqual(many, Array(40).fill(0.0274));
  });

  it('lists declared and structural implementations apart', async () => {
    const snapshot = await snapshotOf({
      'a.ts': `
        interface Store { get(): void; set(): void }
        class Declared implements Store { get() {} set() {} }
        class Below extends Declared {}
        class Shaped { get() {} set() {} }
        class Misfit { get() {} }`,
    });
    const implementations = (name) =>
      snapshot.graph
        .implementationsOf(symbolIn(snapshot, name))
        .map((it) => [it.symbol.qualifiedName, it.certain]);

    assert.deepEqual(implementations('Store'), [
      ['Declared', true],
      ['Below', true],
      ['Shaped', false],
    ]);
    assert.deepEqual(implementations('Store.get'), [
      ['Declared.get', true],
      ['Shaped.get', false],
    ]);
  });
});
