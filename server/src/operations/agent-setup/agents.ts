/** Where each coding agent keeps a project's MCP servers and hooks. */
import { quoted } from '../runners/shell';
import { literally } from '../../common/text';
import type { Addition } from './config-edits';

export const AGENTS = ['claude-code', 'cursor', 'codex'] as const;
export type Agent = (typeof AGENTS)[number];

export interface Launch {
  /** The program that starts Callscope, and its first arguments. */
  command: string[];
  /** None where the agent's own folder leads to the workspace, so that the file suits every clone. */
  roots: readonly string[];
  precise: boolean;
}

export interface ConfigFile {
  /** From the first root. */
  file: string;
  additions: Addition[];
}

/** Long enough for a first index of a large project. */
const HOOK_SECONDS = 120;

const rootFlags = (roots: readonly string[]): string[] => roots.flatMap((root) => ['--root', root]);

function server({ command: [command, ...first], roots, precise }: Launch): object {
  return { command, args: [...first, 'mcp', ...rootFlags(roots), ...(precise ? ['--precise'] : [])] };
}

/** Hooks run through a POSIX shell. */
function hookCommand({ command, roots }: Launch): string {
  return [...command, 'hook', ...rootFlags(roots)].map(quoted).join(' ');
}

/** This copy's hook, or that of another copy of Callscope. Other tools have a `cli.js hook` too. */
function ourHook(launch: Launch): RegExp {
  const own = JSON.stringify(hookCommand({ ...launch, roots: [] })).slice(0, -1);
  return new RegExp(`${literally(own)}|callscope(?:@[\\w.]+|[^"]*cli\\.js'?)? hook\\b`);
}

function toolHooks(matcher: string, launch: Launch): Addition[] {
  const hooks = [{ type: 'command', command: hookCommand(launch), timeout: HOOK_SECONDS }];
  return ['PreToolUse', 'PostToolUse'].map((event) => ({
    at: ['hooks', event],
    item: { matcher, hooks },
    known: ourHook(launch),
  }));
}

export function configurationOf(agent: Agent, launch: Launch): { mcp: ConfigFile; hooks: ConfigFile } {
  const serverIn = (file: string, key: string, value: object): ConfigFile => ({
    file,
    additions: [{ at: [key, 'callscope'], value }],
  });
  switch (agent) {
    case 'claude-code':
      return {
        mcp: serverIn('.mcp.json', 'mcpServers', server(launch)),
        hooks: { file: '.claude/settings.json', additions: toolHooks('Edit|MultiEdit|Write', launch) },
      };
    case 'codex':
      return {
        mcp: serverIn('.codex/config.toml', 'mcp_servers', server(launch)),
        hooks: { file: '.codex/hooks.json', additions: toolHooks('apply_patch', launch) },
      };
    case 'cursor': {
      // Cursor does not start a server in the project's folder.
      const roots = launch.roots.length > 0 ? launch.roots : ['${workspaceFolder}'];
      const item = { command: hookCommand(launch), matcher: 'Write|Delete', timeout: HOOK_SECONDS };
      return {
        mcp: serverIn('.cursor/mcp.json', 'mcpServers', server({ ...launch, roots })),
        hooks: {
          file: '.cursor/hooks.json',
          additions: [
            { at: ['version'], value: 1 },
            { at: ['hooks', 'postToolUse'], item, known: ourHook(launch) },
          ],
        },
      };
    }
  }
}
