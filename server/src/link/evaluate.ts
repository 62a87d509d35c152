/** Works out what each kind of term means. */
import { plainName, Trait, type Term, type TermId } from '../model/facts';
import type { TypeOperator } from '../model/semantics';
import { openClosed, sliced } from './closed-parts';
import { argumentsOf, chosenConformance, closedTermMember, closedTypeOf } from './closed-terms';
import { containerOf, FUNCTION_TYPE, partOf, yielded } from './containers';
import { held, valueOf, writtenType } from './contents';
import type { Context } from './context';
import { extendedType } from './extensions';
import { lineageOf } from './lineage';
import { loadedName } from './loading';
import { firstFound } from './lookups';
import { memberOf, protocolMethod, protocolMethods } from './members';
import { moduleAt, throughStars, wholeOf } from './modules';
import { nominalTerm } from './nominal/terms';
import { openGlobal } from './open-types/members';
import { chosenOverloads } from './overloads';
import { unboundName } from './packages';
import { namespaceOf, sharedMember } from './shared';
import { bindTypeArguments, callResult, expectedOf, PLAIN_CALL } from './signatures';
import { importKey } from './surface';
import { intersection, withDefaults } from './type-matching';
import type { Entity, Unit } from './unit';
import {
  compose,
  each,
  either,
  FOREIGN,
  NOTHING,
  optionsOf,
  perhaps,
  substitute,
  UNKNOWN,
  type Instance,
  type Single,
  type Value,
} from './values';

/** As an index, a range. */
const SLICE = -1;
const TYPE_KINDS = new Set(['class', 'interface', 'type']);

function meaningOf(entity: Entity): Value {
  switch (entity.declaration.kind) {
    case 'module':
      return {
        is: 'module',
        unit: entity.unit,
        absolutePath: entity.unit.absolutePath,
        importer: entity.unit,
      };
    case 'namespace':
      return entity.isOpenNamespace
        ? namespaceOf(entity.unit, entity.namespacePrefix)
        : { is: 'named', entity };
    case 'object':
      return { is: 'instance', entity, exact: !entity.has(Trait.Structural) };
    case 'typeParameter':
      return { is: 'typeParameter', entity };
    default:
      return { is: 'named', entity };
  }
}

function globalNamed(context: Context, unit: Unit, key: string): Value {
  const { builtins, openGlobals, starsBindLocally, sharing, packages } = context.semantics;
  if (packages) return unboundName(context, unit, key);
  const name = plainName(key);
  if (context.semantics.loadsScripts && key) return loadedName(context, unit, key);
  const constant = context.semantics.openTypes && openGlobal(context, key);
  if (constant) return constant;
  const shared = sharing && sharedMember(context, namespaceOf(unit, ''), key);
  if (shared) return shared;
  const imported = starsBindLocally ? throughStars(context, unit, key) : undefined;
  if (imported && imported.is !== 'unknown') return imported;
  if (openGlobals.has(name)) return FOREIGN;
  return builtins.has(name) ? { is: 'outside', name } : { is: 'unknown', why: 'export' };
}

function awaited(context: Context, value: Value): Value {
  return each(value, (option) => {
    if (option.is === 'instance')
      return protocolMethod(context, option, context.semantics.protocol.await) ? UNKNOWN : option;
    const inner = option.is === 'builtin' ? containerOf(context, option)?.awaited : undefined;
    return option.is === 'builtin' && inner !== undefined ? awaited(context, yielded(inner, option)) : option;
  });
}

function classOf(value: Value): Value {
  return each(value, (option) =>
    option.is === 'instance'
      ? { is: 'named', entity: option.entity, virtual: !option.exact, self: option.self }
      : UNKNOWN,
  );
}

function applyOperator(context: Context, operator: TypeOperator, args: readonly Value[]): Value {
  const first = args[0] ?? UNKNOWN;
  switch (operator) {
    case 'first':
      return first;
    case 'some':
      return { is: 'all', parts: [first], some: true };
    case 'union':
      return args.length > 0 ? either(args) : UNKNOWN;
    case 'unknown':
      return UNKNOWN;
    case 'nothing':
      return NOTHING;
    case 'awaited':
      return awaited(context, first);
    case 'returned':
      return callResult(context, first, PLAIN_CALL);
    case 'constructed':
      return each(callResult(context, first, { ...PLAIN_CALL, creates: true }), (it) =>
        it.is === 'instance' ? { ...it, exact: false } : it,
      );
    case 'classOf':
      return classOf(first);
    case 'readonly':
    case 'writable':
      return each(first, (it) => (it.is === 'instance' ? { ...it, access: operator } : it));
    case 'function':
      return { is: 'builtin', name: FUNCTION_TYPE, args: [args.at(-1) ?? UNKNOWN] };
  }
}

