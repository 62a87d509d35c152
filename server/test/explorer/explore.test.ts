import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { questioning } from '../operations/harness';
import { copyOfFixture, folderWith } from '../support/folders';

describe('explore', () => {
  const { ask, tool, roots } = questioning(() => copyOfFixture('sample'));
  const empty = questioning(() => folderWith());
  const newFile = () => path.join(folderWith(), 'graph.html');

  it('writes one file, whose policy allows its own script and style and nothing else', async () => {
    const out = newFile();
    const { result } = await ask('explore', { out, symbol: 'Cart.total' });
    assert.deepEqual(fs.readdirSync(path.dirname(out)), ['graph.html']);
    assert.deepEqual(
      [result.file, result.bytes, result.files, result.symbol.id],
      [out, fs.statSync(out).size, 8, 'src/cart.ts#Cart.total'],
    );
    const [, policy] = /"Content-Security-Policy" content="([^"]*)"/.exec(fs.readFileSync(out, 'utf8'));
    assert.equal(
      policy.replace(/sha256-[\w+/]{43}=/g, 'HASH'),
      "default-src 'none'; script-src 'HASH'; style-src 'HASH'; base-uri 'none'; form-action 'none'",
    );
  });

  it('replaces its own page and an empty file, and nothing else', async () => {
    const folder = folderWith({ 'mine.html': '<!doctype html>\nMine', 'empty.html': '', 'folder/a': '' });
    const write = (name, scope = 'all') => ask('explore', { out: path.join(folder, name), scope });
    await write('empty.html');
    assert.equal((await write('empty.html', 'production')).result.files, 6);
    assert.doesNotMatch(fs.readFileSync(path.join(folder, 'empty.html'), 'utf8'), /cart\.test\.ts/);
    fs.symlinkSync('absent.html', path.join(folder, 'link.html'));
    for (const name of ['mine.html', 'folder', 'link.html'])
      await assert.rejects(write(name), /exists, and explore did not write it/);
    assert.equal(fs.readFileSync(path.join(folder, 'mine.html'), 'utf8'), '<!doctype html>\nMine');
    await assert.rejects(write('absent/graph.html'), /graph.html could not be written: ENOENT/);
  });

  it('writes nothing without an answer', async () => {
    const out = newFile();
    const answers = [
      await ask('explore', { out, symbol: 'row' }),
      await ask('explore', { out, symbol: 'noSuchThing' }),
      await empty.ask('explore', { out }),
    ];
    assert.deepEqual(
      answers.map(({ status }) => status),
      ['ambiguous', 'not-found', 'unavailable'],
    );
    assert.equal(fs.existsSync(out), false);
  });

  it('is not offered to agents', async () => {
    const out = newFile();
    const { isError } = await tool('callscope_query', { operation: 'explore', input: { out } });
    assert.deepEqual([isError, fs.existsSync(out)], [true, false]);
  });

  it('changes no answer when the page lies in the workspace', async () => {
    const before = await ask('dead-code');
    const { doubts } = await ask('explore', { out: path.join(roots[0], 'callscope-graph.html') });
    assert.equal(
      doubts.some(({ code }) => code === 'page-in-workspace'),
      false,
    );
    assert.deepEqual(await ask('dead-code'), before);

    const named = await ask('explore', { out: path.join(roots[0], 'map.html') });
    assert.ok(named.doubts.some(({ code }) => code === 'page-in-workspace'));
    assert.deepEqual((await ask('dead-code')).result, before.result);
  });
});
