import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { downloadModel } from '../../src/operations/search/download';
import { folderWith } from '../support/folders';
import { modelDir, withHub, withModel } from './support';

const WEIGHTS = 'onnx/model_quantized.onnx';

describe('downloading the model', () => {
  withModel();
  const hub = withHub();
  const usual = process.env.HF_ENDPOINT;
  beforeEach(() => (process.env.HF_ENDPOINT = `${hub.url}/`));
  afterEach(() => {
    delete process.env.HF_ENDPOINT;
    if (usual !== undefined) process.env.HF_ENDPOINT = usual;
  });
  const download = (folder, more = {}) =>
    downloadModel({ folder, replace: true, onStep: () => undefined, ...more });
  const forWeights = (answer) => {
    hub.answer = (file, response) => (file === WEIGHTS ? answer(response) : hub.serveFile(file, response));
  };

  it('follows a redirect, reports progress, and asks only once', async () => {
    const [folder, steps] = [folderWith(), []];
    hub.answer = (file, response) =>
      file === WEIGHTS
        ? response.writeHead(302, { location: '/store' }).end()
        : hub.serveFile(file === '/store' ? WEIGHTS : file, response);
    await download(folder, { onStep: (step) => steps.push(step) });
    await download(folder);
    assert.deepEqual(hub.asked, ['tokenizer.json', WEIGHTS, '/store']);
    assert.deepEqual([steps[0].done, steps.at(-1)], [0, { done: 23_684_031, total: 23_684_031 }]);
    assert.deepEqual(fs.readdirSync(folder, { recursive: true }).sort(), ['onnx', WEIGHTS, 'tokenizer.json']);
    assert.ok(
      fs.readFileSync(path.join(folder, WEIGHTS)).equals(fs.readFileSync(path.join(modelDir, WEIGHTS))),
    );
  });

  for (const [fault, answer, cause] of [
    ['a refusal', (response) => response.writeHead(403).end(), /the server answered 403 Forbidden/],
    ['other content', (response) => response.end('<html>Sign in</html>'), /does not have the checksum/],
    ['a broken connection', (response) => response.write('x', () => response.destroy()), /closed|ECONNRESET/],
    [
      'more than the file holds',
      (response) => response.write(Buffer.alloc(24e6)),
      /does not have the checksum/,
    ],
  ]) {
    it(`names ${fault}, and leaves nothing behind`, async () => {
      const folder = folderWith();
      forWeights(answer);
      await assert.rejects(
        download(folder),
        ({ message }) => message.includes(WEIGHTS) && cause.test(message),
      );
      assert.deepEqual(fs.readdirSync(folder), []);
    });
  }

  it('stops when it is cancelled', async () => {
    const [folder, cancel] = [folderWith(), new AbortController()];
    forWeights(() => cancel.abort());
    await assert.rejects(download(folder, { signal: cancel.signal }), { name: 'AbortError' });
    assert.deepEqual(fs.readdirSync(folder), []);
  });

  it("repairs its own folder, and replaces nothing in a user's", async () => {
    const folder = folderWith({ 'tokenizer.json': 'mine' });
    await assert.rejects(download(folder, { replace: false }), /a download would replace it/);
    assert.deepEqual([hub.asked, fs.readFileSync(path.join(folder, 'tokenizer.json'), 'utf8')], [[], 'mine']);
    await download(folder);
    assert.equal(fs.statSync(path.join(folder, 'tokenizer.json')).size, 711_661);
  });

  it('names a wrong endpoint, and a folder that cannot be made', async () => {
    await assert.rejects(
      download(path.join(folderWith({ file: '' }), 'file')),
      /Could not save the model as/,
    );
    process.env.HF_ENDPOINT = 'not an address';
    await assert.rejects(download(folderWith()), /HF_ENDPOINT must be/);
  });
});
