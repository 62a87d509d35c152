import assert from 'node:assert/strict';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { runAgentTool } from '../../src/operations/agent-tools';
import { env, start as startCli } from '../cli/harness';
import { writeFiles } from '../support/folders';
import { repositoryWith } from '../support/git';
import { assisting, codesOf, COMPARES_DOLLARS, IN_CENTS, modelFindings, SHOP } from './scripted';

const FINDS = { explore: { claims: [COMPARES_DOLLARS] } };
const BREAKING = { 'price.py': 'def price(item, tax):\n    return item.cost * 100\n' };
const never = () => new Promise(() => undefined);

async function cli(root, args, variables = {}) {
  const own = Object.entries(env).filter(([name]) => !/^OPENAI_|_ASSIST_/.test(name));
  const child = startCli(['review', '--assist', ...args], {
    cwd: root,
    env: { ...Object.fromEntries(own), ...variables },
  });
  const [stdout, stderr, status] = await Promise.all([text(child.stdout), text(child.stderr), child.exited]);
  return { stdout, stderr, status };
}

describe('an assisted review that cannot finish', () => {
  const start = assisting();

  for (const [cause, script, input, code, message] of [
    ['the cap on tokens', FINDS, { maxTokens: 6500 }, 'assist-capped', /cap of 6,500 tokens/],
    [
      'the cap on cost',
      FINDS,
      { maxCost: 0.0065, priceIn: 1, priceOut: 1 },
      'assist-capped',
      /cap of 0.0065 on cost/,
    ],
    ['the cap on time', { ...FINDS, challenge: never }, { maxSeconds: 1 }, 'assist-capped', /cap of 1 s/],
    [
      'an outage',
      { ...FINDS, challenge: { status: 503, message: 'Down' } },
      {},
      'assist-unreachable',
      /503 Down/,
    ],
    ['prose', { ...FINDS, challenge: 'I agree!' }, {}, 'assist-malformed', /not one JSON object/],
    [
      'a wrong shape',
      { ...FINDS, challenge: { verdict: 'yes' } },
      {},
      'assist-malformed',
      /"verdict" is missing or wrong/,
    ],
  ]) {
    it(`gives the plain review after ${cause}, and says so`, async () => {
      const { assist, ask } = await start(script, { change: BREAKING });
      const answer = await assist(input);
      assert.deepEqual(answer.result.findings, (await ask('review')).result.findings);
      assert.deepEqual([answer.status, answer.result.proven, codesOf(answer)], ['ok', 1, [code]]);
      assert.match(answer.doubts.find((it) => it.code === code).message, message);
      const { tokens, cost = 0 } = answer.result.assist;
      assert.ok(
        tokens.input + tokens.output <= (input.maxTokens ?? Infinity) && cost <= (input.maxCost ?? 0),
      );
    });
  }

  it('stops when the model counts more than a cap allows, and keeps the reply for the next run', async () => {
    const usage = { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 50_000 };
    const { assist, stages } = await start({ ...FINDS, challenge: { verdict: 'upheld', usage } });
    const answer = await assist({ maxTokens: 20_000 });
    assert.deepEqual(
      [modelFindings(answer), answer.result.assist.tokens],
      [[], { input: 4000, output: 49_300 }],
    );
    assert.match(
      answer.doubts.find(({ code }) => code === 'assist-capped').message,
      /passed the cap of 20,000/,
    );
    assert.deepEqual([modelFindings(await assist({ maxTokens: 20_000 })).length, stages().length], [1, 4]);
  });

  it('says that it sent nothing when a cap allows no request', async () => {
    const { assist, stages } = await start(FINDS);
    const { outcome, files } = (await assist({ maxTokens: 100 })).result.assist;
    assert.deepEqual([outcome, files, stages()], ['capped', [], []]);
  });

  it('resumes a process that was killed', async () => {
    const { endpoint, root, stages } = await start({
      ...FINDS,
      challenge: () => (child.kill('SIGKILL'), never()),
    });
    const args = ['--endpoint', endpoint.url, '--model', 'scripted', '--json'];
    const child = startCli(['review', '--assist', ...args], { cwd: root });
    await child.exited;
    Object.assign(endpoint, { script: {}, requests: [] });
    const answer = JSON.parse((await cli(root, args)).stdout);
    assert.deepEqual(
      [stages(), answer.result.assist.resumed, modelFindings(answer).length],
      [['challenge'], 3, 1],
    );
  });

  it('names a server that is not there, and follows no redirect', async () => {
    const elsewhere = await start();
    const { assist, endpoint } = await start({
      plan: { status: 307, headers: { location: `${elsewhere.endpoint.url}/chat/completions` } },
    });
    assert.deepEqual([codesOf(await assist()), elsewhere.stages()], [['assist-unreachable'], []]);
    endpoint.close();
    assert.match(
      (await assist()).doubts.find(({ code }) => code === 'assist-unreachable').message,
      /ECONNREFUSED/,
    );
  });

  it('resumes where it was cancelled, and starts afresh once it has finished', async () => {
    const cancel = new AbortController();
    const { assist, endpoint, stages } = await start({
      ...FINDS,
      'judge-docs': () => (cancel.abort(), never()),
    });
    await assert.rejects(assist({}, cancel.signal), { name: 'AbortError' });
    Object.assign(endpoint, { script: {}, requests: [] });
    const resumed = await assist();
    assert.deepEqual(stages(), ['judge-docs', 'challenge']);
    assert.deepEqual([resumed.result.assist.resumed, modelFindings(resumed).length], [2, 1]);
    assert.deepEqual(modelFindings(await assist()), []);
  });

  it('does not resume a step whose code has changed', async () => {
    const { assist, endpoint, stages, root } = await start({ ...FINDS, challenge: 'No' });
    await assist();
    Object.assign(endpoint, { script: {}, requests: [] });
    writeFiles(root, { 'cart.py': SHOP['cart.py'].replace('< 5', '< 500') });
    assert.deepEqual([modelFindings(await assist()), stages()], [[], ['explore']]);
  });
});

