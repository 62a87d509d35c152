// A language server that does what a test's script says, and writes what it hears to a log of JSON lines.
// Arguments: the log's path, and the script as JSON. It answers each call with the first place in the same
// document where the callee's name stands.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';

const log = process.argv[2];
const script = JSON.parse(process.argv[3]);
const record = (entry) => fs.appendFileSync(log, `${JSON.stringify(entry)}\n`);
const run = fs.readFileSync(log, 'utf8').split('"start"').length;
const helper = script.helper && spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)']);
record({ event: 'start', pids: helper ? [process.pid, helper.pid] : [process.pid], folder: process.cwd() });

const faults = {
  die() {
    process.stderr.write('Error: out of memory\n');
    process.exit(7);
  },
  hang: () => new Promise(() => {}),
  garbage() {
    process.stdout.write('not a header\r\n\r\n');
    return faults.hang();
  },
  async flood() {
    for (;;) await new Promise((resolve) => process.stdout.write(Buffer.alloc(1 << 22, 'x'), resolve));
  },
  nonsense: () => [{ uri: 3 }],
  refuse() {
    throw new Error('no project');
  },
};

const shapes = {
  list: (uri, range) => [{ uri, range }],
  single: (uri, range) => ({ uri, range }),
  links: (uri, range) => [
    {
      targetUri: uri,
      targetRange: { ...range, start: { line: 0, character: 0 } },
      targetSelectionRange: range,
    },
  ],
};

const documents = new Map();
const connection = createMessageConnection(
  new StreamMessageReader(process.stdin),
  new StreamMessageWriter(process.stdout),
);
connection.onRequest('initialize', async () => {
  const configuration = await connection.sendRequest('workspace/configuration', { items: [{}, {}] });
  await connection.sendRequest('window/workDoneProgress/create', { token: 1 });
  record({ event: 'configured', configuration });
  return { capabilities: { definitionProvider: true } };
});
let loading = Boolean(script.loadingMs);
connection.onNotification('initialized', async () => {
  if (!loading) return;
  await connection.sendNotification('$/progress', { token: 1, value: { kind: 'begin' } });
  await sleep(script.loadingMs);
  loading = false;
  await connection.sendNotification('$/progress', { token: 1, value: { kind: 'end' } });
});
connection.onNotification('textDocument/didOpen', ({ textDocument: { uri, text } }) => {
  documents.set(uri, text.split('\n'));
  record({ event: 'open', file: path.basename(uri), open: documents.size });
});
connection.onNotification('textDocument/didClose', ({ textDocument }) => documents.delete(textDocument.uri));
connection.onRequest('textDocument/definition', async ({ textDocument: { uri }, position }) => {
  const lines = documents.get(uri);
  const [name] = /\w+/.exec(lines[position.line].slice(position.character));
  record({ event: 'ask', name });
  if (loading) return null;
  while (script.heldBy && fs.existsSync(script.heldBy)) await sleep(5);
  if (script.fault && run <= (script.runs ?? run) && name === (script.on ?? name))
    return faults[script.fault]();
  const line = lines.findIndex((text) => text.includes(`${name}(`));
  const start = { line, character: lines[line].indexOf(`${name}(`) };
  return shapes[script.shape ?? 'list'](uri, { start, end: start });
});
connection.listen();
