import fs from 'node:fs';
import path from 'node:path';
import { copyOfFixture, writeFiles } from '../../../server/test/support/folders';
import { Workbench } from './workbench';

/** Only a compiler can tell which `weigh` is called. */
export const scales = {
  'src/scales.ts': [
    'class Crate {',
    '  weigh() { return 1; }',
    '}',
    'class Sack {',
    '  weigh() { return 2; }',
    '}',
    'declare const stock: { [Name in "crate" | "sack"]: Name extends "crate" ? Crate : Sack };',
    'console.log(stock.crate.weigh());',
    'export {};',
  ].join('\n'),
};

/** Opens a copy of the sample, or another folder, with `files` added, for the enclosing `describe`. */
export function withSample(
  receive,
  { files = {}, makeFolder = () => copyOfFixture('sample'), ...options } = {},
) {
  let workbench;
  before(async function () {
    this.timeout(10 * 60_000); // It may download the editor.
    const folder = makeFolder();
    writeFiles(folder, files);
    workbench = await Workbench.open(this, folder, options);
    receive(workbench);
    // Without an index every test would fail, each after its own long wait.
    const ready = workbench.statusItem.locator('.codicon-type-hierarchy-sub, .codicon-shield');
    await ready.waitFor({ timeout: 120_000 });
  });
  afterEach(async function () {
    if (this.currentTest.state !== 'failed') return;
    const picture = path.resolve('out/failures', `${this.currentTest.title.replace(/\W+/g, '-')}.png`);
    fs.mkdirSync(path.dirname(picture), { recursive: true });
    await workbench.page.screenshot({ path: picture });
  });
  after(() => workbench?.close());
}
