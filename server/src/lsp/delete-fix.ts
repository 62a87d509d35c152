/** The quick fix that deletes certainly dead code. */
import {
  type ClientCapabilities,
  type CodeAction,
  CodeActionKind,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { shortTitleOf } from '../analysis/dead-code';
import { withDeadUsers } from '../analysis/deletion';
import { fileOf } from '../analysis/refs';
import { count } from '../analysis/words';
import type { Deletion } from '../model/layout';
import type { Snapshot } from '../model/snapshot';
import type { Buffers } from './buffers';
import type { Finding } from './diagnostics';
import type { Editor } from './editor';

const ANNOTATION = 'delete';

type Files = Extract<Deletion, { files: unknown }>['files'];

function workspaceEditOf(
  files: Files,
  snapshot: Snapshot,
  buffers: Buffers,
  label: string,
  client: ClientCapabilities,
): WorkspaceEdit {
  const changes = [...files].map(([path, { text, edits }]) => {
    const { absolutePath } = fileOf(snapshot, path);
    const saved = TextDocument.create('', '', 0, text);
    return {
      textDocument: { uri: buffers.uriOf(absolutePath), version: buffers.versionOf(absolutePath) },
      edits: edits.map(({ start, end, text: newText }) => ({
        range: { start: saved.positionAt(start), end: saved.positionAt(end) },
        newText,
      })),
    };
  });
  const { documentChanges, changeAnnotationSupport } = client.workspace?.workspaceEdit ?? {};
  if (!documentChanges)
    return { changes: Object.fromEntries(changes.map((it) => [it.textDocument.uri, it.edits])) };
  if (!changeAnnotationSupport) return { documentChanges: changes };
  return {
    documentChanges: changes.map((it) => ({
      ...it,
      edits: it.edits.map((edit) => ({ ...edit, annotationId: ANNOTATION })),
    })),
    // This is what makes an editor show a preview.
    changeAnnotations: { [ANNOTATION]: { label, needsConfirmation: true } },
  };
}

/** Where the code cannot be deleted safely, a client that can show why gets a disabled action. */
export async function deleteFix(
  { symbol, tier, diagnostic }: Finding,
  snapshot: Snapshot,
  editor: Editor,
  client: ClientCapabilities,
): Promise<CodeAction[]> {
  if (tier !== 'certain') return [];
  const going = withDeadUsers(snapshot, [symbol]);
  const others = (going?.length ?? 1) - 1;
  const users = others > 0 ? `, with ${count(others, 'dead definition')} that would break` : '';
  const title = `Delete ${shortTitleOf(symbol)}${users}`;
  const action = { title, kind: CodeActionKind.QuickFix, diagnostics: [diagnostic] };
  const disabled = (reason: string): CodeAction[] =>
    client.textDocument?.codeAction?.disabledSupport ? [{ ...action, disabled: { reason } }] : [];

  // An unsaved edit in any file may be a new call of it.
  const [unsaved] = editor.buffers.doubts(snapshot);
  if (unsaved) return disabled('There are unsaved edits, which may use it. Save them first.');
  if (!going) return disabled('Code that is not certainly dead names it.');
  const { session } = await editor.host();
  const deletion = await session.deletionOf(snapshot, going);
  if ('refused' in deletion) return disabled(deletion.refused);
  if (editor.buffers.doubts(snapshot).length > 0) return [];
  return [{ ...action, edit: workspaceEditOf(deletion.files, snapshot, editor.buffers, title, client) }];
}
