/** Where functions go as values. Each file records steps between holders; a snapshot joins them. */
import { Trait, type Term, type TermId } from '../model/facts';
import { holder, Slot } from '../model/linked';
import { calleesOf, madeBy } from './callees';
import { containerOf } from './containers';
import { held, unaliased } from './contents';
import type { Context } from './context';
import { lineageOf } from './lineage';
import { FUNCTION_TYPE, isCallable } from './signatures';
import type { Entity } from './unit';
import { optionsOf, type Instance, type Named, type Value } from './values';

const MAX_DEPTH = 40;
const BARE_NAMES = new Set<Term['op']>(['declared', 'global', 'first']);

export class Flow {
  /** Pairs of holders, as in `LinkedFile.flows`. */
  readonly steps: number[] = [];
  private readonly recorded = new Map<number, Set<number>>();
  private readonly sources = new Map<TermId, readonly number[]>();

  constructor(private readonly context: Context) {}

  /** The functions, classes and holders that the value of one of this file's terms may come from. */
  sourcesOf(term: TermId, depth = 0): readonly number[] {
    let sources = this.sources.get(term);
    if (!sources && depth < MAX_DEPTH) {
      this.sources.set(term, []);
      sources = [...new Set(this.trace(term, depth + 1))];
      this.sources.set(term, sources);
    }
    return sources ?? [];
  }

  /** Records what the file's own variables, fields, parameters and results are given. */
  addDeclarations(): void {
    for (const entity of this.context.unit.entities) {
      const { values, results } = entity.declaration;
      this.context.startUse();
      if (values && entity.isHolder) this.add(this.holderOf(entity), values);
      if (results && entity.isSymbol) this.add(this.resultHolder(entity), results);
    }
    for (const [target, value] of this.context.unit.facts.stores) {
      this.context.startUse();
      this.addStore(target, value);
    }
  }

  /** Records an argument of a call of the term `callee`. */
  addArgument(callee: TermId, position: number, keyword: string | undefined, value: TermId): void {
    if (this.sourcesOf(value).length === 0) return;
    const { context } = this;
    let taken = false;
    for (const target of calleesOf(context, callee)) {
      const parameter = this.parameterTaking(target, position, keyword);
      if (parameter) this.add(this.holderOf(parameter), [value]);
      taken ||= parameter !== undefined;
    }
    const term = this.spelling(callee);
    for (const option of optionsOf(unaliased(context, context.evaluate(context.unit, callee)))) {
      const isOwn = option.is === 'named' || (option.is === 'unknown' && !option.why);
      // A keyword that no parameter takes, as for a generated constructor, mostly ends in a field of its name.
      if (keyword && isOwn && !taken) this.addByName(keyword, Slot.Value, value);
      if (term.op !== 'member' || option.is === 'named') continue;
      if (context.semantics.storingMethods.has(term.name)) this.addStore(term.of, value);
      if (isOwn && !keyword) this.addByName(term.name, Slot.FirstParameter + position, value);
    }
  }

  /** Records that the name of a function also stands for the wrappers which the term `decorator` returns. */
  addDecoration(decorator: TermId, decorated: Entity): void {
    const { context } = this;
    if (!decorated.isFunction || decorated.isHolder) return;
    const wrappers = calleesOf(context, decorator).flatMap(({ entity }) => madeBy(context, entity));
    this.connect(
      holder(context.nodeOf(decorated), Slot.Value),
      wrappers.flatMap((it) => (it.isSymbol ? holder(context.nodeOf(it), Slot.Self) : [])),
    );
  }

  /** A name is a weak link, so only functions that are named outright go by it. */
  private addByName(name: string, slot: number, value: TermId): void {
    const functions = this.sourcesOf(value).filter((source) => source % Slot.Count === Slot.Self);
    if (functions.length > 0 && slot < Slot.Count)
      this.connect(holder(this.context.nameNode(name), slot), functions);
  }

