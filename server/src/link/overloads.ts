/** Picks, among functions of one name, those that a call's arguments fit. */
import { Trait, type Term, type TermId } from '../model/facts';
import { Fit, type Overloading } from '../model/semantics';
import { held, unaliased, valueOf } from './contents';
import type { Context } from './context';
import { extensionsOf } from './extensions';
import { fitOf, parameterType } from './fits';
import { lineageOf } from './lineage';
import { bestOverloads, type Arguments } from './ranking';
import { namespaceOf, sharedMember } from './shared';
import { arityOf, constructorsOf } from './signatures';
import type { Unit } from './unit';
import {
  each,
  either,
  optionsOf,
  perhaps,
  type Instance,
  type Named,
  type Single,
  type Value,
} from './values';

/** What making a value of a type that is no class calls. */
const NO_CALL: Value = { is: 'outside', name: '' };
/** Any function of the name, in whichever namespace. */
const ELSEWHERE: Value = { is: 'unknown', why: 'export' };

/** A function without a signature has no overloads, though it may have build variants. */
const isOverload = (value: Single): boolean =>
  value.is === 'named' && value.entity.declaration.signature !== undefined && value.entity.isFunction;
/** It only forbids calls, so none that compiles has chosen it. */
const isDeleted = ({ entity }: Named): boolean => !entity.isSymbol && entity.has(Trait.Bodyless);

class Choice {
  private given: Value[] | undefined;

  constructor(
    private readonly context: Context,
    private readonly unit: Unit,
    private readonly term: Term & { op: 'chosen' },
  ) {}

  make(): Value {
    const { context, unit, term } = this;
    const written = unit.term(term.of);
    if (written.op === 'classOf') return each(context.evaluate(unit, written.of), (it) => this.madeAs(it));
    const found = context.evaluate(unit, term.of);
    const isBare = written.op === 'first' || written.op === 'global';
    const options = optionsOf(isBare ? this.withAssociated(unaliased(context, found)) : found);
    const overloads = options.filter((it): it is Named => isOverload(it));
    if (overloads.length === 0)
      return either(options.map((it) => (it.is === 'named' && !it.entity.isHolder ? this.madeAs(it) : it)));
    // A function hides a type of its name.
    const others = options.filter(
      (it) => !isOverload(it) && (it.is !== 'named' || it.entity.declaration.kind !== 'class'),
    );
    const kept = this.fitting(overloads).flatMap((it) => [it, ...this.specializationsOf(it)]);
    return either(
      kept.length > 0 ? [...kept, ...others] : others.length > 0 ? others : [...overloads, ELSEWHERE],
    );
  }

  private get values(): Value[] {
    return (this.given ??= this.term.args.map((it) => valueOf(this.context, this.unit, it)));
  }

  private fitting(overloads: readonly Named[]): Named[] {
    const { context } = this;
    const count = this.term.args.length;
    const fit = overloads.filter((it) => {
      const { fewest, most } = arityOf(context, it.entity);
      return !isDeleted(it) && count >= fewest && (most < 0 || count <= most);
    });
    const rules = context.semantics.overloading;
    if (fit.length < 2 || !rules) return fit;
    const given: Arguments = {
      values: this.values,
      access: fit[0]?.receiver?.access ?? this.accessThrough(this.term.of),
    };
    const best = bestOverloads(context, rules, fit, given);
    return best.length > 0 ? best : fit;
  }

  /** Those of a member template stand outside its class, and any of them may be what runs. */
  private specializationsOf(method: Named): Named[] {
    const { context } = this;
    const { name, typeParameters } = method.entity.declaration;
    const owner = typeParameters?.length ? context.parentOf(method.entity) : undefined;
    if (owner?.declaration.kind !== 'class') return [];
    return extensionsOf(context, owner, name)
      .flatMap((it) => optionsOf(context.evaluate(it.unit, context.member(it, name) ?? 0)))
      .flatMap((it) =>
        it.is === 'named' && it.entity.declaration.typeParameters?.length === 0
          ? { ...method, entity: it.entity }
          : [],
      );
  }

  /** A field that is held by value can be changed if its object can. */
  private accessThrough(method: TermId): Instance['access'] {
    const term = this.unit.term(method);
    const field = term.op === 'member' ? this.context.evaluate(this.unit, term.of) : undefined;
    const isField = field?.is === 'named' && field.entity.isHolder && !field.entity.has(Trait.Static);
    return isField && term.op === 'member'
      ? (field.receiver?.access ?? this.accessThrough(term.of))
      : undefined;
  }

