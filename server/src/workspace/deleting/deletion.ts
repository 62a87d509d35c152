/** Works out the edits that delete symbols: their definitions, their prototypes, and the imports that go with them. */
import fs from 'node:fs';
import { folderPrefix } from '../../common/paths';
import { contentHash, decodeText } from '../../extract/text';
import type { Definition, Deletion, Layout, ListedName, NameList, Span } from '../../model/layout';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import { applied, type Cut, editsFor, isWithin } from './cuts';

/** Undefined when the text cannot be parsed. */
type LayoutReader = (file: SourceFile, text: string) => Promise<Layout | undefined>;

class Refused extends Error {}

class Draft {
  readonly cuts: Cut[] = [];

  constructor(
    readonly file: SourceFile,
    readonly text: string,
    readonly layout: Layout,
  ) {}

  isCut(span: Span): boolean {
    return this.cuts.some((cut) => isWithin(span, cut));
  }

  usesLeft(name: string): Span[] {
    return this.layout.words.filter((it) => it.text === name && !this.isCut(it));
  }

  cutName(list: NameList, name: ListedName): void {
    this.cuts.push(name);
    if (list.names.every((it) => this.isCut(it))) this.cuts.push(list);
  }

  placeOf({ start }: Span): string {
    return `${this.file.path}:${this.text.slice(0, start).split('\n').length}`;
  }
}

const folderOf = (path: string): string => folderPrefix(path) || './';

/** Whether a list that takes names from `source` may take them from the file. */
function mayName(source: readonly string[], { path }: SourceFile): boolean {
  const words = path
    .replace(/\.\w+$/, '')
    .split('/')
    .slice(-2)
    .join('/')
    .match(/[\p{L}_$][\p{L}\p{N}_$]*/gu);
  return source.some((word) => words?.includes(word));
}

class Planner {
  readonly drafts = new Map<string, Draft>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly readLayout: LayoutReader,
  ) {}

  async cutDefinition(symbol: GraphSymbol): Promise<void> {
    const { graph } = this.snapshot;
    const own = await this.draftOf(symbol.path, symbol.name);
    const whole = own?.layout.definitions.find(
      (it) => it.line === symbol.line && it.column === symbol.column,
    );
    if (!own || !whole)
      throw new Refused(`The extent of ${symbol.name} in ${symbol.path} could not be told.`);
    own.cuts.push(
      whole,
      ...own.layout.definitions.filter((it) => it.signatureOf === symbol.line && it.name === symbol.name),
    );
    for (const path of [symbol.path, ...own.file.imports]) {
      const draft = await this.draftOf(path, symbol.name);
      const isPrototype = ({ name, line, column }: Definition): boolean =>
        name === symbol.name &&
        this.snapshot
          .callablesDeclaredAt(path, line, column)
          .map(({ id }) => id)
          .join() === symbol.id;
      draft?.cuts.push(...draft.layout.definitions.filter(isPrototype));
    }
    // Some languages give a type its methods from outside.
    for (const member of graph.symbolsIn(symbol.path)) {
      const isOutside = member.line < symbol.startLine || member.line > symbol.endLine;
      if (isOutside && graph.parentOf(member)?.id === symbol.id) await this.cutDefinition(member);
    }
  }

  /** Takes a name that `from` no longer has out of the lists that hold it. */
  async cutListings(from: SourceFile, name: string): Promise<void> {
    const importers = [...this.snapshot.files.values()].filter(({ imports }) =>
      imports.some((it) => it === from.path || it === folderOf(from.path)),
    );
    for (const { path } of [from, ...importers]) {
      const draft = await this.draftOf(path, name);
      for (const list of draft?.layout.lists ?? []) {
        const listed = list.names.find((it) => it.original === name && !draft?.isCut(it));
        const isOurs = path === from.path ? list.source.length === 0 : mayName(list.source, from);
        if (!draft || !listed || !isOurs) continue;
        // What is still in use after the import is a namesake.
        if (!list.exports && draft.usesLeft(listed.local).length > 0) continue;
        draft.cutName(list, listed);
        await this.cutListings(draft.file, listed.local);
      }
    }
  }

  /** Some compilers reject an import that is not used. */
  cutOrphanedImports(draft: Draft): void {
    const { words, lists } = draft.layout;
    const exported = new Set(
      lists.flatMap((list) => (list.exports ? list.names.map((it) => it.original) : [])),
    );
    for (const list of lists.filter(({ exports }) => !exports)) {
      for (const name of list.names) {
        const wasUsed = words.some(({ text }) => text === name.local);
        const isQuoted = ['"', "'"].some((quote) =>
          draft.text.includes(quote + name.local + quote, list.end),
        );
        if (wasUsed && !isQuoted && !exported.has(name.local) && draft.usesLeft(name.local).length === 0)
          draft.cutName(list, name);
      }
    }
  }

  /** Undefined for a file that does not hold the word. */
  async draftOf(path: string, word: string): Promise<Draft | undefined> {
    const file = this.snapshot.files.get(path);
    const known = this.drafts.get(path);
    if (!file || known) return known;
    const bytes = fs.existsSync(file.absolutePath) ? fs.readFileSync(file.absolutePath) : undefined;
    if (!bytes || contentHash(bytes) !== file.hash)
      throw new Refused(`${path} has changed since it was indexed.`);
    const text = decodeText(bytes);
    const layout = text.includes(word) ? await this.readLayout(file, text) : undefined;
    if (layout) this.drafts.set(path, new Draft(file, text, layout));
    return this.drafts.get(path);
  }
}

async function plan(
  snapshot: Snapshot,
  symbols: readonly GraphSymbol[],
  readLayout: LayoutReader,
): Promise<Deletion> {
  const planner = new Planner(snapshot, readLayout);
  for (const symbol of symbols) await planner.cutDefinition(symbol);
  for (const symbol of symbols) {
    const own = planner.drafts.get(symbol.path);
    if (!own || snapshot.graph.parentOf(symbol)?.kind !== 'module') continue;
    const hasNamesake = own.layout.definitions.some((it) => it.name === symbol.name && !own.isCut(it));
    const [left] = hasNamesake ? [] : own.usesLeft(symbol.name);
    if (left) throw new Refused(`${own.placeOf(left)} would still name ${symbol.name}.`);
    await planner.cutListings(own.file, symbol.name);
  }
  const files: Extract<Deletion, { files: unknown }>['files'] = new Map();
  for (const [path, draft] of planner.drafts) {
    if (draft.cuts.length === 0) continue;
    planner.cutOrphanedImports(draft);
    const edits = editsFor(draft.text, draft.cuts);
    const after = await readLayout(draft.file, applied(draft.text, edits));
    const kept = draft.layout.definitions.filter((it) => !draft.isCut(it));
    if (!after || after.errors > draft.layout.errors || after.definitions.length < kept.length)
      throw new Refused(`${path} would no longer parse as it does.`);
    files.set(path, { text: draft.text, edits });
  }
  return { files };
}

export async function deletionOf(
  snapshot: Snapshot,
  symbols: readonly GraphSymbol[],
  readLayout: LayoutReader,
): Promise<Deletion> {
  try {
    return await plan(snapshot, symbols, readLayout);
  } catch (error) {
    if (error instanceof Refused) return { refused: error.message };
    throw error;
  }
}
