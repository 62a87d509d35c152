/** Runs chosen tests as tasks. The command lines come from the server, as programs and arguments. */
import * as vscode from 'vscode';
import type { TestCommand } from '../../../server/src/model/protocol';
import { count } from '../text';

export const TASK_TYPE = 'callscope';

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted)
    throw new Error("Tests run this workspace's code, so it must be trusted first.");
}

function taskFor({ runner, program, args, folder }: TestCommand, name: string): vscode.Task {
  // The editor would put something else in its place, and has no way to escape it.
  const variable = [program, ...args, folder].find((it) => /\$\{.*\}/s.test(it));
  if (variable !== undefined)
    throw new Error(`A task cannot pass on ${variable}. \`callscope tests\` prints the command for a shell.`);
  const scope = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(folder)) ?? vscode.TaskScope.Workspace;
  const execution = new vscode.ProcessExecution(program, args, { cwd: folder });
  const task = new vscode.Task(
    { type: TASK_TYPE, task: 'tests', runner },
    scope,
    name,
    'Callscope',
    execution,
  );
  task.group = vscode.TaskGroup.Test;
  return task;
}

async function ended(task: vscode.Task): Promise<void> {
  let listener: vscode.Disposable | undefined;
  try {
    await new Promise((resolve, reject) => {
      listener = vscode.tasks.onDidEndTask(({ execution }) => {
        if (execution.task.name === task.name && execution.task.source === task.source) resolve(undefined);
      });
      vscode.tasks.executeTask(task).then(undefined, reject);
    });
  } finally {
    listener?.dispose();
  }
}

/** One after another, since two runs of a suite may share files and ports. */
export async function runTests(commands: readonly TestCommand[], total: number): Promise<void> {
  requireTrust();
  const tasks = commands.map((command, at) => {
    const part = commands.length > 1 ? `, part ${at + 1} of ${commands.length}` : '';
    return taskFor(command, `${count(total, 'test')}${part}`);
  });
  for (const task of tasks) await ended(task);
}
