import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { cli, env } from '../cli/harness';

/** Runs `use` with a client of `callscope mcp`, and a function that gives a tool's reply. */
export async function withMcp(flags, use) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [cli, 'mcp', ...flags], env }),
  );
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError };
  };
  try {
    await use(call, client);
  } finally {
    await client.close();
  }
}
