/** What feedback says of uncertain edges. It is applied as edges are read, so what they keep alive stays alive. */
import { isCertain } from '../model/confidence';
import type { Lesson } from '../model/feedback';
import { type IndexedFile, Site } from '../model/linked';
import { Row, type SiteView } from './site-rows';
import { symbolWithId } from './symbol-table';

export interface Lessons {
  all: readonly Lesson[];
  files: ReadonlyMap<string, IndexedFile>;
}

/** By a site's row, then by the node of a target: whether it is right. */
export type TaughtRows = ReadonlyMap<number, ReadonlyMap<number, boolean>>;

export function taughtRows({ all, files }: Lessons, rows: SiteView): TaughtRows {
  const taught = new Map<number, Map<number, boolean>>();
  for (const { site, target, verdict } of all) {
    const sites = files.get(site.path)?.linked.sites;
    const symbol = symbolWithId(files, target.id);
    if (!sites || !symbol) continue;
    for (let at = 0; at < sites.length; at += Site.Width) {
      if (sites[at + Site.Line] !== site.line || sites[at + Site.Column] !== site.column) continue;
      for (const row of rows.rowsFrom(sites[at + Site.Owner] ?? 0)) {
        // A language server may have settled the site since, and then it has the last word.
        const isSettled = rows.cell(row, Row.To) >= 0 && isCertain(rows.cell(row, Row.Reason));
        if (isSettled || rows.cell(row, Row.Site) !== at / Site.Width) continue;
        taught.set(
          row,
          (taught.get(row) ?? new Map<number, boolean>()).set(symbol.node, verdict === 'right'),
        );
      }
    }
  }
  return taught;
}
