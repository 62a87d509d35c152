/** What a call runs when its receiver, its being an extension's, or its method's name is left unwritten. */
import { Trait, type Term } from '../../../model/facts';
import { Asked, Sought } from '../../../model/implicit';
import { Conversion, FUNCTION_WITH_RECEIVER, Label } from '../../../model/nominal';
import {
  FOREIGN,
  optionsOf,
  UNKNOWN,
  type Builtin,
  type Instance,
  type Named,
  type Single,
} from '../../values';
import { formsOf, type Arguments } from '../applicants';
import { conversion, worst } from '../conversions';
import { isDescribed } from '../library';
import { candidatesIn, saysOverride } from '../members';
import { bestOf, isSure, type Ranked } from '../ranking';
import { isFunctionType, isOpaque, stepsOf } from '../supertypes';
import { contentOf, isKnown, outsideType, typeOf } from '../types';
import type { Applicant, Candidate, Choice } from '../typing';
import {
  asValue,
  companionsOf,
  isCapitalised,
  isExtension,
  isFunction,
  namesType,
  says,
  type Query,
} from './meanings';
import { extending, mayExtend, ownersOf, unfound, valueGiven } from './reads';
import { Search } from './search';

const isConstructor = ({ callee }: Applicant): boolean => callee.entity.declaration.kind === 'constructor';

function isUntyped(it: Single): boolean {
  if (it.is !== 'named' || !it.entity.isHolder) return false;
  const { unit, declaration } = it.entity;
  const isLambda = unit.term(declaration.values?.[0] ?? 0).op === 'declared';
  return (
    (declaration.type ?? declaration.returns) === undefined && !isLambda && declaration.kind !== 'parameter'
  );
}

class Call {
  readonly applicants: Applicant[] = [];
  readonly others: Single[] = [];
  readonly through: Single[] = [];
  made: Single | undefined;
  private refused: Single[] = [];
  /** The nearest overloads that take so many arguments, but of other types. */
  private mistyped: Applicant[] = [];
  /** Variables that bear the name, and count only if no function does: `val page = page()` needs the call's result. */
  private readonly untyped: Single[] = [];

  constructor(
    private readonly query: Query,
    private readonly given: Arguments,
  ) {}

  /** Looks the name up after `owner`, or in the scopes around it. */
  seek(owner: Single | undefined): void {
    const { query, applicants, others } = this;
    if (
      says(query, Sought.Operator) &&
      owner &&
      !isKnown(owner) &&
      owner.is !== 'all' &&
      owner.is !== 'named'
    )
      return;
    const search = new Search(query);
    const [start, before] = [applicants.length, applicants.length + others.length];
    let isSettled = false;
    let doubt: Single | undefined;
    for (const group of owner ? search.selected(owner) : search.bare()) {
      if (group.length === 0) continue;
      const count = applicants.length + others.length;
      isSettled = this.tryGroup(group);
      if (applicants.length + others.length > count)
        doubt = search.doubt ?? doubt ?? this.doubtAbout(group, isSettled);
      if (isSettled || (says(query, Sought.Uniform) && (!owner || applicants.length + others.length > count)))
        break;
    }
    if (this.made && applicants.length + others.length === before) return;
    const mistyped = this.mistyped.splice(0);
    // Where any value may be converted, nothing else that the name could mean is in sight.
    if (
      applicants.length + others.length === before &&
      says(query, Sought.Uniform) &&
      !says(query, Sought.Operator)
    ) {
      applicants.push(...mistyped.filter(({ callee }) => !isDescribed(callee.entity)));
      if (mistyped.some(({ callee }) => this.mayHaveUnseenOverloads(callee))) doubt = FOREIGN;
    }
    const holders = this.untyped.splice(0);
    for (const holder of applicants.length + others.length === before ? holders : []) {
      const content = optionsOf(contentOf(query.typing, holder));
      for (const value of content) this.invoke(value, holder);
      if (content.some(({ is }) => is === 'unknown')) doubt = FOREIGN;
    }
    if (applicants.length + others.length === before) this.giveUp(search, owner);
    else if (doubt) others.push(doubt);
    if (
      owner &&
      isKnown(owner) &&
      applicants[start]?.isExtension === false &&
      !says(query, Sought.Present | Sought.Uniform)
    )
      this.among(search.extensionsOfNull(owner).filter(({ meaning }) => isFunction(meaning)));
  }

