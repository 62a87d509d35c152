/** Documentation that a change made wrong. */
import type { Checked, ReviewContext } from './context';
import { parameterChanges } from './docs/parameter-changes';
import { staleComments } from './docs/stale-comments';
import { staleSections } from './docs/stale-sections';

export async function staleDocs(context: ReviewContext): Promise<Checked> {
  const changes = await parameterChanges(context);
  const { found, doubts } = await staleSections(context, changes);
  return { found: [...staleComments(context, changes), ...found], doubts };
}
