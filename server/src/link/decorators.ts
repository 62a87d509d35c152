/** Tells the decorators that only wrap what they are given from those that keep it for later. */
import { Pass, plainName, Trait, Use, UseKind, type TermId } from '../model/facts';
import type { Handling } from '../model/labels';
import type { Context } from './context';
import type { Entity, Unit } from './unit';

const REGISTERING = /^_*(?:regist|add(?![a-z])|connect|subscribe|listen)/i;
/** Calls that only look at a function. */
const INSPECTING = /^(?:is|has)|signature|argspec|type_?hints|^(?:print|repr|str|format|id|type|debug)$/i;
const MAX_DEPTH = 4;

function isInside(entity: Entity | undefined, outer: Entity): boolean {
  return entity !== undefined && (entity.parent === outer || isInside(entity.parent, outer));
}

/** The declarations that a term may be or hold. */
function declarationsIn(unit: Unit, id: TermId, depth = 0): Entity[] {
  const term = unit.term(id);
  if (depth > MAX_DEPTH) return [];
  const within = (terms: readonly TermId[] = []): Entity[] =>
    terms.flatMap((it) => declarationsIn(unit, it, depth + 1));
  if (term.op === 'cast' || term.op === 'guarded') return within([term.of]);
  if (term.op === 'either' || term.op === 'builtin') return within(term.args);
  if (term.op !== 'declared') return [];
  const entity = unit.entity(term.at);
  const { kind, values, contents, members } = entity.declaration;
  if (kind === 'object') return within(members?.map(([, value]) => value));
  return kind === 'variable' && !entity.isSymbol
    ? [entity, ...within(values), ...within(contents)]
    : [entity];
}

const returnedBy = ({ unit, declaration }: Entity): Entity[] =>
  declaration.results?.flatMap((result) => declarationsIn(unit, result)) ?? [];

function ownParameters(entity: Entity): Entity[] {
  const { parameters = [] } = entity.declaration;
  return parameters.slice(entity.has(Trait.TakesReceiver) ? 1 : 0).map((at) => entity.unit.entity(at));
}

/** What a chain of members starts from. */
function rootOf(unit: Unit, id: TermId): TermId {
  const term = unit.term(id);
  return term.op === 'member' || term.op === 'index' ? rootOf(unit, term.of) : id;
}

/** A function that is handed the decorated definition: the decorator itself, or the one that its factory returns. */
class Applier {
  private readonly unit: Unit;
  private readonly given: Entity[];

  constructor(
    private readonly context: Context,
    private readonly entity: Entity,
  ) {
    this.unit = entity.unit;
    this.given = ownParameters(entity).slice(0, 1);
  }

  /** Undefined when it is not plain. */
  handling(): Handling | undefined {
    const { unit, entity } = this;
    const isOwn = (target: TermId): boolean => this.carries(rootOf(unit, target));
    const isStored = unit.facts.stores.some(([target, value]) => this.carries(value) && !isOwn(target));
    const isAssigned = unit.entities.some(
      (it) => it.isSymbol && it.isHolder && it.declaration.values?.some((value) => this.carries(value)),
    );
    if (isStored || isAssigned) return 'registers';

    const returned = returnedBy(entity);
    const { calls, marks, callees } = this.usesWhenApplied();
    // What is passed on and then returned unchanged was passed for some effect.
    const replaces = entity.declaration.results && !returned.some((it) => this.given.includes(it));
    const keeps = (name: string): boolean =>
      this.context.semantics.storingMethods.has(name) || REGISTERING.test(name);
    if (calls || callees.some((name) => !replaces || keeps(name))) return 'registers';
    const hasDecorated = unit.entities.some((it) => it.has(Trait.Decorated) && isInside(it, entity));
    const isPlain = !marks && callees.length === 0 && !hasDecorated;
    return isPlain && returned.some((it) => this.isCarrier(it)) ? 'wraps' : undefined;
  }

  private isCarrier(entity: Entity): boolean {
    return this.given.includes(entity) || (entity.isFunction && isInside(entity, this.entity));
  }

  /** Whether the term is the decorated definition, or a function that may wrap it. */
  private carries(term: TermId): boolean {
    return declarationsIn(this.unit, term).some((it) => this.isCarrier(it));
  }

