import { once } from 'node:events';
import http from 'node:http';
import { ask } from '../../src/operations/ask';
import { catalogue } from '../../src/operations/catalogue';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith, writeFiles } from '../support/folders';
import { repositoryWith } from '../support/git';

export const SHOP = {
  'price.py': 'def price(item):\n    return item.cost\n',
  'cart.py': 'from price import price\n\n\ndef is_cheap(item):\n    return price(item) < 5\n',
  'README.md': '# Shop\n\n`price` returns dollars.\n',
};
/** No signature changes, so the plain review has nothing to say. */
export const IN_CENTS = { 'price.py': 'def price(item):\n    return item.cost * 100\n' };

export const claim = (message, file, line, text) => ({ message, citations: [{ file, line, text }] });
export const COMPARES_DOLLARS = claim(
  'is_cheap compares cents with 5 dollars.',
  'cart.py',
  5,
  'return price(item) < 5',
);

const QUIET = {
  plan: { changes: [] },
  explore: { claims: [] },
  'judge-docs': { claims: [] },
  'judge-companion': { claims: [] },
  challenge: { verdict: 'upheld' },
};

/**
 * An OpenAI-compatible endpoint on loopback. `script` has a reply, or a function of the request, for each stage.
 * A string is sent as it is, and `{status}` as an HTTP error.
 */
export async function scriptedEndpoint(script = {}) {
  const endpoint = { script, requests: [], url: '', close: () => server.close().closeAllConnections() };
  const server = http.createServer(async (incoming, response) => {
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
    const stage = body.response_format?.json_schema.name;
    const request = {
      stage,
      body,
      path: incoming.url,
      headers: incoming.headers,
      asked: body.messages?.at(-1).content,
    };
    endpoint.requests.push(request);
    const scripted = endpoint.script.any ?? endpoint.script[stage] ?? QUIET[stage] ?? {};
    const reply = await (typeof scripted === 'function' ? scripted(request) : scripted);
    const content = typeof reply === 'string' ? reply : JSON.stringify(reply);
    response.writeHead(reply.status ?? 200, {
      'content-type': 'application/json',
      'retry-after-ms': '1',
      ...reply.headers,
    });
    const completion = {
      choices: [{ message: { content } }],
      usage: reply.usage ?? { prompt_tokens: 1000, completion_tokens: 100 },
    };
    response.end(JSON.stringify(reply.status ? { error: { message: reply.message } } : completion));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  endpoint.url = `http://127.0.0.1:${server.address().port}/v1`;
  return endpoint;
}

/** A changed repository and an endpoint for each test of the enclosing `describe`. */
export function assisting() {
  const open = [];
  afterEach(() => Promise.all(open.splice(0).map((it) => it.close())));
  return async (
    script,
    { files = SHOP, change = IN_CENTS, root = repositoryWith(files), others = [] } = {},
  ) => {
    writeFiles(root, change);
    const endpoint = await scriptedEndpoint(script);
    const session = await Workspace.open({
      roots: [root, ...others],
      cacheDir: folderWith(),
      dataDir: folderWith(),
      servers: 'off',
    });
    open.push(endpoint, session);
    const question = (name, input = {}, signal?) =>
      ask(
        catalogue.find((it) => it.name === name),
        input,
        { session, signal },
      );
    return {
      root,
      endpoint,
      session,
      ask: question,
      assist: (input = {}, signal?) =>
        question('review', { assist: true, endpoint: endpoint.url, model: 'scripted', ...input }, signal),
      stages: () => endpoint.requests.map(({ stage }) => stage),
    };
  };
}

export const modelFindings = ({ result }) =>
  result.findings.items
    .filter(({ kind }) => kind === 'model')
    .map(({ file, line, message }) => `${file}:${line} ${message}`);
export const codesOf = ({ doubts }) =>
  doubts.map(({ code }) => code).filter((code) => /assist|model|trace/.test(code));
