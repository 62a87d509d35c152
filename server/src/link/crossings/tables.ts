/** Finds the table behind each query and each use of a model. */
import { posix } from 'node:path';
import { Reason } from '../../model/confidence';
import { AccessFlag, FOLDER, type AccessRow, type CrossingsOf } from '../../model/crossings';
import type { TermId } from '../../model/facts';
import { Standing, tableId, type LinkedAccess, type LinkedTable } from '../../model/joins';
import { SiteKind } from '../../model/linked';
import { valueOf } from '../contents';
import type { Context } from '../context';
import { lineageOf } from '../lineage';
import type { Entity, Unit } from '../unit';
import { optionsOf, type Value } from '../values';
import { originsOf } from './origins';
import { baseNamesOf } from './routes';
import { siteTo, UNNAMED, type ListedSite } from './site-list';

type TableFact = NonNullable<CrossingsOf<TermId>['tables']>[number];
type At = Omit<ListedSite, 'targets' | 'name'>;

/** Outside types whose first type argument is the model that they store. */
const STORE = /Repository$|^DbSet$/;
const MIGRATIONS = /(?:^|\/)(?:migrat\w+|versions)\//i;

function modelOf(unit: Unit, { model }: TableFact): Entity | undefined {
  const term = model === undefined ? undefined : unit.term(model);
  return term?.op === 'declared' ? unit.entity(term.at) : undefined;
}

/** Models may be in a file of their package, or in a folder of models. */
const packageOf = ({ absolutePath }: Unit): string =>
  posix.basename(absolutePath.replace(/\/models\/.*$|\/[^/]*$/, '')).toLowerCase();

/** Undefined when it turns out to be no table. */
function nameOf(context: Context, unit: Unit, fact: TableFact): string | undefined {
  const [model, wanted] = [modelOf(unit, fact), fact.extending?.split(' ')];
  if (model && wanted && !baseNamesOf(context, model).some((name) => wanted.includes(name))) return undefined;
  return fact.name.includes(FOLDER) ? fact.name.replace(FOLDER, packageOf(unit)) : fact.name;
}

export class Tables {
  readonly sites: ListedSite[] = [];
  readonly unsettled: LinkedAccess[] = [];
  private readonly named = new Map<string, LinkedTable>();
  private readonly byModel = new Map<Entity, string | undefined>();

  /** `written` gives the file's sites so far. */
  constructor(
    private readonly context: Context,
    private readonly written: () => readonly ListedSite[],
  ) {
    const { tables = [], accesses = [] } = context.unit.facts.crossings ?? {};
    for (const table of tables) this.declare(table);
    for (const access of accesses) this.use(access);
  }

  get linked(): LinkedTable[] {
    return [...this.named.values()];
  }

  private declare(fact: TableFact): void {
    const { context } = this;
    const { unit } = context;
    context.startUse();
    const [name, model] = [nameOf(context, unit, fact), modelOf(unit, fact)];
    if (!name) return;
    const { line, column, alias } = fact;
    const isStep = fact.migration ?? MIGRATIONS.test(unit.path);
    const standing = isStep ? Standing.Migration : (model ?? alias) ? Standing.Model : Standing.Schema;
    this.offer(alias ? [name, standing, line, column, alias] : [name, standing, line, column]);
    const owner = context.nodeOf(model?.isSymbol ? model : unit.entity(fact.owner));
    this.link({ owner, line, column, kind: SiteKind.Reference }, Reason.Declares, 0, name);
  }

  private use([ownerAt, line, column, flags, table]: AccessRow<TermId>): void {
    const { context } = this;
    const name = typeof table === 'string' ? table : this.tableAt(table);
    if (!name) return;
    if (flags <= AccessFlag.Writes && typeof table === 'string')
      this.offer([name, Standing.Query, line, column]);
    const reason = flags & AccessFlag.Writes ? Reason.Writes : Reason.Reads;
    const holder = context.unit.entity(ownerAt);
    const owner = context.nodeOf(holder);
    const isField = holder.declaration.kind === 'property' && !holder.isFunction;
    const isConstant =
      holder.isHolder && !!holder.declaration.values?.every((it) => holder.unit.term(it).op === 'builtin');
    this.link(
      { owner, line, column, kind: isConstant || isField ? SiteKind.Reference : SiteKind.Call },
      reason,
      flags,
      name,
    );
    // A query that is kept in a constant is run by the code that names it.
    for (const site of isConstant ? this.written() : []) {
      if (site.kind === SiteKind.Reference && site.targets.some(([node]) => node === owner))
        this.link({ ...site, kind: SiteKind.Call }, reason, flags, name);
    }
  }

  private offer(table: LinkedTable): void {
    const key = table[0].toLowerCase();
    if (table[1] < (this.named.get(key)?.[1] ?? Infinity)) this.named.set(key, table);
  }

  private link(at: At, reason: number, flags: number, name: string): void {
    if (flags > AccessFlag.Writes || name.includes('.')) {
      this.unsettled.push([at.owner, at.line, at.column, at.kind, reason, flags, name]);
      return;
    }
    const site = siteTo({ ...at, name: UNNAMED }, [this.context.world.nodes.intern(tableId(name))], reason);
    const last = this.sites.at(-1);
    const isSame =
      last?.line === at.line && last.column === at.column && last.kind === at.kind && last.owner === at.owner;
    if (isSame) last.targets.push(...site.targets);
    else this.sites.push(site);
  }

  private tableAt(term: TermId): string | undefined {
    const { context } = this;
    const { unit } = context;
    const passed = originsOf(context, unit, term).flatMap(({ entity }) => entity ?? []);
    for (const entity of [...passed, ...this.typesIn(valueOf(context, unit, term))]) {
      const name = this.tableOf(entity);
      if (name) return name;
    }
    return undefined;
  }

  private typesIn(value: Value): Entity[] {
    return optionsOf(value).flatMap((it) => {
      if (it.is === 'builtin') return STORE.test(it.name) && it.args[0] ? this.typesIn(it.args[0]) : [];
      return it.is === 'instance' || it.is === 'named' ? it.entity : [];
    });
  }

  /** A class without a table of its own has that of its nearest base. */
  private tableOf(entity: Entity): string | undefined {
    if (this.byModel.has(entity)) return this.byModel.get(entity);
    this.byModel.set(entity, undefined);
    const { context } = this;
    const { unit } = entity;
    const fact = unit.facts.crossings?.tables?.find((it) => modelOf(unit, it) === entity);
    let name = fact && nameOf(context, unit, fact);
    for (const step of fact || !entity.declaration.bases ? [] : lineageOf(context, entity).slice(1)) {
      for (const base of this.typesIn(step)) name ??= this.tableOf(base);
    }
    this.byModel.set(entity, name);
    return name;
  }
}
