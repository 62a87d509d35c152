/** What a call means: the overloads of the nearest group of meanings that accepts its arguments. */
import { Trait, type Term, type TermId } from '../../model/facts';
import { Conversion, Label } from '../../model/nominal';
import type { Unit } from '../unit';
import { FOREIGN, optionsOf, UNKNOWN, type Named, type Single, type Value } from '../values';
import { formsOf, type Arguments } from './applicants';
import { implicitChoice } from './implicit/calls';
import { isSought } from './implicit/meanings';
import { isLambda } from './inference';
import { isDescribed } from './library';
import { candidatesIn } from './members';
import { extensionsFor, mayHaveUnseen, meaningAt, unfound } from './names';
import { bestOf, isSure, type Ranked } from './ranking';
import { groupsOf } from './scopes';
import { functionTypeOf, isFunctionType, isOpaque, stepsOf } from './supertypes';
import { contentOf, isKnown, isType, outsideType, typeOf } from './types';
import type { Applicant, Candidate, Choice, Typing } from './typing';

type Chosen = Term & { op: 'chosen' };

const OUTSIDE: Single = { is: 'outside', name: '' };
const UNDECIDED: Choice = { applicants: [], others: [UNKNOWN] };

const isCallee = (it: Single): it is Named => it.is === 'named' && it.entity.isFunction;

/** Without the test for null that may stand after it. */
function holderIn(unit: Unit, id: TermId): TermId {
  const term = unit.term(id);
  return term.op === 'entered' ? term.of : id;
}

function parametersExpected(typing: Typing, type: Value): readonly Value[] | undefined {
  const lists = optionsOf(type).map((it) => functionTypeOf(typing, it)?.args.slice(1));
  const [first] = lists;
  if (lists.some((it) => !it || it.length !== first?.length)) return undefined;
  return lists.length > 1 ? first?.map(() => UNKNOWN) : first;
}

/** The properties that another language lists under the names of their accessors. */
function accessedIn(group: readonly Candidate[], unit: Unit, callee: Term): Single[] {
  const written = callee.op === 'first' ? unit.term(callee.args.at(-1) ?? 0) : callee;
  if (written.op !== 'member' && written.op !== 'global') return [];
  return group.flatMap(({ meaning: it }) =>
    it.is === 'named' &&
    it.entity.isHolder &&
    it.entity.unit.language !== unit.language &&
    (it.entity.declaration.name !== written.name || !!it.entity.unit.language.semantics.nominal?.linearises)
      ? it
      : [],
  );
}

class Chooser {
  /** Undefined for a function that is passed as a type which is not known. */
  private readonly given: Arguments | undefined;
  private readonly isReference: boolean;
  private readonly applicants: Applicant[] = [];
  private readonly others: Single[] = [];
  /** The nearest overloads that were refused. */
  private refused: Named[] = [];

  constructor(
    private readonly typing: Typing,
    private readonly unit: Unit,
    private readonly term: Chosen,
  ) {
    const all = term.args.map((it) => typeOf(typing, unit, it));
    const count = all.length - (term.at ?? 0);
    const labels = term.name?.split(',') ?? [];
    const passedAs = term.name === Label.Reference ? (all[0] ?? UNKNOWN) : undefined;
    const values = passedAs ? parametersExpected(typing, passedAs) : all.slice(0, count);
    this.isReference = passedAs !== undefined;
    this.given = values && {
      values,
      labels: values.map((_, at) => (passedAs ? '' : (labels[at] ?? ''))),
      written: all.slice(count),
    };
  }

