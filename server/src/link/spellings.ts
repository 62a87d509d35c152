/** The dotted names by which a base class or an annotation is known: through imports, aliases and variables. */
import { plainName, Trait, type TermId } from '../model/facts';
import { dotted } from '../model/name-patterns';
import type { Context } from './context';
import type { Entity, Unit } from './unit';
import { optionsOf } from './values';

const MAX_DEPTH = 12;
const MAX_SPELLINGS = 12;

/** A variable is also known by what makes its value, as `Base` is after `Base = declarative_base()`. */
function ofHolder(context: Context, entity: Entity, depth: number): string[] {
  const { kind, name, type, values = [] } = entity.declaration;
  if (entity.isOpenNamespace) return [entity.namespacePrefix.slice(0, -1)];
  // A decorator may have made an object of it, as of a generic function or a group of commands.
  if (entity.isFunction && entity.has(Trait.Decorated)) return [`<decorated>.${name}`];
  const sources =
    kind === 'type' || entity.isHolder ? [...(type === undefined ? [] : [type]), ...values] : [];
  return [name, ...sources.flatMap((source) => spell(context, entity.unit, source, depth))];
}

/** What a module of the workspace passes on under the name. */
function throughModule(context: Context, unit: Unit, owner: TermId, key: string, depth: number): string[] {
  return optionsOf(context.evaluate(unit, owner)).flatMap((module) => {
    if (module.is !== 'module' || !module.unit) return [];
    const term = context.member(context.entity(module.unit, 0), key);
    return term === undefined ? [] : spell(context, module.unit, term, depth);
  });
}

function spell(context: Context, unit: Unit, id: TermId, depth: number): string[] {
  if (depth++ > MAX_DEPTH) return [];
  const term = unit.term(id);
  switch (term.op) {
    case 'global':
    case 'builtin':
      return [plainName(term.name)];
    case 'module':
      return [unit.facts.imports[term.at]?.[0] ?? ''];
    case 'declared':
      return ofHolder(context, context.entity(unit, term.at), depth);
    case 'member': {
      // A generic type's key may end in the number of its parameters.
      const name = plainName(term.name).replace(/`\d+$/, '');
      // A chain of scopes does not say in which of them an outside name is.
      if (context.semantics.nominal && unit.term(term.of).op === 'first') return [name];
      const owners = spell(context, unit, term.of, depth);
      const own = owners.length > 0 ? owners.map((owner) => `${owner}.${name}`) : [name];
      return [...own, ...throughModule(context, unit, term.of, term.name, depth)].slice(0, MAX_SPELLINGS);
    }
    case 'first':
    case 'either':
    case 'all':
      // The outermost lookup comes last, and is the likeliest to name something from outside.
      return term.args
        .slice(-MAX_SPELLINGS)
        .flatMap((option) => spell(context, unit, option, depth + 1))
        .slice(-MAX_SPELLINGS);
    case 'instance':
    case 'call':
    case 'new':
    case 'chosen':
    case 'cast':
    case 'index':
      return spell(context, unit, term.of, depth);
    default:
      return [];
  }
}

/** With spaces between them. `written` comes first. A name that another ends in adds nothing, and is left out. */
export function spellingsOf(context: Context, term: TermId, written?: string): string {
  const tidy = (name: string): string => dotted(name).replaceAll(/\s/g, '');
  const found = [...new Set(spell(context, context.unit, term, 0).map(tidy))].filter(Boolean);
  const fullest = found.filter((name) => !found.some((other) => other.endsWith(`.${name}`)));
  return [...new Set(written === undefined ? fullest : [tidy(written), ...fullest])].join(' ');
}
