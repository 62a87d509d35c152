import { isDeepStrictEqual } from 'node:util';
import type { Doubt } from '../model/answer';
import { type Lesson, type Remark, subjectOf, type Verdict } from '../model/feedback';
import { type Learned, type LearnedBook, topicOf } from '../model/learned';
import type { FeedbackBook } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import { feedbackFormat, learnedFormat } from '../store/feedback';
import { RecordFolder } from '../store/record-folder';

/** The records of one folder, where another process may put some. */
class Records<Item> {
  items: Item[] = [];
  unreadable: string[] = [];
  private stamp: string | undefined = '';

  constructor(private readonly folder: RecordFolder<Item>) {}

  /** Returns whether they changed. */
  load(): boolean {
    const { stamp } = this.folder;
    if (stamp !== undefined && stamp === this.stamp) return false;
    this.stamp = stamp;
    const { items, unreadable } = this.folder.read();
    this.unreadable = unreadable;
    if (isDeepStrictEqual(items, this.items)) return false;
    this.items = items;
    return true;
  }

  /** Without an item, it removes the record. The next `load` sees it. */
  set(key: string, item?: Item): void {
    if (item === undefined) this.folder.remove(key);
    else this.folder.write(key, item);
    this.stamp = undefined;
  }
}

/** Keeps what people and models have said in step with the data folder, and teaches it to snapshots. */
export class Feedback implements FeedbackBook {
  private readonly remarks: Records<Remark>;
  private readonly fromModels: Records<Learned>;
  private last: Snapshot | undefined;

  readonly learned: LearnedBook = {
    all: () => this.fromModels.items,
    record: (learned) => {
      for (const it of learned) this.fromModels.set(topicOf(it.claim), it);
      this.load();
    },
    forget: (claims) => {
      for (const claim of claims) this.fromModels.set(topicOf(claim));
      this.load();
    },
  };

  constructor(
    dataFolder: string,
    private readonly onSnapshot: (snapshot: Snapshot) => void,
  ) {
    this.remarks = new Records(new RecordFolder(dataFolder, feedbackFormat));
    this.fromModels = new Records(new RecordFolder(dataFolder, learnedFormat));
  }

  /** Passes the snapshot on with the lessons that still hold, and again whenever the feedback changes. */
  follow(snapshot: Snapshot): void {
    this.last = snapshot;
    this.onSnapshot(this.taught(snapshot));
  }

  load(): void {
    const changed = [this.remarks.load(), this.fromModels.load()].includes(true);
    if (changed && this.last) this.follow(this.last);
  }

  taught(snapshot: Snapshot): Snapshot {
    const stands = ({ path, hash }: { path: string; hash: string }): boolean =>
      snapshot.files.get(path)?.hash === hash;
    const confirmed = this.fromModels.items.flatMap((it) => (it.confirmedBy ? it.claim : []));
    const standing = [...confirmed, ...this.remarks.items].filter(
      (it): it is Lesson => it.about === 'call' && stands(it.site) && stands(it.target),
    );
    // A person's word comes last, and so replaces a model's.
    return snapshot.withLessons([...new Map(standing.map((it) => [subjectOf(it), it])).values()]);
  }

  verdicts(): Verdict[] {
    return this.remarks.items.filter((it) => it.about === 'finding');
  }

  record(remark: Remark): void {
    this.remarks.set(subjectOf(remark), remark);
    this.load();
  }

  withdraw(remark: Remark): void {
    this.remarks.set(subjectOf(remark));
    this.load();
  }

  doubts(): Doubt[] {
    const [first, ...others] = [...this.remarks.unreadable, ...this.fromModels.unreadable];
    if (first === undefined) return [];
    const files = others.length > 0 ? `${first} and ${others.length} more` : first;
    const message = `Some feedback is not used, as it is damaged or was stored by another version: ${files}.`;
    return [{ code: 'unreadable-feedback', message }];
  }
}
