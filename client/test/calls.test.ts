import assert from 'node:assert/strict';
import { CallsListing } from '../src/views/calls';
import { answer, link, page, picture, rowLabelled, symbol } from './support/answers';

/** `callers` maps an id to its links. The default minimum confidence is 0.5 here. */
function listing(callers, { doubts = {}, references = [] } = {}) {
  const ask = async (operation, { symbol: id, limit, minConfidence = 0.5 }) => {
    const all = operation === 'references' ? references : (callers[id] ?? []);
    const kept = all.filter(({ confidence }) => confidence >= minConfidence);
    const uncertain = kept.filter(({ certain }) => !certain).length;
    const result = {
      symbol: symbol(id),
      uncertain,
      leftOut: all.length - kept.length,
      [operation]: page(kept, limit),
    };
    return answer(result, doubts[id]);
  };
  return new CallsListing({ ask, lineAt: async ({ line }) => `source ${line}` }, symbol('top'), 'callers');
}

describe('the Callers listing', () => {
  it('stops at a cycle, but not at a symbol met on another branch', async () => {
    const [top, a, b] = ['top', 'a', 'b'].map((name) => symbol(name));
    const { rows } = await listing({ top: [link(a), link(b)], a: [link(b)], b: [link(top)] }).load();
    assert.deepEqual(await picture(rows), [
      'top | a.ts:1',
      '  a | a.ts:7',
      '    b | a.ts:7',
      '      top | recursive · a.ts:7',
      '  b | a.ts:7',
      '    top | recursive · a.ts:7',
    ]);
  });

  it('lists several call sites, and counts those that the server left out', async () => {
    const { rows } = await listing({ top: [link(symbol('a'), { lines: [4, 9], siteCount: 5 })] }).load();
    assert.deepEqual((await picture(rows)).slice(1), [
      '  a | a.ts:4 · 5×',
      '    5 call sites',
      '      source 4 | line 4',
      '      source 9 | line 9',
      '      3 more sites not listed',
      '    No callers found',
    ]);
    assert.equal((await rowLabelled(rows, 'source 9')).place.line, 9);
  });

  it('never shows an uncertain link as 100% sure', async () => {
    const { rows, summary } = await listing({ top: [link(symbol('a'), { confidence: 0.999 })] }).load();
    const row = await rowLabelled(rows, 'a');
    assert.deepEqual(
      [row.icon, row.description, row.tooltip[1]],
      ['question', '99% sure · a.ts:7', 'Uncertain, 99%: Because.'],
    );
    assert.equal(summary, '1 caller (1 uncertain)');
  });

  it('says that a long list is capped, and loads the rest', async () => {
    const many = Array.from({ length: 250 }, (_, index) => link(symbol(`f${index}`, { kind: 'module' })));
    const view = listing({ top: many });
    const more = await rowLabelled((await view.load()).rows, 'Load more');
    assert.equal(more.description, 'showing 200 of 250');
    more.action();
    const lines = await picture((await view.load()).rows);
    assert.deepEqual([lines.length, lines.at(-1)], [251, '  f249 | top level · line 7']);
  });

  it('follows weak guesses only while asked to', async () => {
    const view = listing({ top: [link(symbol('a'), { confidence: 0.1 })] });
    const before = await view.load();
    assert.equal(before.message, 'Only weak guesses link top to any callers.');
    assert.deepEqual(await picture(before.rows), ['top | a.ts:1', '  1 left out | follow weak guesses']);

    (await rowLabelled(before.rows, '1 left out')).action();
    const during = await view.load();
    assert.equal((await rowLabelled(during.rows, 'a')).description, '10% sure · a.ts:7');

    (await rowLabelled(during.rows, 'Following weak guesses')).action();
    assert.deepEqual(await picture((await view.load()).rows), await picture(before.rows));
  });

  it('shows each doubt once, where it first applies', async () => {
    const everywhere = { code: 'skipped-files', message: 'Skipped 1 file.' };
    const doubts = { top: [everywhere], a: [everywhere, { code: 'other', message: 'Only here.' }] };
    const { rows } = await listing({ top: [link(symbol('a'))] }, { doubts }).load();
    const lines = await picture(rows);
    assert.deepEqual(
      lines.filter((line) => line.endsWith('.')),
      ['      Only here.', '  Skipped 1 file.'],
    );
  });

  it('shows what holds a symbol that nothing calls', async () => {
    const doubts = { top: [{ code: 'entry-point', message: 'top is exported.' }] };
    const { rows, message } = await listing({}, { doubts, references: [link(symbol('a'))] }).load();
    assert.equal(message, 'No call of top was found in this workspace. top is exported.');
    assert.deepEqual((await picture(rows)).slice(1, 3), ['  References | 1 · not calls', '    a | a.ts:7']);
  });

  it('does not pass a namesake off as a symbol that is gone', async () => {
    const ask = async (operation) => answer({ symbol: symbol('Other.top'), [operation]: page([]) });
    assert.deepEqual(await new CallsListing({ ask }, symbol('top'), 'callers').load(), {
      rows: [],
      message: 'top is no longer in src/a.ts. It was renamed, moved or removed.',
    });
  });
});
