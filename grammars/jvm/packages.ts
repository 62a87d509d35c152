/** Packages, imports and member keys, as all the languages of the JVM must write them to see each other. */
import type { FactsBuilder } from '../../server/src/extract/builder';
import { declared, member, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import { staticKey, Trait } from '../../server/src/model/facts';

/** A field, a method and a type may bear one name. Methods go by the plain name, and types by `typeKey`. */
export const fieldKey = staticKey;
export const CONSTRUCTOR = '<constructor>';

/** The traits of what only its own package, or its own module, can use. */
export const PACKAGE_PRIVATE = Trait.Private | Trait.Exported;

/** The package, or the class, at a path from the root. Nothing is looked up until a member is asked for. */
export const packageAt = (steps: readonly string[]): Draft => ({ op: 'global', name: `${steps.join('.')}.` });

/** What an import of the path `steps` binds. `keyOf` says in which name space its last step is. */
export const importedAs = (steps: readonly string[], keyOf: (name: string) => string): Draft =>
  member(packageAt(steps.slice(0, -1)), keyOf(steps.at(-1) ?? ''));

/** The container of the file's top-level declarations, whose members all files can find. */
export function declarePackage(facts: FactsBuilder, steps: readonly string[]): DraftDeclaration {
  facts.sharesMembers = true;
  return steps.reduce((outer, name) => {
    const known = facts.declarationOf(outer.members?.get(name));
    if (known?.kind === 'namespace') return known;
    const inner = facts.declare(name, 'namespace', 0, outer);
    facts.addMember(outer, name, declared(inner));
    return inner;
  }, facts.module);
}
