/** From a file on disk to its facts, by way of the cache or a parser worker. */
import fs from 'node:fs';
import path from 'node:path';
import { summaryOf } from '../../extract/job';
import { unpackOutline } from '../../extract/packing';
import type { ParserPool } from '../../extract/pool';
import { contentHash } from '../../extract/text';
import type { Language } from '../../model/language';
import { FILE_LIMITS } from '../../model/limits';
import type { ListedFile } from '../../model/listing';
import type { FactsSummary } from '../../model/records';
import type { FactsStore } from '../../store/facts';
import { trustedStamp } from './stamps';

interface Content {
  stamp: string;
  hash: string;
  /** Undefined when the file could not be read, and `skipped` says why. */
  bytes?: Uint8Array;
  skipped?: string;
}

export interface Source {
  stamp: string;
  hash: string;
  factsKey: string | undefined;
  summary: FactsSummary;
  skipped?: string;
  notSource?: boolean;
}

const NO_FACTS: FactsSummary = { imports: [], ambient: false, generated: false, errorLines: [], surface: '' };

export function dialectOf(
  languages: readonly Language[],
  file: string,
  listed?: ListedFile,
): { language: Language; grammar: string } {
  const extension = listed?.extension ?? path.posix.extname(file);
  for (const language of languages) {
    const grammar = (language.extensions[extension] ?? language.extensions[extension.toLowerCase()])?.grammar;
    if (grammar) return { language, grammar };
  }
  throw new RangeError(`No language reads ${file}.`);
}

/** `given` stands in for the file on disk. */
export function readContent(file: string, listed: ListedFile, given?: Uint8Array): Content {
  const stamp = given ? '' : trustedStamp(listed);
  if (listed.size > FILE_LIMITS.bytes) {
    return { stamp, hash: 'large', skipped: `it is larger than ${FILE_LIMITS.bytes / 2 ** 20} MB` };
  }
  try {
    const bytes = given ?? fs.readFileSync(file);
    return { stamp, hash: contentHash(bytes), bytes };
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? String(error);
    return { stamp: '', hash: cause, skipped: `it could not be read (${cause})` };
  }
}

export async function extract(
  content: Content,
  grammar: string,
  store: FactsStore,
  pool: ParserPool,
): Promise<Source> {
  const { stamp, hash, bytes, skipped } = content;
  if (!bytes) return { stamp, hash, factsKey: undefined, summary: NO_FACTS, skipped };
  const factsKey = `${grammar}:${hash}`;
  const cached = store.get(factsKey);
  if (cached) return { stamp, hash, factsKey, summary: summaryOf(unpackOutline(cached)) };
  // A copy, because a small Buffer is a view of a shared pool, all of which would be sent.
  const outcome = await pool.extract({ grammar, bytes: new Uint8Array(bytes) });
  if ('facts' in outcome) {
    store.set(factsKey, outcome.facts);
    return { stamp, hash, factsKey, summary: outcome.summary };
  }
  // A failure that was not the content's doing must not be remembered against the content.
  const identity = outcome.transient ? { stamp, hash: 'failed' } : { stamp, hash };
  return {
    ...identity,
    factsKey: undefined,
    summary: NO_FACTS,
    skipped: outcome.skipped,
    notSource: outcome.notSource,
  };
}