  /** Calls a value: a function, or something with the method that calls stand for. True if that surely is it. */
  invoke(source: Single, holder?: Single): boolean {
    const { typing, term } = this.query;
    const value = namesType(source) ? companionsOf(typing, source)[0] : source;
    if (!value) return false;
    const fit = isFunctionType(value) && holder ? this.fitTo(value) : Conversion.Yes;
    if (holder && fit === Conversion.No) {
      this.refused.push(holder);
      return false;
    }
    if (!isKnown(value) || isFunctionType(value)) {
      this.others.push(holder?.is === 'named' && holder.entity.isHolder ? holder : value);
      if (holder && isFunction(holder)) this.through.push(holder);
      return fit >= Conversion.Yes;
    }
    const [name = ''] = typing.context.semantics.protocol.call ?? [];
    const search = new Search({ ...this.query, term: { ...term, name } });
    const count = this.applicants.length;
    let isSettled = false;
    for (const group of search.selected(value)) {
      isSettled = this.among(group.filter(({ meaning }) => isFunction(meaning))).some(isSure);
      if (isSettled) break;
    }
    const isUnseen =
      this.applicants.length === count &&
      stepsOf(typing, value).some((it) => isOpaque(it) || isFunctionType(it.type));
    // Where functions and values share no names, a value that is not known to be callable hides no function.
    const isCalled = this.applicants.length > count || (isUnseen && says(this.query, Sought.Uniform));
    if (isUnseen && isCalled) this.others.push(FOREIGN);
    if (holder && isCalled) this.through.push(holder);
    else if (holder) this.refused.push(holder);
    return isSettled;
  }

  /** How well the arguments suit a function's type. Its receiver, if it has one, may be among them. */
  private fitTo({ name, args }: Builtin): Conversion {
    const { values, labels } = this.given;
    if (says(this.query, Sought.Uniform)) return Conversion.Yes;
    const skipped = args.length - values.length;
    const isNamed = labels.some((it) => it !== '' && it !== Label.Trailing);
    if (isNamed || (skipped !== 1 && !(skipped === 2 && name === FUNCTION_WITH_RECEIVER)))
      return Conversion.No;
    return worst(values.map((it, at) => conversion(this.query.typing, it, args[at + skipped] ?? UNKNOWN)));
  }

  private among(group: readonly Candidate[]): Ranked[] {
    const { typing } = this.query;
    const forms = group.flatMap((it) =>
      it.meaning.is === 'named' ? formsOf(typing, it.meaning, it, this.given) : [],
    );
    // A collection goes to a rest parameter only by name, or spread.
    const isWhole = this.given.labels.some((it) => it !== '' && it !== Label.Trailing);
    const hasRest = ({ callee }: Applicant): boolean =>
      typing.context.parametersOf(callee.entity).some((it) => it.has(Trait.Rest));
    const best = bestOf(
      typing,
      forms.filter((it) => it.isExpanded || isWhole || !hasRest(it)),
      false,
    );
    // An extension that may take a nearer receiver is not tried again on those further out.
    const isNew = ({ callee, isExtension }: Applicant): boolean =>
      !isExtension ||
      !says(this.query, Sought.Bare) ||
      !this.applicants.some((it) => it.callee.entity === callee.entity);
    this.applicants.push(...best.map(({ applicant }) => applicant).filter(isNew));
    if (best.length === 0 && this.mistyped.length === 0)
      this.mistyped = forms.filter((it) => !it.isExtension && (it.isExpanded || !hasRest(it)));
    if (best.length === 0)
      this.refused.push(...group.flatMap((it) => (mayExtend(typing, it) ? it.meaning : [])));
    return best;
  }

  private tryGroup(group: readonly Candidate[]): boolean {
    const { typing } = this.query;
    const isUniform = says(this.query, Sought.Uniform);
    const takesArguments = ({ meaning }: Candidate): boolean =>
      isFunction(meaning) && !(isUniform && meaning.entity.has(Trait.Getter) && this.given.values.length > 0);
    const constructors = group.flatMap(({ meaning }) => this.constructorsOf(meaning));
    const count = this.applicants.length;
    const best = this.among([...group.filter(takesArguments), ...constructors]);
    if (best.some(isSure)) return true;
    let isSettled = false;
    for (const candidate of group.filter((it) => !takesArguments(it))) {
      const { meaning } = candidate;
      if (namesType(meaning) && this.isMadeAsIs(meaning, constructors) && this.applicants.length === count)
        return true;
      if (!isUniform && !candidate.extended && isUntyped(meaning)) {
        this.untyped.push(meaning);
        continue;
      }
      // A function type with a receiver is called as an extension is.
      const reached = isExtension(candidate) ? extending(typing, [candidate]).found : [meaning];
      for (const holder of best.length > 0 && !namesType(meaning) ? [] : reached) {
        for (const value of optionsOf(contentOf(typing, valueGiven(this.query, holder))))
          isSettled = this.invoke(value.is === 'nothing' ? UNKNOWN : value, holder) || isSettled;
      }
    }
    return isSettled;
  }

  private constructorsOf(type: Single): Candidate[] {
    const { typing, unit } = this.query;
    const [key = ''] = typing.context.semantics.constructors;
    if (!namesType(type) || asValue(type) !== type) return [];
    const { kind, type: aliased } = type.entity.declaration;
    const made =
      kind === 'type'
        ? typeOf(typing, type.entity.unit, aliased)
        : ({ is: 'instance', entity: type.entity } as const);
    return made.is === 'instance'
      ? candidatesIn(typing, unit, { is: 'instance', entity: made.entity }, key)
      : [];
  }

