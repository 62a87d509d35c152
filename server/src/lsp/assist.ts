/** An assisted review whose model is the editor's: each request to it goes back through the connection. */
import { CancellationTokenSource, type Connection } from 'vscode-languageserver/node';
import * as z from 'zod';
import { type ChatModel, type ChatReply, DEFAULT_CAPS } from '../model/assist';
import type { EditorRequests } from '../model/protocol';
import { UsageError } from '../model/session';
import type { Host } from '../operations/ask';
import { collectorAt } from '../operations/assist/choices';
import { messageOf } from '../operations/failure';
import { checked } from '../operations/inputs';
import { gatherReview } from '../operations/review-operation';

function editorModel(connection: Connection, name: string, destination: string): ChatModel {
  return {
    name,
    destination,
    chat: (request, signal) =>
      new Promise((resolve) => {
        const source = new CancellationTokenSource();
        // A cancelled run does not wait for a model that goes on.
        const cancel = (): void => {
          source.cancel();
          resolve({ failure: 'it was cancelled' });
        };
        signal.addEventListener('abort', cancel);
        void connection
          .sendRequest<ChatReply>('callscope/editor/chat', { model: name, request }, source.token)
          .then(resolve, (error: unknown) => resolve({ failure: messageOf(error) }))
          .finally(() => signal.removeEventListener('abort', cancel));
      }),
  };
}

export async function assistInEditor(
  connection: Connection,
  params: unknown,
  { session, signal }: Host,
): Promise<EditorRequests['callscope/editor/assist']['result']> {
  const schema = z.strictObject({
    base: z.string().min(1).optional(),
    staged: z.boolean().optional(),
    model: z.string().min(1),
    destination: z.string().min(1),
    maxTokens: z.number().min(0).default(DEFAULT_CAPS.tokens),
    maxSeconds: z.number().min(0).default(DEFAULT_CAPS.seconds),
    otlp: z.string().optional(),
  });
  const { model, destination, maxTokens, maxSeconds, otlp, ...change } = checked(schema, params);
  const choices = {
    model: editorModel(connection, model, destination),
    caps: { tokens: maxTokens, seconds: maxSeconds },
    otlp: collectorAt(otlp),
  };
  const review = await gatherReview(change, session, signal, choices);
  if ('unavailable' in review) throw new UsageError(review.unavailable.message);
  return {
    summary: review.assist,
    doubts: review.doubts.filter(({ code }) => /^(?:assist|trace)-/.test(code)),
  };
}
