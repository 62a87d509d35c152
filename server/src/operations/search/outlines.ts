/** What the search thread needs to know of a file, as plain data. */
import type { PlacedSymbol } from '../../analysis/search/entries';
import type { FileToRead } from '../../jobs/search/requests';
import { hashText } from '../../model/hash';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';

/** Those of symbols that are defined in another file, whose documentation often stands here. */
function prototypesIn(snapshot: Snapshot, path: string) {
  return snapshot.signaturesIn(path).filter(({ symbol }) => symbol.path !== path);
}

/** Other files have a say in which symbols a file has, as when a prototype gains a definition. */
export function stampOf(snapshot: Snapshot, { path, hash, role }: SourceFile): string {
  const symbols = [
    ...snapshot.graph.symbolsIn(path),
    ...prototypesIn(snapshot, path).map(({ symbol }) => symbol),
  ];
  const names = symbols.reduce((seed, { id, name }) => hashText(name, hashText(id, seed)), 0);
  return `${hash} ${names} ${role.test} ${role.generated}`;
}

function placed({ graph }: Snapshot, symbol: GraphSymbol): PlacedSymbol {
  const { node, id, name, qualifiedName, kind, callable, path, line, column, startLine, endLine } = symbol;
  const standing = { parentId: graph.parentOf(symbol)?.id, inTest: graph.inTest(symbol) };
  return {
    node,
    id,
    name,
    qualifiedName,
    kind,
    callable,
    path,
    line,
    column,
    startLine,
    endLine,
    ...standing,
  };
}

export function toRead(snapshot: Snapshot, file: SourceFile): FileToRead {
  const { path, relativePath, absolutePath, hash, role } = file;
  const symbols = [
    ...snapshot.graph.symbolsIn(path).map((symbol) => placed(snapshot, symbol)),
    ...prototypesIn(snapshot, path).map(({ symbol, line, column }): PlacedSymbol => {
      return {
        ...placed(snapshot, symbol),
        path,
        line,
        column,
        startLine: line,
        endLine: line,
        isPrototype: true,
      };
    }),
  ];
  return {
    path,
    relativePath,
    absolutePath,
    hash,
    stamp: stampOf(snapshot, file),
    generated: role.generated,
    symbols,
  };
}
