/** The calls of a file whose arguments fit nothing that they are known to call. */
import { ANY_COUNT, FIELDS_KEY, Trait, Use, UseKind, type Term } from '../../model/facts';
import type { MisfitOf, Problem } from '../../model/misfits';
import { Label } from '../../model/nominal';
import { unaliased, valueOf } from '../contents';
import type { Context } from '../context';
import { wholeOf } from '../modules';
import { prototypeOf } from '../prototypes';
import { constructorsOf, writtenSignatures } from '../signatures';
import type { Entity } from '../unit';
import { FOREIGN, optionsOf, type Named, type Single } from '../values';
import { type Given, problemOf, signatureOf } from './binding';

type Verdict = Omit<MisfitOf<number>, 'line' | 'column'>;

const NO_KEYWORDS: readonly string[] = [];
const NOT_A_LIST = new Set<string>([Label.Reference, Label.Converted, Label.Cast]);

function givenAt(term: Term, count: number, keywords: readonly string[], gathers = false): Given | undefined {
  if (term.op !== 'chosen')
    return {
      positional: count === ANY_COUNT ? undefined : count - (gathers ? 0 : keywords.length),
      keywords,
    };
  if (NOT_A_LIST.has(term.name ?? '')) return undefined;
  const labels = term.name?.split(',') ?? [];
  // A label may start with the way in which the argument is passed.
  const named = labels.flatMap((it) => /(?:^| )([\p{L}_][^ ]*)$/u.exec(it)?.[1] ?? []);
  const positional = term.args.length - (term.at ?? 0) - named.length;
  return { positional: labels.includes(Label.Spread) ? undefined : positional, keywords: named };
}

class Call {
  constructor(
    private readonly context: Context,
    private readonly term: Term,
    private readonly given: Given,
  ) {}

  /** Undefined when it fits, and when that cannot be told. */
  verdictOn(option: Single): Verdict | undefined {
    const { context } = this;
    if (option.is === 'instance')
      return option.inherited ? this.amongConstructors(constructorsOf(context, option)) : undefined;
    if (option.is !== 'named' || option.standsIn) return undefined;
    const { entity } = option;
    if (entity.declaration.kind !== 'class') return this.ofFunction(option);
    if (entity.declaration.type !== undefined) return undefined;
    const constructors = constructorsOf(context, { is: 'instance', entity });
    const verdict =
      constructors.length > 0
        ? this.amongConstructors(constructors)
        : this.against(entity, this.fieldsOf(entity), true);
    const isOpen = option.virtual ?? entity.has(Trait.AnyArity | Trait.Reassigned);
    return verdict && isOpen ? { ...verdict, isTolerated: true } : verdict;
  }

  private fieldsOf(type: Entity): Entity[] {
    const term = type.unit.term(this.context.member(type, FIELDS_KEY) ?? 0);
    return term.op === 'declared' ? [this.context.entity(type.unit, term.at)] : [];
  }

  private amongConstructors(constructors: readonly Named[]): Verdict | undefined {
    const verdicts = constructors.map(({ entity }) => this.against(entity, this.overloadsOf(entity), true));
    return verdicts.every(Boolean) ? verdicts[0] : undefined;
  }

  private ofFunction(callee: Named): Verdict | undefined {
    const { context } = this;
    const { entity, receiver, unbound } = callee;
    if (!entity.isSymbol || entity.has(Trait.Getter | Trait.Setter)) return undefined;
    const { classesAreValues, constructors, nominal, overloading } = context.semantics;
    if (entity.declaration.type !== undefined)
      return (nominal ?? overloading)
        ? undefined
        : this.against(entity, writtenSignatures(context, callee), true);
    if (!entity.isFunction) return undefined;
    const passesReceiver = entity.has(Trait.Static)
      ? constructors.includes(entity.declaration.name)
      : !nominal && (!!unbound || (classesAreValues && !receiver));
    return this.against(entity, this.overloadsOf(entity), !passesReceiver);
  }

  private overloadsOf(entity: Entity): Entity[] {
    return entity.declaration.overloads?.map((it) => this.context.entity(entity.unit, it)) ?? [entity];
  }

  private problemWith(entity: Entity, isBound: boolean): Problem | undefined {
    const signature = signatureOf(entity, isBound);
    const problem = problemOf(signature, this.given, entity.unit.language.calls);
    if (!problem || this.term.op !== 'chosen') return problem;
    // Labelled arguments may stand before others, and may name a rest parameter.
    const namesRest = problem.is === 'unknown' && signature.parameters.some((it) => it.name === problem.name);
    return problem.is === 'twice' || namesRest ? undefined : problem;
  }

