import type { Answer, SymbolRef } from '../../../server/src/model/protocol';
import { reasonOf } from '../text';
import type { Content } from './row';

/** For an answer about nothing, or about a namesake. The view fills again if the symbol comes back. */
export function unanswered({ qualifiedName, file }: SymbolRef, answer: Answer<unknown>): Content {
  const gone = `${qualifiedName} is no longer in ${file}. It was renamed, moved or removed.`;
  return { rows: [], message: answer.status === 'unavailable' ? reasonOf(answer) : gone };
}
