import type { FactsBuilder } from '../../server/src/extract/builder';
import type { Text } from '../../server/src/extract/crossings';
import type { Draft } from '../../server/src/extract/draft';
import type { Span } from '../../server/src/extract/syntax';

const STATEMENT = /^\s*(?:select|from|(update|delete))\s/i;
const ENTITY = /\b(?:from|FROM|update|UPDATE|join|JOIN)\s+([A-Z]\w*[a-z]\w*)(?![\w.])/g;
const PERSISTENCE = /^(?:(?:jakarta|javax)\.persistence|org\.hibernate|org\.springframework\.data\.jpa)/;

/** Offers a string that may be a query. One in JPA's own language names entities, which `entityNamed` looks up. */
export function noteQuery(
  { crossings }: FactsBuilder,
  text: Text,
  at: Span,
  imports: readonly string[],
  entityNamed: (name: string) => Draft,
): void {
  const head = typeof text === 'string' ? text : text[0];
  const statement = typeof head === 'string' ? STATEMENT.exec(head) : null;
  const entities =
    statement && imports.some((it) => PERSISTENCE.test(it)) ? [...statement.input.matchAll(ENTITY)] : [];
  if (entities.length === 0) crossings.sql(text, at);
  for (const [position, [, name = '']] of entities.entries())
    crossings.access({
      model: entityNamed(name),
      writes: position === 0 && statement?.[1] !== undefined,
      at,
    });
}
