/** Asks Pyright where names are defined. It shares no code with Callscope's own client. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';

export async function startChecker(root) {
  const server = spawn('pyright-langserver', ['--stdio'], { cwd: root, stdio: ['pipe', 'pipe', 'inherit'] });
  await once(server, 'spawn').catch(() => {
    throw new Error('pyright-langserver is not on PATH. Install it with: npm install --global pyright');
  });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const analysis = { autoSearchPaths: true, typeCheckingMode: 'off' };
  const settings = { python: { analysis }, 'python.analysis': analysis };
  connection.onRequest((method, params) =>
    method === 'workspace/configuration' ? params.items.map(({ section }) => settings[section] ?? {}) : null,
  );
  connection.listen();
  const uriOf = (file) => pathToFileURL(path.join(root, file)).href;
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: uriOf(''),
    workspaceFolders: [{ uri: uriOf(''), name: 'root' }],
    // A client that pulls diagnostics is spared the checking of each file that it opens.
    capabilities: {
      workspace: { configuration: true },
      textDocument: { diagnostic: { dynamicRegistration: true } },
    },
  });
  await connection.sendNotification('initialized', {});

  const placeOf = ({ uri, range }) => ({
    file: path.relative(root, fileURLToPath(uri)).replaceAll(path.sep, '/'),
    line: range.start.line + 1,
    column: range.start.character + 1,
  });
  return {
    name: execFileSync('pyright', ['--version'], { encoding: 'utf8' }).trim(),
    /** For each of the names in the file, the places that define it. */
    async definitions(file, names) {
      const textDocument = { uri: uriOf(file) };
      const text = fs.readFileSync(path.join(root, file), 'utf8');
      await connection.sendNotification('textDocument/didOpen', {
        textDocument: { ...textDocument, languageId: 'python', version: 1, text },
      });
      const ask = ({ line, column }) =>
        connection.sendRequest('textDocument/definition', {
          textDocument,
          position: { line: line - 1, character: column - 1 },
        });
      const unanswered = ({ line, column }, error) =>
        console.error(`Not judged: ${file}:${line}:${column}: ${error.message}`);
      const answers = await Promise.all(names.map((it) => ask(it).catch((error) => unanswered(it, error))));
      await connection.sendNotification('textDocument/didClose', { textDocument });
      return answers.map((answer) => (answer ?? []).map(placeOf));
    },
    stop() {
      connection.dispose();
      server.kill();
    },
  };
}
