import path from 'node:path';
import { readJson, root, runTool } from './support.mjs';

/** Packages the built extension, and returns the file's path. */
export function writeVsix(folder = root) {
  const file = path.join(folder, `callscope-${readJson('package.json').version}.vsix`);
  // Everything is bundled, and with no repository address the README's links have nothing to be rewritten to.
  const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
  const stdio = ['ignore', 'ignore', 'inherit'];
  if (!runTool('@vscode/vsce', 'vsce', ['package', ...flags, '--out', file], { stdio })) {
    throw new Error('vsce could not package the extension; its output says why.');
  }
  return file;
}
