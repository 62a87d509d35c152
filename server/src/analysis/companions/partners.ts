/** What history says of the files that changed with one file, once sweeps and files that change with everything are discounted. */
import type { Commit, History } from '../../model/history';

/** Shares run from 0 to 1, and are pulled towards 0 where few commits bear them out. */
export interface Partner {
  /** The weight of the commits that changed both, whatever their age. A small commit weighs 1. */
  support: number;
  /** Of the subject's commits, the share that changed the partner too. */
  share: number;
  /** Likewise, of its last few. */
  recentShare: number;
  /** Of the partner's commits, the share that changed the subject too. */
  returnShare: number;
  /** Of the commits that left the subject alone, the share that changed the partner along with something else. */
  background: number;
  /** The share of the last few commits of all that changed the partner. */
  activity: number;
}

const MOST_FOCUSED_FILES = 20;
/** A commit of up to this many files weighs 1, and a larger one less. */
const SMALL_COMMIT = 5;
/** In a small project, a commit is also a sweep when it changes this share of all files. */
const SWEPT_SHARE = 0.6;
/** In commits: the first two count the subject's own, and the others all. */
const HALF_LIVES = { share: 40, recentShare: 5, age: 1000, activity: 25 };
const EVERYWHERE = 0.4;

const RECORD_OF_CHANGES =
  /(?:^|\/)(?:change-?log|changes|history|news|release[-_]?notes)(?:\.(?:md|rst|txt|adoc))?$/i;
const LOCK_FILE = /[.-]lock(?:\.json|\.ya?ml|b|file)?$|\.sum$/;

export const isChangelog = (path: string): boolean => RECORD_OF_CHANGES.test(path);
export const changesWithEverything = ({ background }: Partner): boolean => background >= EVERYWHERE;

const faded = (age: number, halfLife: number): number => 2 ** (-age / halfLife);

function weightOf({ size, files, isFirst }: Commit, knownFiles: number): number {
  const sweepsProject = files.length > SMALL_COMMIT && files.length >= SWEPT_SHARE * knownFiles;
  if (isFirst || files.length === 0 || size > MOST_FOCUSED_FILES || sweepsProject) return 0;
  return Math.min(1, SMALL_COMMIT / size);
}

export class Partners {
  private readonly weights: number[];
  /** The same, faded by age. */
  private readonly aged: number[];
  private readonly agedTotal: number;

  constructor(readonly history: History) {
    this.weights = history.commits.map((commit) => weightOf(commit, history.changes.size));
    this.aged = this.weights.map((weight, at) => weight * faded(at, HALF_LIVES.age));
    this.agedTotal = this.aged.reduce((sum, it) => sum + it, 0);
  }

  /** The weight of all the commits that changed the file. */
  experienceOf(file: string): number {
    return this.commitsOf(file).reduce((sum, at) => sum + (this.aged[at] ?? 0), 0);
  }

  /** By path from the root. A pair that met only in sweeps is left out, and so is one with less than `leastShare`. */
  of(file: string, leastShare = 0): Map<string, Partner> {
    const own = this.commitsOf(file);
    const sums = new Map<string, { support: number; share: number; recent: number }>();
    const all = { share: 1, recent: 0.5 };
    own.forEach((at, nth) => {
      const share = (this.aged[at] ?? 0) * faded(nth, HALF_LIVES.share);
      const recent = (this.aged[at] ?? 0) * faded(nth, HALF_LIVES.recentShare);
      all.share += share;
      all.recent += recent;
      for (const other of this.history.commits[at]?.files ?? []) {
        if (other === file) continue;
        const sum = sums.get(other) ?? { support: 0, share: 0, recent: 0 };
        sum.support += this.weights[at] ?? 0;
        sum.share += share;
        sum.recent += recent;
        sums.set(other, sum);
      }
    });
    const [shared, elsewhere] = [new Set(own), Math.max(0, this.agedTotal - this.experienceOf(file))];
    const partners = new Map<string, Partner>();
    for (const [other, { support, share, recent }] of sums) {
      if (share / all.share < leastShare) continue;
      partners.set(other, {
        support,
        share: share / all.share,
        recentShare: recent / all.recent,
        ...this.habitsOf(other, shared, elsewhere),
      });
    }
    return partners;
  }

  private habitsOf(
    file: string,
    shared: ReadonlySet<number>,
    elsewhere: number,
  ): Pick<Partner, 'returnShare' | 'background' | 'activity'> {
    let [all, together, withOthers, lately] = [1, 0, 0, 0];
    for (const at of this.commitsOf(file)) {
      const weight = this.aged[at] ?? 0;
      all += weight;
      lately += weight * faded(at, HALF_LIVES.activity);
      if (shared.has(at)) together += weight;
      else if ((this.history.commits[at]?.size ?? 0) > 1) withOthers += weight;
    }
    // Where there are few other commits to tell by, the name decides.
    const expected = Number(isChangelog(file) || LOCK_FILE.test(file));
    return {
      returnShare: together / all,
      background: (withOthers + expected) / (elsewhere + 1),
      activity: (lately * Math.LN2) / HALF_LIVES.activity,
    };
  }

  private commitsOf(file: string): number[] {
    return (this.history.changes.get(file) ?? []).filter((at) => this.weights[at] !== 0);
  }
}
