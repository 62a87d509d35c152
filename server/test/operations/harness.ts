import { runAgentTool } from '../../src/operations/agent-tools';
import { ask } from '../../src/operations/ask';
import { catalogue } from '../../src/operations/catalogue';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith } from '../support/folders';

/** A workspace for the tests of the enclosing `describe`, and ways to question it. */
export function questioning(makeRoots, options = {}) {
  let workspace;
  const roots = [makeRoots()].flat();
  before(async () => {
    workspace = await Workspace.open({ roots, cacheDir: folderWith(), servers: 'off', ...options });
  });
  after(() => workspace?.close());
  const operationNamed = (name) => catalogue.find((operation) => operation.name === name);
  return {
    roots,
    ask: (name, input = {}) => ask(operationNamed(name), input, { session: workspace }),
    tool: (name, input) => runAgentTool(name, input, async () => ({ session: workspace })),
  };
}
