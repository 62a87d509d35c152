/** What a language's weak grammar or dynamic calls may hide from an answer. See `Language.caveat`. */
import type { Doubt, SymbolRef } from '../model/answer';
import type { Snapshot } from '../model/snapshot';
import type { Outcome } from './outcome';

function languagesIn(
  snapshot: Snapshot,
  { restsOn = [], result }: Outcome<unknown>,
): Set<string | undefined> {
  if (restsOn === 'all') return new Set(Array.from(snapshot.files.values(), (file) => file.languageId));
  const subject = (result as { symbol?: SymbolRef } | undefined)?.symbol;
  const paths = [
    subject && snapshot.graph.symbolById(subject.id)?.path,
    ...restsOn.map(({ from }) => from.path),
  ];
  return new Set(paths.map((path) => snapshot.files.get(path ?? '')?.languageId));
}

export function caveatDoubts(snapshot: Snapshot, outcome: Outcome<unknown>): Doubt[] {
  const involved = snapshot.caveats.size > 0 ? languagesIn(snapshot, outcome) : undefined;
  return [...snapshot.caveats].flatMap(([languageId, caveat]) =>
    involved?.has(languageId)
      ? { code: 'language-limits', message: `Some uses may be missing, because ${caveat}.` }
      : [],
  );
}
