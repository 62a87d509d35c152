import { parentPort } from 'node:worker_threads';
import { grammars } from '../../../grammars';
import { Extractor } from './extractor';
import { summaryOf, type Job, type Reply } from './job';
import { packFacts } from './packing';
import { Refusal } from './syntax';

const extractor = new Extractor(grammars);

async function run({ grammar, bytes, layOut }: Job): Promise<Reply> {
  try {
    if (layOut) return { layout: await extractor.layOut(grammar, bytes) };
    const facts = await extractor.extract(grammar, bytes);
    return { facts: packFacts(facts), summary: summaryOf(facts) };
  } catch (error) {
    if (error instanceof Refusal) return { skipped: error.message, notSource: error.notSource };
    // Anything else may have left the WebAssembly runtime unusable, so the worker ends and the pool replaces it.
    throw error;
  }
}

// Replies go out in the order of the jobs.
let previous = Promise.resolve();
parentPort?.on('message', (job: Job) => {
  previous = previous.then(async () => {
    parentPort?.postMessage(await run(job));
  });
});
