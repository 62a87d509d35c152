import assert from 'node:assert/strict';
import { testsLens, withTestLens } from '../../src/lsp/test-lenses';
import { project, SHOP, SHOP_OUTSIDE, SHOP_RAN } from './project';

describe('with coverage', () => {
  const shop = project(SHOP, SHOP_RAN, SHOP_OUTSIDE);
  const { answer, chosen, edit } = shop;

  describe('tests', () => {
    it('splits them into observed, reaching and both', async () => {
      assert.deepEqual(await chosen({ symbol: 'tax' }, 'basis', 'cause'), [
        'test_by_name observed ran',
        'test_tax both ran',
        'test_untaxed static could-reach',
      ]);
    });

    it('leaves out, and counts, those that the capture rules out', async () => {
      const { result } = await answer('tests', { symbol: 'tax', unobserved: 'none' });
      assert.deepEqual([result.counts, result.ruledOut], [{ observed: 1, static: 0, both: 1 }, 1]);
      assert.deepEqual(await chosen({ symbol: 'Cart.__len__' }), ['test_same_price']);
      assert.deepEqual(await chosen({ symbol: 'Cart.__len__', unobserved: 'all' }), [
        'test_full',
        'test_same_price',
        'test_untaxed',
      ]);
    });

    const needed = (...fields) => chosen({ unobserved: 'none' }, ...fields);

    it('chooses the tests that share a fixture which ran once', async () => {
      edit('shop/cart.py', '-= 1', '-= 2');
      assert.deepEqual(await needed('cause'), ['test_price ran', 'test_same_price set-up']);
    });

    it('chooses those that ran the readers of a constant', async () => {
      edit('shop/cart.py', 'RATE = 2', 'RATE = 3');
      assert.deepEqual(await needed('cause'), ['test_by_name uses', 'test_tax uses']);
    });

    it("chooses a class's users when an attribute changes, or a special method is added", async () => {
      const users = ['test_full', 'test_same_price', 'test_untaxed'];
      edit('shop/cart.py', 'limit = 3', 'limit = 0');
      assert.deepEqual(await needed(), users);
      edit('shop/cart.py', 'limit = 0', 'limit = 3\n\n    def __bool__(self):\n        return False');
      assert.deepEqual(await needed(), users);
    });

    it('chooses the tests of a file whose loading ran the function', async () => {
      edit('shop/units.py', '"kg": 1', '"kg": 2');
      assert.deepEqual(await needed('cause'), ['test_label loads', 'test_units loads']);
    });

    it('chooses those that ran a removed function, though nothing named it', async () => {
      edit('shop/cart.py', 'def tax(', 'def levy(');
      assert.ok((await needed('cause')).includes('test_by_name ran'));
    });

    it('does not trust a row once something that it ran was edited, or a test that has none', async () => {
      edit('shop/cart.py', 'self.limit < 1', 'rare()');
      edit(
        'tests/test_units.py',
        'def test_label',
        'def test_new():\n    from shop.cart import rare\n    rare()\n\ndef test_label',
      );
      shop.git('commit', '--quiet', '--all', '--message', 'Edit');
      assert.deepEqual(await chosen({ symbol: 'rare', unobserved: 'none' }), ['test_full', 'test_new']);
    });

    it('never names a test that is gone', async () => {
      edit('tests/test_cart.py', 'def test_tax(', 'def test_levy(');
      const { result } = await answer('tests', { symbol: 'tax' });
      assert.deepEqual(
        result.commands[0].args.filter((it) => /test_(tax|levy)$/.test(it)),
        ['tests/test_cart.py::test_levy'],
      );
    });

    it('gives an agent the groups and the command', async () => {
      const { text } = await shop.tool('callscope_tests', { symbol: 'tax' });
      assert.match(text, /3 of 8 tests to run: 1 observed and reaching, 1 observed only, 1 reaching only/);
      assert.match(text, /Run them\n.*pytest .*::test_by_name/);
      assert.match(text, /Observed only\n {2}test_by_name {2}tests\/test_cart.py:11\n/);
    });
  });

  it('impact names the observed tests beside the reaching ones', async () => {
    const { result } = await answer('impact', { symbol: 'tax' });
    assert.deepEqual(
      result.observed.items.map(({ name }) => name),
      ['test_by_name', 'test_tax'],
    );
    assert.deepEqual(
      result.tests.items.map((it) => `${it.name} ${it.observed}`),
      ['test_tax true', 'test_untaxed false'],
    );
  });

  it('the lens counts tests, and tells none from cannot tell', async () => {
    edit('shop/units.py', 'labels.txt").read()\n', 'names.txt").read()\n\ndef fresh():\n    return 1\n');
    const snapshot = await shop.snapshot();
    const titles = (path) =>
      withTestLens(snapshot, path).map((it) => `${it.name}: ${testsLens(snapshot, it).title}`);
    assert.deepEqual(titles('shop/cart.py').slice(0, 3), [
      'tax: 2 tests',
      'rebate: 1 test',
      'rare: no test runs this',
    ]);
    assert.deepEqual(titles('shop/units.py'), [
      'table: runs only outside tests',
      'label: 1 test · edited since',
      'fresh: changed since the capture',
    ]);
    assert.deepEqual(titles('tests/conftest.py'), []);
  });

  describe('review', () => {
    async function review() {
      const { result, doubts } = await answer('review');
      const untested = result.findings.items.filter(({ kind }) => kind === 'untested');
      return {
        ...result,
        messages: untested.map(({ message }) => message),
        doubts: doubts.map(({ code }) => code),
      };
    }

    it('names the tests that ran what changed, and finds nothing untested in it', async () => {
      edit('shop/cart.py', '* RATE', '* RATE * 2');
      edit('shop/units.py', '"kg": 1', '"kg": 2');
      const { observed, messages } = await review();
      assert.deepEqual(
        [observed.items.map(({ name }) => name), messages],
        [['test_by_name', 'test_tax'], []],
      );
    });

    it('reports an edited function that no test ran, and never as proven', async () => {
      edit('shop/cart.py', 'return 0', 'return 1');
      const { messages, proven } = await review();
      assert.deepEqual(
        [messages, proven],
        [['No test ran rare when coverage was captured, which was before this edit.'], 0],
      );
    });

    it('cannot tell once tested code or a test calls it', async () => {
      edit('shop/cart.py', 'return 0', 'return 1');
      edit('shop/cart.py', '* RATE', '* RATE + rare()');
      const { messages, doubts } = await review();
      assert.deepEqual([messages, doubts.includes('untested-unknown')], [[], true]);
    });
  });

  it('the audit counts what is reached, over-reached and missed', async () => {
    const { result } = await answer('coverage audit', { scope: 'production' });
    // Over-reached: tax and __len__ from test_untaxed, __len__ from test_full, rebate from test_same_price.
    assert.deepEqual([result.executed, result.found, result.reached], [7, 6, 10]);
    assert.deepEqual([result.recall, result.overReach], [0.8571, 1.43]);
    assert.deepEqual(
      result.misses.items.map(({ id, tests, example }) => [id, tests, example]),
      [['shop/cart.py#tax', 1, 'tests/test_cart.py::test_by_name']],
    );
  });
});
