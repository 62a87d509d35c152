import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import type { Host } from './reader';

const NONE: ReadonlySet<string> = new Set();
/** Only its own assembly can use it, but from any file. */
export const INTERNAL = Trait.Private | Trait.Exported;

export function modifiersOf({ children }: SyntaxNode): ReadonlySet<string> {
  let found: Set<string> | undefined;
  for (const it of children) if (it.type === 'modifier') (found ??= new Set()).add(it.text);
  return found ?? NONE;
}

/** Whether code in other assemblies could name it, if they can name the type around it. */
export function isVisible(modifiers: ReadonlySet<string>, host: Host | undefined): boolean {
  if (modifiers.has('public')) return true;
  if (modifiers.has('private')) return false;
  return modifiers.has('protected') || (host?.declaration.kind === 'interface' && !modifiers.has('internal'));
}

export function accessOf(modifiers: ReadonlySet<string>, host: Host | undefined): number {
  if (isVisible(modifiers, host)) return 0;
  return !host || modifiers.has('internal') || modifiers.has('protected') ? INTERNAL : Trait.Private;
}
