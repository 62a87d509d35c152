import { Trait } from '../../model/facts';
import type { Language } from '../../model/language';
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import { concatenate, Groups } from '../groups';
import { structuralMatches } from '../shapes';
import type { Structure } from '../structure';
import { has } from '../symbol-table';
import { entryPointsOf, isKept, isReportable } from './entries';
import { Judgement } from './judgement';
import { TYPE_KINDS } from './matcher';
import type { Verdicts } from './verdicts';

interface FileSteps {
  from: Int32Array;
  to: Int32Array;
  reportable: Int32Array;
  tests: number[];
  withOutsideBase: LinkedSymbol[];
}

/** Whether a class of a test file holds tests depends on other files, so test files are not remembered. */
const stepsByFile = new WeakMap<Verdicts, FileSteps>();

function stepsIn(structure: Structure, file: IndexedFile, verdicts: Verdicts): FileSteps {
  const known = stepsByFile.get(verdicts);
  if (known) return known;
  const [from, to, reportable, tests]: [number[], number[], number[], number[]] = [[], [], [], []];
  const add = (source: number, target: number): void => void (from.push(source), to.push(target));
  const { symbols } = file.linked;
  const closed = new Set(verdicts.closed);
  const isClosed = (node: number): boolean => closed.has(node);
  for (const [source, target] of verdicts.hooks) add(source, target);
  for (const symbol of symbols) {
    const parent = structure.table.at(symbol.parent);
    if (!parent) continue;
    const startsTestCode = has(symbol, Trait.TestOnly) && !has(parent, Trait.TestOnly);
    if (
      !file.role.test &&
      (symbol.kind === 'test' || (startsTestCode && isKept(structure, symbol, isClosed)))
    )
      tests.push(symbol.node);
    else if (isKept(structure, symbol, isClosed)) add(parent.node, symbol.node);
    // A field or a nested type can be imported without naming the type around it.
    if (TYPE_KINDS.has(parent.kind)) add(symbol.node, parent.node);
    if (isReportable(symbol) && !has(symbol, Trait.Bodyless)) reportable.push(symbol.node);
  }
  const withOutsideBase = symbols.filter(
    (it) => it.ancestors && has(it, Trait.OutsideBase) && !isClosed(it.node),
  );
  const steps = {
    from: new Int32Array(from),
    to: new Int32Array(to),
    reportable: new Int32Array(reportable),
    tests,
    withOutsideBase,
  };
  if (!file.role.test) stepsByFile.set(verdicts, steps);
  return steps;
}

/** An outside base class may also call what a mixin brings. */
function mixinSteps(structure: Structure, classes: readonly LinkedSymbol[]): Pick<FileSteps, 'from' | 'to'> {
  const [from, to]: [number[], number[]] = [[], []];
  for (const { node, ancestors = [] } of classes) {
    for (const mixin of ancestors) {
      const type = structure.table.at(mixin);
      if (!type || has(type, Trait.OutsideBase)) continue;
      for (const member of structure.childrenOf(mixin)) {
        if (!member.callable || has(member, Trait.Private)) continue;
        from.push(node);
        to.push(member.node);
      }
    }
  }
  return { from: new Int32Array(from), to: new Int32Array(to) };
}

/** Whatever runs a hook or a test calls it on an object, so its overrides run too. */
function overrideSteps(
  structure: Structure,
  runs: readonly ArrayLike<number>[],
): Pick<FileSteps, 'from' | 'to'> {
  const { table, dispatching } = structure;
  const overrides = new Set<number>();
  for (const nodes of runs) {
    for (let at = 0; at < nodes.length; at++) {
      const symbol = dispatching[nodes[at] ?? 0] ? table.at(nodes[at] ?? 0) : undefined;
      const isRun =
        symbol && (symbol.kind === 'test' || (symbol.kind === 'method' && !has(symbol, Trait.Implicit)));
      if (isRun) for (const override of structure.overridesOf(symbol.node)) overrides.add(override);
    }
  }
  const to = Int32Array.from(overrides);
  return { from: to.map((node) => table.parents[node] ?? 0), to };
}

/** The steps that no site makes. Like the structure, they outlast edits inside bodies. */
export class ImpliedSteps {
  readonly judgement: Judgement;
  readonly entries: ReadonlyMap<number, string>;
  /** Modules and entry points outside tests; then all that tests start from. */
  readonly productionRoots: number[] = [];
  readonly testRoots: number[];
  /** Overrides of public API, which its users can reach once their classes are in use. Each with its base. */
  readonly publicOverrides = new Map<number, number>();
  /** What can be dead code, in the order of the source. */
  readonly reportable: Int32Array;
  readonly leaving: Groups;
  readonly targets: Int32Array;
  private readonly sources: Int32Array;
  private arriving: Groups | undefined;

  constructor(
    private readonly structure: Structure,
    private readonly files: readonly IndexedFile[],
    languages: readonly Language[],
  ) {
    const { table } = structure;
    const { verdicts } = (this.judgement = new Judgement(structure, files, languages));
    const own = files.flatMap((file, at) => (verdicts[at] ? stepsIn(structure, file, verdicts[at]) : []));
    const steps = [
      ...own,
      overrideSteps(
        structure,
        own.flatMap(({ to, tests }) => [to, tests]),
      ),
      mixinSteps(
        structure,
        own.flatMap(({ withOutsideBase }) => withOutsideBase),
      ),
    ];
    this.sources = concatenate(steps.map(({ from }) => from));
    this.targets = concatenate(steps.map(({ to }) => to));
    this.leaving = new Groups(this.sources, table.size);
    this.reportable = concatenate(own.map(({ reportable }) => reportable));
    this.testRoots = own.flatMap(({ tests }) => tests);
    const entries = (this.entries = entryPointsOf(structure, files));
    for (const { entries: own } of verdicts)
      for (const [node, reason] of own) if (!entries.has(node)) entries.set(node, reason);

    for (const { linked, role } of files) {
      if (linked.symbols[0]) (role.test ? this.testRoots : this.productionRoots).push(linked.symbols[0].node);
    }
    for (const node of this.entries.keys()) {
      const entry = table.get(node);
      (table.inTest(entry) ? this.testRoots : this.productionRoots).push(node);
      if (!structure.dispatching[node]) continue;
      const shaped = structuralMatches(structure, entry, entry.shape >= 0 ? node : entry.parent);
      for (const override of structure.overridesOf(node)) this.publicOverrides.set(override, node);
      for (const match of shaped) this.publicOverrides.set(match.node, node);
    }
  }

  sourcesOf(node: number): number[] {
    this.arriving ??= new Groups(this.targets, this.structure.table.size);
    return Array.from(this.arriving.of(node), (row) => this.sources[row] ?? 0);
  }

  /** Whether the roles, settings and manifests that it was made for still stand. */
  describes(files: readonly IndexedFile[]): boolean {
    return files.every((file, at) => {
      const old = this.files[at];
      if (file === old) return true;
      const sameEntries =
        file.entry === old?.entry && String(file.linked.entries) === String(old?.linked.entries);
      return (
        sameEntries &&
        file.role === old?.role &&
        file.root === old.root &&
        file.linked.publishes === old.linked.publishes
      );
    });
  }
}
