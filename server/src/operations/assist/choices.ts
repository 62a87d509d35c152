/** Which model is asked, and within what caps. They come from flags and the environment, never from the repository. */
import * as z from 'zod';
import { grouped } from '../../analysis/words';
import type { EndpointRequest } from '../../jobs/endpoint/request';
import { JobThread } from '../../jobs/thread';
import { type Caps, type ChatModel, type ChatReply, DEFAULT_CAPS, WHAT_IS_SENT } from '../../model/assist';
import { UsageError } from '../../model/session';

const text = (value: string, description: string) =>
  z.string().min(1).optional().meta({ description, value });
const amount = (description: string) => z.number().min(0).optional().describe(description);

export const assistFields = {
  assist: z.boolean().optional().describe('Also ask a model, and send it parts of your code'),
  lastAssist: z
    .boolean()
    .optional()
    .describe('Add what the last --assist found in this change, without asking again'),
  endpoint: text('url', 'For --assist: an OpenAI-compatible API (default: $CALLSCOPE_ASSIST_ENDPOINT)'),
  model: text('name', 'For --assist: the model (default: $CALLSCOPE_ASSIST_MODEL)'),
  maxTokens: amount(`For --assist: the most tokens, in and out (default: ${DEFAULT_CAPS.tokens})`),
  maxSeconds: amount(`For --assist: the most time (default: ${DEFAULT_CAPS.seconds})`),
  maxCost: amount(`For --assist, with both prices: the most cost (default: ${DEFAULT_CAPS.cost})`),
  priceIn: amount('For --assist: the price of a million tokens sent'),
  priceOut: amount('For --assist: the price of a million tokens received'),
  otlp: text('url', "For --assist: export the run's spans to this OpenTelemetry collector"),
};

export type AssistInput = z.output<z.ZodObject<typeof assistFields>>;

export interface AssistChoices {
  model: ChatModel;
  caps: Caps;
  /** Where spans are posted. */
  otlp?: string;
}

const KEEP_THREAD_MS = 10_000;
const thread = new JobThread<EndpointRequest, ChatReply>('endpoint', { keepMs: KEEP_THREAD_MS });

const fromEnvironment = (name: string): string | undefined => process.env[name]?.trim() || undefined;

function webAddress(typed: string, subject: string): URL {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError(`${subject} must be an http or https address, such as http://127.0.0.1:8080/v1.`);
  if (url.username || url.password || url.search)
    throw new UsageError(`${subject} may hold no password or query. A key goes in the environment.`);
  return url;
}

export function collectorAt(typed: string | undefined): string | undefined {
  if (!typed) return undefined;
  const url = webAddress(typed, 'The OpenTelemetry collector');
  if (url.pathname === '/') url.pathname = '/v1/traces';
  return url.href;
}

function endpointModel(input: AssistInput): ChatModel {
  const usual = fromEnvironment('OPENAI_BASE_URL');
  const typed = input.endpoint ?? fromEnvironment('CALLSCOPE_ASSIST_ENDPOINT') ?? usual;
  const name = input.model ?? fromEnvironment('CALLSCOPE_ASSIST_MODEL');
  if (typed === undefined || name === undefined) {
    throw new UsageError(
      '--assist needs --endpoint and --model, or CALLSCOPE_ASSIST_ENDPOINT and CALLSCOPE_ASSIST_MODEL. ' +
        'A key, if the endpoint needs one, goes in CALLSCOPE_ASSIST_KEY.',
    );
  }
  const { href, origin } = webAddress(typed, 'The endpoint');
  const url = href.replace(/\/+$/, '');
  // A key that was made for one service is not shown to another.
  const isItsKey = typed === usual || (usual === undefined && origin === 'https://api.openai.com');
  const key =
    fromEnvironment('CALLSCOPE_ASSIST_KEY') ?? (isItsKey ? fromEnvironment('OPENAI_API_KEY') : undefined);
  return {
    name,
    destination: url,
    chat: (chat, signal) => thread.run({ url, model: name, key, chat }, { signal }),
  };
}

function capsOf({ maxTokens, maxSeconds, maxCost, priceIn, priceOut }: AssistInput): Caps {
  const caps = { tokens: maxTokens ?? DEFAULT_CAPS.tokens, seconds: maxSeconds ?? DEFAULT_CAPS.seconds };
  if (priceIn !== undefined && priceOut !== undefined)
    return { ...caps, cost: { most: maxCost ?? DEFAULT_CAPS.cost, input: priceIn, output: priceOut } };
  if ((maxCost ?? priceIn ?? priceOut) !== undefined)
    throw new UsageError(
      'A cap on cost needs both --price-in and --price-out, as an endpoint does not tell its prices.',
    );
  return caps;
}

/** Undefined unless a model was asked for. Throws a `UsageError` that names what is missing. */
export function assistChoices(input: AssistInput): AssistChoices | undefined {
  if (input.assist && input.lastAssist) throw new UsageError('Give either --assist or --last-assist.');
  if (!input.assist) {
    const stray = Object.keys(assistFields).find(
      (name) => name !== 'assist' && name !== 'lastAssist' && input[name as keyof AssistInput] !== undefined,
    );
    if (stray === undefined) return undefined;
    const flag = stray.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    throw new UsageError(`--${flag} goes with --assist. Without it, no model is asked.`);
  }
  return { model: endpointModel(input), caps: capsOf(input), otlp: collectorAt(input.otlp) };
}

export function assistNotice(input: AssistInput): string | undefined {
  const choices = assistChoices(input);
  if (!choices) return undefined;
  const { model, caps, otlp } = choices;
  const spans = otlp === undefined ? '' : ` Spans, which hold no code, go to ${otlp}.`;
  const cost = caps.cost ? `, a cost of ${caps.cost.most}` : '';
  return `Sending to ${model.name} at ${model.destination}: ${WHAT_IS_SENT}. At most ${grouped(caps.tokens)} tokens${cost} and ${caps.seconds} s.${spans}`;
}
