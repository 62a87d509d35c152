import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Label } from '../../server/src/model/nominal';
import type { Passed } from '../common/sought/calls';
import { nameOf } from '../common/sought/reader';
import { readExpression } from './lambdas';
import type { Reader } from './reader';

function passing(reader: Reader, argument: SyntaxNode): Passed {
  const [left, right] = argument.children;
  const isNamed = argument.type === 'assignment_expression' && left?.type === 'identifier';
  const node = (isNamed && right) || argument;
  const spreads = /^(?:ascription|postfix)_expression$/.test(node.type) && node.text.endsWith('*');
  const label = isNamed ? nameOf(left) : spreads ? Label.Spread : undefined;
  return { node, label, read: (expected) => readExpression(reader, spreads ? node.first : node, expected) };
}

/** The arguments in brackets, or the one that a block or an operand is. */
export function passedIn(reader: Reader, list: SyntaxNode | undefined): Passed[] {
  if (!list || list.type === 'unit') return [];
  const isListed = list.type === 'arguments' || list.type === 'tuple_expression';
  return isListed
    ? list.children.map((it) => passing(reader, it))
    : [{ node: list, read: (expected) => reader.read(list, expected) }];
}
