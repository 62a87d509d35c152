import path from 'node:path';
import type { Place } from '../../server/src/model/answer';
import { code } from '../../server/src/operations/formats/markdown';
import { reviewMarkdown } from '../../server/src/operations/formats/review-markdown';
import type { Review } from './review';
import type { Job } from './runner';

/** GitHub counts a comment in characters, which are never more than its bytes. */
export const COMMENT_BYTES = 65_536;
export const SUMMARY_BYTES = 1_000_000;

/** They advise flags, which a reader of the comment cannot give. The lists say themselves what they leave out. */
const FOR_THE_COMMAND_LINE = new Set(['truncated', 'precise-available']);

const encoded = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*~]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);

/** Starts the Action's comment. Jobs that review different folders keep one each. */
export const markerOf = ({ root }: Job): string => `<!-- callscope-review ${encoded(root)} -->`;

/** With as many whole findings as fit, the most urgent first. */
export function reportOf(job: Job, head: string, { result, doubts }: Review, mostBytes: number): string {
  const addressOf = ({ file, line }: Place): string => {
    const segments = path.posix.join(job.root, file).split('/').map(encoded);
    // GitHub shows no line of a file that it renders, unless asked for the plain text.
    return `${job.repositoryUrl}/blob/${head}/${segments.join('/')}?plain=1#L${line}`;
  };
  const subject = job.root === '.' ? head : `${code(job.root)} at ${head}`;
  const advice =
    ' With write access, answer a finding in a comment: `/callscope wrong <id>` or `/callscope useful <id>`.';
  const footer = `<sub>Reviewed ${subject}.${result.findings.total > 0 ? advice : ''}</sub>`;
  const kept = doubts.filter((doubt) => !FOR_THE_COMMAND_LINE.has(doubt.code));
  for (let most = Math.max(result.findings.shown, 50); ; most = Math.floor(most * 0.9)) {
    const text = [markerOf(job), reviewMarkdown(result, kept, { most, addressOf }), footer].join('\n\n');
    if (most === 0 || Buffer.byteLength(text) <= mostBytes) return text;
  }
}
