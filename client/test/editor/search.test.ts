import assert from 'node:assert/strict';
import { modelDir, shop, withHub, withModel } from '../../../server/test/search/support';
import { folderWith } from '../../../server/test/support/folders';
import { withSample } from '../support/sample';
import { becomes, eventually } from '../support/workbench';

describe('Search Code', () => {
  withModel();
  const hub = withHub();
  const usual = process.env.HF_ENDPOINT;
  before(() => (process.env.HF_ENDPOINT = hub.url));
  after(() => {
    delete process.env.HF_ENDPOINT;
    if (usual !== undefined) process.env.HF_ENDPOINT = usual;
  });
  let editor;
  const files = {
    ...shop,
    'src/icons.ts': '/** Draws $(trash) and [a](command:b) as badges. */\nexport function paint() {}\n',
    '.vscode/settings.json': JSON.stringify({ 'callscope.search.modelDir': modelDir }),
  };
  withSample((workbench) => (editor = workbench), {
    makeFolder: () => folderWith(files),
    settings: { 'window.dialogStyle': 'custom' },
  });

  const title = () => editor.page.locator('.quick-input-title').innerText();
  const rows = async () =>
    (await editor.page.locator('.quick-input-list .monaco-list-row').allInnerTexts()).map((text) =>
      text.replace(/\s+/g, ' ').replaceAll('\u2060', '').trim(),
    );
  const type = (text) => editor.page.locator('.quick-input-box input').fill(text);
  const firstRowMatches = (pattern) => eventually(async () => assert.match((await rows())[0], pattern));
  const answer = (button) =>
    editor.page.locator('.monaco-dialog-box').getByRole('button', { name: button, exact: true }).click();
  const open = async (text) => {
    await editor.begin('callscope.search');
    await eventually(async () => assert.match(await title(), /^Search Code \(/));
    await type(text);
  };
  afterEach(() => editor.page.keyboard.press('Escape'));

  it("searches by words, whatever the workspace's settings say, and opens a hit", async () => {
    await open('money back');
    await firstRowMatches(/^refund ?src\/billing\.ts:3 Gives the customer their money back/);
    assert.equal(await title(), 'Search Code (words)');
    await editor.page.keyboard.press('Enter');
    await becomes(() => editor.selection(), 'src/billing.ts:3: refund');
  });

  it('shows documentation as text', async () => {
    await open('badges');
    await firstRowMatches(/Draws \$\(trash\) and \[a\]\(command:b\) as badges\./);
  });

  it('downloads nothing unless the user agrees', async () => {
    await open('resize photos');
    await eventually(async () => assert.ok((await rows()).includes('Nothing matches.')));
    await editor.choose('Search by meaning too');
    assert.match(await editor.page.locator('.monaco-dialog-box').innerText(), /24 MB\) from huggingface\.co/);
    await answer('Cancel');
    await becomes(title, 'Search Code (words)');
    assert.deepEqual(hub.asked, []);
  });

  it('says why a download failed', async () => {
    hub.answer = (_file, response) => response.writeHead(503).end();
    await open('');
    await editor.choose('Search by meaning too');
    await answer('Download');
    await eventually(async () =>
      assert.match((await editor.notifications()).join(), /the server answered 503/),
    );
    await editor.run('notifications.clearAll');
  });

  it('uses a chosen folder, for agents too, and still searches by words when that holds no model', async () => {
    await editor.configure('callscope.search.modelDir', modelDir);
    assert.match(await editor.invoke('callscope_search', { text: 'VAT' }), /\(mode: hybrid\)\n\n.*gross/);
    await editor.configure('callscope.search.modelDir', editor.folder);
    await open('money back');
    await firstRowMatches(/^refund/);
    assert.match((await rows()).join(), /has no tokenizer\.json/);
    await editor.configure('callscope.search.modelDir', undefined);
  });

  it('shows the download, and comes back with the same text searched by meaning', async () => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    hub.answer = (file, response) => void released.then(() => hub.serveFile(file, response));
    await open('resize photos');
    await editor.choose('Search by meaning too');
    await answer('Download');
    await becomes(() => editor.status(), 'Callscope: downloading the model 0%');
    release();
    await becomes(title, 'Search Code (hybrid)');
    await firstRowMatches(/^thumbnail/);
    assert.doesNotMatch((await rows()).join(), /Search by meaning too/);
  });
});
