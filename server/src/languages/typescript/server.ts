import fs from 'node:fs';
import { assetPath } from '../../assets';
import type { LanguageServers, ServerSpec } from '../../model/servers';
import { AS_NODE, packageVersion } from '../common/programs';
import { nativeServer } from './server-native';

const NAME = 'typescript-language-server';

/**
 * When tsserver is killed by a signal, as for lack of memory, the language server lives on and answers
 * "no definition" to everything. Loaded before it, this turns that into an exit, which can be seen.
 */
const EXIT_WITH_TSSERVER = `
  import { subscribe } from 'node:diagnostics_channel';
  subscribe('child_process', (child) => child.process.on('exit', () => process.exit(1)));
`;

const TSSERVER = ['servers', 'typescript', 'lib', 'tsserver.js'];

export const typescriptServer: ServerSpec = {
  name: NAME,
  install: 'It is part of Callscope: install Callscope again.',
  program: /^typescript-language-server$/,
  seesChanges: 'opened',
  followsValues: true,
  locate() {
    const script = assetPath('servers', NAME, 'lib', 'cli.mjs');
    const [own, compiler] = [NAME, 'typescript'].map((name) => packageVersion(assetPath('servers', name)));
    // Without the pinned tsserver, the server would run the workspace's own.
    if (!own || !compiler || !fs.existsSync(script) || !fs.existsSync(assetPath(...TSSERVER)))
      return undefined;
    return {
      command: process.execPath,
      args: ['--import', `data:text/javascript,${encodeURIComponent(EXIT_WITH_TSSERVER)}`, script],
      env: AS_NODE,
      version: `${own} with TypeScript ${compiler}`,
    };
  },
  setUp: () => ({
    args: ['--stdio'],
    // These would open a debugger's port or write a log.
    env: { TSS_DEBUG: '', TSS_DEBUG_BRK: '', TSS_LOG: '' },
    initializationOptions: {
      disableAutomaticTypingAcquisition: true,
      plugins: [],
      // Otherwise it loads every dependency a second time, for completions.
      preferences: { includePackageJsonAutoImports: 'off' },
      // The syntax server answers with the import line while the project loads.
      tsserver: { path: assetPath(...TSSERVER), useSyntaxServer: 'never', logVerbosity: 'off' },
    },
  }),
};

export const servers: LanguageServers = {
  bundled: true,
  candidates: [nativeServer, typescriptServer],
};
