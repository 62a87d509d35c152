/** One file's links in the cache: its numbers as tables, the rest as JSON. */
import { decodeList, encodeList } from '../extract/text';
import type { SymbolKind } from '../model/answer';
import { Brief, type Digest } from '../model/digest';
import { Site, Target, type LinkedFile, type LinkedSymbol } from '../model/linked';
import type { NodeTable } from '../model/nodes';
import { encodeTables, TableReader } from './tables';

const KINDS: readonly SymbolKind[] = [
  'module',
  'class',
  'interface',
  'type',
  'enum',
  'function',
  'method',
  'constructor',
  'property',
  'variable',
  'test',
  'route',
  'table',
];
const SYMBOL_WIDTH = 14;

type Tables = 'symbols' | 'sites' | 'targets' | 'overrides' | 'flows' | 'reads' | 'offers';
/** The names that no id spells: the module's, then those of each route and table. */
type Plain = [names: (readonly string[])[], rest: Omit<LinkedFile, Tables>];

const hasOwnName = (kind: SymbolKind, parent: number): boolean =>
  parent < 0 || kind === 'route' || kind === 'table';

/** Names are parts of ids, which the node table holds, so only their lengths are kept. Nodes are in the digest. */
function symbolTables(symbols: readonly LinkedSymbol[]): [cells: number[], related: number[]] {
  const [cells, related]: [number[], number[]] = [[], []];
  for (const symbol of symbols) {
    const { line, ancestors = [], constructors = [] } = symbol;
    cells.push(line, symbol.column, line - symbol.startLine, symbol.endLine - line);
    cells.push(symbol.traits, symbol.fewest, symbol.most, symbol.shape);
    cells.push(
      KINDS.indexOf(symbol.kind),
      Number(symbol.callable),
      symbol.name.length,
      symbol.qualifiedName.length,
    );
    cells.push(ancestors.length, constructors.length);
    related.push(...ancestors, ...constructors);
  }
  return [cells, related];
}

/** What the digest holds is left out. */
export function encodeLinked(linked: LinkedFile): [json: Uint8Array, tables: Uint8Array] {
  const { symbols, sites, targets, reads, ...rest } = {
    ...linked,
    flows: undefined,
    overrides: undefined,
    offers: undefined,
  };
  const [cells, related] = symbolTables(symbols);
  const names = symbols.flatMap((it) =>
    hasOwnName(it.kind, it.parent) ? [[it.name, ...(it.otherNames ?? [])]] : [],
  );
  const plain: Plain = [names, rest];
  const tables = encodeTables([
    [cells, SYMBOL_WIDTH],
    [related, 1],
    [sites, Site.Width],
    [targets, Target.Width],
    [reads, 1],
  ]);
  return [encodeList(plain, linked.joins !== undefined), tables];
}

export function keyAt(nodes: NodeTable, node: number): string {
  const key = nodes.keyAt(node);
  if (key === undefined) throw new RangeError('The cache names a node that it does not have.');
  return key;
}

function decodeSymbols(
  reader: TableReader,
  briefs: Int32Array,
  path: string,
  ownNames: Plain[0],
  nodes: NodeTable,
): LinkedSymbol[] {
  const cells = reader.next(SYMBOL_WIDTH);
  const related = reader.list();
  let at = 0;
  let relatedAt = 0;
  let ownAt = 0;
  const next = (): number => cells[at++] ?? 0;
  const nextList = (length: number): number[] | undefined =>
    length === 0 ? undefined : related.slice(relatedAt, (relatedAt += length));
  const symbols: LinkedSymbol[] = [];
  for (let brief = 0; at < cells.length; brief += Brief.Width) {
    const node = briefs[brief + Brief.Node] ?? -1;
    const parent = briefs[brief + Brief.Parent] ?? -1;
    const line = next(),
      column = next(),
      above = next(),
      below = next();
    const traits = next(),
      fewest = next(),
      most = next(),
      shape = next();
    const kind = KINDS[next()] ?? 'variable',
      callable = next() === 1,
      nameLength = next();
    const end = path.length + 1 + next();
    const id = keyAt(nodes, node);
    const own = hasOwnName(kind, parent) ? ownNames[ownAt++] : undefined;
    symbols.push({
      node,
      id,
      name: own?.[0] ?? id.slice(end - nameLength, end),
      qualifiedName: own?.[0] ?? id.slice(path.length + 1, end),
      kind,
      path,
      line,
      column,
      startLine: line - above,
      endLine: line + below,
      callable,
      parent,
      nameNode: briefs[brief + Brief.Name] ?? -1,
      traits,
      fewest,
      most,
      shape,
      ancestors: nextList(next()),
      constructors: nextList(next()),
      ...(own && own.length > 1 && { otherNames: own.slice(1) }),
    });
  }
  return symbols;
}

/** Throws on damaged bytes. */
export function decodeLinked(
  json: Uint8Array,
  tables: Uint8Array,
  digest: Digest,
  path: string,
  nodes: NodeTable,
): LinkedFile {
  const [ownNames, rest] = decodeList(json) as Plain;
  const reader = new TableReader(tables);
  return {
    symbols: decodeSymbols(reader, digest.symbols, path, ownNames, nodes),
    sites: reader.next(Site.Width),
    targets: reader.next(Target.Width),
    overrides: digest.overrides,
    flows: digest.flows,
    reads: reader.next(1),
    offers: Array.from(digest.offers),
    ...rest,
  };
}
