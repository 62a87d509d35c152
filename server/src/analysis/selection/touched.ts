/** What a question or a change is about, in the terms that choosing tests needs. */
import type { Change, ChangedFile } from '../../model/change';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { Follow } from '../../model/test-reach';
import { headOf } from '../review/docs/parameter-changes';
import { Lines } from '../review/texts';
import { type Owned, ownLinesOf } from './own-lines';

/** The symbols are those of the snapshot that tests are chosen from. */
export interface Touched {
  /** What may behave differently when it is called or read. */
  code: Set<GraphSymbol>;
  /** The modules that may behave differently while they load. */
  loaded: Set<GraphSymbol>;
  /** The ids of what is gone. */
  removed: Set<string>;
}

const nothingTouched = (): Touched => ({ code: new Set(), loaded: new Set(), removed: new Set() });

/** A type, a suite or a file counts with all that is inside it. */
export function partsOf({ graph }: Snapshot, subject: GraphSymbol): GraphSymbol[] {
  const isInside = (it: GraphSymbol | undefined): boolean =>
    it !== undefined && (it === subject || isInside(graph.parentOf(it)));
  return subject.callable ? [subject] : graph.symbolsIn(subject.path).filter(isInside);
}

export function touchedBySymbol(snapshot: Snapshot, subject: GraphSymbol): Touched {
  // Nothing says that the top level of a file will change, and every test that imports it would be chosen.
  const code = partsOf(snapshot, subject).filter((it) => it.kind !== 'module' || snapshot.graph.inTest(it));
  return { ...nothingTouched(), code: new Set(code) };
}

const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const LITERAL = /^(?:true|false|none|null|nil|undefined)$/i;
const namesIn = (text: string): string[] => text.replace(STRING, '').match(NAME) ?? [];

const isValue = ({ kind, callable }: GraphSymbol): boolean =>
  !callable && (kind === 'variable' || kind === 'property');

/** Whether working out a value can fail or have an effect: it calls something, or names something new. */
function evaluates(now: Owned, old: Owned | undefined): boolean {
  if (/[\p{L}\p{N}_$\])>!]\(|\bnew\b|\//u.test(now.text.replace(STRING, '""'))) return true;
  const known = new Set(old ? namesIn(old.text) : []);
  return old !== undefined && namesIn(now.text).some((it) => !known.has(it) && !LITERAL.test(it));
}

class Comparison {
  readonly touched = nothingTouched();
  private readonly lines: Record<'before' | 'after', Lines>;
  private readonly gone: GraphSymbol[] = [];

  constructor(
    private readonly change: Change,
    private readonly current: Snapshot,
  ) {
    this.lines = { before: new Lines(change.before), after: new Lines(change.after) };
    for (const file of change.files) this.compare(file);
    if (this.gone.length > 0) this.followRemoved();
  }

  private ownLines(side: 'before' | 'after', path: string | undefined): Map<string, Owned> {
    const { snapshot } = this.change[side];
    return path === undefined
      ? new Map<string, Owned>()
      : ownLinesOf(snapshot, path, this.lines[side].of(path));
  }

  /** A moved file is one removed and one added, since whatever imported it must follow. */
  private compare({ before, after }: ChangedFile): void {
    const [old, now] = [this.ownLines('before', before), this.ownLines('after', after)];
    for (const [id, { symbol, isLocal }] of old) if (!now.has(id) && !isLocal) this.gone.push(symbol);
    for (const [id, it] of now) if (it.text !== old.get(id)?.text) this.note(it, old.get(id));

    const file = after === undefined ? undefined : this.change.after.snapshot.files.get(after);
    const errorsBefore = this.change.before.snapshot.files.get(before ?? '')?.errorLines.length ?? 0;
    if (file && (file.skipped !== undefined || file.errorLines.length > errorsBefore)) this.load(file.path);
  }

  private note(now: Owned, old: Owned | undefined): void {
    const { symbol } = now;
    if (now.isLocal && !symbol.callable && symbol.kind !== 'test') return;
    if (symbol.kind !== 'module') this.add(symbol.id);
    if (this.runsOnLoad(now, old)) this.load(symbol.path);
  }

  private runsOnLoad(now: Owned, old: Owned | undefined): boolean {
    const { symbol } = now;
    const isType = (it?: GraphSymbol): boolean => it?.kind === 'type' || it?.kind === 'interface';
    if (now.isLocal || symbol.kind === 'test') return false;
    if (isType(symbol) || isType(this.change.after.snapshot.graph.parentOf(symbol))) return false;
    if (symbol.callable) return now.head !== (old?.head ?? '');
    if (!isValue(symbol) || evaluates(now, old)) return true;
    // A setting that nothing names is read by whatever loads its file.
    const { graph } = this.change.after.snapshot;
    return (
      old !== undefined && graph.parentOf(symbol)?.kind === 'module' && graph.edgesTo(symbol).length === 0
    );
  }

  /** The words of a file that are looked up while it loads: all but those in the bodies of functions. */
  private wordsOutsideBodies(path: string): string[] {
    const all = this.lines.after.of(path);
    const kept = [...all];
    for (const it of this.change.after.snapshot.graph.symbolsIn(path))
      if (it.callable) kept.fill('', headOf(all, it).lastLine, it.endLine);
    return kept.join('\n').match(NAME) ?? [];
  }

  private add(id: string): void {
    const symbol = this.current.graph.symbolById(id);
    if (symbol) this.touched.code.add(symbol);
    else this.touched.removed.add(id);
  }

  private load(path: string): void {
    const [module] = this.current.graph.symbolsIn(path);
    if (module) this.touched.loaded.add(module);
  }

  /** What used the removed code now does something else, and a file that still imports it no longer loads. */
  private followRemoved(): void {
    const { graph, testReach } = this.change.before.snapshot;
    const gone = new Set(this.gone.map(({ id }) => id));
    const users = testReach.walkBack(this.gone, { links: Follow.Running, passes: ({ id }) => gone.has(id) });
    for (const { symbol } of users.values()) {
      if (symbol.kind !== 'module') this.add(symbol.id);
      if (symbol.kind === 'module' || (isValue(symbol) && !gone.has(symbol.id))) this.load(symbol.path);
    }
    const names = new Map<string, Set<string>>();
    for (const symbol of this.gone.filter((it) => graph.parentOf(it)?.kind === 'module'))
      names.set(symbol.path, (names.get(symbol.path) ?? new Set<string>()).add(symbol.name));
    for (const [path, lost] of names) {
      const module = graph.symbolsIn(path).slice(0, 1);
      const importers = testReach.walkBack(module, { links: Follow.Import, passes: () => false });
      for (const { symbol } of importers.values())
        if (this.wordsOutsideBodies(symbol.path).some((word) => lost.has(word))) this.load(symbol.path);
    }
  }
}

/** `current` is the working tree, where the tests will run. For what is staged, it is not the change's later side. */
export function touchedByChange(change: Change, current: Snapshot): Touched {
  return new Comparison(change, current).touched;
}
