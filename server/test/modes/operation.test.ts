import assert from 'node:assert/strict';
import { skipForMissing } from '../../../client/test/support/programs';
import { agentReply } from '../../src/operations/agent-reply';
import { ask } from '../../src/operations/ask';
import { modesOperation } from '../../src/operations/modes-operation';
import { importInto, openWorkspace } from '../support/coverage';
import { folderWith, writeFiles } from '../support/folders';
import { hasNumpy, INSTALL_NUMPY, numpySvd } from './numpy';
import { matrixOf, shopFiles, shopTests } from './shop';

const names = ({ items }) => items.map((it) => it.qualifiedName ?? it.id ?? it.file);
const codes = ({ doubts }) => doubts.map(({ code }) => code);

describe('modes', () => {
  let root, session, jobs;
  const modes = (input = {}, signal = undefined) => ask(modesOperation, input, { session, signal });
  const text = async (input = {}) => (await agentReply(modesOperation, input, { session })).text;
  beforeEach(async () => {
    session = await openWorkspace((root = folderWith(shopFiles)));
    const { withProgress } = session;
    session.withProgress = (...args) => (jobs++, withProgress.apply(session, args));
  });
  afterEach(() => session.close());
  async function given(tests) {
    await importInto(session, tests);
    jobs = 0;
  }

  it('says how to get coverage when there is none', async () => {
    const answer = await modes();
    assert.deepEqual(
      [answer.status, answer.result, codes(answer)],
      ['unavailable', undefined, ['no-coverage']],
    );
  });

  it("has NumPy's figures for the imported file, with every row and column of it", async function () {
    if (!hasNumpy()) skipForMissing(this, 'NumPy', INSTALL_NUMPY);
    const tests = {
      ...shopTests,
      'tests/test_parcel.py::test_parcel_0': [],
      'tests/test_parcel.py::test_parcel_1': ['src/parcel.py::weigh_parcel', 'src/parcel.py::Gone.away'],
      'tests/test_parcel.py::test_not_written': ['src/session.py::open_session'],
    };
    await given(tests);
    const [truth] = numpySvd([matrixOf(tests)]);
    const { result } = await modes();
    assert.deepEqual([result.dimensionality, result.exact], [truth.dimensionality, true]);
    assert.deepEqual([result.matrix.tests, result.matrix.functions], [26, 17]);
    assert.equal(result.modes.total, truth.energies.filter((energy) => energy > 1e-12).length);
    for (const [at, { energy, singularValue }] of result.modes.items.entries()) {
      assert.ok(Math.abs(energy - truth.energies[at]) < 1e-12);
      assert.ok(Math.abs(singularValue - truth.singularValues[at]) < 1e-10);
    }
    assert.deepEqual(
      result.core.items.find(({ name }) => name === 'away'),
      {
        id: 'src/parcel.py#Gone.away',
        name: 'away',
        qualifiedName: 'Gone.away',
        tests: 1,
        share: 0.038,
      },
    );
    const one = (await modes({ limit: 1 })).result;
    assert.deepEqual(
      [one.dimensionality, one.modes.items],
      [result.dimensionality, result.modes.items.slice(0, 1)],
    );
  });

  it('keeps no test in the cover for the functions that are written inside it', async () => {
    writeFiles(root, { 'tests/test_own.py': 'def test_own():\n    def stand_in():\n        pass\n' });
    session.notifyChanged([`${root}/tests/test_own.py`]);
    await given({
      'tests/test_legacy.py::test_old_export': ['src/core.py::load_settings', 'tests/helpers.py::make_shop'],
      'tests/test_own.py::test_own': ['src/core.py::load_settings', 'tests/test_own.py::test_own.stand_in'],
    });
    const { cover, matrix } = (await modes()).result;
    assert.deepEqual([cover.items, matrix.functions], [['tests/test_legacy.py::test_old_export'], 3]);
  });

  it('gives each mode as a feature, with its code, tests and files', async () => {
    await given(shopTests);
    const { items } = (await modes()).result.modes;
    assert.deepEqual(
      items.map((it) => [it.label, it.opposite?.label]),
      [
        ['session', 'track parcel weigh'],
        ['invoice', 'session'],
        ['read legacy row', 'make shop'],
      ],
    );
    const { symbols, tests, files } = items[1];
    assert.deepEqual(names(symbols), [
      'invoice_lines',
      'invoice_number',
      'invoice_total',
      'render_invoice',
      'send_invoice',
    ]);
    assert.deepEqual(
      names(tests),
      [0, 1, 2, 3].map((at) => `tests/test_invoice.py::test_invoice_${at}`),
    );
    assert.deepEqual(
      [symbols.items[3].file, symbols.items[3].line, tests.items[1].symbol.line],
      ['src/invoice.py', 1, 4],
    );
    assert.deepEqual(files.items, [{ file: 'src/invoice.py', share: 1 }]);

    const paged = await modes({ mode: 2, offset: 3, limit: 1 });
    assert.deepEqual(
      paged.result.modes.items.map((it) => names(it.symbols)),
      [['render_invoice']],
    );
    assert.match(paged.doubts[0].message, /^Showing 1 of 5 functions/);
    await assert.rejects(modes({ mode: 4 }), /There is no mode 4: the last is 3/);
  });

  it('lists the cover, the order, identical profiles, outliers and the core', async () => {
    await given(shopTests);
    const { cover, order, identical, outliers, core } = (await modes()).result;
    const short = (ids) => ids.map((id) => id.split('::test_')[1]);
    assert.deepEqual(short(cover.items), ['invoice_0', 'session_0', 'old_export', 'parcel_0']);
    assert.deepEqual([order.total, ...order.items.slice(0, 5).map(({ adds }) => adds)], [25, 7, 4, 3, 2, 0]);
    assert.deepEqual(
      identical.items.map((it) => [it.tests.total, it.functions]),
      [
        [14, 4],
        [6, 6],
        [4, 7],
      ],
    );
    assert.deepEqual([short(names(outliers)), outliers.items[0].alone], [['old_export'], 3]);
    assert.deepEqual(
      core.items.slice(0, 2).map((it) => [it.name, it.tests]),
      [
        ['load_settings', 25],
        ['make_shop', 24],
      ],
    );
    assert.ok(!names(core).includes('never_run'));

    assert.match(
      await text(),
      /^Dimensionality 2 {2}25 tests × 16 functions; 2 modes hold 90% of the energy/,
    );
    assert.match(await text({ show: 'identical' }), /^Identical profiles: to review, never to delete/);
    assert.match(
      await text({ show: 'order', offset: 1, limit: 1 }),
      /\n {2}2 {2}\S+session_0 {2}\+4 functions\n[^]*Showing 1 of 25 tests/,
    );
    assert.match(await text({ mode: 2 }), /render_invoice {2}src\/invoice.py:1\n/);
  });

  it("leaves out the tests' own helpers only when asked to", async () => {
    await given(shopTests);
    assert.equal((await modes()).result.matrix.functions, 16);
    const { matrix, core, identical } = (await modes({ scope: 'production' })).result;
    assert.deepEqual(
      [matrix.functions, names(core).includes('make_shop'), identical.items[0].functions],
      [15, false, 3],
    );
  });

  it('says why there are no modes, and which are tied', async () => {
    const [first, second, third] = Object.keys(shopTests).slice(1);
    const answerFor = async (tests) => (await given(tests), modes());
    const alone = await answerFor({ [first]: shopTests[first] });
    assert.deepEqual(
      [alone.result.dimensionality, alone.result.modes.total, alone.result.cover.items],
      [0, 0, [first]],
    );
    assert.match(alone.doubts[0].message, /need at least two/);
    const same = await answerFor({ [first]: shopTests[first], [second]: shopTests[second] });
    assert.match(same.doubts[0].message, /Every test runs the same functions/);
    const [a, b, c] = shopTests[first].slice(2);
    const tied = await answerFor({ [first]: [a], [second]: [b], [third]: [c] });
    assert.deepEqual(
      [codes(tied)[0], tied.result.modes.items.map((it) => it.tied)],
      ['tied-modes', [true, true]],
    );
  });

  it('works a matrix out once, follows edits, and starts again after an import', async () => {
    await given(shopTests);
    await Promise.all([modes(), modes({ limit: 2 })]);
    writeFiles(root, { 'src/invoice.py': `\n\n${shopFiles['src/invoice.py'].replace('pass', 'return 1')}` });
    const edited = await modes({ mode: 2 });
    assert.deepEqual([jobs, edited.result.modes.items[0].symbols.items[3].line], [1, 3]);
    assert.ok(codes(edited).includes('stale-coverage') && edited.confidence < 1);
    await given(Object.fromEntries(Object.entries(shopTests).slice(1)));
    assert.equal((await modes()).result.modes.total, 2);
  });

  it('answers a question whose shared job another has cancelled', async () => {
    await given(shopTests);
    const stop = new AbortController();
    const { withProgress } = session;
    let patient;
    session.withProgress = (phase, work) => {
      patient ??= modes();
      return withProgress(phase, (onStep) => work((step) => (stop.abort(), onStep(step))));
    };
    await assert.rejects(modes({}, stop.signal), { name: 'AbortError' });
    assert.equal((await patient).result.dimensionality, 2);
  });
});
