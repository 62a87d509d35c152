import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import type { ServerChoices } from '../model/settings';
import { agentTools, runAgentTool } from '../operations/agent-tools';
import { jsonSchemaOf } from '../operations/inputs';
import { version } from '../operations/version';
import { Workspace } from '../workspace/workspace';

interface McpOptions {
  roots: string[];
  cacheDir?: string;
  dataDir?: string;
  trust?: boolean;
  chosenServers?: ServerChoices;
  precise: boolean;
  modelDir?: string;
}

const INSTRUCTIONS =
  'Callscope answers from a call graph of the saved files, and brings it up to date before each answer. ' +
  'A link is certain unless it is marked uncertain. "Doubts" says what an answer may be missing.';

/** How long calls that are under way may take to finish once the client has stopped sending. */
const GRACE_MS = 10_000;

/** Resolves when the client has gone and the workspace is closed. */
export async function serveMcp({ precise, modelDir, ...where }: McpOptions): Promise<void> {
  const workspace = await Workspace.open({
    ...where,
    servers: precise ? 'on-demand' : 'off',
    serversOffReason: 'the MCP server was started without --precise',
    log: (line) => process.stderr.write(`${line}\n`),
  });
  // Index while the agent reads the tools. A failure comes again with the first call, which reports it.
  workspace.refresh().catch(() => undefined);

  // The tools check their own input, so that they fail with the same words here as in the editor.
  const { server } = new McpServer(
    { name: 'callscope', version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: agentTools.map(({ name, title, description, input }) => ({
      name,
      title,
      description,
      inputSchema: jsonSchemaOf(input),
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  }));
  const underWay = new Set<Promise<unknown>>();
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const host = { session: workspace, signal, defaults: { precise, modelDir } };
    const call = runAgentTool(params.name, params.arguments, () => Promise.resolve(host));
    underWay.add(call);
    const { text, isError } = await call.finally(() => underWay.delete(call));
    return { content: [{ type: 'text', text }], isError };
  });

  const inputEnded = new Promise((resolve) => process.stdin.once('end', resolve).once('close', resolve));
  const stopped = new Promise((resolve) => {
    process.once('SIGTERM', resolve).once('SIGINT', resolve);
    process.stdout.on('error', resolve);
    server.onclose = () => resolve(undefined);
  });
  await server.connect(new StdioServerTransport());
  await Promise.race([stopped, inputEnded.then(() => finished(underWay))]);
  await workspace.close();
  await server.close();
}

async function finished(calls: ReadonlySet<Promise<unknown>>): Promise<void> {
  const nextTurn = () => new Promise(setImmediate);
  // A request read with the end of the input starts a turn later, and a reply is written a turn after it is made.
  await nextTurn();
  await Promise.race([
    Promise.allSettled(calls),
    new Promise((resolve) => setTimeout(resolve, GRACE_MS).unref()),
  ]);
  await nextTurn();
}
