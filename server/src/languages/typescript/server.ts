import fs from 'node:fs';
import { assetPath } from '../../assets';
import type { ServerSpec } from '../../model/language';

const NAME = 'typescript-language-server';

/**
 * When tsserver is killed by a signal, as for lack of memory, the language server lives on and answers
 * "no definition" to everything. Loaded before it, this turns that into an exit, which can be seen.
 */
const EXIT_WITH_TSSERVER = `
  import { subscribe } from 'node:diagnostics_channel';
  subscribe('child_process', (child) => child.process.on('exit', () => process.exit(1)));
`;

function versionOf(bundled: string): string | undefined {
  try {
    const manifest = fs.readFileSync(assetPath('servers', bundled, 'package.json'), 'utf8');
    return (JSON.parse(manifest) as { version?: string }).version;
  } catch {
    return undefined;
  }
}

export const typescriptServer: ServerSpec = {
  name: NAME,
  install: 'It is part of Callscope: install Callscope again.',
  locate() {
    const script = assetPath('servers', NAME, 'lib', 'cli.mjs');
    const tsserver = assetPath('servers', 'typescript', 'lib', 'tsserver.js');
    const [own, compiler] = [versionOf(NAME), versionOf('typescript')];
    // Without the pinned tsserver, the server would run the workspace's own.
    if (!own || !compiler || !fs.existsSync(script) || !fs.existsSync(tsserver)) return undefined;
    return {
      command: process.execPath,
      args: ['--import', `data:text/javascript,${encodeURIComponent(EXIT_WITH_TSSERVER)}`, script, '--stdio'],
      // In desktop VS Code, `execPath` is Electron. TSS_* would open a debugger's port or write a log.
      env: { ELECTRON_RUN_AS_NODE: '1', TSS_DEBUG: '', TSS_DEBUG_BRK: '', TSS_LOG: '' },
      initializationOptions: {
        disableAutomaticTypingAcquisition: true,
        plugins: [],
        // Otherwise it loads every dependency a second time, for completions.
        preferences: { includePackageJsonAutoImports: 'off' },
        // The syntax server answers with the import line while the project loads.
        tsserver: { path: tsserver, useSyntaxServer: 'never', logVerbosity: 'off' },
      },
      version: `${own} with TypeScript ${compiler}`,
    };
  },
};
