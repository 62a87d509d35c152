/** The two ways to get a real workbench. Each can install a .vsix, and open a folder as a Playwright page. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { _electron as electron, chromium } from 'playwright-core';
import { onPath, skipForMissing } from './programs';

/** The release that code-server 4.114 holds, so that both have the same page structure. */
const DESKTOP_VERSION = '1.114.0';
const WINDOW = { width: 1280, height: 1000 };

function desktop(executablePath) {
  return {
    install(vsix, { flags, env }) {
      const cli = resolveCliPathFromVSCodeExecutablePath(executablePath);
      execFileSync(cli, [...flags, '--install-extension', vsix], {
        env,
        shell: process.platform === 'win32',
      });
    },
    async open(folder, { flags, env }) {
      const args = [
        ...flags,
        '--no-sandbox',
        '--disable-updates',
        '--skip-welcome',
        '--skip-release-notes',
        folder,
      ];
      const app = await electron.launch({ executablePath, args, env });
      const page = await app.firstWindow();
      await page.setViewportSize(WINDOW);
      return { page, close: () => app.close() };
    },
  };
}

function codeServer(entry, node, browserPath) {
  // code-server would otherwise keep its configuration and logs in the user's home.
  const environment = ({ env, home }) => ({
    ...env,
    EXTENSIONS_GALLERY: '{}',
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
  });
  return {
    install(vsix, profile) {
      execFileSync(node, [entry, ...profile.flags, '--install-extension', vsix], {
        env: environment(profile),
      });
    },
    async open(folder, profile) {
      const flags = [
        '--bind-addr',
        '127.0.0.1:0',
        '--auth',
        'none',
        '--disable-update-check',
        '--disable-proxy',
      ];
      const server = spawn(node, [entry, ...profile.flags, ...flags], {
        env: environment(profile),
        stdio: ['ignore', 'pipe', 'ignore'],
        detached: true,
      });
      // Its process group holds the extension host, and all that the extension started.
      const stop = () => server.exitCode === null && process.kill(-server.pid, 'SIGKILL');
      process.once('exit', stop);
      const address = await addressOf(server);
      const browser = await chromium.launch({
        executablePath: browserPath,
        args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
      });
      const page = await browser.newPage({ viewport: WINDOW });
      const kind = folder.endsWith('.code-workspace') ? 'workspace' : 'folder';
      await page.goto(`${address}?${kind}=${encodeURIComponent(folder)}`);
      return {
        page,
        async close() {
          await browser.close();
          process.off('exit', stop);
          if (stop()) await once(server, 'exit');
        },
      };
    },
  };
}

function addressOf(server) {
  let log = '';
  return new Promise((resolve, reject) => {
    server.stdout.on('data', (chunk) => {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+\/)/.exec((log += chunk))?.[1];
      if (address) resolve(address);
    });
    server.once('exit', () => reject(new Error(`code-server stopped before it listened:\n${log}`)));
  });
}

let download;

/** Desktop VS Code where it can be shown and downloaded, else code-server. Skips `context` without either. */
export async function findEditor(context) {
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (hasDisplay && !process.env.CALLSCOPE_CODE_SERVER) {
    download ??= downloadAndUnzipVSCode(DESKTOP_VERSION).catch((error) => {
      console.log(`    VS Code could not be downloaded (${error.message}), so code-server is used.`);
    });
    const executable = await download;
    if (executable) return desktop(executable);
  }

  const prefix =
    process.env.CALLSCOPE_CODE_SERVER ?? path.join(os.homedir(), '.cache/callscope-ci/code-server');
  // Its own wrapper script would pick the Node on PATH, which may be the wrong version.
  const entry = path.join(prefix, 'share/code-server/out/node/entry.js');
  if (!fs.existsSync(entry)) {
    skipForMissing(context, 'code-server', `micromamba create -p ${prefix} -c conda-forge code-server=4.114`);
  }
  const browser = onPath('chromium', 'chromium-browser', 'google-chrome');
  if (!browser) skipForMissing(context, 'Chromium', 'sudo apt-get install chromium');
  return codeServer(entry, path.join(prefix, 'bin/node'), browser);
}
