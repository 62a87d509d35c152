import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { Cart, connect, describeTime, disconnect, double, half, reset } from '../src/cart';

const tool = path.resolve('src/tool.js');
const env = { ...process.env };

describe('cart', () => {
  describeTime();

  it('adds', () => {
    assert.equal(new Cart().add(2).total, 2);
  });

  for (const value of [1, 2])
    it(`scales ${value} (twice)`, () => {
      assert.ok(value === 1 ? double(value) : half(value));
    });

  describe('online', () => {
    setUp(() => connect());
    tearDown(() => disconnect());
    afterEach(() => reset());

    it("pays what's due", async () => {
      assert.equal(await new Cart().pay(), 0);
    });

    it('fails', () => {
      assert.equal(half(2), 2);
    });
  });

  it.skip('waits', () => {
    double(1);
  });

  it('starts a child', () => {
    assert.equal(execFileSync(process.execPath, [tool], { env }).toString(), 'child');
  });

  it('starts a worker', async () => {
    await once(new Worker(tool), 'exit');
  });
});
