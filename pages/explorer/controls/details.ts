/** The side panel: all that is known of the selection, including what the picture leaves out. */
import type { Doubt } from '../../../server/src/model/answer';
import { element } from '../../common/dom';
import type { Item } from '../data/atlas';
import type { Reached } from '../data/impact';
import type { Direction } from '../data/links';
import type { Exploration } from '../exploration';
import type { Dot } from '../layout/scene';
import { count, describeTally, grouped, percent, placeText } from '../words';
import { KEY_HELP } from './keys';
import { mark } from './legend';
import { button } from './toolbar';

export interface Actions {
  locate(item: Item): void;
  /** Without an item, goes back to the map. */
  showImpact(item?: Item): void;
  showHops(hops: number): void;
  linkTo(item: Item, text: string): HTMLElement;
}

const FIRST_ROWS = 8;
const MORE_ROWS = 100;

function section<Each>(title: string, all: readonly Each[], rowOf: (each: Each) => HTMLElement): HTMLElement {
  const list = element('ul', { 'aria-label': title });
  const extend = (by: number) => {
    const start = list.children.length;
    list.append(...all.slice(start, start + by).map((each) => element('li', {}, rowOf(each))));
    more.textContent = `${grouped(all.length - list.children.length)} more`;
    more.hidden = list.children.length === all.length;
    if (start > 0) list.children[start]?.querySelector('button')?.focus();
  };
  const more = button('', () => extend(MORE_ROWS));
  more.className = 'row more';
  extend(all.length <= FIRST_ROWS + 2 ? all.length : FIRST_ROWS);
  return element(
    'section',
    {},
    element('h3', {}, title, element('small', {}, grouped(all.length))),
    list,
    more,
  );
}

function row(item: Item, note: string, detail: string, actions: Actions): HTMLElement {
  const made = button('', () => actions.locate(item), `${item.title}, ${detail}`);
  made.className = 'row';
  made.append(mark(item), element('bdi', {}, item.title), element('small', {}, note));
  return made;
}

function heading(item: Item, over: string, actions: Actions): HTMLElement[] {
  const place = placeText(item);
  return [
    element('p', { class: 'kind' }, mark(item), over),
    element('h2', {}, element('bdi', {}, item.isSymbol ? item.title : item.name)),
    element('p', { class: 'place' }, item.place ? actions.linkTo(item, place) : place),
  ];
}

const buttons = (...all: HTMLElement[]) => element('p', { class: 'buttons' }, ...all);

/** A symbol's neighbours are symbols, a file's are files, and a folder's are whatever lies beside its ancestors. */
function neighbours(item: Item, direction: Direction, { links, filter }: Exploration, actions: Actions) {
  const groupOf = (other: Item) => {
    if (item.isSymbol) return other;
    const isPeer = ({ kind, parent }: Item) => (item.kind === 'file' ? kind === 'file' : parent?.holds(item));
    return [other, ...other.ancestors()].find(isPeer);
  };
  const tallies = [...links.tally(item, direction, filter, groupOf)];
  tallies.sort(
    ([a, ofA], [b, ofB]) =>
      Number(a.inTest) - Number(b.inTest) || ofB.certain - ofA.certain || ofB.weight - ofA.weight,
  );
  const made = section(direction === 'users' ? 'Used by' : 'Uses', tallies, ([other, tally]) => {
    const amount = item.isSymbol ? '' : grouped(tally.certain);
    return row(
      other,
      tally.certain ? amount : `${percent(tally.confidence)} sure`,
      describeTally(tally),
      actions,
    );
  });
  made.className = direction;
  return made;
}

function reachedRow({ item, certain, confidence, hop }: Reached, actions: Actions): HTMLElement {
  const note = certain ? '' : percent(confidence);
  return row(item, note, `${count(hop, 'hop')} away, ${certain ? 'certain' : `${note} sure`}`, actions);
}

function hopBars(reached: readonly Reached[], shown: number, actions: Actions): HTMLElement {
  const sizes = Array.from({ length: reached.at(-1)?.hop ?? 0 }, (_, at) => {
    const ring = reached.filter(({ hop }) => hop === at + 1);
    return { hop: at + 1, all: ring.length, certain: ring.filter(({ certain }) => certain).length };
  });
  const most = Math.max(...sizes.map(({ all }) => all));
  const bars = sizes.map(({ hop, all, certain }) => {
    const made = button(
      '',
      () => actions.showHops(hop),
      `Hop ${hop}: ${count(all, 'symbol')}, ${grouped(certain)} certain`,
    );
    const bar = element('span', { class: 'bar' }, element('i'), element('i'));
    bar.style.gridTemplateColumns = `${certain}fr ${all - certain}fr ${most - all}fr`;
    made.className = 'row hop';
    made.ariaPressed = `${hop <= shown}`;
    made.append(element('span', {}, `${hop}`), bar, element('small', {}, grouped(all)));
    return made;
  });
  return element('section', {}, element('h3', {}, 'By hop'), ...bars);
}

