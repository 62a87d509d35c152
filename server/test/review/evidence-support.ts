import { runAgentTool } from '../../src/operations/agent-tools';
import { ask } from '../../src/operations/ask';
import { catalogue } from '../../src/operations/catalogue';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith } from '../support/folders';

/** Hands `use` ways to question a workspace, and closes it afterwards. */
export async function inWorkspace(root, use, dataDir = folderWith()) {
  const session = await Workspace.open({
    roots: [root].flat(),
    servers: 'off',
    cacheDir: folderWith(),
    dataDir,
  });
  const answer = (name, input = {}) =>
    ask(
      catalogue.find((it) => it.name === name),
      input,
      { session },
    );
  try {
    return await use({
      session,
      answer,
      result: async (name, input) => (await answer(name, input)).result,
      tool: (name, input) => runAgentTool(name, input, async () => ({ session })),
    });
  } finally {
    await session.close();
  }
}