  /** What a wrapper does counts for nothing: it runs only when the definition is used anyway. */
  private usesWhenApplied(): { calls: boolean; marks: boolean; callees: string[] } {
    const { unit } = this;
    const { uses, passes, names } = unit.facts;
    let owner = this.entity;
    while (!owner.isSymbol && owner.parent) owner = owner.parent;
    const ownerIndex = unit.entities.indexOf(owner);
    // The uses inside an unnamed wrapper cannot be told from the applier's own.
    const hasUnnamed = returnedBy(this.entity).some((it) => it.isFunction && !it.isSymbol);
    const found = { calls: false, marks: false, callees: [] as string[] };
    for (let at = 0; at < uses.length; at += Use.Width) {
      if (uses[at + Use.Owner] !== ownerIndex) continue;
      const [term = 0, kind] = [uses[at + Use.Term], uses[at + Use.Kind]];
      const name = names[uses[at + Use.Name] ?? 0] ?? '';
      if (kind === UseKind.Call && !hasUnnamed && this.carries(term)) found.calls = true;
      if (kind === UseKind.Write && !name.startsWith('__') && this.carries(rootOf(unit, term)))
        found.marks = true;
    }
    for (let at = 0; at < passes.length; at += Pass.Width) {
      const use = (passes[at + Pass.Use] ?? 0) * Use.Width;
      if (uses[use + Use.Owner] !== ownerIndex || !this.carries(passes[at + Pass.Term] ?? 0)) continue;
      const name = plainName(names[uses[use + Use.Name] ?? 0] ?? '');
      if (name === 'setattr') found.marks = true;
      else if (!INSPECTING.test(name)) found.callees.push(name);
    }
    return found;
  }
}

function isCalled({ unit }: Entity, parameter: Entity | undefined): boolean {
  const { uses } = unit.facts;
  for (let at = 0; at < uses.length; at += Use.Width) {
    const term = uses[at + Use.Kind] === UseKind.Call ? unit.term(uses[at + Use.Term] ?? 0) : undefined;
    if (term?.op === 'declared' && unit.entity(term.at) === parameter) return true;
    // As in `original.apply(this, args)`.
    const owner =
      term?.op === 'member' && /^(?:apply|call)$/.test(term.name) ? unit.term(term.of) : undefined;
    if (owner?.op === 'declared' && unit.entity(owner.at) === parameter) return true;
  }
  return false;
}

/** Whether it looks like a decorator: it returns its argument, or a function of its own. */
export function mayDecorate(entity: Entity): boolean {
  const { name, results, parameters } = entity.declaration;
  if (!entity.isSymbol || !parameters || entity.parent?.isFunction) return false;
  if (/^_*regist/i.test(name)) return true;
  const { unit } = entity;
  const first = parameters[entity.has(Trait.TakesReceiver) ? 1 : 0];
  const isOwn = (id: TermId): boolean => {
    const term = unit.term(id);
    if (term.op === 'cast') return isOwn(term.of);
    if (term.op === 'either') return term.args.some(isOwn);
    const found = term.op === 'declared' ? unit.entity(term.at) : undefined;
    return term.op === 'declared' && (term.at === first || (!!found?.isFunction && found.parent === entity));
  };
  return results?.some(isOwn) ?? false;
}

export function handlingOf(context: Context, entity: Entity): Handling | undefined {
  const inner = returnedBy(entity).filter((it) => it.isFunction && it.parent === entity);
  const isFactory = inner.length > 0 && !isCalled(entity, ownParameters(entity)[0]);
  const takesOne = (it: Entity): boolean => ownParameters(it)[0]?.has(Trait.Rest) === false;
  const made = isFactory ? inner.filter(takesOne) : [];
  const handlings = (made.length > 0 ? made : [entity]).map((it) => new Applier(context, it).handling());
  if (handlings.includes('registers')) return 'registers';
  // Were the function that it returns a wrapper after all, its own argument would be the definition.
  const own = made.length > 0 ? new Applier(context, entity).handling() : 'wraps';
  return handlings.every((it) => it === 'wraps') && own !== undefined ? 'wraps' : undefined;
}
