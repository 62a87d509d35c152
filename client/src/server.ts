import * as vscode from 'vscode';
import {
  CloseAction,
  CodeLensRequest,
  ErrorAction,
  LanguageClient,
  RequestType,
  RevealOutputChannelOn,
  State,
  type CloseHandlerResult,
  type Executable,
} from 'vscode-languageclient/node';
import type {
  ChatParams,
  ChatReply,
  ChatRequest,
  EditorNotifications,
  EditorRequests,
  EditorStatus,
  InitializationOptions,
} from '../../server/src/model/protocol';
import { cliCommand, readSettings } from './environment';
import type { Ask } from './operations';

const RESTARTS = 4;
const RESTART_WINDOW_MS = 3 * 60_000;

/** `starting` until the server's first status; `stopped` once it is no longer restarted. */
export type ServerState = EditorStatus | 'starting' | 'stopped';

type Chat = (request: ChatRequest, token: vscode.CancellationToken) => Promise<ChatReply>;

/** Only logs its errors. The library would pop up several for one crash, in the protocol's own terms. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** The language server's process, and typed requests to it. */
export class Server {
  state: ServerState = 'starting';
  private readonly client: LanguageClient;
  private readonly lent = new Map<string, Chat>();
  private crashTimes: number[] = [];
  private lastRestart = Promise.resolve();
  private readonly stateChanged = new vscode.EventEmitter<void>();
  private readonly answersChanged = new vscode.EventEmitter<void>();
  private readonly reviewChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeReview = this.reviewChanged.event;
  readonly onDidChangeState = this.stateChanged.event;
  readonly onDidChangeAnswers = this.answersChanged.event;

