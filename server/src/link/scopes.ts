/**
 * Modules whose names are shown in tiers. A scope holds its private names. Its first base is the tier that its
 * package sees, whose first base is the tier that everyone sees; the other bases of each are glob imports.
 */
import { Tier } from '../model/semantics';
import { valueOf } from './contents';
import type { Context } from './context';
import type { Entity } from './unit';
import { either, optionsOf, perhaps, type Single, type Value } from './values';

/** The declaration that holds the names of `value`, when that is a scope. */
export function scopeOf(context: Context, value: Single): Entity | undefined {
  if (!context.semantics.tieredScopes) return undefined;
  if (value.is === 'module') return value.unit && context.entity(value.unit, 0);
  if (value.is !== 'named' && value.is !== 'instance') return undefined;
  const { kind } = value.entity.declaration;
  return kind === 'namespace' || kind === 'object' ? value.entity : undefined;
}

const isFound = (value: Value): boolean => optionsOf(value).some(({ is }) => is !== 'unknown');

function ownMember(context: Context, scope: Entity, key: string): Value | undefined {
  const term = context.member(scope, key);
  // An import binds its name in every name space, also in those where it finds nothing.
  const found = term === undefined ? undefined : context.evaluate(scope.unit, term);
  return found && isFound(found) ? found : undefined;
}

/** The scope whose tier this is, if `inner` lies inside it and so sees its private names too. */
function wholeIfAround(context: Context, tier: Entity, inner: Entity): Entity | undefined {
  const whole = context.parentOf(tier);
  const around = new Set([inner]);
  for (const scope of around) {
    if (scope === whole) return whole;
    const term = context.member(scope, Tier.Outer);
    const outer = term === undefined ? undefined : optionsOf(context.evaluate(scope.unit, term))[0];
    const next = term === undefined ? context.parentOf(scope) : outer && scopeOf(context, outer);
    if (next) around.add(next);
  }
  return undefined;
}

/** Undefined when neither the scope nor any glob that can be followed has the name. */
export function scopeMember(
  context: Context,
  scope: Entity,
  key: string,
  seen = new Set<Entity>(),
): Value | undefined {
  if (seen.size === seen.add(scope).size) return undefined;
  const tiers = [scope];
  for (const tier of tiers) {
    const own = ownMember(context, tier, key);
    if (own) return own;
    const base = tier.unit.term(tier.declaration.bases?.[0] ?? 0);
    const inner = base.op === 'declared' ? context.entity(tier.unit, base.at) : undefined;
    if (inner?.declaration.kind === 'object' && inner.parent === tier) tiers.push(inner);
  }
  const found: Value[] = [];
  for (const base of tiers.flatMap(({ declaration }) => declaration.bases ?? [])) {
    const sources = optionsOf(valueOf(context, scope.unit, base));
    for (const source of sources) {
      const shown = scopeOf(context, source);
      if (shown && tiers.includes(shown)) continue;
      const inner =
        shown?.declaration.name === Tier.Package ? (wholeIfAround(context, shown, scope) ?? shown) : shown;
      const member = inner && context.nested(() => scopeMember(context, inner, key, seen) ?? either([]));
      if (member && member.is !== 'nothing' && isFound(member))
        found.push(sources.some(({ is }) => is === 'unknown') ? perhaps(member) : member);
    }
  }
  // Two globs can bring different things under one name only if they are never built together.
  return found.length > 0 ? either(found) : undefined;
}

function tierOf(context: Context, scope: Entity, tier: string): Entity | undefined {
  const term = scope.unit.term(context.member(scope, tier) ?? 0);
  return term.op === 'declared' ? context.entity(scope.unit, term.at) : undefined;
}

/** All that the file shows to everyone, through its inner modules and globs too. Undefined without tiers. */
export function publicTierOf(context: Context): Value[] | undefined {
  if (!context.semantics.tieredScopes) return undefined;
  const shown: Value[] = [];
  const scopes = new Set([context.unit.entity(0)]);
  const show = (value: Value): void => {
    for (const option of optionsOf(value)) {
      const scope = scopeOf(context, option);
      let owner = scope;
      while (owner?.declaration.kind === 'object') owner = context.parentOf(owner);
      if (owner?.declaration.kind === 'module') {
        shown.push({
          is: 'module',
          unit: owner.unit,
          absolutePath: owner.unit.absolutePath,
          importer: context.unit,
        });
      } else if (owner?.declaration.kind === 'namespace') {
        scopes.add(owner);
      } else {
        shown.push(owner ? { is: 'named', entity: owner } : option);
      }
    }
  };
  for (const scope of scopes) {
    const tier = tierOf(context, scope, Tier.Public);
    if (!tier) continue;
    const members = context.memberKeys(tier).map((key) => context.member(tier, key) ?? 0);
    for (const term of [...members, ...(tier.declaration.bases ?? [])]) {
      context.startUse();
      show(context.evaluate(tier.unit, term));
    }
  }
  return shown;
}