  /** A class without a written constructor, or an interface that wraps a function. */
  private isMadeAsIs(type: Named, constructors: readonly Candidate[]): boolean {
    const { typing } = this.query;
    const { kind } = type.entity.declaration;
    if (constructors.length > 0 || asValue(type) !== type) return false;
    const [companion] = companionsOf(typing, type);
    const [call = ''] = typing.context.semantics.protocol.call ?? [];
    if (kind !== 'class' && companion && candidatesIn(typing, this.query.unit, companion, call).length > 0)
      return false;
    if (kind === 'interface' && this.given.values.length !== 1) return false;
    this.made = kind === 'type' ? FOREIGN : { is: 'instance', entity: type.entity };
    return true;
  }

  private mayHaveUnseenOverloads({ receiver }: Named): boolean {
    return !!receiver && stepsOf(this.query.typing, receiver).some(({ type }) => type.is !== 'instance');
  }

  /** An extension counts only if the receiver has no such member, which an outside type does not show. */
  private doubtAbout(group: readonly Candidate[], isSettled: boolean): Single | undefined {
    const { typing, term } = this.query;
    const extended = group[0]?.extended;
    // An outside base that has the name at all may have a better overload of it.
    const isShared = ({ meaning }: Candidate): boolean =>
      isFunction(meaning) &&
      !isDescribed(meaning.entity) &&
      typing.context.semantics.commonMethods.has(term.name) &&
      !saysOverride(meaning.entity) &&
      this.mayHaveUnseenOverloads(meaning);
    if (!extended && !isSettled && group.some(isShared)) return FOREIGN;
    if (
      !extended ||
      isSettled ||
      group.every(({ meaning }) => meaning.is === 'named' && isDescribed(meaning.entity))
    )
      return undefined;
    const isOutside = stepsOf(typing, extended).some(({ type }) => type.is !== 'instance');
    const mayRefuse = !bestOf(
      typing,
      this.applicants.filter((it) => it.isExtension),
      false,
    ).some(({ fits }) => (fits[0] ?? 0) >= Conversion.Yes);
    return isOutside && (mayRefuse || typing.context.semantics.commonMethods.has(term.name))
      ? FOREIGN
      : undefined;
  }

  /** Code that compiles calls something, so one of the refusals may be a mistake. */
  private giveUp(search: Search, owner: Single | undefined): void {
    const { query } = this;
    const unused =
      owner || !says(query, Sought.Bare) ? [] : [...search.extensions()].flat().map((it) => it.meaning);
    const refused = [...this.refused, ...unused].filter((it) => it.is === 'named' && !isDescribed(it.entity));
    const rest = unfound(query, search, owner);
    this.refused = [];
    if (says(query, Sought.Operator)) return;
    if (refused.length > 0)
      this.others.push(...refused.map(asCalled), rest.is === 'unknown' ? rest : FOREIGN);
    else if (rest.is === 'outside' && isCapitalised(rest.name) && !owner)
      this.made = outsideType(rest.name, this.given.written);
    else
      this.others.push(
        rest.is === 'module' || (rest.is === 'unknown' && rest.why === 'absent')
          ? { is: 'outside', name: '' }
          : rest,
      );
  }
}

/** A refused constructor stands for its class. */
function asCalled(it: Single): Single {
  const type =
    it.is === 'named' && it.entity.declaration.kind === 'constructor' ? it.entity.parent : undefined;
  return type ? { is: 'named', entity: type } : it;
}

export function implicitChoice(query: Query, { args, at = 0, name }: Term & { op: 'chosen' }): Choice {
  const { typing, unit, term } = query;
  const all = args.map((it) => typeOf(typing, unit, it));
  const values = all.slice(0, all.length - at);
  const labels = name?.split(',') ?? [];
  const call = new Call(query, {
    values,
    labels: values.map((_, it) => labels[it] ?? ''),
    written: all.slice(values.length),
  });
  if (term.name === Asked.Itself) for (const value of ownersOf(query)) call.invoke(value);
  else if (says(query, Sought.Bare)) call.seek(undefined);
  else for (const owner of ownersOf(query)) call.seek(owner);

  const { applicants, others, through, made } = call;
  const types = new Set(applicants.filter(isConstructor).flatMap(({ callee }) => callee.entity.parent ?? []));
  const [entity] = types;
  if (entity && types.size === 1 && others.length === 0 && applicants.every(isConstructor)) {
    const instance: Instance = { is: 'instance', entity };
    return { applicants, others, through, made: instance };
  }
  const classes = [...types].map((type): Single => {
    const constructors = applicants
      .map(({ callee }) => callee.entity)
      .filter(({ parent }) => parent === type);
    return { is: 'named', entity: type, constructors };
  });
  if (made && applicants.length + others.length === 0)
    return { applicants, others: made.is === 'instance' ? [] : [{ is: 'outside', name: '' }], through, made };
  const rest = [
    ...classes,
    ...others,
    ...(made?.is === 'instance' ? [{ is: 'named', entity: made.entity } as const] : []),
  ];
  const callees = applicants.filter((it) => !isConstructor(it));
  return { applicants: callees, others: callees.length + rest.length > 0 ? rest : [FOREIGN], through };
}
