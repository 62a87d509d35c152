/** The task that records coverage. Listing tasks must write nothing, so the kit is written only once the task runs. */
import { type ChildProcess, spawn } from 'node:child_process';
import * as vscode from 'vscode';
import type { Server } from '../server';
import { count, inert, messageOf, reasonOf } from '../text';
import { requireTrust, TASK_TYPE } from './running';

/** A kit's exit code when tests failed, and the capture was written all the same. */
const TESTS_FAILED = 1;

async function imported(server: Server, file: string): Promise<string> {
  const answer = await server.ask('coverage/import', { file });
  if (!answer.result) throw new Error(reasonOf(answer));
  const tests = answer.result.imported.reduce((sum, it) => sum + it.tests, 0);
  return `Imported the coverage of ${count(tests, 'test')}.`;
}

export async function importCoverage(server: Server, given?: vscode.Uri): Promise<void> {
  const [file] = given
    ? [given]
    : ((await vscode.window.showOpenDialog({ title: 'Import Coverage', openLabel: 'Import' })) ?? []);
  if (file) void vscode.window.showInformationMessage(`Callscope: ${await imported(server, file.fsPath)}`);
}

class Capture implements vscode.Pseudoterminal {
  private readonly written = new vscode.EventEmitter<string>();
  private readonly closed = new vscode.EventEmitter<number>();
  readonly onDidWrite = this.written.event;
  readonly onDidClose = this.closed.event;
  private child: ChildProcess | undefined;
  private isStopped = false;

  constructor(
    private readonly server: Server,
    private readonly runner: string | undefined,
  ) {}

  open(): void {
    this.capture().then(
      (code) => this.closed.fire(code),
      (error: unknown) => {
        this.write(`${messageOf(error)}\n`);
        if (!this.isStopped) void vscode.window.showErrorMessage(inert(`Callscope: ${messageOf(error)}`));
        this.closed.fire(2);
      },
    );
  }

  close(): void {
    this.isStopped = true;
    const { child } = this;
    if (child?.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    // The kit leads a process group, which holds the runner too.
    if (process.platform === 'win32') child.kill();
    else process.kill(-child.pid);
  }

  handleInput(keys: string): void {
    if (keys.includes('\x03')) this.close();
  }

  private write(text: string): void {
    this.written.fire(text.replace(/\r?\n/g, '\r\n'));
  }

  private async capture(): Promise<number> {
    requireTrust();
    const answer = await this.server.ask('coverage/capture', { runner: this.runner });
    if (!answer.result) throw new Error(reasonOf(answer));
    let worst = 0;
    for (const { label, needs, command, output } of answer.result.kits) {
      this.write(`${command.display}\n`);
      const code = await this.run(command.program, command.args, command.folder);
      if (this.isStopped) throw new Error('Stopped, so nothing was imported.');
      if (code !== 0 && code !== TESTS_FAILED)
        throw new Error(`The ${label} kit recorded nothing; its terminal says why. It needs ${needs}.`);
      const news = `${await imported(this.server, output)}${code === TESTS_FAILED ? ' Some of them failed.' : ''}`;
      this.write(`${news}\n`);
      void vscode.window.showInformationMessage(`Callscope: ${news}`);
      worst = Math.max(worst, code);
    }
    return worst;
  }

  private run(program: string, args: string[], cwd: string): Promise<number | null> {
    if (this.isStopped) return Promise.resolve(null);
    return new Promise((resolve, reject) => {
      const detached = process.platform !== 'win32';
      const child = (this.child = spawn(program, args, { cwd, detached, stdio: ['ignore', 'pipe', 'pipe'] }));
      for (const stream of [child.stdout, child.stderr])
        stream.setEncoding('utf8').on('data', (text: string) => this.write(text));
      child.on('error', reject).on('close', resolve);
    });
  }
}

export function captureTask(
  server: Server,
  definition: vscode.TaskDefinition = { type: TASK_TYPE, task: 'capture' },
  scope: vscode.Task['scope'] = vscode.TaskScope.Workspace,
): vscode.Task {
  const runner = typeof definition.runner === 'string' ? definition.runner : undefined;
  const execution = new vscode.CustomExecution(() => Promise.resolve(new Capture(server, runner)));
  const task = new vscode.Task(definition, scope, 'Capture test coverage', 'Callscope', execution, []);
  task.detail = 'Writes a capture kit into .callscope, runs the tests with it, and imports what each one ran';
  return task;
}
