import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { loadEmbedder } from '../../src/jobs/search/embedder';
import { ask } from '../../src/operations/ask';
import { MODEL, modelIn } from '../../src/operations/search/model-files';
import { searchOperation } from '../../src/operations/search/operation';
import { Workspace } from '../../src/workspace/workspace';
import { env, start } from '../cli/harness';
import { withMcp } from '../mcp/harness';
import { folderWith, writeFiles } from '../support/folders';
import { codesOf, idsOf, modelDir, shop, withHub, withModel } from './support';

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

function assertNear(actual, expected, tolerance) {
  assert.ok(
    expected.every((value, at) => Math.abs(actual[at] - value) < tolerance),
    `${actual.slice(0, 6)}`,
  );
}

describe('the real model', () => {
  withModel();
  let embedder;
  before(async () => (embedder = await loadEmbedder(modelIn(modelDir))));

  it('gives the vectors that native ONNX Runtime and tokenizers give for the same files', async () => {
    for (const [text, expected] of [
      ['This is an example sentence', [0.0622, 0.0809, 0.0539, 0.0836, 0.0374, 0.0205]],
      ['Größe naïve 検索 parseHTTP_header()', [-0.036, 0.1243, 0.0312, -0.0453, 0.0372, -0.0216]],
    ]) {
      const vector = await embedder.embed(text);
      assertNear(vector, expected, 0.008);
      assertNear([vector.length, dot(vector, vector)], [384, 1], 1e-5);
    }
  });

  it('comes within quantisation of the similarities that Sentence Transformers publishes', async () => {
    const lovely = await embedder.embed('The weather is lovely today.');
    const sunny = await embedder.embed("It's so sunny outside!");
    const drove = await embedder.embed('He drove to the stadium.');
    assertNear([dot(lovely, sunny), dot(lovely, drove), dot(sunny, drove)], [0.666, 0.1046, 0.1411], 0.035);
  });

  it('reads the start of a text that is too long', async () => {
    assert.deepEqual(await embedder.embed('word '.repeat(2000)), await embedder.embed('word '.repeat(254)));
  });
});

