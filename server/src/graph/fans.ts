import { Reason } from '../model/confidence';
import { candidatesOf, type FanKey } from './candidates';
import { FlowFans } from './flow-fans';
import { Members, NONE } from './members';
import { standingFans } from './recall';
import { SiteRows, type SiteView } from './site-rows';
import { Structure } from './structure';
import type { SymbolTable } from './symbol-table';

/** What a fan's members were, when a change of structure cannot have touched them. */
type Recall = (key: FanKey, fan: number) => ReturnType<Members['rowsOf']>;

export interface Wiring {
  sites: SiteView;
  fans: readonly FanKey[];
  fixed: Members;
  /** Apart from the rest, because flow changes more often than structure, and liveness does not follow it. */
  flowing(): Members;
}

/**
 * A fan stands between the sites that share a doubt and the symbols that may answer it, so that a thousand calls
 * of `get` and two hundred methods of that name make 1,200 edges.
 */
export class Fans {
  private readonly fixed: Members;
  private superseded = false;

  private constructor(
    readonly structure: Structure,
    private readonly rows = new SiteRows(),
    private recall?: Recall,
    private flow?: FlowFans,
  ) {
    this.fixed = new Members((key, fan) =>
      key.reason === Reason.Flow ? NONE : (this.recall?.(key, fan) ?? candidatesOf(structure, key)),
    );
  }

  /** `earlier` when it still fits. */
  static for(table: SymbolTable, earlier: Fans | undefined): Fans {
    if (earlier?.structure.table.nodes !== table.nodes || earlier.rows.wasteful)
      return new Fans(new Structure(table));
    if (earlier.structure.describes(table.files)) return earlier;
    const structure = new Structure(table);
    earlier.rows.follow(earlier.structure, structure);
    earlier.superseded = true;
    const [stands, { fixed }] = [standingFans(earlier.structure, structure), earlier];
    const recall: Recall = (key, fan) => (stands(key) ? fixed.rowsOf(fan) : undefined);
    return new Fans(structure, earlier.rows, recall, earlier.flow);
  }

  /** Whether `wire` has only what changed to work out. */
  get warm(): boolean {
    return this.rows.fans.length > 0;
  }

  wire(table: SymbolTable): Wiring {
    // An old snapshot that is first asked now must not mix its rows into those of newer ones.
    const own = this.superseded ? new Fans(this.structure) : this;
    const sites = own.rows.viewOf(table.files, own.structure, table.size);
    const fans = own.rows.fans.slice();
    const fixed = own.fixed.cover(fans);
    // Lets the previous structure go.
    own.recall = undefined;
    let flowing: Members | undefined;
    return {
      sites,
      fans,
      fixed,
      flowing: () => (flowing ??= (own.flow = FlowFans.for(table, own.structure, own.flow)).cover(fans)),
    };
  }
}