  /** What a call of a class, of an alias of one, or of the type of a value or field means. */
  private madeAs(type: Single): Value {
    const { context } = this;
    if (type.is === 'instance')
      return this.constructed({ is: 'named', entity: type.entity, bindings: type.bindings });
    if (type.is !== 'named') return type.is === 'builtin' ? NO_CALL : type;
    const { unit, declaration, isHolder } = type.entity;
    if (!isHolder && declaration.kind !== 'type') return this.constructed(type);
    const content = isHolder ? held(context, type) : parameterType(context, type, type.entity);
    return unit.term(declaration.type ?? 0).op === 'builtin'
      ? NO_CALL
      : each(content, (it) => (it.is === 'named' ? NO_CALL : this.madeAs(it)));
  }

  private constructed(type: Named): Value {
    const { context } = this;
    const { entity } = type;
    if (entity.declaration.kind !== 'class') return entity.declaration.kind === 'enum' ? NO_CALL : type;
    const own: Instance = { is: 'instance', entity };
    const all = constructorsOf(context, { ...own, bindings: type.bindings });
    const kept = this.fitting(all);
    const rules = context.semantics.overloading;
    const copies = rules && kept.length > 0 ? this.copies(rules, own, all) : 'no';
    const made = { ...type, constructors: copies === 'yes' ? [] : kept.map((it) => it.entity) };
    return copies === 'perhaps' ? perhaps(made) : made;
  }

  /** Whether the call is of a copying constructor that the compiler writes. */
  private copies(rules: Overloading, type: Instance, declared: readonly Named[]): 'yes' | 'no' | 'perhaps' {
    const { context } = this;
    const [value] = this.term.args.length === 1 ? this.values : [];
    const takesOwn = (constructor: Named): boolean => {
      const [parameter] = context.parametersOf(constructor.entity);
      const wanted = parameter && parameterType(context, constructor, parameter);
      return (
        wanted?.is === 'instance' &&
        wanted.entity === type.entity &&
        arityOf(context, constructor.entity).fewest === 1
      );
    };
    if (!value || declared.some(takesOwn)) return 'no';
    if (value.is === 'instance' && value.entity === type.entity) return 'yes';
    return fitOf(context, rules, value, type, false)[0] < Fit.Constructed && value.is !== 'builtin'
      ? 'perhaps'
      : 'no';
  }

  /** The namespaces of the classes among the arguments, of their bases, and of what they point at or contain. */
  private namespacesOf(value: Value): string[] {
    return optionsOf(value).flatMap((it) => {
      if (it.is === 'builtin') return it.args.flatMap((arg) => this.namespacesOf(arg));
      const lineage = it.is === 'instance' ? lineageOf(this.context, it.entity) : [];
      return lineage.flatMap((step) => (step.is === 'instance' && step.entity.namespacePrefix) || []);
    });
  }

  /** A bare name that is no member or variable is also looked up beside the types of its arguments. */
  private withAssociated(found: Value): Value {
    const { context, unit, term } = this;
    const written = unit.term(term.of);
    const last = written.op === 'first' ? unit.term(written.args.at(-1) ?? 0) : written;
    const isOpen = (it: Single): boolean => it.is !== 'named' || (isOverload(it) && !it.receiver);
    if (context.semantics.sharing !== 'includes' || last.op !== 'global' || !optionsOf(found).every(isOpen))
      return found;
    const prefixes = new Set(this.values.flatMap((it) => this.namespacesOf(it)));
    const associated = [...prefixes]
      .flatMap((prefix) => sharedMember(context, namespaceOf(unit, prefix), last.name) ?? [])
      .filter((it) => optionsOf(it).every(isOverload));
    // A template's argument may bring its own.
    const dependent = this.values.some(({ is }) => is === 'typeParameter') ? [ELSEWHERE] : [];
    const own = associated.length > 0 && found.is === 'unknown' ? [] : [found];
    return either([...own, ...associated, ...dependent]);
  }
}

export function chosenOverloads(context: Context, unit: Unit, term: Term & { op: 'chosen' }): Value {
  return new Choice(context, unit, term).make();
}
