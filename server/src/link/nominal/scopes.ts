/** What a name means in a chain of scopes: types, namespaces, and groups of imports. */
import { typeKey, type Term, type TermId } from '../../model/facts';
import { Key } from '../../model/nominal';
import { declaredIn, filesSharing, namespaceOf } from '../shared';
import type { Unit } from '../unit';
import { optionsOf, type Single } from '../values';
import { candidatesIn, membersOf, plainly } from './members';
import { namespaceMeanings } from './namespaces';
import { contentOf } from './types';
import type { Candidate, Typing } from './typing';

/** The namespaces and types that the file's project opens, in its manifest or in any of its files. */
function openedFor(typing: Typing, unit: Unit): Single[] {
  const { context } = typing;
  const sight = context.world.sightOf(unit);
  const files = filesSharing(context, namespaceOf(unit, ''), Key.Opened).filter(
    (it) => sight?.holds(it) ?? true,
  );
  const listed = (sight?.opens ?? []).flatMap((path): Single[] => {
    const start = path.lastIndexOf('.') + 1;
    const types = namespaceMeanings(typing, unit, path.slice(0, start), typeKey(path.slice(start)));
    return types.length > 0 ? types : [namespaceOf(unit, `${path}.`)];
  });
  return [...listed, ...declaredIn(context, files, '', Key.Opened)];
}

function ownersIn(typing: Typing, unit: Unit, id: TermId): readonly Single[] {
  const term = unit.term(id);
  if (term.op === 'global' && term.name === Key.Opened) return openedFor(typing, unit);
  return optionsOf(contentOf(typing, typing.context.evaluate(unit, id)));
}

/** The owners of one tier of a chain of scopes. Those of `all` are imported, and bring no inner namespaces. */
function inTier(typing: Typing, unit: Unit, id: TermId, key: string, writes: boolean): Candidate[] {
  const term = unit.term(id);
  if (term.op !== 'all')
    return ownersIn(typing, unit, id).flatMap((it) => membersOf(typing, unit, it, key, writes));
  let owners = typing.imported.get(term);
  if (!owners) {
    typing.imported.set(term, []);
    const all = term.args.flatMap((it) => ownersIn(typing, unit, it));
    const byIdentity = new Map(all.map((it) => [it.is === 'module' ? (it.prefix ?? it) : it, it]));
    typing.imported.set(term, (owners = [...byIdentity.values()]));
  }
  const found = owners.flatMap((it) => candidatesIn(typing, unit, it, key, writes));
  const entityOf = ({ meaning }: Candidate): unknown => (meaning.is === 'named' ? meaning.entity : meaning);
  return found.length > 1 ? [...new Map(found.map((it) => [entityOf(it), it])).values()] : found;
}

/** Whether it is a bare name: a member of the first of some scopes that has one. */
export const isBare = (unit: Unit, term: Term): boolean =>
  term.op === 'member' && unit.term(term.of).op === 'first';

/** The meanings of a name, in groups: a call means one of the first group that accepts its arguments. */
export function* groupsOf(typing: Typing, unit: Unit, id: TermId, writes = false): Generator<Candidate[]> {
  const term = unit.term(id);
  if (term.op === 'first') {
    for (const lookup of term.args) yield* groupsOf(typing, unit, lookup, writes);
  } else if (term.op === 'member') {
    const scopes = unit.term(term.of);
    for (const tier of scopes.op === 'first' ? scopes.args : [term.of]) {
      const found = inTier(typing, unit, tier, term.name, writes);
      if (found.length > 0) yield found;
    }
  } else if (term.op === 'global' && !typing.context.semantics.packages) {
    const found = membersOf(typing, unit, namespaceOf(unit, ''), term.name);
    if (found.length > 0) yield found;
  } else {
    const meanings = (term.op === 'either' ? term.args : [id])
      .flatMap((it) => optionsOf(typing.context.evaluate(unit, it)))
      .filter(({ is }) => is !== 'unknown' && is !== 'outside');
    if (meanings.length > 0) yield plainly(meanings);
  }
}
