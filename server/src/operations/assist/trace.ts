import type { TraceSpan } from '../../model/assist';
import { inert } from '../text/view';
import { Fallback, TooLong } from './budget';

/** What a run did: in full as text for people, and as spans, which hold no code and no names from it. */
export class Trace {
  readonly spans: TraceSpan[] = [];
  private open: number | undefined;

  constructor(private readonly write: (text: string) => void) {}

  /** Steps run one at a time, so the last that was opened is around the next. */
  async step<T>(name: string, work: (attributes: TraceSpan['attributes']) => Promise<T>): Promise<T> {
    const span: TraceSpan = { name, parent: this.open, start: Date.now(), end: 0, attributes: {} };
    this.open = this.spans.push(span) - 1;
    this.write(`\n== ${inert(name)}`);
    try {
      return await work(span.attributes);
    } catch (error) {
      span.failure =
        error instanceof Fallback ? error.outcome : error instanceof TooLong ? 'too long' : 'stopped';
      throw error;
    } finally {
      span.end = Date.now();
      this.open = span.parent;
    }
  }

  note(label: string, text = ''): void {
    const lines = text === '' ? [] : text.split('\n').map((line) => `    ${inert(line)}`);
    this.write([inert(label), ...lines].join('\n'));
  }
}
