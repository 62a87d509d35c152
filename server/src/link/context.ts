import { Trait, type TermId } from '../model/facts';
import { familyOf, type ModuleTarget } from '../model/language';
import type { NodeTable } from '../model/nodes';
import type { Sight } from '../model/nominal';
import type { Semantics } from '../model/semantics';
import { allMembersKey, memberKey } from './surface';
import { Unit, type Entity } from './unit';
import { UNKNOWN, type Single, type Value } from './values';

/** The workspace as the linker sees it. */
export interface World {
  readonly nodes: NodeTable;
  /** A source file's workspace path, and its facts unless it was skipped. */
  fileAt(absolutePath: string): { path: string; unit: Unit | undefined } | undefined;
  importOf(unit: Unit, index: number): ModuleTarget;
  submodule(importer: Unit, packagePath: string, name: string): ModuleTarget | undefined;
  /** The files of the asker's family of languages that share the name, in path order. */
  filesSharing(asker: Unit, name: string): readonly string[];
  sightOf(unit: Unit): Sight | undefined;
  /** A file's workspace path and where its imports lead, without unpacking its facts. */
  importsAt(absolutePath: string): { path: string; targets: readonly ModuleTarget[] } | undefined;
}

/** The steps that recurse into each other. Reaching them through the context keeps imports free of cycles. */
interface Rules {
  evaluate(context: Context, unit: Unit, term: TermId): Value;
  memberOf(context: Context, owner: Value, key: string): Value;
  definitionsOf(context: Context, prototype: Entity): readonly Entity[];
}

/** Deeper chains of definitions are unknown, which keeps the stack safe. */
const MAX_DEPTH = 120;
/** Bounds the work on one use, whatever its types do. */
const STEPS_A_USE = 20_000;
const IN_PROGRESS: Value = { is: 'unknown' };

/**
 * The linking of one file. Nothing is remembered from one file to the next, so a file's links depend only on
 * what is recorded in `reads`, and never on the order in which files are linked.
 */
export class Context {
  readonly reads = new Set<number>();
  readonly semantics: Semantics;
  readonly contents = new Map<Entity, Value>();
  readonly results = new Map<Entity, Value>();
  readonly lineages = new Map<Entity, readonly Single[]>();
  /** By absolute path, the file and all that it includes. */
  readonly inclusions = new Map<string, ReadonlySet<string>>();
  readonly definitions = new Map<Entity, readonly Entity[]>();
  readonly extensions = new Map<Entity, Map<string, readonly Entity[]>>();
  private readonly values = new Map<Unit, Map<TermId, Value>>();
  private depth = 0;
  private steps = STEPS_A_USE;

  constructor(
    readonly world: World,
    readonly unit: Unit,
    private readonly rules: Rules,
  ) {
    this.semantics = unit.language.semantics;
  }

  startUse(): void {
    this.steps = STEPS_A_USE;
  }

  evaluate(unit: Unit, term: TermId): Value {
    let values = this.values.get(unit);
    if (!values) this.values.set(unit, (values = new Map<TermId, Value>()));
    return values.get(term) ?? this.remember(values, term, () => this.rules.evaluate(this, unit, term));
  }

  memberOf(owner: Value, key: string): Value {
    return this.rules.memberOf(this, owner, key);
  }

  isEvaluating(unit: Unit, term: TermId): boolean {
    return this.values.get(unit)?.get(term) === IN_PROGRESS;
  }

  /** Computes once. Asked again meanwhile, as by a recursive definition, the answer is unknown. */
  remember<Key>(memory: Map<Key, Value>, key: Key, compute: () => Value): Value {
    const known = memory.get(key);
    if (known) return known;
    memory.set(key, IN_PROGRESS);
    const computed = this.nested(compute);
    const value = computed === IN_PROGRESS ? UNKNOWN : computed;
    memory.set(key, value);
    return value;
  }

  /** Runs a step that may recurse without bound. */
  nested(compute: () => Value): Value {
    if (this.depth >= MAX_DEPTH || this.steps-- <= 0) return UNKNOWN;
    this.depth++;
    const value = compute();
    this.depth--;
    return value;
  }

  unitAt(absolutePath: string): Unit | undefined {
    const file = this.world.fileAt(absolutePath);
    if (file) this.reads.add(file.unit?.key ?? Unit.keyOf(file.path)).add(Unit.MODULE_KEY);
    return file?.unit;
  }

  entity(unit: Unit, index: number): Entity {
    const entity = unit.entity(index);
    if (unit !== this.unit) this.reads.add(entity.key);
    return entity;
  }

  parentOf({ parent, unit }: Entity): Entity | undefined {
    if (parent && unit !== this.unit) this.reads.add(parent.key);
    return parent;
  }

  parametersOf({ unit, declaration }: Entity): Entity[] {
    return declaration.parameters?.map((index) => this.entity(unit, index)) ?? [];
  }

  member(container: Entity, key: string): TermId | undefined {
    if (container.unit !== this.unit) this.reads.add(memberKey(key));
    return container.member(key);
  }

  memberKeys(container: Entity): string[] {
    if (container.unit !== this.unit) this.reads.add(allMembersKey(container));
    return container.declaration.members?.map(([key]) => key).sort() ?? [];
  }

  nameNode(name: string): number {
    const { language, path } = this.unit;
    const folder = this.semantics.isFolderName?.(name) ? path.slice(0, path.lastIndexOf('/') + 1) : '';
    return this.world.nodes.internName(
      familyOf(language),
      folder + (this.semantics.ignoresCase ? name.toLowerCase() : name),
    );
  }

  /** What stands for it in the graph: for a prototype its definitions, if it has any; otherwise itself. */
  bodiesOf(entity: Entity): readonly Entity[] {
    if (!entity.has(Trait.Forward)) return [entity];
    let bodies = this.definitions.get(entity);
    if (!bodies) {
      this.definitions.set(entity, [entity]);
      const found = this.rules.definitionsOf(this, entity);
      this.definitions.set(entity, (bodies = found.length > 0 ? found : [entity]));
    }
    return bodies;
  }

  nodeOf(entity: Entity): number {
    const body = entity.has(Trait.Forward) ? (this.bodiesOf(entity)[0] ?? entity) : entity;
    return (body.node ??= this.world.nodes.intern(body.id));
  }
}
