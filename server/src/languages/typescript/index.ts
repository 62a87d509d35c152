import type { Language } from '../../model/language';
import { TOOL_SETTINGS } from './configured';
import { frameworks } from './frameworks';
import { holes } from './holes';
import { HOST_SETTINGS } from './homes';
import { openProject } from './project';
import { runners } from './runners';
import { semantics } from './semantics';
import { servers } from './server';

const typescriptFile = { grammar: 'typescript', editorId: 'typescript' };
const javascriptFile = { grammar: 'javascript', editorId: 'javascript' };
const htmlFile = { grammar: 'html', editorId: 'html' };

const MANIFEST = /^(package\.json|[tj]sconfig.*\.json|(jsr|deno)\.jsonc?|lerna\.json|pnpm-workspace\.yaml)$/;
// Never read, but what a language server answers depends on the versions they pin.
const LOCK_FILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(yarn|bun|deno)\.lock|bun\.lockb)$/;

export const typescript: Language = {
  id: 'typescript',
  label: 'TypeScript and JavaScript',
  extensions: {
    '.ts': typescriptFile,
    '.mts': typescriptFile,
    '.cts': typescriptFile,
    '.tsx': { grammar: 'tsx', editorId: 'typescriptreact' },
    '.js': javascriptFile,
    '.mjs': javascriptFile,
    '.cjs': javascriptFile,
    '.jsx': { grammar: 'javascript', editorId: 'javascriptreact' },
    '.vue': { grammar: 'vue', editorId: 'vue' },
    '.svelte': { grammar: 'svelte', editorId: 'svelte' },
    '.astro': { grammar: 'astro', editorId: 'astro' },
    '.mdx': { grammar: 'mdx', editorId: 'mdx' },
    '.html': htmlFile,
    '.htm': htmlFile,
  },
  interpreters: [
    {
      command: /^(npx (-\S+ )*)?(tsx|ts-node(-\w+)*|deno|bun)( |$)|^node .*\b(tsx|ts-node)\b/,
      extension: '.ts',
    },
    { command: /^(npx (-\S+ )*)?(node|nodejs|zx)( |$)/, extension: '.js' },
  ],
  isManifest: (fileName) =>
    MANIFEST.test(fileName) ||
    TOOL_SETTINGS.test(fileName) ||
    HOST_SETTINGS.includes(fileName) ||
    LOCK_FILE.test(fileName),
  loadedFirst:
    /^(?:(?:vite|vitest|jest|babel)\.(?:config|setup|workspace)|\.mocharc|setupTests)\.[cm]?[jt]sx?$/,
  configuresTests: /^(?:\.(?:mocharc|babelrc|swcrc)(?:\.\w+)?|(?:jest|babel)\.config\.json|\.env\.test)$/,
  dependencyFolders: ['node_modules', 'bower_components', 'jspm_packages', '.yarn', '.pnpm-store'],
  openProject,
  semantics,
  holes,
  calls: {
    unchecked: /(?<!\.[cm]?tsx?)$/,
    overrides: 'prefix',
    omittable: /\|\s*void\b|:\s*void\s*\|/,
  },
  servers,
  runners,
  frameworks,
};
