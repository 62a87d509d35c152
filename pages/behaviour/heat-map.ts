/** A row for each mode and a column for each test. The rows are also the list in which a mode is chosen. */
import type { Place } from '../../server/src/model/answer';
import type { Mode } from '../../server/src/model/modes';
import { element } from '../common/dom';
import { colorOf } from '../common/theme';
import { arranged, type Order, type PlottedTest, testBetween } from './columns';
import { counted, percent } from './words';

const HINT = 'Up and Down choose a mode, Left and Right a test. Enter or a double click opens the test.';

interface HeatMapActions {
  choose: (at: number) => void;
  open: (place: Place) => void;
}

export class HeatMap {
  readonly element: HTMLElement;
  private readonly bands = element('div', { class: 'bands', 'aria-hidden': 'true' });
  private readonly readout = element('p', { class: 'readout', 'aria-live': 'polite' }, HINT);
  private readonly marker = element('span', { class: 'marker', hidden: '' });
  private readonly rows: { row: HTMLElement; strip: HTMLCanvasElement }[];
  private tests: PlottedTest[] = [];
  private selected = 0;
  private cursor?: number;

  constructor(
    modes: readonly Mode[],
    private readonly all: readonly PlottedTest[],
    private readonly actions: HeatMapActions,
  ) {
    this.rows = modes.map((mode, at) => this.rowOf(mode, at));
    const list = element(
      'div',
      { role: 'listbox', 'aria-label': 'Modes' },
      ...this.rows.map(({ row }) => row),
    );
    list.addEventListener('keydown', (event) => this.press(event));
    list.addEventListener('mouseleave', () => this.describe(this.selected, this.cursor));
    this.element = element('div', { class: 'heat-map' }, this.bands, list, this.readout);
  }

  get hasFocus(): boolean {
    return this.element.contains(document.activeElement);
  }

  arrange(order: Order): void {
    const { tests, bands } = arranged(this.all, order);
    this.tests = tests;
    this.bands.replaceChildren(
      ...bands.map(({ title, brief, from, to }) => {
        const name = element('span', {}, brief);
        const band = element('span', { title: `${title}: ${counted(to - from, 'test')}` }, name);
        band.style.width = `${(100 * (to - from)) / tests.length}%`;
        return band;
      }),
    );
    this.point(undefined);
    this.draw();
  }

  select(chosen: number, takeFocus = this.hasFocus): void {
    this.selected = chosen;
    for (const [at, { row }] of this.rows.entries()) {
      row.setAttribute('aria-selected', String(at === chosen));
      row.tabIndex = at === chosen ? 0 : -1;
    }
    if (takeFocus) this.rows[chosen]?.row.focus();
    this.point(this.cursor);
  }

  /** Each row has its own scale, or the first modes would leave the others blank. */
  draw(): void {
    const { tests } = this;
    const [towards, against] = [colorOf('--orange'), colorOf('--blue')];
    const width = Math.max(1, Math.round(this.bands.clientWidth * devicePixelRatio));
    for (const [mode, { strip }] of this.rows.entries()) {
      Object.assign(strip, { width, height: 1 });
      const canvas = strip.getContext('2d');
      const highest = tests.reduce((most, { scores }) => Math.max(most, Math.abs(scores[mode] ?? 0)), 1e-9);
      for (let x = 0; x < width && canvas; x++) {
        const score = tests[testBetween(tests, mode, x / width, (x + 1) / width)]?.scores[mode] ?? 0;
        canvas.globalAlpha = Math.abs(score) / highest;
        canvas.fillStyle = score > 0 ? towards : against;
        canvas.fillRect(x, 0, 1, 1);
      }
    }
  }

  private rowOf({ number, label, energy }: Mode, at: number) {
    const strip = element('canvas', { 'aria-hidden': 'true' });
    const row = element(
      'div',
      { role: 'option', 'aria-label': `Mode ${number}, ${label}, ${percent(energy)} of the energy` },
      element('span', { class: 'number' }, String(number)),
      element('span', { class: 'label', title: label }, label),
      element('span', { class: 'energy' }, percent(energy)),
      element('span', { class: 'strip' }, strip),
    );
    const under = ({ offsetX }: MouseEvent) =>
      testBetween(this.tests, at, offsetX / strip.clientWidth, (offsetX + 1) / strip.clientWidth);
    row.addEventListener('click', (event) => {
      this.cursor = event.target === strip ? under(event) : undefined;
      this.actions.choose(at);
    });
    strip.addEventListener('mousemove', (event) => this.describe(at, under(event)));
    strip.addEventListener('dblclick', () => this.openTest());
    return { row, strip };
  }

  private press(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const within = (at: number, length: number) => Math.max(0, Math.min(length - 1, at));
    const choose = (at: number) => this.actions.choose(within(at, this.rows.length));
    const stride = event.shiftKey ? Math.ceil(this.tests.length / 50) : 1;
    // The first step lands on the mode's strongest test.
    const move = (by: number) =>
      this.point(
        this.cursor === undefined
          ? testBetween(this.tests, this.selected, 0, 1)
          : within(this.cursor + by * stride, this.tests.length),
      );
    const act = new Map([
      ['ArrowUp', () => choose(this.selected - 1)],
      ['ArrowDown', () => choose(this.selected + 1)],
      ['Home', () => choose(0)],
      ['End', () => choose(Infinity)],
      ['ArrowLeft', () => move(-1)],
      ['ArrowRight', () => move(1)],
      ['Escape', () => this.point(undefined)],
      ['Enter', () => this.openTest()],
    ]).get(event.key);
    if (act) event.preventDefault();
    act?.();
  }

  private point(at: number | undefined): void {
    this.cursor = at;
    this.marker.hidden = at === undefined;
    this.marker.style.left = `${(100 * (at ?? 0)) / this.tests.length}%`;
    this.marker.style.width = `${100 / this.tests.length}%`;
    this.rows[this.selected]?.strip.after(this.marker);
    this.describe(this.selected, at);
  }

  private describe(mode: number, at = -1): void {
    const test = this.tests[at];
    const score = ` scores ${(test?.scores[mode] ?? 0).toFixed(2)} on mode ${mode + 1}`;
    this.readout.replaceChildren(...(test ? [element('code', {}, test.id), score] : [HINT]));
  }

  private openTest(): void {
    const place = this.tests[this.cursor ?? -1]?.place;
    if (place) this.actions.open(place);
  }
}