  private against(callee: Entity, signatures: readonly Entity[], isBound: boolean): Verdict | undefined {
    const { context } = this;
    let first: Problem | undefined;
    for (const signature of signatures) {
      const problem = this.problemWith(signature, isBound);
      if (!problem) return undefined;
      first ??= problem;
    }
    if (!first || !callee.isSymbol) return undefined;
    // Defaults may be written on the prototype alone.
    const prototype = context.semantics.sharing === 'includes' ? prototypeOf(context, callee) : undefined;
    if (prototype && !this.problemWith(prototype, isBound)) return undefined;
    const isTolerated =
      [callee, ...signatures].some((it) => it.has(Trait.AnyArity | Trait.Reassigned)) ||
      (first.is === 'missing' && signatures.some((it) => this.mayOmitRest(it)));
    return { ...first, callee: context.nodeOf(callee), ...(isTolerated && { isTolerated }) };
  }

  private mayOmitRest(signature: Entity): boolean {
    const { context } = this;
    if (!signature.unit.language.calls?.omittable) return false;
    return context
      .parametersOf(signature)
      .slice(this.given.positional)
      .every((it) => {
        const { type } = it.declaration;
        if (it.has(Trait.Optional | Trait.Rest)) return true;
        const value = type === undefined ? undefined : valueOf(context, it.unit, type);
        return (
          value?.is === 'nothing' || (value?.is === 'typeParameter' && value.entity.parent !== signature)
        );
      });
  }
}

function keywordsByRow({ unit: { facts } }: Context): Map<number, string[]> {
  const byRow = new Map<number, string[]>();
  for (let at = 0; at < facts.keywords.length; at += 2) {
    const [row = 0, name = 0] = [facts.keywords[at], facts.keywords[at + 1]];
    byRow.set(row, [...(byRow.get(row) ?? []), facts.names[name] ?? '']);
  }
  return byRow;
}

function verdictAt(context: Context, id: number, given: Given): Verdict | undefined {
  const { unit } = context;
  const term = unit.term(id);
  const meaning = context.evaluate(unit, id);
  const options = optionsOf(unaliased(context, meaning)).flatMap((it) =>
    it.is === 'module' ? optionsOf(unaliased(context, wholeOf(context, it) ?? it)) : it,
  );
  const known = options.filter(({ is }) => is !== 'unknown' && is !== 'outside');
  const call = new Call(context, term, given);
  const verdicts = known.map((option) => call.verdictOn(option));
  const first = verdicts.find(Boolean);
  if (!first) return undefined;
  // It fits another variant, or another of the receiver's types. Among overloads that is nothing to note.
  if (!verdicts.every(Boolean)) return term.op === 'chosen' ? undefined : { ...first, isTolerated: true };
  // A function that is kept under another name in a class may gain or lose its receiver.
  const [only] = known;
  const isBorrowed =
    context.semantics.classesAreValues &&
    term.op === 'member' &&
    only?.is === 'named' &&
    only.entity.isFunction &&
    (only !== meaning || (!!only.receiver && only.entity.declaration.kind === 'function'));
  const isRefused =
    term.op === 'chosen' &&
    (!context.semantics.nominal || options.every((it) => it.is !== 'unknown' || it === FOREIGN));
  return { ...first, ...(isBorrowed && { isTolerated: true }), ...(isRefused && { isRefused }) };
}

/** Call after the file's sites are made, when the callees have been worked out. */
export function misfitCalls(context: Context): MisfitOf<number>[] {
  const { unit } = context;
  const { uses } = unit.facts;
  const keywords = keywordsByRow(context);
  const found: MisfitOf<number>[] = [];
  for (let at = 0; at < uses.length; at += Use.Width) {
    if ((uses[at + Use.Kind] ?? 0) > UseKind.Decorate) continue;
    const id = uses[at + Use.Term] ?? 0;
    const named = keywords.get(at / Use.Width) ?? NO_KEYWORDS;
    const count = uses[at + Use.Count] ?? ANY_COUNT;
    const given = givenAt(unit.term(id), count, named, unit.language.calls?.gathersKeywords);
    if (!given || (given.positional === undefined && given.keywords.length === 0)) continue;
    context.startUse();
    const verdict = verdictAt(context, id, given);
    if (verdict)
      found.push({ ...verdict, line: uses[at + Use.Line] ?? 1, column: uses[at + Use.Column] ?? 1 });
  }
  return found;
}
