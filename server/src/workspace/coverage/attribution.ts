/** Turns a reading's traces into the ids of the functions that ran. */
import type { Body, Reading, Trace } from '../../model/readings';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import { FunctionFinder } from './function-finder';
import { LineOwners } from './line-owners';

/** What is known of one workspace file that a capture names. */
export interface Subject {
  file: SourceFile;
  lines: ReadonlySet<number>;
  bodies: readonly Body[];
  /** The text that ran is not known, so its lines may have moved. */
  isShifted: boolean;
}

export class Attribution {
  /** By id, all that ran. Undefined for what the graph lacks. */
  readonly functions = new Map<string, GraphSymbol | undefined>();
  /** For a function that the capture cannot tell from a namesake, that one's id. */
  readonly namesakes = new Map<GraphSymbol, string>();
  /** The tests that rows list among their functions. */
  readonly tests = new Set<GraphSymbol>();
  private readonly finders = new Map<Subject, FunctionFinder>();
  private readonly owners = new Map<Subject, LineOwners>();
  private readonly known = { inside: new Map<number, string[]>(), outside: new Map<number, string[]>() };

  /** `subjects` are in the order of the reading's files. `snapshot` has the texts that ran. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly reading: Reading,
    private readonly subjects: readonly (Subject | undefined)[],
  ) {}

  /** Those that may have run, for all that the capture tells. */
  get unclear(): Set<GraphSymbol> {
    return new Set([...this.owners.values()].flatMap(({ unclear }) => [...unclear]));
  }

  idsOf(number: number, isOutside: boolean): string[] {
    const known = isOutside ? this.known.outside : this.known.inside;
    let ids = known.get(number);
    if (ids) return ids;
    const trace = this.reading.traces[number];
    ids = (trace ? this.ranIn(trace, isOutside) : []).flatMap((found) => {
      const [id, symbol] = typeof found === 'string' ? [found] : [found.id, found];
      if (symbol?.kind === 'test') this.tests.add(symbol);
      else this.functions.set(id, symbol);
      return symbol?.kind === 'test' ? [] : id;
    });
    known.set(number, ids);
    return ids;
  }

  /** A string is the id of a function that the graph lacks. */
  private ranIn(trace: Trace, isOutside: boolean): (GraphSymbol | string)[] {
    const subject = this.subjects[trace.file];
    if (trace.is === 'lines') return subject ? [...this.ownersIn(subject).ranIn(trace, isOutside)] : [];
    const path = subject?.file.path ?? this.reading.files[trace.file]?.path ?? '';
    const finder = subject && this.finderIn(subject);
    if (trace.is === 'place') {
      const found = subject?.isShifted && trace.name ? finder?.near(trace) : finder?.at(trace);
      return [found ?? `${path}#${trace.name ?? '(anonymous)'}:${trace.line}`];
    }
    const [first, ...others] = finder?.named(trace.qualifiedName) ?? [];
    for (const other of others) this.namesakes.set(other, first?.id ?? '');
    return [first ?? `${path}#${trace.qualifiedName}`];
  }

  /** A route whose handler is written elsewhere has lines, and no code that a request runs. */
  private symbolsIn({ path }: SourceFile): GraphSymbol[] {
    const { graph } = this.snapshot;
    return graph.symbolsIn(path).filter((it) => it.kind !== 'route' || graph.handlesInPlace(it));
  }

  private finderIn(subject: Subject): FunctionFinder {
    const finder = this.finders.get(subject) ?? new FunctionFinder(this.symbolsIn(subject.file));
    this.finders.set(subject, finder);
    return finder;
  }

  private ownersIn(subject: Subject): LineOwners {
    let owners = this.owners.get(subject);
    if (!owners) {
      const { file, bodies, lines } = subject;
      owners = new LineOwners(this.symbolsIn(file), bodies, lines, this.reading.filesStart ?? false);
      this.owners.set(subject, owners);
    }
    return owners;
  }
}
