import assert from 'node:assert/strict';
import { snapshotOf } from '../support/engine';

describe('walks over all links', () => {
  let graph;
  before(async () => {
    ({ graph } = await snapshotOf({
      'shapes.ts': `
        export class Shape { area() { return 0; } get side() { return 1; } }
        export class Square extends Shape { area() { return this.side; } }
        export class Plot { area() { return 2; } }`,
      'use.ts': `
        import { Shape } from './shapes';
        export const typed = (shape: Shape) => shape.area();
        export function first(x) { return x.area(); }
        export function second(y) { return y.area(); }`,
    }));
  });
  const edges = () => [...graph.symbols()].flatMap((symbol) => graph.edgesFrom(symbol));
  const label = (from, to, isCall, line) => `${from.id} ${isCall ? 'calls' : 'names'} ${to.id} at ${line}`;

  it('visits just the certain edges', () => {
    const seen = [];
    graph.walkCertain((...link) => seen.push(label(...link)));
    const certain = edges().filter((it) => it.certain);
    assert.deepEqual(
      seen.sort(),
      certain.map((it) => label(it.from, it.to, it.kind === 'call', it.line)).sort(),
    );
    assert.ok(seen.includes('shapes.ts#Square.area calls shapes.ts#Shape.side at 2'));
  });

  it('keeps to one file when given one', () => {
    const paths = new Set();
    graph.walkCertain((from) => paths.add(from.path), 'use.ts');
    graph.walkCertain((from) => paths.add(from.path), 'absent.ts');
    assert.deepEqual([...paths], ['use.ts']);
  });

  it('visits the uncertain edges, with one list for the sites that share a doubt', () => {
    const [seen, lists] = [[], new Map()];
    graph.walkUncertain(0, (from, guesses, line) => {
      lists.set(from.name, guesses);
      for (const it of guesses) seen.push(`${label(from, it.to, it.isCall, line)} ${it.confidence}`);
    });
    const expected = edges()
      .filter((it) => !it.certain)
      .map((it) => `${label(it.from, it.to, it.kind === 'call', it.line)} ${it.confidence}`);
    assert.deepEqual(seen.sort(), expected.sort());
    assert.equal(lists.get('first').length, 3);
    assert.equal(lists.get('first'), lists.get('second'));
  });

  it('leaves out guesses below the minimum', () => {
    const seen = [];
    graph.walkUncertain(0.5, (from, guesses) =>
      seen.push(...guesses.map(({ to }) => `${from.name} ${to.qualifiedName}`)),
    );
    assert.deepEqual(seen, ['typed Square.area']);
  });
});
