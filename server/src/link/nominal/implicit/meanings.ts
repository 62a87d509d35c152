/** What one package, type or value has of a name. */
import { plainName, setterKey, staticKey, Trait, typeKey, type Term } from '../../../model/facts';
import { COMPANION, EXPORTED, SINGLETON, Sought } from '../../../model/implicit';
import type { Context } from '../../context';
import type { Unit } from '../../unit';
import { optionsOf, UNKNOWN, type Instance, type Named, type Single } from '../../values';
import { candidatesIn } from '../members';
import { innerNamespace, meaningsIn } from '../namespaces';
import { stepsOf } from '../supertypes';
import { contentOf, isType } from '../types';
import type { Candidate, Typing } from '../typing';

export type SoughtTerm = Term & { op: 'member'; at: number };
export const isSought = (term: Term): term is SoughtTerm => term.op === 'member' && term.at !== undefined;

/** One use of a name. */
export interface Query {
  typing: Typing;
  unit: Unit;
  term: SoughtTerm;
  how: 'call' | 'read' | 'write';
}

export const says = ({ term }: Query, flags: number): boolean => (term.at & flags) !== 0;
export const isCapitalised = (name: string): boolean => /^\p{Lu}/u.test(name);
export const isFunction = (it: Single): it is Named =>
  it.is === 'named' && it.entity.isFunction && !it.entity.isHolder;
export const namesType = (it: Single): it is Named => it.is === 'named' && isType(it.entity);
export const isExtension = ({ meaning }: Candidate): boolean =>
  meaning.is === 'named' && meaning.entity.has(Trait.TakesReceiver);

/** Whether it is a method that naming it, or assigning to its name, calls. */
export function runsUnwritten(context: Context, it: Single, writes = false): boolean {
  if (!isFunction(it)) return false;
  return writes || context.parametersOf(it.entity).length === Number(it.entity.has(Trait.TakesReceiver));
}

/** A singleton's instance. Anything else stays as it is. */
export const asValue = (it: Single): Single =>
  it.is === 'named' && it.entity.declaration.signature === SINGLETON
    ? { is: 'instance', entity: it.entity, exact: true }
    : it;

/** The companions of a type and of its bases. */
export function companionsOf(typing: Typing, type: Instance | Named): Instance[] {
  return stepsOf(typing, { is: 'instance', entity: type.entity })
    .flatMap(({ entity }) => (entity?.isSymbol ? meaningsIn(typing, entity, COMPANION) : []))
    .flatMap((it) => (it.is === 'named' ? { is: 'instance', entity: it.entity, exact: true } : []));
}

/** Of declarations that repeat each other in several files, the linked file is built with the nearest. */
function withoutRivals({ typing: { context }, unit: from }: Query, found: Candidate[]): Candidate[] {
  const { packages } = context.semantics;
  if (found.length < 2 || !packages?.nearest) return found;
  const all = found.flatMap(({ meaning }) => (meaning.is === 'named' ? meaning.entity : []));
  return found.filter(({ meaning }) => {
    if (meaning.is !== 'named') return true;
    const { declaration, unit, isFunction } = meaning.entity;
    const rivals = all.filter(
      (it) =>
        it.isFunction === isFunction && (!isFunction || it.declaration.signature === declaration.signature),
    );
    const files = [...new Set(rivals.map((it) => it.unit.absolutePath))];
    return files.length < 2 || !!packages.nearest?.(from.absolutePath, files).includes(unit.absolutePath);
  });
}

function under(query: Query, owner: Single, key: string): Candidate[] {
  const { typing, unit } = query;
  const found = candidatesIn(typing, unit, owner, key);
  if (owner.is !== 'module') return found;
  // A type that is only promised is the one which the linked file is built with.
  const importer = typing.context.unit;
  if (
    owner.importer !== importer &&
    found.some(({ meaning }) => namesType(meaning) && meaning.entity.has(Trait.Bodyless))
  )
    return candidatesIn(typing, unit, { ...owner, importer }, key);
  const isHidden = ({ meaning }: Candidate): boolean =>
    meaning.is === 'named' &&
    meaning.entity.unit !== unit &&
    meaning.entity.has(Trait.Private) &&
    !meaning.entity.has(Trait.Exported);
  return withoutRivals(
    query,
    found.filter((it) => !isHidden(it)),
  );
}

