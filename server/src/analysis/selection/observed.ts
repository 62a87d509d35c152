/** The tests that a capture saw running some code, for answers that are mainly about something else. */
import type { CoveredTest } from '../../model/coverage';
import type { ObservedTest } from '../../model/selection';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { anyFileRef, symbolRef } from '../refs';
import { compareText } from '../words';
import { stillExists } from './suite';

/** In the order of their ids. */
export function rowsRunning({ coverage }: Snapshot, symbols: Iterable<GraphSymbol>): CoveredTest[] {
  const rows = new Set([...symbols].flatMap((it) => coverage?.testsOf(it) ?? []));
  return [...rows].filter(stillExists).sort((a, b) => compareText(a.id, b.id));
}

export function observedTest(snapshot: Snapshot, { id, symbol, path, perFile }: CoveredTest): ObservedTest {
  const place = path === undefined ? {} : { ...anyFileRef(snapshot, path), line: 1, column: 1 };
  return {
    ...(symbol ? symbolRef(snapshot, symbol) : { ...place, name: id.replace(/^.*?::/, '') }),
    testId: id,
    ...(perFile && { perFile }),
  };
}
