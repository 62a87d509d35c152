import assert from 'node:assert/strict';
import { agentReply } from '../../src/operations/agent-reply';
import { catalogue } from '../../src/operations/catalogue';
import { importInto, namesCapture, openWorkspace } from '../support/coverage';
import { repositoryWith } from '../support/git';
import { SHOP, SHOP_RUNS } from './support';

describe('what the answers about coverage print', () => {
  const BOTH = ['shop/cart.py::total', 'shop/cart.py::tax'];
  const TOGETHER = Object.fromEntries(Object.keys(SHOP_RUNS).map((id) => [id, BOTH]));
  let session;
  before(async () => importInto((session = await openWorkspace(repositoryWith(SHOP))), TOGETHER));
  after(() => session.close());
  async function text(name, input = {}) {
    const operation = catalogue.find((it) => it.name === name);
    return (await agentReply(operation, input, { session })).text;
  }

  it('has both sides of a pair that runs together', async () => {
    assert.match(
      await text('co-run'),
      /together in 2 tests\s+total +shop\/cart.py:1 +2 tests\s+tax +shop\/cart.py:5 +2 tests/,
    );
  });

  it("has a file's commits, use and untested functions", async () => {
    assert.match(
      await text('risk'),
      /1\.00 +shop\/cart.py +1 commit, 2 tests, 4 executions +1 untested function/,
    );
  });

  it("has the audit's recall, and a test for each miss", async () => {
    const printed = await text('coverage audit');
    assert.match(printed, /^Recall 0\.5000, over-reach 0\.5×/);
    assert.match(printed, /tax +shop\/cart.py:5 +1 test: tests\/test_cart.py::test_total/);
  });

  it('has what was gained between two captures, and nothing as lost', async () => {
    const a = namesCapture({ 'tests/test_cart.py::test_total': ['shop/cart.py::total'] });
    const printed = await text('coverage drift', { a, b: namesCapture(SHOP_RUNS) });
    assert.match(
      printed,
      /Before +1 test, 1 function, dimensionality 0.*\nAfter +2 tests, 2 functions, dimensionality 1/,
    );
    assert.match(printed, /Gained their first tests: 1\s+tax +shop\/cart.py:5 +0 → 1 test/);
    assert.doesNotMatch(printed, /Lost|removed/);
  });
});
