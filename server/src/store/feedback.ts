/** Users keep these files. A change to their shape needs a migration, and a new sample in the fixtures. */
import * as z from 'zod';
import type { Remark } from '../model/feedback';
import type { Learned } from '../model/learned';
import type { RecordFormat } from './record-folder';

const FEEDBACK_FORMAT = 'feedback-1';
const LEARNED_FORMAT = 'learned-1';

function lessonSchema() {
  const version = { path: z.string(), hash: z.string() };
  return z.object({
    about: z.literal('call'),
    verdict: z.enum(['right', 'wrong']),
    site: z.object({ ...version, line: z.int(), column: z.int() }),
    target: z.object({ ...version, id: z.string() }),
  });
}

export const feedbackFormat: RecordFormat<Remark> = {
  name: 'feedback',
  jsonOf: (remark) => ({ format: FEEDBACK_FORMAT, remark }),
  reader() {
    const verdict = z.object({
      about: z.literal('finding'),
      id: z.string(),
      verdict: z.enum(['useful', 'wrong']),
      like: z.string(),
      quote: z.string(),
    });
    const schema = z.object({
      format: z.literal(FEEDBACK_FORMAT),
      remark: z.discriminatedUnion('about', [verdict, lessonSchema()]),
    });
    return (json) => schema.parse(json).remark;
  },
};

export const learnedFormat: RecordFormat<Learned> = {
  name: 'learned',
  jsonOf: (learned) => ({ format: LEARNED_FORMAT, learned }),
  reader() {
    const docLink = z.object({
      about: z.literal('doc'),
      verdict: z.enum(['right', 'wrong']),
      section: z.object({ path: z.string(), line: z.int(), hash: z.string() }),
      symbol: z.string(),
    });
    const schema = z.object({
      format: z.literal(LEARNED_FORMAT),
      learned: z.object({
        claim: z.discriminatedUnion('about', [lessonSchema(), docLink]),
        model: z.string(),
        run: z.string(),
        confirmedBy: z.enum(['challenger', 'second-run', 'coverage']).optional(),
      }),
    });
    return (json) => schema.parse(json).learned;
  },
};
