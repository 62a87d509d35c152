/** Puts a repository's text into Markdown so that it stays text. */
import { shortened } from '../../analysis/words';
import { inert } from '../text/view';

/** GitHub's parser gives up on a code span whose fence is very long. */
const LONG_RUN = /`{9,}/g;

/** A backslash does not stop GitHub from linking `@name`, `#1` or an address. Only a code span does. */
export function code(text: string, most = 200): string {
  const shown = inert(shortened(text.replaceAll('\t', ' '), most)).replace(LONG_RUN, '````````…');
  const fence = '`'.repeat(1 + Math.max(0, ...(shown.match(/`+/g) ?? []).map((run) => run.length)));
  const gap = /^[` ]|[` ]$|^$/.test(shown) ? ' ' : '';
  return fence + gap + shown + gap + fence;
}

const PLAIN_WORD = /^(?:[a-z]+(?:['-][a-z]+)*|\d{1,3}(?:,\d{3})*%?)$/i;
const COMMIT_LIKE = /(?:^|\W)[a-f]{7,}(?:\W|$)/i;

/** A sentence with names in it: whatever is not a plain word becomes code. Do not start a line with it. */
export function prose(text: string, most = 600): string {
  return shortened(text, most)
    .split(/ +/)
    .map((token) => {
      const [, word = token, stop = ''] = /^([^]+?)([.,:;]?)$/.exec(token) ?? [];
      if (token === '' || (PLAIN_WORD.test(word) && !COMMIT_LIKE.test(word))) return token;
      return code(/^`([^`]+)`$/.exec(word)?.[1] ?? word, most) + stop;
    })
    .join(' ');
}
