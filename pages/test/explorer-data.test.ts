import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { graphData } from '../../server/src/analysis/explorer/graph-data';
import { indexerOf, snapshotOf, symbolIn } from '../../server/test/support/engine';
import { fixtures } from '../../server/test/support/folders';
import { search } from '../explorer/data/search';
import { impactsBothWays, linksOf } from './support/impacts';

const ALL = { minConfidence: 0.15, tests: true };
const FILTERS = [ALL, ...[0.05, 0.8, 1].map((minConfidence) => ({ minConfidence, tests: true }))];

function assertSameImpacts(snapshot) {
  let found = 0;
  for (const { question, page, server } of impactsBothWays(snapshot, [
    ...FILTERS,
    { ...ALL, tests: false },
  ])) {
    assert.deepEqual(page, server, question);
    found += server.length;
  }
  return found;
}

describe("the explorer's data", () => {
  it('gives the impact that the server gives, for every symbol of every fixture', async () => {
    const cases = fs.readdirSync(path.join(fixtures, 'cases')).map((name) => `cases/${name}`);
    let found = 0;
    for (const name of ['sample', ...cases])
      found += assertSameImpacts(await indexerOf(path.join(fixtures, name)).update());
    assert.ok(found > 500, `${found} dependents were compared`);
  });

  it('agrees on methods that are declared before their type, or in another file', async () => {
    const snapshot = await snapshotOf({
      'go.mod': 'module example.test/gate\n',
      'door.go': 'package main\nfunc (d Door) open() {}\ntype Door struct{}\n',
      'lock.go': 'package main\nfunc (d Door) lock() {}\n',
      'main.go': 'package main\nvar door Door\nfunc enter() { door.open() }\nfunc leave() { door.lock() }\n',
    });
    assertSameImpacts(snapshot);
    const { page } = [...impactsBothWays(snapshot, [ALL])].find((it) => it.question.startsWith('lock.go '));
    assert.deepEqual(page, ['main.go#leave hop 1 certain']);
  });

  it('agrees when a guess runs in the initialiser of a variable that was reached already', async () => {
    const snapshot = await snapshotOf({
      'a.py':
        'def noise(): pass\nclass Cat:\n  def speak(self): noise()\ndef pet(x): return x.y\nheard = [noise, pet(1).speak()]\n',
    });
    assertSameImpacts(snapshot);
    const { server } = [...impactsBothWays(snapshot, [ALL])].find((it) =>
      it.question.startsWith('a.py#noise'),
    );
    assert.ok(server.includes('a.py hop 2 0.85'), server.join());
  });

  it('follows feedback on a guess', async () => {
    const guessing = await snapshotOf({
      'a.py':
        'class Cat:\n  def speak(self): pass\nclass Dog:\n  def speak(self): pass\ndef ask(pet):\n  pet.speak()\n',
    });
    const { hash } = guessing.files.get('a.py');
    const lesson = (name, verdict) => ({
      about: 'call',
      verdict,
      site: { path: 'a.py', line: 6, column: 7, hash },
      target: { path: 'a.py', id: symbolIn(guessing, name).id, hash },
    });
    const snapshot = guessing.withLessons([lesson('Cat.speak', 'right'), lesson('Dog.speak', 'wrong')]);
    assertSameImpacts(snapshot);
    const impacts = [...impactsBothWays(snapshot, [ALL])].filter((it) => it.question.includes('.speak'));
    assert.deepEqual(
      impacts.map(({ page }) => page),
      [['a.py#ask hop 1 0.98'], []],
    );
  });

  it('keeps one bucket for all the calls that share a doubt', async () => {
    const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('\n');
    const snapshot = await snapshotOf({
      'a.py': `${lines(10, (at) => `class C${at}:\n  def weigh(self): pass`)}\n${lines(200, (at) => `def f${at}(x): x.weigh()`)}`,
    });
    const { buckets, direct } = graphData(snapshot, { scope: 'all', minConfidence: 0.15 });
    assert.deepEqual(
      buckets.map((rows) => rows.length / 2),
      [10],
    );
    assert.equal(direct.flat().length, 200);
  });

  describe('of the sample', () => {
    let snapshot, links;
    before(
      async () => (links = linksOf((snapshot = await indexerOf(path.join(fixtures, 'sample')).update()))),
    );
    const named = (title) => links.atlas.items.find((item) => item.title === title);
    const tally = (title, direction, filter = ALL) =>
      [...links.tally(named(title), direction, filter, (other) => other)].map(
        ([other, { certain, uncertain }]) => `${other.title} ${certain}+${uncertain}`,
      );

    it('tells certain links from guesses, and filters both ways alike', () => {
      assert.deepEqual(tally('DollarReport.row', 'users'), ['Report.render 0+1']);
      assert.deepEqual(tally('Report.render', 'uses'), ['Report.row 1+0', 'DollarReport.row 0+1']);
      assert.deepEqual(tally('Report.render', 'uses', { ...ALL, minConfidence: 1 }), ['Report.row 1+0']);
      assert.deepEqual(tally('Cart.empty', 'users'), ['an emptied cart costs nothing 1+0']);
      assert.deepEqual(tally('Cart.empty', 'users', { ...ALL, tests: false }), []);
    });

    it('counts only the use that comes from outside', () => {
      const useOf = (title) => links.useOf(named(title), false);
      assert.deepEqual(['Cart.total', 'formatMoney', 'giftWrapping'].map(useOf), [4, 1, 0]);
    });

    it('leaves tests out of the production scope', () => {
      const { root, items } = linksOf(snapshot, 'production').atlas;
      assert.deepEqual(
        root.children.map(({ name }) => name),
        ['reports', 'src'],
      );
      assert.deepEqual(
        items.filter(({ inTest }) => inTest),
        [],
      );
    });

    it('finds whole names first, and tests last', () => {
      const found = (query, tests = true) => search(links.atlas, query, tests).map(({ title }) => title);
      assert.deepEqual(found('Cart'), [
        'Cart',
        'cart',
        'src/cart.ts',
        'test/cart.test.ts',
        'an emptied cart costs nothing',
      ]);
      assert.deepEqual(found('cart', false), ['cart', 'Cart', 'src/cart.ts']);
      assert.deepEqual(found('dollarreport.r'), ['DollarReport.row']);
      assert.deepEqual(found('.*'), []);
    });
  });

  it('joins folders that hold nothing but a folder, and keeps namesakes apart', async () => {
    const { atlas } = linksOf(
      await snapshotOf({
        'src/main/app/a.test.js': "it('same', () => {});\nit('same', () => {});\n",
        'src/main/app/a.test.jsx': 'export const a = 1;\n',
      }),
    );
    assert.deepEqual(
      atlas.root.children.map(({ name }) => name),
      ['src/main/app'],
    );
    for (const item of atlas.items) assert.equal(atlas.find(item.key), item);
    assert.equal(atlas.items.filter(({ name }) => name === 'same').length, 2);
  });
});
