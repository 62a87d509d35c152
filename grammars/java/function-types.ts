/** The standard interfaces whose values are functions, so that a call of their one method runs what flows there. */
import type { Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import type { Reader } from './reader';

const FUNCTION_TYPE =
  /^(?:Runnable|Callable|(?:Bi|Int|Long|Double|Boolean|To(?:Int|Long|Double))?(?:Function|Consumer|Supplier|Predicate|UnaryOperator|BinaryOperator))(?=<|$)/;
const INVOKING = /^(?:run|call|accept|test|(?:apply|get)(?:As\w+)?)$/;

/** Libraries declare their own under the same names. */
function isStandard({ imports }: Reader, name: string): boolean {
  const imported = imports.find((it) => it.endsWith(`.${name}`));
  if (imported) return imported.startsWith('java.');
  return (
    name === 'Runnable' ||
    imports.includes(name === 'Callable' ? 'java.util.concurrent' : 'java.util.function')
  );
}

export function noteFunctionType(
  reader: Reader,
  holder: Draft | undefined,
  type: SyntaxNode | undefined,
): void {
  const name = type && FUNCTION_TYPE.exec(type.text)?.[0];
  if (holder?.op === 'declared' && name && isStandard(reader, name)) reader.functionHolders.add(holder.at);
}

const holdsFunction = (reader: Reader, value: Draft): boolean =>
  value.op === 'declared' && reader.functionHolders.has(value.at);

export const invokes = (reader: Reader, receiver: Draft, method: string): boolean =>
  holdsFunction(reader, receiver) && INVOKING.test(method);

/** The method reference that a value is, or the variable that may hold one. */
export const functionIn = (reader: Reader, value: Draft): Draft | undefined =>
  reader.referenced.get(value) ?? (holdsFunction(reader, value) ? value : undefined);
