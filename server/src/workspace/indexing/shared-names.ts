import type { FileRecord } from '../../model/records';

const NONE: readonly string[] = [];

/** Which files share each name. See `FileFacts.shares`. */
export class SharedNames {
  private readonly known = new Map<string, { family: string; names: readonly string[] }>();
  /** By family, then by name. Each list is in path order. */
  private readonly files = new Map<string, Map<string, string[]>>();

  /** Takes in whatever differs from the records that it last saw. */
  follow(records: ReadonlyMap<string, FileRecord>): void {
    for (const [file, { family, names }] of this.known) {
      if (records.get(file)?.shares === names) continue;
      this.known.delete(file);
      const byName = this.files.get(family);
      for (const name of names) {
        const rest = byName?.get(name)?.filter((it) => it !== file);
        if (rest?.length) byName?.set(name, rest);
        else byName?.delete(name);
      }
    }
    for (const [file, { shares, file: source }] of records)
      if (shares && !this.known.has(file)) this.add(file, source.family, shares);
  }

  filesOf(family: string, name: string): readonly string[] {
    return this.files.get(family)?.get(name) ?? NONE;
  }

  private add(file: string, family: string, names: readonly string[]): void {
    this.known.set(file, { family, names });
    const byName = this.files.get(family) ?? new Map<string, string[]>();
    this.files.set(family, byName);
    for (const name of names) {
      const files = byName.get(name);
      if (files) files.splice(files.findLastIndex((it) => it < file) + 1, 0, file);
      else byName.set(name, [file]);
    }
  }
}
