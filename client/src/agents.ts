import * as vscode from 'vscode';
import { cliCommand, readSettings } from './environment';
import { mcpArguments } from './mcp-arguments';
import type { Server } from './server';

interface Manifest {
  version: string;
  contributes: { languageModelTools: { name: string }[] };
}

/** Offers the tools to the editor's own agent, and the MCP server to any other. */
export function registerAgents(context: vscode.ExtensionContext, server: Server): void {
  const { version, contributes } = context.extension.packageJSON as Manifest;
  // Some forks of VS Code lack one or both.
  const { lm } = vscode as { lm?: Partial<typeof vscode.lm> };

  if (lm?.registerTool) {
    for (const { name } of contributes.languageModelTools) {
      context.subscriptions.push(lm.registerTool(name, toolNamed(name, server)));
    }
  }

  if (lm?.registerMcpServerDefinitionProvider) {
    const changed = new vscode.EventEmitter<void>();
    context.subscriptions.push(
      changed,
      vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (
          ['callscope.precise', 'callscope.servers', 'callscope.search'].some((it) =>
            event.affectsConfiguration(it),
          )
        )
          changed.fire();
      }),
      lm.registerMcpServerDefinitionProvider('callscope', {
        onDidChangeMcpServerDefinitions: changed.event,
        provideMcpServerDefinitions: () => mcpServers(context, version),
      }),
    );
  }
}

function toolNamed(name: string, server: Server): vscode.LanguageModelTool<unknown> {
  return {
    async invoke({ input }, token) {
      const { text, isError } = await server.request('callscope/editor/tool', { name, input }, token);
      if (isError) throw new Error(text);
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
    },
  };
}

/** One for each folder. */
function mcpServers(context: vscode.ExtensionContext, version: string): vscode.McpStdioServerDefinition[] {
  const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
  return folders.map(({ name, uri }) => {
    const mcp = mcpArguments(uri.fsPath, vscode.workspace.isTrusted, readSettings());
    const { command, args, env } = cliCommand(context, ...mcp);
    const label = folders.length > 1 ? `Callscope (${name})` : 'Callscope';
    return new vscode.McpStdioServerDefinition(label, command, args, env, version);
  });
}
