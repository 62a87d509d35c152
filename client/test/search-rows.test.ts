import assert from 'node:assert/strict';
import { mcpArguments } from '../src/mcp-arguments';
import { rowsOf, titleOf } from '../src/search/rows';

const hit = { kind: 'function', qualifiedName: 'pay', file: 'src/pay.ts', line: 3 };
const answerWith = (items, result = {}, doubts = []) => ({
  result: { mode: 'hybrid', symbols: { items, total: items.length, shown: items.length }, ...result },
  doubts,
});
const texts = (rows) =>
  rows.map(({ label, description, detail }) => [label, description, detail].filter(Boolean).join(' | '));

describe("the search's quick pick", () => {
  it('says why a hit is listed', () => {
    const items = [
      { ...hit, summary: 'Pays.' },
      { ...hit, qualifiedName: 'post', via: 'src/pay.ts#pay' },
      { ...hit, kind: 'module' },
    ];
    assert.deepEqual(texts(rowsOf(answerWith(items), 'pay')), [
      'pay | src/pay.ts:3 | Pays.',
      'post | src/pay.ts:3 | Linked with pay',
      'src/pay.ts | file',
    ]);
  });

  it('shows no hits before anything is typed, and offers a model only when there is none', () => {
    assert.deepEqual(rowsOf(answerWith([hit], {}, [{ code: 'weak-match', message: 'Weak.' }]), ''), []);
    const rows = rowsOf(answerWith([hit], {}, [{ code: 'no-model', message: 'None.' }]), '');
    assert.deepEqual(
      rows.map(({ action }) => action),
      ['download', 'choose'],
    );
  });

  it('names the mode, and how far embedding has come', () => {
    assert.equal(
      titleOf(answerWith([], { embedded: { done: 999, total: 1000 } })),
      'Search Code (hybrid, 99% prepared)',
    );
    assert.equal(titleOf(answerWith([], { embedded: { done: 5, total: 5 } })), 'Search Code (hybrid)');
  });

  it('shares its model folder with the MCP server', () => {
    assert.deepEqual(mcpArguments('/w', false, { search: { modelDir: '/m' } }).slice(3), [
      '--model-dir',
      '/m',
    ]);
  });
});
