/** Makes a file's routes symbols that call their handlers. Their whole paths are known only once routers are joined. */
import { Reason } from '../../model/confidence';
import { type CrossingsOf, type ImpliedRoute, type Range } from '../../model/crossings';
import { Trait, type TermId } from '../../model/facts';
import { NAME_SPACES, type LinkedMount, type LinkedRoute, type RouterKey } from '../../model/joins';
import { SiteKind, type LinkedSymbol } from '../../model/linked';
import { filledPaths, routeName, segmentsOf } from '../../model/route-paths';
import { unaliased, valueOf } from '../contents';
import type { Context } from '../context';
import { lineageOf } from '../lineage';
import { wholeOf } from '../modules';
import type { Entity } from '../unit';
import { each, optionsOf, UNKNOWN, type Value } from '../values';
import { routersAt, textOf } from './origins';
import { madeSymbol, siteTo, UNNAMED, type ListedSite } from './site-list';

type RouteFact = NonNullable<CrossingsOf<TermId>['routes']>[number];

interface Route extends Pick<RouteFact, 'method' | 'line' | 'column' | 'lines' | 'inline' | 'name'> {
  path: string;
  /** The path without what other files add to it, for the id. */
  ownPath: string;
  router?: RouterKey;
  handlers: Entity[];
  owner: Entity;
}

/** A variable counts if it holds what a call made, as a wrapped function is. */
function mayHandle({ isFunction, isSymbol, unit, declaration: { kind, values } }: Entity): boolean {
  return isSymbol && (isFunction || kind === 'class' || !!values?.some((it) => unit.term(it).op === 'call'));
}

function handlersIn(context: Context, value: Value): Entity[] {
  const meaning = each(value, (it) => (it.is === 'module' ? (wholeOf(context, it) ?? UNKNOWN) : it));
  return optionsOf(unaliased(context, meaning)).flatMap((it) =>
    it.is === 'named' ? context.bodiesOf(it.entity).filter(mayHandle) : [],
  );
}

function membersOf(context: Context, owner: Value, name: string): Value[] {
  if (name !== '*') return [context.memberOf(owner, name)];
  const holder = owner.is === 'named' ? owner.entity : undefined;
  const literal = holder?.declaration.values?.map((it) => valueOf(context, holder.unit, it))[0];
  return literal?.is === 'instance'
    ? context.memberKeys(literal.entity).map((key) => context.memberOf(literal, key))
    : [];
}

function handlersAt(context: Context, owner: Value, paths: readonly string[]): Entity[] {
  return paths.flatMap((path) => {
    context.startUse();
    const steps = path.split('.');
    const values = steps.reduce(
      (owners, name) => owners.flatMap((it) => membersOf(context, it, name)),
      [owner],
    );
    return values.flatMap((it) => handlersIn(context, it));
  });
}

export function baseNamesOf(context: Context, type: Entity): string[] {
  return lineageOf(context, type)
    .slice(1)
    .flatMap((step) =>
      step.is === 'builtin' ? step.name : step.is === 'instance' ? step.entity.declaration.name : [],
    );
}

/** Where no method of the workspace handles one of them, the class does. */
function routesOfClass(context: Context, route: Route, type: Entity, style: string): Route[] {
  const instance: Value = { is: 'instance', entity: type, exact: true };
  const has = (member: string): boolean => handlersAt(context, instance, [member]).length > 0;
  const implied = context.semantics.routesOfClass?.(style, { has, bases: baseNamesOf(context, type) }) ?? [];
  return implied.map(({ method, path, handlers, name }) => {
    const own = handlersAt(context, instance, handlers);
    return {
      ...route,
      method,
      name: name ?? route.name,
      path: `${route.path}/${path}`,
      ownPath: `${route.ownPath}/${path}`,
      handlers: [...route.handlers.slice(0, -1), ...(own.some((it) => it.isFunction) ? [] : [type]), ...own],
    };
  });
}

function declaredRoutes(context: Context, fact: RouteFact): Route[] {
  const { unit } = context;
  const { only, style } = fact;
  const { keys, known } = routersAt(context, fact.router);
  const byTerm = fact.handlers.map(
    (term) => (context.startUse(), handlersIn(context, context.evaluate(unit, term))),
  );
  const handled =
    !!fact.inline || !!byTerm.at(-1)?.some((it) => it.isFunction || it.declaration.kind === 'class');
  if (only && !(only !== 'routed' && handled) && !(only !== 'handled' && known)) return [];
  const prefix = context.semantics.routePrefix?.(unit.path) ?? '';
  const route: Route = {
    ...fact,
    path: `${prefix}/${textOf(context, unit, fact.path)}`,
    ownPath: fact.path.filter((part) => typeof part === 'string').join(''),
    router: keys[0],
    handlers: byTerm.flat(),
    owner: unit.entity(fact.owner),
  };
  if (fact.fills)
    return filledPaths(route.path, fact.fills).map((path) => ({ ...route, path, ownPath: path }));
  const type = route.handlers.at(-1);
  if (style === undefined || type?.declaration.kind !== 'class') return [route];
  return routesOfClass(context, route, type, style);
}

