/** One workspace, kept open over a clone that the benchmark is free to change. */
import path from 'node:path';
import { output } from '../dead-code/programs';
import { cli, newFolder } from '../processes';

export const git = (root, ...args) => output(root, 'git', args).trim();

export function cloneOf(folder) {
  const root = path.join(newFolder(), 'project');
  git(folder, 'clone', '--quiet', '--shared', '.', root);
  return root;
}

export async function reviewer(root) {
  process.env.CALLSCOPE_DIST ??= path.dirname(cli);
  const { Workspace } = await import('../../server/src/workspace/workspace');
  const { ask } = await import('../../server/src/operations/ask');
  const { reviewOperation } = await import('../../server/src/operations/review-operation');
  const session = await Workspace.open({
    roots: [root],
    cacheDir: newFolder(),
    dataDir: newFolder(),
    servers: 'off',
  });
  return {
    async findings(changed, input = {}) {
      session.notifyChanged(changed.map((file) => path.join(root, file)));
      const answer = await ask(reviewOperation, { ...input, limit: 100_000 }, { session });
      if (!answer.result) throw new Error(`The review gave no result: ${JSON.stringify(answer.doubts)}`);
      return answer.result.findings.items;
    },
    close: () => session.close(),
  };
}

export const lineOf = ({ kind, file, line, message }) => `${kind} ${file}:${line} ${message}`;
