/** Fetches what each citation cites, and holds the citation to it. */
import { judgeHistory, judgeLine, type Judgement, judgePath } from '../analysis/verify/citations';
import type { Doubt } from '../model/answer';
import { type Citation, STAGED } from '../model/review';
import { type Session, UsageError } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import type { CheckedCitation } from '../model/verify';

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

export async function judged(citations: readonly Citation[], session: Session, signal?: AbortSignal) {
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
