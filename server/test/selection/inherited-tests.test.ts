import assert from 'node:assert/strict';
import { inWorkspace } from '../coverage/support';
import { importInto } from '../support/coverage';
import { folderWith } from '../support/folders';
import { lines } from './project';

const FILES = {
  'pytest.ini': '',
  'shop.py': lines('def pay(): pass', 'def other(): pass'),
  'tests/base.py': lines('from shop import pay', 'class Paying:', '    def test_pays(self): pay()'),
  'tests/test_cards.py': lines(
    'import pytest',
    'from shop import other, pay',
    'from tests.base import Paying',
    '@pytest.fixture',
    'def test_card(): other()',
    'class TestDebit(Paying): pass',
    'class TestCredit(Paying):',
    '    def test_limit(self): other()',
    'class TestGift(Paying):',
    '    def test_pays(self): other()',
  ),
};
const [DEBIT, CREDIT] = ['Debit', 'Credit'].map((it) => `tests/test_cards.py::Test${it}::test_pays`);
const PAY = ['shop.py::pay'];

/** The answer for `pay`, with this coverage. */
const testsOfPay = (tests?) =>
  inWorkspace(folderWith(FILES), async (session, ask) => {
    if (tests) await importInto(session, tests);
    const { result, doubts } = await ask('tests', { symbol: 'pay' });
    return {
      suite: result.suite,
      listed: result.tests.items.map((it) => `${it.testId ?? it.qualifiedName} ${it.basis}`),
      run: result.commands.flatMap(({ args }) => args.slice(2)).sort(),
      doubts: doubts.map(({ code }) => code),
      audit: (await ask('coverage audit')).result,
    };
  });

describe('a test that classes inherit', () => {
  it('runs in each that does not replace it, and a fixture is no test whatever its name', async () => {
    const { suite, listed, run, doubts } = await testsOfPay();
    assert.equal(suite, 3);
    assert.deepEqual(
      [listed, run, doubts],
      [['Paying.test_pays static'], [CREDIT, DEBIT], ['tests-from-graph']],
    );
  });

  it('is joined to the rows of its heirs', async () => {
    const { listed, run, doubts } = await testsOfPay({ [DEBIT]: PAY, [CREDIT]: PAY });
    assert.deepEqual([listed, run, doubts], [[`${CREDIT} both`, `${DEBIT} both`], [CREDIT, DEBIT], []]);
  });

  it('also runs in an heir that the capture lacks', async () => {
    assert.deepEqual((await testsOfPay({ [DEBIT]: PAY })).run, [CREDIT, DEBIT]);
  });

  it('runs in its heirs when the row is named after the function', async () => {
    assert.deepEqual((await testsOfPay({ 'tests.base.Paying.test_pays': PAY })).run, [CREDIT, DEBIT]);
  });
});

describe('a row whose file the workspace lacks', () => {
  it('is listed as observed, named in no command, and missed by the audit', async () => {
    const { listed, run, doubts, audit } = await testsOfPay({
      [DEBIT]: PAY,
      [CREDIT]: PAY,
      'e2e/a.py::test_a': PAY,
    });
    assert.ok(listed.includes('e2e/a.py::test_a observed'));
    assert.deepEqual(
      [run, doubts],
      [
        [CREDIT, DEBIT],
        ['no-command', 'coverage-unknown-tests'],
      ],
    );
    assert.deepEqual([audit.executed, audit.found], [3, 2]);
  });
});
