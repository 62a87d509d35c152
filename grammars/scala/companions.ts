/** A type and the object of its name, which are always in one file. */
import { declared, instance, type DraftDeclaration } from '../../server/src/extract/draft';
import { Trait, typeKey } from '../../server/src/model/facts';
import { COMPANION, EXPORTED, SINGLETON } from '../../server/src/model/implicit';
import { CONSTRUCTOR, fieldKey } from '../jvm/packages';
import type { Reader } from './reader';

/** The `signature` of a case class, whose companion has its constructor as `apply`. */
export const CASE = 'case';

function pair(reader: Reader, object: DraftDeclaration, type: DraftDeclaration): void {
  const { facts } = reader;
  facts.addAlternative(type, COMPANION, declared(object));
  // The compiler looks in it for what is implicit.
  if (reader.holdImplicits.has(object)) object.traits |= Trait.Implicit;
  if (type.kind === 'enum') facts.addAlternative(object, EXPORTED, declared(type));
  const constructors = type.members?.get(CONSTRUCTOR);
  const isApplied = type.signature === CASE || (!object.members?.has('apply') && !object.bases);
  const [primary] = constructors?.op === 'either' ? constructors.args : [constructors];
  const applied = type.signature === CASE ? primary : constructors;
  if (isApplied && applied) facts.addAlternative(object, 'apply', applied);
}

/** Call it once all the container's members are declared. */
export function pairCompanions(reader: Reader, container: DraftDeclaration): void {
  const { facts } = reader;
  for (const [key, meaning] of [...(container.members ?? [])]) {
    const object = facts.declarationOf(meaning);
    if (object?.signature !== SINGLETON || key !== object.name) continue;
    const type = facts.declarationOf(container.members?.get(typeKey(key)));
    if (type && type !== object) pair(reader, object, type);
    if (container.kind === 'class' || container.members?.has(typeKey(`${key}$`))) continue;
    // Java names the object's own class with a dollar, and finds its methods as static ones of the class without.
    facts.addMember(container, typeKey(`${key}$`), meaning);
    if (!type) facts.addMember(container, typeKey(key), meaning);
    facts.addMember(object, fieldKey('MODULE$'), instance(meaning));
  }
}
