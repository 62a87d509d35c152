import { sep } from 'node:path';
import type { Range } from 'vscode-languageserver/node';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { doubtIf } from '../analysis/outcome';
import { workspacePath } from '../analysis/refs';
import { someOf } from '../analysis/words';
import { linesOf } from '../common/text';
import { contentHash } from '../extract/text';
import type { Doubt } from '../model/answer';
import type { EditorPosition } from '../model/protocol';
import type { FileRef } from '../model/results';
import { absolutePathOf } from '../model/settings';
import type { GraphSymbol, Snapshot, SourceFile } from '../model/snapshot';
import { readSaved, type SavedText } from '../operations/saved-text';
import { type Mapped, PositionMap } from './position-map';

/** Undefined for a document that is not on disk. */
export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? parsed.fsPath.replaceAll(sep, '/') : undefined;
}

export function fileFor(snapshot: Snapshot, uri: string): SourceFile | undefined {
  const path = pathOf(uri);
  return path === undefined ? undefined : snapshot.fileAt(path);
}

/** One text of a file, which need not be source. */
export type SavedFile = Pick<SourceFile, 'absolutePath' | 'hash'>;

/** As it was indexed; else, as for a README, as it is on disk. */
export function savedFileAt(snapshot: Snapshot, ref: FileRef): SavedFile | undefined {
  const path = workspacePath(snapshot, ref);
  const indexed = snapshot.files.get(path);
  const isInRoot = snapshot.roots.length === 1 || snapshot.roots.some((root) => root.path === ref.root);
  if (indexed ?? (!isInRoot || path.split(/[\\/]/).includes('..'))) return indexed;
  const absolutePath = absolutePathOf(snapshot.roots, path);
  const hash = readSaved(absolutePath)?.hash;
  return hash === undefined ? undefined : { absolutePath, hash };
}

/** Saves can outrun the index, so a snapshot may be of a text several saves back. */
const SAVES_KEPT = 4;

interface OpenFile {
  document: TextDocument;
  /** Newest first. */
  saves: SavedText[];
  mapped?: { hash: string; saved: string; version: number; map: PositionMap };
}

/** The editor's open files, and how each differs from the text that was indexed. */
export class Buffers {
  private readonly uris = new Map<string, string>();
  private readonly open = new Map<string, OpenFile>();

  /** Call on opening and on saving: what is on disk now is what a later snapshot will describe. */
  remember(document: TextDocument): void {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    const file = this.open.get(path) ?? { document, saves: [] };
    const saved = readSaved(path);
    if (saved)
      file.saves = [saved, ...file.saves.filter(({ hash }) => hash !== saved.hash)].slice(0, SAVES_KEPT);
    this.open.set(path, file);
  }

  forget(uri: string): void {
    this.open.delete(pathOf(uri) ?? '');
  }

  /** As the editor spells it, when the file is open. */
  uriOf(absolutePath: string): string {
    let uri = this.open.get(absolutePath)?.document.uri ?? this.uris.get(absolutePath);
    if (uri === undefined) this.uris.set(absolutePath, (uri = URI.file(absolutePath).toString()));
    return uri;
  }

  /** Null for a file that is not open, as the protocol has it. */
  versionOf(absolutePath: string): number | null {
    return this.open.get(absolutePath)?.document.version ?? null;
  }

  isOpen(absolutePath: string): boolean {
    return this.open.has(absolutePath);
  }

  /** A buffer that the editor has yet to reload still equals an earlier text from disk, and so has no edits. */
  hasUnsavedEdits(absolutePath: string): boolean {
    const open = this.open.get(absolutePath);
    if (!open) return false;
    this.remember(open.document);
    const text = open.document.getText();
    return open.saves.every((saved) => new PositionMap(saved.text, text).differs);
  }

  /** False when the file is open and the text that was indexed is no longer anywhere. */
  canMap(file: SavedFile): boolean {
    return !this.open.has(file.absolutePath) || this.mapOf(file) !== undefined;
  }

  toSaved(file: SourceFile, position: EditorPosition): Mapped {
    return this.mapOf(file)?.toSaved(position) ?? { position, fate: 'kept' };
  }

  /** Where the name at a place of the saved text is now. */
  locate(file: SavedFile, place: { line: number; column: number }, length?: number) {
    const saved = { line: place.line - 1, character: place.column - 1 };
    const { position: start, fate } = this.mapOf(file)?.toBuffer(saved) ?? { position: saved, fate: 'kept' };
    const width = fate === 'kept' && length !== undefined ? length : this.wordLength(file, start);
    const range: Range = { start, end: { line: start.line, character: start.character + width } };
    return { range, fate };
  }

  locateSymbol(file: SourceFile, symbol: GraphSymbol) {
    return this.locate(file, symbol, symbol.kind === 'module' ? 0 : symbol.name.length);
  }

  doubts(snapshot: Snapshot): Doubt[] {
    const dirty = [...this.open.keys()]
      .flatMap((path) => snapshot.fileAt(path) ?? [])
      .filter((file) => file.skipped === undefined && (this.mapOf(file)?.differs ?? true))
      .map((file) => file.path);
    const message = `Unsaved edits in ${someOf(dirty)} are not in this answer, which is of the saved text. Save to include them.`;
    return doubtIf(dirty.length > 0, 'unsaved-edits', message);
  }

  private wordLength({ absolutePath }: SavedFile, { line, character }: EditorPosition): number {
    const document = this.open.get(absolutePath)?.document;
    const rest = document
      ? document.getText({ start: { line, character }, end: { line: line + 1, character: 0 } })
      : linesOf(readSaved(absolutePath)?.text ?? '')[line]?.slice(character);
    return /^#?[\p{L}\p{N}_$]*/u.exec(rest ?? '')?.[0].length ?? 0;
  }

  private mapOf({ absolutePath, hash }: SavedFile): PositionMap | undefined {
    const open = this.open.get(absolutePath);
    if (!open) return undefined;
    const { document, mapped } = open;
    if (mapped?.hash === hash && mapped.version === document.version) return mapped.map;
    const saved = mapped?.hash === hash ? mapped.saved : this.indexedText(open, hash);
    if (saved === undefined) return undefined;
    open.mapped = { hash, saved, version: document.version, map: new PositionMap(saved, document.getText()) };
    return open.mapped.map;
  }

  private indexedText(open: OpenFile, hash: string): string | undefined {
    const remembered = () => open.saves.find((saved) => saved.hash === hash)?.text;
    // Another program may have written the file.
    if (remembered() === undefined) this.remember(open.document);
    const text = open.document.getText();
    return remembered() ?? (contentHash(text) === hash ? text : undefined);
  }
}