describe('search with a model', () => {
  withModel();
  const [root, cacheDir] = [folderWith(shop), folderWith()];
  let session;
  const open = async () => (session = await Workspace.open({ roots: [root], cacheDir, servers: 'off' }));
  const search = (text, more = {}, signal?) =>
    ask(searchOperation, { text, modelDir, ...more }, { session, signal });
  const waiting = async (text) => {
    const { done, total } = (await search(text, { wait: 0 })).result.embedded;
    return total - done;
  };
  before(open);
  after(() => session.close());

  it('answers by words while nothing is embedded, says so, and goes on', async () => {
    const finished = new Promise((resolve) => {
      let phases = [];
      session.onProgress(
        ({ phase }) => (phases = [...phases, phase]).slice(-2).join() === 'embedding,idle' && resolve(true),
      );
    });
    const early = await search('sales tax', { wait: 0 });
    assert.deepEqual([early.result.embedded.done, idsOf(early)[0]], [0, 'src/billing.ts#gross']);
    assert.ok(codesOf(early).includes('embedding'));
    await finished;
    assert.equal(await waiting('sales tax'), 0);
  });

  it('finds code that shares no word with the question', async () => {
    for (const [text, id] of [
      ['reimburse shoppers', 'src/billing.ts#refund'],
      ['resize photos', 'src/images.py#thumbnail'],
      ['VAT', 'src/billing.ts#gross'],
    ]) {
      assert.deepEqual(idsOf(await search(text, { mode: 'words' })), []);
      assert.equal(idsOf(await search(text, { mode: 'semantic' }))[0], id);
      const answer = await search(text);
      assert.deepEqual([answer.result.mode, idsOf(answer)[0]], ['hybrid', id]);
      assert.ok(!codesOf(answer).includes('embedding'));
    }
  });

  it('does not pass off unrelated code as a match', async () => {
    assert.deepEqual(idsOf(await search('volcanic eruptions on Jupiter')), []);
  });

  it('widens a hybrid answer, and no other, to what a hit calls', async () => {
    const helperIn = async (mode) =>
      (await search('give money back', { mode })).result.symbols.items.find(({ name }) => name === 'zq');
    assert.equal((await helperIn('hybrid')).via, 'src/billing.ts#refund');
    assert.equal(await helperIn('words'), undefined);
    assert.equal((await helperIn('semantic'))?.via, undefined);
  });

  it('embeds nothing again after reopening or a moved line, and only what an edit changed', async () => {
    const before = (await search('resize photos')).result;
    await session.close();
    await open();
    assert.deepEqual((await search('resize photos', { wait: 0 })).result, before);
    writeFiles(root, { 'src/images.py': `\n\n${shop['src/images.py']}` });
    assert.equal(await waiting('resize photos'), 0);
    writeFiles(root, {
      'src/billing.ts': shop['src/billing.ts'].replace('Adds the sales tax to', 'Takes a tax off'),
    });
    assert.ok([1, 2].includes(await waiting('tax')));
  });

  it('stops waiting when it is cancelled, and still answers the next question', async () => {
    const functions = Array.from({ length: 60 }, (_, at) => `def step_${at}(): pass\n`);
    writeFiles(root, { 'steps.py': functions.join('') });
    const cancel = new AbortController();
    session.onProgress(({ phase }) => phase === 'embedding' && cancel.abort());
    await assert.rejects(search('VAT', {}, cancel.signal), { name: 'AbortError' });
    assert.equal(idsOf(await search('resize photos'))[0], 'src/images.py#thumbnail');
  });

  it('names the file that is no model', async () => {
    const tokenizer = fs.readFileSync(path.join(modelDir, 'tokenizer.json'));
    for (const [files, cause] of [
      [{ 'tokenizer.json': '{', 'model.onnx': '' }, /tokenizer\.json cannot be used as a tokenizer/],
      [
        { 'tokenizer.json': tokenizer, 'model.onnx': 'text' },
        /model\.onnx cannot be used as an embedding model/,
      ],
    ]) {
      const answer = await search('tax', { modelDir: folderWith(files) });
      assert.equal(answer.status, 'unavailable');
      assert.match(answer.doubts[0].message, cause);
    }
    assert.equal(idsOf(await search('resize photos'))[0], 'src/images.py#thumbnail');
  });

  it('serves an agent over MCP', () =>
    withMcp(['--root', folderWith(shop), '--model-dir', modelDir], async (call) => {
      const { text } = await call('callscope_search', { text: 'resize photos', source: true });
      assert.match(text, /\(mode: hybrid\)\n\n.*thumbnail.*\ndef thumbnail\(picture\):/);
    }));
});

describe('the downloaded model', () => {
  withModel();
  const hub = withHub();
  const [root, data] = [folderWith(shop), folderWith()];
  const search = async (...flags) => {
    const args = ['search', 'resize photos', '--root', root, '--data-dir', data, '--json', ...flags];
    const child = start(args, { env: { ...env, HF_ENDPOINT: hub.url } });
    return JSON.parse(Buffer.concat(await child.stdout.toArray()).toString());
  };

  it('is fetched only when asked for, and is then the default', async () => {
    assert.equal((await search('--mode', 'semantic')).status, 'unavailable');
    assert.deepEqual(hub.asked, []);
    assert.equal(idsOf(await search('--download-model'))[0], 'src/images.py#thumbnail');
    assert.equal((await search()).result.mode, 'hybrid');
    assert.equal(hub.asked.length, 2);
  });

  it('gives way to words when it is damaged, and is not fetched again unasked', async () => {
    fs.appendFileSync(path.join(data, 'models', MODEL, 'tokenizer.json'), ' ');
    const answer = await search();
    assert.deepEqual([answer.result.mode, hub.asked], ['words', []]);
    assert.match(answer.doubts[0].message, /it is damaged.*--download-model/);
  });
});