/** A value of the type that `type` names. */
function instanceOf(context: Context, type: Single, args: readonly Value[]): Value {
  // A constant or a variant is written like a type that has no fields.
  const isType = type.is === 'outside' || (type.is === 'named' && !type.entity.isFunction);
  if (context.semantics.closedTypes && !isType) return type;
  if (type.is === 'typeParameter' || type.is === 'instance')
    return type.is === 'instance' && !type.self ? UNKNOWN : type;
  if (type.is === 'module') {
    if (type.prefix !== undefined) return type;
    const whole = held(context, wholeOf(context, type) ?? UNKNOWN);
    return whole.is === 'named' ? instanceOf(context, whole, args) : UNKNOWN;
  }
  if (type.is === 'outside') {
    const operator = context.semantics.typeOperators.get(type.name);
    return operator ? applyOperator(context, operator, args) : { is: 'builtin', name: type.name, args };
  }
  if (type.is !== 'named') return UNKNOWN;
  const { entity } = type;
  const given = context.semantics.closedTypes ? withDefaults(context, entity, args) : args;
  const bindings = compose(bindTypeArguments(context, entity, given), type.bindings);
  const { kind, type: aliased } = entity.declaration;
  if (kind === 'type')
    return aliased === undefined ? UNKNOWN : substitute(valueOf(context, entity.unit, aliased), bindings);
  // Only a language with extensions can give an enumeration methods.
  if (kind === 'enum' && context.semantics.sharing) return { is: 'instance', entity, bindings };
  if (kind === 'enum') return { is: 'builtin', name: entity.declaration.name, args: [] };
  const isConstructor =
    entity.isFunction && !context.semantics.classesAreValues && entity.has(Trait.Unchecked);
  return kind === 'class' || kind === 'interface' || isConstructor
    ? { is: 'instance', entity, bindings }
    : UNKNOWN;
}

function throughProtocol(
  context: Context,
  value: Instance,
  how: 'element' | 'index' | 'entered',
  at?: number,
): Value {
  const { protocol } = context.semantics;
  const names = { element: protocol.iterate, index: protocol.index, entered: protocol.enter }[how];
  const method = protocolMethods(context, value, names);
  if (method) {
    const result = awaited(context, callResult(context, method, PLAIN_CALL));
    return how === 'element'
      ? each(result, (it) => (it.is === 'builtin' ? partOf(context, it, how) : UNKNOWN))
      : result;
  }
  const base = lineageOf(context, value.entity).find((step) => step.is === 'builtin');
  return base && how !== 'entered' ? substitute(partOf(context, base, how, at), value.bindings) : UNKNOWN;
}

function opened(context: Context, value: Value, how: 'element' | 'index' | 'entered', at?: number): Value {
  if (context.semantics.closedTypes)
    return at === SLICE ? sliced(context, value) : openClosed(context, value, how);
  return each(value, (option) => {
    if (option.is === 'instance') return throughProtocol(context, option, how, at);
    // A subscripted class, as in `Box[int]()`, is still that class.
    if (option.is === 'named' && how === 'index' && option.entity.declaration.typeParameters) return option;
    if (option.is !== 'builtin') return option.is === 'outside' || option === FOREIGN ? FOREIGN : UNKNOWN;
    return how === 'entered'
      ? yielded(containerOf(context, option)?.entered, option)
      : partOf(context, option, how, at);
  });
}

function mayNarrow(context: Context, unit: Unit, guard: TermId): boolean {
  const term = unit.term(guard);
  const name = term.op === 'member' || term.op === 'global' ? term.name : '';
  return optionsOf(context.evaluate(unit, guard)).some((callee) =>
    callee.is === 'named' && callee.entity.isFunction && callee.entity.declaration.type === undefined
      ? callee.entity.has(Trait.Guard) || callee.entity.declaration.overloads !== undefined
      : context.semantics.guardName.test(callee.is === 'named' ? callee.entity.declaration.name : name),
  );
}

