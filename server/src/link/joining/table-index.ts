/** All the tables of a workspace: one for each name, however many files declare or query it. */
import { AccessFlag } from '../../model/crossings';
import { bareName, Standing, tableId, type LinkedTable } from '../../model/joins';
import type { IndexedFile } from '../../model/linked';
import { nearest } from './nearness';

/** A test's own schema gives way to anything in production code. */
const rankOf = (file: IndexedFile, [, standing]: LinkedTable): number => standing + (file.role.test ? 10 : 0);

export class TableIndex {
  /** By id: the file where its symbol stands, and its name there. */
  readonly homes = new Map<string, { path: string; name: string; rank: number }>();
  /** The names with a schema that share their table's name with another table. */
  private readonly keptApart = new Set<string>();
  private readonly aliases = new Map<string, { file: IndexedFile; name: string }[]>();

  constructor(files: readonly IndexedFile[]) {
    const all = files.flatMap((file) => (file.linked.joins?.tables ?? []).map((table) => ({ file, table })));
    const rivals = new Map<string, Set<string>>();
    for (const {
      table: [name, standing],
    } of all) {
      // A query that names no schema may mean any.
      if (standing === Standing.Query && !name.includes('.')) continue;
      rivals.set(bareName(name), (rivals.get(bareName(name)) ?? new Set<string>()).add(name.toLowerCase()));
    }
    for (const names of rivals.values())
      if (names.size > 1) for (const name of names) this.keptApart.add(name);
    for (const { file, table } of all) {
      const [name, , , , alias] = table;
      const [id, rank] = [this.idOf(name), rankOf(file, table)];
      if (rank < (this.homes.get(id)?.rank ?? Infinity)) this.homes.set(id, { path: file.path, name, rank });
      if (alias) this.aliases.set(alias, [...(this.aliases.get(alias) ?? []), { file, name }]);
    }
  }

  idOf(name: string): string {
    return tableId(this.keptApart.has(name.toLowerCase()) ? name : bareName(name));
  }

  /** Undefined when there is no such table. */
  usedBy(from: IndexedFile, name: string, flags: number): string | undefined {
    const isAlias = (flags & AccessFlag.Alias) !== 0;
    const meant = isAlias ? nearest(this.aliases.get(name) ?? [], from, (it) => it.file)[0]?.name : name;
    const id = meant && this.idOf(meant);
    return id !== undefined && this.homes.has(id) ? id : undefined;
  }
}
