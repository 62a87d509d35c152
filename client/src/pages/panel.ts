import { randomBytes } from 'node:crypto';
import * as vscode from 'vscode';
import {
  FROM_ANY_PAGE,
  isOneOf,
  type Checks,
  type FromAnyPage,
  type Message,
  type ToAnyPage,
} from '../../../server/src/model/pages/messages';
import type { Place } from '../../../server/src/model/protocol';
import { locate } from '../locate';
import type { Server } from '../server';
import { inert, messageOf } from '../text';

const REST_MS = { least: 200, most: 5000 };

export interface PageSpec<ToPage, FromPage extends Message> {
  /** The folder in `pages/`. */
  name: string;
  title: string;
  /** What the page is to show now. A rejection's message is shown in its place. Closing the page cancels it. */
  load(token: vscode.CancellationToken): Promise<ToPage>;
  /** The page's own messages. Any that fails its checks is dropped. */
  messages?: { checks: Checks<FromPage>; receive(message: FromPage): unknown };
}

/** One page in an editor tab. It loads when it opens, and again when answers change while it is in sight. */
export class PagePanel<ToPage extends Message, FromPage extends Message = never> {
  private panel?: vscode.WebviewPanel;
  private isReady = false;
  private isStale = true;
  private loading?: vscode.CancellationTokenSource;
  private resting?: NodeJS.Timeout;
  private lastLoadMs = 0;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly spec: PageSpec<ToPage, FromPage>,
  ) {
    context.subscriptions.push(
      server.onDidChangeAnswers(() => this.refreshSoon()),
      new vscode.Disposable(() => void this.panel?.dispose()),
    );
  }

  /** Opens the page or brings it to the front, and loads it afresh. */
  show(): void {
    if (this.panel) this.panel.reveal();
    else this.panel = this.create();
    this.refresh();
  }

  /** Loads run one at a time, and a hidden page waits until it is seen. */
  refresh(): void {
    clearTimeout(this.resting);
    this.resting = undefined;
    this.isStale = true;
    void this.catchUp();
  }

  /** A page of a large workspace is slow to load, and must leave the server free for the editor's questions. */
  private refreshSoon(): void {
    if (!this.panel) return;
    const restMs = Math.min(REST_MS.most, REST_MS.least + 3 * this.lastLoadMs);
    this.resting ??= setTimeout(() => this.refresh(), restMs);
  }

  private async catchUp(): Promise<void> {
    if (!this.isStale || this.loading || !this.isReady || !this.panel?.visible) return;
    const { panel } = this;
    this.isStale = false;
    this.loading = new vscode.CancellationTokenSource();
    const start = Date.now();
    const message = await this.spec
      .load(this.loading.token)
      .catch((error: unknown): ToAnyPage => ({ type: 'failed', reason: messageOf(error) }));
    this.lastLoadMs = Date.now() - start;
    this.loading.dispose();
    this.loading = undefined;
    if (panel === this.panel) void panel.webview.postMessage(message);
    await this.catchUp();
  }

  private create(): vscode.WebviewPanel {
    const { name, title } = this.spec;
    const folder = vscode.Uri.joinPath(this.context.extensionUri, 'dist', 'pages');
    const panel = vscode.window.createWebviewPanel(`callscope.${name}`, title, vscode.ViewColumn.Active, {
      enableScripts: true,
      enableForms: false,
      retainContextWhenHidden: true,
      localResourceRoots: [folder],
    });
    panel.iconPath = vscode.Uri.joinPath(this.context.extensionUri, 'media', 'icon.png');
    panel.onDidChangeViewState(() => this.catchUp());
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.isReady = false;
      this.loading?.cancel();
    });
    panel.webview.onDidReceiveMessage((message: unknown) =>
      this.receive(message).catch((error: unknown) => {
        void vscode.window.showErrorMessage(inert(`Callscope: ${messageOf(error)}`));
      }),
    );
    panel.webview.html = documentOf(panel.webview, folder, name);
    return panel;
  }

  private async receive(message: unknown): Promise<void> {
    const { messages } = this.spec;
    if (!isOneOf<FromAnyPage>(FROM_ANY_PAGE, message)) {
      if (messages && isOneOf(messages.checks, message)) await messages.receive(message);
    } else if (message.type === 'open') {
      await this.open(message.place);
    } else {
      // Also sent when the tab moves to another window, which starts the page again.
      this.isReady = true;
      this.refresh();
    }
  }

  /** Opens beside the page, which keeps the focus. The server locates only the workspace's files. */
  private async open(place: Place): Promise<void> {
    const { uri, range } = await locate(this.server, place);
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== this.panel?.viewColumn);
    await vscode.window.showTextDocument(uri, {
      selection: range,
      viewColumn: other?.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: true,
    });
  }
}

/** Holds nothing from the workspace: that comes in messages. */
function documentOf(webview: vscode.Webview, folder: vscode.Uri, name: string): string {
  const nonce = randomBytes(18).toString('base64');
  const asset = (ending: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name + ending)).toString();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" nonce="${nonce}" href="${asset('.css')}">
</head>
<body><script nonce="${nonce}" src="${asset('.js')}"></script></body>
</html>`;
}
