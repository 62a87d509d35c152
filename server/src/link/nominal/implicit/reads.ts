/** What a name means where it is read or written, and what it may mean when nothing in sight has it. */
import { plainName, Trait } from '../../../model/facts';
import { Sought } from '../../../model/implicit';
import { Conversion } from '../../../model/nominal';
import { each, either, FOREIGN, optionsOf, UNKNOWN, type Named, type Single, type Value } from '../../values';
import { standardConversion } from '../conversions';
import { inferredFor } from '../inference';
import { isDescribed } from '../library';
import { bestOf } from '../ranking';
import { parametersOf, resultOf } from '../signatures';
import { describing, ownTypeParameters } from '../supertypes';
import { bound, contentOf, givenTo, typeOf } from '../types';
import type { Applicant, Candidate, Typing } from '../typing';
import { asValue, isCapitalised, isFunction, runsUnwritten, says, type Query } from './meanings';
import { Search } from './search';

/** What stands before the dot: a package, a type or a value. */
export function ownersOf({ typing, unit, term }: Query): Single[] {
  const owners = optionsOf(contentOf(typing, typing.context.evaluate(unit, term.of)));
  return owners.map((it) => (it.is === 'nothing' || isFunction(it) ? UNKNOWN : asValue(it)));
}

export function unfound(query: Query, search: Search, owner: Single | undefined): Single {
  const outside: Single = { is: 'outside', name: search.outsideName };
  if (!owner)
    return (
      search.rootPackage() ??
      (isCapitalised(outside.name) || query.term.name !== outside.name
        ? outside
        : search.doubt === UNKNOWN
          ? UNKNOWN
          : FOREIGN)
    );
  if (query.term.name !== plainName(query.term.name) || owner.is === 'module') return outside;
  if (owner.is === 'unknown') return owner === FOREIGN ? FOREIGN : UNKNOWN;
  if (owner.is === 'outside' && isCapitalised(outside.name)) return outside;
  // A conversion that is not in sight can give any value a member.
  if (says(query, Sought.Uniform)) return FOREIGN;
  const isPlain =
    owner.is === 'builtin' && owner.name !== query.typing.rules.top && !!describing(query.typing, owner);
  return isPlain ? { is: 'unknown', why: 'absent' } : owner.is === 'outside' && !owner.on ? outside : FOREIGN;
}

/** Whether an extension could take the receiver after all: its type arguments, or a test of its type, may be missed. */
export function mayExtend(typing: Typing, { meaning, extended }: Candidate): boolean {
  if (extended?.is !== 'builtin' || extended.name === typing.rules.top || meaning.is !== 'named') return true;
  const wanted = parametersOf(typing, meaning)[0]?.type;
  return (
    wanted?.is === 'builtin' &&
    standardConversion(typing, { ...extended, args: [] }, { ...wanted, args: [] }) !== Conversion.No
  );
}

/** The extensions of a group that take their receiver, each with the type arguments that this tells. */
export function extending(typing: Typing, group: readonly Candidate[]): { found: Named[]; isSure: boolean } {
  const forms = group.flatMap(({ meaning: callee, distance, extended = UNKNOWN }): Applicant | [] => {
    const slots = callee.is === 'named' ? parametersOf(typing, callee).slice(0, 1) : [];
    if (callee.is !== 'named' || slots.length === 0) return [];
    return {
      callee,
      distance,
      values: [extended],
      slots,
      isExtension: true,
      isExpanded: false,
      usesDefaults: false,
      written: [],
    };
  });
  const best = bestOf(typing, forms, false);
  return {
    found: best.map(({ applicant }) => ({
      ...applicant.callee,
      bindings: bound(new Map([...givenTo(typing, applicant.callee), ...inferredFor(typing, applicant, 0)])),
    })),
    isSure: best.some(({ fits }) => (fits[0] ?? Conversion.No) >= Conversion.Yes),
  };
}

function meaningAfter(query: Query, owner: Single | undefined): Value {
  const { typing } = query;
  const search = new Search(query);
  const possible: Single[] = [];
  const refused: Single[] = [];
  for (const group of owner ? search.selected(owner) : search.bare()) {
    const [first] = group;
    if (!first) continue;
    const { found, isSure } = first.extended
      ? extending(typing, group)
      : { found: group.map(({ meaning }) => meaning), isSure: true };
    if (found.length === 0) refused.push(...group.flatMap((it) => (mayExtend(typing, it) ? it.meaning : [])));
    const run = says(query, Sought.Reference) ? [] : found.filter((it) => runsUnwritten(typing.context, it));
    possible.push(...(run.length > 0 ? run : found));
    if (isSure) return either(search.doubt ? [...possible, search.doubt] : possible);
  }
  const rest = unfound(query, search, owner);
  if (possible.length > 0 && possible.every((it) => it.is === 'named' && isDescribed(it.entity)))
    return either([...possible, rest]);
  const guesses = [...possible, ...refused].filter((it) => it.is === 'named' && !isDescribed(it.entity));
  return guesses.length > 0 ? either([...guesses, rest.is === 'unknown' ? rest : FOREIGN]) : rest;
}

/** What reading it gives: a method's result, or a singleton's instance. Variables stay named. */
export function valueGiven(query: Query, meaning: Single, written: readonly Value[] = []): Value {
  const { typing } = query;
  if (!isFunction(meaning))
    return meaning.is === 'unknown' && meaning.why === 'absent' ? FOREIGN : asValue(meaning);
  const isGetter =
    runsUnwritten(typing.context, meaning) ||
    (isDescribed(meaning.entity) && meaning.bindings && meaning.entity.has(Trait.Static));
  if (!isGetter) return meaning;
  const given = new Map(givenTo(typing, meaning));
  for (const [at, parameter] of ownTypeParameters(typing, meaning.entity).entries())
    given.set(parameter, written[at] ?? given.get(parameter) ?? UNKNOWN);
  return resultOf(typing, meaning, given);
}

export function meaningOf(query: Query): Value {
  const { typing, unit, term } = query;
  if (says(query, Sought.Value)) {
    const [named = 0, ...types] = term.args ?? [];
    const written = types.map((it) => typeOf(typing, unit, it));
    return each(typing.context.evaluate(unit, named), (it) => valueGiven(query, it, written));
  }
  return says(query, Sought.Bare)
    ? meaningAfter(query, undefined)
    : either(ownersOf(query).map((owner) => meaningAfter(query, owner)));
}
