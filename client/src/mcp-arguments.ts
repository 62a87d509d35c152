import type { EditorSettings } from '../../server/src/model/protocol';

/** `--precise` starts language servers, which an untrusted workspace must not. */
export function mcpArguments(root: string, trusted: boolean, settings: EditorSettings): string[] {
  const precise = trusted && settings.precise?.enabled !== false;
  return ['mcp', '--root', root, ...(precise ? ['--precise'] : [])];
}
