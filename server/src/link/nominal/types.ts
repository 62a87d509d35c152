/** Types and their arguments. Arguments are put in at once, so that no chain of calls is too long to follow. */
import { Trait, type TermId } from '../../model/facts';
import { typeParametersOf } from '../type-matching';
import type { Entity, Unit } from '../unit';
import { Bindings, each, FOREIGN, UNKNOWN, type Builtin, type Instance, type Value } from '../values';
import type { TypeArguments, Typing } from './typing';

const MAX_NESTING = 8;
export const NO_ARGUMENTS: TypeArguments = new Map();

class Bound extends Bindings {
  constructor(readonly given: TypeArguments) {
    super((entity) => given.get(entity));
  }
}

export const bound = (given: TypeArguments): Bindings | undefined =>
  given.size > 0 ? new Bound(given) : undefined;

export const outsideType = (name: string, args: readonly Value[] = []): Builtin => ({
  is: 'builtin',
  name,
  args,
});

/** A built-in type whose first members have other names too. */
export type Labelled = Builtin & { labels?: readonly string[] };

export const isType = ({ declaration: { kind } }: Entity): boolean =>
  kind === 'class' || kind === 'interface' || kind === 'enum' || kind === 'type';

/** Its own type parameters, and those of whatever it is declared in. */
function parametersAround({ context }: Typing, entity: Entity): Entity[] {
  const found: Entity[] = [];
  for (let at: Entity | undefined = entity; at; at = context.parentOf(at))
    if (at.declaration.typeParameters) found.push(...typeParametersOf(context, at));
  return found;
}

/** A type parameter that is left out stands for itself. */
export function givenTo(typing: Typing, value: { entity: Entity; bindings?: Bindings }): TypeArguments {
  const { entity, bindings } = value;
  if (!bindings) return NO_ARGUMENTS;
  if (bindings instanceof Bound) return bindings.given;
  return new Map(parametersAround(typing, entity).map((it) => [it, bindings.get(it) ?? UNKNOWN]));
}

export function argumentsOf(typing: Typing, type: Instance | Builtin): readonly Value[] {
  if (type.is === 'builtin') return type.args;
  if (!type.entity.declaration.typeParameters) return [];
  return typeParametersOf(typing.context, type.entity).map(
    (entity) => type.bindings?.get(entity) ?? { is: 'typeParameter', entity },
  );
}

export function withArguments(
  { context }: Typing,
  entity: Entity,
  args: readonly Value[],
  around = NO_ARGUMENTS,
): TypeArguments {
  if (!entity.declaration.typeParameters) return around;
  const given = new Map(around);
  typeParametersOf(context, entity).forEach((it, at) => given.set(it, args[at] ?? UNKNOWN));
  return given;
}

export function substituted(typing: Typing, type: Value, given: TypeArguments, depth = 0): Value {
  if (given.size === 0) return type;
  if (depth > MAX_NESTING) return UNKNOWN;
  const inner = (it: Value): Value => substituted(typing, it, given, depth + 1);
  switch (type.is) {
    case 'typeParameter':
      return given.get(type.entity) ?? type;
    case 'builtin':
      return type.args.length > 0 ? { ...type, args: type.args.map(inner) } : type;
    case 'instance': {
      const parameters = parametersAround(typing, type.entity);
      if (parameters.length === 0) return type;
      const args = parameters.map((entity): [Entity, Value] => [
        entity,
        inner(type.bindings?.get(entity) ?? { is: 'typeParameter', entity }),
      ]);
      return { ...type, bindings: bound(new Map(args)) };
    }
    case 'either':
      return each(type, inner);
    case 'all':
      return { ...type, parts: type.parts.map(inner) };
    default:
      return type;
  }
}

/** The declared type of a value, which is all that decides what its members are. */
export function declaredType(value: Value): Value {
  const isMarked = value.is === 'instance' && (value.exact || value.self || value.inherited);
  return isMarked ? { is: 'instance', entity: value.entity, bindings: value.bindings } : value;
}

function heldBy(typing: Typing, holder: Entity): Value {
  const { unit, declaration } = holder;
  const term = declaration.type ?? declaration.returns ?? declaration.values?.[0] ?? declaration.results?.[0];
  if (term === undefined) return UNKNOWN;
  const type = typing.context.remember(typing.holders, holder, () => typeOf(typing, unit, term));
  if (type.is === 'nothing') return UNKNOWN;
  return holder.has(Trait.Reassigned) || holder.isSymbol ? declaredType(type) : type;
}

/** Looks into variables, fields and properties. Functions, types and namespaces stay as they are. */
export function contentOf(typing: Typing, value: Value): Value {
  return each(value, (option) => {
    if (option.is !== 'named' || !option.entity.isHolder) return option;
    return substituted(typing, heldBy(typing, option.entity), givenTo(typing, option));
  });
}

/** The type that a term names, or that its value has. */
export function typeOf(typing: Typing, unit: Unit, term: TermId | undefined): Value {
  if (term === undefined) return UNKNOWN;
  const content = contentOf(typing, typing.context.evaluate(unit, term));
  return content.is === 'outside' ? FOREIGN : content;
}

export const isKnown = (type: Value): boolean =>
  type.is === 'instance' || type.is === 'builtin' || type.is === 'typeParameter';

/** Undefined when a part that is unknown leaves it open. */
export function isSameType(typing: Typing, a: Value, b: Value, depth = 0): boolean | undefined {
  if (!isKnown(a) || !isKnown(b) || depth > MAX_NESTING) return undefined;
  if (a.is === 'typeParameter') return b.is === a.is && a.entity === b.entity;
  const isOne =
    (a.is === 'instance' && b.is === a.is && a.entity === b.entity) ||
    (a.is === 'builtin' && b.is === a.is && a.name === b.name);
  if (!isOne) return false;
  const [left, right] = [argumentsOf(typing, a), argumentsOf(typing, b)];
  if (left.length !== right.length) return typing.rules.infersFromResult ? undefined : false;
  const same = left.map((it, at) => isSameType(typing, it, right[at] ?? UNKNOWN, depth + 1));
  return same.includes(false) ? false : same.includes(undefined) ? undefined : true;
}

export function mentions(typing: Typing, type: Value, wanted: (parameter: Entity) => boolean): boolean {
  if (type.is === 'typeParameter') return wanted(type.entity);
  if (type.is !== 'instance' && type.is !== 'builtin') return false;
  return argumentsOf(typing, type).some((it) => mentions(typing, it, wanted));
}
