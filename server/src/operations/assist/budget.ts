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

/** Code runs at three to four bytes a token, so this errs towards stopping early. */
const BYTES_A_TOKEN = 2.5;
const PRICED_TOKENS = 1_000_000;

export const estimatedTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_A_TOKEN);

export const estimatedInput = ({ messages }: ChatRequest): number =>
  messages.reduce((sum, { content }) => sum + estimatedTokens(content), 0);

/** Holds a run to its caps on tokens and cost. A request is not sent unless its longest reply would fit. */
export class Budget {
  readonly spent: Tokens = { input: 0, output: 0 };

  constructor(private readonly caps: Caps) {}

  get cost(): number | undefined {
    return this.costOf(this.spent);
  }

  allow(request: ChatRequest): void {
    const worst = {
      input: this.spent.input + estimatedInput(request),
      output: this.spent.output + request.maxTokens,
    };
    const { tokens, cost } = this.caps;
    if (worst.input + worst.output > tokens)
      throw new Fallback('capped', `the next request could have passed the cap of ${grouped(tokens)} tokens`);
    if (cost && (this.costOf(worst) ?? 0) > cost.most)
      throw new Fallback('capped', `the next request could have passed the cap of ${cost.most} on cost`);
  }

  charge({ input, output }: Tokens): void {
    this.spent.input += input;
    this.spent.output += output;
  }

  private costOf({ input, output }: Tokens): number | undefined {
    const { cost } = this.caps;
    return cost && (input * cost.input + output * cost.output) / PRICED_TOKENS;
  }
}
