import type { FactsBuilder } from '../../server/src/extract/builder';
import { first, member, type Draft } from '../../server/src/extract/draft';
import { UseKind } from '../../server/src/model/facts';

/** Records that the syntax at `offset` calls `method` on `receiver` or, if its class has none, `fallback`. */
export function useImplicitly(
  facts: FactsBuilder,
  receiver: Draft,
  method: string,
  offset: number,
  fallback?: string,
): void {
  if (receiver.op === 'builtin' || receiver.op === 'unknown' || receiver.op === 'nothing') return;
  const preferred = member(receiver, method);
  const term = fallback ? first([preferred, member(receiver, fallback)]) : preferred;
  facts.use(UseKind.Implicit, term, { start: offset, end: offset }, '');
}
