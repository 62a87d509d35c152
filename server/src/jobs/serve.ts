/** The inner side of a `JobThread`. */
import { types } from 'node:util';
import { parentPort } from 'node:worker_threads';
import { UsageError } from '../model/session';

export interface Step {
  done: number;
  total: number;
}

export type JobMessage<Reply> = { step: Step } | { reply: Reply } | { refusal: string } | { failure: Error };

/** A `UsageError` reaches the caller as one. Any other error also ends the thread. */
export function serveJob<Reply>(
  work: (request: never, report: (step: Step) => void) => Reply | Promise<Reply>,
): void {
  const post = (message: JobMessage<Reply>): void => parentPort?.postMessage(message);
  const answer = async (request: never): Promise<void> => {
    try {
      post({ reply: await work(request, (step) => post({ step })) });
    } catch (error) {
      // Not thrown on: a rejection ends a thread only under Node's default flags, and the caller would wait for ever.
      if (error instanceof UsageError) post({ refusal: error.message });
      else post({ failure: types.isNativeError(error) ? error : new Error(String(error)) });
    }
  };
  parentPort?.on('message', (request) => void answer(request as never));
}
