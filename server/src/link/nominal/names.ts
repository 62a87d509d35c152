/** What a name means where it is not called, and what it may mean when the workspace does not have it. */
import { plainName, Trait, typeKey, type Term, type TermId } from '../../model/facts';
import { Conversion, PARTIAL } from '../../model/nominal';
import { unboundName } from '../packages';
import type { Unit } from '../unit';
import { each, either, FOREIGN, optionsOf, UNKNOWN, type Single, type Value } from '../values';
import { formsOf } from './applicants';
import { membersOf } from './members';
import { bestOf } from './ranking';
import { groupsOf, isBare } from './scopes';
import { isOpaque, stepsOf } from './supertypes';
import { bound, contentOf, givenTo, isKnown, isType, typeOf } from './types';
import type { Candidate, Typing } from './typing';

type Member = Term & { op: 'member' };

/** Without the number of its type parameters. */
const outsideName = (key: string): Single => ({ is: 'outside', name: plainName(key).replace(/`\d+$/, '') });

const holdsOwnType = (type: Value): boolean =>
  type.is === 'instance' || (type.is === 'builtin' && type.args.some(holdsOwnType));

/** Outside code may hand back what it was given, so the workspace's members of that name stay possible. */
function unfoundIn(owner: Single, key: string): Value {
  if (owner.is === 'module' || (owner.is === 'outside' && !owner.on) || key.startsWith(typeKey('')))
    return outsideName(key);
  if (owner.is === 'unknown' && owner.why === 'module') return { is: 'unknown', why: 'export' };
  if (owner.is === 'unknown') return owner.why === 'foreign' ? FOREIGN : UNKNOWN;
  return owner.is === 'builtin' && !holdsOwnType(owner)
    ? { is: 'outside', name: plainName(key), on: owner }
    : FOREIGN;
}

/** Which type each of them extends is not known. */
function staticExtensions(typing: Typing, unit: Unit, { args = [] }: Member): Single[] {
  if (typing.context.semantics.packages) return [];
  return args
    .flatMap((lookup) => [...groupsOf(typing, unit, lookup)].flat())
    .flatMap(({ meaning: it }) => (it.is === 'named' && !it.entity.has(Trait.TakesReceiver) ? it : []));
}

export function unfound(typing: Typing, unit: Unit, term: Term): Value {
  if (term.op === 'guarded') return unfound(typing, unit, unit.term(term.of));
  if (term.op === 'first') return unfound(typing, unit, unit.term(term.args.at(-1) ?? 0));
  if (term.op === 'global' && typing.context.semantics.packages)
    return unboundName(typing.context, unit, term.name);
  if (term.op === 'global' || (term.op === 'member' && isBare(unit, term))) return outsideName(term.name);
  if (term.op !== 'member') return UNKNOWN;
  const owner = contentOf(typing, typing.context.evaluate(unit, term.of));
  const missing = each(owner, (it) => unfoundIn(it, term.name));
  const added =
    owner.is === 'named' || owner.is === 'outside' || owner.is === 'builtin'
      ? staticExtensions(typing, unit, term)
      : [];
  return added.length > 0 ? either([...added, FOREIGN]) : missing;
}

/** Whether the receiver may have members that are not in the workspace's source. */
export function mayHaveUnseen(typing: Typing, unit: Unit, term: Member): boolean {
  const scopes = unit.term(term.of);
  const receiver = typeOf(typing, unit, scopes.op === 'first' ? scopes.args[0] : term.of);
  return stepsOf(
    typing,
    receiver.is === 'named' ? { is: 'instance', entity: receiver.entity } : receiver,
  ).some((it) => isOpaque(it) || it.type.is === 'builtin' || it.entity?.declaration.signature === PARTIAL);
}

/** The functions and properties that may extend the receiver, in groups, nearest first. */
export function* extensionsFor(typing: Typing, unit: Unit, term: Member): Generator<Candidate[]> {
  if (!term.args) return;
  const owner = contentOf(typing, typing.context.evaluate(unit, term.of));
  if (owner.is === 'module' || (owner.is === 'named' && isType(owner.entity))) return;
  const extended = typeOf(typing, unit, term.of);
  for (const lookup of term.args) {
    for (const group of groupsOf(typing, unit, lookup)) {
      const extensions = group.filter(
        ({ meaning }) => meaning.is === 'named' && meaning.entity.has(Trait.TakesReceiver),
      );
      if (extensions.length > 0) yield extensions.map((it) => ({ ...it, extended }));
    }
  }
}

function extensionMember(typing: Typing, unit: Unit, term: Member): Value | undefined {
  for (const group of extensionsFor(typing, unit, term)) {
    const callees = group.flatMap((it) =>
      it.meaning.is === 'named' && !it.meaning.entity.isHolder ? it.meaning : [],
    );
    const forms = group.flatMap((it) =>
      it.meaning.is === 'named' && it.meaning.entity.isHolder
        ? formsOf(typing, it.meaning, it, { values: [], labels: [], written: [] })
        : [],
    );
    const best = bestOf(typing, forms, false);
    const found = best.map(({ applicant: { callee }, inferred }): Single => ({
      ...callee,
      bindings: bound(new Map([...givenTo(typing, callee), ...inferred])),
    }));
    const isSure = best.some(({ fits }) => (fits[0] ?? Conversion.No) >= Conversion.Yes);
    if (found.length > 0)
      return either(isSure && isKnown(group[0]?.extended ?? UNKNOWN) ? found : [...found, FOREIGN]);
    if (callees.length > 0) return either([...callees, FOREIGN]);
  }
  return undefined;
}

const meaningsOf = (group: readonly Candidate[]): Value => either(group.map(({ meaning }) => meaning));

export function meaningAt(typing: Typing, unit: Unit, id: TermId, writes = false): Value {
  const term = unit.term(id);
  for (const group of groupsOf(typing, unit, id, writes)) {
    const owner = term.op === 'member' && !isBare(unit, term) ? typeOf(typing, unit, term.of) : undefined;
    const isOpen =
      owner && optionsOf(owner).length > 1 && optionsOf(owner).some(({ is }) => is === 'unknown');
    return isOpen ? either([meaningsOf(group), UNKNOWN]) : meaningsOf(group);
  }
  return (
    (term.op === 'member' ? extensionMember(typing, unit, term) : undefined) ?? unfound(typing, unit, term)
  );
}

export function memberOf(typing: Typing, value: Value, key: string, writes: boolean): Value {
  return each(contentOf(typing, value), (owner) => {
    const found = membersOf(typing, typing.context.unit, owner, key, writes);
    return found.length > 0 ? meaningsOf(found) : unfoundIn(owner, key);
  });
}
