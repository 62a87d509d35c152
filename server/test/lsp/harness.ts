import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import {
  createProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { start } from '../cli/harness';

const PATIENCE_MS = 30_000;

export const uriOf = (...segments) => pathToFileURL(path.join(...segments)).href;

export const fullClient = {
  workspace: { workspaceFolders: true, codeLens: { refreshSupport: true } },
  textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } } },
};

/** An editor, as far as the server can tell. By default it declares no capabilities. */
export class TestEditor {
  readonly diagnostics = new Map();
  readonly publications = [];
  readonly serverRequests = [];
  status;
  private version = 0;
  private readonly heard = new EventEmitter();
  readonly process = start(['lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  readonly connection = createProtocolConnection(
    new StreamMessageReader(this.process.stdout),
    new StreamMessageWriter(this.process.stdin),
  );

  constructor(readonly root) {
    this.connection.onNotification((method, params) => {
      if (method === 'callscope/editor/status') this.status = params;
      if (method === 'textDocument/publishDiagnostics') {
        this.diagnostics.set(params.uri, params.diagnostics);
        this.publications.push(params.uri);
      }
      this.heard.emit('message');
    });
    this.connection.onRequest((method) => {
      this.serverRequests.push(method);
      this.heard.emit('message');
      return null;
    });
    this.connection.listen();
  }

  request = (method, ...params) => this.connection.sendRequest(method, ...params);
  notify = (method, ...params) => this.connection.sendNotification(method, ...params);
  uri = (file) => uriOf(this.root, file);

  /** Waits until `read` gives `expected`, reading again after each message from the server. */
  async sees(read, expected) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      const next = once(this.heard, 'message', { signal }).catch(() => undefined);
      const actual = await read();
      if (signal.aborted || isDeepStrictEqual(actual, expected)) return assert.deepEqual(actual, expected);
      await next;
    }
  }

  open(file, text = fs.readFileSync(path.join(this.root, file), 'utf8')) {
    const textDocument = { uri: this.uri(file), languageId: '', version: ++this.version, text };
    return this.notify('textDocument/didOpen', { textDocument });
  }

  type(file, text) {
    const textDocument = { uri: this.uri(file), version: ++this.version };
    return this.notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
  }

  async save(file, text) {
    await this.type(file, text);
    fs.writeFileSync(path.join(this.root, file), text);
    await this.notify('textDocument/didSave', { textDocument: { uri: this.uri(file) } });
  }

  /** `{line from 1: title}`. */
  async lenses(file) {
    const lenses = await this.request('textDocument/codeLens', { textDocument: { uri: this.uri(file) } });
    const resolved = await Promise.all(lenses.map((lens) => this.request('codeLens/resolve', lens)));
    return Object.fromEntries(resolved.map((lens) => [lens.range.start.line + 1, lens.command.title]));
  }

  /** The lines, from 1, that have a diagnostic. */
  marked = (file) => this.diagnostics.get(this.uri(file))?.map(({ range }) => range.start.line + 1);
}

/** Runs `use` against an initialized server, then shuts it down. */
export async function withEditor(root, params, use) {
  const editor = new TestEditor(root);
  try {
    await editor.request('initialize', {
      processId: null,
      rootUri: root && uriOf(root),
      capabilities: {},
      ...params,
    });
    await editor.notify('initialized', {});
    await use(editor);
    await editor.request('shutdown');
    await editor.notify('exit');
    assert.equal(await editor.process.exited, 0);
  } finally {
    editor.connection.dispose();
    editor.process.kill();
  }
}
