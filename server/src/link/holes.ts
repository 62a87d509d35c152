/** Finds the imports and calls of a file that lead to something which should be in the workspace, and is not. */
import {
  plainName,
  Trait,
  typeKey,
  Use,
  UseKind,
  WHOLE_MODULE,
  type Term,
  type TermId,
} from '../model/facts';
import type { HoleRules, Suspect } from '../model/holes';
import { valueOf } from './contents';
import type { Context } from './context';
import { lineageOf } from './lineage';
import { ABSENT } from './modules';
import type { Entity, Unit } from './unit';
import { type Module, type Value } from './values';

type Lack = Omit<Suspect, 'at'>;

const IMPORT_STYLES = new Set(['import', 'require']);
/** Such a class calls what its subclasses, or their other bases, will bring. */
const PARTIAL_CLASS = /Mixin|^_?(?:Base|Abstract)|Base$/;

const isUnknown = (value: Value): boolean => value.is === 'unknown';

function written(unit: Unit, id: TermId): Term {
  const term = unit.term(id);
  return term.op === 'chosen' ? written(unit, term.of) : term;
}

function lackInModule(context: Context, module: Module, key: string): Lack | undefined {
  const name = plainName(key);
  if (name === WHOLE_MODULE) return undefined;
  if (!module.unit) {
    const isPackage = context.semantics.sharing === 'folder' && isUnknown(context.memberOf(module, key));
    return isPackage ? { kind: 'export', name, in: module.absolutePath } : undefined;
  }
  // An import does not say whether it means a value or a type.
  if ([name, typeKey(name)].some((it) => context.memberOf(module, it) !== ABSENT)) return undefined;
  return { kind: 'export', name, in: context.nodeOf(context.entity(module.unit, 0)) };
}

/** Where no compiler checks the uses of a class, its decorator may have given it more. */
const mayGainMembers = (type: Entity): boolean => type.has(Trait.Decorated) && type.has(Trait.Unchecked);

function isFullyKnown(context: Context, type: Entity): boolean {
  return lineageOf(context, type).every(
    (step) =>
      step.is === 'instance' &&
      step.entity.isSymbol &&
      !step.entity.has(Trait.Structural | Trait.Handed) &&
      !mayGainMembers(step.entity),
  );
}

function lackInClass(context: Context, owner: Value, name: string, { members }: HoleRules): Lack | undefined {
  if (
    !members ||
    members.universal.test(name) ||
    context.semantics.constructors.includes(name) ||
    (owner.is !== 'instance' && owner.is !== 'named')
  )
    return undefined;
  const { entity, self } = owner;
  const { kind, name: className } = entity.declaration;
  if (kind !== 'class' || (self && PARTIAL_CLASS.test(className)) || !isFullyKnown(context, entity))
    return undefined;
  return { kind: 'member', name, in: context.nodeOf(entity) };
}

function lackAt(context: Context, id: TermId, isCall: boolean, rules: HoleRules): Lack | undefined {
  const { unit } = context;
  const term = written(unit, id);
  if (term.op === 'global' && isCall && rules.exports === 'bare') {
    const meaning = context.evaluate(unit, id);
    const folder =
      context.semantics.sharing === 'folder' ? unit.absolutePath.replace(/\/[^/]*$/, '') : undefined;
    const home = folder ?? context.nodeOf(unit.entity(0));
    return meaning.is === 'unknown' && meaning.why === 'export'
      ? { kind: 'export', name: term.name.replace(/^.* /, ''), in: home }
      : undefined;
  }
  if (term.op !== 'member' || !isUnknown(context.evaluate(unit, id))) return undefined;
  const owner = valueOf(context, unit, term.of);
  if (owner.is === 'module') return rules.exports && lackInModule(context, owner, term.name);
  return isCall ? lackInClass(context, owner, term.name, rules) : undefined;
}

/** Call after the file's sites are made, when nearly all that it asks has been worked out. */
export function suspectsOf(context: Context): Suspect[] | undefined {
  const { unit, world } = context;
  const { holes: rules } = unit.language;
  const { imports, terms, uses, errorLines } = unit.facts;
  if (!rules || errorLines.length > 0) return undefined;
  const suspects: Suspect[] = [];
  imports.forEach(([specifier, style], at) => {
    if (
      world.importOf(unit, at).is === 'missing' &&
      IMPORT_STYLES.has(style) &&
      rules.modules?.test(specifier)
    )
      suspects.push({ kind: 'module', name: specifier, at: specifier });
  });
  const cleared = new Uint8Array(terms.length);
  for (let at = 0; at < uses.length; at += Use.Width) {
    if ((uses[at + Use.Kind] ?? 0) > UseKind.Decorate) continue;
    const id = uses[at + Use.Term] ?? 0;
    if (cleared[id]) continue;
    context.startUse();
    const lack = lackAt(context, id, true, rules);
    if (!lack) cleared[id] = 1;
    else suspects.push({ ...lack, at: [uses[at + Use.Line] ?? 1, uses[at + Use.Column] ?? 1] });
  }
  terms.forEach((term, id) => {
    const module = term.op === 'member' ? unit.term(term.of) : undefined;
    if (module?.op !== 'module' || cleared[id]) return;
    context.startUse();
    const lack = lackAt(context, id, false, rules);
    if (lack) suspects.push({ ...lack, at: imports[module.at]?.[0] ?? '' });
  });
  return suspects.length > 0 ? suspects : undefined;
}
