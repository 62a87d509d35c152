import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Lsp from 'vscode-languageserver/node';
import type { Root } from '../model/settings';
import type { Launch } from './candidates';
import { fieldOf, ServerFault } from './locations';
import { reapIfKilled } from './reaper';

/** What a server may send between two replies. */
const MAX_UNASKED_BYTES = 64 << 20;
/** The reader's search for the end of a header takes quadratic time, so it must be cut off early. */
const MAX_MESSAGE_BYTES = 4 << 20;
const STDERR_KEPT = 2000;

export type Protocol = Pick<
  typeof Lsp,
  'createMessageConnection' | 'ResponseError' | 'StreamMessageReader' | 'StreamMessageWriter'
>;

/** Loaded only when a server starts, which most runs of the CLI never do. */
export function loadProtocol(): Promise<Protocol> {
  return import('vscode-languageserver/node');
}

/** The server answered one request with an error, and may well answer the next. */
export class Refusal extends Error {
  constructor(
    message: string,
    /** Whether it only dropped the request because its view of the project changed. */
    readonly passing: boolean,
  ) {
    super(message);
  }
}

/** RequestCancelled, ContentModified and ServerCancelled. */
const PASSING_ERRORS = [-32800, -32801, -32802];

/** A section's name is a dotted path. */
function sectionOf(configuration: unknown, section: string | undefined): unknown {
  return (section ? section.split('.') : []).reduce(fieldOf, configuration) ?? null;
}

/**
 * One run of a language server. After its first fault it is killed, and every request rejects with that fault.
 * If this process is killed, the server sees its input close, and it also watches our process id.
 */
