/** A model's second look at a change: how it is asked, and what a review says of the run. */

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface ChatRequest {
  messages: ChatMessage[];
  /** What the reply must fit. The messages describe it too, as not every model can be held to a schema. */
  format: { name: string; schema: Record<string, unknown> };
  maxTokens: number;
}

export interface Tokens {
  input: number;
  output: number;
}

/** `tokens` is absent when the model does not count them. `tooLong`: the request does not fit its context window. */
export type ChatReply = ({ text: string } | { failure: string; tooLong?: boolean }) & { tokens?: Tokens };

export interface ChatModel {
  name: string;
  /** Where the requests go, for people. It holds no secret. */
  destination: string;
  chat(request: ChatRequest, signal: AbortSignal): Promise<ChatReply>;
}

export interface Caps {
  tokens: number;
  seconds: number;
  /** Prices are for a million tokens, in the unit of `most`. */
  cost?: { most: number; input: number; output: number };
}

export const DEFAULT_CAPS = { tokens: 200_000, seconds: 600, cost: 1 } as const;

export const WHAT_IS_SENT =
  'the changed functions, their callers, related docs and companion files, and any source or Markdown file that the model asks to read';

export interface AssistSummary {
  model: string;
  destination: string;
  /** With any but `finished`, the review is the plain one. */
  outcome: 'finished' | 'capped' | 'unreachable' | 'malformed';
  /** The workspace paths of the files of which something was sent. */
  files: string[];
  requests: number;
  /** Steps that an interrupted run had done. They count against no cap. */
  resumed: number;
  tokens: Tokens;
  /** The model did not count some of them. */
  estimated?: true;
  /** Only when prices were given. */
  cost?: number;
  seconds: number;
  /** Of the changed definitions that it was `shown`, how many it took to be noticeable, and so explored. */
  definitions: { shown: number; explored: number };
  /** Of those `made`, how many the challenger refuted, and how many had a citation that does not hold. */
  claims: { made: number; refuted: number; unverified: number };
  /** Of calls and documents, in this run. Only what is confirmed is used. */
  learned: { proposed: number; confirmed: number };
  /** The path of a text file with every request and reply. Absent when it could not be written. */
  trace?: string;
}

export interface TraceSpan {
  name: string;
  /** The index of the span around it. */
  parent?: number;
  /** Milliseconds since 1970. */
  start: number;
  end: number;
  attributes: Record<string, string | number | boolean>;
  failure?: string;
}
