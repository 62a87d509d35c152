/** Looks a name up in a value, in a language with open types. See `model/open-types.ts`. */
import { staticKey, typeKey } from '../../model/facts';
import { lexicalKey, TOP_LEVEL, WHOLE_TYPE } from '../../model/open-types';
import type { Context } from '../context';
import { FOREIGN, UNKNOWN, type Instance, type Named, type Single, type Value } from '../values';
import { constantBelow, lexicalConstant } from './constants';
import { homeOf, pathOf, pathOfType } from './parts';
import { addedMethod, builtinMethod, methodOn } from './methods';

/** What follows the prefix that `keyOf` gives, if the key has it. Operators start like some prefixes. */
function nameIn(key: string, keyOf: (name: string) => string): string | undefined {
  return key.length > 1 && key.startsWith(keyOf('')) ? key.slice(1) : undefined;
}

function memberOfPart(context: Context, owner: Named, path: string, key: string): Value {
  const lexical = nameIn(key, lexicalKey);
  if (lexical) return lexicalConstant(context, owner.entity, lexical);
  const entity = homeOf(context, owner.entity);
  if (key === WHOLE_TYPE) return { is: 'named', entity };
  const receiver: Instance = { is: 'instance', entity, exact: !owner.virtual, self: owner.self };
  const creates = key === context.semantics.openTypes?.creator && entity.declaration.kind === 'class';
  return methodOn(
    context,
    { path, isStatic: true },
    key,
    receiver,
    creates ? { ...owner, entity } : undefined,
  );
}

function memberOfInstance(context: Context, owner: Instance, key: string): Value {
  const path = pathOf(owner.entity);
  if (path === undefined) return UNKNOWN;
  const ofType = nameIn(key, staticKey);
  const receiver = { ...owner, entity: homeOf(context, owner.entity) };
  return methodOn(context, { path, isStatic: ofType !== undefined }, ofType ?? key, receiver);
}

/** Undefined where the usual rules apply, as to what a variable holds. */
export function openMember(context: Context, owner: Single, key: string): Value | undefined {
  const path = pathOfType(owner);
  const constant = nameIn(key, typeKey);
  if (constant && path !== undefined) return constantBelow(context, path, constant);
  switch (owner.is) {
    case 'named':
      return path === undefined ? undefined : memberOfPart(context, owner, path, key);
    case 'instance':
      return memberOfInstance(context, owner, key);
    case 'builtin':
      return builtinMethod(context, owner, key);
    case 'outside': {
      const added =
        path === undefined ? undefined : addedMethod(context, { path, isStatic: true }, key, false);
      return added ?? (context.semantics.builtins.has(owner.name) ? { is: 'outside', name: '' } : FOREIGN);
    }
    // Outside code hands the workspace's own objects back as often as not.
    case 'unknown':
      return UNKNOWN;
    default:
      return undefined;
  }
}

/** A constant that is named outside any type, or from the top. */
export function openGlobal(context: Context, key: string): Value | undefined {
  const name = nameIn(key, typeKey);
  return name === undefined ? undefined : constantBelow(context, TOP_LEVEL, name);
}
