/** Holes, as problems: one for each missing thing, however many places name it. */
import type { Doubt } from '../../model/answer';
import type { Hole } from '../../model/results';
import { holes } from '../holes';
import type { Disk } from '../holes/disk';
import { workspacePath } from '../refs';
import { type Found, grouping, saturated, type ScanContext, type Spot } from './context';

export function danglingNames(
  { snapshot, scope }: ScanContext,
  disk: Disk,
): { found: Found[]; doubts: Doubt[] } {
  const { result, doubts } = holes(snapshot, { scope, minConfidence: 0, offset: 0, limit: Infinity }, disk);
  const spotOf = (hole: Hole): Spot => ({
    path: workspacePath(snapshot, hole),
    line: hole.line,
    column: hole.column,
  });
  const causes = grouping(
    result?.holes.items ?? [],
    (hole) => `${hole.owner?.id ?? spotOf(hole).path.replace(/[^/]*$/, '')} ${hole.name}`,
  );
  const found = [...causes].flatMap(([key, [first, ...others]]): Found[] => {
    if (!first) return [];
    return [
      {
        kind: 'hole',
        key,
        at: spotOf(first),
        message: first.message,
        urgency: 'high',
        weight: 0.7 + 0.3 * saturated(others.length, 2),
        // Scope and imports prove a name to be missing. A member may yet be added at run time.
        isGuess: first.kind === 'member',
        confidence: first.confidence,
        related: others.map((hole) => ({ at: spotOf(hole), note: 'names it too' })),
      },
    ];
  });
  return { found, doubts };
}
