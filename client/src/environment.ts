import * as vscode from 'vscode';
import type { EditorSettings } from '../../server/src/model/protocol';

export function readSettings(): EditorSettings {
  return vscode.workspace.getConfiguration().get<EditorSettings>('callscope') ?? {};
}

/** Runs the bundled CLI on the editor's own Node, so the user needs none. */
export function cliCommand(context: vscode.ExtensionContext, ...args: string[]) {
  return {
    command: process.execPath,
    args: [vscode.Uri.joinPath(context.extensionUri, 'dist', 'cli.js').fsPath, ...args],
    env: { ELECTRON_RUN_AS_NODE: '1' },
  };
}
