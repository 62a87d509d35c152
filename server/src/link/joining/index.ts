/**
 * The step after linking that needs the whole workspace: it names routes by their whole paths, leads requests to
 * them, and gives each table one symbol. Its results are part of each file's links, so the graph and the cache
 * treat them like any others. It replaces what it added before, so no order of edits can matter.
 */
import { isDeepStrictEqual } from 'node:util';
import { hashNumbers } from '../../model/hash';
import { bareName, NAME_SPACES, type Joins } from '../../model/joins';
import { Site, SiteKind, type IndexedFile, type LinkedFile, type LinkedSymbol } from '../../model/linked';
import type { NodeTable } from '../../model/nodes';
import type { FileRecord } from '../../model/records';
import {
  JOINED,
  listSites,
  madeSymbol,
  packSites,
  siteTo,
  withSymbols,
  type ListedSite,
} from '../crossings/site-list';
import { RouteIndex } from './route-index';
import { TableIndex } from './table-index';

/** All of a file that the indexes are made from. Places are not, so most edits leave the indexes standing. */
function offerOf(file: IndexedFile | undefined): string {
  const { routes, mounts, tables }: Joins = file?.linked.joins ?? {};
  if (!file || !(routes ?? mounts ?? tables)) return '';
  const named = tables?.map(([name, standing, , , alias]) => [name, standing, alias]);
  return JSON.stringify([file.path, file.role.test, routes, mounts, named]);
}

const isTable = ({ kind }: LinkedSymbol): boolean => kind === 'table';
const hashOfTables = (symbols: readonly LinkedSymbol[]): number =>
  symbols.some(isTable) ? hashNumbers(symbols.filter(isTable).map(({ node }) => node)) : 0;

class Indexes {
  private readonly routes: RouteIndex;
  private readonly tables: TableIndex;

  constructor(
    files: readonly IndexedFile[],
    readonly nodes: NodeTable,
  ) {
    this.routes = new RouteIndex(files);
    this.tables = new TableIndex(files);
  }

  /** The same links when nothing in them changes. */
  apply(file: IndexedFile): LinkedFile {
    const { linked } = file;
    const own = linked.symbols.filter((it) => !isTable(it)).map((it) => this.renamed(it));
    const symbols = withSymbols(own, this.tablesIn(file));
    const added = this.sitesIn(file);
    const hadAny = linked.sites.some((cell, at) => cell === JOINED && at % Site.Width === Site.Name);
    const sites =
      (hadAny || added.length > 0) &&
      packSites([...listSites(linked).filter(({ name }) => name !== JOINED), ...added]);
    const isSame =
      symbols.length === linked.symbols.length &&
      symbols.every((it, at) => it === linked.symbols[at] || isDeepStrictEqual(it, linked.symbols[at])) &&
      (!sites ||
        (isDeepStrictEqual(sites.sites, linked.sites) && isDeepStrictEqual(sites.targets, linked.targets)));
    if (isSame) return linked;
    const structure = linked.structure ^ hashOfTables(linked.symbols) ^ hashOfTables(symbols);
    return { ...linked, ...sites, symbols, structure };
  }

  private renamed(symbol: LinkedSymbol): LinkedSymbol {
    const [name, ...others] = (symbol.kind === 'route' && this.routes.names.get(symbol.node)) || [];
    if (name === undefined || (name === symbol.name && String(others) === String(symbol.otherNames ?? [])))
      return symbol;
    return { ...symbol, name, qualifiedName: name, otherNames: others.length > 0 ? others : undefined };
  }

  private tablesIn({ linked, path }: IndexedFile): LinkedSymbol[] {
    const { nodes, tables } = this;
    return (linked.joins?.tables ?? []).flatMap(([name, , line, column]) => {
      const id = tables.idOf(name);
      const home = tables.homes.get(id);
      if (home?.path !== path || home.name !== name) return [];
      const nameNode = nodes.internName(NAME_SPACES.table, bareName(name));
      const parent = linked.symbols[0]?.node ?? 0;
      return madeSymbol({
        node: nodes.intern(id),
        id,
        name,
        kind: 'table',
        path,
        line,
        column,
        parent,
        nameNode,
      });
    });
  }

  private sitesIn(file: IndexedFile): ListedSite[] {
    const { requests = [], accesses = [] } = file.linked.joins ?? {};
    const sites = requests.map(([owner, line, column, method, url, client]) => {
      const { nodes, reason } = this.routes.reachedBy(file, method, url, client);
      return siteTo({ owner, line, column, kind: SiteKind.Call, name: JOINED }, nodes, reason);
    });
    for (const [owner, line, column, kind, reason, flags, name] of accesses) {
      const id = this.tables.usedBy(file, name, flags);
      if (id)
        sites.push(siteTo({ owner, line, column, kind, name: JOINED }, [this.nodes.intern(id)], reason));
    }
    return sites.filter(({ targets }) => targets.length > 0);
  }
}

export class Joiner {
  private indexes: Indexes | undefined;
  /** The records that `indexes` hold for. */
  private joined: ReadonlyMap<string, FileRecord> | undefined;

  /** Changes `records` in place. `before` are the records as the last update left them. */
  join(before: ReadonlyMap<string, FileRecord>, records: Map<string, FileRecord>, nodes: NodeTable): void {
    if (this.joined !== before || this.indexes?.nodes !== nodes) this.indexes = undefined;
    let changed: string[] = [];
    let offersChanged = false;
    for (const [path, { file }] of records) {
      const old = before.get(path)?.file;
      if (old === file) continue;
      if (file.linked.joins) changed.push(path);
      offersChanged ||= offerOf(old) !== offerOf(file);
    }
    for (const [path, { file }] of before) offersChanged ||= !records.has(path) && offerOf(file) !== '';
    if (offersChanged || (changed.length > 0 && !this.indexes)) {
      const files = [...records.values()].flatMap(({ file }) => (file.linked.joins ? file : []));
      this.indexes = new Indexes(files, nodes);
      if (offersChanged) changed = files.map(({ absolutePath }) => absolutePath);
    }
    for (const path of changed) {
      const record = records.get(path);
      const linked = record && this.indexes?.apply(record.file);
      if (record && linked && linked !== record.file.linked)
        records.set(path, { ...record, file: { ...record.file, linked } });
    }
    this.joined = records;
  }
}
