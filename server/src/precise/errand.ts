import type { Focus } from '../model/session';
import type { OpenSite, SourceFile } from '../model/snapshot';
import type { AnswerBook } from './answer-book';
import type { Revision } from './revision';

/** Small enough that a new question does not wait long behind it. */
const BATCH_SIZE = 128;

/** The files that one focus still has to go through, worked out anew for each revision. */
export class Errand {
  private revision: Revision | undefined;
  /** The next one is last. */
  private files: SourceFile[] = [];
  private readonly names: ReadonlySet<string>;
  private readonly paths: ReadonlySet<string> | undefined;

  constructor(focus: Focus) {
    this.names = new Set('all' in focus ? [] : focus.names?.map((name) => name.replace(/^#/, '')));
    this.paths = 'all' in focus ? undefined : new Set(focus.paths);
  }

  get left(): number {
    return this.files.length;
  }

  /** The file to look at next, or undefined when there is none. */
  nextFile(revision: Revision): SourceFile | undefined {
    if (revision !== this.revision) {
      this.revision = revision;
      this.files = revision.files.filter((file) => this.names.size > 0 || this.takesAllOf(file)).reverse();
    }
    return this.files.at(-1);
  }

  /** The next calls to ask about in this file. */
  batchIn(revision: Revision, file: SourceFile, book: AnswerBook): OpenSite[] {
    const sites = revision
      .openSitesIn(file)
      .filter((site) => this.takesAllOf(file) || this.names.has(site.name.replace(/^#/, '')));
    const answered = sites.length > 0 ? book.answersOf(revision, file) : undefined;
    return sites.filter((site) => !answered?.has(site.site)).slice(0, BATCH_SIZE);
  }

  /** Whether nothing is left to ask. */
  isFinished(revision: Revision, book: AnswerBook): boolean {
    for (let file = this.nextFile(revision); file; file = this.nextFile(revision)) {
      if (this.batchIn(revision, file, book).length > 0) return false;
      this.finish(file);
    }
    return true;
  }

  finish(file: SourceFile): void {
    if (this.files.at(-1) === file) this.files.pop();
  }

  /** So that one file that kills the server does not keep the others from being asked about. */
  postpone(file: SourceFile): void {
    if (this.files.at(-1) !== file) return;
    this.files.pop();
    this.files.unshift(file);
  }

  private takesAllOf(file: SourceFile): boolean {
    return this.paths?.has(file.path) ?? true;
  }
}
