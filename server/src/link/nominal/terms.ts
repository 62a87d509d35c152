/** What terms mean in a language whose types are all declared. See `Semantics.nominal`. */
import type { Term, TermId } from '../../model/facts';
import { Conversion, Key, OPTIONAL, type Nominal } from '../../model/nominal';
import type { Context } from '../context';
import { namespaceOf } from '../shared';
import type { Unit } from '../unit';
import { each, either, FOREIGN, optionsOf, UNKNOWN, type Single, type Value } from '../values';
import { agreed, expectedAt, parameterOf, resultAt, returnedBy, targetsAt } from './calls';
import { standardConversion, unwrapped } from './conversions';
import { isSought } from './implicit/meanings';
import { soughtValue } from './implicit/terms';
import { candidatesIn } from './members';
import { meaningAt, memberOf } from './names';
import { describing, isValueType, ownTypeParameters, partsOf, stepsOf } from './supertypes';
import {
  bound,
  contentOf,
  declaredType,
  givenTo,
  isKnown,
  isType,
  outsideType,
  substituted,
  typeOf,
  withArguments,
  type Labelled,
} from './types';
import { typingOf, type Typing } from './typing';

/** An outside type by its name, with aliases followed. */
function described(typing: Typing, name: string, args: readonly Value[]): Value {
  const [first = UNKNOWN] = args;
  if (name.includes(' ')) {
    const [plain = '', ...labels] = name.split(' ');
    const labelled: Labelled = { ...outsideType(plain, args), labels };
    return labelled;
  }
  if (name === OPTIONAL) {
    const wrapper = typing.rules.valueTypes?.wrapper;
    const wraps =
      wrapper && unwrapped(typing, first) === first && isKnown(first) && isValueType(typing, first);
    return wraps ? outsideType(wrapper, [declaredType(first)]) : first;
  }
  const type = outsideType(
    name,
    args.map((it) => (it.is === 'nothing' ? UNKNOWN : it)),
  );
  const entity = describing(typing, type);
  if (entity?.declaration.type === undefined) return type;
  return substituted(
    typing,
    typeOf(typing, entity.unit, entity.declaration.type),
    withArguments(typing, entity, args),
  );
}

function instanceOf(typing: Typing, type: Single, args: readonly Value[]): Value {
  if (type.is === 'outside') return described(typing, type.name, args);
  if (type.is !== 'named') return isKnown(type) ? declaredType(type) : UNKNOWN;
  if (!isType(type.entity)) return UNKNOWN;
  const [entity = type.entity] = partsOf(typing, type.entity);
  // An argument that may be any type is known only by its parameter's bound.
  const bounded = args.map((arg, at) => {
    const parameter = arg.is === 'nothing' ? ownTypeParameters(typing, entity)[at] : undefined;
    return parameter ? typeOf(typing, entity.unit, parameter.declaration.type) : arg;
  });
  const erased = bounded.some((it, at) => it !== args[at]) ? withArguments(typing, entity, []) : undefined;
  const known = bounded.map((it, at) => (erased && it !== args[at] ? substituted(typing, it, erased) : it));
  const given = withArguments(typing, entity, known, givenTo(typing, type));
  const aliased = entity.declaration.kind === 'type' ? entity.declaration.type : undefined;
  if (aliased === undefined) return { is: 'instance', entity, bindings: bound(given) };
  return substituted(typing, typeOf(typing, entity.unit, aliased), given);
}

/** Follows members from a value, calling those that are methods. Undefined when the first is missing. */
function along(typing: Typing, unit: Unit, value: Single, keys: readonly string[]): Value | undefined {
  const [key, ...rest] = keys;
  if (key === undefined) return value;
  const meaning = candidatesIn(typing, unit, value, key)[0]?.meaning;
  if (meaning?.is !== 'named') return undefined;
  const next = meaning.entity.isHolder ? contentOf(typing, meaning) : returnedBy(typing, meaning);
  return each(next, (it) => along(typing, unit, it, rest) ?? UNKNOWN);
}

/** Each of a protocol's entries is a path of members, as in `iterator.next`. */
function byProtocol(typing: Typing, unit: Unit, value: Value, paths: readonly string[] = []): Value {
  return each(value, (option) => {
    for (const path of paths) {
      const found = along(typing, unit, option, path.split('.'));
      if (found && found !== UNKNOWN) return found;
    }
    return option === FOREIGN ? FOREIGN : UNKNOWN;
  });
}

