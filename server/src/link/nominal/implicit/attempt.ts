/** One call's arguments, tried on functions, on constructors and on values that can be called. */
import { Trait } from '../../../model/facts';
import { Sought } from '../../../model/implicit';
import { Conversion, FUNCTION_WITH_RECEIVER, Label } from '../../../model/nominal';
import { FOREIGN, optionsOf, UNKNOWN, type Builtin, type Named, type Single } from '../../values';
import { formsOf, type Arguments } from '../applicants';
import { conversion, worst } from '../conversions';
import { isDescribed } from '../library';
import { candidatesIn } from '../members';
import { bestOf, isSure, type Ranked } from '../ranking';
import { isFunctionType, isOpaque, stepsOf } from '../supertypes';
import { contentOf, isKnown, typeOf } from '../types';
import type { Applicant, Candidate } from '../typing';
import { asValue, companionsOf, isExtension, isFunction, namesType, says, type Query } from './meanings';
import { extending, mayExtend, valueGiven } from './reads';
import { Search } from './search';

function isUntyped(it: Single): boolean {
  if (it.is !== 'named' || !it.entity.isHolder) return false;
  const { unit, declaration } = it.entity;
  const isLambda = unit.term(declaration.values?.[0] ?? 0).op === 'declared';
  return (
    (declaration.type ?? declaration.returns) === undefined && !isLambda && declaration.kind !== 'parameter'
  );
}

export class Attempt {
  readonly applicants: Applicant[] = [];
  readonly others: Single[] = [];
  readonly through: Single[] = [];
  made: Single | undefined;
  readonly refused: Single[] = [];
  /** Variables that bear the name, and count only if no function does: `val page = page()` needs the call's result. */
  readonly untyped: Single[] = [];
  /** The nearest overloads that take so many arguments, but of other types. */
  private mistyped: Applicant[] = [];

  constructor(
    readonly query: Query,
    readonly given: Arguments,
  ) {}

  /** How many meanings it has so far. */
  get count(): number {
    return this.applicants.length + this.others.length;
  }

  /** True if the call surely means one of the group. */
  tryGroup(group: readonly Candidate[]): boolean {
    const { query, given } = this;
    const isUniform = says(query, Sought.Uniform);
    const takesArguments = ({ meaning }: Candidate): boolean =>
      isFunction(meaning) && !(isUniform && meaning.entity.has(Trait.Getter) && given.values.length > 0);
    const constructors = group.flatMap(({ meaning }) => this.constructorsOf(meaning));
    const best = this.among([...group.filter(takesArguments), ...constructors]);
    if (best.some(isSure)) return true;
    let isSettled = false;
    for (const candidate of group.filter((it) => !takesArguments(it))) {
      const { meaning, extended } = candidate;
      if (namesType(meaning) && best.length + constructors.length === 0 && this.isMadeAsIs(meaning))
        return true;
      if (!isUniform && !extended && isUntyped(meaning)) {
        this.untyped.push(meaning);
      } else if (best.length === 0 || namesType(meaning)) {
        for (const holder of isExtension(candidate) ? extending(query.typing, [candidate]).found : [meaning])
          for (const value of optionsOf(contentOf(query.typing, valueGiven(query, holder))))
            isSettled = this.invoke(value.is === 'nothing' ? UNKNOWN : value, holder) || isSettled;
      }
    }
    return isSettled;
  }

  among(group: readonly Candidate[]): Ranked[] {
    const { typing } = this.query;
    // A collection goes to a rest parameter only by name, or spread.
    const isWhole = this.given.labels.some((it) => it !== '' && it !== Label.Trailing);
    const takesTypes = ({ meaning }: Candidate): boolean =>
      meaning.is === 'named' &&
      (!!meaning.entity.declaration.typeParameters || meaning.entity.declaration.kind === 'constructor');
    const forms = (this.given.written.length > 0 ? group.filter(takesTypes) : group)
      .flatMap((it) => (it.meaning.is === 'named' ? formsOf(typing, it.meaning, it, this.given) : []))
      .filter(
        ({ isExpanded, callee }) =>
          isExpanded ||
          isWhole ||
          !typing.context.parametersOf(callee.entity).some((it) => it.has(Trait.Rest)),
      );
    const best = bestOf(typing, forms, false);
    // An extension that may take a nearer receiver is not tried again on those further out.
    const isRepeat = ({ callee }: Applicant): boolean =>
      says(this.query, Sought.Bare) && this.applicants.some((it) => it.callee.entity === callee.entity);
    this.applicants.push(
      ...[...best, ...this.rivalsOf(best, forms)].map((it) => it.applicant).filter((it) => !isRepeat(it)),
    );
    if (best.length > 0) return best;
    if (this.mistyped.length === 0)
      this.mistyped = forms.filter((it) => !it.isExtension && !isDescribed(it.callee.entity));
    this.refused.push(...group.flatMap((it) => (mayExtend(typing, it) ? it.meaning : [])));
    return best;
  }

