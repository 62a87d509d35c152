import type { Draft, DraftDeclaration } from '../../server/src/extract/draft';
import { declared } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { operate } from '../common/sought/calls';
import { nameOf } from '../common/sought/reader';
import type { Reader } from './reader';
import { isType } from './types';

/** Declares a local that has the value, or one for each of the value's components. Gives what holds the whole. */
export function declareVariables(
  reader: Reader,
  node: SyntaxNode,
  kind: 'variable' | 'parameter',
  value: Draft | undefined,
  type = reader.optionalType(node.children.find(isType)),
): DraftDeclaration {
  const name = node.childOfType('identifier');
  const whole = reader.declareLocal(name ? nameOf(name) : '', kind);
  whole.type = type;
  whole.values = value && [value];
  if (node.type !== 'multi_variable_declaration') return whole;
  for (const [at, part] of node.children.entries())
    if (part.text !== '_')
      declareVariables(
        reader,
        part,
        'variable',
        operate(reader, declared(whole), `component${at + 1}`, part),
      );
  return whole;
}
