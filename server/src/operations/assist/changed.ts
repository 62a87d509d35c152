/** The changed definitions that a model can be asked about. */
import type { Edge, GraphSymbol, Snapshot } from '../../model/snapshot';
import type { DiffLine, Excerpts } from './excerpts';
import { usesOf } from './lookups';
import type { Passage, Passages } from './passages';

export interface Changed {
  before: GraphSymbol;
  after: GraphSymbol;
  diff: DiffLine[];
  uses: Edge[];
  passages: Passage[];
  /** What the plan said of it. */
  difference?: string;
}

/** What is edited inside a function, others notice through that function, unless they use it directly. */
function noticedThrough({ graph }: Snapshot, symbol: GraphSymbol): GraphSymbol[] {
  let outer = symbol;
  for (let it = graph.parentOf(symbol); it; it = graph.parentOf(it)) if (it.callable) outer = it;
  const { path, startLine, endLine } = outer;
  const isOutside = ({ from, line }: Edge) => from.path !== path || line < startLine || line > endLine;
  const usedWithin = graph.edgesTo(outer).length > 0 && !graph.edgesTo(symbol).some(isOutside);
  return usedWithin ? [outer] : [symbol, outer];
}

/** Of production code that was edited and that something uses or describes, the `most` that have the most uses. */
export function changedDefinitions(
  excerpts: Excerpts,
  passages: Passages,
  most: number,
): { first: Changed[]; others: number } {
  const { after: snapshot, symbols } = excerpts.context;
  const touched = symbols.all.flatMap(({ after }) => (after ? noticedThrough(snapshot, after) : []));
  const edited = [...new Map(touched.map((it) => [it.id, it])).values()]
    .flatMap((after) => {
      const before = symbols.before(after);
      const isOwnCode = !snapshot.graph.inTest(after) && !snapshot.files.get(after.path)?.role.generated;
      if (!before || after.kind === 'module' || !isOwnCode) return [];
      const diff = excerpts.diffOf(before, after);
      return diff.some(({ only }) => only) ? { before, after, diff, uses: usesOf(snapshot, after) } : [];
    })
    .sort((a, b) => b.uses.length - a.uses.length);
  const first: Changed[] = [];
  // Passages are slow to find, so they are sought only while there is room.
  for (const [at, it] of edited.entries()) {
    if (first.length === most) return { first, others: edited.length - at };
    const about = passages.about(it.after);
    if (it.uses.length + about.length > 0) first.push({ ...it, passages: about });
  }
  return { first, others: 0 };
}
