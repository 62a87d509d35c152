import * as vscode from 'vscode';
import type { Place } from '../../server/src/model/protocol';
import type { Server } from './server';

/** Where a place of the saved text is now, after any unsaved edits. */
export async function locate(server: Server, { root, file, line, column }: Place): Promise<vscode.Location> {
  const { uri, range } = await server.request('callscope/editor/locate', { root, file, line, column });
  const { start, end } = range;
  return new vscode.Location(
    vscode.Uri.parse(uri),
    new vscode.Range(start.line, start.character, end.line, end.character),
  );
}