  make(): Choice {
    const { typing, unit, term, applicants, others } = this;
    const callee = unit.term(term.of);
    if (callee.op === 'classOf') {
      const named = typing.context.evaluate(unit, callee.of);
      const isOutside = named.is === 'outside' && !named.on && named.name !== '';
      return this.construct(isOutside ? outsideType(named.name) : typeOf(typing, unit, callee.of));
    }
    if (this.isReference && !this.given)
      return { applicants, others: optionsOf(meaningAt(typing, unit, term.of)) };
    if (callee.op === 'member' && this.invokes(callee))
      return { applicants, others: optionsOf(typing.context.evaluate(unit, holderIn(unit, callee.of))) };
    let isSettled = false;
    for (const group of groupsOf(typing, unit, term.of)) {
      const best = this.among(group);
      const type = group.map(({ meaning }) => meaning).find((it) => it.is === 'named' && isType(it.entity));
      if (type && best.length === 0) return this.construct(type);
      const accessed = best.length === 0 ? accessedIn(group, unit, callee) : [];
      if (accessed.length > 0) return { applicants, others: accessed, isAccess: true };
      this.others.push(...group.map(({ meaning }) => meaning).filter((it) => this.mayHoldFunction(it)));
      isSettled = others.length > 0 || best.some(isSure);
      if (others.length + best.length > 0) break;
    }
    const isDescribedOnly = others.length === 0 && applicants.every((it) => isDescribed(it.callee.entity));
    if (callee.op === 'member' && (!isSettled || isDescribedOnly)) this.addExtensions(callee);
    // A receiver that may be of several types may have other members too.
    if (applicants.length > 0 && callee.op === 'member' && typeOf(typing, unit, callee.of).is === 'either')
      others.push(UNKNOWN);
    if (applicants.length + others.length > 0) return { applicants, others };
    const rest = optionsOf(unfound(typing, unit, callee));
    // Code that compiles calls something, so one of the refusals may be a mistake.
    const mayBeOutside = callee.op === 'member' && mayHaveUnseen(typing, unit, callee);
    return {
      applicants,
      others: this.refused.length > 0 ? [...(mayBeOutside ? [] : this.refused), FOREIGN] : rest,
    };
  }

  /** Whether it is the method by which a function value is called. */
  private invokes({ name, of }: Term & { op: 'member' }): boolean {
    const { typing, unit } = this;
    return typing.context.semantics.invokingMethods.has(name) && isFunctionType(typeOf(typing, unit, of));
  }

  private among(group: readonly Candidate[]): Ranked[] {
    const all = group.flatMap(({ meaning }) =>
      isCallee(meaning) && !this.isProperty(meaning) ? meaning : [],
    );
    const statics =
      all.length > 1 && !this.isReference ? all.filter((it) => it.entity.has(Trait.Static)) : [];
    const callees = statics.length > 0 && this.isOnType() ? statics : all;
    const forms = group.flatMap((it) =>
      isCallee(it.meaning) && callees.includes(it.meaning) ? this.formsOf(it.meaning, it) : [],
    );
    const best = bestOf(this.typing, forms, false);
    if (this.refused.length === 0) this.refused = callees.filter(({ entity }) => entity.isSymbol);
    this.applicants.push(...best.map(({ applicant }) => applicant));
    return best;
  }

  private formsOf(callee: Named, candidate: Candidate): Applicant[] {
    const { typing, given } = this;
    if (!given) return [];
    const { receiver, entity } = callee;
    // A method that is passed by way of its type takes its receiver first.
    const isUnbound =
      this.isReference &&
      !!receiver?.exact &&
      !receiver.inherited &&
      this.isOnType() &&
      entity.declaration.kind === 'method' &&
      !entity.has(Trait.Static);
    const rest = { ...given, values: given.values.slice(1), labels: given.labels.slice(1) };
    if (!isUnbound) return formsOf(typing, callee, candidate, given);
    return formsOf(typing, { ...callee, receiver: { ...receiver, exact: false } }, candidate, rest);
  }

  private isOnType(): boolean {
    const callee = this.unit.term(this.term.of);
    return callee.op === 'member' && typeOf(this.typing, this.unit, callee.of).is === 'named';
  }