  constructor(
    context: vscode.ExtensionContext,
    private readonly output: vscode.LogOutputChannel,
  ) {
    const { command, args, env } = cliCommand(context, 'lsp', '--stdio');
    // Not started inside the workspace, where Windows would look for programs first.
    const options = { cwd: context.extensionPath, env: { ...process.env, ...env } };
    const run: Executable = { command, args, options };
    const debug: Executable = { ...run, args: ['--inspect=6009', ...args] };
    // The server watches what it indexes, and a review also reads documents.
    const documents = vscode.workspace.createFileSystemWatcher('**/*.{md,markdown}');
    this.client = new QuietClient(
      'callscope',
      'Callscope',
      { run, debug },
      {
        documentSelector: [{ scheme: 'file' }],
        synchronize: { fileEvents: documents },
        outputChannel: output,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: (): InitializationOptions => ({
          trusted: vscode.workspace.isTrusted,
          settings: readSettings(),
        }),
        middleware: {
          // The editor delays each request for lenses by as long as earlier ones took, so none waits for the first index.
          provideCodeLenses: (document, token, next) => (this.hasIndex ? next(document, token) : []),
        },
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => this.afterCrash(),
        },
      },
    );
    context.subscriptions.push(
      documents,
      this.stateChanged,
      this.answersChanged,
      this.reviewChanged,
      this.client.onNotification('callscope/editor/reviewStale', () => this.reviewChanged.fire()),
      this.client.onNotification('callscope/editor/status', (status: EditorStatus) => this.setState(status)),
      this.client.onRequest(
        new RequestType<ChatParams, ChatReply, void>('callscope/editor/chat'),
        ({ model, request }, token) =>
          this.lent.get(model)?.(request, token) ?? { failure: 'no review with that model is under way' },
      ),
      this.client.onDidChangeState(({ newState }) => {
        if (newState === State.Starting) this.setState('starting');
        if (newState === State.Running) this.reportVisibleFiles();
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => this.reportVisibleFiles()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (!event.affectsConfiguration('callscope')) return;
        this.notify('workspace/didChangeConfiguration', { settings: { callscope: readSettings() } });
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
    );
  }

  /** Starts the server, after stopping the one that runs. A failure shows in `state`. */
  restart(): Promise<void> {
    this.lastRestart = this.lastRestart.then(async () => {
      this.crashTimes = [];
      await this.stop();
      try {
        await this.client.start();
      } catch {
        // The client has logged the cause, and may be starting the server again already.
        if (!this.client.needsStop()) this.setState('stopped');
      }
    });
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    if (!this.client.needsStop()) return;
    try {
      await this.client.start();
      await this.client.stop();
    } catch (error) {
      this.output.warn('The server did not stop cleanly.', error);
    }
  }

  readonly ask: Ask = (operation, input, token) => this.send(`callscope/${operation}`, input, token);

  request<Method extends keyof EditorRequests>(
    method: Method,
    params: EditorRequests[Method]['params'],
    token?: vscode.CancellationToken,
  ): Promise<EditorRequests[Method]['result']> {
    return this.send(method, params, token);
  }

  /** Lets the server ask this model while `work` runs, and at no other time. */
  async lending<T>(model: string, chat: Chat, work: () => Promise<T>): Promise<T> {
    if (this.lent.has(model)) throw new Error(`A review with ${model} is under way already.`);
    this.lent.set(model, chat);
    return work().finally(() => this.lent.delete(model));
  }

  private async send<T>(method: string, params: object, token?: vscode.CancellationToken): Promise<T> {
    await this.lastRestart;
    if (this.state === 'stopped') {
      throw new Error('Its server is not running. To start it, run "Callscope: Restart Server".');
    }
    return token
      ? this.client.sendRequest<T>(method, params, token)
      : this.client.sendRequest<T>(method, params);
  }

  private get hasIndex(): boolean {
    return typeof this.state !== 'string' && this.state.revision > 0;
  }

  private setState(state: ServerState): void {
    const hadIndex = this.hasIndex;
    const revisionOf = (of: ServerState) => (typeof of === 'string' ? of : of.revision);
    const changed = revisionOf(state) !== revisionOf(this.state);
    this.state = state;
    this.stateChanged.fire();
    if (changed && state !== 'starting') this.answersChanged.fire();
    if (this.hasIndex && !hadIndex) this.askForLenses();
  }

  askForLenses(): void {
    const lenses = this.client.getFeature(CodeLensRequest.method);
    for (const { document } of vscode.window.visibleTextEditors) {
      lenses.getProvider(document)?.onDidChangeCodeLensEmitter.fire();
    }
  }

  private reportVisibleFiles(): void {
    const visible: EditorNotifications['callscope/editor/visible'] = {
      uris: vscode.window.visibleTextEditors
        .filter(({ document }) => document.uri.scheme === 'file')
        .map(({ document }) => document.uri.toString()),
    };
    this.notify('callscope/editor/visible', visible);
  }

  /** A lost notification does no harm: the client logs it, and a restarted server is told afresh. */
  private notify(method: string, params: object): void {
    if (this.client.needsStop()) this.client.sendNotification(method, params).catch(() => undefined);
  }

  private afterCrash(): CloseHandlerResult {
    const now = Date.now();
    this.crashTimes = [...this.crashTimes.filter((time) => now - time < RESTART_WINDOW_MS), now];
    if (this.crashTimes.length > RESTARTS) {
      this.setState('stopped');
      void this.announce('The Callscope server keeps stopping, so it was not restarted.', 'Restart Server');
      return { action: CloseAction.DoNotRestart, handled: true };
    }
    if (this.crashTimes.length === 1) {
      void this.announce('The Callscope server stopped unexpectedly, and is being restarted.');
    }
    return { action: CloseAction.Restart, handled: true };
  }

  private async announce(message: string, ...actions: 'Restart Server'[]): Promise<void> {
    const choice = await vscode.window.showWarningMessage(message, ...actions, 'Show Output');
    if (choice === 'Restart Server') await this.restart();
    if (choice === 'Show Output') this.output.show();
  }
}