describe('the endpoint of an assisted review', () => {
  const start = assisting();

  it('may fence its JSON, need a second try, and refuse options', async () => {
    const replies = [
      'Sure.',
      '<think>{</think>```json\n{"changes": []}\n```',
      { claims: [] },
      { claims: [] },
    ];
    const { assist, endpoint } = await start({
      any: ({ body }) => {
        const refused = ['response_format', 'max_tokens'].find((option) => option in body);
        return refused ? { status: 400, message: `Unsupported parameter: ${refused}` } : replies.shift();
      },
    });
    const { outcome, requests } = (await assist()).result.assist;
    assert.deepEqual([outcome, requests, endpoint.requests.length], ['finished', 4, 6]);
    assert.equal(endpoint.requests.at(-1).body.max_completion_tokens, 4000);
  });

  it('cannot be chosen by an agent', async () => {
    const { session, endpoint } = await start();
    const input = { assist: true, endpoint: endpoint.url, model: 'scripted' };
    for (const [tool, raw] of [
      ['callscope_review', input],
      ['callscope_query', { operation: 'review', input }],
    ])
      assert.match(
        (await runAgentTool(tool, raw, async () => ({ session }))).text,
        /"assist" is for the user to choose/,
      );
    assert.deepEqual(endpoint.requests, []);
  });

  it('is never taken from the repository', async () => {
    const { endpoint } = await start();
    const root = repositoryWith({
      ...SHOP,
      '.env': `CALLSCOPE_ASSIST_ENDPOINT=${endpoint.url}\nOPENAI_BASE_URL=${endpoint.url}\n`,
      'callscope.json': JSON.stringify({ endpoint: endpoint.url, assist: { endpoint: endpoint.url } }),
    });
    writeFiles(root, IN_CENTS);
    const { status, stderr } = await cli(root, ['--model', 'scripted']);
    assert.deepEqual([status, endpoint.requests], [2, []]);
    assert.match(stderr, /--assist needs --endpoint and --model/);
  });

  it('is announced, gets only its own key, and the key is written nowhere', async () => {
    const { endpoint, root } = await start({
      ...FINDS,
      challenge: { status: 401, message: 'Bad key own-key' },
    });
    const args = ['--endpoint', endpoint.url, '--model', 'scripted', '--json'];
    const { stdout, stderr, status } = await cli(root, args, {
      CALLSCOPE_ASSIST_KEY: 'own-key',
      OPENAI_API_KEY: 'other-key',
    });
    assert.equal(status, 0);
    assert.ok(
      stderr.startsWith(`Sending to scripted at ${endpoint.url}: the changed functions, their callers`),
      stderr,
    );
    assert.deepEqual(
      [endpoint.requests[0].path, endpoint.requests[0].headers.authorization],
      ['/v1/chat/completions', 'Bearer own-key'],
    );
    const trace = fs.readFileSync(JSON.parse(stdout).result.assist.trace, 'utf8');
    assert.match(
      trace,
      /== explore[^]*5\| {5}return price\(item\) < 5[^]*compares cents[^]*Stopped:\n.*401 Bad key \[key\]/,
    );
    assert.doesNotMatch(stdout + stderr + trace, /own-key/);

    await cli(root, args, { OPENAI_API_KEY: 'other-key', OPENAI_CUSTOM_HEADERS: 'x-key: other-key' });
    assert.doesNotMatch(JSON.stringify(endpoint.requests), /other-key/);
  });

  it('exports the stages as spans that hold no code', async () => {
    const collector = (await start({ any: {} })).endpoint;
    const { assist } = await start(FINDS);
    assert.deepEqual(codesOf(await assist({ otlp: new URL(collector.url).origin })), ['model-findings']);
    const [{ path, body }] = collector.requests;
    const { spans } = body.resourceSpans[0].scopeSpans[0];
    const names = new Map(spans.map(({ spanId, name }) => [spanId, name]));
    const stage = (name, asks) => [`assisted review > ${name}`, ...(asks ? [`${name} > chat scripted`] : [])];
    assert.equal(path, '/v1/traces');
    assert.deepEqual(
      spans.slice(1).map(({ name, parentSpanId }) => `${names.get(parentSpanId)} > ${name}`),
      [
        ...['plan', 'explore', 'judge', 'challenge'].flatMap((name) => stage(name, true)),
        ...stage('verify'),
        ...stage('write'),
      ],
    );
    assert.deepEqual(spans[2].attributes.find(({ key }) => key === 'gen_ai.usage.input_tokens').value, {
      intValue: 1000,
    });
    assert.doesNotMatch(JSON.stringify(body), /price|cheap/);

    collector.script.any = { status: 400, message: 'No' };
    assert.deepEqual(codesOf(await assist({ otlp: collector.url })), [
      'trace-not-exported',
      'model-findings',
    ]);
  });
});
