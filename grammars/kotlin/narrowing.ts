/** Smart casts: what a condition tells of types where it holds, or fails. */
import type { Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { pathOf } from './names';
import type { Reader } from './reader';

/** From here to the end of the scope, `subject` has the type. */
export function narrow(reader: Reader, subject: SyntaxNode, type: Draft): void {
  const path = pathOf(subject);
  if (/^[\w.@]+$/.test(path)) reader.narrow(path, type);
  if (subject.type === 'this_expression') reader.open({ values: [reader.read(subject)] });
}

/** The condition must have been read. */
export function assume(reader: Reader, condition: SyntaxNode | undefined, holds: boolean): void {
  const [left, right] = condition?.children ?? [];
  if (!condition || !left) return;
  if (condition.type === 'is_expression') {
    const type = reader.testedTypes.get(condition);
    if (type && condition.has('is') === holds) narrow(reader, left, type);
  } else if (condition.type === 'parenthesized_expression') {
    assume(reader, left, holds);
  } else if (condition.type === 'unary_expression' && condition.has('!')) {
    assume(reader, left, !holds);
  } else if (condition.has(holds ? '&&' : '||')) {
    assume(reader, left, holds);
    assume(reader, right, holds);
  }
}
