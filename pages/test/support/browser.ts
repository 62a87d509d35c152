import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { onPath, skipForMissing } from '../../../client/test/support/programs';

/**
 * Starts Chromium for the enclosing `describe`, and returns a function that opens an address in a new page.
 * A test fails when its page throws, logs an error, breaks its security policy or asks for anything else.
 * The options are Playwright's, and `expected`, a pattern for the errors that a test means to cause.
 */
export function withBrowser() {
  let browser;
  const troubles = [];
  before(async function () {
    const executablePath = onPath('chromium', 'chromium-browser', 'google-chrome');
    if (!executablePath) skipForMissing(this, 'Chromium', 'sudo apt-get install chromium');
    browser = await chromium.launch({ executablePath });
  });
  afterEach(async () => {
    for (const context of browser?.contexts() ?? []) await context.close();
    assert.deepEqual(troubles.splice(0), []);
  });
  after(() => browser?.close());

  return async (address, { expected, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true, ...options });
    page.on('pageerror', (error) => troubles.push(error.stack));
    page.on(
      'console',
      (message) =>
        message.type() === 'error' && !expected?.test(message.text()) && troubles.push(message.text()),
    );
    page.on('request', (request) => request.url() !== address && troubles.push(`asked for ${request.url()}`));
    await page.goto(address);
    return page;
  };
}
