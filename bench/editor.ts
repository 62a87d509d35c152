/** What an editor sees: the language server, driven over stdio. */
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import {
  createProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { filesIn } from './corpora';
import { childrenOf, cli, cpuMillisecondsOf, statusOf } from './processes';

const uriOf = (file) => pathToFileURL(file).href;
const PATIENCE_MS = 120_000;

export class Editor {
  readonly process = spawn(process.execPath, [cli, 'lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  readonly diagnostics = new Map();
  status;
  private version = 0;
  private readonly heard = new EventEmitter();
  private readonly connection = createProtocolConnection(
    new StreamMessageReader(this.process.stdout),
    new StreamMessageWriter(this.process.stdin),
  );

  async open(root, cacheDir, trusted = false) {
    this.connection.onNotification((method, params) => {
      if (method === 'textDocument/publishDiagnostics') this.diagnostics.set(params.uri, params.diagnostics);
      if (method === 'callscope/editor/status') this.status = params;
      this.heard.emit('message');
    });
    this.connection.onRequest(() => null);
    this.connection.listen();
    await this.request('initialize', {
      processId: process.pid,
      rootUri: uriOf(root),
      capabilities: { workspace: { codeLens: { refreshSupport: true } } },
      initializationOptions: { cacheDir, dataDir: cacheDir, trusted },
    });
    await this.connection.sendNotification('initialized', {});
    return this;
  }

  request = (method, ...params) => this.connection.sendRequest(method, ...params);

  async until(holds) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!holds()) await once(this.heard, 'message', { signal });
  }

  /** Every lens of a file, resolved, as if all were on screen. */
  async lenses(file) {
    const lenses = await this.request('textDocument/codeLens', { textDocument: { uri: uriOf(file) } });
    return Promise.all(lenses.map((lens) => this.request('codeLens/resolve', lens)));
  }

  async show(file, text) {
    const textDocument = { uri: uriOf(file), languageId: '', version: ++this.version, text };
    await this.connection.sendNotification('textDocument/didOpen', { textDocument });
  }

  async type(file, text) {
    const textDocument = { uri: uriOf(file), version: ++this.version };
    await this.connection.sendNotification('textDocument/didChange', {
      textDocument,
      contentChanges: [{ text }],
    });
  }

  async save(file, text) {
    fs.writeFileSync(file, text);
    await this.connection.sendNotification('textDocument/didSave', { textDocument: { uri: uriOf(file) } });
  }

  warns = (file, name) =>
    this.diagnostics.get(uriOf(file))?.some(({ message }) => message.includes(name)) ?? false;

  async close() {
    await this.request('shutdown');
    await this.connection.sendNotification('exit');
    await once(this.process, 'exit');
  }
}

async function milliseconds(run) {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

/** `count` items at even steps through a list: a fixed sample that nobody chose. */
const sampleOf = (items, count) =>
  Array.from({ length: count }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / count)]);

const FIRST_SIGNATURE = /(def \w+\([^()*#]*?\w)\s*(,\s*)?\)/;
const withFunctions = (root) =>
  filesIn(root, /\.py$/).filter((file) => FIRST_SIGNATURE.test(fs.readFileSync(file, 'utf8')));

export async function reopen(root, cache, file) {
  const start = performance.now();
  const editor = await new Editor().open(root, cache);
  const lenses = await editor.request('textDocument/codeLens', { textDocument: { uri: uriOf(file) } });
  await editor.request('codeLens/resolve', lenses[0]);
  const elapsed = performance.now() - start;
  await editor.close();
  return elapsed;
}

/** Each save is timed until the warning that it causes or cures has arrived, and the file's lenses show it. */
export async function saves(editor, root, count) {
  const times = { surface: [], body: [] };
  for (const file of sampleOf(withFunctions(root), count)) {
    const original = fs.readFileSync(file, 'utf8');
    const edited = (body) =>
      `${original.replace(FIRST_SIGNATURE, '$1, extra=None)')}\ndef _probe(): pass\ndef _probing():\n    ${body}\n_probing()\n`;
    const step = async (body, isDead) => {
      await editor.type(file, edited(body));
      await sleep(200);
      return milliseconds(async () => {
        await editor.save(file, edited(body));
        await editor.until(() => editor.warns(file, '_probe') === isDead);
        const { title } = (await editor.lenses(file)).at(-2).command;
        if (title !== (isDead ? '0 callers' : '1 caller'))
          throw new Error(`A stale lens in ${file}: ${title}`);
      });
    };
    await editor.show(file, original);
    times.surface.push(await step('pass', true));
    times.body.push(await step('_probe()', false));
  }
  return times;
}

export async function questions(editor, root, hub) {
  const times = { lenses: [], callers: [], impact: [] };
  for (const file of sampleOf(withFunctions(root), 100)) {
    let lenses;
    times.lenses.push(await milliseconds(async () => (lenses = await editor.lenses(file))));
    const symbol = lenses.at(0)?.command.arguments[0];
    if (symbol) times.callers.push(await milliseconds(() => editor.request('callscope/callers', { symbol })));
  }
  let reached;
  for (let round = 0; round < 20; round++) {
    const ask = async () =>
      (reached = (await editor.request('callscope/impact', { symbol: hub, minConfidence: 0 })).result);
    times.impact.push(await milliseconds(ask));
  }
  return { ...times, reached: reached.affected.total };
}

/** The time that lenses take while a thousand files are being indexed again. */
export async function whileIndexing(editor, root) {
  const files = withFunctions(root);
  const changed = sampleOf(files, 1000);
  for (const file of changed) fs.appendFileSync(file, '\ndef _appended(): pass\n');
  const times = [];
  while (!editor.warns(changed.at(-1), '_appended')) {
    times.push(await milliseconds(() => editor.lenses(files[1])));
    await sleep(50);
  }
  return times;
}

/** After `wait` seconds of quiet: the CPU used in ten more, and what is still running. */
export async function idle(editor, wait) {
  const { pid } = editor.process;
  const busyThreads = statusOf(pid, 'Threads');
  await sleep(wait * 1000);
  const before = cpuMillisecondsOf(pid);
  await sleep(10_000);
  return {
    cpuMilliseconds: cpuMillisecondsOf(pid) - before,
    threadsEnded: busyThreads - statusOf(pid, 'Threads'),
    children: childrenOf(pid).length,
  };
}
