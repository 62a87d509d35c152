import { execFileSync } from 'node:child_process';
import { ask } from '../../src/operations/ask';
import { catalogue } from '../../src/operations/catalogue';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith } from '../support/folders';
import { git } from '../support/git';

export const times = (amount, commit) => Array.from({ length: amount }, () => commit);
/** One small commit for each of some files that have nothing to do with the rest. */
export const unrelated = (amount, ...along) =>
  Array.from({ length: amount }, (_, at) => [`notes/${at}.txt`, ...along]);

/**
 * A checked-out repository with these commits, the oldest first. Each lists what it does: `path` adds a blank line
 * to a file, `[path, text]` writes one, `old>new` moves and edits one, and `-path` deletes one.
 */
export function repositoryOf(commits) {
  const texts = new Map();
  const written = (file, text) => {
    texts.set(file, text);
    return `M 100644 inline ${JSON.stringify(file)}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
  };
  const edited = (file) => `${texts.get(file) ?? `# ${JSON.stringify(file).repeat(40)}`}\n`;
  const commandFor = (step) => {
    if (Array.isArray(step)) return written(...step);
    if (step.startsWith('-')) return `D ${step.slice(1)}\n`;
    const [from, to] = step.split('>');
    const text = edited(from);
    texts.delete(from);
    return to ? `D ${from}\n${written(to, text)}` : written(from, text);
  };
  const input = commits.map(
    (steps, at) =>
      `commit refs/heads/main\ncommitter Test <test@example.invalid> ${1e9 + at} +0000\ndata 0\n${steps.map(commandFor).join('')}`,
  );
  const root = folderWith();
  git(root, 'init', '--initial-branch', 'main');
  execFileSync('git', ['fast-import', '--quiet'], { cwd: root, input: input.join('') });
  git(root, 'reset', '--hard', '--quiet');
  return root;
}

export async function answerIn(roots, name, input = {}) {
  const folders = { cacheDir: folderWith(), dataDir: folderWith() };
  const session = await Workspace.open({ roots: [roots].flat(), servers: 'off', ...folders });
  try {
    return await ask(
      catalogue.find((it) => it.name === name),
      input,
      { session },
    );
  } finally {
    await session.close();
  }
}

export const codesOf = ({ doubts }) => doubts.map(({ code }) => code);
