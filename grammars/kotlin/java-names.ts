/** The names by which Java reaches Kotlin's members. */
import type { DraftDeclaration } from '../../server/src/extract/draft';
import { Trait } from '../../server/src/model/facts';
import { capitalised } from '../java/names';
import type { Modifiers } from './modifiers';
import type { Reader } from './reader';
const isFlag = (name: string): boolean => /^is\P{Ll}/u.test(name);

export const getterName = (name: string): string => (isFlag(name) ? name : `get${capitalised(name)}`);
export const setterName = (name: string): string => `set${isFlag(name) ? name.slice(2) : capitalised(name)}`;

/** Lists a member under `key` in the class where Java looks for it. `isListed`: its container has that key already. */
export function showToJava(
  reader: Reader,
  key: string,
  declaration: DraftDeclaration,
  modifiers: Modifiers,
  isListed: boolean,
): void {
  const { container } = reader.home;
  if (!container || (declaration.traits & (Trait.Private | Trait.Exported)) === Trait.Private) return;
  if (container.kind === 'namespace' || container.kind === 'module') {
    if (reader.facade) reader.define(key, declaration, reader.facade);
    return;
  }
  if (!isListed) reader.define(key, declaration);
  const isStatic =
    modifiers.has('const') ||
    (modifiers.annotated('JvmStatic') ?? modifiers.annotated('JvmField')) !== undefined;
  const host = reader.hosts.get(container);
  if (isStatic) declaration.traits |= Trait.Static;
  if (isStatic && host) reader.define(key, declaration, host);
}
