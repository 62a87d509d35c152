/** Whether arguments can be bound to a function's parameters. Types are not looked at. */
import { Trait, type Declaration } from '../../model/facts';
import type { CallRules, Problem } from '../../model/misfits';
import type { Entity } from '../unit';

export interface Given {
  /** Undefined when some arguments are spread, and may fill any parameter. */
  positional: number | undefined;
  keywords: readonly string[];
}

interface Signature {
  /** Without the receiver, unless the call passes it. */
  parameters: Declaration[];
  /** How many of the first cannot be passed by name. */
  byPosition: number;
}

const has = ({ traits }: Declaration, trait: number): boolean => (traits & trait) !== 0;
export const isRequired = (it: Declaration): boolean => !has(it, Trait.Optional | Trait.Rest);
export const isPositional = (it: Declaration): boolean => !has(it, Trait.KeywordOnly | Trait.Rest);
export const isKeyword = (it: Declaration): boolean =>
  has(it, Trait.KeywordOnly) && !has(it, Trait.Rest) && /^[\p{L}_]/u.test(it.name);

/** It records no reads: a function's surface covers the names and traits of its parameters. */
export function signatureOf(entity: Entity, isBound = true): Signature {
  const { parameters = [], byPosition = 0 } = entity.declaration;
  const all = parameters.map((index) => entity.unit.entity(index).declaration);
  const hasReceiver = isBound && entity.has(Trait.TakesReceiver) && all[0] && !has(all[0], Trait.Rest);
  return hasReceiver
    ? { parameters: all.slice(1), byPosition: byPosition - 1 }
    : { parameters: all, byPosition };
}

function keywordProblem({ parameters, byPosition }: Signature, name: string): Problem['is'] | undefined {
  const at = parameters.findIndex((it) => it.name === name && !has(it, Trait.Rest));
  if (at >= 0 && at >= byPosition) return undefined;
  // Where names have a sigil, the one rest parameter takes keywords too.
  const takesAny = parameters.some(
    (it) => has(it, Trait.Rest) && (has(it, Trait.KeywordOnly) || it.name.startsWith('$')),
  );
  return takesAny ? undefined : at >= 0 ? 'nameless' : 'unknown';
}

/** For a language that gathers keywords: `positional` counts them as one, and may do so when none is listed. */
function gatheredProblem(signature: Signature, { positional, keywords }: Given): Problem | undefined {
  const { parameters } = signature;
  if (!parameters.some((it) => isKeyword(it) || (has(it, Trait.KeywordOnly) && has(it, Trait.Rest))))
    return problemOf(signature, { positional, keywords: [] });
  const name = keywords.find((it) => keywordProblem(signature, it));
  if (name !== undefined) return { is: 'unknown', name, given: positional ?? 0 };
  if (positional === undefined) return undefined;
  const without = problemOf(signature, { positional: Math.max(0, positional - 1), keywords: [] });
  return keywords.length > 0 ? without : without && problemOf(signature, { positional, keywords });
}

export function problemOf(signature: Signature, call: Given, rules?: CallRules): Problem | undefined {
  if (rules?.gathersKeywords) return gatheredProblem(signature, call);
  const { parameters, byPosition } = signature;
  const { keywords, positional: given = 0 } = call;
  for (const name of keywords) {
    const is = keywordProblem(signature, name);
    if (is) return { is, name, given };
  }
  if (call.positional === undefined) return undefined;
  const places = parameters.filter(isPositional);
  const isNamed = (it: Declaration): boolean =>
    keywords.includes(it.name) && parameters.indexOf(it) >= byPosition;
  const takesMore = parameters.some((it) => has(it, Trait.Rest) && !has(it, Trait.KeywordOnly));
  if (given > places.length && !takesMore)
    return { is: 'extra', name: parameters.find((it) => isKeyword(it) && !isNamed(it))?.name ?? '', given };
  const twice = places.slice(0, given).find(isNamed);
  if (twice) return { is: 'twice', name: twice.name, given };
  // Counted, because some languages fill required parameters before the optional ones that precede them.
  const missing =
    places.filter((it) => isRequired(it) && !isNamed(it))[given] ??
    parameters.find((it) => isKeyword(it) && isRequired(it) && !isNamed(it));
  return missing && { is: 'missing', name: missing.name, given };
}
