/** Talks to an OpenAI-compatible endpoint. */
import { APIConnectionError, APIError, OpenAI } from 'openai';
import type { ChatReply } from '../../model/assist';
import { serveJob } from '../serve';
import type { EndpointRequest } from './request';

/** The run has its own cap on time, which ends this thread. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const OPTIONS = ['response_format', 'max_tokens', 'temperature'] as const;
type Option = (typeof OPTIONS)[number];

/** Servers differ in which options they take, and name the one that they refuse. By endpoint and model. */
const refusals = new Map<string, Set<Option>>();

function refusedIn(error: unknown, known: ReadonlySet<Option>): Option | undefined {
  if (!(error instanceof APIError) || (error.status !== 400 && error.status !== 422)) return undefined;
  const message = error.message.replace(/json_schema|schema|grammar/gi, 'response_format');
  return OPTIONS.find((option) => !known.has(option) && message.includes(option));
}

async function complete(
  { url, model, key, chat }: EndpointRequest,
  refused: ReadonlySet<Option>,
): Promise<ChatReply> {
  // Nothing is left for the client to take from the environment, and a redirect would send the code elsewhere.
  const client = new OpenAI({
    baseURL: url,
    apiKey: key ?? 'none',
    organization: null,
    project: null,
    timeout: NO_TIMEOUT_MS,
    logLevel: 'off',
    fetchOptions: { redirect: 'error' },
  });
  const completion: Partial<OpenAI.ChatCompletion> = await client.chat.completions.create({
    model,
    messages: chat.messages,
    [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: chat.maxTokens,
    ...(!refused.has('temperature') && { temperature: 0 }),
    ...(!refused.has('response_format') && {
      response_format: { type: 'json_schema', json_schema: { ...chat.format, strict: true } },
    }),
  });
  const { choices, usage } = completion;
  const message: Partial<OpenAI.ChatCompletionMessage> | undefined = choices?.[0]?.message;
  if (!message) return { failure: 'it answered with something other than a chat completion' };
  const [input = NaN, output = NaN] = [usage?.prompt_tokens, usage?.completion_tokens];
  const text = typeof message.content === 'string' ? message.content : '';
  return input > 0 && output >= 0 ? { text, tokens: { input, output } } : { text };
}

function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const isWrapper = error instanceof APIConnectionError || error instanceof TypeError;
  return isWrapper && error.cause ? causeOf(error.cause) : error.message || error.name;
}

serveJob(async (request: EndpointRequest): Promise<ChatReply> => {
  const { url, model, key } = request;
  const refused = refusals.get(`${url} ${model}`) ?? new Set<Option>();
  refusals.set(`${url} ${model}`, refused);
  for (;;) {
    try {
      return await complete(request, refused);
    } catch (error) {
      const option = refusedIn(error, refused);
      if (!option) return { failure: key ? causeOf(error).replaceAll(key, '[key]') : causeOf(error) };
      refused.add(option);
    }
  }
});
