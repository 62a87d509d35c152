import { grammars } from '../../../../grammars';
import { Extractor } from '../../extract/extractor';
import { Refusal } from '../../extract/syntax';
import type { Body, CoverageJob, CoverageReply } from '../../model/readings';
import { serveJob } from '../serve';
import { bodiesIn } from './bodies';
import { readCapture } from './formats';

const extractor = new Extractor(grammars);

async function bodiesOf(grammar: string, text: string): Promise<Body[]> {
  try {
    return bodiesIn(await extractor.read(grammar, Buffer.from(text)));
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

serveJob(async (job: CoverageJob, report): Promise<CoverageReply> => {
  if ('read' in job) return { readings: await readCapture(job.read) };
  const bodies: Body[][] = [];
  for (const { grammar, text } of job.bodiesOf) {
    report({ done: bodies.length, total: job.bodiesOf.length });
    bodies.push(await bodiesOf(grammar, text));
  }
  return { bodies };
});