function impactDetails(subject: Item, dot: Dot | undefined, exploration: Exploration, actions: Actions) {
  const { reached, filter, impact } = exploration;
  if (dot?.members) {
    const members = new Set(dot.members);
    const own = reached.filter(({ item }) => members.has(item));
    return [
      ...heading(dot.item, `${count(dot.hop ?? 0, 'hop')} away, inside`, actions),
      section('Affected', own, (each) => reachedRow(each, actions)),
    ];
  }
  const chain = new Set(reached.filter(({ item }) => item === dot?.item));
  for (const { via } of chain) for (const next of reached) if (next.item === via) chain.add(next);
  const [own, ...nearer] = chain;
  if (own) {
    const belief = own.certain ? 'certain' : `${percent(own.confidence)} sure`;
    return [
      ...heading(own.item, `${count(own.hop, 'hop')} away · ${belief}`, actions),
      buttons(
        button('Show impact', () => actions.showImpact(own.item)),
        button('Show in map', () => actions.locate(own.item)),
      ),
      section('Through', [...nearer, undefined], (each) =>
        each ? reachedRow(each, actions) : row(subject, '', 'the subject', actions),
      ),
    ];
  }
  const tests = reached.filter(({ item }) => item.kind === 'test').length;
  const uncertain = reached.filter(({ certain }) => !certain).length;
  const totals = `${grouped(reached.length - tests)} affected, ${filter.tests ? count(tests, 'test') : 'tests hidden'}`;
  const none = 'Nothing in this workspace is known to depend on it at this confidence.';
  return [
    ...heading(subject, 'Impact of', actions),
    element('p', { class: 'totals' }, reached.length > 0 ? totals : none),
    ...(uncertain > 0
      ? [element('p', { class: 'muted' }, `${grouped(uncertain)} of these rest on a guess.`)]
      : []),
    buttons(button('Show in map', () => actions.locate(subject))),
    ...(reached.length > 0 ? [hopBars(reached, impact?.hops ?? 0, actions)] : []),
  ];
}

function overview({ atlas }: Exploration): HTMLElement[] {
  const { files, names } = atlas.data;
  const keys = KEY_HELP.flatMap(([key, does]) => [
    element('dt', {}, element('kbd', {}, key)),
    element('dd', {}, does),
  ]);
  return [
    element('p', { class: 'kind' }, 'Map of'),
    element('h2', {}, atlas.root.name),
    element(
      'p',
      { class: 'totals' },
      `${count(files.length, 'file')}, ${count(names.length - files.length, 'symbol')}`,
    ),
    element(
      'p',
      { class: 'muted' },
      'Code uses what lies to its right. Click a folder or a file to look inside.',
    ),
    element('section', {}, element('h3', {}, 'Keys'), element('dl', {}, ...keys)),
  ];
}

export function details(dot: Dot | undefined, exploration: Exploration, actions: Actions): HTMLElement[] {
  const { subject, impact } = exploration;
  if (subject) return impactDetails(subject, dot, exploration, actions);
  if (impact && !dot)
    return [element('p', { class: 'totals' }, 'The subject of the impact is no longer in the index.')];
  if (!dot?.item.parent) return overview(exploration);
  const { item } = dot;
  return [
    ...heading(
      item,
      item.kind.replace(/^./, (letter) => letter.toUpperCase()),
      actions,
    ),
    buttons(button('Show impact', () => actions.showImpact(item))),
    neighbours(item, 'users', exploration, actions),
    neighbours(item, 'uses', exploration, actions),
  ];
}

export function doubtList(doubts: readonly Doubt[], floor: number): HTMLElement[] {
  const weak = floor > 0 ? [`Guesses that are less than ${percent(floor)} sure are left out.`] : [];
  const messages = [...weak, ...doubts.map(({ message }) => message)];
  if (messages.length === 0) return [];
  return [
    element('summary', {}, 'What may be missing', element('small', {}, `${messages.length}`)),
    ...messages.map((message) => element('p', {}, message)),
  ];
}
