import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { writeVsix } from '../../../scripts/vsix.mjs';
import { folderWith, writeFiles } from '../../../server/test/support/folders';
import { Driver } from './driver';
import { findEditor } from './editors';
import { View } from './view';

const PATIENCE_MS = 45_000;

const quietSettings = {
  'chat.disableAIFeatures': false,
  'editor.minimap.enabled': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'typescript.disableAutomaticTypeAcquisition': true,
  'typescript.validate.enable': false,
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  // Pinned rows would be read twice.
  'workbench.tree.enableStickyScroll': false,
};

/** Retries `check` until it stops throwing, because the editor changes in its own time. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(100);
    }
  }
}

export function becomes(read, expected) {
  return eventually(async () => assert.deepEqual(await read(), expected));
}

let vsix;

/** A real workbench with the packaged extension installed, seen through its page and through its API. */
export class Workbench {
  private constructor(
    readonly folder,
    readonly page,
    private readonly driver,
    private readonly closeEditor,
  ) {}

  /** `context` is mocha's, to skip when there is no editor. */
  static async open(
    context,
    folder,
    { trusted = true, settings = {}, workspaceFile = '', dataDir = '' } = {},
  ) {
    const editor = await findEditor(context);
    const home = folderWith({ 'user/User/settings.json': JSON.stringify({ ...quietSettings, ...settings }) });
    const extensions = path.join(home, 'extensions');
    fs.cpSync(path.join(__dirname, '../driver'), path.join(extensions, 'callscope.driver-1.0.0'), {
      recursive: true,
    });
    const driver = new Driver(home);
    const profile = {
      home,
      flags: [
        ...[
          '--user-data-dir',
          path.join(home, 'user'),
          '--extensions-dir',
          extensions,
          '--disable-telemetry',
        ],
        ...(trusted ? ['--disable-workspace-trust'] : []),
      ],
      env: {
        // Without CALLSCOPE_DIST, the extension has only what its .vsix holds.
        ...Object.fromEntries(
          Object.entries(process.env).filter(([name]) => !/^(CALLSCOPE|VSCODE|ELECTRON)_/.test(name)),
        ),
        CALLSCOPE_DRIVER_PIPE: driver.pipe,
        CALLSCOPE_CACHE_DIR: path.join(home, 'cache'),
        CALLSCOPE_DATA_DIR: dataDir || path.join(home, 'data'),
      },
    };
    editor.install((vsix ??= writeVsix(folderWith())), profile);
    const { page, close } = await editor.open(path.join(folder, workspaceFile), profile);
    page.setDefaultTimeout(PATIENCE_MS);
    return new Workbench(folder, page, driver, close);
  }

  async close() {
    await this.closeEditor();
    this.driver.close();
  }

  evaluate(run, ...args) {
    return this.driver.evaluate(run, ...args);
  }

  async run(command, ...args) {
    await this.evaluate(
      async (vscode, ...all) => void (await vscode.commands.executeCommand(...all)),
      command,
      ...args,
    );
  }

  /** For commands that wait for the user. */
  async begin(command) {
    await this.evaluate((vscode, name) => void vscode.commands.executeCommand(name), command);
  }

  /** Opens a file, with the cursor at the start of `text`. */
  show(file, text = '') {
    return this.evaluate(
      async (vscode, file, text) => {
        const document = await vscode.workspace.openTextDocument(file);
        if (!document.getText().includes(text)) throw new Error(`${file} does not hold ${text}`);
        const at = document.positionAt(document.getText().indexOf(text));
        await vscode.window.showTextDocument(document, { selection: new vscode.Range(at, at) });
      },
      path.join(this.folder, file),
      text,
    );
  }

  /** Replaces text in a file's buffer, without saving. */
  async type(file, old, replacement) {
    await this.show(file, old);
    await this.evaluate(
      async (vscode, length, replacement) => {
        const editor = vscode.window.activeTextEditor;
        const { start } = editor.selection;
        const end = editor.document.positionAt(editor.document.offsetAt(start) + length);
        await editor.edit((edit) => edit.replace(new vscode.Range(start, end), replacement));
      },
      old.length,
      replacement,
    );
  }

  save() {
    return this.evaluate((vscode) => vscode.workspace.saveAll());
  }

  /** Changes files behind the editor's back. */
  write(files) {
    writeFiles(this.folder, files);
  }

  configure(name, value) {
    return this.evaluate(
      (vscode, name, value) => vscode.workspace.getConfiguration().update(name, value ?? undefined, true),
      name,
      value,
    );
  }

  /** `file:line: selected text` */
  selection() {
    return this.evaluate((vscode) => {
      const { document, selection } = vscode.window.activeTextEditor;
      return `${vscode.workspace.asRelativePath(document.uri)}:${selection.start.line + 1}: ${document.getText(selection)}`;
    });
  }

  /** `line: title` for each lens of a file. */
  lenses(file) {
    return this.evaluate(
      async (vscode, file) => {
        const document = await vscode.workspace.openTextDocument(file);
        const lenses = await vscode.commands.executeCommand(
          'vscode.executeCodeLensProvider',
          document.uri,
          1000,
        );
        return lenses.map(({ range: { start }, command }) => `${start.line + 1}: ${command?.title}`);
      },
      path.join(this.folder, file),
    );
  }

  /** `file:line Severity` for each of Callscope's diagnostics, sorted. */
  diagnostics() {
    return this.evaluate(async (vscode) => {
      const found = [];
      for (const [uri, diagnostics] of vscode.languages.getDiagnostics()) {
        for (const { source, severity, range, tags } of diagnostics) {
          if (source?.toLowerCase() !== 'callscope') continue;
          const place = `${vscode.workspace.asRelativePath(uri)}:${range.start.line + 1}`;
          const faded = tags?.includes(vscode.DiagnosticTag.Unnecessary) ? ', faded' : '';
          found.push(`${place} ${vscode.DiagnosticSeverity[severity]}${faded}`);
        }
      }
      return found.sort();
    });
  }

  /** The processes that the extension host has started with this argument. The driver runs in that host too. */
  children(argument) {
    return this.evaluate(
      (_, argument) =>
        process
          ._getActiveHandles()
          .filter(({ spawnargs }) => spawnargs?.includes(argument))
          .map(({ pid, spawnargs }) => ({ pid, args: spawnargs })),
      argument,
    );
  }

  /** The text that an agent gets from a tool. */
  invoke(name, input) {
    return this.evaluate(
      async (vscode, name, input) => (await vscode.lm.invokeTool(name, { input })).content[0].value,
      name,
      input,
    );
  }

  get statusItem() {
    return this.page.locator('[id="callscope.callscope.status"]');
  }

  async status() {
    return (await this.statusItem.innerText()).trim();
  }

  notifications() {
    return this.page.locator('.notification-list-item-message').allInnerTexts();
  }

  async choose(text) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
  }

  /** The inside of the page that is in sight, as a Playwright frame locator. */
  get webview() {
    return this.page.frameLocator('iframe.webview:visible').frameLocator('#active-frame');
  }

  view(title) {
    return new View(this.page, title);
  }
}
