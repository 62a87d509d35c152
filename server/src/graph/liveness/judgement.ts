/** What framework rules say of the whole workspace. A file is judged again only when something it rests on changes. */
import type { Language } from '../../model/language';
import type { IndexedFile, LinkedFile } from '../../model/linked';
import type { Structure } from '../structure';
import { stillHold } from './grounds';
import { booksOf, type RuleBook } from './rule-book';
import { spelledBy, type Spelled } from './spelled-entries';
import { verdictsOf, type Verdicts } from './verdicts';

const judged = new WeakMap<IndexedFile, { book: RuleBook; verdicts: Verdicts }>();

export class Judgement {
  /** By file number. */
  readonly verdicts: readonly Verdicts[];
  readonly hooks = new Map<number, string>();
  readonly closed = new Set<number>();
  /** What is `possible` by the verdict of a file that only inherits it. */
  private readonly inherited = new Map<number, string>();
  /** The files whose strings some rule goes by. */
  private readonly spellers: [at: number, book: RuleBook][] = [];
  private readonly spellings = new WeakMap<LinkedFile, Spelled[]>();

  constructor(
    private readonly structure: Structure,
    files: readonly IndexedFile[],
    languages: readonly Language[],
  ) {
    const books = booksOf(files, languages);
    this.verdicts = files.flatMap((file, at) => {
      const book = books[at];
      if (!book) return [];
      let known = judged.get(file);
      if (known?.book !== book || !stillHold(structure, book, known.verdicts.grounds))
        judged.set(file, (known = { book, verdicts: verdictsOf(structure, book, file) }));
      if (known.verdicts.spells) this.spellers.push([at, book]);
      return known.verdicts;
    });
    this.verdicts.forEach(({ hooks, possible, closed }, at) => {
      for (const [, node, reason] of hooks) if (!this.hooks.has(node)) this.hooks.set(node, reason);
      possible.forEach((reason, node) => {
        if (structure.table.fileNumberOf(node) !== at && !this.inherited.has(node))
          this.inherited.set(node, reason);
      });
      for (const node of closed) this.closed.add(node);
    });
  }

  /** Why a rule holds it possible that the symbol is in use. */
  possible(node: number): string | undefined {
    return this.verdictsAbout(node)?.possible.get(node) ?? this.inherited.get(node);
  }

  /** See `Verdicts.unknown`. */
  unknown(node: number): number | undefined {
    return this.verdictsAbout(node)?.unknown.get(node);
  }

  private verdictsAbout(node: number): Verdicts | undefined {
    return this.verdicts[this.structure.table.fileNumberOf(node)];
  }

  /** Strings are no part of the structure, so `files` may be newer than it. */
  spelledIn(files: readonly IndexedFile[]): Spelled[] {
    return this.spellers.flatMap(([at, book]) => {
      const file = files[at];
      if (!file) return [];
      const spelled = this.spellings.get(file.linked) ?? spelledBy(this.structure, book, file);
      this.spellings.set(file.linked, spelled);
      return spelled;
    });
  }
}
