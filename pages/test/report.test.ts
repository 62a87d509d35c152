import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from '../../server/test/cli/harness';
import { ODD_FOLDER, REPORTED } from '../../server/test/structure/report-fixture';
import { folderWith } from '../../server/test/support/folders';
import { repositoryWith } from '../../server/test/support/git';
import { withBrowser } from './support/browser';

describe('the report in a browser', () => {
  const open = withBrowser();
  const file = path.join(folderWith(), 'report.html');
  const address = pathToFileURL(file).href;
  before(() => assert.equal(run(['report', '--html', file, '--root', repositoryWith(REPORTED)]).status, 0));

  it('shows its parts, with names and paths as text', async () => {
    const page = await open(address);
    assert.deepEqual(await page.locator('h2').allTextContents(), [
      'Orientation',
      'Problems',
      'Risk',
      'Doubts',
    ]);
    assert.equal(await page.locator('#risk tbody code').first().textContent(), `${ODD_FOLDER}/cart.ts`);
    assert.match(await page.locator('#problems tbody').textContent(), /stub.*charge/);
    assert.equal(await page.locator('#odd, script').count(), 0);
  });

  it('follows the theme, and fits a narrow window', async () => {
    const backgrounds = [];
    for (const colorScheme of ['light', 'dark']) {
      const page = await open(address, { colorScheme, viewport: { width: 400, height: 700 } });
      backgrounds.push(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
      assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 400);
    }
    assert.deepEqual(backgrounds, ['rgb(255, 255, 255)', 'rgb(22, 24, 29)']);
  });
});
