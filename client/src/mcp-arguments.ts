import type { EditorSettings } from '../../server/src/model/protocol';

/** `--precise` starts language servers, which an untrusted workspace must not. */
export function mcpArguments(root: string, trusted: boolean, settings: EditorSettings): string[] {
  const precise = trusted && settings.precise?.enabled !== false;
  const chosen = Object.entries(settings.servers ?? {}).flatMap(([language, choice]) => [
    '--server',
    `${language}=${typeof choice === 'string' ? choice : JSON.stringify(choice)}`,
  ]);
  const model = settings.search?.modelDir ? ['--model-dir', settings.search.modelDir] : [];
  return ['mcp', '--root', root, ...model, ...(precise ? ['--precise', '--trust', ...chosen] : [])];
}
