import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { questioning } from '../../server/test/operations/harness';
import { copyOfFixture, folderWith } from '../../server/test/support/folders';
import { withBrowser } from './support/browser';

const MARKUP = [
  '</script><script>alert(1)</script>',
  '<img src=x onerror=alert(1)>',
  '<!--<script> $& \u2028',
];
const ODD_FILE = '<img src=x onerror=alert(1)>/"a" #1?%.test.js';

const settled = (page) => page.locator('[role=tree][aria-busy=false]').waitFor();
const node = (page, name) =>
  page.locator('[role=treeitem]').filter({ has: page.getByText(name, { exact: true }) });
const names = (page) => page.locator('[role=treeitem] bdi').allTextContents();
const selected = (page) =>
  page
    .getByRole('tree')
    .evaluate((tree) => document.getElementById(tree.getAttribute('aria-activedescendant'))?.ariaLabel);

async function click(page, ...all) {
  for (const name of all) {
    await node(page, name).click();
    await settled(page);
  }
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function find(page, text) {
  await press(page, '/');
  await page.keyboard.insertText(text);
  await press(page, 'Enter');
  await settled(page);
}

/** Along the row of screen pixels from `x` to `end`, the colours that the canvas has, as `r,g,b`. */
function pixels(page, x, y, end = x + 1) {
  return page.evaluate(
    async ([x, y, end]) => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      const canvas = document.querySelector('canvas[data-id$=node]');
      const box = canvas.getBoundingClientRect();
      const scale = canvas.width / box.width;
      const { data } = canvas
        .getContext('2d')
        .getImageData((x - box.x) * scale, (y - box.y) * scale, (end - x) * scale, 1);
      return Array.from({ length: data.length / 4 }, (_, at) => data.slice(at * 4, at * 4 + 3).join());
    },
    [x, y, end],
  );
}

async function markOf(page, name) {
  const box = await node(page, name).boundingBox();
  const size = await node(page, name).evaluate((it) => parseFloat(it.style.getPropertyValue('--size')));
  const zoom = box.height / 28;
  return {
    size,
    x: box.x + (size / 2 + 4) * zoom,
    y: box.y + box.height / 2,
    left: box.x,
    right: box.x + box.width,
  };
}

