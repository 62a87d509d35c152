import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Label } from '../../server/src/model/nominal';
import type { Passed } from '../common/sought/calls';
import { nameOf } from '../common/sought/reader';
import type { Reader } from './reader';

/** The arguments between the brackets of a call. */
export function passedIn(reader: Reader, call: SyntaxNode): Passed[] {
  return (call.childOfType('value_arguments')?.children ?? []).map((argument) => {
    const node = argument.children.at(-1);
    const spreads = argument.has('*') || node?.type === 'spread_expression';
    const name = argument.has('=') && argument.first ? nameOf(argument.first) : undefined;
    return {
      node,
      label: name ?? (spreads ? Label.Spread : undefined),
      read: (expected) => reader.read(node, expected),
    };
  });
}
