import * as z from 'zod';
import { doubtIf, pageDoubts, pageOf } from '../analysis/outcome';
import { judgeHistory, judgeLine, type Judgement, judgePath } from '../analysis/verify/citations';
import type { Doubt } from '../model/answer';
import { type Citation, STAGED } from '../model/review';
import { type Session, UsageError } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import type { CheckedCitation, VerifyResult } from '../model/verify';
import { citationsIn } from './cited';
import { findingFields, findingWithId, isFindingId } from './finding-lookup';
import { commonFields, pageFields } from './inputs';
import { defineOperation } from './operation';
import { verifyText } from './text/evidence';

/** Asks once for each key. */
function remembering<Key extends unknown[], Value>(get: (...key: Key) => Value): (...key: Key) => Value {
  const known = new Map<string, Value>();
  return (...key) => {
    const name = JSON.stringify(key);
    const value = known.get(name) ?? get(...key);
    known.set(name, value);
    return value;
  };
}

async function graphAt(session: Session, revision: string): Promise<Snapshot | Judgement> {
  try {
    const staged = revision === STAGED;
    const change = await session.change(staged ? { staged } : { base: revision, exact: true });
    if ('unavailable' in change) return { holds: false, unchecked: true, why: change.unavailable.message };
    return change[staged ? 'after' : 'before'].snapshot;
  } catch (error) {
    if (error instanceof UsageError) return { holds: false, why: error.message };
    throw error;
  }
}

async function judged(citations: readonly Citation[], session: Session, signal?: AbortSignal) {
  const saved = await session.refresh();
  const readerOf = remembering((root: string) => session.citedTexts(root));
  const textAt = remembering((root: string, file: string, at?: string) => readerOf(root)(file, at));
  const snapshotAt = remembering((revision: string) => graphAt(session, revision));
  const historyOf = remembering((root: string, revision?: string) => session.history(root, revision));
  const doubts: Doubt[] = [];

  async function judge(citation: Citation): Promise<Judgement> {
    const { revision } = citation;
    if (citation.type === 'path') {
      const snapshot = revision === undefined ? saved : await snapshotAt(revision);
      return 'holds' in snapshot ? snapshot : judgePath(citation, snapshot);
    }
    const roots = saved.roots.filter(({ path }) => (citation.root ?? path) === path);
    const root = roots.length === 1 ? roots[0]?.path : undefined;
    if (root === undefined) return { holds: false, why: '"root" must be the path of one of the roots.' };
    if (citation.type === 'line') {
      const read = await textAt(root, citation.file.replace(/^\.\//, ''), revision);
      return 'text' in read ? judgeLine(citation, read.text) : { holds: false, ...read };
    }
    const history = await historyOf(root, revision);
    if ('code' in history)
      return {
        holds: false,
        why: history.message,
        ...(history.code !== 'unknown-revision' && { unchecked: true }),
      };
    doubts.push(...history.doubts);
    return judgeHistory(citation, history.counts(citation.file, citation.with));
  }

  const all: CheckedCitation[] = [];
  for (const citation of citations) {
    signal?.throwIfAborted();
    all.push({ citation, ...(await judge(citation)) });
  }
  return { all, doubts };
}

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
