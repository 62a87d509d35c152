import type { SettledFile } from '../model/session';
import type { FileAnswers, SourceFile } from '../model/snapshot';
import type { Revision } from './revision';

export type NewAnswers = Omit<SettledFile, 'stamp'>;

/** Every file's newest answers. Expired ones are kept until replaced, since undoing an edit makes them hold again. */
export class AnswerBook {
  /** Grows with every change. */
  edition = 0;

  constructor(private readonly files = new Map<string, SettledFile>()) {}

  /** The same map for as long as nothing is added to it. */
  answersOf(revision: Revision, file: SourceFile): FileAnswers | undefined {
    return this.holding(revision, file)?.answers;
  }

  add(revision: Revision, file: SourceFile, { answers, targets }: NewAnswers): void {
    const before = this.holding(revision, file);
    this.files.set(file.path, {
      stamp: revision.stampOf(file),
      targets: { ...before?.targets, ...targets },
      answers: new Map([...(before?.answers ?? []), ...answers]),
    });
    this.edition++;
  }

  clear(): void {
    this.files.clear();
    this.edition++;
  }

  /** What is worth storing: the entries of files that still exist. */
  entriesOf(existing: ReadonlyMap<string, SourceFile>): Map<string, SettledFile> {
    return new Map([...this.files].filter(([path]) => existing.has(path)));
  }

  private holding(revision: Revision, file: SourceFile): SettledFile | undefined {
    const settled = this.files.get(file.path);
    return settled && revision.holds(file, settled) ? settled : undefined;
  }
}
