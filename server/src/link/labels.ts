/** What framework rules go by: a file's annotations, outside bases, decorators and imports. */
import { plainName, Trait, WHOLE_MODULE, type TermId } from '../model/facts';
import { hashText } from '../model/hash';
import type { FileLabels } from '../model/labels';
import { NO_NODE, type LinkedSymbol } from '../model/linked';
import { dotted, isImported } from '../model/name-patterns';
import { unaliased, valueOf } from './contents';
import type { Context } from './context';
import { handlingOf, mayDecorate } from './decorators';
import { lineageOf } from './lineage';
import { spellingsOf } from './spellings';
import type { Entity } from './unit';
import { optionsOf, type Value } from './values';

const orNone = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

/** The one function or type of the workspace that a term names. */
function definitionOf(context: Context, term: TermId): Entity | undefined {
  const named = unaliased(context, context.evaluate(context.unit, term));
  // A variable may hold a decorator with some of its arguments given.
  const isVariable = named.is === 'named' && named.entity.declaration.kind === 'variable';
  const [only, other] = isVariable
    ? optionsOf(valueOf(context, context.unit, term)).filter(({ is }) => is === 'named' || is === 'outside')
    : optionsOf(named);
  const entity = !other && (only?.is === 'named' || only?.is === 'instance') ? only.entity : undefined;
  return entity?.isSymbol && !entity.isHolder ? entity : undefined;
}

function annotationsOf(context: Context): NonNullable<FileLabels['annotations']> {
  const known = new Map<string, [spellings: string, target: number]>();
  return (context.unit.facts.annotations ?? []).flatMap(([at, name, line, term]) => {
    const entity = context.unit.entity(at);
    if (!entity.isSymbol) return [];
    let meaning = known.get(`${term} ${name}`);
    if (!meaning) {
      context.startUse();
      const target = definitionOf(context, term);
      meaning = [spellingsOf(context, term, name), target ? context.nodeOf(target) : NO_NODE];
      known.set(`${term} ${name}`, meaning);
    }
    return [[context.nodeOf(entity), meaning[0], line, meaning[1]]];
  });
}

function isOutside(context: Context, base: Value): boolean {
  if (base.is === 'either') return true;
  if (base.is === 'all') return base.parts.some((part) => isOutside(context, part));
  if (base.is === 'builtin') return !context.semantics.inertBases.has(base.name);
  return base.is !== 'instance' && base.is !== 'nothing';
}

function basesOf(context: Context, entity: Entity): [node: number, spellings: string][] {
  const { kind, bases = [], conforms = [] } = entity.declaration;
  if (!entity.isSymbol || (kind !== 'class' && kind !== 'interface' && kind !== 'enum')) return [];
  context.startUse();
  // An open type's bases may be written in any of its parts.
  if (context.semantics.openTypes)
    return lineageOf(context, entity)
      .filter((step) => isOutside(context, step))
      .map((step) => [context.nodeOf(entity), step.is === 'builtin' ? dotted(step.name) : '']);
  return [...bases, ...conforms]
    .filter((base) => isOutside(context, valueOf(context, context.unit, base)))
    .map((base) => [context.nodeOf(entity), spellingsOf(context, base)]);
}

function aliasesOf(context: Context): NonNullable<FileLabels['aliases']> {
  const { unit } = context;
  return (unit.entity(0).declaration.members ?? []).flatMap(([key, id]) => {
    const term = unit.term(id);
    const entity = term.op === 'declared' ? unit.entity(term.at) : undefined;
    const name = key === WHOLE_MODULE ? 'default' : plainName(key);
    return entity?.isSymbol && entity.declaration.name !== name ? [[context.nodeOf(entity), name]] : [];
  });
}

/** `symbols` are those of the file. */
export function labelsOf(context: Context, symbols: readonly LinkedSymbol[]): FileLabels | undefined {
  const { unit } = context;
  const { frameworks = [] } = unit.language;
  const annotations = annotationsOf(context);
  const hasOutsideBase = symbols.some(({ traits }) => traits & (Trait.OutsideBase | Trait.Structural));
  const bases =
    hasOutsideBase || context.semantics.nominal
      ? unit.entities.flatMap((entity) => basesOf(context, entity))
      : [];
  const used = new Set(annotations.map(([, , , target]) => target));
  const decorators: FileLabels['decorators'] = [];
  // Where functions are shared by name alone, annotations are types, and run nothing.
  for (const entity of context.semantics.sharing || context.semantics.tieredScopes ? [] : unit.entities) {
    if (!entity.isFunction || !entity.isSymbol) continue;
    const node = context.nodeOf(entity);
    const handling = used.has(node) || mayDecorate(entity) ? handlingOf(context, entity) : undefined;
    if (handling) decorators.push([node, handling]);
  }
  const imported = [
    ...unit.facts.imports.flatMap(([specifier]) => (specifier.startsWith('.') ? [] : dotted(specifier))),
    ...(unit.facts.packages ?? []).map(dotted),
    ...new Set([...annotations, ...bases].flatMap(([, spellings]) => spellings.split(' '))),
  ];
  const labels = {
    annotations: orNone(annotations),
    bases: orNone(bases),
    decorators: orNone(decorators),
    aliases: context.semantics.openTypes ? undefined : orNone(aliasesOf(context)),
    frameworks: orNone(frameworks.filter((it) => isImported(it, imported)).map(({ name }) => name)),
  };
  const present = Object.entries(labels).filter(([, list]) => list);
  return present.length > 0 ? Object.fromEntries(present) : undefined;
}

/** Leaves positions out. */
export function hashLabels(labels: FileLabels | undefined, seed: number): number {
  if (!labels) return seed;
  const annotations = labels.annotations?.map(([node, spellings, , target]) => [node, spellings, target]);
  return hashText(JSON.stringify({ ...labels, annotations }), seed);
}
