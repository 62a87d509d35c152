import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { assetPath } from '../../server/src/assets';
import { folderWith } from '../../server/test/support/folders';
import { withBrowser } from './support/browser';

const MARKUP = '<img src=x onerror="throw 1">';
const pageOf = (items, total = items.length) => ({
  total,
  offset: 0,
  shown: items.length,
  truncated: total > items.length,
  items,
});

/** Of 20,000 tests, one scores on the second mode. */
function largeAnswer() {
  const tests = Array.from({ length: 20_000 }, (_, at) => ({
    id: at === 12_345 ? MARKUP : `t${at}`,
    place: { file: `tests/${String(at >> 8).padStart(2, '0')}.py`, line: at + 1, column: 1 },
    scores: [at % 2 ? 2 : -2, at === 12_345 ? 1 : 0],
  }));
  const symbols = Array.from({ length: 8 }, (_, at) => ({ qualifiedName: `${MARKUP}${at}`, loading: 0.3 }));
  const modes = [0.3, 0.01].map((energy, at) => ({
    ...{ number: at + 1, label: MARKUP, energy, cumulative: energy },
    ...{ symbols: pageOf(symbols, 300), tests: pageOf([]), files: pageOf([]) },
  }));
  const matrix = { tests: 20_000, functions: 30_000 };
  const plot = { energies: [0.3, 0.01, 0.005], tests };
  return {
    result: { dimensionality: 9500, exact: false, matrix, modes: pageOf(modes, 3), plot },
    doubts: [{ code: 'lower-bound', message: MARKUP }],
  };
}

describe('the Test Behaviour page, outside an editor', () => {
  const open = withBrowser();
  async function showing(message) {
    const asset = (ending) => fs.readFileSync(assetPath('pages', `behaviour.${ending}`), 'utf8');
    const editor =
      'window.sent = []; window.acquireVsCodeApi = () => ({ postMessage: (it) => sent.push(it) });';
    const html = `<!doctype html><meta charset="utf-8"><style>${asset('css')}</style><body><script>${editor}${asset('js')}</script>`;
    const page = await open(pathToFileURL(path.join(folderWith({ 'page.html': html }), 'page.html')).href);
    assert.equal(await page.locator('h1').innerText(), 'Working out the modes…');
    await page.evaluate((text) => window.postMessage(JSON.parse(text), '*'), JSON.stringify(message));
    return page;
  }

  it('keeps one test among thousands in sight and in reach, and names as text', async () => {
    const page = await showing({ type: 'answer', answer: largeAnswer() });
    assert.match(await page.locator('.summary').innerText(), /It takes at least 9,500 modes/);
    await page.locator('#order').selectOption('file');
    const second = page.getByRole('listbox').getByRole('option').nth(1);
    const painted = await second.locator('canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, 1);
      return [...data.keys()]
        .filter((at) => at % 4 === 3 && data[at] > 0)
        .map((at) => (at >> 2) / canvas.width);
    });
    assert.deepEqual(
      painted.map((share) => share.toFixed(1)),
      ['0.6'],
    );

    await page.locator('.bar.listed').nth(1).click();
    await second.press('ArrowRight');
    assert.equal(await page.locator('.readout').innerText(), `${MARKUP} scores 1.00 on mode 2`);
    await second.press('Enter');
    await page.getByRole('button', { name: 'Show more modes' }).click();
    assert.deepEqual(await page.evaluate('sent'), [
      { type: 'ready' },
      { type: 'open', place: { file: 'tests/48.py', line: 12_346, column: 1 } },
      { type: 'more' },
    ]);

    await page.getByRole('button', { name: 'Show 2 more' }).click();
    assert.match(
      await page.locator('aside').innerText(),
      /7\snot in the index\s+292 more: callscope modes --mode 2 --limit 300/,
    );
    assert.equal(await page.locator('.doubts').innerText(), MARKUP);
    assert.equal(await page.locator('img').count(), 0);
  });

  it('says why there is nothing to show', async () => {
    const doubts = [{ code: 'no-variation', message: 'All alike.' }];
    for (const [message, text] of [
      [{ type: 'failed', reason: 'It broke.' }, 'It broke.'],
      [{ type: 'answer', answer: { result: { modes: pageOf([]) }, doubts } }, 'All alike.'],
    ])
      await (await showing(message)).getByRole('status').getByText(text).waitFor();
  });
});
