import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { PACKAGE_PRIVATE } from '../jvm/packages';
import type { Reader } from './reader';

export const hasModifier = (node: SyntaxNode, modifier: string): boolean =>
  node.childOfType('modifiers')?.has(modifier) ?? false;

/** Of a member of the class that is being read, or of a top-level type. */
export function traitsOf(reader: Reader, node: SyntaxNode): number {
  const modifiers = node.childOfType('modifiers')?.tokens ?? [];
  const isStatic = modifiers.includes('static') ? Trait.Static : 0;
  if (modifiers.includes('private')) return isStatic | Trait.Private;
  const isPublic =
    reader.isDynamic ||
    modifiers.includes('public') ||
    modifiers.includes('protected') ||
    reader.ownClass?.declaration.kind === 'interface';
  return isStatic | (isPublic ? Trait.Exported : PACKAGE_PRIVATE);
}
