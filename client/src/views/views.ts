import * as vscode from 'vscode';
import type { ChangeRequest, Place, SymbolRef } from '../../../server/src/model/protocol';
import { locate } from '../locate';
import type { Verdict } from '../operations';
import type { Server } from '../server';
import { reasonOf } from '../text';
import { CallsListing, type Direction } from './calls';
import { ChangesListing } from './changes';
import { DeadCodeListing } from './dead-code';
import { ImpactListing } from './impact';
import type { RowNode } from './row-tree';
import { RowView } from './row-view';

/** The views, kept in step with the server's answers. */
export class Views {
  private readonly calls = new RowView('callscope.callers');
  private readonly impact = new RowView('callscope.impact');
  private readonly deadCode = new RowView('callscope.deadCode');
  private readonly changes = new RowView('callscope.changes');
  private change: ChangeRequest = {};
  private callsSubject?: SymbolRef;
  impactSubject?: SymbolRef;

  constructor(
    context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {
    const views = [this.calls, this.impact, this.deadCode];
    const refresh = () => views.forEach((view) => void view.refresh());
    const listWorkspace = () => {
      const isOpen = vscode.workspace.workspaceFolders?.length;
      this.deadCode.set(isOpen ? new DeadCodeListing(server.ask) : undefined);
      this.changes.set(isOpen ? new ChangesListing(server.ask, this.change) : undefined);
    };
    listWorkspace();
    context.subscriptions.push(
      ...views,
      this.changes,
      // Not with the other views: a review is slower, and must not hold up their answers.
      server.onDidChangeReview(() => void this.changes.refresh()),
      server.onDidChangeAnswers(refresh),
      vscode.workspace.onDidChangeWorkspaceFolders(listWorkspace),
      // An event without changes marks a file becoming dirty or clean, which adds or settles a doubt.
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (document.uri.scheme === 'file' && !contentChanges.length) refresh();
      }),
    );
  }

  async showCalls(direction: Direction, subject = this.callsSubject): Promise<void> {
    if (!subject) return;
    this.callsSubject = subject;
    const sources = { ask: this.server.ask, lineAt: (place: Place) => this.lineAt(place) };
    this.calls.set(
      new CallsListing(sources, subject, direction),
      direction === 'callers' ? 'Callers' : 'Callees',
    );
    await vscode.commands.executeCommand('setContext', 'callscope.direction', direction);
    await this.reveal(this.calls);
  }

  async showImpact(subject: SymbolRef): Promise<void> {
    this.impactSubject = subject;
    this.impact.set(new ImpactListing(this.server.ask, subject));
    await this.reveal(this.impact);
  }

  async showDeadCode(): Promise<void> {
    await this.reveal(this.deadCode);
  }

  async showChanges(change: ChangeRequest & { lastAssist?: boolean }): Promise<void> {
    this.change = { base: change.base, staged: change.staged };
    this.changes.set(new ChangesListing(this.server.ask, change));
    await this.reveal(this.changes);
  }

  async mark({ row }: RowNode, verdict: Verdict): Promise<void> {
    if (!row.finding) return;
    const answer = await this.server.ask('feedback', { ...this.change, id: row.finding.id, verdict });
    if (answer.status !== 'ok') throw new Error(reasonOf(answer));
    await this.changes.refresh();
  }

  async activate({ row }: RowNode, view: RowView): Promise<void> {
    if (row.action) {
      row.action();
      await vscode.window.withProgress({ location: { viewId: view.id } }, () => view.refresh());
    } else if (row.place) {
      const { uri, range } = await locate(this.server, row.place);
      await vscode.window.showTextDocument(uri, { selection: range, preserveFocus: true, preview: true });
    }
  }

  private async reveal(view: RowView): Promise<void> {
    await view.reveal();
    // On losing the focus, the editor drops a request for lenses that it was about to make.
    this.server.askForLenses();
  }

  private async lineAt(place: Place): Promise<string> {
    const { uri, range } = await locate(this.server, place);
    const document = await vscode.workspace.openTextDocument(uri);
    return document.lineAt(document.validatePosition(range.start)).text.trim().slice(0, 200);
  }
}