export class ServerProcess {
  capabilities: Lsp.ServerCapabilities = {};
  /** As the server states it. */
  version: string | undefined;
  readonly exited: Promise<void>;
  private fault: ServerFault | undefined;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly connection: Lsp.MessageConnection;
  readonly launch: Launch;
  /** The server's working and temporary folder, so that nothing lands in the workspace or stays behind. */
  private readonly scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'callscope-server-'));
  private watchdog: NodeJS.Timeout | undefined;
  private waiting = 0;
  private unaskedBytes = 0;
  private stderr = '';

  constructor(
    private readonly lsp: Protocol,
    launchIn: (scratch: string) => Launch,
    /** How long the server may go without replying while it owes a reply. */
    public patienceMs: number,
    private readonly hear: (method: string, params: unknown) => void,
  ) {
    const { scratch } = this;
    const launch = (this.launch = launchIn(scratch));
    this.child = spawn(launch.command, launch.args, {
      cwd: scratch,
      env: { ...process.env, TMPDIR: scratch, TEMP: scratch, TMP: scratch, ...launch.env },
      // In a process group of its own, so that its helpers can be killed with it.
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    process.on('exit', this.abandon);
    reapIfKilled(this.child);
    this.exited = this.watchChild();
    this.connection = this.connect();
  }

  get alive(): boolean {
    return this.fault === undefined;
  }

  async initialize(roots: readonly Root[]): Promise<void> {
    const folders = roots.map((root) => ({ uri: pathToFileURL(root.path).href, name: root.label }));
    this.connection.onRequest((method, params) => {
      if (method === 'workspace/workspaceFolders') return folders;
      if (method === 'workspace/applyEdit') return { applied: false };
      if (method !== 'workspace/configuration') return null;
      const { items } = params as Lsp.ConfigurationParams;
      return items.map(({ section }) => sectionOf(this.launch.configuration, section));
    });
    this.connection.onNotification(this.hear);
    this.connection.onUnhandledProgress((params) => this.hear('$/progress', params));
    const params = {
      processId: process.pid,
      clientInfo: { name: 'Callscope' },
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- some servers read nothing else
      rootUri: folders[0]?.uri ?? null,
      workspaceFolders: folders,
      capabilities: {
        general: { positionEncodings: ['utf-16'] },
        workspace: { workspaceFolders: true, configuration: this.launch.configuration !== undefined },
        ...this.launch.capabilities,
      },
      initializationOptions: this.launch.initializationOptions,
    } satisfies Lsp.InitializeParams;
    const result = (await this.request('initialize', params)) as Partial<Lsp.InitializeResult> | null;
    this.capabilities = result?.capabilities ?? {};
    if (!this.capabilities.definitionProvider) throw new ServerFault('does not find definitions');
    if ((this.capabilities.positionEncoding ?? 'utf-16') !== 'utf-16')
      throw new ServerFault('does not count columns in UTF-16');
    this.version = result?.serverInfo?.version;
    this.notify('initialized', {});
  }

  async request(method: string, params: object): Promise<unknown> {
    this.throwIfEnded();
    if (this.waiting++ === 0) {
      const cause = `gave no reply for ${this.patienceMs / 1000} s`;
      this.watchdog = setTimeout(() => this.fail(cause), this.patienceMs);
    }
    try {
      return await this.connection.sendRequest(method, params);
    } catch (error) {
      throw await this.causeOf(error);
    } finally {
      this.unaskedBytes = 0;
      if (--this.waiting === 0 || !this.alive) clearTimeout(this.watchdog);
      else this.watchdog?.refresh();
    }
  }

  throwIfEnded(): void {
    if (this.fault) throw this.fault;
  }

  notify(method: string, params: object): void {
    this.throwIfEnded();
    // A write fails only when the server has gone, which its exit reports better.
    this.connection.sendNotification(method, params).catch(() => undefined);
  }

  /** The server holds nothing worth saving, so it is not asked first. */
  async stop(): Promise<void> {
    this.fail('was stopped');
    await this.exited;
  }

  private async causeOf(error: unknown): Promise<Error> {
    if (this.alive && this.child.stdin.writable && error instanceof this.lsp.ResponseError) {
      return new Refusal(error.message.split('\n')[0] ?? '', PASSING_ERRORS.includes(error.code));
    }
    await this.exited;
    return this.fault ?? new ServerFault('closed its connection');
  }

  private watchChild(): Promise<void> {
    this.child.stderr.on('data', (chunk: Buffer) => {
      this.stderr = (this.stderr + chunk.toString()).slice(-STDERR_KEPT);
    });
    return new Promise((resolve) => {
      const finish = (cause: string): void => {
        this.fail(cause);
        process.off('exit', this.abandon);
        fs.rm(this.scratch, { recursive: true, force: true, maxRetries: 2 }, () => resolve());
      };
      this.child.on('error', (error) => finish(`could not be started (${error.message})`));
      this.child.on('exit', (code, signal) => {
        const lines = this.stderr.trim().split('\n');
        const said = (lines.findLast((line) => /error\b/i.test(line)) ?? lines.at(-1))?.trim().slice(0, 200);
        const how = signal ? `was killed by ${signal}` : `exited with code ${code ?? 'unknown'}`;
        finish(said ? `${how} (${said})` : how);
      });
    });
  }

  private connect(): Lsp.MessageConnection {
    let messageBytes = 0;
    this.child.stdout.on('data', (chunk: Buffer) => {
      this.unaskedBytes += chunk.length;
      messageBytes = chunk.includes('\r\n\r\n') ? 0 : messageBytes + chunk.length;
      if (this.unaskedBytes > MAX_UNASKED_BYTES || messageBytes > MAX_MESSAGE_BYTES)
        this.fail('flooded its output');
    });
    const reader = new this.lsp.StreamMessageReader(this.child.stdout);
    reader.partialMessageTimeout = 0;
    reader.onError((error) =>
      this.fail(`sent garbage (${error.message.split('\n')[0]?.slice(0, 100) ?? ''})`),
    );
    const connection = this.lsp.createMessageConnection(
      reader,
      new this.lsp.StreamMessageWriter(this.child.stdin),
    );
    connection.onClose(() => {
      // Its exit usually follows, and says more.
      setTimeout(() => this.fail('closed its connection'), 500).unref();
    });
    connection.listen();
    return connection;
  }

  private fail(cause: string): void {
    if (this.fault) return;
    this.fault = new ServerFault(cause);
    clearTimeout(this.watchdog);
    this.connection.dispose();
    this.kill();
    for (const stream of [this.child.stdin, this.child.stdout, this.child.stderr]) stream.destroy();
  }

  /** This process is exiting without `stop`. */
  private readonly abandon = (): void => {
    this.kill();
    try {
      fs.rmSync(this.scratch, { recursive: true, force: true });
    } catch {
      // Windows keeps a folder until its process has gone.
    }
  };

  private kill(): void {
    const { pid } = this.child;
    if (pid === undefined) return;
    try {
      if (process.platform === 'win32') this.child.kill();
      else process.kill(-pid, 'SIGKILL');
    } catch {
      // Nothing of it is left.
    }
  }
}
