import assert from 'node:assert/strict';
import { ChangesListing } from '../src/views/changes';
import { answer, page, picture, rowLabelled, symbol } from './support/answers';

const finding = (id, kind, extra = {}) => ({
  ...{ id, kind, file: `src/${id}.ts`, line: 3, column: 5, proven: true, confidence: 1 },
  ...{ message: 'Because.', evidence: [], ...extra },
});

const findings = [
  finding('pay', 'broken-call', {
    evidence: [
      { type: 'line', file: 'src/pay.ts', line: 3, text: 'tax(1)' },
      { type: 'line', file: 'src/tax.ts', line: 1, text: 'function tax(a)', revision: 'abc' },
      { type: 'path', symbols: ['src/pay.ts#pay', 'src/tax.ts#tax'] },
    ],
  }),
  finding('rates', 'companion-file', {
    ...{ proven: false, confidence: 0.8, feedback: 'useful' },
    evidence: [{ type: 'history', file: 'src/tax.ts', with: 'src/rates.ts', together: 6, of: 7 }],
  }),
  finding('old', 'broken-call', { feedback: 'wrong' }),
];

function load({ change = {}, files = [{}], found = findings } = {}) {
  const changed = [
    { symbol: symbol('tax'), fate: 'changed' },
    { symbol: symbol('gone'), fate: 'removed' },
  ];
  const ask = async (_, { limit }) =>
    answer({
      ...{ files: page(files), changed: page(changed), findings: page(found, limit), proven: 1 },
      ...{ affected: page([]), tests: page([symbol('pays', { certain: false, confidence: 0.5 })]) },
    });
  return new ChangesListing(ask, change).load();
}

describe('the Changes view', () => {
  it('groups findings by kind, each with its evidence, and sets aside those marked wrong', async () => {
    const { rows, summary } = await load();
    assert.equal(summary, 'working tree · 3 findings, 1 proven');
    assert.deepEqual(await picture(rows), [
      'Broken calls | 1',
      '  pay.ts:3 | Because.',
      '    tax(1) | pay.ts:3',
      '    function tax(a) | before · tax.ts:1',
      '    pay → tax',
      'Usually changed too | 1 (1 uncertain)',
      '  rates.ts:3 | 80% sure · useful · Because.',
      '    6 of 7 commits | that changed src/tax.ts',
      'Marked wrong | 1',
      '  old.ts:3 | Because.',
      'Changed symbols | 2',
      '  tax | changed · a.ts:1',
      '  gone | removed · a.ts',
      'Tests worth running | 1',
      '  pays | 50% sure · a.ts:1',
    ]);
  });

  it('leads nowhere from a line that is gone', async () => {
    const { rows } = await load();
    const lineOf = async (label) => (await rowLabelled(rows, label)).place?.line;
    const lines = await Promise.all(['tax(1)', 'function tax(a)', 'gone'].map(lineOf));
    assert.deepEqual(lines, [3, undefined, undefined]);
  });

  it('offers the rest of a long list', async () => {
    const { rows } = await load({
      found: Array.from({ length: 201 }, (_, n) => finding(`${n}`, 'stale-doc')),
    });
    assert.equal((await rowLabelled(rows, 'Load more')).description, 'showing 200 of 201');
  });

  it('tells no change, no findings and no repository apart', async () => {
    const noGit = async () => answer(undefined, [{ message: 'This needs git.' }], 'unavailable');
    const contents = await Promise.all([
      load({ files: [], change: { staged: true } }),
      load({ files: [], change: { base: 'main' } }),
      load({ found: [] }),
      new ChangesListing(noGit, {}).load(),
    ]);
    assert.deepEqual(
      contents.map(({ message }) => message),
      [
        'Nothing is staged.',
        'Nothing has changed since this branch left main.',
        'No findings in 1 changed file.',
        'This needs git.',
      ],
    );
  });
});
