import { spawn, type ChildProcess } from 'node:child_process';

/**
 * Ends a server's process group if this process is killed outright, which closes the pipe that a shell waits on.
 * gopls can outlive its closed input, and does not watch its client's process id.
 */
export function reapIfKilled(server: ChildProcess): void {
  if (process.platform === 'win32' || server.pid === undefined) return;
  const script = 'read -r line; kill -s KILL -- "-$1"';
  const shell = spawn('/bin/sh', ['-c', script, 'callscope-reaper', String(server.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  // Without a shell, the server has only its closed input to go by.
  shell.on('error', () => undefined);
  server.once('exit', () => shell.kill('SIGKILL'));
}