/** The type of a value that is one of several: the one that the others convert to. */
function common(typing: Typing, values: readonly Value[]): Value {
  const types = values.filter(({ is }) => is !== 'nothing').map(declaredType);
  const widest = types.find((to) =>
    types.every((it) => isKnown(it) && standardConversion(typing, it, to) >= Conversion.Yes),
  );
  if (!widest) return types.length > 0 ? agreed(typing, types) : UNKNOWN;
  return types.length < values.length ? described(typing, OPTIONAL, [widest]) : widest;
}

function receiver(
  typing: Typing,
  unit: Unit,
  term: Term & { op: 'self' | 'ownClass' | 'super' },
): Value | undefined {
  const owner = typing.context.evaluate(unit, term.of);
  if (owner.is !== 'named' || !isType(owner.entity)) return undefined;
  const [entity = owner.entity] = partsOf(typing, owner.entity);
  const args = owner.entity === entity ? undefined : owner.entity.declaration.typeParameters;
  const given =
    args &&
    withArguments(
      typing,
      entity,
      args.map((it) => typing.context.evaluate(unit, it)),
    );
  const inherited = term.op === 'super';
  return { is: 'instance', entity, bindings: given && bound(given), self: true, inherited, exact: inherited };
}

/** Undefined for a term that means the same as in any other language. */
export function nominalTerm(context: Context, rules: Nominal, unit: Unit, id: TermId): Value | undefined {
  const typing = typingOf(context, rules);
  const term = unit.term(id);
  const type = (part: TermId): Value => typeOf(typing, unit, part);
  const { protocol, tuple } = context.semantics;
  switch (term.op) {
    case 'global':
      if (context.semantics.packages) return undefined;
      if (term.name === Key.Anywhere) return { is: 'unknown', why: 'module' };
      if (term.name.endsWith('.')) return namespaceOf(unit, term.name === '.' ? '' : term.name);
      return memberOf(typing, namespaceOf(unit, ''), term.name, false);
    case 'member':
      return isSought(term) ? soughtValue(typing, unit, term) : meaningAt(typing, unit, id);
    case 'first':
      return meaningAt(typing, unit, id);
    case 'builtin':
      return described(typing, term.name, term.args?.map((it) => declaredType(type(it))) ?? []);
    case 'instance': {
      const args = term.args?.map(type) ?? [];
      return each(context.evaluate(unit, term.of), (it) => instanceOf(typing, it, args));
    }
    case 'chosen':
      return targetsAt(typing, unit, id);
    case 'call':
    case 'new':
      return resultAt(typing, unit, term);
    case 'expected':
      return expectedAt(typing, unit, term.of, term.at);
    case 'parameter':
      return parameterOf(typing, type(term.of), term.at);
    case 'self':
    case 'super':
      return receiver(typing, unit, term);
    case 'await':
      return byProtocol(typing, unit, type(term.of), protocol.await);
    case 'element':
      return byProtocol(typing, unit, type(term.of), protocol.iterate);
    case 'index':
      return each(type(term.of), (it) =>
        it.is === 'builtin' && it.name === tuple
          ? (it.args[term.at ?? -1] ?? UNKNOWN)
          : byProtocol(typing, unit, it, protocol.index ?? [Key.Index]),
      );
    case 'guarded': {
      // The type `of` is meant only if it derives from an outside type, as an attribute must.
      const named = context.evaluate(unit, term.of);
      const steps =
        named.is === 'named' ? stepsOf(typing, { is: 'instance', entity: named.entity }) : undefined;
      return steps?.every((it) => it.type.is === 'instance') ? UNKNOWN : named;
    }
    case 'entered':
      return each(type(term.of), (it) => unwrapped(typing, it));
    case 'written':
      return declaredType(type(term.of));
    case 'cast':
      // With several types, the value is one of them.
      return term.args.length > 1 ? common(typing, term.args.map(type)) : either(term.args.map(type));
    default:
      return undefined;
  }
}

/** Undefined for a file or a package, whose members are found as in any other language. */
export function nominalMember(
  context: Context,
  rules: Nominal,
  owner: Value,
  key: string,
  writes: boolean,
): Value | undefined {
  const isFile = optionsOf(owner).some(
    (it) => it.is === 'module' && (it.prefix === undefined || context.semantics.packages),
  );
  return isFile ? undefined : memberOf(typingOf(context, rules), owner, key, writes);
}

/** What an assignment to the term runs or changes. */
export function nominalTarget(context: Context, rules: Nominal, id: TermId): Value {
  const [typing, term] = [typingOf(context, rules), context.unit.term(id)];
  return isSought(term)
    ? soughtValue(typing, context.unit, term, true)
    : meaningAt(typing, context.unit, id, true);
}
