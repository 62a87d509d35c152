/** One file's record as a row of the cache: its numbers as tables, the rest as JSON. Paths are stored as nodes. */
import type { SymbolKind } from '../model/answer';
import type { FileRole, ModuleTarget } from '../model/language';
import { Override, Site, Target, type LinkedFile, type LinkedSymbol, type NodeTable } from '../model/linked';
import type { FileRecord } from '../model/records';
import { absolutePathOf, type Root } from '../model/settings';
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
const SYMBOL_WIDTH = 17;
const OUTSIDE: ModuleTarget = { is: 'outside' };
/** Stands for a target that is in the JSON instead: anything but a sure file or an outside module. */
const IN_JSON = -2;
const IS_OUTSIDE = -1;

type Rest = Pick<LinkedFile, 'shapes' | 'overloads' | 'publishes' | 'entries' | 'reflections' | 'structure'>;
type Plain = [
  root: number,
  relativePath: string,
  languageId: string,
  role: FileRole,
  hash: string,
  surface: string,
  ambient: boolean,
  errorLines: readonly number[],
  optional: Pick<FileRecord['file'], 'skipped' | 'notSource' | 'entry'> &
    Pick<FileRecord, 'factsKey' | 'shares'>,
  stamp: string,
  specifiers: FileRecord['specifiers'],
  otherTargets: ModuleTarget[],
  generatedHeader: boolean,
  namedEntries: FileRecord['namedEntries'],
  moduleName: string,
  names: string,
  rest: Rest,
];

export interface Codebook {
  nodes: NodeTable;
  roots: readonly Root[];
}

/** Names are parts of ids, which the node table holds, so only their lengths are kept. */
function symbolTables(symbols: readonly LinkedSymbol[]): [cells: number[], related: number[]] {
  const [cells, related]: [number[], number[]] = [[], []];
  for (const symbol of symbols) {
    const { line, ancestors = [], constructors = [] } = symbol;
    cells.push(
      symbol.node,
      symbol.parent,
      line,
      symbol.column,
      line - symbol.startLine,
      symbol.endLine - line,
    );
    cells.push(symbol.nameNode, symbol.traits, symbol.fewest, symbol.most, symbol.shape);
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

/** `pathOf` gives a source file's workspace path. */
export function encodeRecord(
  record: FileRecord,
  { nodes, roots }: Codebook,
  pathOf: (absolutePath: string) => string | undefined,
): EncodedRecord {
  const { file } = record;
  const { symbols, names, sites, targets, overrides, flows, reads, offers, ...rest } = file.linked;
  const otherTargets: ModuleTarget[] = [];
  const resolved = record.resolved.map((target) => {
    const path = target.is === 'file' && target.sure ? pathOf(target.path) : undefined;
    if (path !== undefined) return nodes.intern(path);
    if (target.is !== 'outside') otherTargets.push(target);
    return target.is === 'outside' ? IS_OUTSIDE : IN_JSON;
  });
  const plain: Plain = [
    roots.findIndex(({ path }) => path === file.root.path),
    file.relativePath,
    file.languageId,
    file.role,
    file.hash,
    file.surface,
    file.ambient,
    file.errorLines,
    {
      skipped: file.skipped,
      notSource: file.notSource,
      entry: file.entry,
      factsKey: record.factsKey,
      shares: record.shares,
    },
    record.stamp,
    record.specifiers,
    otherTargets,
    record.generatedHeader,
    record.namedEntries,
    symbols[0]?.name ?? '',
    names,
    rest,
  ];
  const [cells, related] = symbolTables(symbols);
  const tables = encodeTables([
    [cells, SYMBOL_WIDTH],
    [related, 1],
    [sites, Site.Width],
    [targets, Target.Width],
    [overrides, Override.Width],
    [flows, 2],
    [reads, 1],
    [offers, 1],
    [file.imports.map((path) => nodes.intern(path)), 1],
    [resolved, 1],
  ]);
  return { json: JSON.stringify(plain), tables };
}

function keyAt(nodes: NodeTable, node: number): string {
  const key = nodes.keys[node];
  if (key === undefined) throw new RangeError('The cache names a node that it does not have.');
  return key;
}

function decodeSymbols(
  reader: TableReader,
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
  while (at < cells.length) {
    const node = next(),
      parent = next(),
      line = next(),
      column = next(),
      above = next(),
      below = next();
    const nameNode = next(),
      traits = next(),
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
      nameNode,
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

/** Returns the function that decodes rows. It throws on a damaged one. */
export function recordDecoder({ nodes, roots }: Codebook): (row: EncodedRecord) => FileRecord {
  const sureFiles = new Map<number, ModuleTarget>();
  const sureFile = (node: number): ModuleTarget => {
    const target = sureFiles.get(node) ?? {
      is: 'file',
      path: absolutePathOf(roots, keyAt(nodes, node)),
      sure: true,
    };
    sureFiles.set(node, target);
    return target;
  };
  return ({ json, tables }) => {
    const [rootAt, relativePath, languageId, role, hash, surface, ambient, errorLines, optional, ...more] =
      JSON.parse(json) as Plain;
    const [stamp, specifiers, otherTargets, generatedHeader, namedEntries, moduleName, names, rest] = more;
    const root = roots[rootAt];
    if (!root) throw new RangeError('The cache is of other roots.');
    const path = roots.length > 1 ? `${root.label}/${relativePath}` : relativePath;
    const reader = new TableReader(tables);
    const linked: LinkedFile = {
      symbols: decodeSymbols(reader, path, moduleName, nodes),
      sites: reader.next(Site.Width),
      targets: reader.next(Target.Width),
      overrides: reader.next(Override.Width),
      flows: reader.next(2),
      reads: reader.next(1),
      offers: reader.list(),
      names,
      ...rest,
    };
    const imports = reader.list().map((node) => keyAt(nodes, node));
    const resolved = reader
      .list()
      .map(
        (code) =>
          (code >= 0 ? sureFile(code) : code === IN_JSON ? otherTargets.shift() : undefined) ?? OUTSIDE,
      );
    const { skipped, notSource, entry, factsKey, shares } = optional;
    const absolutePath = absolutePathOf(roots, path);
    return {
      file: {
        path,
        relativePath,
        absolutePath,
        root,
        languageId,
        role,
        entry,
        imports,
        linked,
        hash,
        surface,
        ambient,
        errorLines,
        skipped,
        notSource,
      },
      stamp,
      factsKey,
      specifiers,
      shares,
      resolved,
      generatedHeader,
      namedEntries,
    };
  };
}
