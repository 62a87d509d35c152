/** Cuts the guesses of one fan down to what each calling file can reach, without giving each file a fan. */
import { Reason, REMOTE_CANDIDATE_SHARE, shareAmong } from '../model/confidence';
import type { Members, Membership } from './members';
import { Programs } from './programs';
import type { SymbolTable } from './symbol-table';

/** Weighing a name costs its candidates times the files that call it. */
const MOST_CANDIDATES = 500;

interface Rivals {
  /** The share of the candidates that are not already marked down, and the file of each. */
  share: number;
  files: number[];
  /** By the calling file, the share of those that it can reach. */
  shares: Map<number, number>;
}

export class Narrowing {
  private readonly rivals = new Map<number, Rivals>();
  private built: Programs | undefined;

  constructor(
    private readonly table: SymbolTable,
    private readonly members: Members,
  ) {}

  appliesTo(fan: number): boolean {
    return this.members.count(fan) <= MOST_CANDIDATES;
  }

  /** The member's share at a site in the file of this number. */
  shareAt({ fan, node, share }: Membership, caller: number): number {
    const programs = (this.built ??= Programs.of(this.table));
    const rivals = this.rivalsIn(fan);
    if (share < rivals.share) return share;
    if (!programs.together(caller, this.table.fileNumberOf(node))) return share * REMOTE_CANDIDATE_SHARE;
    let narrowed = rivals.shares.get(caller);
    if (narrowed === undefined) {
      const reached = rivals.files.filter((file) => programs.together(caller, file)).length;
      narrowed = (share * shareAmong(Reason.Name, reached)) / shareAmong(Reason.Name, rivals.files.length);
      rivals.shares.set(caller, narrowed);
    }
    return narrowed;
  }

  private rivalsIn(fan: number): Rivals {
    let rivals = this.rivals.get(fan);
    if (!rivals) {
      const all = this.members.of(fan);
      const share = Math.max(...all.map((it) => it.share));
      const files = all.flatMap((it) => (it.share === share ? this.table.fileNumberOf(it.node) : []));
      this.rivals.set(fan, (rivals = { share, files, shares: new Map() }));
    }
    return rivals;
  }
}
