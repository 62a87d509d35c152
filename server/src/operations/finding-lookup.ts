/** From a finding's id back to the finding. */
import * as z from 'zod';
import type { Reviewed } from '../analysis/review/review';
import { shortened } from '../analysis/words';
import type { ChangeRequest } from '../model/change';
import type { Finding } from '../model/review';
import { type Session, UsageError } from '../model/session';
import { gatherReview } from './review-operation';

export const isFindingId = (text: string): boolean => /^[0-9a-f]{10}$/.test(text);

export const findingFields = {
  base: z.string().min(1).optional().describe('For a finding: the base of the review that gave it'),
  staged: z.boolean().optional().describe('For a finding: that review was of what is staged'),
};

/** Throws a `UsageError` when the change has no such finding. */
export async function findingWithId(
  id: string,
  { base, staged, precise }: ChangeRequest & { precise?: boolean },
  session: Session,
  signal?: AbortSignal,
): Promise<{ finding: Finding; reviewed: Reviewed }> {
  const reviewed = await gatherReview({ base, staged, precise, lastAssist: true }, session, signal);
  const unknown = `No finding has the id "${shortened(id, 80)}"`;
  if ('unavailable' in reviewed) throw new UsageError(`${unknown}. ${reviewed.unavailable.message}`);
  const finding = reviewed.findings.find((it) => it.id === id);
  if (finding) return { finding, reviewed };
  throw new UsageError(
    `${unknown} in ${staged ? 'the staged changes' : 'the working tree'} against ${base ?? 'HEAD'}. ` +
      'It may have been fixed, or have come from a review with another --base or --staged.',
  );
}
