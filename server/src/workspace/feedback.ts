import { isDeepStrictEqual } from 'node:util';
import type { Doubt } from '../model/answer';
import type { FeedbackBook, Lesson, Remark, Verdict } from '../model/feedback';
import type { Snapshot } from '../model/snapshot';
import { FeedbackStore } from '../store/feedback';

/** Keeps feedback in step with the data folder, where another process may put some, and teaches it to snapshots. */
export class Feedback implements FeedbackBook {
  private readonly store: FeedbackStore;
  private stamp: string | undefined = '';
  private remarks: Remark[] = [];
  private unreadable: string[] = [];
  private last: Snapshot | undefined;

  constructor(
    dataFolder: string,
    private readonly onSnapshot: (snapshot: Snapshot) => void,
  ) {
    this.store = new FeedbackStore(dataFolder);
  }

  /** Passes the snapshot on with the lessons that still hold, and again whenever the feedback changes. */
  follow(snapshot: Snapshot): void {
    this.last = snapshot;
    this.onSnapshot(this.taught(snapshot));
  }

  load(): void {
    const { stamp } = this.store;
    if (stamp !== undefined && stamp === this.stamp) return;
    this.stamp = stamp;
    const { remarks, unreadable } = this.store.read();
    this.unreadable = unreadable;
    if (isDeepStrictEqual(remarks, this.remarks)) return;
    this.remarks = remarks;
    if (this.last) this.follow(this.last);
  }

  taught(snapshot: Snapshot): Snapshot {
    const stands = ({ path, hash }: { path: string; hash: string }): boolean =>
      snapshot.files.get(path)?.hash === hash;
    return snapshot.withLessons(
      this.remarks.filter((it): it is Lesson => it.about === 'call' && stands(it.site) && stands(it.target)),
    );
  }

  verdicts(): Verdict[] {
    return this.remarks.filter((it) => it.about === 'finding');
  }

  record(remark: Remark): void {
    this.store.write(remark);
    this.reload();
  }

  withdraw(remark: Remark): void {
    this.store.remove(remark);
    this.reload();
  }

  doubts(): Doubt[] {
    const [first, ...others] = this.unreadable;
    if (first === undefined) return [];
    const files = others.length > 0 ? `${first} and ${others.length} more` : first;
    const message = `Some feedback is not used, as it is damaged or was stored by another version: ${files}.`;
    return [{ code: 'unreadable-feedback', message }];
  }

  private reload(): void {
    this.stamp = undefined;
    this.load();
  }
}
