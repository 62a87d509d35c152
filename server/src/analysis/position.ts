import type { GraphSymbol, Snapshot } from '../model/snapshot';

interface AtPosition {
  symbols: GraphSymbol[];
  /** True when nothing is named there, and the symbol is the one around the position. */
  enclosing: boolean;
}

interface Name {
  name: string;
  line: number;
  column: number;
}

/** The end counts too, since a cursor often rests just after a name. */
function covers(name: Name, line: number, column: number): boolean {
  return name.line === line && name.column <= column && column <= name.column + name.name.length;
}

function certainlyUsedAt(
  snapshot: Snapshot,
  around: GraphSymbol,
  line: number,
  column: number,
): GraphSymbol[] {
  const call = snapshot.graph.callSitesIn(around.path).find((site) => covers(site, line, column));
  if (call) {
    const targets = call.targets.filter((target) => target.certain).map((target) => target.symbol);
    // Constructing an object calls its class and a constructor; what is written there is the class.
    const written = targets.filter((target) => target.kind !== 'constructor');
    return written.length > 0 ? written : targets;
  }
  const used = snapshot.graph
    .edgesFrom(around)
    .filter((edge) => edge.certain && covers({ ...edge, name: edge.to.name }, line, column));
  return [...new Map(used.map((edge) => [edge.to.id, edge.to])).values()];
}

/** A table or a route that is made from other code gives way to that code. */
function inPlaceOf(symbols: readonly GraphSymbol[], line: number): GraphSymbol[] {
  const isMade = ({ kind }: GraphSymbol) => kind === 'route' || kind === 'table';
  const around = symbols.filter(
    (it) => !isMade(it) && it.kind !== 'module' && it.startLine <= line && line <= it.endLine,
  );
  return symbols.filter((it) =>
    it.kind === 'table'
      ? around.length === 0
      : it.kind !== 'route' || !around.some((other) => other.line === it.line && other.callable),
  );
}

/** What is declared or certainly used at a position, else the innermost symbol around it; none past the end. */
export function symbolsAt(snapshot: Snapshot, path: string, line: number, column?: number): AtPosition {
  const inFile = inPlaceOf(snapshot.graph.symbolsIn(path), line);
  const onLine = inFile.filter((symbol) => symbol.kind !== 'module' && symbol.line === line);
  const declared = column === undefined ? onLine : onLine.filter((symbol) => covers(symbol, line, column));
  if (declared.length > 0) return { symbols: declared, enclosing: false };

  const defined = snapshot
    .signaturesOn(path, line)
    .filter((it) => column === undefined || covers({ ...it, name: it.symbol.name, line }, line, column));
  if (defined.length > 0)
    return { symbols: [...new Set(defined.map(({ symbol }) => symbol))], enclosing: false };

  const holders = inFile.filter((symbol) => symbol.startLine <= line && line <= symbol.endLine);
  // Ranges are whole lines, so of several symbols on this one, take the last that starts before the column.
  const before = onLine.findLast((symbol) => symbol.column <= (column ?? 0));
  const around = before ?? onLine[0] ?? holders.at(-1);
  if (!around) return { symbols: [], enclosing: false };

  if (column !== undefined) {
    const named = certainlyUsedAt(snapshot, around, line, column);
    if (named.length > 0) return { symbols: named, enclosing: false };
  }
  return { symbols: [around], enclosing: true };
}
