import { type CancellationToken, ErrorCodes, LSPErrorCodes, ResponseError } from 'vscode-languageserver/node';
import { UsageError } from '../model/session';

/** For a message that nothing waits on. It fails only when the client has gone or declines it. */
export function quietly(send: () => Promise<unknown>): void {
  Promise.resolve()
    .then(send)
    .catch(() => undefined);
}

/** Answers a cancelled request at once, and turns a `UsageError` into `InvalidParams`. */
export async function respond<T>(
  token: CancellationToken,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const cancelled = new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.');
  if (token.isCancellationRequested) throw cancelled;
  const controller = new AbortController();
  const subscription = token.onCancellationRequested(() => controller.abort());
  const aborted = new Promise<never>((_, reject) =>
    controller.signal.addEventListener('abort', () => reject(cancelled)),
  );
  try {
    return await Promise.race([aborted, work(controller.signal)]);
  } catch (error) {
    throw error instanceof UsageError ? new ResponseError(ErrorCodes.InvalidParams, error.message) : error;
  } finally {
    subscription.dispose();
  }
}
