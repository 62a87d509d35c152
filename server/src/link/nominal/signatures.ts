/** A function's parameters and result, as the type that it was found in sees them. */
import { Trait } from '../../model/facts';
import { FUNCTION } from '../../model/nominal';
import { either, optionsOf, UNKNOWN, type Builtin, type Named, type Value } from '../values';
import { ownTypeParameters } from './supertypes';
import { declaredType, givenTo, isSameType, outsideType, substituted, typeOf, withArguments } from './types';
import type { Parameter, TypeArguments, Typing } from './typing';

export function parametersOf(typing: Typing, callee: Named, given = givenTo(typing, callee)): Parameter[] {
  return typing.context.parametersOf(callee.entity).map((entity) => ({
    entity,
    type: substituted(typing, typeOf(typing, entity.unit, entity.declaration.type), given),
  }));
}

/** `out` and its like, which an argument must repeat. */
export const modeOf = ({ entity }: Parameter): string =>
  /^(?:ref|out|in)$/.exec(entity.declaration.signature ?? '')?.[0] ?? '';

/** What the body of a function without a written result gives, before it is made a promise. */
export function producedBy(typing: Typing, { entity: { unit, declaration } }: Named): Value {
  if (!declaration.results) return outsideType(typing.rules.void);
  const results = optionsOf(either(declaration.results.map((it) => declaredType(typeOf(typing, unit, it)))));
  // They must all convert to one of them, which an unknown one seldom is.
  const known = results.filter(({ is }) => is !== 'unknown');
  return known.length === 1 && results.length > 1 ? either([...known, UNKNOWN]) : either(results);
}

export function resultOf(typing: Typing, callee: Named, given: TypeArguments): Value {
  const { unit, declaration } = callee.entity;
  if (declaration.returns !== undefined)
    return substituted(typing, declaredType(typeOf(typing, unit, declaration.returns)), given);
  const produced = substituted(typing, producedBy(typing, callee), given);
  if (!callee.entity.has(Trait.Async)) return produced;
  const isVoid = produced.is === 'builtin' && produced.name === typing.rules.void;
  return outsideType(typing.context.semantics.promise, isVoid ? [] : [produced]);
}

/** The type of a function that is passed by its name. */
export function functionType(typing: Typing, callee: Named): Builtin {
  const given = withArguments(typing, callee.entity, [], givenTo(typing, callee));
  const parameters = parametersOf(typing, callee, given).map(({ type }) => type);
  return outsideType(FUNCTION, [resultOf(typing, callee, given), ...parameters]);
}

/** Whether one overrides or hides the other. Undefined when a type that is unknown leaves it open. */
export function compareParameters(typing: Typing, a: Named, b: Named): boolean | undefined {
  const [left, right] = [a.entity.declaration, b.entity.declaration];
  if (left.parameters?.length !== right.parameters?.length) return false;
  const isErased = typing.rules.infersFromResult && !left.typeParameters;
  if (left.typeParameters?.length !== right.typeParameters?.length && !isErased) return false;
  if (!left.parameters?.length) return true;
  const renamed = ownTypeParameters(typing, a.entity).map((entity): Value => ({
    is: 'typeParameter',
    entity,
  }));
  const others = parametersOf(typing, b, withArguments(typing, b.entity, renamed, givenTo(typing, b)));
  const same = parametersOf(typing, a).map((own, at) => {
    const other = others[at];
    return !!other && modeOf(own) === modeOf(other) && isSameType(typing, own.type, other.type);
  });
  return same.includes(false) ? false : same.includes(undefined) ? undefined : true;
}

export const haveSameParameters = (typing: Typing, a: Named, b: Named): boolean =>
  compareParameters(typing, a, b) !== false;
