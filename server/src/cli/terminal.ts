import { grouped } from '../analysis/words';
import type { Progress } from '../model/session';
import type { Paint, Tone } from '../operations/text/view';

interface Stream {
  isTTY?: boolean;
  hasColors?(): boolean;
  write(text: string): unknown;
}

const STYLES: Record<Tone, string> = { strong: '\x1b[1m', faint: '\x1b[2m', doubtful: '\x1b[33m' };
const RESET = '\x1b[0m';
const CLEAR_LINE = '\r\x1b[K';

/** `hasColors` honours NO_COLOR and a dumb terminal. */
export function paintFor(stream: Stream): Paint | undefined {
  return stream.isTTY && stream.hasColors?.() ? ({ tone, text }) => STYLES[tone] + text + RESET : undefined;
}

const PHASES: Record<Progress['phase'], string> = {
  idle: '',
  scanning: 'Looking for files',
  parsing: 'Parsing',
  linking: 'Linking',
  asking: 'Asking language servers',
  analysing: 'Analysing',
  consulting: 'Asking the model',
  downloading: 'Downloading the model',
  embedding: 'Embedding summaries',
};
const REDRAW_MS = 100;

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

/** One line that rewrites itself, on a terminal only. */
export class ProgressLine {
  private drawn: { phase: Progress['phase']; at: number } | undefined;
  private ended = false;

  constructor(private readonly stream: Stream) {}

  show({ phase, done, total }: Progress): void {
    if (!this.stream.isTTY || this.ended) return;
    const at = performance.now();
    if (this.drawn?.phase === phase && at - this.drawn.at < REDRAW_MS) return;
    this.drawn = { phase, at };
    const amount = phase === 'downloading' ? megabytes : grouped;
    const counts = phase !== 'idle' && total > 0 ? ` ${amount(done)} of ${amount(total)}` : '';
    this.stream.write(CLEAR_LINE + PHASES[phase] + counts);
  }

  end(): void {
    this.ended = true;
    if (this.drawn) this.stream.write(CLEAR_LINE);
  }
}
