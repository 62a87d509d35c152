import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { skipForMissing } from '../../../client/test/support/programs';
import { assistChoices } from '../../src/operations/assist/choices';
import { challenging } from '../../src/operations/assist/prompts';
import { installed } from '../servers/support';
import { assisting, codesOf, SHOP } from './scripted';

const PROGRAM = path.join(installed, 'llama/bin/llama-server');
const MODEL = path.join(installed, 'models/SmolLM2-135M-Instruct.gguf');
const WINDOW = 2048;
const BREAKING = { 'price.py': 'def price(item, tax):\n    return item.cost * 100\n' };

async function llamaServer() {
  const flags = `--host 127.0.0.1 --port 0 --ctx-size ${WINDOW} --parallel 1 --threads 1 --metrics --no-webui`;
  // The build from conda-forge has no instructions for half precision.
  const whole = '--flash-attn off --cache-type-k f32 --cache-type-v f32';
  const child = spawn(PROGRAM, ['--model', MODEL, ...`${flags} ${whole}`.split(' ')], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const log = [];
  const origin = await new Promise((resolve, reject) => {
    void exited.then(() => reject(new Error(`llama-server ended:\n${log.join('\n')}`)));
    readline.createInterface(child.stderr).on('line', (line) => {
      log.push(line);
      const [, address] = /server is listening on (http:\S+)/.exec(line) ?? [];
      if (address) resolve(address);
    });
  });
  return { origin, kill: () => (child.kill('SIGKILL'), exited) };
}

// The model is far too small to review anything, so nothing here rests on what it says.
describe('an assisted review by llama.cpp', function () {
  this.timeout(15 * 60_000);
  const start = assisting();
  let llama;

  before(async function () {
    if (![PROGRAM, MODEL].every((file) => fs.existsSync(file)))
      skipForMissing(this, 'llama.cpp with a small model', '.ci/run');
    llama = await llamaServer();
  });
  after(() => llama?.kill());

  const asking = (shop) => shop.assist({ endpoint: `${llama.origin}/v1`, model: 'small', maxSeconds: 840 });
  const plainPart = ({ result }) => result.findings.items.filter(({ kind }) => kind !== 'model');

  it('gets replies that fit the schemas, counts as the server does, and shows only what holds', async () => {
    const shop = await start({}, { change: BREAKING });
    const answer = await asking(shop);
    const { outcome, requests, tokens, estimated, claims, trace } = answer.result.assist;
    const traced = fs.readFileSync(trace, 'utf8');
    assert.deepEqual([outcome, estimated], ['finished', undefined], traced);
    assert.doesNotMatch(traced, /That reply cannot be used/);
    assert.equal(traced.match(/^== chat small$/gm).length, requests);

    const metrics = await (await fetch(`${llama.origin}/metrics`)).text();
    const counted = (name) => Number(new RegExp(`^llamacpp:${name} (\\d+)`, 'm').exec(metrics)[1]);
    assert.equal(tokens.output, counted('tokens_predicted_total'));
    // The server leaves out of this figure what it had cached.
    assert.ok(counted('prompt_tokens_total') > 0 && tokens.input >= counted('prompt_tokens_total'));

    assert.deepEqual([answer.result.proven, plainPart(answer)], [1, plainPart(await shop.ask('review'))]);
    const shown = answer.result.findings.items.filter(({ kind }) => kind === 'model');
    assert.equal(shown.length, claims.made - claims.refuted - claims.unverified);
    for (const { proven, evidence } of shown) {
      assert.equal(proven, false);
      for (const { file, line, text, revision } of evidence) {
        const content = (revision ? SHOP : { ...SHOP, ...BREAKING })[file];
        assert.equal(content.split('\n')[line - 1].trim(), text);
      }
    }
  });

  it("holds the challenger to its schema too, which this model's claims seldom reach", async () => {
    const { name, instructions, lastSchema, reply } = challenging();
    const { model } = assistChoices({ assist: true, endpoint: `${llama.origin}/v1`, model: 'small' });
    const messages = [
      { role: 'system', content: instructions },
      { role: 'user', content: 'Claim: "Two is odd."' },
    ];
    const { text } = await model.chat({ messages, format: { name, schema: lastSchema }, maxTokens: 1000 });
    assert.deepEqual(Object.keys(JSON.parse(text)), ['reason', 'verdict']);
    assert.equal(reply.safeParse(JSON.parse(text)).error, undefined);
  });

  it('knows a question that is too long for the context window', async () => {
    const body = (seed) =>
      Array.from({ length: 50 }, (_, at) => `    item.n${at} = ${`${seed + at} + `.repeat(12)}0\n`);
    const price = (seed) => ({ 'price.py': `def price(item):\n${body(seed).join('')}` });
    const answer = await asking(await start({}, { files: { ...SHOP, ...price(1000) }, change: price(2000) }));
    assert.deepEqual(codesOf(answer), ['assist-capped']);
    assert.match(answer.doubts.find(({ code }) => code === 'assist-capped').message, /its context window/);
  });

  it('gives the plain review once the server is killed', async () => {
    const shop = await start({}, { change: BREAKING });
    await llama.kill();
    const answer = await asking(shop);
    assert.deepEqual(codesOf(answer), ['assist-unreachable']);
    assert.deepEqual(answer.result.findings, (await shop.ask('review')).result.findings);
  });
});