describe('the explorer in a browser', () => {
  const open = withBrowser();
  const sample = questioning(() => copyOfFixture('sample'));
  const odd = questioning(() => [
    folderWith({ [ODD_FILE]: MARKUP.map((title) => `it(${JSON.stringify(title)}, () => {});`).join('\n') }),
    folderWith({
      'pets.py': 'def sure(): pass\ndef calls(): sure()\n',
      'guess.py': 'class Cat:\n  def speak(self): pass\ndef ask(pet): pet.speak()\n',
    }),
  ]);

  async function explore({ ask }, input = {}, options = {}) {
    const { result } = await ask('explore', { ...input, out: path.join(folderWith(), 'graph.html') });
    const page = await open(pathToFileURL(result.file).href, { reducedMotion: 'reduce', ...options });
    await settled(page);
    return page;
  }

  it('starts at folders and files, and expands and collapses on a click', async () => {
    const page = await explore(sample, {}, { reducedMotion: 'no-preference' });
    const start = await names(page);
    const files = ['cart.ts', 'checkout.ts', 'discounts.ts', 'main.ts', 'money.ts'];
    assert.deepEqual(start.toSorted(), [...files, 'reports', 'src', 'test'].sort());
    await click(page, 'cart.ts', 'Cart');
    const added = (await names(page)).filter((name) => !start.includes(name));
    assert.deepEqual(added.sort(), ['Cart', 'add', 'empty', 'prices', 'total']);
    assert.equal(await node(page, 'total').getAttribute('aria-label'), 'total, method, 5 uses');
    assert.equal(await node(page, 'total').getAttribute('aria-level'), '4');
    await click(page, 'cart.ts');
    assert.deepEqual(await names(page), start);
  });

  it('pans on a drag from a node, and opens nothing', async () => {
    const page = await explore(sample);
    const before = await markOf(page, 'reports');
    await page.mouse.move(before.x, before.y);
    await page.mouse.down();
    await page.mouse.move(before.x + 60, before.y + 40, { steps: 5 });
    await page.mouse.up();
    assert.ok((await markOf(page, 'reports')).x > before.x + 30);
    assert.equal(await node(page, 'reports').getAttribute('aria-expanded'), 'false');
  });

  it('expands on a touch', async () => {
    const page = await explore(sample, {}, { hasTouch: true });
    await node(page, 'reports').tap();
    await node(page, 'sales.py').waitFor();
  });

  it('shows kind by colour and use by size, in both themes', async () => {
    const page = await explore(sample, {}, { colorScheme: 'dark' });
    await click(page, 'cart.ts', 'Cart');
    const colours = async () => {
      const marks = await Promise.all(['Cart', 'total'].map((name) => markOf(page, name)));
      const drawn = await Promise.all(marks.map(async ({ x, y }) => (await pixels(page, x, y))[0]));
      const swatch = (name) => page.getByLabel('Legend').getByText(name, { exact: true }).locator('i');
      const inLegend = await Promise.all(
        ['Type', 'Method'].map((name) => swatch(name).evaluate((it) => getComputedStyle(it).backgroundColor)),
      );
      assert.deepEqual(
        drawn,
        inLegend.map((colour) => colour.match(/\d+/g).join()),
      );
      return drawn;
    };
    assert.deepEqual(await colours(), ['248,147,90', '69,200,204']);
    await page.getByLabel('Switch between light and dark').click();
    assert.deepEqual(await colours(), ['217,95,18', '12,139,146']);
    assert.ok((await markOf(page, 'total')).size > (await markOf(page, 'empty')).size);
  });

  it('draws a certain link solid and a guess dashed, until the slider hides the guess', async () => {
    const page = await explore(odd);
    /** How often the colour changes from the background's along the straight line between two nodes. */
    const strokes = async (file, from, to) => {
      await find(page, file);
      if (!(await node(page, from).count())) await press(page, 'ArrowRight');
      const [start, end] = [await markOf(page, from), await markOf(page, to)];
      const [ground] = await pixels(page, start.right + 4, start.y + 9);
      const row = await pixels(page, start.right + 4, start.y, end.left - 14);
      return row.filter((colour, at) => colour !== ground && (row[at - 1] ?? ground) === ground).length;
    };
    assert.equal(await strokes('pets.py', 'calls', 'sure'), 1);
    assert.ok((await strokes('guess.py', 'ask', 'Cat')) >= 4);
    await page.getByRole('slider', { name: 'Confidence' }).fill('100');
    await page.getByText('certain', { exact: true }).waitFor();
    assert.equal(await strokes('guess.py', 'ask', 'Cat'), 0);
    assert.equal(await strokes('pets.py', 'calls', 'sure'), 1);
  });

  it('opens on an impact, which radiates hop by hop and agrees with the operation', async () => {
    const page = await explore(sample, { symbol: 'dollars' }, { reducedMotion: 'no-preference' });
    const { affected, tests } = (await sample.ask('impact', { symbol: 'dollars' })).result;
    const depths = [...affected.items, ...tests.items].map(({ depth }) => depth).sort();
    const hops = async () =>
      (
        await page
          .getByRole('treeitem')
          .evaluateAll((all) => all.map((it) => /(\d+) hops? away/.exec(it.ariaLabel)?.[1]))
      )
        .filter(Boolean)
        .map(Number);
    assert.deepEqual(await hops(), depths);
    assert.match(
      await node(page, 'Report.render').getAttribute('aria-label'),
      /2 hops away, \d+% sure, through DollarReport.row$/,
    );
    assert.equal(
      await page.locator('.totals').textContent(),
      `${affected.total} affected, ${tests.total} test`,
    );

    await press(page, '[');
    assert.deepEqual(await hops(), [1, 1, 2]);
    assert.equal(await page.getByRole('status').textContent(), 'Beyond hop 2 of 3: 1 symbol.');
    await page.getByRole('button', { name: 'Next hop' }).click();
    assert.deepEqual(await hops(), depths);
    await page.getByLabel('Tests', { exact: true }).uncheck();
    assert.deepEqual(await hops(), [1, 2, 3]);
    await page.getByRole('slider').fill('100');
    await page.getByText('1 affected, tests hidden').waitFor();
    assert.deepEqual(await names(page), ['dollars', 'DollarReport.row']);
  });

  it('is used by keyboard alone', async () => {
    const page = await explore(sample);
    await press(page, 'ArrowDown', 'End');
    assert.equal(await selected(page), 'reports, folder, holds 2, 0 uses');
    await press(page, 'ArrowRight', 'ArrowRight');
    assert.match(await selected(page), /^test_sales.py, file/);
    await press(page, 'ArrowLeft', 'ArrowLeft');
    assert.equal(await node(page, 'sales.py').count(), 0);
    await find(page, 'formatm');
    assert.equal(await selected(page), 'formatMoney, function, 1 use');
    await press(page, 'i', 'ArrowRight');
    assert.equal(await selected(page), 'receipt, function, 1 hop away, certain, through formatMoney');
    await press(page, 'Escape', 'Escape');
    assert.equal(await node(page, 'money.ts').getAttribute('aria-expanded'), 'true');
  });

  it('lists neighbours, links to the source, and hides tests', async () => {
    const page = await explore(sample, { editor: 'cursor' });
    await find(page, 'Cart.total');
    const link = page.getByRole('link', { name: 'src/cart.ts:8' });
    assert.equal(await link.getAttribute('href'), `cursor://file${sample.roots[0]}/src/cart.ts:8:3`);
    const users = async () =>
      (await page.getByRole('list', { name: 'Used by' }).locator('bdi').allTextContents()).sort();
    const production = ['amountDue', 'giftWrapping', 'receipt', 'shipping'];
    assert.deepEqual(await users(), [...production, 'an emptied cart costs nothing'].sort());
    await page.getByLabel('Tests', { exact: true }).uncheck();
    assert.deepEqual(await users(), production);
    assert.equal(await node(page, 'test').count(), 0);
  });

  it('keeps names and paths as text, with several roots', async () => {
    const page = await explore(odd);
    page.on('dialog', () => assert.fail('A name ran as a script'));
    for (const [line, title] of MARKUP.entries()) {
      await find(page, title);
      assert.equal((await page.locator('h2').textContent()).trim(), title.trim());
      const address = await page.getByRole('link').getAttribute('href');
      assert.match(address, /^vscode:\/\/file\/[^"<> #?]+$/);
      assert.ok(decodeURIComponent(address).includes(`${odd.roots[0]}/${ODD_FILE}:${line + 1}:`), address);
    }
    await press(page, 'i');
    assert.equal(await page.locator('img').count(), 0);
    assert.equal(await page.locator('script').count(), 2);
  });

  it('runs no script that is not its own', async () => {
    const { result } = await sample.ask('explore', { out: path.join(folderWith(), 'graph.html') });
    fs.appendFileSync(result.file, '<script>window.ran = true</script>');
    const page = await open(pathToFileURL(result.file).href, { expected: /Content Security Policy/ });
    await settled(page);
    assert.equal(await page.evaluate('window.ran'), undefined);
  });
});
