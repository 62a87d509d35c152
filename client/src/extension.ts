import * as vscode from 'vscode';
import { registerAgents } from './agents';
import { registerCommands } from './commands';
import { explorer } from './pages/explorer';
import { registerBehaviourPage } from './pages/behaviour';
import { Server } from './server';
import { createStatusBar } from './status-bar';
import { registerTasks } from './coverage/register';
import { Views } from './views/views';

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel('Callscope', { log: true });
  server = new Server(context, output);
  // Not awaited: requests wait for the server, and activation should not.
  void server.restart();
  const views = new Views(context, server);
  context.subscriptions.push(output, ...registerCommands(server, views, output, explorer(context, server)));
  createStatusBar(context, server);
  registerBehaviourPage(context, server);
  registerTasks(context, server);
  registerAgents(context, server);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