function routeOfFile(context: Context, { method, path, handlers: names }: ImpliedRoute): Route[] {
  const { unit } = context;
  const module: Value = { is: 'module', unit, absolutePath: unit.absolutePath, importer: unit };
  const handlers = handlersAt(context, module, names);
  if (handlers.length === 0) return [];
  const [line, column] = handlers.find((it) => it.unit === unit)?.declaration.place ?? [1, 1];
  return [
    { method, path, ownPath: path, handlers, owner: unit.entity(0), line, column, lines: [line, line] },
  ];
}

/** A route that a decorator declares lies beside its handler, not inside it, and outside any class. */
function parentOf({ owner, handlers }: Route): Entity {
  let parent = owner;
  while (
    parent.parent &&
    (!parent.isSymbol || parent.declaration.kind === 'class' || handlers.includes(parent))
  )
    parent = parent.parent;
  return parent;
}

function isInsideTest(entity: Entity | undefined): boolean {
  if (!entity) return false;
  return entity.declaration.kind === 'test' || entity.has(Trait.TestCase) || isInsideTest(entity.parent);
}

const holds = (range: Range, line: number, column: number): boolean =>
  (line - range[0] || column - range[1]) >= 0 && (line - range[2] || column - range[3]) < 0;

export class Routes {
  readonly symbols: LinkedSymbol[] = [];
  readonly linked: LinkedRoute[] = [];
  /** Whether its tests make applications of their own, which their requests then go to. */
  readonly servesItself: boolean;
  private readonly found: Route[];
  private readonly inPlace: { range: Range; from: number; node: number }[] = [];

  constructor(
    private readonly context: Context,
    inTestFile: boolean,
  ) {
    const { unit, semantics } = context;
    const all = (unit.facts.crossings?.routes ?? []).flatMap((fact) => declaredRoutes(context, fact));
    this.found = all.filter((route) => !inTestFile || !isInsideTest(parentOf(route)));
    this.servesItself = this.found.length < all.length;
    for (const implied of (inTestFile ? undefined : semantics.routesOfFile?.(unit.path)) ?? [])
      this.found.push(...routeOfFile(context, implied));
  }

  get isEmpty(): boolean {
    return this.found.length === 0;
  }

  /** Whether a route is declared at this very place. */
  standsAt(line: number, column: number): boolean {
    return this.found.some((it) => it.line === line && it.column === column);
  }

  /** Adds the calls of the handlers, and takes over the sites inside those that are written in place. */
  addTo(sites: ListedSite[]): void {
    const { context } = this;
    const { unit, world } = context;
    const repeats = new Map<string, number>();
    const firstWith = new Map<string, number>();
    for (const route of this.found) {
      const { method, line, column, lines, inline } = route;
      const name = routeName(method, segmentsOf(route.ownPath));
      const ordinal = (repeats.get(name) ?? 0) + 1;
      repeats.set(name, ordinal);
      const id = `${unit.path}#${name}${ordinal > 1 ? `~${ordinal}` : ''}`;
      const node = world.nodes.intern(id);
      this.symbols.push(
        madeSymbol({
          ...{
            node,
            id,
            name,
            line,
            column,
            startLine: Math.min(line, lines[0]),
            endLine: Math.max(line, lines[1]),
          },
          kind: 'route',
          path: unit.path,
          callable: true,
          parent: context.nodeOf(parentOf(route)),
          nameNode: world.nodes.internName(NAME_SPACES.route, '()'),
          traits: Trait.Symbol | (inline ? Trait.Handed : 0),
        }),
      );
      const stored: LinkedRoute = [node, method, route.path, route.router ?? null];
      this.linked.push(route.name === undefined ? stored : [node, method, route.path, stored[3], route.name]);
      const at = { line, column, kind: SiteKind.Call, owner: node, name: UNNAMED };
      // A handler in place that serves several methods belongs to the first of their routes, which the others call.
      const sharer = inline && firstWith.get(String(inline));
      const callees = [
        ...route.handlers.map((it) => context.nodeOf(it)),
        ...(sharer === undefined ? [] : [sharer]),
      ];
      if (callees.length > 0) sites.push(siteTo(at, callees, Reason.Handler));
      if (!inline || sharer !== undefined) continue;
      firstWith.set(String(inline), node);
      for (const range of inline) this.inPlace.push({ range, from: context.nodeOf(route.owner), node });
    }
    if (this.inPlace.length > 0)
      for (const site of sites) site.owner = this.ownerAt(site.owner, site.line, site.column);
  }

  /** The route whose handler is written around the place, or else `owner`. Known once `addTo` has run. */
  ownerAt(owner: number, line: number, column: number): number {
    return (
      this.inPlace.find(({ from, range }) => from === owner && holds(range, line, column))?.node ?? owner
    );
  }
}

export function mountsOf(context: Context): LinkedMount[] {
  const { unit } = context;
  return (unit.facts.crossings?.mounts ?? []).flatMap((mount) => {
    const { keys } = routersAt(context, mount.router);
    if (keys.length === 0) return [];
    const [prefix, on] = [textOf(context, unit, mount.prefix), routersAt(context, mount.on).keys[0]];
    const routers = mount.how === 'own' ? keys.slice(0, 1) : keys.filter((key) => key !== on);
    return routers.map((router) => ({ ...mount, router, prefix, on }));
  });
}
