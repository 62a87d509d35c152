/** Uses that outlive what they name. */
import type { Edge, GraphSymbol } from '../../model/snapshot';
import type { Disk } from '../holes/disk';
import { holes } from '../holes';
import { wordPattern } from '../holes/places';
import { titleOf, workspacePath } from '../refs';
import type { Checked, Found, ReviewContext } from './context';
import type { SymbolChange } from './symbol-changes';

type Gone = SymbolChange & { before: GraphSymbol };
type At = Found['at'];

const LEAST_CONFIDENCE = 0.5;
/** For a use that was certain, where something unseen may now provide the name. */
const UNPROVEN_SHARE = 0.7;
const EVERYTHING = { scope: 'all', minConfidence: 0, limit: Infinity, offset: 0 } as const;

const keyOf = ({ path, line, column }: At): string => `${path}:${line}:${column}`;

function newsOf({ before, after }: Gone): string {
  if (!after) return `${titleOf(before)} was removed`;
  return after.name === before.name
    ? `${titleOf(before)} was moved to ${after.path === before.path ? titleOf(after) : after.path}`
    : `${titleOf(before)} was renamed to ${after.name}`;
}

function findingAt(context: ReviewContext, gone: Gone, at: At, use: string, confidence: number): Found {
  const proven = confidence === 1;
  return {
    kind: 'removed-symbol',
    at,
    cause: `${gone.before.id} ${at.path}`,
    proven,
    confidence,
    message: `${newsOf(gone)}, but ${proven ? 'is' : 'may'} still ${proven ? '' : 'be '}${use} here.`,
    evidence: [context.quote('after', at), context.quote('before', gone.before)],
  };
}

/** Holes also cover imports, and lines that the change wrote. */
function newHoles(
  context: ReviewContext,
  gone: readonly Gone[],
  disks: Record<'before' | 'after', Disk>,
): Found[] {
  const { before, after, texts, symbols } = context;
  const now = holes(after, EVERYTHING, disks.after).result?.holes.items ?? [];
  const earlier = now.length > 0 ? (holes(before, EVERYTHING, disks.before).result?.holes.items ?? []) : [];
  const known = new Set(earlier.map((it) => `${texts.pathAfter(workspacePath(before, it))} ${it.name}`));
  return now.flatMap((hole) => {
    const at = { path: workspacePath(after, hole), line: hole.line, column: hole.column };
    if (known.has(`${at.path} ${hole.name}`)) return [];
    const owner = hole.owner && after.graph.symbolById(hole.owner.id);
    const wasImported = (it: GraphSymbol): boolean =>
      before.files.get(at.path)?.imports.includes(it.path) ?? false;
    const fitting = gone.filter(({ before: it }) =>
      hole.kind === 'module' ? it.kind === 'module' && wasImported(it) : it.name === hole.name,
    );
    const isIn = ({ before: it }: Gone): boolean =>
      hole.kind === 'module'
        ? hole.name.includes(it.name)
        : before.graph.parentOf(it)?.id === (owner && symbols.before(owner))?.id;
    const cause = fitting.find(isIn) ?? fitting[0];
    return cause ? findingAt(context, cause, at, hole.kind === 'member' ? 'called' : 'used', 1) : [];
  });
}

/** How sure it is that a use which stays as it was written now leads nowhere. */
function danglingAt(context: ReviewContext, { before: symbol }: Gone, edge: Edge, at: At): number {
  const { before, after, texts, symbols } = context;
  const isHere = (it: { line: number; column: number }): boolean =>
    it.line === at.line && it.column === at.column;
  const user = symbols.after(edge.from);
  const edges = user ? after.graph.edgesFrom(user).filter(isHere) : [];
  if (!user || edges.some(({ evidence }) => evidence !== 'name')) return 0;
  if (!edge.certain) return edges.length > 0 ? 0 : edge.confidence * UNPROVEN_SHARE;
  const isOpen = edges.length > 0 || after.graph.unresolvedCallsIn(at.path).some(isHere);
  const isMember = before.graph.parentOf(symbol)?.kind !== 'module';
  const rules = after.languages.find(({ id }) => id === after.files.get(at.path)?.languageId)?.holes;
  // Where holes can be told, this is not one, so the name may be inherited or made at run time.
  if (isMember) return !isOpen ? 0 : rules?.members || edges.length > 0 ? UNPROVEN_SHARE : 1;
  const home = texts.pathAfter(symbol.path);
  const mayProvide = (path: string | undefined): boolean =>
    path !== undefined && texts.after.of(path).some((line) => wordPattern(symbol.name).test(line));
  const isUntouched = !context.change.files.some((it) => it.after === at.path);
  if (isUntouched && !mayProvide(home)) return rules?.exports && edge.kind === 'call' && !isOpen ? 0 : 1;
  return isOpen ? (home === at.path ? 1 : UNPROVEN_SHARE) : 0;
}

export function removedSymbols(context: ReviewContext, disks: Record<'before' | 'after', Disk>): Checked {
  const { before, texts, symbols } = context;
  const gone = symbols.all.filter((it): it is Gone => it.before !== undefined && it.fate !== 'changed');
  if (gone.length === 0) return { found: [] };
  const found = new Map(newHoles(context, gone, disks).map((it) => [keyOf(it.at), it]));
  for (const it of gone) {
    for (const edge of before.graph.edgesTo(it.before)) {
      const at = edge.confidence >= LEAST_CONFIDENCE ? texts.placeAfter(edge.from.path, edge) : undefined;
      // An override or a callback is not named by the calls that reach it.
      const isNamed =
        at &&
        (edge.evidence === 'scope' ||
          (edge.evidence !== 'dispatch' &&
            texts.after.at(at.path, at.line).startsWith(it.before.name, at.column - 1)));
      const confidence = at && isNamed && !found.has(keyOf(at)) ? danglingAt(context, it, edge, at) : 0;
      if (at && confidence > 0)
        found.set(
          keyOf(at),
          findingAt(context, it, at, edge.kind === 'call' ? 'called' : 'used', confidence),
        );
    }
  }
  return { found: [...found.values()] };
}
