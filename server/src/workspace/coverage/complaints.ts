/** What an import says of the parts of a capture that it could not use. */
import type { Doubt } from '../../model/answer';
import { UsageError } from '../../model/session';

const SHOWN = 3;

function some(items: readonly string[]): string {
  const shown = items.slice(0, SHOWN).join(', ');
  return items.length > SHOWN ? `${shown} and ${items.length - SHOWN} more` : shown || 'none';
}

/** In `text`, `{n file}` stands for the number of items with that noun, and `{}` for a few of them. */
export function doubtAbout(items: Iterable<string>, code: string, text: string): Doubt[] {
  const all = [...items];
  const message = text.replaceAll(/\{(?:n (\w+))?\}/g, (_, noun?: string) =>
    noun ? `${all.length} ${noun}${all.length === 1 ? '' : 's'}` : some(all),
  );
  return all.length > 0 ? [{ code, message }] : [];
}

export interface Match {
  noun: 'files' | 'functions';
  matched: number;
  /** As the capture spells them. */
  unmatched: readonly string[];
  /** Examples from the workspace. */
  own: readonly string[];
}

/** A capture of other code would otherwise pass for one in which nothing is tested. */
export function requireMatch(file: string, roots: readonly string[], match: Match, partial = false): void {
  const { noun, matched, unmatched, own } = match;
  if (matched > 0 && (partial || matched >= unmatched.length)) return;
  const [share, all] = [matched === 0 ? 'None' : `Only ${matched}`, matched + unmatched.length];
  throw new UsageError(
    (all === 1
      ? `The one ${noun.slice(0, -1)} that ran in ${file} is not in the workspace. `
      : `${share} of the ${all} ${noun} that ran in ${file} ${matched === 1 ? 'is' : 'are'} in the workspace. `) +
      `The capture has ${some(unmatched)}. The workspace, ${roots.join(', ')}, has ${some(own)}. ` +
      'Check --root, or name the folder that its paths count from with --under' +
      `${matched > 0 ? '; --partial takes what does match' : ''}. Any earlier coverage is kept.`,
  );
}
