/** What a call runs when its receiver, its being an extension's, or its method's name is left unwritten. */
import type { Term } from '../../../model/facts';
import { Asked, Sought } from '../../../model/implicit';
import { Conversion } from '../../../model/nominal';
import { FOREIGN, optionsOf, type Named, type Single } from '../../values';
import { isDescribed } from '../library';
import { saysOverride } from '../members';
import { bestOf } from '../ranking';
import { isOpaque, stepsOf } from '../supertypes';
import { contentOf, isKnown, outsideType, typeOf } from '../types';
import type { Applicant, Candidate, Choice, Typing } from '../typing';
import { Attempt } from './attempt';
import { isCapitalised, isFunction, says, type Query } from './meanings';
import { ownersOf, unfound } from './reads';
import { Search } from './search';

const OUTSIDE: Single = { is: 'outside', name: '' };

const isConstructor = ({ callee }: Applicant): boolean => callee.entity.declaration.kind === 'constructor';

/** Whether its receiver has a base that is not described, and so may have other overloads. */
const hasOutsideBase = (typing: Typing, { receiver }: Named): boolean =>
  !!receiver && stepsOf(typing, receiver).some(isOpaque);

/** Why a group that may accept the arguments may still lose to a member of an outside type. */
function doubtAbout(
  { query: { typing, term }, applicants }: Attempt,
  group: readonly Candidate[],
): Single | undefined {
  const own = group.flatMap(({ meaning }) =>
    isFunction(meaning) && !isDescribed(meaning.entity) ? meaning : [],
  );
  const isCommon = typing.context.semantics.commonMethods.has(term.name);
  const extended = group[0]?.extended;
  if (!extended)
    return isCommon && own.some((it) => !saysOverride(it.entity) && hasOutsideBase(typing, it))
      ? FOREIGN
      : undefined;
  if (own.length === 0 || stepsOf(typing, extended).every(({ type }) => type.is === 'instance'))
    return undefined;
  const extensions = bestOf(
    typing,
    applicants.filter((it) => it.isExtension),
    false,
  );
  return isCommon || !extensions.some(({ fits: [fit = Conversion.No] }) => fit >= Conversion.Yes)
    ? FOREIGN
    : undefined;
}

/** A refused constructor stands for its class. */
function asCalled(it: Single): Single {
  const type =
    it.is === 'named' && it.entity.declaration.kind === 'constructor' ? it.entity.parent : undefined;
  return type ? { is: 'named', entity: type } : it;
}

/** Code that compiles calls something, so one of the refusals may be a mistake. */
function giveUp(attempt: Attempt, search: Search, owner: Single | undefined): void {
  const { query, others } = attempt;
  const unused = owner ? [] : [...search.extensions()].flat().map((it) => it.meaning);
  const refused = [...attempt.refused.splice(0), ...unused].filter(
    (it) => it.is === 'named' && !isDescribed(it.entity),
  );
  if (says(query, Sought.Operator)) return;
  const rest = unfound(query, search, owner);
  if (refused.length > 0) others.push(...refused.map(asCalled), rest.is === 'unknown' ? rest : FOREIGN);
  else if (rest.is === 'outside' && isCapitalised(rest.name) && !owner)
    attempt.made = outsideType(rest.name, attempt.given.written);
  else others.push(rest.is === 'module' || (rest.is === 'unknown' && rest.why === 'absent') ? OUTSIDE : rest);
}

/** What is left when no function accepts the arguments. Gives a reason to doubt it. */
function tryLastResorts(attempt: Attempt): Single | undefined {
  const { typing } = attempt.query;
  let isDoubtful = attempt.acceptMistyped().some(({ callee }) => hasOutsideBase(typing, callee));
  for (const holder of attempt.untyped.splice(0)) {
    const content = optionsOf(contentOf(typing, holder));
    for (const value of content) attempt.invoke(value, holder);
    isDoubtful ||= content.some(({ is }) => is === 'unknown');
  }
  return isDoubtful ? FOREIGN : undefined;
}

/** Looks the name up after `owner`, or in the scopes around it. */
function seek(attempt: Attempt, owner: Single | undefined): void {
  const { query, applicants } = attempt;
  if (says(query, Sought.Operator) && owner && !isKnown(owner) && owner.is !== 'all' && owner.is !== 'named')
    return;
  const search = new Search(query);
  const [start, before] = [applicants.length, attempt.count];
  let doubt: Single | undefined;
  for (const group of owner ? search.selected(owner) : search.bare()) {
    if (group.length === 0) continue;
    const { count } = attempt;
    const isSettled = attempt.tryGroup(group);
    if (attempt.count > count)
      doubt = search.doubt ?? doubt ?? (isSettled ? undefined : doubtAbout(attempt, group));
    if (isSettled || (says(query, Sought.Uniform) && (!owner || attempt.count > count))) break;
  }
  if (attempt.count === before) {
    if (attempt.made) return;
    doubt = tryLastResorts(attempt) ?? search.doubt;
  }
  if (attempt.count === before) giveUp(attempt, search, owner);
  else if (doubt) attempt.others.push(doubt);
  if (owner && applicants[start]?.isExtension === false && !says(query, Sought.Present | Sought.Uniform))
    attempt.among(search.extensionsOfNull(owner).filter(({ meaning }) => isFunction(meaning)));
}

/** Constructors stand for their classes. Only a call that surely makes one class has `made`. */
function outcomeOf({ applicants, others, through, made }: Attempt): Choice {
  const types = [
    ...new Set(applicants.filter(isConstructor).flatMap(({ callee }) => callee.entity.parent ?? [])),
  ];
  const [entity] = types;
  if (entity && types.length === 1 && others.length === 0 && applicants.every(isConstructor))
    return { applicants, others, through, made: { is: 'instance', entity } };
  if (made && applicants.length + others.length === 0)
    return { applicants, others: made.is === 'instance' ? [] : [OUTSIDE], through, made };
  const classes = types.map((type): Single => {
    const constructors = applicants
      .map(({ callee }) => callee.entity)
      .filter(({ parent }) => parent === type);
    return { is: 'named', entity: type, constructors };
  });
  if (made?.is === 'instance') classes.push({ is: 'named', entity: made.entity });
  const callees = applicants.filter((it) => !isConstructor(it));
  const rest = [...classes, ...others];
  return { applicants: callees, others: callees.length + rest.length > 0 ? rest : [FOREIGN], through };
}

export function implicitChoice(query: Query, { args, at = 0, name }: Term & { op: 'chosen' }): Choice {
  const { typing, unit, term } = query;
  const all = args.map((it) => typeOf(typing, unit, it));
  const values = all.slice(0, all.length - at);
  const labels = name?.split(',') ?? [];
  const written = all.slice(values.length);
  const attempt = new Attempt(query, { values, labels: values.map((_, it) => labels[it] ?? ''), written });
  if (term.name === Asked.Itself) for (const value of ownersOf(query)) attempt.invoke(value);
  else if (says(query, Sought.Bare)) seek(attempt, undefined);
  else for (const owner of ownersOf(query)) seek(attempt, owner);
  return outcomeOf(attempt);
}
