import { Trait } from '../model/facts';
import { hashNumbers, hashText, mix } from '../model/hash';
import type { LinkedFile } from '../model/linked';
import { held, unaliased } from './contents';
import { Context, type World } from './context';
import { withCrossings } from './crossings';
import { evaluate } from './evaluate';
import { typesExposedBy } from './exposed';
import { Flow } from './flow';
import { hashLabels, labelsOf } from './labels';
import { suspectsOf } from './holes';
import { linkLoads } from './loads';
import { memberOf } from './members';
import { misfitsOf } from './misfits';
import { publicPartOf } from './packages';
import { definitionsOf } from './prototypes';
import { reflectionsOf } from './reflections';
import { publicTierOf } from './scopes';
import { Sites } from './sites';
import { describeSymbols } from './symbols';
import type { Unit } from './unit';
import { optionsOf, type Value } from './values';

interface LinkOptions {
  inTestFile: boolean;
  /** Dotted paths from the module that a manifest names, each with its reason. */
  entries: readonly [name: string, reason: string][];
}

function nodesIn(context: Context, value: Value): number[] {
  return [...optionsOf(value), ...optionsOf(unaliased(context, value))].flatMap((option) => {
    if (option.is === 'module') return option.unit ? [context.nodeOf(option.unit.entity(0))] : [];
    if (option.is !== 'named') return [];
    return context.bodiesOf(option.entity).flatMap((it) => (it.isSymbol ? context.nodeOf(it) : []));
  });
}

function offersOf(context: Context, module: Value): Pick<LinkedFile, 'offers' | 'publishes'> {
  const exposed = publicTierOf(context);
  if (exposed)
    return { offers: [...new Set(exposed.flatMap((it) => nodesIn(context, it)))], publishes: 'default' };
  const { unit, semantics } = context;
  const { publicNames } = unit.facts;
  const { members = [], bases = [] } = unit.entity(0).declaration;
  const publishes = publicNames ? 'listed' : semantics.publishesByDefault(unit.path) ? 'default' : 'nothing';
  const offers = new Set<number>();
  const offer = (value: Value): void => {
    for (const node of nodesIn(context, value)) offers.add(node);
    context.startUse();
  };
  if (publicNames) {
    for (const name of publicNames) offer(memberOf(context, module, name));
  } else if (publishes === 'default') {
    const isPackage = semantics.sharing === 'folder';
    const isPublic = (key: string): boolean =>
      !(semantics.starsBindLocally || isPackage) || semantics.passesThroughStar(key);
    const inNamespaces = unit.entities.flatMap((it) => (it.isOpenNamespace && it.declaration.members) || []);
    // Where every import is a member, a module from another folder is imported to be used, not to be passed on.
    const folder = unit.absolutePath.slice(0, unit.absolutePath.lastIndexOf('/') + 1);
    const isTool = (it: Value): boolean =>
      semantics.starsBindLocally &&
      !semantics.sharing &&
      it.is === 'module' &&
      !it.absolutePath.startsWith(folder);
    for (const [key, term] of [...members, ...inNamespaces]) {
      const value = isPublic(key) ? context.evaluate(unit, term) : undefined;
      if (value && !isTool(value)) offer(publicPartOf(context, value));
    }
    for (const base of bases) offer(held(context, context.evaluate(unit, base)));
    if (isPackage) typesExposedBy(context).forEach(offer);
  } else {
    for (const entity of unit.entities)
      if (entity.has(Trait.Exported) && entity.isSymbol) offers.add(context.nodeOf(entity));
  }
  return { offers: [...offers], publishes };
}

function structureOf({
  symbols,
  overrides,
  shapes,
  offers,
  reflections,
  labels,
}: Omit<LinkedFile, 'structure'>): number {
  let hash = hashNumbers(overrides, hashNumbers(offers, hashText(JSON.stringify(shapes))));
  for (const it of reflections) if (it.among === 'handed') hash = mix(hash, it.type);
  for (const {
    node,
    kind,
    parent,
    traits,
    fewest,
    most,
    shape,
    callable,
    ancestors,
    constructors,
  } of symbols) {
    hash = hashNumbers([node, parent, traits, fewest, most, shape, Number(callable)], hashText(kind, hash));
    hash = hashNumbers(constructors, hashNumbers(ancestors, hash));
  }
  return hashLabels(labels, hash);
}

export function linkFile(world: World, unit: Unit, options: LinkOptions): LinkedFile {
  const context = new Context(world, unit, { evaluate, memberOf, definitionsOf });
  const flow = new Flow(context);
  const { sites, targets } = new Sites(context, flow).addAll();
  flow.addDeclarations();
  const { overrides, ...described } = describeSymbols(context, options.inTestFile);
  const module: Value = { is: 'module', unit, absolutePath: unit.absolutePath, importer: unit };
  const entries = options.entries.flatMap(([path, reason]) => {
    const named = path.split('.').reduce<Value>((owner, name) => memberOf(context, owner, name), module);
    return nodesIn(context, named).map((node): [number, string] => [node, reason]);
  });
  const written = {
    symbols: described.symbols,
    sites: Int32Array.from(sites),
    targets: Int32Array.from(targets),
  };
  const crossed = withCrossings(context, written, options.inTestFile);
  const linked = {
    ...described,
    ...offersOf(context, module),
    names: unit.facts.names.map((name) => name.replaceAll('\n', ' ')).join('\n'),
    ...crossed,
    loads: linkLoads(context, unit.facts.loads),
    suspects: suspectsOf(context),
    misfits: misfitsOf(context),
    overrides: Int32Array.from(overrides),
    flows: Int32Array.from(flow.steps),
    reads: Int32Array.from(context.reads).sort(),
    entries,
    reflections: reflectionsOf(context),
    labels: labelsOf(context, described.symbols),
    ignored: unit.facts.ignored,
  };
  return { ...linked, structure: structureOf(linked) };
}