/** The methods that stand for a property in a language without properties. */
function accessorsIn(query: Query, owner: Single, name: string): Candidate[] {
  if (owner.is === 'module' || isCapitalised(name)) return [];
  const isFlag = /^is\p{Lu}/u.test(name);
  const stem = isFlag ? name.slice(2) : name.charAt(0).toUpperCase() + name.slice(1);
  const writes = query.how === 'write';
  // The property of `getURL` is `url`.
  const keys = [stem, stem.replace(/^\p{Lu}\p{Ll}*/u, (it) => it.toUpperCase())].map((it) =>
    writes ? `set${it}` : isFlag ? name : `get${it}`,
  );
  for (const key of new Set(keys)) {
    const found = under(query, owner, key).filter(
      ({ meaning }) =>
        isFunction(meaning) && meaning.entity.declaration.parameters?.length === Number(writes),
    );
    if (found.length > 0) return found.filter((it) => !isExtension(it));
  }
  return [];
}

/** The types that a value's name can stand for. Where types have names of their own, few can. */
function typesIn(query: Query, owner: Single, name: string): Candidate[] {
  const types = under(query, owner, typeKey(name));
  if (!says(query, Sought.Uniform)) return types;
  return types.filter(
    ({ meaning: it }) =>
      it.is === 'named' &&
      (it.entity.unit.language !== query.unit.language ||
        /^(?:class|enum)$/.test(it.entity.declaration.kind)),
  );
}

function valuesIn(query: Query, owner: Single, name: string): Candidate[] {
  const isUniform = says(query, Sought.Uniform);
  const key = isUniform ? name : staticKey(name);
  const setters = query.how === 'write' ? under(query, owner, setterKey(key)) : [];
  if (setters.length > 0) return setters;
  const found = under(query, owner, key);
  if (isUniform) {
    const values = found.length > 0 ? found : under(query, owner, staticKey(name));
    return values.length > 0 ? values : typesIn(query, owner, name);
  }
  const isField = ({ meaning }: Candidate): boolean =>
    meaning.is === 'named' &&
    meaning.entity.has(Trait.Private) &&
    meaning.entity.unit.language !== query.unit.language;
  if (!found.every(isField)) return found;
  const accessors = accessorsIn(query, owner, name);
  if (accessors.length + found.length > 0) return accessors.length > 0 ? accessors : found;
  return typesIn(query, owner, name);
}

function allIn(query: Query, owner: Single, name: string): Candidate[] {
  // Only other languages take a singleton's name for a type's.
  const isOwnType = ({ meaning }: Candidate): boolean =>
    !says(query, Sought.Uniform) ||
    asValue(meaning) === meaning ||
    (meaning.is === 'named' && meaning.entity.unit.language !== query.unit.language);
  if (name !== plainName(name)) return under(query, owner, name).filter(isOwnType);
  const namesFunctions = query.how === 'call' || says(query, Sought.Reference);
  if (!namesFunctions || says(query, Sought.Uniform)) return valuesIn(query, owner, name);
  const functions = under(query, owner, name);
  const types = isCapitalised(name) || functions.length === 0 ? under(query, owner, typeKey(name)) : [];
  return [...functions, ...types, ...under(query, owner, staticKey(name))];
}

function exportedBy(query: Query, owner: Single, name: string): Candidate[] {
  const found: Candidate[] = [];
  for (const { meaning } of owner.is === 'outside' ? [] : under(query, owner, EXPORTED)) {
    query.typing.context.nested(() => {
      for (const it of optionsOf(contentOf(query.typing, meaning)))
        found.push(...meaningsOn(query, asValue(it), name));
      return UNKNOWN;
    });
  }
  return found;
}

/** Extensions that `owner` declares are among them. */
export function meaningsOn(query: Query, owner: Single, name = query.term.name): Candidate[] {
  const found = allIn(query, owner, name);
  if (says(query, Sought.Uniform)) {
    if (found.length === 0) return exportedBy(query, owner, name);
    // A value hides the method that it implements.
    const [nearest] = found;
    if (nearest?.meaning.is === 'named' && nearest.meaning.entity.isHolder) found.length = 1;
  }
  if (owner.is !== 'named' || says(query, Sought.Reference)) return found;
  return found.filter(
    ({ meaning }) => meaning.is !== 'named' || isType(meaning.entity) || meaning.entity.has(Trait.Static),
  );
}

export function packageIn({ typing, unit, term }: Query, owner: Single): Candidate[] {
  const inner = owner.is === 'module' ? innerNamespace(typing, unit, owner, term.name) : undefined;
  return inner ? [{ meaning: inner, distance: 0 }] : [];
}
