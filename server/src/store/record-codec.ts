/** One file's record as a row of the cache: its numbers as tables, the rest as JSON. */
import type { SymbolKind } from '../model/answer';
import {
  Override,
  Site,
  Target,
  type IndexedFile,
  type LinkedFile,
  type LinkedSymbol,
  type NodeTable,
} from '../model/linked';
import type { FileRecord } from '../model/records';
import type { Root } from '../model/settings';
import { encodeTables, TableReader } from './tables';

export interface EncodedRecord {
  json: string;
  tables: Uint8Array;
}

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
const SYMBOL_WIDTH = 16;

type Tabled = 'symbols' | 'sites' | 'targets' | 'overrides' | 'flows' | 'reads';
interface Plain {
  record: Omit<FileRecord, 'file'>;
  file: Omit<IndexedFile, 'linked' | 'root'>;
  root: string;
  moduleName: string | undefined;
  linked: Omit<LinkedFile, Tabled>;
}

/** Names are parts of ids, which the node table holds, so only their lengths are kept. */
function cellsOf(symbol: LinkedSymbol): number[] {
  const {
    node,
    parent,
    line,
    column,
    startLine,
    endLine,
    traits,
    fewest,
    most,
    shape,
    ancestors,
    constructors,
  } = symbol;
  return [
    ...[node, parent, line, column, line - startLine, endLine - line, traits, fewest, most, shape],
    ...[KINDS.indexOf(symbol.kind), Number(symbol.callable), symbol.name.length, symbol.qualifiedName.length],
    ...[ancestors?.length ?? 0, constructors?.length ?? 0],
  ];
}

export function encodeRecord({ file: indexed, ...record }: FileRecord): EncodedRecord {
  const { linked: whole, root, ...file } = indexed;
  const { symbols, sites, targets, overrides, flows, reads, ...linked } = whole;
  const plain: Plain = { record, file, root: root.path, moduleName: symbols[0]?.name, linked };
  const tables = encodeTables([
    [symbols.flatMap(cellsOf), SYMBOL_WIDTH],
    [symbols.flatMap(({ ancestors = [], constructors = [] }) => [...ancestors, ...constructors]), 1],
    [sites, Site.Width],
    [targets, Target.Width],
    [overrides, Override.Width],
    [flows, 2],
    [reads, 1],
  ]);
  return { json: JSON.stringify(plain), tables };
}

function decodeSymbols(
  reader: TableReader,
  { file: { path }, moduleName = '' }: Plain,
  nodes: NodeTable,
): LinkedSymbol[] {
  const cells = reader.next(SYMBOL_WIDTH);
  const related = reader.next(1);
  let at = 0;
  let relatedAt = 0;
  const next = (): number => cells[at++] ?? 0;
  const nextList = (length: number): number[] | undefined =>
    length === 0 ? undefined : Array.from(related.subarray(relatedAt, (relatedAt += length)));
  const symbols: LinkedSymbol[] = [];
  while (at < cells.length) {
    const [node, parent, line, column, above, below] = [next(), next(), next(), next(), next(), next()];
    const [traits, fewest, most, shape] = [next(), next(), next(), next()];
    const [kind, callable, nameLength, qualifiedLength] = [KINDS[next()], next() === 1, next(), next()];
    const id = nodes.keys[node];
    if (id === undefined || !kind) throw new RangeError('A symbol in the cache is damaged.');
    const end = path.length + 1 + qualifiedLength;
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

/** Throws when the row is damaged, or belongs to other roots. */
export function decodeRecord(
  { json, tables }: EncodedRecord,
  nodes: NodeTable,
  roots: readonly Root[],
): FileRecord {
  const plain = JSON.parse(json) as Plain;
  const root = roots.find(({ path }) => path === plain.root);
  if (!root) throw new RangeError('The cache is of other roots.');
  const reader = new TableReader(tables);
  const linked: LinkedFile = {
    ...plain.linked,
    symbols: decodeSymbols(reader, plain, nodes),
    sites: reader.next(Site.Width),
    targets: reader.next(Target.Width),
    overrides: reader.next(Override.Width),
    flows: reader.next(2),
    reads: reader.next(1),
  };
  return { ...plain.record, file: { ...plain.file, root, linked } };
}
