import * as z from 'zod';
import { doubtIf, pageDoubts, pageOf } from '../analysis/outcome';
import { UsageError } from '../model/session';
import type { VerifyResult } from '../model/verify';
import { citationsIn } from './cited';
import { findingFields, findingWithId, isFindingId } from './finding-lookup';
import { commonFields, pageFields } from './inputs';
import { judged } from './judged-citations';
import { defineOperation } from './operation';
import { verifyText } from './text/evidence';

export const verifyOperation = defineOperation({
  name: 'verify',
  description: "Check a claim's citations: that the lines, the call paths and the commit counts are real",
  returns:
    '{holding, failing, citations: Page<{citation, holds, why, unchecked?, certain?, confidence?, steps?}>}',
  arguments: ['evidence'],
  aboutIndex: true,
  input: z.strictObject({
    evidence: z
      .unknown()
      .describe(
        "A finding's id, or JSON: citations, a finding or a review. On the command line also a file of it, or - for standard input",
      ),
    ...findingFields,
    check: z.boolean().optional().describe('Exit with 1 when a citation does not hold'),
    ...pageFields,
    ...commonFields,
  }),
  async gather({ evidence, ...input }, session, signal) {
    if (evidence === undefined) throw new UsageError('"evidence" is required.');
    const { citations, doubts } =
      typeof evidence === 'string' && isFindingId(evidence)
        ? { citations: (await findingWithId(evidence, input, session, signal)).finding.evidence, doubts: [] }
        : citationsIn(evidence);
    const names = citations.flatMap((it) => (it.type === 'path' ? it.symbols : []));
    if (input.precise && names.length > 0)
      await session.settle({ names: names.map((name) => name.replace(/^.*[.#]|~\d+$/g, '')) }, signal);
    const found = await judged(citations, session, signal);
    return { all: found.all, doubts: [...doubts, ...found.doubts] };
  },
  run(_snapshot, input, _session, { all, doubts }) {
    const holding = all.filter(({ holds }) => holds).length;
    const citations = pageOf(all, input, (it) => it);
    const result: VerifyResult = { holding, failing: all.length - holding, citations };
    return {
      status: 'ok',
      result,
      confidence: 1,
      doubts: [
        ...doubts,
        ...pageDoubts(citations, 'citation'),
        ...doubtIf(all.length === 0, 'no-citations', 'No citations were given, so nothing was checked.'),
      ],
    };
  },
  hasFindings: ({ failing }) => failing > 0,
  text: verifyText,
});
