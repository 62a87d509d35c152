/** Works out what each kind of term means. */
import { plainName, Trait, type Term, type TermId } from '../model/facts';
import { openClosed } from './closed-parts';
import { argumentsOf, chosenConformance, closedTermMember, closedTypeOf } from './closed-terms';
import { valueOf, writtenType } from './contents';
import type { Context } from './context';
import { extendedType } from './extensions';
import { awaited, classOf, instanceOf } from './instances';
import { loadedName } from './loading';
import { firstFound } from './lookups';
import { memberOf } from './members';
import { moduleAt, throughStars } from './modules';
import { nominalTerm } from './nominal/terms';
import { openGlobal } from './open-types/members';
import { opened } from './opening';
import { chosenOverloads } from './overloads';
import { unboundName } from './packages';
import { namespaceOf, sharedMember } from './shared';
import { callResult, expectedOf } from './signatures';
import { importKey } from './surface';
import { intersection } from './type-matching';
import type { Entity, Unit } from './unit';
import { each, either, FOREIGN, NOTHING, optionsOf, perhaps, UNKNOWN, type Value } from './values';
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

function resultOfCall(context: Context, unit: Unit, term: Term & { op: 'call' | 'new' }): Value {
  const typeArguments = term.args?.map((part) => valueOf(context, unit, part)) ?? [];
  const argumentAt = argumentsOf(context, unit, term.of);
  const call = { count: term.at, creates: term.op === 'new', typeArguments, argumentAt };
  const callees = context.evaluate(unit, term.of);
  if (!context.semantics.callingTypeConverts) return callResult(context, callees, call);
  return each(callees, (callee) =>
    callee.is === 'named' && TYPE_KINDS.has(callee.entity.declaration.kind)
      ? instanceOf(context, callee, typeArguments)
      : callResult(context, callee, call),
  );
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
    case 'new':
      return resultOfCall(context, unit, term);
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