  private spelling(id: TermId): Term {
    const term = this.context.unit.term(id);
    return term.op === 'chosen' ? this.spelling(term.of) : term;
  }

  private addStore(target: TermId, value: TermId): void {
    if (this.sourcesOf(value).length === 0) return;
    const term = this.context.unit.term(target);
    if (term.op === 'index' || term.op === 'call') {
      const inner = this.spelling(term.of);
      this.addStore(term.op === 'call' && inner.op === 'member' ? inner.of : term.of, value);
      return;
    }
    for (const option of optionsOf(this.context.evaluate(this.context.unit, target))) {
      if (option.is === 'named' && option.entity.isSymbol && !option.entity.isHolder) {
        this.add(holder(this.context.nodeOf(option.entity), Slot.Value), [value]);
      } else if (option.is === 'named' && (option.entity.isSymbol || term.op !== 'member')) {
        this.add(this.holderOf(option.entity), [value]);
      } else if (term.op === 'member' && option.is !== 'outside') {
        this.add(holder(this.context.nameNode(term.name), Slot.Value), [value]);
      }
    }
  }

  private add(destination: number | undefined, terms: readonly TermId[]): void {
    if (destination !== undefined) for (const term of terms) this.connect(destination, this.sourcesOf(term));
  }

  private connect(destination: number, sources: readonly number[]): void {
    if (sources.length === 0) return;
    const known = this.recorded.get(destination) ?? new Set([destination]);
    this.recorded.set(destination, known);
    for (const source of sources)
      if (known.size < known.add(source).size) this.steps.push(destination, source);
  }

  private parameterTaking(
    { entity, unbound }: Named,
    position: number,
    keyword?: string,
  ): Entity | undefined {
    const parameters = this.context.parametersOf(entity);
    if (keyword) return parameters.find(({ declaration }) => declaration.name === keyword);
    const positional = parameters.filter((parameter) => !parameter.has(Trait.KeywordOnly));
    const at = position + (entity.has(Trait.TakesReceiver) && !unbound ? 1 : 0);
    return positional[at] ?? positional.find((parameter) => parameter.has(Trait.Rest));
  }

  /** False when the type of a value rules out that it is, or contains, a function. */
  private mayHoldFunction(value: Value): boolean {
    return optionsOf(value).some((option) => {
      if (option.is === 'instance')
        return !option.entity.isSymbol || isCallable(this.context, option) || this.collectsFunctions(option);
      if (option.is !== 'builtin') return option.is !== 'nothing' && option.is !== 'module';
      if (option.name === FUNCTION_TYPE) return true;
      const container = containerOf(this.context, option);
      if (!container && option.name !== this.context.semantics.tuple) return true;
      return option.args.length > 0
        ? option.args.some((arg) => this.mayHoldFunction(arg))
        : !!container?.element;
    });
  }

  /** Whether the type is a built-in collection of functions under a name of its own. */
  private collectsFunctions({ entity }: Instance): boolean {
    const { context } = this;
    return lineageOf(context, entity).some(
      (step) => step.is === 'builtin' && step.args.some((arg) => isCallable(context, arg)),
    );
  }

  private isWorthFollowing({ unit, declaration }: Entity, type: TermId | undefined): boolean {
    if (type === undefined || declaration.kind === 'typeParameter') return true;
    return this.mayHoldFunction(held(this.context, this.context.evaluate(unit, type)));
  }

  private resultHolder(entity: Entity): number | undefined {
    const followed =
      entity.isSymbol &&
      entity.declaration.kind !== 'constructor' &&
      this.isWorthFollowing(entity, entity.declaration.returns);
    return followed ? holder(this.context.nodeOf(entity), Slot.Result) : undefined;
  }

