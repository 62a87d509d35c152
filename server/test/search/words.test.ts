import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { answerOf, run } from '../cli/harness';
import { questioning } from '../operations/harness';
import { folderWith, writeFiles } from '../support/folders';
import { codesOf, idsOf, shop } from './support';

const files = {
  ...shop,
  'src/http.ts': [
    '/* Copyright (c) 2020. Licensed under the zebra licence. */',
    '/** Talks to remote hosts. */',
    '',
    'import "./billing";',
    'export function parseHTTPHeader(line: string) { return line; }',
    'export function connect(retryCount: number) { return 1; }',
    '/**',
    ' * Reads the configuration. It may be slow.',
    ' * @param depth how many giraffes to follow',
    ' */',
    'export function load(depth: number) { return "quota exceeded"; }',
    '/** 计算购物车的总价。 */',
    'export function sum() { return 0; }',
    'export function wrap() { return function wrap() {}; }',
  ].join('\n'),
  'pool.h': '/** Hands out recycled memory. */\nvoid *take(int size);\n',
  'pool.c': '#include "pool.h"\nvoid *take(int size) { return 0; }\n',
  'src/events.py': 'def open_sse(): pass\ndef rm_dir(): pass\n',
  'src/http.test.ts': 'it("parses a header", () => {});\nfunction parseHeaderFixture() {}\n',
};

describe('search by words', () => {
  const { ask } = questioning(() => folderWith(files), { dataDir: folderWith() });
  const search = (text, more = {}) => ask('search', { text, mode: 'words', ...more });

  for (const [where, text, id] of [
    ['the parts of a name, in any inflection', 'parsing http headers', 'src/http.ts#parseHTTPHeader'],
    ['a signature', 'retry count', 'src/http.ts#connect'],
    ['a doc comment', 'money back', 'src/billing.ts#refund'],
    ["a doc comment's tags", 'giraffe', 'src/http.ts#load'],
    ['a docstring', 'small preview', 'src/images.py#thumbnail'],
    ['line comments', 'send email', 'src/mail.go#Notify'],
    ["a file's opening comment", 'remote hosts', 'src/http.ts'],
    ['a string in a body', 'quota exceeded', 'src/http.ts#load'],
    ['the start of a word', 'config', 'src/http.ts#load'],
    ["a prototype's comment", 'recycled memory', 'pool.c#take'],
    ['initials', 'server sent events', 'src/events.py#open_sse'],
    ['a synonym', 'folder', 'src/events.py#rm_dir'],
    ['a script without spaces', '购物车总价', 'src/http.ts#sum'],
  ]) {
    it(`finds ${where}`, async () => assert.equal(idsOf(await search(text))[0], id));
  }

  it("does not take a file's first symbol's comment for the file's", async () => {
    assert.deepEqual(idsOf(await search('money back')), ['src/billing.ts#refund']);
  });

  it('finds nothing for a licence, an unknown word or punctuation', async () => {
    for (const text of ['zebra', 'xylophone', '(*[\\']) {
      const answer = await search(text);
      assert.deepEqual([answer.status, idsOf(answer)], ['ok', []]);
    }
  });

  it('gives a hit the first sentence of its documentation', async () => {
    const [hit] = (await search('configuration')).result.symbols.items;
    assert.deepEqual([hit.line, hit.summary, hit.source], [11, 'Reads the configuration.', undefined]);
  });

  it('puts an exact name first, and lists a wrapper once', async () => {
    assert.equal(idsOf(await search('parseHeaderFixture'))[0], 'src/http.test.ts#parseHeaderFixture');
    assert.deepEqual(
      idsOf(await search('wrap')).filter((id) => id.includes('#')),
      ['src/http.ts#wrap'],
    );
  });

  it('ranks tests below production code, and leaves them out of that scope', async () => {
    const all = idsOf(await search('parse header'));
    assert.equal(all[0], 'src/http.ts#parseHTTPHeader');
    assert.ok(all.includes('src/http.test.ts#parses a header'));
    const production = idsOf(await search('parse header', { scope: 'production' }));
    assert.deepEqual(
      production.filter((id) => id.includes('.test.')),
      [],
    );
  });

  it('pages', async () => {
    const second = await search('parse header', { offset: 1, limit: 1 });
    assert.deepEqual(idsOf(second), idsOf(await search('parse header')).slice(1, 2));
    assert.ok(codesOf(second).includes('truncated'));
  });

  it('is the default without a model, and says how to get one', async () => {
    const answer = await ask('search', { text: 'sales tax' });
    assert.deepEqual([answer.result.mode, idsOf(answer)[0]], ['words', 'src/billing.ts#gross']);
    assert.match(answer.doubts.find(({ code }) => code === 'no-model').message, /--download-model/);
    assert.ok(!codesOf(await search('sales tax')).includes('no-model'));
  });

  it('does not stand in for a mode or a folder that was asked for', async () => {
    for (const mode of ['semantic', 'hybrid']) {
      const answer = await search('sales tax', { mode });
      assert.deepEqual(
        [answer.status, answer.result, codesOf(answer)[0]],
        ['unavailable', undefined, 'no-model'],
      );
    }
    const answer = await ask('search', { text: 'tax', modelDir: folderWith({ 'tokenizer.json': '{}' }) });
    assert.equal(answer.status, 'unavailable');
    assert.match(answer.doubts[0].message, /has no onnx\/model_quantized\.onnx/);
  });

  it('refuses blank or endless text', async () => {
    await assert.rejects(search('  '), /"text" is empty/);
    await assert.rejects(search('x'.repeat(2001)), /at most 2,000 characters/);
  });
});

