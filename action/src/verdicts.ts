/** The `/callscope` commands. The comments are their only record, so deleting one takes it back. */
import type { Comment } from './pull-request';

export type Verdict = 'useful' | 'wrong';

/** A line of its own, so that a quoted command is none. A reason may follow, and the id may be in backticks. */
const COMMAND = /^\/callscope[ \t]+(useful|wrong)[ \t]+`?([\da-f]{10})\b/gm;
const FENCED_OR_HIDDEN = /^ {0,3}(`{3,}|~{3,})[^]*?(?:^ {0,3}\1|(?![^]))|<!--[^]*?(?:-->|(?![^]))/gm;

export function commandsIn(body: string): [id: string, verdict: Verdict][] {
  const matches = body.replace(FENCED_OR_HIDDEN, ' ').matchAll(COMMAND);
  return [...matches].map(([, verdict, id = '']) => [id, verdict === 'wrong' ? 'wrong' : 'useful']);
}

/** By id, the last word of someone with write access. */
export async function verdictsIn(
  comments: readonly Comment[],
  mayWrite: (author: string | undefined) => Promise<boolean>,
): Promise<Map<string, Verdict>> {
  const verdicts = new Map<string, Verdict>();
  for (const { author, body } of comments) {
    const commands = commandsIn(body);
    if (commands.length > 0 && (await mayWrite(author)))
      for (const [id, verdict] of commands) verdicts.set(id, verdict);
  }
  return verdicts;
}
