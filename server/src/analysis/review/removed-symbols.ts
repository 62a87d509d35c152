/** Uses that outlive what they name. */
import type { Suspect } from '../../model/holes';
import type { Hole } from '../../model/results';
import type { GraphSymbol } from '../../model/snapshot';
import { holes } from '../holes';
import type { Disk } from '../holes/disk';
import { doubtIf } from '../outcome';
import { titleOf, workspacePath } from '../refs';
import { count } from '../words';
import type { Checked, Found, ReviewContext } from './context';
import { DanglingUses, type Gone } from './dangling-uses';
import { strandedImports, unmetSignature } from './lost-parts';

type At = Found['at'];
type Disks = Record<'before' | 'after', Disk>;

const EVERYTHING = { scope: 'all', minConfidence: 0, limit: Infinity, offset: 0 } as const;

const STRANDED = 0.9;
const UNMET = 0.7;

const keyOf = ({ path, line, column }: At): string => `${path}:${line}:${column}`;

function newsOf({ before, after, withdrawnFrom }: Gone): string {
  if (withdrawnFrom) return `${titleOf(before)} is no longer provided by ${withdrawnFrom}`;
  if (!after) return `${titleOf(before)} was removed`;
  return after.name === before.name || after.kind === 'module'
    ? `${titleOf(before)} was moved to ${after.path === before.path ? titleOf(after) : after.path}`
    : `${titleOf(before)} was renamed to ${after.name}`;
}

function findingAt(context: ReviewContext, gone: Gone, at: At, use: string, confidence: number): Found {
  const proven = confidence === 1;
  const user = context.after.graph
    .symbolsIn(at.path)
    .findLast((it) => it.callable && it.startLine <= at.line && at.line <= it.endLine);
  return {
    kind: 'removed-symbol',
    at,
    cause: `${gone.before.id} ${user?.id ?? at.path}`,
    proven,
    confidence,
    message: `${newsOf(gone)}, but ${proven ? 'is still' : 'may still be'} ${use} here.`,
    evidence: [context.quote('after', at), context.quote('before', gone.before)],
  };
}

/** A symbol that still exists, and that a changed module has stopped exporting or passing on. */
function withdrawn(context: ReviewContext, hole: Hole, at: At): Gone | undefined {
  const { before, after, texts } = context;
  const home = hole.owner && workspacePath(after, hole.owner);
  const user = texts.placeBefore(at);
  if (hole.kind !== 'export' || home === undefined || !user) return undefined;
  const named = before.graph
    .symbolsEndingIn(hole.name)
    .filter((it) => before.graph.parentOf(it)?.kind === 'module');
  const symbol =
    named.find((it) =>
      before.graph.edgesTo(it).some(({ certain, from }) => certain && from.path === user.path),
    ) ?? (named.length === 1 ? named[0] : undefined);
  return symbol && texts.isChanged(home) ? { before: symbol, withdrawnFrom: home } : undefined;
}

function causeOf(context: ReviewContext, gone: readonly Gone[], hole: Hole, at: At): Gone | undefined {
  const { before, after, symbols, texts } = context;
  if (hole.kind === 'module') {
    const imports = before.files.get(texts.pathBefore(at.path) ?? '')?.imports ?? [];
    const modules = gone.filter(({ before: it }) => it.kind === 'module');
    const steps = hole.name.split(/\W+/);
    const isSpelled = ({ before: it }: Gone): boolean =>
      it.name.split(/\W+/).every((step) => steps.includes(step));
    const imported = modules.filter((it) => imports.includes(it.before.path));
    return imported.find(isSpelled) ?? modules.find(isSpelled) ?? imported[0];
  }
  const owner = hole.owner && after.graph.symbolById(hole.owner.id);
  const earlier = owner && symbols.before(owner);
  const family = earlier && hole.kind === 'member' ? before.graph.familyOf(earlier).relatives : undefined;
  const parentOf = (it: Gone): GraphSymbol | undefined => before.graph.parentOf(it.before);
  const named = gone.filter((it) => it.before.name === hole.name);
  return (
    named.find((it) => earlier && parentOf(it)?.id === earlier.id) ??
    named.find((it) =>
      hole.kind === 'member'
        ? family?.some(({ id }) => id === parentOf(it)?.id)
        : (parentOf(it)?.kind ?? 'module') === 'module',
    ) ??
    withdrawn(context, hole, at)
  );
}

