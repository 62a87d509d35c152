import type { Belief, Place, Scope, SymbolRef } from '../model/answer';
import type { FileRef } from '../model/results';
import type { Edge, GraphSymbol, Snapshot, SourceFile } from '../model/snapshot';
import { rounded } from './outcome';
import { compareText } from './words';

export function fileOf(snapshot: Snapshot, path: string): SourceFile {
  const file = snapshot.files.get(path);
  if (!file) throw new Error(`The graph names ${path}, which is not in its snapshot.`);
  return file;
}

export function filesInOrder(snapshot: Snapshot): SourceFile[] {
  return [...snapshot.files.values()].sort((a, b) => compareText(a.path, b.path));
}

export function fileRef(snapshot: Snapshot, path: string): FileRef {
  const { root, relativePath } = fileOf(snapshot, path);
  return snapshot.roots.length > 1 ? { root: root.path, file: relativePath } : { file: relativePath };
}

/** Unlike `fileRef`, for any file. */
export function anyFileRef({ roots }: Snapshot, path: string): FileRef {
  const root = roots
    .filter(({ label }) => path.startsWith(`${label}/`))
    .sort((a, b) => b.label.length - a.label.length)[0];
  return root && roots.length > 1
    ? { root: root.path, file: path.slice(root.label.length + 1) }
    : { file: path };
}

/** The inverse of `fileRef`. */
export function workspacePath(snapshot: Snapshot, { root, file }: FileRef): string {
  const label = snapshot.roots.length > 1 && snapshot.roots.find(({ path }) => path === root)?.label;
  return label ? `${label}/${file}` : file;
}

export function placeIn(snapshot: Snapshot, path: string, at: { line: number; column: number }): Place {
  return { ...fileRef(snapshot, path), line: at.line, column: at.column };
}

export function siteOf(snapshot: Snapshot, edge: Edge): Place {
  return placeIn(snapshot, edge.from.path, edge);
}

export function beliefOf({ certain, confidence, evidence }: Belief): Belief {
  return { certain, confidence: rounded(confidence), evidence };
}

export function isInTest(snapshot: Snapshot, symbol: GraphSymbol): boolean {
  return snapshot.graph.inTest(symbol);
}

export function isInScope(snapshot: Snapshot, symbol: GraphSymbol, scope: Scope): boolean {
  return scope === 'all' || !isInTest(snapshot, symbol);
}

export function symbolRef(snapshot: Snapshot, symbol: GraphSymbol): SymbolRef {
  const { id, name, qualifiedName, kind, startLine, endLine } = symbol;
  return {
    id,
    name,
    qualifiedName,
    kind,
    ...placeIn(snapshot, symbol.path, symbol),
    range: { startLine, endLine },
    ...(isInTest(snapshot, symbol) && { inTest: true }),
  };
}

/** What to call a symbol in a sentence. */
export function titleOf(symbol: Pick<SymbolRef, 'kind' | 'id' | 'qualifiedName'>): string {
  return symbol.kind === 'module' ? symbol.id : symbol.qualifiedName;
}

export function bySource(a: GraphSymbol, b: GraphSymbol): number {
  return compareText(a.path, b.path) || a.line - b.line || a.column - b.column;
}
