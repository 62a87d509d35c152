/** A file's symbols, as the graph holds them. */
import type { SymbolKind } from '../model/answer';
import { plainName, Trait } from '../model/facts';
import { ANY_MEMBER, NO_NODE, type LinkedFile, type LinkedSymbol, type Shape } from '../model/linked';
import type { Context } from './context';
import { hierarchyOf } from './hierarchy';
import { arityOf, constructorsOf } from './signatures';
import type { Entity } from './unit';

function symbolAround(entity: Entity): Entity | undefined {
  return !entity.parent || entity.parent.isSymbol ? entity.parent : symbolAround(entity.parent);
}

function kindOf(entity: Entity, inTestFile: boolean): SymbolKind {
  const { kind } = entity.declaration;
  const around = entity.parent?.declaration.kind;
  const collected = inTestFile && entity.has(Trait.TestCase) && (around === 'module' || around === 'class');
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

type Described = Pick<LinkedFile, 'symbols' | 'shapes' | 'overloads'> & { overrides: number[] };

export function describeSymbols(context: Context, inTestFile: boolean): Described {
  const { unit } = context;
  const symbols: LinkedSymbol[] = [];
  const shapes = new Map<Entity, Shape & { index: number }>();
  const overloads: [number, number, number][] = [];
  let overrides: number[] = [];
  const fileName = unit.path.slice(unit.path.lastIndexOf('/') + 1);

  for (const entity of unit.entities) {
    const { kind, name, traits, place, bases, conforms } = entity.declaration;
    const around = symbolAround(entity);
    context.startUse();
    const isType = (kind === 'class' || kind === 'interface') && (bases ?? conforms) !== undefined;
    const hierarchy = isType ? hierarchyOf(context, entity) : undefined;
    if (hierarchy?.overrides.length) overrides = overrides.concat(hierarchy.overrides);
    if (!entity.isSymbol || !place) continue;

    const node = context.nodeOf(entity);
    const container = entity.parent?.declaration.kind === 'object' ? entity.parent : undefined;
    if (container && !shapes.has(container))
      shapes.set(container, { ...shapeOf(context, container), index: shapes.size });
    const [line, column, startLine, endLine] = place;
    const ownName = around ? name : fileName.replace(/(?<=.)\.[^.]*$/, '');
    const { fewest, most } =
      entity.isFunction && !entity.declaration.overloads ? arityOf(context, entity) : { fewest: 0, most: -1 };
    const constructors = kind === 'class' ? constructorsOf(context, { is: 'instance', entity }) : undefined;
    // The members of an anonymous class or type take its nature with them.
    const inherited = entity.parent?.isSymbol
      ? 0
      : (entity.parent?.declaration.traits ?? 0) & (Trait.Handed | Trait.Structural);
    symbols.push({
      node,
      id: context.world.nodes.keys[node] ?? entity.id,
      name: ownName,
      qualifiedName: around ? entity.qualifiedName : ownName,
      kind: kindOf(entity, inTestFile),
      path: unit.path,
      line,
      column,
      startLine,
      endLine,
      callable: entity.isFunction,
      parent: around ? context.nodeOf(around) : NO_NODE,
      nameNode: around ? context.nameNode(name) : NO_NODE,
      traits: traits | inherited | (hierarchy?.outsideBase ? Trait.OutsideBase : 0),
      fewest,
      most,
      shape: container ? (shapes.get(container)?.index ?? -1) : -1,
      ancestors: hierarchy?.ancestors.length ? hierarchy.ancestors : undefined,
      constructors: constructors?.length ? constructors.map((it) => context.nodeOf(it.entity)) : undefined,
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
