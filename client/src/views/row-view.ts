import * as vscode from 'vscode';
import { escapeMarkdown, inert, messageOf } from '../text';
import type { Content, Listing, Row } from './row';
import { RowNode } from './row-tree';

/** Takes the row's node and its view. Not contributed, so it stays out of the palette. */
export const ACTIVATE_ROW_COMMAND = 'callscope.activateRow';

const SLOW_MS = 1000;

/** Shows a listing in a tree view, and keeps it current. */
export class RowView implements vscode.TreeDataProvider<RowNode>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: vscode.TreeView<RowNode>;
  private root?: RowNode;
  /** Starts every id, so that a new listing does not inherit the last one's expansion. */
  private listings = 0;
  private stale = false;
  private catchingUp = Promise.resolve();

  constructor(readonly id: string) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
    this.view.onDidChangeVisibility(() => this.catchUp());
  }

  set(listing: Listing | undefined, title?: string): void {
    const key = `${++this.listings}`;
    this.root = listing && new RowNode(key, { key, label: '', children: () => this.load(listing, key) });
    if (title) this.view.title = title;
    this.view.description = undefined;
    this.view.message = undefined;
    this.changed.fire(undefined);
  }

  /** Opens the view at its first row; it would otherwise stay scrolled to where the last listing was. */
  async reveal(): Promise<void> {
    await vscode.commands.executeCommand(`${this.id}.focus`);
    const [first] = await this.getChildren();
    if (!first || first.parent !== this.root) return;
    // A refresh can take the row away meanwhile. The view is open all the same, so that is no failure to show.
    await this.view.reveal(first, { select: false }).then(undefined, () => undefined);
  }

  /**
   * Redraws only once the new rows are at hand, and only if they differ: while the editor waits for rows it
   * shows a progress bar and fails clicks on the old ones. A hidden view waits until it is shown.
   */
  refresh(): Promise<void> {
    this.stale = true;
    return this.catchUp();
  }

  async getChildren(parent = this.root): Promise<RowNode[]> {
    return (await parent?.children()) ?? [];
  }

  getParent({ parent }: RowNode): RowNode | undefined {
    return parent?.parent && parent;
  }

  getTreeItem(node: RowNode): vscode.TreeItem {
    const { id, row } = node;
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const item = new vscode.TreeItem(row.label, !row.children ? None : row.expanded ? Expanded : Collapsed);
    item.id = id;
    item.description = row.description;
    item.tooltip = row.tooltip && markdownOf(row.tooltip);
    item.accessibilityInformation = { label: [row.label, row.description].filter(Boolean).join(', ') };
    if (row.icon) {
      item.iconPath = new vscode.ThemeIcon(
        row.icon,
        row.color ? new vscode.ThemeColor(row.color) : undefined,
      );
    } else {
      item.iconPath = vscode.ThemeIcon.File;
      item.resourceUri = vscode.Uri.from({ scheme: 'callscope', path: `/${row.label}` });
    }
    if (row.symbol) item.contextValue = 'callscope.symbol';
    if (row.finding)
      item.contextValue = row.finding.feedback ? 'callscope.markedFinding' : 'callscope.finding';
    if (row.place ?? row.action)
      item.command = { command: ACTIVATE_ROW_COMMAND, title: '', arguments: [node, this] };
    return item;
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }

  private catchUp(): Promise<void> {
    return (this.catchingUp = this.catchingUp.then(async () => {
      if (!this.stale || !this.view.visible) return;
      this.stale = false;
      if (await this.root?.reload()) this.changed.fire(undefined);
    }));
  }

  private async load(listing: Listing, key: string): Promise<Row[]> {
    const slow = setTimeout(() => {
      const isBlank = this.root?.id === key && this.view.description === undefined;
      if (isBlank) this.view.message = 'Waiting for the index...';
    }, SLOW_MS);
    const { rows, summary, message } = await listing.load().catch(failure);
    clearTimeout(slow);
    if (this.root?.id === key) {
      this.view.description = summary ?? '';
      this.view.message = message && inert(message);
    }
    return rows;
  }
}

function failure(error: unknown): Content {
  return { rows: [], message: `Callscope could not answer. ${messageOf(error)}` };
}

function markdownOf([heading, ...paragraphs]: string[]): vscode.MarkdownString {
  const bold = heading?.trim() ? [`**${escapeMarkdown(heading.trim())}**`] : [];
  return new vscode.MarkdownString([...bold, ...paragraphs.map(escapeMarkdown)].join('\n\n'));
}
