/** One file's links in the cache: its numbers as tables, the rest as JSON. */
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
];
const SYMBOL_WIDTH = 14;

type Tables = 'symbols' | 'sites' | 'targets' | 'overrides' | 'flows' | 'reads' | 'offers';
type Plain = [moduleName: string, rest: Omit<LinkedFile, Tables>];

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
  const plain: Plain = [symbols[0]?.name ?? '', rest];
  const tables = encodeTables([
    [cells, SYMBOL_WIDTH],
    [related, 1],
    [sites, Site.Width],
    [targets, Target.Width],
    [reads, 1],
  ]);
  return [Buffer.from(JSON.stringify(plain)), tables];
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
  moduleName: string,
  nodes: NodeTable,
): LinkedSymbol[] {
  const cells = reader.next(SYMBOL_WIDTH);
  const related = reader.list();
  let at = 0;
  let relatedAt = 0;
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
    symbols.push({
      node,
      id,
      name: parent < 0 ? moduleName : id.slice(end - nameLength, end),
      qualifiedName: parent < 0 ? moduleName : id.slice(path.length + 1, end),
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
    });
  }
  return symbols;
}

/** Throws on damaged bytes. */
export function decodeLinked(
  json: string,
  tables: Uint8Array,
  digest: Digest,
  path: string,
  nodes: NodeTable,
): LinkedFile {
  const [moduleName, rest] = JSON.parse(json) as Plain;
  const reader = new TableReader(tables);
  return {
    symbols: decodeSymbols(reader, digest.symbols, path, moduleName, nodes),
    sites: reader.next(Site.Width),
    targets: reader.next(Target.Width),
    overrides: digest.overrides,
    flows: digest.flows,
    reads: reader.next(1),
    offers: Array.from(digest.offers),
    ...rest,
  };
}
