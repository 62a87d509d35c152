import * as vscode from 'vscode';
import type { Server } from './server';
import { describeStatus } from './status-text';

const MENU_COMMAND = 'callscope.showMenu';

interface Action extends vscode.QuickPickItem {
  command: string;
}

/** The one status bar item. A click opens a menu of what the user can do about the state it shows. */
export function createStatusBar(context: vscode.ExtensionContext, server: Server): void {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  item.name = 'Callscope';
  item.command = MENU_COMMAND;
  const update = () => {
    const { text, details, failed } = describeStatus(server.state);
    item.text = text;
    item.tooltip = details.join('\n');
    item.backgroundColor = failed ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
  };
  update();
  item.show();
  context.subscriptions.push(
    item,
    server.onDidChangeState(update),
    vscode.commands.registerCommand(MENU_COMMAND, showMenu),
  );
}

async function showMenu(): Promise<void> {
  const trust: Action = {
    label: '$(shield) Manage Workspace Trust',
    description: 'with trust, language servers settle uncertain calls',
    command: 'workbench.trust.manage',
  };
  const actions: Action[] = [
    ...(vscode.workspace.isTrusted ? [] : [trust]),
    { label: '$(trash) Show Dead Code', command: 'callscope.showDeadCode' },
    {
      label: '$(refresh) Reindex',
      description: 'forget the cache and read every file',
      command: 'callscope.reindex',
    },
    { label: '$(output) Show Output', command: 'callscope.showOutput' },
    { label: '$(debug-restart) Restart Server', command: 'callscope.restartServer' },
  ];
  const action = await vscode.window.showQuickPick(actions, { title: 'Callscope' });
  if (action) await vscode.commands.executeCommand(action.command);
}
