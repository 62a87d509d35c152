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

/** `isImplicit`: it is known already that code outside the workspace may call it. */
function traitsOf(
  context: Context,
  entity: Entity,
  prototype: Entity | undefined,
  isImplicit: boolean,
): number {
  const { parent, declaration } = entity;
  // The members of an anonymous class or type take its nature with them.
  const inherited = parent?.isSymbol
    ? 0
    : (parent?.declaration.traits ?? 0) & (Trait.Handed | Trait.Structural);
  const declaredOnce = (prototype?.declaration.traits ?? 0) & DECLARED_ONCE;
  const implicit = isImplicit || (!prototype && needsPrototype(context, entity)) ? Trait.Implicit : 0;
  return declaration.traits | inherited | declaredOnce | implicit;
}

function constructorNodes(context: Context, entity: Entity): number[] | undefined {
  const found =
    entity.declaration.kind === 'class' ? constructorsOf(context, { is: 'instance', entity }) : undefined;
  return found?.length
    ? found.flatMap((it) => context.bodiesOf(it.entity).map((body) => context.nodeOf(body)))
    : undefined;
}

/** Without its shape, its ancestors and the traits that its hierarchy gives. */
function symbolOf(
  context: Context,
  entity: Entity,
  [line, column, startLine, endLine]: NonNullable<Entity['declaration']['place']>,
  { inTestFile, isImplicit }: { inTestFile: boolean; isImplicit: boolean },
): LinkedSymbol {
  const { path } = context.unit;
  const { name, overloads } = entity.declaration;
  const around = symbolAround(context, entity);
  const node = context.nodeOf(entity);
  const prototype = prototypeOf(context, entity);
  const ownName = around ? name : stemOf(path);
  const { fewest, most } =
    entity.isFunction && !overloads ? arityOf(context, prototype ?? entity) : { fewest: 0, most: -1 };
  return {
    node,
    id: context.world.nodes.keyAt(node) ?? entity.id,
    name: ownName,
    qualifiedName: around ? entity.qualifiedName : ownName,
    kind: kindOf(context, entity, inTestFile),
    path,
    line,
    column,
    startLine,
    endLine,
    callable: entity.isFunction,
    parent: around ? context.nodeOf(around) : NO_NODE,
    nameNode: around ? context.nameNode(name) : NO_NODE,
    traits: traitsOf(context, entity, prototype, isImplicit),
    fewest,
    most,
    shape: -1,
    ancestors: undefined,
    constructors: constructorNodes(context, entity),
  };
}

/** The shapes of a file's literals and anonymous types, in the order of their first members. */
class Shapes {
  readonly all: Shape[] = [];
  private readonly indexes = new Map<Entity, number>();

  around(context: Context, { parent }: Entity): number {
    if (parent?.declaration.kind !== 'object') return -1;
    const index = this.indexes.get(parent) ?? this.all.push(shapeOf(context, parent)) - 1;
    this.indexes.set(parent, index);
    return index;
  }
}

const moduleFirst = (a: LinkedSymbol, b: LinkedSymbol): number =>
  Number(b.parent === NO_NODE) - Number(a.parent === NO_NODE) || a.line - b.line || a.column - b.column;

type Described = Pick<LinkedFile, 'symbols' | 'shapes' | 'overloads'> & { overrides: number[] };

export function describeSymbols(context: Context, inTestFile: boolean): Described {
  const { unit } = context;
  const symbols: LinkedSymbol[] = [];
  const shapes = new Shapes();
  const overloads: [number, number, number][] = [];
  const calledFromOutside = new Set<Entity | undefined>();
  const replacing = new Set<Entity>();
  let overrides: number[] = [];

  for (const entity of unit.entities) {
    const { kind, place } = entity.declaration;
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

    const isImplicit = replacing.has(entity) || calledFromOutside.has(entity.parent);
    const symbol = symbolOf(context, entity, place, { inTestFile, isImplicit });
    symbol.shape = shapes.around(context, entity);
    if (part?.isKept) symbol.traits |= Trait.Handed;
    if (hierarchy?.outsideBase) symbol.traits |= Trait.OutsideBase;
    if (hierarchy?.ancestors.length) symbol.ancestors = hierarchy.ancestors;
    symbols.push(symbol);
    for (const index of entity.declaration.overloads ?? []) {
      const at = unit.entity(index).declaration.place;
      if (at) overloads.push([at[0], at[1], symbol.node]);
    }
  }
  return { symbols: symbols.sort(moduleFirst), overloads, overrides, shapes: shapes.all };
}
