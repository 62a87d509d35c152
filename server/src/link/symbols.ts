/** A file's symbols, as the graph holds them. */
import type { SymbolKind } from '../model/answer';
import { plainName, Trait } from '../model/facts';
import { ANY_MEMBER, NO_NODE, type LinkedFile, type LinkedSymbol, type Shape } from '../model/linked';
import type { Context } from './context';
import { extendedEntity, extendedType } from './extensions';
import { hierarchyOf } from './hierarchy';
import { describePart } from './open-types/hierarchy';
import { homeOf } from './open-types/parts';
import { prototypeOf } from './prototypes';
import { arityOf, constructorsOf } from './signatures';
import { stemOf, type Entity } from './unit';

/** For a member of an extension, that is the extended type, which may be in another file. */
function symbolAround(context: Context, { parent, isFunction }: Entity): Entity | undefined {
  if (parent && isFunction && context.semantics.openTypes && parent.isSymbol) return homeOf(context, parent);
  if (!parent || parent.isSymbol) return parent;
  const extended = parent.declaration.kind === 'extension' ? extendedEntity(context, parent) : undefined;
  return extended ?? symbolAround(context, parent);
}

function kindOf(context: Context, entity: Entity, inTestFile: boolean): SymbolKind {
  const { kind } = entity.declaration;
  const { parent } = entity;
  if (kind === 'test' || kind === 'extension') return kind === 'test' ? kind : 'variable';
  const around = parent?.isOpenNamespace ? 'module' : parent?.declaration.kind;
  if (parent && around === 'extension' && extendedType(context, parent).is === 'module')
    return entity.isFunction ? 'function' : 'variable';
  const collected =
    inTestFile &&
    entity.has(Trait.TestCase) &&
    (around === 'module' || around === 'class' || around === 'extension');
  if (collected && (kind === 'function' || kind === 'method')) return 'test';
  if (kind === 'namespace') return 'module';
  return kind === 'object' || kind === 'parameter' || kind === 'typeParameter' ? 'variable' : kind;
}

function shapeOf(context: Context, container: Entity): Shape {
  const members = container.declaration.members ?? [];
  const required = members.filter(([, term]) => {
    const member = context.evaluate(container.unit, term);
    return container.has(Trait.Structural) && !(member.is === 'named' && member.entity.has(Trait.Optional));
  });
  // What a spread brings is not known, so such a literal may have anything.
  const open = container.declaration.bases && !container.has(Trait.Structural) ? [ANY_MEMBER] : [];
  return {
    has: [...members.map(([key]) => plainName(key)), ...open],
    needs: required.map(([key]) => plainName(key)),
  };
}

function hasHierarchy({ semantics }: Context, { declaration: { kind, bases, conforms } }: Entity): boolean {
  if (kind === 'extension') return conforms !== undefined;
  if (kind !== 'class' && kind !== 'interface' && kind !== 'enum') return false;
  return (bases ?? conforms ?? semantics.sharing) !== undefined;
}

/** Whether a method that its class must have declared, perhaps as an override, is defined outside the class. */
function needsPrototype(context: Context, { isFunction, parent }: Entity): boolean {
  const isAdded = isFunction && parent?.declaration.kind === 'extension';
  return isAdded && context.semantics.sharing === 'includes' && extendedType(context, parent).is !== 'module';
}

/** The traits that a prototype states and its definition does not repeat. */
const DECLARED_ONCE = Trait.Private | Trait.Static | Trait.Virtual | Trait.Implicit;

type Described = Pick<LinkedFile, 'symbols' | 'shapes' | 'overloads'> & { overrides: number[] };

export function describeSymbols(context: Context, inTestFile: boolean): Described {
  const { unit } = context;
  const symbols: LinkedSymbol[] = [];
  const shapes = new Map<Entity, Shape & { index: number }>();
  const overloads: [number, number, number][] = [];
  const calledFromOutside = new Set<Entity | undefined>();
  const replacing = new Set<Entity>();
  let overrides: number[] = [];

  for (const entity of unit.entities) {
    const { kind, name, traits, place } = entity.declaration;
    context.startUse();
    const part = context.semantics.openTypes && describePart(context, entity);
    const hierarchy = part ?? (hasHierarchy(context, entity) ? hierarchyOf(context, entity) : undefined);
    if (hierarchy?.overrides.length) overrides = overrides.concat(hierarchy.overrides);
    if (kind === 'extension' && hierarchy?.outsideBase) calledFromOutside.add(entity);
    for (const member of hierarchy?.replacing ?? []) replacing.add(member);
    if (!entity.isSymbol || !place) continue;
    if (!context.bodiesOf(entity).includes(entity)) {
      for (const body of context.bodiesOf(entity)) overloads.push([place[0], place[1], context.nodeOf(body)]);
      continue;
    }

    const around = symbolAround(context, entity);
    const node = context.nodeOf(entity);
    const prototype = prototypeOf(context, entity);
    const container = entity.parent?.declaration.kind === 'object' ? entity.parent : undefined;
    if (container && !shapes.has(container))
      shapes.set(container, { ...shapeOf(context, container), index: shapes.size });
    const [line, column, startLine, endLine] = place;
    const ownName = around ? name : stemOf(unit.path);
    const { fewest, most } =
      entity.isFunction && !entity.declaration.overloads
        ? arityOf(context, prototype ?? entity)
        : { fewest: 0, most: -1 };
    const constructors = kind === 'class' ? constructorsOf(context, { is: 'instance', entity }) : undefined;
    // The members of an anonymous class or type take its nature with them.
    const inherited = entity.parent?.isSymbol
      ? 0
      : (entity.parent?.declaration.traits ?? 0) & (Trait.Handed | Trait.Structural);
    symbols.push({
      node,
      id: context.world.nodes.keyAt(node) ?? entity.id,
      name: ownName,
      qualifiedName: around ? entity.qualifiedName : ownName,
      kind: kindOf(context, entity, inTestFile),
      path: unit.path,
      line,
      column,
      startLine,
      endLine,
      callable: entity.isFunction,
      parent: around ? context.nodeOf(around) : NO_NODE,
      nameNode: around ? context.nameNode(name) : NO_NODE,
      traits:
        traits |
        inherited |
        (part?.isKept ? Trait.Handed : 0) |
        ((prototype?.declaration.traits ?? 0) & DECLARED_ONCE) |
        (replacing.has(entity) ||
        calledFromOutside.has(entity.parent) ||
        (!prototype && needsPrototype(context, entity))
          ? Trait.Implicit
          : 0) |
        (hierarchy?.outsideBase ? Trait.OutsideBase : 0),
      fewest,
      most,
      shape: container ? (shapes.get(container)?.index ?? -1) : -1,
      ancestors: hierarchy?.ancestors.length ? hierarchy.ancestors : undefined,
      constructors: constructors?.length
        ? constructors.flatMap((it) => context.bodiesOf(it.entity).map((body) => context.nodeOf(body)))
        : undefined,
    });
    for (const index of entity.declaration.overloads ?? []) {
      const at = unit.entity(index).declaration.place;
      if (at) overloads.push([at[0], at[1], node]);
    }
  }
  symbols.sort(
    (a, b) =>
      Number(b.parent === NO_NODE) - Number(a.parent === NO_NODE) || a.line - b.line || a.column - b.column,
  );
  return {
    symbols,
    overloads,
    overrides,
    shapes: [...shapes.values()].map(({ has, needs }) => ({ has, needs })),
  };
}
