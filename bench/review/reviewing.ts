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
  async function answer(changed, input = {}) {
    session.notifyChanged(changed.map((file) => path.join(root, file)));
    const { result, doubts } = await ask(reviewOperation, { ...input, limit: 100_000 }, { session });
    if (!result) throw new Error(`The review gave no result: ${JSON.stringify(doubts)}`);
    return { result, doubts };
  }
  return {
    answer,
    findings: async (changed, input = {}) => (await answer(changed, input)).result.findings.items,
    forgetLearned: () =>
      session.feedback.learned.forget(session.feedback.learned.all().map(({ claim }) => claim)),
    close: () => session.close(),
  };
}

export const lineOf = ({ kind, file, line, message }) => `${kind} ${file}:${line} ${message}`;
