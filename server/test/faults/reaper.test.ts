import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';

const OWNER = `
const { spawn } = require('node:child_process');
const server = spawn('/bin/sh', ['-c', 'sleep 100 & sleep 100'], { detached: true, stdio: ['ignore', 'inherit', 'ignore'] });
require(${JSON.stringify(path.resolve(__dirname, '../../src/precise/reaper.ts'))}).reapIfKilled(server);
console.log('started');`;

describe('a server that ignores its closed input', () => {
  it('ends with its helpers when Callscope is killed', async function () {
    if (process.platform === 'win32') this.skip();
    const owner = spawn(process.execPath, ['--require', 'tsx/cjs', '-e', OWNER]);
    assert.equal(String(await once(owner.stdout, 'data')), 'started\n');
    owner.kill('SIGKILL');
    // The server and its helper hold the owner's output open for as long as they live.
    assert.deepEqual(await once(owner, 'close'), [null, 'SIGKILL']);
  });
});
