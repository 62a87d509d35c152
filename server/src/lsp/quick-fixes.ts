import fs from 'node:fs';
import path from 'node:path';
import {
  type ClientCapabilities,
  type CodeAction,
  CodeActionKind,
  type Command,
  type Connection,
  type Range,
} from 'vscode-languageserver/node';
import * as z from 'zod';
import { titleOf } from '../analysis/refs';
import { decodeText } from '../extract/text';
import { UsageError } from '../model/session';
import { SETTINGS_FILE } from '../model/settings';
import type { GraphSymbol, Snapshot, SourceFile } from '../model/snapshot';
import { checked } from '../operations/inputs';
import { addPattern } from '../workspace/settings-edit';
import type { Buffers } from './buffers';
import { deleteFix } from './delete-fix';
import type { DeadCodeDiagnostics, Finding } from './diagnostics';
import type { Editor } from './editor';
import { respond } from './messages';

/** Commands and not workspace edits, which would leave the settings file unsaved and so without effect. */
const FIXES = [
  {
    command: 'callscope.fix.markEntryPoint',
    key: 'entryPoints',
    title: (name: string) => `Mark ${name} as an entry point in ${SETTINGS_FILE}`,
  },
  {
    command: 'callscope.fix.ignoreDead',
    key: 'ignoreDead',
    title: (name: string) => `Ignore ${name} as dead code in ${SETTINGS_FILE}`,
  },
] as const;

/** Each one parses files, and a selection can span any number of findings. */
const MOST_DELETIONS = 5;

export const FIX_COMMANDS = FIXES.map((fix) => fix.command);

/** The hash is of the text for which the fix was offered. */
const fixArgument = z.object({ id: z.string(), hash: z.string() });

export function patternFor(
  file: Pick<SourceFile, 'relativePath'>,
  symbol: Pick<GraphSymbol, 'kind' | 'qualifiedName'>,
): string {
  const literal = (text: string) => text.replace(/[\\*?[\]{}()!+@|"]/g, '\\$&');
  const inFile = symbol.kind === 'module' ? '' : `#${literal(symbol.qualifiedName)}`;
  // The first bare `#` ends the path.
  return literal(file.relativePath).replaceAll('#', '\\#') + inFile;
}

/** Whether the symbol, and each one around it, still has in the buffer the name that the pattern will give. */
function keepsItsName(snapshot: Snapshot, buffers: Buffers, file: SourceFile, symbol: GraphSymbol): boolean {
  for (
    let at: GraphSymbol | undefined = symbol;
    at && at.kind !== 'module';
    at = snapshot.graph.parentOf(at)
  ) {
    if (buffers.locateSymbol(file, at).fate !== 'kept') return false;
  }
  return true;
}

/** The settings file's text, or undefined when there is none yet. Throws when writing it could lose something. */
function settingsToEdit(settingsPath: string, buffers: Buffers): string | undefined {
  const stats = fs.lstatSync(settingsPath, { throwIfNoEntry: false });
  // A repository could point the link at any file of the user's.
  if (stats && !stats.isFile())
    throw new UsageError(`${SETTINGS_FILE} is not a plain file, so it was not changed.`);
  const text = stats && decodeText(fs.readFileSync(settingsPath));
  if (buffers.hasUnsavedEdits(settingsPath)) {
    throw new UsageError(`${SETTINGS_FILE} has unsaved edits. Save or revert it, then try again.`);
  }
  return text;
}

async function applyFix(editor: Editor, command: string, argument: unknown): Promise<void> {
  const fix = FIXES.find((known) => known.command === command);
  if (!fix) throw new UsageError(`"${command}" is not one of the commands: ${FIX_COMMANDS.join(', ')}.`);
  const { id, hash } = checked(fixArgument, argument);
  const { session } = await editor.host();
  const snapshot = await session.refresh();
  const symbol = snapshot.graph.symbolById(id);
  const file = symbol && snapshot.files.get(symbol.path);
  if (!symbol || file?.hash !== hash || !keepsItsName(snapshot, editor.buffers, file, symbol)) {
    throw new UsageError('The file has changed since this fix was offered. Save it, then try again.');
  }
  const settingsPath = path.posix.join(file.root.path, SETTINGS_FILE);
  fs.writeFileSync(
    settingsPath,
    addPattern(settingsToEdit(settingsPath, editor.buffers), fix.key, patternFor(file, symbol)),
  );
  editor.filesChanged([settingsPath]);
  await session.refresh();
}

function fixesFor({ file, symbol, diagnostic }: Finding, asLiterals: boolean): (CodeAction | Command)[] {
  return FIXES.map((fix) => {
    const title = fix.title(titleOf(symbol));
    const command = { title, command: fix.command, arguments: [{ id: symbol.id, hash: file.hash }] };
    return asLiterals
      ? { title, kind: CodeActionKind.QuickFix, diagnostics: [diagnostic], command }
      : command;
  });
}

const sharesALine = (a: Range, b: Range) => a.start.line <= b.end.line && b.start.line <= a.end.line;

export function serveQuickFixes(
  connection: Connection,
  editor: Editor,
  diagnostics: DeadCodeDiagnostics,
  client: ClientCapabilities,
): void {
  // An older client takes only commands.
  const asLiterals = client.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;
  connection.onCodeAction(async ({ textDocument, range, context }) => {
    const { latest } = editor;
    const isWanted = context.only?.some((kind) => CodeActionKind.QuickFix.startsWith(kind)) ?? true;
    if (!latest || !isWanted) return [];
    const findings = diagnostics
      .findingsIn(latest, textDocument.uri)
      .filter(({ diagnostic }) => sharesALine(diagnostic.range, range));
    const deleting = asLiterals ? findings.slice(0, MOST_DELETIONS) : [];
    const deletions = await Promise.all(deleting.map((it) => deleteFix(it, latest, editor, client)));
    return [...findings.flatMap((finding) => fixesFor(finding, asLiterals)), ...deletions.flat()];
  });
  connection.onExecuteCommand(({ command, arguments: given }, token) =>
    respond(token, () => applyFix(editor, command, given?.[0])),
  );
}
