import * as vscode from 'vscode';
import type { ChangeRequest } from '../../server/src/model/protocol';
import type { Server } from './server';
import { inert } from './text';

type Choice = vscode.QuickPickItem & { change?: ChangeRequest };

/** Asks which change to review. Undefined when the user backs out. */
export async function pickChange(server: Server): Promise<ChangeRequest | undefined> {
  const choices = server
    .request('callscope/editor/branches', {})
    .then((branches): Choice[] => [
      { label: '$(edit) Working tree', description: 'all that is not committed', change: {} },
      { label: '$(check) Staged', description: 'what the next commit would hold', change: { staged: true } },
      { label: 'against a branch, from the merge base', kind: vscode.QuickPickItemKind.Separator },
      ...branches.map((base) => ({ label: `$(git-branch) ${inert(base)}`, change: { base } })),
    ]);
  const options = { title: 'Review Changes', placeHolder: 'What to review' };
  return (await vscode.window.showQuickPick(choices, options))?.change;
}
