/**
 * What other files can learn from a file, as keyed hashes. Linking records the files that it touched and the keys
 * that it read, found or not. A file is linked again when it touched a changed file and read a changed key.
 */
import { rankIn } from '../common/collections';
import type { TermId, TermParts } from '../model/facts';
import { hashNumbers, hashText, mix } from '../model/hash';
import { crossingSurface } from './crossings/surface';
import type { Entity, Unit } from './unit';

export const memberKey = (key: string): number => hashText(key, 1);
export const allMembersKey = (container: Entity): number => mix(container.key, 2);
export const importKey = (specifier: string): number => hashText(specifier, 3);
/** Read in no file in particular: whether some package has a submodule of this name. */
export const submoduleKey = (name: string): number => hashText(name, 4);
/** Read in no file in particular: which folders are packages. */
export const FOLDERS_KEY = 5;
/** Read in no file in particular: which files share this name. */
export const sharedKey = (name: string): number => hashText(name, 6);
/** Which files a file imports. */
export const INCLUDES_KEY = 7;

function termHasher(unit: Unit): (id: TermId | undefined) => number {
  const hashes: number[] = [];
  // A term comes after its parts, so one pass does it, without recursion.
  for (const term of unit.facts.terms) {
    const { op, of, args, name, at }: TermParts<TermId> = term;
    let hash = hashText(name ?? '', hashText(op));
    if (term.op === 'declared') hash = mix(hash, unit.entity(term.at).key);
    else if (term.op === 'module') hash = hashText(unit.facts.imports[term.at]?.join() ?? '', hash);
    else hash = mix(mix(hash, at ?? -2), of === undefined ? 0 : (hashes[of] ?? 0));
    hashes.push(
      hashNumbers(
        args?.map((arg) => hashes[arg] ?? 0),
        hash,
      ),
    );
  }
  return (id) => (id === undefined ? 0 : (hashes[id] ?? 0));
}

function surfaceOf(unit: Unit | undefined): Map<number, number> {
  const surface = new Map<number, number>();
  if (!unit) return surface;
  const add = (key: number, hash: number): void =>
    void surface.set(key, ((surface.get(key) ?? 0) + hash) | 0);
  const hashOf = termHasher(unit);
  const keyOf = (index: number): number => unit.entity(index).key;
  for (const entity of unit.entities) {
    const { kind, traits, type, returns, parameters, overloads, members, ...rest } = entity.declaration;
    const lists = [rest.values, rest.contents, rest.typeParameters, rest.results, rest.bases, rest.conforms];
    let hash = hashNumbers(
      [traits, entity.ordinal, hashOf(type), hashOf(returns)],
      hashText(kind + entity.qualifiedName + entity.suffix + (rest.signature ?? '')),
    );
    for (const list of lists) hash = hashNumbers(list?.map(hashOf), hash);
    // Checking a call's arguments reads the function alone.
    for (const index of parameters ?? []) hash = mix(hash, unit.entity(index).declaration.traits);
    hash = mix(hash, rest.byPosition ?? 0);
    add(entity.key, hashNumbers(overloads?.map(keyOf), hashNumbers(parameters?.map(keyOf), hash)));
    for (const [key, meaning] of members ?? []) {
      add(memberKey(key), mix(entity.key, hashOf(meaning)));
      add(allMembersKey(entity), hashText(key));
    }
  }
  for (const [on, hash] of crossingSurface(unit, hashOf))
    add(typeof on === 'string' ? memberKey(on) : on, hash);
  const { publicNames, errorLines } = unit.facts;
  add(unit.entity(0).key, hashText(publicNames?.join() ?? '*', errorLines.length > 0 ? 1 : 2));
  return surface;
}

/** The keys whose meaning differs between two versions of a file. A skipped or absent file is undefined. */
export function changedKeys(before: Unit | undefined, after: Unit | undefined): number[] {
  const [old, current] = [surfaceOf(before), surfaceOf(after)];
  return [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key));
}

export function hasRead(reads: Int32Array, key: number): boolean {
  return reads[rankIn(reads, key)] === key;
}
