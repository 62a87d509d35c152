import { execFileSync } from 'node:child_process';
import os from 'node:os';
import { folderWith } from './folders';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];

/** Runs git in `folder`, without the user's own configuration. */
export function git(folder, ...args) {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...IDENTITY, ...args], { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
}

/** Commits every file, ignored or not. */
export function commitAll(folder) {
  git(folder, 'add', '--all', '--force');
  git(folder, 'commit', '--quiet', '--message', 'Change');
}

export function repositoryWith(files, ...initFlags) {
  const root = folderWith(files);
  git(root, 'init', '--initial-branch', 'main', ...initFlags);
  commitAll(root);
  return root;
}
