// An editor to be killed. It starts Callscope, asks a question that needs a language server, and says when that is answered.
// Arguments: the CLI's path, the transport's flag, and the root.
import { fork } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import * as lsp from 'vscode-languageserver/node';

const [cli, transport, root] = process.argv.slice(2);
const overIpc = transport === '--node-ipc';
const server = fork(cli, ['lsp', transport], { silent: true });
const connection = lsp.createMessageConnection(
  overIpc ? new lsp.IPCMessageReader(server) : new lsp.StreamMessageReader(server.stdout),
  overIpc ? new lsp.IPCMessageWriter(server) : new lsp.StreamMessageWriter(server.stdin),
);
connection.listen();
await connection.sendRequest('initialize', {
  processId: process.pid,
  rootUri: pathToFileURL(root).href,
  capabilities: {},
  initializationOptions: { trusted: true },
});
await connection.sendNotification('initialized', {});
await connection.sendRequest('callscope/dead-code', { precise: true });
console.log('answered');
