/** The ways into the code, gathered by the reason for each. */
import { groupBy } from '../../common/collections';
import type { Scope } from '../../model/answer';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import { ENTRY_KINDS, type EntryKind } from '../../model/structure';
import { bySource, isInScope } from '../refs';
import { compareText } from '../words';
import { dependenciesOf, semanticsOf } from './dependencies';
import type { Usage } from './usage';

interface Entry {
  symbol: GraphSymbol;
  kind: EntryKind;
  reason: string;
}

export interface Entries extends Omit<Entry, 'symbol'> {
  /** The best connected first. */
  symbols: GraphSymbol[];
}

const PROGRAM =
  /\b(?:console|GUI) script\b|\bmain (?:function|method|class)\b|^a program$|"bin"|^called by the editor/;
const PUBLIC = /\bpublic\b/;
const PACKAGED = /^named by "|^the default main module/;

function kindOf(reason: string, { role }: SourceFile): EntryKind {
  if (PROGRAM.test(reason)) return 'program';
  if (PACKAGED.test(reason)) return role.kind === 'library' ? 'api' : 'program';
  return PUBLIC.test(reason) ? 'api' : 'framework';
}

/** Without the names and places that differ among entry points of one sort. */
function generalised(reason: string, kind: EntryKind): string {
  if (kind === 'api') return 'part of the public API';
  return reason
    .replace(/^named in .*/, 'named in a configuration file')
    .replace(/ \S+\/(?=[^\s/]+$)/, ' ')
    .replace(/\bthe ((?:\w+ )?(?:script|plugin|binary|example)) ".*"/, 'a $1')
    .replace(/\ba example\b/, 'an example');
}

/** Whether the file is run, so that what it exports is no way into it. */
const isRunWhole = (file: SourceFile): boolean =>
  file.entry !== undefined && kindOf(file.entry, file) !== 'api';

function declaredEntries(snapshot: Snapshot, files: ReadonlyMap<string, SourceFile>): Entry[] {
  const { graph, liveness } = snapshot;
  const reasons = liveness.entryPoints();
  const opened = new Set<string>();
  return [...reasons].flatMap(([symbol, why]): Entry[] => {
    const [file, parent] = [files.get(symbol.path), graph.parentOf(symbol)];
    const comesWithType =
      symbol.kind !== 'class' &&
      parent !== undefined &&
      parent.kind !== 'module' &&
      reasons.get(parent) === why;
    if (!file || symbol.kind === 'module' || comesWithType || (why === file.entry && isRunWhole(file)))
      return [];
    // A type that is opened in many files is one.
    if (semanticsOf(snapshot, file)?.openTypes && opened.size === opened.add(symbol.qualifiedName).size)
      return [];
    const kind = kindOf(why, file);
    return [{ symbol, kind, reason: generalised(why, kind) }];
  });
}

function entryOf(snapshot: Snapshot, file: SourceFile, symbol: GraphSymbol, usage: Usage): Entry | undefined {
  const { kind, name, path } = symbol;
  if (kind === 'route') return { symbol, kind, reason: 'an HTTP route' };
  if (kind === 'test') return { symbol, kind, reason: 'a test' };
  if (!/^main$/i.test(name) || snapshot.liveness.entryReason(symbol) === undefined) return undefined;
  // Only where all code stands in classes is a method of this name a program.
  const mayBeMain = kind === 'function' || (kind === 'method' && semanticsOf(snapshot, file)?.packages);
  const isCalled = kind === 'method' && [...(usage.callers.get(symbol) ?? [])].some((it) => it.path !== path);
  return mayBeMain && !isCalled ? { symbol, kind: 'program', reason: `a main ${kind}` } : undefined;
}

/** Whether a statement of its own, outside every definition, calls something in the workspace. */
function runsCode({ graph }: Snapshot, { path }: SourceFile): boolean {
  const [module, ...symbols] = graph.symbolsIn(path);
  let runs = false;
  graph.walkCertain((from, _to, isCall, line) => {
    runs ||= isCall && from === module && !symbols.some((it) => it.startLine <= line && line <= it.endLine);
  }, path);
  return runs;
}

function entriesIn(snapshot: Snapshot, file: SourceFile, isUnused: boolean, usage: Usage): Entry[] {
  const [module, ...symbols] = snapshot.graph.symbolsIn(file.path);
  const found = symbols.flatMap((symbol) => entryOf(snapshot, file, symbol, usage) ?? []);
  if (!module || file.role.test) return found;
  if (file.entry !== undefined && isRunWhole(file)) {
    const kind = kindOf(file.entry, file) === 'program' ? 'program' : 'script';
    return [...found, { symbol: module, kind, reason: generalised(file.entry, kind) }];
  }
  const isScript =
    isUnused && !file.entry && !found.some(({ kind }) => kind === 'program') && runsCode(snapshot, file);
  return isScript
    ? [...found, { symbol: module, kind: 'script', reason: 'top-level code in a file that no other uses' }]
    : found;
}

function usedFromOutside(files: ReadonlyMap<string, SourceFile>, usage: Usage, { graph }: Snapshot): Entry[] {
  const outermost = (symbol: GraphSymbol): GraphSymbol => {
    const parent = graph.parentOf(symbol);
    return parent && parent.kind !== 'module' ? outermost(parent) : symbol;
  };
  const used = [...usage.borrowed].flatMap(([path, symbols]) => (files.has(path) ? [] : [...symbols]));
  return [
    ...new Set(used.filter(({ path, kind }) => files.has(path) && kind !== 'module').map(outermost)),
  ].map((symbol) => ({ symbol, kind: 'api', reason: 'used from outside this folder' }));
}

export function entryPointsOf(
  snapshot: Snapshot,
  own: readonly SourceFile[],
  usage: Usage,
  scope: Scope,
): Entries[] {
  const files = new Map(own.map((file) => [file.path, file]));
  const declared = declaredEntries(snapshot, files);
  const isUsed = new Set(dependenciesOf(snapshot, scope).links.map(({ to }) => to.path));
  for (const { symbol } of declared) isUsed.add(symbol.path);
  const programs = new Set(declared.flatMap(({ symbol, kind }) => (kind === 'program' ? symbol : [])));
  const seen = own
    .flatMap((file) => entriesIn(snapshot, file, !isUsed.has(file.path), usage))
    .filter(({ symbol }) => !programs.has(symbol));
  const all = [...usedFromOutside(files, usage, snapshot), ...declared, ...seen];
  const weightOf = (symbol: GraphSymbol): number =>
    usage.spread(symbol) + (usage.callees.get(symbol)?.size ?? 0);
  const groups = groupBy(
    all.filter(({ symbol }) => isInScope(snapshot, symbol, scope)),
    (it) => `${it.kind} ${it.reason}`,
  );
  return [...groups.values()]
    .flatMap((entries): Entries[] => {
      const weighed = entries.map(({ symbol }) => ({ symbol, weight: weightOf(symbol) }));
      weighed.sort((a, b) => b.weight - a.weight || bySource(a.symbol, b.symbol));
      return entries
        .slice(0, 1)
        .map(({ kind, reason }) => ({ kind, reason, symbols: weighed.map((it) => it.symbol) }));
    })
    .sort(
      (a, b) =>
        ENTRY_KINDS.indexOf(a.kind) - ENTRY_KINDS.indexOf(b.kind) ||
        b.symbols.length - a.symbols.length ||
        compareText(a.reason, b.reason),
    );
}
