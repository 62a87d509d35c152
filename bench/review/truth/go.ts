/** Go's own type checker as truth, in one process that keeps the packages from outside. */
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { output } from '../../dead-code/programs';

export async function go(root) {
  const program = path.join(root, '../checker');
  output(__dirname, 'go', ['build', '-o', program, 'checker.go']);
  const [, module] = /^module (\S+)/m.exec(fs.readFileSync(path.join(root, 'go.mod'), 'utf8'));
  const env = { ...process.env, CGO_ENABLED: '0' };
  const child = spawn(program, [module, 'outline'], { cwd: root, env, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = readline.createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const check = async () => {
    child.stdin.write('\n');
    const { value, done } = await lines.next();
    if (done) throw new Error('The Go checker stopped.');
    return JSON.parse(value);
  };
  const { files, definitions } = await check();
  return {
    required: 'planted int',
    kinds: ['require', 'drop', 'rename', 'delete'],
    files,
    definitions: () => definitions,
    errors: async () => (await check()).errors,
    close: () => child.stdin.end(),
  };
}