describe('search, as files change', () => {
  const { ask, roots } = questioning(() => [
    folderWith(shop),
    folderWith({ 'b.py': 'def levy_tax(): pass\n' }),
  ]);
  const namesFor = async (text) =>
    (await ask('search', { text, mode: 'words' })).result.symbols.items
      .filter(({ kind }) => kind !== 'module')
      .map(({ root, name }) => `${roots.indexOf(root)} ${name}`);

  it('follows edits, new files and deletions in each root', async () => {
    assert.deepEqual(await namesFor('tax'), ['1 levy_tax', '0 gross']);
    writeFiles(roots[0], { 'src/billing.ts': shop['src/billing.ts'].replace('sales tax', 'import duty') });
    writeFiles(roots[1], { 'b.py': null, 'c.py': 'def waive_duty(): pass\n' });
    assert.deepEqual(await namesFor('tax'), []);
    assert.deepEqual(await namesFor('duty'), ['1 waive_duty', '0 gross']);
  });
});

describe('search with source', () => {
  const body = (lines) => Array.from({ length: lines }, (_, at) => `  use("é line ${at}");`).join('\n');
  const many = Array.from({ length: 40 }, (_, at) => `function invoice${'x'.repeat(at)}() {\n${body(30)}\n}`);
  const { ask, tool } = questioning(
    () =>
      folderWith({ ...shop, 'many.js': many.join('\n'), 'k.js': 'class Parcel {\n  parcelWeight() {}\n}\n' }),
    { dataDir: folderWith() },
  );

  it("gives a symbol's own lines", async () => {
    const [hit] = (await ask('search', { text: 'sales tax', source: true })).result.symbols.items;
    const text = 'export function gross(price: number) {\n  return price * 1.2;\n}';
    assert.deepEqual(hit.source, { text, omittedLines: 0 });
  });

  it('gives no line twice', async () => {
    for (const text of ['parcel', 'parcel weight']) {
      const { items } = (await ask('search', { text, source: true })).result.symbols;
      assert.equal(items.filter(({ source }) => source?.text.includes('parcelWeight')).length, 1);
    }
  });

  it('cuts at the end of a line, and counts the lines and hits that it left out', async () => {
    const answer = await ask('search', { text: 'invoice', budget: 600 });
    const { items, truncated } = answer.result.symbols;
    const lines = items[0].source.text.split('\n');
    assert.deepEqual(lines, many[0].split('\n').slice(0, 32 - items[0].source.omittedLines));
    assert.ok(truncated && lines.length > 10 && lines.length < 32);
    assert.match(
      answer.doubts.find(({ code }) => code === 'truncated').message,
      /The budget has room for 1 of/,
    );
  });

  it("keeps an agent's whole reply inside the budget, and uses most of it", async () => {
    for (const [input, most] of [
      [{ budget: 1500 }, 1500],
      [{ budget: 4000 }, 4000],
      [{ source: true }, 8000],
      [{ budget: 20_000 }, 20_000],
    ]) {
      const { text, isError } = await tool('callscope_search', { text: 'invoice', ...input });
      const bytes = Buffer.byteLength(text);
      assert.ok(!isError && bytes <= most && bytes > most * 0.6, `${bytes} of ${most}`);
      assert.match(text, /\(mode: words\)[^]*function invoice\(\) \{\n {2}use\("é line 0"\);/);
    }
  });

  it('lets no agent download or name a folder', async () => {
    for (const field of [{ downloadModel: true }, { modelDir: '/' }]) {
      const input = { text: 'tax', ...field };
      for (const reply of [
        await tool('callscope_search', input),
        await tool('callscope_query', { operation: 'search', input }),
        await tool('callscope_query', { operation: 'search', ...input }),
      ])
        assert.deepEqual([reply.isError, /is for the user to choose/.test(reply.text)], [true, true]);
    }
  });
});

describe('search on the command line', () => {
  it('finds its assets unaided, names the mode, and survives a damaged cache', () => {
    const [root, cache] = [folderWith(shop), folderWith()];
    const args = ['search', 'sales tax', '--root', root, '--cache-dir', cache, '--data-dir', cache];
    const first = run(args, { env: {} }).stdout;
    assert.match(
      first,
      /\(mode: words\)\n\n {2}0\.\d\d {2}gross {2}function {2}src\/billing\.ts:10 {2}Adds the sales tax/,
    );
    const entries = path.join(cache, fs.readdirSync(cache)[0], 'search/entries');
    fs.writeFileSync(entries, fs.readFileSync(entries, 'utf8').replaceAll('sale', 'sole'));
    assert.equal(run(args, { env: {} }).stdout, first);
  });

  it('cannot tell in an empty folder', () => {
    assert.equal(answerOf(folderWith(), 'search', 'tax').status, 'unavailable');
  });
});
