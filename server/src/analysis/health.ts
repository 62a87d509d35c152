/** How complete the index is. */
import { tally } from '../common/collections';
import type { Doubt, IndexSummary } from '../model/answer';
import type { DoctorResult, StatusResult } from '../model/results';
import type { Snapshot, SourceFile } from '../model/snapshot';
import { doubtIf, pageOf, type Paging, rounded } from './outcome';
import { fileRef } from './refs';
import { compareText, count, onLines, someOf } from './words';

function troubledFiles(snapshot: Snapshot): { skipped: SourceFile[]; partlyParsed: SourceFile[] } {
  const troubled = [...snapshot.files.values()]
    .filter((file) => file.skipped !== undefined || file.errorLines.length > 0)
    .sort((a, b) => compareText(a.path, b.path));
  return {
    skipped: troubled.filter((file) => file.skipped !== undefined),
    partlyParsed: troubled.filter((file) => file.skipped === undefined),
  };
}

export function indexSummary(snapshot: Snapshot, current: boolean): IndexSummary {
  const { skipped, partlyParsed } = troubledFiles(snapshot);
  return { current, files: snapshot.files.size, skipped: skipped.length, partlyParsed: partlyParsed.length };
}

export function noSourceFiles(snapshot: Snapshot): Doubt {
  const where = snapshot.roots.map((root) => root.path).join(', ');
  const advice = 'Check the root, its .gitignore, and "include" and "exclude" in callscope.json';
  return { code: 'no-source-files', message: `No source files were found in ${where}. ${advice}.` };
}

/** What may make any answer from this snapshot incomplete. */
export function indexDoubts(snapshot: Snapshot, current: boolean): Doubt[] {
  const { skipped, partlyParsed } = troubledFiles(snapshot);
  const named = (files: SourceFile[], detail: (file: SourceFile) => string | undefined) =>
    someOf(files.map((file) => `${file.path} (${detail(file)})`)) +
    (files.length > 3 ? '; `status` lists them' : '');
  const unread = named(skipped, (file) => file.skipped);
  const broken = named(partlyParsed, (file) => onLines(file.errorLines));
  return [
    ...(snapshot.files.size === 0 ? [noSourceFiles(snapshot)] : []),
    ...doubtIf(
      !current,
      'stale-index',
      'Files have changed since this index was made; ask again in a moment.',
    ),
    ...doubtIf(
      skipped.length > 0,
      'skipped-files',
      `Skipped ${count(skipped.length, 'file')}, whose definitions and calls are unknown: ${unread}.`,
    ),
    ...doubtIf(
      partlyParsed.length > 0,
      'partly-parsed',
      `Could not parse all of ${count(partlyParsed.length, 'file')}: ${broken}. ` +
        'Definitions and calls near a syntax error may be missing until it is fixed.',
    ),
    ...snapshot.problems,
  ];
}

export function indexStatus(
  snapshot: Snapshot,
  paging: Paging,
): Omit<StatusResult, 'servers' | 'indexes' | 'coverage' | 'cacheFolder'> {
  const { skipped, partlyParsed } = troubledFiles(snapshot);
  const languages = new Map<string, number>();
  let symbols = 0;
  for (const { languageId, path } of snapshot.files.values()) {
    tally(languages, languageId);
    symbols += snapshot.graph.symbolsIn(path).length;
  }
  const calls = snapshot.graph.callCounts();
  const share = (sites: number) => (calls.sites === 0 ? 0 : rounded(sites / calls.sites));
  return {
    roots: snapshot.roots.map((root) => root.path),
    files: snapshot.files.size,
    languages: Object.fromEntries([...languages].sort(([a], [b]) => compareText(a, b))),
    symbols,
    calls,
    unresolvedShare: share(calls.unresolved),
    ambiguousShare: share(calls.ambiguous),
    skipped: pageOf(skipped, paging, (file) => ({
      ...fileRef(snapshot, file.path),
      reason: file.skipped ?? '',
    })),
    partlyParsed: pageOf(partlyParsed, paging, (file) => ({
      ...fileRef(snapshot, file.path),
      reason: `syntax not understood on ${onLines(file.errorLines)}`,
      lines: [...file.errorLines],
    })),
  };
}

/** Tests are left out: their assertion chains would fill the list. */
export function unresolvedNames({ graph, files }: Snapshot, paging: Paging): DoctorResult['unresolvedNames'] {
  const calls = new Map<string, number>();
  for (const { path, role } of files.values()) {
    if (role.test) continue;
    for (const { name } of graph.unresolvedCallsIn(path)) tally(calls, name);
  }
  const commonest = [...calls].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
  return pageOf(commonest, paging, ([name, amount]) => ({ name, calls: amount }));
}