/** Holes also cover imports, and lines that the change wrote. */
function newHoles(context: ReviewContext, gone: readonly Gone[], disks: Disks): [Gone, Found][] {
  const { before, after, texts } = context;
  // Clearing a class of a missing member is slow, and only a member that went can matter.
  const names = new Set(gone.map((it) => it.before.name.toLowerCase()));
  const isWanted = ({ kind, name }: Suspect): boolean => kind !== 'member' || names.has(name.toLowerCase());
  const now = holes(after, EVERYTHING, disks.after, isWanted).result?.holes.items ?? [];
  const earlier =
    now.length > 0 ? (holes(before, EVERYTHING, disks.before, isWanted).result?.holes.items ?? []) : [];
  const known = new Set(earlier.map((it) => `${texts.pathAfter(workspacePath(before, it))} ${it.name}`));
  return now.flatMap((hole): [Gone, Found][] => {
    const at = { path: workspacePath(after, hole), line: hole.line, column: hole.column };
    const cause = known.has(`${at.path} ${hole.name}`) ? undefined : causeOf(context, gone, hole, at);
    return cause
      ? [[cause, findingAt(context, cause, at, hole.kind === 'member' ? 'called' : 'used', 1)]]
      : [];
  });
}

function lostParts(context: ReviewContext, gone: Gone): Found[] {
  if (gone.before.kind === 'module')
    return strandedImports(context, gone.before).map((at) =>
      findingAt(context, gone, at, 'imported', STRANDED),
    );
  const unmet = gone.after?.name === gone.before.name ? undefined : unmetSignature(context, gone.before);
  if (!unmet) return [];
  const found = findingAt(context, gone, unmet.owner, '', UNMET);
  const message = `${newsOf(gone)}, but its class may still have to implement ${titleOf(unmet.signature)}.`;
  return [{ ...found, message, evidence: [...found.evidence, context.quote('after', unmet.signature)] }];
}

export function removedSymbols(context: ReviewContext, disks: Disks): Checked {
  const { before, after, texts, symbols } = context;
  if (before === after) return { found: [] };
  // A file that cannot be read whole seems to have lost its symbols.
  const unread = new Set<string>();
  const gone = symbols.all.flatMap(({ fate, before: old, after: now }): Gone[] => {
    if (!old || fate === 'changed') return [];
    const path = texts.pathAfter(old.path);
    const home = path === undefined ? undefined : after.files.get(path);
    const hasNewErrors =
      !!home && home.errorLines.length > (before.files.get(old.path)?.errorLines.length ?? 0);
    if (path === undefined || now || !(hasNewErrors || home?.skipped)) return [{ before: old, after: now }];
    unread.add(path);
    return [];
  });
  const proven = newHoles(context, gone, disks);
  const found = new Map(proven.map(([, it]) => [keyOf(it.at), it]));
  const uses = new DanglingUses(context, proven);
  for (const it of gone)
    for (const { at, isCall, confidence } of uses.of(it))
      if (!found.has(keyOf(at)))
        found.set(keyOf(at), findingAt(context, it, at, isCall ? 'called' : 'used', confidence));
  const lines = new Set([...found.values()].map(({ at }) => `${at.path}:${at.line}`));
  const parts = gone
    .flatMap((it) => lostParts(context, it))
    .filter(({ at }) => !lines.has(`${at.path}:${at.line}`));
  const message = `Removals were not looked for in ${count(unread.size, 'file')} that cannot be read whole, such as ${[...unread][0]}.`;
  return {
    found: [...found.values(), ...parts],
    doubts: doubtIf(unread.size > 0, 'removals-unread', message),
  };
}
