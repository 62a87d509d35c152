import { grouped } from '../../analysis/words';
import type { AssistSummary, Caps, ChatRequest, Tokens } from '../../model/assist';

/** Why a run gives way to the plain review. Its message is a clause. */
export class Fallback extends Error {
  constructor(
    readonly outcome: Exclude<AssistSummary['outcome'], 'finished'>,
    message: string,
  ) {
    super(message);
  }
}

/** A request that does not fit the model's context window. A smaller one may. */
export class TooLong extends Error {}

/** Code runs at three to four bytes a token, so this errs towards stopping early. */
const BYTES_A_TOKEN = 2.5;
const PRICED_TOKENS = 1_000_000;

const estimatedTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_A_TOKEN);

const estimatedInput = ({ messages }: ChatRequest): number =>
  messages.reduce((sum, { content }) => sum + estimatedTokens(content), 0);

/** Holds a run to its caps on tokens and cost. A request is not sent unless its longest reply would fit. */
export class Budget {
  readonly spent: Tokens = { input: 0, output: 0 };
  isEstimated = false;
  /** The most by which the model's count of a request has exceeded our estimate. */
  private error = 1;

  constructor(private readonly caps: Caps) {}

  get cost(): number | undefined {
    return this.costOf(this.spent);
  }

  allow(request: ChatRequest): void {
    const input = this.spent.input + estimatedInput(request) * this.error;
    const cap = this.capPassedBy({ input, output: this.spent.output + request.maxTokens });
    if (cap)
      throw new Fallback('capped', `the next request, with room for its reply, could have passed ${cap}`);
  }

  /** Returns what was charged. */
  charge(request: ChatRequest, reply: { text: string; tokens?: Tokens }): Tokens {
    const estimate = { input: estimatedInput(request), output: estimatedTokens(reply.text) };
    const tokens = reply.tokens ?? estimate;
    this.isEstimated ||= !reply.tokens;
    this.error = Math.max(this.error, tokens.input / estimate.input);
    this.spent.input += tokens.input;
    this.spent.output += tokens.output;
    return tokens;
  }

  /** A model can count more than was allowed for, and only says so afterwards. */
  audit(): void {
    const cap = this.capPassedBy(this.spent);
    if (cap) throw new Fallback('capped', `it counted more tokens than expected, and so passed ${cap}`);
  }

  private capPassedBy(amount: Tokens): string | undefined {
    const { tokens, cost } = this.caps;
    if (amount.input + amount.output > tokens) return `the cap of ${grouped(tokens)} tokens`;
    return cost && (this.costOf(amount) ?? 0) > cost.most ? `the cap of ${cost.most} on cost` : undefined;
  }

  private costOf({ input, output }: Tokens): number | undefined {
    const { cost } = this.caps;
    return cost && (input * cost.input + output * cost.output) / PRICED_TOKENS;
  }
}
