import {
  CodeActionKind,
  type Connection,
  createConnection,
  type InitializeParams,
  type InitializeResult,
  IPCMessageReader,
  IPCMessageWriter,
  StreamMessageReader,
  StreamMessageWriter,
  TextDocuments,
  TextDocumentSyncKind,
  type WorkspaceFoldersChangeEvent,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { EditorNotifications } from '../model/protocol';
import { UsageError } from '../model/session';
import { version } from '../operations/version';
import { pathOf } from './buffers';
import { DeadCodeDiagnostics } from './diagnostics';
import { Editor } from './editor';
import { serveLenses } from './lenses';
import { Problems } from './problems';
import { FIX_COMMANDS, serveQuickFixes } from './quick-fixes';
import { serveRequests } from './requests';
import { ReviewDiagnostics } from './review-diagnostics';
import { readChangedSettings, readOptions } from './settings';

interface LspFlags {
  nodeIpc?: boolean;
  cacheDir?: string;
  dataDir?: string;
}

const INITIALIZED: InitializeResult = {
  serverInfo: { name: 'callscope', version },
  capabilities: {
    textDocumentSync: {
      openClose: true,
      change: TextDocumentSyncKind.Incremental,
      save: { includeText: false },
    },
    codeLensProvider: { resolveProvider: true },
    codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
    executeCommandProvider: { commands: FIX_COMMANDS },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  },
};

const pathsOf = (items: readonly { uri: string }[]) => items.flatMap(({ uri }) => pathOf(uri) ?? []);

/** Older clients name one root, in fields that the protocol has since deprecated. */
function foldersOf(
  params: Pick<InitializeParams, 'workspaceFolders'> & { rootUri?: string | null; rootPath?: string | null },
): string[] {
  if (params.workspaceFolders?.length) return pathsOf(params.workspaceFolders);
  if (params.rootUri) return pathsOf([{ uri: params.rootUri }]);
  return params.rootPath ? [params.rootPath] : [];
}

function followDocuments(
  documents: TextDocuments<TextDocument>,
  editor: Editor,
  diagnostics: DeadCodeDiagnostics,
  review: ReviewDiagnostics,
): void {
  documents.onDidOpen(({ document }) => editor.buffers.remember(document));
  documents.onDidChangeContent(({ document }) => {
    diagnostics.bufferChanged(document.uri);
    review.bufferChanged(document.uri);
    editor.filesEdited(pathsOf([document]));
  });
  documents.onDidSave(({ document }) => {
    editor.buffers.remember(document);
    editor.filesChanged(pathsOf([document]));
    // A review also reads files that the index does not, such as a README.
    review.reviewSoon();
  });
  documents.onDidClose(({ document }) => {
    editor.buffers.forget(document.uri);
    review.bufferChanged(document.uri);
    diagnostics.bufferChanged(document.uri);
  });
}

function followWorkspace(connection: Connection, editor: Editor, onFiles: () => void): void {
  connection.onDidChangeWatchedFiles(({ changes }) => {
    editor.filesChanged(pathsOf(changes));
    onFiles();
  });
  connection.onDidChangeConfiguration((change) => {
    const settings = readChangedSettings(change.settings);
    if (settings) editor.configure({ settings });
  });
  // By name, because the library's own event throws for a client that does not declare workspace folders.
  connection.onNotification(
    'workspace/didChangeWorkspaceFolders',
    ({ event }: { event: WorkspaceFoldersChangeEvent }) =>
      editor.configure({ added: pathsOf(event.added), removed: pathsOf(event.removed) }),
  );
  connection.onNotification(
    'callscope/editor/visible',
    ({ uris }: EditorNotifications['callscope/editor/visible']) =>
      editor.setVisible(uris.flatMap((uri) => pathOf(uri) ?? [])),
  );
}

export function serveLsp(flags: LspFlags): void {
  if (flags.nodeIpc && !process.send) throw new UsageError('--node-ipc needs a parent with an IPC channel.');
  const reader = flags.nodeIpc ? new IPCMessageReader(process) : new StreamMessageReader(process.stdin);
  const writer = flags.nodeIpc ? new IPCMessageWriter(process) : new StreamMessageWriter(process.stdout);
  const connection = createConnection(reader, writer);
  const documents = new TextDocuments(TextDocument);
  let editor: Editor | undefined;
  let review: ReviewDiagnostics | undefined;
  let wasShutDown = false;

  connection.onInitialize((params) => {
    const {
      cacheDir = flags.cacheDir,
      dataDir = flags.dataDir,
      ...options
    } = readOptions(params.initializationOptions);
    const { workspace } = params.capabilities;
    editor = new Editor(connection, { ...options, cacheDir, dataDir }, foldersOf(params));
    const problems = new Problems(connection);
    const diagnostics = new DeadCodeDiagnostics(connection, editor, problems);
    review = new ReviewDiagnostics(connection, editor, problems);
    editor.onAnswersChanged(() => diagnostics.publishSoon());
    editor.onAnswersChanged(() => review?.reviewSoon());
    followDocuments(documents, editor, diagnostics, review);
    serveRequests(connection, editor);
    serveLenses(connection, editor, workspace?.codeLens?.refreshSupport ?? false);
    serveQuickFixes(connection, editor, diagnostics, params.capabilities);
    return INITIALIZED;
  });
  connection.onInitialized(() => {
    if (!editor) return;
    followWorkspace(connection, editor, () => review?.reviewSoon());
    editor.configure();
  });
  connection.onShutdown(async () => {
    wasShutDown = true;
    await editor?.close();
  });

  // A client that vanishes must leave no language server behind, nor a cache unsaved.
  const leave = () => {
    void (editor?.close() ?? Promise.resolve()).finally(() => process.exit(wasShutDown ? 0 : 1));
  };
  reader.onClose(leave);
  process.once('disconnect', leave).once('SIGTERM', leave).once('SIGINT', leave);

  documents.listen(connection);
  connection.listen();
}