  /** An indexer is a property too, but takes arguments. */
  private isProperty({ entity }: Named): boolean {
    return entity.isHolder && entity.declaration.parameters?.length === 0;
  }

  private mayHoldFunction(meaning: Single): boolean {
    const { typing } = this;
    if (meaning.is === 'module' || (isCallee(meaning) && !this.isProperty(meaning))) return false;
    if (this.isReference) return true;
    const type = contentOf(typing, meaning);
    if (!isKnown(type) || functionTypeOf(typing, type)) return true;
    const calls = typing.context.semantics.protocol.call ?? [];
    return (
      stepsOf(typing, type).slice(0, 1).some(isOpaque) ||
      optionsOf(type).some((it) => calls.some((key) => candidatesIn(typing, this.unit, it, key).length > 0))
    );
  }

  private addExtensions(callee: Term & { op: 'member' }): void {
    const { typing, unit, applicants, others } = this;
    const [members, refused] = [applicants.length, this.refused];
    let takesReceiver = false;
    for (const group of extensionsFor(typing, unit, callee)) {
      const best = this.among(group);
      takesReceiver ||= best.some(({ fits }) => (fits[0] ?? Conversion.No) >= Conversion.Yes);
      if (best.some(isSure)) break;
    }
    this.refused = refused;
    if (applicants.length === members || members > 0) return;
    // What is not in sight may have the member itself, or an extension of its own.
    // One that only some builds have mostly stands in for a member that the others have.
    const isCommon =
      typing.context.semantics.commonMethods.has(callee.name) ||
      applicants.some((it) => it.callee.entity.has(Trait.Optional));
    const receiver = typeOf(typing, unit, callee.of);
    if (!isKnown(receiver)) others.push(receiver === FOREIGN ? FOREIGN : UNKNOWN);
    else if (!takesReceiver || (isCommon && mayHaveUnseen(typing, unit, callee))) others.push(FOREIGN);
  }

  private construct(type: Value): Choice {
    const { typing, unit } = this;
    if (type.is === 'either')
      return {
        applicants: [],
        others: type.options.map((it) => (it.is === 'instance' ? { is: 'named', entity: it.entity } : it)),
      };
    if (type.is !== 'instance' && type.is !== 'named')
      return { applicants: [], others: [type.is === 'unknown' ? type : OUTSIDE], made: type };
    const made: Single = { is: 'instance', entity: type.entity, bindings: type.bindings };
    const [key = ''] = typing.context.semantics.constructors;
    const best = this.among(candidatesIn(typing, unit, made, key));
    const isDefault = this.given?.values.length === 0;
    return { applicants: this.applicants, others: best.length > 0 || isDefault ? [] : this.refused, made };
  }
}

export function choiceAt(typing: Typing, unit: Unit, id: TermId): Choice {
  const term = unit.term(id);
  if (term.op !== 'chosen') return UNDECIDED;
  const choices = typing.choicesIn(unit);
  let choice = choices.get(id);
  if (choice) return choice;
  choices.set(id, (choice = UNDECIDED));
  typing.context.nested(() => {
    const callee = unit.term(term.of);
    choice = isSought(callee)
      ? implicitChoice({ typing, unit, term: callee, how: 'call' }, term)
      : new Chooser(typing, unit, term).make();
    return UNKNOWN;
  });
  choices.set(id, choice);
  return choice;
}

/** The choice, narrowed by what the bodies of the lambdas give. Members and extensions are not rivals. */
export function finalists(typing: Typing, { applicants }: Choice): readonly Applicant[] {
  if (applicants.length < 2 || !applicants.some(({ values }) => values.some(isLambda))) return applicants;
  const best = [false, true].flatMap((isExtension) =>
    bestOf(
      typing,
      applicants.filter((it) => it.isExtension === isExtension),
      true,
    ),
  );
  return best.length > 0 ? best.map(({ applicant }) => applicant) : applicants;
}
