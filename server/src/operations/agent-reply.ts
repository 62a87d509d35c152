import type { Doubt } from '../model/answer';
import { UsageError } from '../model/session';
import { answerFrom, type Host, groundsFor, inputFor } from './ask';
import type { Operation } from './operation';
import { answerText } from './text/answer';
import { render, View } from './text/view';

export interface Reply {
  text: string;
  isError: boolean;
}

/** Bytes of text as JSON, leaving room under 8 KB for the message around it. */
const DEFAULT_BUDGET = 7800;
/** For an agent that set `limit` itself. */
const RAISED_BUDGET = 32_000;

const sizeOf = (text: string) => Buffer.byteLength(JSON.stringify(text));

/** Doubts name flags, and an agent has fields: `--min-confidence` becomes `minConfidence`. */
function withFieldNames(doubt: Doubt): Doubt {
  const message = doubt.message
    .replace(/--min-confidence\b/g, 'minConfidence')
    .replace(/--(limit|offset|depth|scope|budget)\b/g, '$1');
  return { ...doubt, message };
}

function cutToFit(text: string, budget: number): string {
  const note = '\n[Cut here to fit. The command line prints all of it.]';
  let kept = text;
  while (sizeOf(kept + note) > budget) kept = kept.slice(0, Math.floor(kept.length * 0.9));
  return kept + note;
}

function refuseUserFields({ userOnly = [] }: Operation, raw: unknown): void {
  const field = userOnly.find((name) => typeof raw === 'object' && raw !== null && name in raw);
  if (field)
    throw new UsageError(`"${field}" is for the user to choose, on the command line or in the editor.`);
}

/** The answer's text, with a page as long as fits the budget. A shorter page says so in its doubts. */
export async function agentReply(operation: Operation, raw: unknown, host: Host): Promise<Reply> {
  refuseUserFields(operation, raw);
  const asked = { ...inputFor(operation, raw, host.defaults), ...operation.forAgents };
  const own = operation.budgetOf?.(asked);
  const hasLimit = (raw as { limit?: number } | null | undefined)?.limit !== undefined;
  const budget = Math.min(own ?? (hasLimit ? RAISED_BUDGET : DEFAULT_BUDGET), RAISED_BUDGET);
  const grounds = await groundsFor(operation, asked, host);
  const view = new View(grounds.snapshot);

  // What gives way is the operation's own budget, else the page. No row is shorter than 16 bytes.
  for (let room = own === undefined ? Math.min(asked.limit ?? 0, budget / 16) : budget; ;) {
    const input = { ...asked, [own === undefined ? 'limit' : 'budget']: Math.floor(room) };
    const answer = answerFrom(operation, input, grounds, host);
    const doubts = answer.doubts.map(withFieldNames);
    const text = render(answerText({ ...answer, doubts }, { operation, input }, view));
    const isError = answer.status === 'not-found' || answer.status === 'unavailable';
    if (sizeOf(text) <= budget) return { text, isError };
    if (room < 2) return { text: cutToFit(text, budget), isError };
    room = Math.max(1, room * Math.min(0.9, budget / sizeOf(text)));
  }
}
