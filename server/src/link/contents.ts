/** What variables, parameters and fields hold, and what functions return. */
import { Trait, type TermId } from '../model/facts';
import type { Context } from './context';
import type { Entity, Unit } from './unit';
import {
  each,
  either,
  FOREIGN,
  loosen,
  optionsOf,
  perhaps,
  substitute,
  UNKNOWN,
  type Named,
  type Value,
} from './values';

/** The value of a term, with any variable or field that it names looked into. */
export function valueOf(context: Context, unit: Unit, term: TermId): Value {
  return held(context, context.evaluate(unit, term));
}

function valuesOf(context: Context, { unit }: Entity, terms: readonly TermId[]): Value {
  return either(terms.map((term) => valueOf(context, unit, term)));
}

/** A written type stands unless the variable is later given an instance of some other class. */
function typedContent(context: Context, entity: Entity, written: Value): Value {
  const { kind, values } = entity.declaration;
  if (!values || written === FOREIGN) return written;
  if (written.is === 'unknown') return perhaps(valuesOf(context, entity, values));
  if (kind === 'property' || !entity.has(Trait.Reassigned) || written.is !== 'instance') return written;
  const assigned = optionsOf(valuesOf(context, entity, values));
  return either([written, ...assigned.filter((value) => value.is === 'instance' && value.entity.isSymbol)]);
}

function contentOf(context: Context, entity: Entity): Value {
  const { kind, type, values, contents } = entity.declaration;
  if (type !== undefined) return typedContent(context, entity, valueOf(context, entity.unit, type));
  if (!values) return UNKNOWN;
  const assigned = each(valuesOf(context, entity, values), (value) =>
    // A literal tells what a collection held at first, not what was put in later.
    value.is === 'builtin' && value.args.length > 0 && (contents || entity.isSymbol)
      ? { ...value, args: value.args.map(perhaps) }
      : value,
  );
  if (kind === 'parameter' && entity.has(Trait.Reassigned)) return perhaps(assigned);
  if (assigned.is === 'nothing') return UNKNOWN;
  // A subclass may give a field a class of its own.
  if (kind === 'property')
    return assigned.is === 'named' && assigned.entity.isSymbol ? perhaps(assigned) : loosen(assigned);
  return assigned;
}

function inferredResult(context: Context, entity: Entity): Value {
  const { results } = entity.declaration;
  if (!results || entity.has(Trait.Generator)) return UNKNOWN;
  const result = loosen(valuesOf(context, entity, results));
  const chains = result.is === 'instance' && result.self;
  const overridable = entity.has(Trait.Unchecked) && context.parentOf(entity)?.declaration.kind === 'class';
  return result.is === 'nothing' || (overridable && !chains) ? perhaps(result) : result;
}

function declaredResult(context: Context, entity: Entity): Value {
  const { returns } = entity.declaration;
  const result =
    returns === undefined ? inferredResult(context, entity) : valueOf(context, entity.unit, returns);
  // A checked language writes the promise into the signature.
  const wrapped = returns !== undefined && !entity.has(Trait.Unchecked);
  const promised = entity.has(Trait.Async) && !wrapped && !entity.has(Trait.Generator);
  const value: Value = promised ? { is: 'builtin', name: context.semantics.promise, args: [result] } : result;
  return entity.has(Trait.Decorated) && entity.has(Trait.Unchecked) ? perhaps(value) : value;
}

export function resultOf(context: Context, { entity, bindings }: Named): Value {
  return substitute(
    context.remember(context.results, entity, () => declaredResult(context, entity)),
    bindings,
  );
}

/** Looks into variables, fields and getters. Functions and classes stay as they are. */
export function held(context: Context, value: Value): Value {
  return each(value, (option) => {
    if (option.is === 'outside') return option.on ? FOREIGN : option;
    if (option.is !== 'named' || !option.entity.isHolder) return option;
    const { entity, bindings } = option;
    if (entity.isFunction) return entity.has(Trait.Getter) ? resultOf(context, option) : UNKNOWN;
    return substitute(
      context.remember(context.contents, entity, () => contentOf(context, entity)),
      bindings,
    );
  });
}

const ALIASING = new Set(['declared', 'member', 'global', 'module']);

/** Follows variables that are only another name for something, as in `const g = f`. */
export function unaliased(context: Context, value: Value): Value {
  return each(value, (option) => {
    if (option.is !== 'named') return option;
    const { entity } = option;
    const { kind, type, values } = entity.declaration;
    const only = values?.length === 1 && !entity.has(Trait.Reassigned) ? values[0] : undefined;
    if (kind !== 'variable' || type !== undefined || only === undefined) return option;
    if (!ALIASING.has(entity.unit.term(only).op)) return option;
    const meaning = context.nested(() => unaliased(context, context.evaluate(entity.unit, only)));
    const isDefinition = meaning.is === 'named' && meaning.entity.isSymbol && !meaning.entity.isHolder;
    return isDefinition || meaning.is === 'outside' || meaning.is === 'module' ? meaning : option;
  });
}

/** The written type of what `value` names. Unknown when there is none. */
export function writtenType(context: Context, value: Value): Value {
  return each(value, (option) => {
    const type = option.is === 'named' ? option.entity.declaration.type : undefined;
    if (option.is !== 'named' || type === undefined) return UNKNOWN;
    return substitute(valueOf(context, option.entity.unit, type), option.bindings);
  });
}

export function constraintOf(context: Context, { unit, declaration }: Entity): Value {
  return declaration.type === undefined ? UNKNOWN : valueOf(context, unit, declaration.type);
}
