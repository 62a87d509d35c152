import * as vscode from 'vscode';
import { CAPTURE_COMMAND, SHOW_TESTS_COMMAND } from '../../../server/src/model/protocol';
import type { Server } from '../server';
import { captureTask, importCoverage } from './capturing';
import { runAffectedTests, showTests } from './choosing';
import { requireTrust, TASK_TYPE } from './running';

export function testCommands(server: Server): Record<string, (...args: never[]) => unknown> {
  return {
    [SHOW_TESTS_COMMAND]: (id: string) => showTests(server, id),
    'callscope.runAffectedTests': () => runAffectedTests(server),
    [CAPTURE_COMMAND]: () => {
      requireTrust();
      return vscode.tasks.executeTask(captureTask(server));
    },
    'callscope.importCoverage': (file?: unknown) =>
      importCoverage(server, file instanceof vscode.Uri ? file : undefined),
  };
}

export function registerTasks(context: vscode.ExtensionContext, server: Server): void {
  const provider = vscode.tasks.registerTaskProvider(TASK_TYPE, {
    provideTasks: () =>
      vscode.workspace.isTrusted && vscode.workspace.workspaceFolders ? [captureTask(server)] : [],
    resolveTask: ({ definition, scope }) =>
      definition.task === 'capture' ? captureTask(server, definition, scope) : undefined,
  });
  context.subscriptions.push(provider);
}