  /** Where any value may be converted, an overload that takes so many arguments will do when nothing else does. */
  acceptMistyped(): Applicant[] {
    const mistyped = this.mistyped.splice(0);
    if (!says(this.query, Sought.Uniform) || says(this.query, Sought.Operator)) return [];
    this.applicants.push(...mistyped);
    return mistyped;
  }

  /** Calls a value: a function, or something with the method that calls stand for. True if that surely is it. */
  invoke(source: Single, holder?: Single): boolean {
    const value = namesType(source) ? companionsOf(this.query.typing, source)[0] : source;
    if (!value) return false;
    if (isKnown(value) && !isFunctionType(value)) return this.invokeMethod(value, holder);
    const fit = isFunctionType(value) && holder ? this.fitTo(value) : Conversion.Yes;
    if (holder && fit === Conversion.No) this.refused.push(holder);
    else this.others.push(holder?.is === 'named' && holder.entity.isHolder ? holder : value);
    if (holder && isFunction(holder)) this.through.push(holder);
    return fit >= Conversion.Yes;
  }

  private invokeMethod(value: Single, holder: Single | undefined): boolean {
    const { query, applicants } = this;
    const [name = ''] = query.typing.context.semantics.protocol.call ?? [];
    const before = applicants.length;
    let isSettled = false;
    for (const group of new Search({ ...query, term: { ...query.term, name } }).selected(value)) {
      isSettled = this.among(group.filter(({ meaning }) => isFunction(meaning))).some(isSure);
      if (isSettled) break;
    }
    if (applicants.length === before) this.acceptMistyped();
    // Where functions and values share no names, a value that is not known to be callable hides no function.
    const isUnseen =
      applicants.length === before &&
      says(query, Sought.Uniform) &&
      stepsOf(query.typing, value).some((it) => isOpaque(it) || isFunctionType(it.type));
    if (isUnseen) this.others.push(FOREIGN);
    if (holder) (isUnseen || applicants.length > before ? this.through : this.refused).push(holder);
    return isSettled;
  }

  /** What only its package or module can use may be out of the caller's reach, and then the next best is called. */
  private rivalsOf(best: readonly Ranked[], forms: readonly Applicant[]): Ranked[] {
    const { typing, unit } = this.query;
    const isLimited = ({ callee: { entity } }: Applicant): boolean =>
      entity.has(Trait.Private) && entity.unit !== unit;
    if (best.length === 0 || forms.length < 2 || !best.every(({ applicant }) => isLimited(applicant)))
      return [];
    return bestOf(
      typing,
      forms.filter((it) => !isLimited(it)),
      false,
    );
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

  private constructorsOf(type: Single): Candidate[] {
    const { typing, unit } = this.query;
    const [key = ''] = typing.context.semantics.constructors;
    if (!namesType(type) || asValue(type) !== type) return [];
    const { kind, type: aliased } = type.entity.declaration;
    const made = kind === 'type' ? typeOf(typing, type.entity.unit, aliased) : type;
    return made.is === 'instance' || made.is === 'named'
      ? candidatesIn(typing, unit, { is: 'instance', entity: made.entity }, key)
      : [];
  }

  /** A class without a written constructor, or an interface that wraps a function. */
  private isMadeAsIs(type: Named): boolean {
    const { typing, unit } = this.query;
    const { kind, type: aliased } = type.entity.declaration;
    if (asValue(type) !== type) return false;
    const [companion] = companionsOf(typing, type);
    const [call = ''] = typing.context.semantics.protocol.call ?? [];
    const isInvoked = companion && candidatesIn(typing, unit, companion, call).length > 0;
    const { length } = this.given.values;
    if (kind === 'class' ? length > 0 && isInvoked : isInvoked || (kind === 'interface' && length !== 1))
      return false;
    const meant = kind === 'type' ? typeOf(typing, type.entity.unit, aliased) : type;
    this.made =
      meant.is === 'named' || meant.is === 'instance' ? { is: 'instance', entity: meant.entity } : FOREIGN;
    return true;
  }
}