  /** Locals have no holder: they are looked through. */
  private holderOf(entity: Entity): number | undefined {
    if (entity.isFunction) return this.resultHolder(entity);
    if (!this.isWorthFollowing(entity, entity.declaration.type)) return undefined;
    if (entity.isSymbol) return holder(this.context.nodeOf(entity), Slot.Value);
    const owner = entity.declaration.kind === 'parameter' ? this.context.parentOf(entity) : undefined;
    if (!owner?.isSymbol) return undefined;
    const position =
      this.context.parametersOf(owner).indexOf(entity) - (owner.has(Trait.TakesReceiver) ? 1 : 0);
    const slot = Slot.FirstParameter + position;
    return position >= 0 && slot < Slot.Count ? holder(this.context.nodeOf(owner), slot) : undefined;
  }

  private traceEntity(entity: Entity, depth: number): readonly number[] {
    const { kind, values = [], contents = [], members = [], bases = [] } = entity.declaration;
    if (!entity.isHolder && kind !== 'object') {
      const callable = entity.isSymbol && (entity.isFunction || kind === 'class');
      return callable
        ? this.context.bodiesOf(entity).map((it) => holder(this.context.nodeOf(it), Slot.Self))
        : [];
    }
    const own = kind === 'object' ? undefined : this.holderOf(entity);
    if (own !== undefined) return [own];
    if (entity.unit !== this.context.unit || entity.isSymbol || entity.has(Trait.Structural)) return [];
    return [...values, ...contents, ...bases, ...members.map(([, term]) => term)].flatMap((it) =>
      this.sourcesOf(it, depth),
    );
  }

  private traceMeaning(id: TermId, depth: number, name?: string): readonly number[] {
    return optionsOf(this.context.evaluate(this.context.unit, id)).flatMap((option) => {
      const anonymousField =
        option.is === 'named' && !option.entity.isSymbol && option.entity.declaration.kind === 'property';
      if (name !== undefined && (anonymousField || (option.is === 'unknown' && !option.why))) {
        // On an unknown object, so common a name is a built-in's method rather than a field.
        const isBuiltIn = !anonymousField && this.context.semantics.commonMethods.has(name);
        return isBuiltIn ? [] : [holder(this.context.nameNode(name), Slot.Field)];
      }
      if (option.is === 'instance')
        return option.entity.declaration.kind === 'object' ? this.traceEntity(option.entity, depth) : [];
      return option.is === 'named' ? this.traceEntity(option.entity, depth) : [];
    });
  }

  private traceResult(callee: TermId, depth: number): readonly number[] {
    const { context } = this;
    const results = calleesOf(context, callee).flatMap(({ entity }) => this.resultHolder(entity) ?? []);
    const term = this.spelling(callee);
    if (term.op !== 'member') return results;
    const { fetchingMethods, bindingMethods } = context.semantics;
    const passesOn =
      (fetchingMethods.has(term.name) || bindingMethods.has(term.name)) &&
      optionsOf(context.evaluate(context.unit, callee)).some(({ is }) => is !== 'named');
    return passesOn ? results.concat(this.sourcesOf(term.of, depth)) : results;
  }

  private trace(id: TermId, depth: number): readonly number[] {
    const term = this.context.unit.term(id);
    switch (term.op) {
      case 'declared':
      case 'global':
      case 'first':
        return this.traceMeaning(id, depth);
      case 'member':
        return this.traceMeaning(id, depth, term.name);
      case 'chosen': {
        // The overloads that the arguments refuse are no sources.
        const callee = this.spelling(id);
        if (callee.op === 'member') return this.traceMeaning(id, depth, callee.name);
        return BARE_NAMES.has(callee.op) ? this.traceMeaning(id, depth) : this.sourcesOf(term.of, depth);
      }
      case 'call':
        return this.traceResult(term.of, depth);
      case 'builtin':
      case 'either':
        return term.args?.flatMap((arg) => this.sourcesOf(arg, depth)) ?? [];
      case 'await':
      case 'element':
      case 'index':
      case 'entered':
      case 'guarded':
      case 'cast':
        return this.sourcesOf(term.of, depth);
      default:
        return [];
    }
  }
}
