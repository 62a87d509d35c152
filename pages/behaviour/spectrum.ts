/** A bar for each mode's energy, and a line for their sum on its way to 90%. */
import { HELD_SHARE, type ModesResult } from '../../server/src/model/modes';
import { element } from '../common/dom';
import { counted, grouped, percent } from './words';

const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT] = [150, 10, 130, 42, 40];
const FEWEST_BARS = 20;

function shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

const text = (x: number, y: number, anchor: string, content: string, kind = '') =>
  shape('text', { x, y, 'text-anchor': anchor, class: kind }, content);

export class Spectrum {
  readonly element = element('div', { class: 'spectrum' });
  private readonly energies: number[];
  private selected = 0;

  constructor(
    private readonly result: ModesResult,
    private readonly choose: (at: number) => void,
  ) {
    const bars = Math.max(FEWEST_BARS, result.modes.shown, Math.ceil(1.15 * result.dimensionality));
    this.energies = result.plot?.energies.slice(0, bars) ?? [];
  }

  select(at: number): void {
    this.selected = at;
    this.draw();
  }

  draw(): void {
    const { energies, result } = this;
    const right = Math.max(200, this.element.clientWidth) - RIGHT;
    const step = Math.min(48, (right - LEFT) / energies.length);
    const xOf = (at: number) => LEFT + at * step;
    const yOf = (share: number) => BOTTOM - share * (BOTTOM - TOP);
    const highest = energies[0] ?? 1;
    let sum = 0;
    const sums = energies.map((energy) => (sum += energy));
    const points = sums.map((share, at) => `${xOf(at + 0.5)},${yOf(share)}`);
    const last = result.exact && result.dimensionality <= energies.length ? result.dimensionality : undefined;
    const described = `The first mode holds ${percent(highest)} of the energy, and the first ${grouped(energies.length)} hold ${percent(sum)}.`;

    const chart = shape(
      'svg',
      { width: right + RIGHT, height: HEIGHT, role: 'img', 'aria-label': described },
      ...energies.map((energy, at) => this.bar(at, xOf(at), step, yOf(energy / highest))),
      shape('path', { class: 'axis', d: `M${LEFT},${BOTTOM}H${right}` }),
      shape('path', { class: 'goal', d: `M${LEFT},${yOf(HELD_SHARE)}H${right}` }),
      shape('polyline', { class: 'sum', points: points.join(' ') }),
      text(LEFT - 6, TOP + 4, 'end', percent(highest)),
      text(LEFT - 6, BOTTOM + 3, 'end', '0'),
      text(right + 6, yOf(HELD_SHARE) + 4, 'start', '90%', 'of-sum'),
      text(xOf(0.5), HEIGHT - 5, 'middle', '1'),
    );
    const marked = last ?? energies.length;
    const x = xOf(marked - 0.5);
    if (x > xOf(0.5) + 24) chart.append(text(x, HEIGHT - 5, 'middle', grouped(marked), last ? 'of-sum' : ''));
    if (last) {
      const y = yOf(sums[last - 1] ?? 1);
      chart.append(
        shape('path', { class: 'goal', d: `M${x},${y}V${BOTTOM}` }),
        shape(
          'circle',
          { class: 'reached', cx: x, cy: y, r: 3.5 },
          shape('title', {}, counted(last, 'mode')),
        ),
      );
    }
    this.element.replaceChildren(chart);
  }

  private bar(at: number, x: number, step: number, top: number): Element {
    const mode = this.result.modes.items[at];
    const gap = step > 4 ? Math.min(4, step / 5) : 0;
    const title = `Mode ${at + 1}${mode ? `, ${mode.label}` : ''}: ${percent(this.energies[at] ?? 0)}`;
    const bar = shape(
      'g',
      { class: at === this.selected ? 'bar listed selected' : mode ? 'bar listed' : 'bar' },
      shape('title', {}, title),
      // A low bar would be hard to hit.
      shape('rect', { class: 'reach', x, width: step, y: TOP, height: BOTTOM - TOP }),
      shape('rect', { x: x + gap / 2, width: step - gap, y: top, height: BOTTOM - top }),
    );
    if (mode) bar.addEventListener('click', () => this.choose(at));
    return bar;
  }
}
