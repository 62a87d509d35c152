import assert from 'node:assert/strict';
import { describeStatus } from '../src/status-text';

const idle = {
  progress: { phase: 'idle', done: 0, total: 0 },
  revision: 1,
  files: 1200,
  trusted: true,
  servers: [],
};

describe('the status bar text', () => {
  it('shows progress', () => {
    const { text } = describeStatus({ ...idle, progress: { phase: 'parsing', done: 999, total: 1000 } });
    assert.equal(text, '$(sync~spin) Callscope: reading 99%');
  });

  it('counts the files that were not fully read', () => {
    assert.deepEqual(describeStatus({ ...idle, skipped: 2, partlyParsed: 1 }).details, [
      '1,200 files indexed, 2 skipped, 1 only partly read.',
    ]);
  });

  it('warns of a failed language server, and says how to install a missing one', () => {
    const failed = { name: 'one', state: 'failed', detail: 'It exited.', install: 'get one' };
    const missing = { name: 'two', state: 'missing', install: 'To install it: get two' };
    const { text, details } = describeStatus({ ...idle, servers: [failed, missing] });
    assert.equal(text, '$(warning) Callscope');
    assert.deepEqual(details.slice(1), ['one: failed. It exited.', 'two: missing. To install it: get two']);
  });

  it('says why there is no index', () => {
    assert.deepEqual(describeStatus({ ...idle, error: 'The folder is gone.' }), {
      text: '$(error) Callscope: no index',
      details: ['The folder is gone.'],
      failed: true,
    });
  });
});
