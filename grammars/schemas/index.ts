/** Files that hold no code, only tables and queries. */
import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Grammar } from '../../server/src/extract/extractor';
import { tablesIn } from '../../server/src/extract/sql';
import { readPrisma } from './prisma';

/** A dump may insert into one table a million times, so only the first use of each kind is kept. */
function readSql({ tree, crossings }: FactsBuilder): void {
  const seen = new Set<string>();
  for (const { name, use, offset } of tablesIn(tree.text, 'file')) {
    if (seen.size === seen.add(`${use} ${name}`).size) continue;
    const at = { start: offset, end: offset + name.length };
    if (use === 'read' || use === 'write') crossings.access({ name, writes: use === 'write', at });
    else crossings.table({ name, at, migration: use === 'alter' || undefined });
  }
}

export const schemaGrammars: Record<string, Grammar> = {
  sql: { plain: true, read: readSql },
  prisma: { plain: true, read: readPrisma },
};
