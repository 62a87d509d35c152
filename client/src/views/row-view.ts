import * as vscode from 'vscode';
import { escapeMarkdown, inert, messageOf } from '../text';
import { noteRow, type Content, type Listing, type Row } from './row';

/** Takes the row's node and its view. Not contributed, so it stays out of the palette. */
export const ACTIVATE_ROW_COMMAND = 'callscope.activateRow';

export class RowNode {
  constructor(
    readonly id: string,
    readonly row: Row,
  ) {}
}

/** Shows a listing in a tree view, and loads it again when told that it may have changed. */
export class RowView implements vscode.TreeDataProvider<RowNode>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: vscode.TreeView<RowNode>;
  private listing?: Listing;
  /** Starts every id, so that a new listing does not inherit the last one's expansion. */
  private listings = 0;
  private loads = 0;

  constructor(private readonly id: string) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
  }

  set(listing: Listing | undefined, title?: string): void {
    this.listing = listing;
    this.listings++;
    if (title) this.view.title = title;
    this.refresh();
  }

  async reveal(): Promise<void> {
    await vscode.commands.executeCommand(`${this.id}.focus`);
  }

  /** Costs nothing while the view is hidden: the editor asks for rows only when it shows them. */
  refresh(): void {
    this.changed.fire(undefined);
  }

  async getChildren(parent?: RowNode): Promise<RowNode[]> {
    const prefix = parent?.id ?? `${this.listings}`;
    const rows = await (parent ? childRows(parent.row) : this.topRows());
    return rows.map((row) => new RowNode(`${prefix}\n${row.key}`, row));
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
    if (row.place ?? row.action)
      item.command = { command: ACTIVATE_ROW_COMMAND, title: '', arguments: [node, this] };
    return item;
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }

  private async topRows(): Promise<Row[]> {
    const load = ++this.loads;
    const content: Content = (await this.listing?.load().catch(failure)) ?? { rows: [] };
    if (load === this.loads) {
      this.view.description = content.summary;
      this.view.message = content.message && inert(content.message);
    }
    return content.rows;
  }
}

function failure(error: unknown): Content {
  return { rows: [], message: `Callscope could not answer. ${messageOf(error)}` };
}

async function childRows(row: Row): Promise<Row[]> {
  try {
    return (await row.children?.()) ?? [];
  } catch (error) {
    return [noteRow('failure', messageOf(error))];
  }
}

function markdownOf([heading, ...paragraphs]: string[]): vscode.MarkdownString {
  const bold = heading?.trim() ? [`**${escapeMarkdown(heading.trim())}**`] : [];
  return new vscode.MarkdownString([...bold, ...paragraphs.map(escapeMarkdown)].join('\n\n'));
}
