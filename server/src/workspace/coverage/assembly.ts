/** Puts the joined parts of a capture into the shape that is stored. */
import { printsOf } from '../../graph/coverage/prints';
import type { Reading, ReadRow } from '../../model/readings';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import type { CaptureSummary, StoredCapture, StoredFile, StoredRow } from '../../model/stored-capture';
import type { Attribution } from './attribution';
import { doubtAbout } from './complaints';
import type { FoundTest, TestFinder } from './test-finder';

interface Parts {
  /** With the texts that ran, and without coverage. */
  snapshot: Snapshot;
  reading: Reading;
  attribution: Attribution;
  tests: TestFinder;
  fileOf: (written: string) => SourceFile | undefined;
  measured: ReadonlySet<SourceFile>;
  /** The workspace paths of the files whose text that ran is not known. */
  unknown: ReadonlySet<string>;
  textOf: (file: SourceFile) => string;
}

type Assembled = Omit<StoredCapture, 'summary' | 'added'> & {
  summary: Omit<CaptureSummary, 'file' | 'capturedAt'>;
};

interface MergedRow extends FoundTest {
  cases: ReadRow[];
}

function mergedRows({ reading, tests }: Parts): MergedRow[] {
  const rows = new Map<string, MergedRow>();
  for (const row of reading.rows) {
    const found = tests.find(row);
    const key = `${found.path ?? ''}\0${found.id}`;
    if (!rows.get(key)?.cases.push(row)) rows.set(key, { ...found, cases: [row] });
  }
  return [...rows.values()];
}

function storedFile(
  file: SourceFile,
  parts: Parts,
  isNamed: (symbol: GraphSymbol) => boolean,
  unclear: ReadonlySet<GraphSymbol>,
): Omit<StoredFile, 'measured'> {
  const { snapshot, attribution } = parts;
  const isKnown = !parts.unknown.has(file.path);
  const all = snapshot.graph.symbolsIn(file.path);
  const printOf = isKnown ? printsOf(parts.textOf(file), all) : () => '';
  const symbols = all
    .filter((symbol, at) => at === 0 || symbol.callable || isNamed(symbol))
    .map((symbol) => {
      const as = attribution.namesakes.get(symbol);
      const ran = attribution.functions.has(as ?? symbol.id);
      return {
        id: symbol.id,
        line: symbol.line,
        print: printOf(symbol),
        as,
        ...(unclear.has(symbol) && !ran && { unclear: true as const }),
        ...(ran && !snapshot.liveness.reaches(symbol) && { unreached: true as const }),
      };
    });
  return { path: file.path, hash: isKnown ? file.hash : '', symbols };
}

export function assemble(parts: Parts): Assembled {
  const { snapshot, reading, attribution } = parts;
  const rows = mergedRows(parts);
  for (const { traces } of reading.rows) for (const trace of traces) attribution.idsOf(trace, false);
  const tested = attribution.functions.size;
  for (const { traces } of reading.outside ?? []) for (const trace of traces) attribution.idsOf(trace, true);

  const functions = [...attribution.functions.keys()].sort();
  const numbers = new Map(functions.map((id, at) => [id, at]));
  const numbered = (traces: readonly number[], isOutside: boolean): number[] => {
    const found = new Set<number>();
    for (const trace of traces)
      for (const id of attribution.idsOf(trace, isOutside)) found.add(numbers.get(id) ?? 0);
    return Array.from(Int32Array.from(found).sort());
  };
  const tests = rows.map(({ cases, symbol, ...row }): StoredRow => ({
    ...row,
    symbol: symbol?.id,
    seconds: cases[0]?.seconds,
    outcome: cases[0]?.outcome,
    functions: numbered(
      cases.flatMap(({ traces }) => traces),
      false,
    ),
  }));
  const outside = reading.outside?.map(({ path, traces }) => ({
    path: path === undefined ? undefined : parts.fileOf(path)?.path,
    functions: numbered(traces, true),
  }));

  const named = new Set([...attribution.functions.values(), ...rows.map(({ symbol }) => symbol)]);
  const measured = new Set([...parts.measured].map(({ path }) => path));
  const paths = new Set([...measured, ...[...named].flatMap((symbol) => symbol?.path ?? [])]);
  const { unclear } = attribution;
  const all = [...snapshot.files.values()];
  const files = all
    .filter(({ path }) => paths.has(path))
    .map((file) => ({
      ...storedFile(file, parts, (symbol) => named.has(symbol), unclear),
      measured: measured.has(file.path) && file.skipped === undefined,
    }));
  const families = new Set([...parts.measured].map(({ family }) => family));

  const idsOf = (wanted: (row: StoredRow) => boolean): string[] => tests.filter(wanted).map(({ id }) => id);
  const strays = idsOf(({ symbol }) => symbol === undefined);
  const { format, runner } = reading;
  return {
    summary: {
      format,
      runner,
      tests: tests.length,
      testsJoined: tests.length - strays.length,
      functions: tested,
      files: measured.size,
    },
    files,
    otherFiles: all.flatMap(({ path, family }) => (families.has(family) && !paths.has(path) ? path : [])),
    families: [...families],
    functions,
    tests,
    outside,
    doubts: [
      ...doubtAbout(
        functions.filter((id) => !attribution.functions.get(id)),
        'coverage-unknown-functions',
        'The graph lacks {n function} that ran: {}.',
      ),
      ...doubtAbout(strays, 'coverage-unknown-tests', 'The graph lacks {n test} of the capture: {}.'),
      ...doubtAbout(
        idsOf(({ perFile }) => perFile === true),
        'coverage-per-file',
        'The capture has one row for all the tests of {n file}: {}.',
      ),
      ...doubtAbout(
        idsOf(({ outcome }) => outcome === 'failed'),
        'coverage-failed-tests',
        'The capture has {n test} that failed, and may have stopped early: {}.',
      ),
      ...doubtAbout(
        [...unclear].map(({ id }) => id),
        'coverage-unclear',
        'Lines do not tell the definition of {n function} from a call, so some tests may be missing there: {}.',
      ),
      ...doubtAbout(
        reading.listsOnlyExecuted ? [...attribution.tests].map(({ id }) => id) : [],
        'coverage-tests-as-functions',
        'The matrix leaves out {n test} that the capture lists among the functions.',
      ),
    ],
  };
}
