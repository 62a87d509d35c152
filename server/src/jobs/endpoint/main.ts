/** Talks to an OpenAI-compatible endpoint. */
import { APIConnectionError, APIError, OpenAI } from 'openai';
import type { ChatReply, Tokens } from '../../model/assist';
import { serveJob } from '../serve';
import type { EndpointRequest } from './request';

/** The run has its own cap on time, which ends this thread. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
const SHORT_REPLY_TOKENS = 1000;
const OPTIONS = ['response_format', 'max_tokens', 'temperature'] as const;
type Option = (typeof OPTIONS)[number] | 'long replies';
const TOO_LONG = /context[ _](?:size|length|window)|too many (?:\w+ )?tokens|(?:prompt|input) is too long/i;

// The client would add these to every request, though they were set for another service. The thread has its own copy.
delete process.env.OPENAI_CUSTOM_HEADERS;

/** Servers differ in which options they take, and name the one that they refuse. By endpoint and model. */
const refusals = new Map<string, Set<Option>>();

const isRefusal = (error: unknown): error is APIError =>
  error instanceof APIError && [400, 413, 422].includes(error.status as number);

const isTooLong = (error: unknown): boolean =>
  isRefusal(error) && (error.status === 413 || TOO_LONG.test(error.message));

function refusedIn(error: unknown, known: ReadonlySet<Option>): Option | undefined {
  if (!isRefusal(error)) return undefined;
  if (isTooLong(error) || error.message.includes('too large')) {
    // Some servers count the room for the reply against the window.
    const countsReply = /max_tokens|completion/.test(error.message);
    return countsReply && !known.has('long replies') ? 'long replies' : undefined;
  }
  const message = error.message.replace(/json_schema|schema|grammar/gi, 'response_format');
  return OPTIONS.find((option) => !known.has(option) && message.includes(option));
}

/** Some servers count a model's thoughts only in the total. */
function tokensIn(usage: Partial<OpenAI.CompletionUsage> | undefined): Tokens | undefined {
  const [input, output, total] = [
    Number(usage?.prompt_tokens),
    Number(usage?.completion_tokens),
    Number(usage?.total_tokens),
  ];
  return input > 0 && output >= 0
    ? { input, output: total > input + output ? total - input : output }
    : undefined;
}

async function complete(
  { url, model, key, chat }: EndpointRequest,
  refused: ReadonlySet<Option>,
): Promise<ChatReply> {
  // Nothing is left for the client to take from the environment, and a redirect would send the code elsewhere.
  const client = new OpenAI({
    baseURL: url,
    apiKey: key ?? 'none',
    adminAPIKey: null,
    organization: null,
    project: null,
    timeout: NO_TIMEOUT_MS,
    logLevel: 'off',
    fetchOptions: { redirect: 'error' },
  });
  const room = Math.min(chat.maxTokens, refused.has('long replies') ? SHORT_REPLY_TOKENS : Infinity);
  const completion: Partial<OpenAI.ChatCompletion> = await client.chat.completions.create({
    model,
    messages: chat.messages,
    [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: room,
    ...(!refused.has('temperature') && { temperature: 0 }),
    ...(!refused.has('response_format') && {
      response_format: { type: 'json_schema', json_schema: { ...chat.format, strict: true } },
    }),
  });
  const { choices, usage } = completion;
  const message: Partial<OpenAI.ChatCompletionMessage> | undefined = choices?.[0]?.message;
  if (!message) return { failure: 'it answered with something other than a chat completion' };
  const tokens = tokensIn(usage);
  if (choices?.[0]?.finish_reason === 'length' && tokens && tokens.output < room)
    return { failure: 'the context window filled up during the reply', tooLong: true, tokens };
  return { text: typeof message.content === 'string' ? message.content : '', tokens };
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
      const failure = key ? causeOf(error).replaceAll(key, '[key]') : causeOf(error);
      if (!option) return { failure, tooLong: isTooLong(error) };
      refused.add(option);
    }
  }
});
