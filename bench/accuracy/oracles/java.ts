/** What javac says that each call in a folder's sources calls. Needs a JDK of version 17 or later. */
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { newFolder } from '../../processes';

const NOT_COMPILED = /(^|\/)(target|resources)\/|(^|\/)module-info\.java$/;

/** Options: `classpath`, the jars of the dependencies; `sources`, a pattern that the files' paths must match. */
export function calls(root, { classpath = '', sources = '' } = {}) {
  const files = fs
    .readdirSync(root, { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll(path.sep, '/'))
    .filter((file) => file.endsWith('.java') && !NOT_COMPILED.test(file) && new RegExp(sources).test(file));
  const list = path.join(newFolder(), 'files');
  fs.writeFileSync(list, files.map((file) => path.join(root, file)).join('\n'));
  const output = execFileSync(
    'java',
    [path.join(__dirname, 'java-judge/Judge.java'), root, list, classpath],
    {
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const judge = spawnSync('javac', ['-version'], { encoding: 'utf8' }).stdout.trim();
  return { judge, files, calls: JSON.parse(output) };
}
