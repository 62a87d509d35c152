/** Attributes as they are written. */
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { nameOf } from './reader';
import { bareOf } from './types';

export interface Attribute {
  /** Without its namespace and its suffix. */
  name: string;
  node: SyntaxNode;
  /** All its arguments, named ones too. */
  list: readonly SyntaxNode[];
}

export function attributeAt(node: SyntaxNode): Attribute {
  const written = node.child('name');
  const last = written?.child('name') ?? written;
  const name = nameOf(last && bareOf(last)).replace(/(?<=.)Attribute$/, '');
  return { name, node, list: node.childOfType('attribute_argument_list')?.children ?? [] };
}

export const attributesOf = ({ children }: SyntaxNode): Attribute[] =>
  children.flatMap((list) =>
    list.type === 'attribute_list'
      ? list.children.filter(({ type }) => type === 'attribute').map(attributeAt)
      : [],
  );
