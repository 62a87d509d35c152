/** Puts questions to the model: within the caps, from checkpoints where it can, and into the trace. */
import { shortened } from '../../analysis/words';
import type { ChatMessage, ChatModel, ChatReply, ChatRequest } from '../../model/assist';
import { messageOf } from '../failure';
import { type Budget, Fallback, TooLong } from './budget';
import type { Lookup, Prompt } from './prompts';
import type { RunFolder } from './run-folder';
import type { Trace } from './trace';

/** Room for a model that reasons before it replies. */
const REPLY_TOKENS = 4000;
const MOST_LOOKUP_TURNS = 3;
const MOST_LOOKUPS = 3;
const ANSWER_NOW = 'Give your whole answer now, with no lookups.';

/** A model may put its JSON in a fence, or after its thoughts. */
function replyIn<Reply>(text: string, { reply }: Prompt<Reply>): { reply: Reply } | { fault: string } {
  const spoken = text.replace(/^\s*<think>[^]*?<\/think>/, '');
  let json: unknown;
  try {
    json = JSON.parse(spoken.slice(spoken.indexOf('{'), spoken.lastIndexOf('}') + 1));
  } catch {
    return { fault: 'it is not one JSON object' };
  }
  const { data, error } = reply.safeParse(json);
  if (!error) return { reply: data };
  return { fault: `its "${error.issues[0]?.path.join('.')}" is missing or wrong` };
}

export class Asker {
  requests = 0;
  resumed = 0;
  /** The steps that got a reply, in this run or the one that it resumes. */
  answered = 0;
  private readonly traced = new Set<string>();

  constructor(
    private readonly model: ChatModel,
    private readonly run: {
      budget: Budget;
      folder: RunFolder;
      trace: Trace;
      signal: AbortSignal;
      onRequest(done: number): void;
      /** All that has been quoted so far has now been sent, or had been by an earlier run. */
      onSent(): void;
    },
    private readonly lookUp: (lookup: Lookup) => string,
  ) {}

  /** Each question starts a new conversation. Throws a `Fallback`, or `TooLong`. */
  async ask<Reply extends object>(prompt: Prompt<Reply>, question: string): Promise<Reply> {
    const { trace } = this.run;
    if (!this.traced.has(prompt.name)) trace.note(`Instructions for ${prompt.name}:`, prompt.instructions);
    this.traced.add(prompt.name);
    const opening = (text: string): ChatMessage[] => [
      { role: 'system', content: prompt.instructions },
      { role: 'user', content: text },
    ];
    const messages = opening(question);
    const asked = new Set<string>();
    let reply = await this.replyTo(prompt, messages, prompt.schema);
    for (let turnsLeft = MOST_LOOKUP_TURNS; turnsLeft > 0; turnsLeft--) {
      const { lookups = [] } = reply as { lookups?: Lookup[] };
      if (lookups.length === 0) break;
      const most = asked.size + MOST_LOOKUPS;
      const fresh = lookups.filter(
        (it) => asked.size < most && asked.size < asked.add(JSON.stringify(it)).size,
      );
      const found = fresh.map(this.lookUp);
      // A model that repeats itself would only go on doing so.
      if (fresh.length === 0) turnsLeft = 1;
      const next = turnsLeft === 1 ? ANSWER_NOW : 'Give your whole answer, or look further.';
      messages.push(
        { role: 'assistant', content: JSON.stringify(reply) },
        { role: 'user', content: [...found, next].join('\n\n') },
      );
      try {
        reply = await this.replyTo(prompt, messages, turnsLeft === 1 ? prompt.lastSchema : prompt.schema);
      } catch (error) {
        if (!(error instanceof TooLong)) throw error;
        return this.replyTo(prompt, opening(`${question}\n\n${ANSWER_NOW}`), prompt.lastSchema);
      }
    }
    return reply;
  }

  /** A malformed reply gets one more try. Only a good one is checkpointed, or a resumed run would meet it again. */
  private async replyTo<Reply>(
    prompt: Prompt<Reply>,
    messages: ChatMessage[],
    schema: Prompt<Reply>['schema'],
  ): Promise<Reply> {
    const { budget, folder, trace } = this.run;
    const request = { messages, format: { name: prompt.name, schema }, maxTokens: REPLY_TOKENS };
    const earlier = folder.replyTo(request);
    const known = earlier === undefined ? undefined : replyIn(earlier, prompt);
    if (known && 'reply' in known) {
      this.resumed++;
      this.answered++;
      this.run.onSent();
      trace.note('Asked in an earlier run:', messages.at(-1)?.content);
      trace.note('Its reply:', earlier);
      return known.reply;
    }
    let text = await this.send(request);
    let read = replyIn(text, prompt);
    if ('fault' in read) {
      const again: ChatMessage[] = [
        { role: 'assistant', content: shortened(text, 1000) || '(nothing)' },
        {
          role: 'user',
          content: `That reply cannot be used: ${read.fault}. Reply again, with the JSON object alone.`,
        },
      ];
      text = await this.send({ ...request, messages: [...messages, ...again] });
      read = replyIn(text, prompt);
    }
    if ('fault' in read)
      throw new Fallback(
        'malformed',
        `its reply at the step "${prompt.name}" was malformed twice (${read.fault})`,
      );
    folder.checkpoint(request, text);
    this.answered++;
    budget.audit();
    return read.reply;
  }

  private async send(request: ChatRequest): Promise<string> {
    const { budget, trace, signal } = this.run;
    const { name, destination } = this.model;
    signal.throwIfAborted();
    budget.allow(request);
    return trace.step(`chat ${name}`, async (attributes) => {
      Object.assign(attributes, { 'gen_ai.operation.name': 'chat', 'gen_ai.request.model': name });
      trace.note('Sent:', request.messages.at(-1)?.content);
      this.run.onRequest(this.requests++);
      this.run.onSent();
      const reply = await this.model
        .chat(request, signal)
        .catch((error: unknown): ChatReply => ({ failure: messageOf(error) }));
      signal.throwIfAborted();
      if ('failure' in reply && reply.tooLong) {
        if (reply.tokens) budget.charge(request, { text: '', tokens: reply.tokens });
        trace.note('It does not fit the context window:', reply.failure);
        throw new TooLong(reply.failure);
      }
      if ('failure' in reply)
        throw new Fallback('unreachable', `${destination} failed (${shortened(reply.failure, 200)})`);
      const tokens = budget.charge(request, reply);
      Object.assign(attributes, {
        'gen_ai.usage.input_tokens': tokens.input,
        'gen_ai.usage.output_tokens': tokens.output,
      });
      trace.note(
        `Reply (${reply.tokens ? '' : 'about '}${tokens.input} tokens in, ${tokens.output} out):`,
        reply.text,
      );
      return reply.text;
    });
  }
}
