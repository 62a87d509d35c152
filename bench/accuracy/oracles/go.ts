/** What go/types says that each call in a module calls, and what x/tools' VTA says can run there. */
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { newFolder } from '../../processes';

const run = (program, args, cwd) =>
  execFileSync(program, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'inherit'],
  });

/** Options: `packages`, patterns with spaces between them; `running=no` skips VTA, which is the slow part. */
export function calls(root, { packages = './...', running = 'yes' } = {}) {
  const judge = path.join(newFolder(), 'judge');
  run('go', ['build', '-o', judge, '.'], path.join(__dirname, 'go-judge'));
  return JSON.parse(run(judge, [`-running=${running === 'yes'}`, ...packages.split(' ')], root));
}
