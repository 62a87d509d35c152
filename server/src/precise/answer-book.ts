import type { SettledFile } from '../model/session';
import type { FileAnswers, SourceFile } from '../model/snapshot';
import type { Revision } from './revision';

export type NewAnswers = Omit<SettledFile, 'stamp'>;

function lasting(settled: SettledFile): SettledFile {
  if (!settled.provisional) return settled;
  return { ...settled, answers: new Map([...settled.answers].filter(([, { is }]) => is !== 'unsettled')) };
}

/** Every file's newest answers. Expired ones are kept until replaced, since undoing an edit makes them hold again. */
export class AnswerBook {
  /** Grows with every change. */
  edition = 0;
  private imported: ReadonlyMap<string, SettledFile> = new Map();
  private readonly merged = new WeakMap<FileAnswers, { imported: FileAnswers; answers: FileAnswers }>();

  constructor(private readonly files = new Map<string, SettledFile>()) {}

  /** The files that have answers, whether or not these hold. */
  paths(): Set<string> {
    return new Set([...this.files.keys(), ...this.imported.keys()]);
  }

  /** The same map for as long as nothing is added to it. */
  answersOf(revision: Revision, file: SourceFile): FileAnswers | undefined {
    const asked = this.holding(revision, file)?.answers;
    const imported = this.importedFor(revision, file);
    if (!asked || !imported) return asked ?? imported;
    let both = this.merged.get(asked);
    if (both?.imported !== imported)
      this.merged.set(asked, (both = { imported, answers: new Map([...imported, ...asked]) }));
    return both.answers;
  }

  private importedFor(revision: Revision, file: SourceFile): FileAnswers | undefined {
    const settled = this.imported.get(file.path);
    return settled && revision.holds(file, settled, 'index') ? settled.answers : undefined;
  }

  /** Takes the answers of imported indexes, in place of those before. */
  setImported(files: ReadonlyMap<string, SettledFile>): void {
    this.imported = files;
    this.edition++;
  }

  add(revision: Revision, file: SourceFile, { answers, targets, provisional }: NewAnswers): void {
    const before = this.holding(revision, file);
    this.files.set(file.path, {
      stamp: revision.stampOf(file),
      targets: { ...before?.targets, ...targets },
      answers: new Map([...(before?.answers ?? []), ...answers]),
      provisional: provisional === true || before?.provisional,
    });
    this.edition++;
  }

  clear(): void {
    this.files.clear();
    this.edition++;
  }

  /** What is worth storing: the entries of files that still exist. */
  entriesOf(existing: ReadonlyMap<string, SourceFile>): Map<string, SettledFile> {
    const kept = [...this.files].filter(([path]) => existing.has(path));
    return new Map(kept.map(([path, settled]) => [path, lasting(settled)]));
  }

  private holding(revision: Revision, file: SourceFile): SettledFile | undefined {
    const settled = this.files.get(file.path);
    return settled && revision.holds(file, settled) ? settled : undefined;
  }
}
