/** The Test Behaviour page. */
import type { Answer, Doubt, Place } from '../../server/src/model/answer';
import { NO_COVERAGE } from '../../server/src/model/coverage';
import type { ModesResult } from '../../server/src/model/modes';
import { type FromBehaviour, TO_BEHAVIOUR, type ToBehaviour } from '../../server/src/model/pages/behaviour';
import { element } from '../common/dom';
import { connect } from '../common/host';
import { onThemeChange } from '../common/theme';
import '../common/theme.css';
import type { Order } from './columns';
import { detailsOf } from './details';
import { HeatMap } from './heat-map';
import { Spectrum } from './spectrum';
import './style.css';
import './charts.css';
import './details.css';
import { counted, grouped } from './words';

/** The page shows these in its own way. */
const SHOWN_OTHERWISE = ['truncated', 'tied-modes'];

const main = document.body.appendChild(element('main'));
const notes = element('div', { class: 'doubts' });
/** What the reader chose outlives a new answer. */
const chosen: { mode: number; order: Order } = { mode: 0, order: 'mode' };
let charts: { spectrum: Spectrum; heatMap: HeatMap } | undefined;
let lastShown = '';

const host = connect<ToBehaviour, FromBehaviour>(TO_BEHAVIOUR, (message) => {
  if (message.type === 'answer') showAnswer(message.answer);
  else showNotice('The modes could not be worked out', message.reason);
});

const open = (place: Place) => host?.open(place);

function button(text: string, message: FromBehaviour): HTMLElement {
  const made = element('button', { id: message.type }, text);
  made.addEventListener('click', () => host?.send(message));
  return made;
}

function showNotice(title: string, text: string, ...more: Node[]): void {
  [charts, lastShown] = [undefined, ''];
  const notice = [element('h1', {}, title), element('p', {}, text), ...more];
  main.replaceChildren(element('div', { class: 'notice', role: 'status' }, ...notice));
}

function showNoCoverage(): void {
  const step = (action: Node, text: string) => element('li', {}, action, element('span', {}, text));
  showNotice(
    'No coverage yet',
    'This page shows the behaviours that your tests tell apart, each with its code and its tests. ' +
      'It needs to know which test ran which function.',
    element(
      'ol',
      {},
      step(
        button('Capture coverage', { type: 'capture' }),
        'Writes a script that runs your tests and records this.',
      ),
      step(
        button('Import coverage', { type: 'import' }),
        'Reads what it recorded, or a capture from your CI.',
      ),
    ),
  );
}

function showDoubts(doubts: readonly Doubt[]): void {
  const shown = doubts.filter(({ code }) => !SHOWN_OTHERWISE.includes(code));
  notes.replaceChildren(...shown.map(({ message }) => element('p', {}, message)));
}

function orderPicker(heatMap: HeatMap): HTMLElement {
  const picker = element(
    'select',
    { id: 'order' },
    element('option', { value: 'mode' }, 'strongest mode'),
    element('option', { value: 'file' }, 'file'),
  );
  picker.value = chosen.order;
  picker.addEventListener('change', () => heatMap.arrange((chosen.order = picker.value as Order)));
  return element('label', {}, 'Group by ', picker);
}

const key = (kind: string, text: string) => element('span', { class: `key ${kind}` }, text);

const titled = (title: string, ...beside: Node[]) =>
  element('div', { class: 'titled' }, element('h2', {}, title), ...beside);

function headerOf({ dimensionality, exact, matrix }: ModesResult): HTMLElement {
  const figure = element('strong', {}, `${exact ? '' : 'at least '}${counted(dimensionality, 'mode')}`);
  const size = `${counted(matrix.tests, 'test')} run ${counted(matrix.functions, 'function')}. It takes `;
  const summary = element('p', { class: 'summary' }, size, figure, ' to hold 90% of how they differ.');
  return element('header', {}, element('h1', {}, 'Test Behaviour'), summary, notes);
}

function showModes(result: ModesResult): void {
  const { items, total, shown } = result.modes;
  const [focused, wasInMap] = [document.activeElement?.id ?? '', charts?.heatMap.hasFocus ?? false];
  const details = element('aside', { 'aria-label': 'The chosen mode' });
  const choose = (at: number, takeFocus?: boolean) => {
    const mode = items[(chosen.mode = at)];
    spectrum.select(at);
    heatMap.select(at, takeFocus);
    details.replaceChildren(...(mode ? detailsOf(mode, open) : []));
    details.scrollTop = 0;
  };
  const spectrum = new Spectrum(result, choose);
  const heatMap = new HeatMap(items, result.plot?.tests ?? [], { choose, open });
  const count = element('span', { class: 'note' }, `${grouped(shown)} of ${counted(total, 'mode')}`);
  const plots = element(
    'div',
    { class: 'plots' },
    titled('Energy spectrum', key('each', 'each mode'), key('sum', 'running sum')),
    spectrum.element,
    titled(
      'Tests × modes',
      key('towards', 'runs its code'),
      key('against', 'other end'),
      orderPicker(heatMap),
    ),
    heatMap.element,
    ...(shown < total
      ? [element('p', { class: 'more' }, button('Show more modes', { type: 'more' }), count)]
      : []),
  );
  main.replaceChildren(headerOf(result), element('div', { class: 'panes' }, plots, details));
  charts = { spectrum, heatMap };
  heatMap.arrange(chosen.order);
  choose(chosen.mode < shown ? chosen.mode : 0, wasInMap);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

function showAnswer({ result, doubts }: Answer<ModesResult>): void {
  showDoubts(doubts);
  // Every save brings an answer, and few of them change the picture.
  const text = JSON.stringify(result ?? doubts);
  if (text === lastShown) return;
  if (result?.modes.shown) showModes(result);
  else if (doubts.some(({ code }) => code === NO_COVERAGE.code)) showNoCoverage();
  else showNotice('No modes to show', '', notes);
  lastShown = text;
}

function redraw(): void {
  charts?.spectrum.draw();
  charts?.heatMap.draw();
}

showNotice('Working out the modes…', 'A large suite can take a minute. Closing this page stops the work.');
onThemeChange(redraw);
new ResizeObserver(() => requestAnimationFrame(redraw)).observe(main);