/** The receiver inside an extension is one of the extended type. An extended namespace stands for itself. */
function extendedSelf(context: Context, extension: Entity, op: 'self' | 'ownClass' | 'super'): Value {
  return each(extendedType(context, extension), (type) => {
    if (type.is !== 'instance') return op === 'ownClass' && type.is === 'builtin' ? FOREIGN : type;
    const { entity, bindings } = type;
    if (op === 'ownClass') return { is: 'named', entity, bindings, virtual: true, self: true };
    return { ...type, self: true, inherited: op === 'super', exact: op === 'super' };
  });
}

function ownClass(context: Context, unit: Unit, term: Term & { op: 'self' | 'ownClass' | 'super' }): Value {
  const owner = context.evaluate(unit, term.of);
  if (owner.is !== 'named' && owner.is !== 'instance') return UNKNOWN;
  const { entity } = owner;
  if (entity.declaration.kind === 'extension') return extendedSelf(context, entity, term.op);
  if (term.op === 'ownClass') return { is: 'named', entity, virtual: true, self: true };
  const inherited = term.op === 'super';
  return { is: 'instance', entity, self: true, inherited, exact: inherited };
}

export function evaluate(context: Context, unit: Unit, id: TermId): Value {
  const { closedTypes, nominal } = context.semantics;
  const typed = nominal && nominalTerm(context, nominal, unit, id);
  if (typed) return typed;
  const term = unit.term(id);
  const value = (part: TermId): Value => valueOf(context, unit, part);
  const meaning = (part: TermId): Value => context.evaluate(unit, part);
  switch (term.op) {
    case 'unknown':
      return UNKNOWN;
    case 'nothing':
      return NOTHING;
    case 'builtin':
      return { is: 'builtin', name: term.name, args: term.args?.map(value) ?? [] };
    case 'declared':
      return meaningOf(context.entity(unit, term.at));
    case 'global':
      return globalNamed(context, unit, term.name);
    case 'module':
      context.reads.add(importKey(unit.facts.imports[term.at]?.[0] ?? ''));
      return moduleAt(context, unit, context.world.importOf(unit, term.at));
    case 'member':
      return closedTypes
        ? closedTermMember(context, unit, term)
        : memberOf(context, meaning(term.of), term.name);
    case 'call':
    case 'new': {
      const typeArguments = term.args?.map(value) ?? [];
      const argumentAt = argumentsOf(context, unit, term.of);
      const call = { count: term.at, creates: term.op === 'new', typeArguments, argumentAt };
      if (!context.semantics.callingTypeConverts) return callResult(context, meaning(term.of), call);
      return each(meaning(term.of), (callee) =>
        callee.is === 'named' && TYPE_KINDS.has(callee.entity.declaration.kind)
          ? instanceOf(context, callee, typeArguments)
          : callResult(context, callee, call),
      );
    }
    case 'instance': {
      const args = term.args?.map(value) ?? [];
      return each(value(term.of), (type) => instanceOf(context, type, args));
    }
    case 'self':
    case 'ownClass':
    case 'super':
      return ownClass(context, unit, term);
    case 'classOf':
      return closedTypes ? closedTypeOf(value(term.of)) : classOf(value(term.of));
    case 'await':
      return closedTypes ? openClosed(context, value(term.of), 'awaited') : awaited(context, value(term.of));
    case 'element':
    case 'entered':
      return opened(context, value(term.of), term.op);
    case 'index':
      return opened(context, value(term.of), 'index', term.at);
    case 'either':
      return either(term.args.map(meaning));
    case 'first':
      return firstFound(context, unit, term.args);
    case 'chosen':
      if (context.semantics.infersTypeArguments) return meaning(term.of);
      return closedTypes
        ? chosenConformance(context, unit, id, term.of, term.args.length)
        : chosenOverloads(context, unit, term);
    case 'all':
      if (closedTypes) return intersection(term.args.map(value));
      return {
        is: 'all',
        parts: term.args.map(value).flatMap((it) => (it.is === 'all' && !it.some ? it.parts : it)),
      };
    case 'guarded':
      return term.args.some((guard) => mayNarrow(context, unit, guard))
        ? perhaps(meaning(term.of))
        : meaning(term.of);
    case 'cast':
      return either(term.args.map(value));
    case 'written':
      return writtenType(context, meaning(term.of));
    case 'expected': {
      const call = unit.term(term.of);
      return call.op === 'call' || call.op === 'new'
        ? expectedOf(context, meaning(call.of), term.at, call.at)
        : UNKNOWN;
    }
    case 'parameter':
      return expectedOf(context, meaning(term.of), term.at);
  }
}
