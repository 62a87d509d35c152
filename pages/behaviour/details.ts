/** One mode as a feature: its code, its tests and its files. */
import type { Page, Place } from '../../server/src/model/answer';
import type { Feature, Mode } from '../../server/src/model/modes';
import { element } from '../common/dom';
import { counted, grouped, percent } from './words';

const AT_FIRST = 6;

interface Member {
  name: string;
  note: string;
  weight: number;
  place?: Place | undefined;
}

type Open = (place: Place) => void;

const noteOf = (place?: Place) =>
  place ? `${place.file.split('/').at(-1) ?? ''}:${place.line}` : 'not in the index';

function memberRow({ name, note, weight, place }: Member, heaviest: number, open: Open): HTMLElement {
  const bar = element('span');
  bar.style.width = `${(100 * weight) / (heaviest || 1)}%`;
  const parts = [
    element('span', { class: 'weight', 'aria-hidden': 'true' }, bar),
    element('code', {}, name),
    element('span', { class: 'note' }, note),
  ];
  const title = place ? `${name}\n${place.file}:${place.line}` : name;
  const row = element(place ? 'button' : 'span', { class: 'member', title }, ...parts);
  if (place) row.addEventListener('click', () => open(place));
  return element('li', {}, row);
}

function listOf<T>(
  noun: string,
  page: Page<T>,
  present: (item: T) => Member,
  mode: Mode,
  open: Open,
): Node[] {
  if (page.total === 0) return [];
  const members = page.items.map(present);
  const rows = members.map((member) => memberRow(member, members[0]?.weight ?? 1, open));
  const list = element('ul', { 'aria-label': `${noun}s` }, ...rows.slice(0, AT_FIRST));
  const command = element('code', {}, `callscope modes --mode ${mode.number} --limit ${page.total}`);
  const rest = element('p', { class: 'note' }, `${grouped(page.total - page.shown)} more: `, command);
  const more = element('button', { class: 'link' }, `Show ${grouped(rows.length - AT_FIRST)} more`);
  more.addEventListener('click', () => {
    list.append(...rows.slice(AT_FIRST));
    more.replaceWith(page.truncated ? rest : '');
    rows[AT_FIRST]?.querySelector('button')?.focus();
  });
  return [element('h4', {}, counted(page.total, noun)), list, ...(rows.length > AT_FIRST ? [more] : [])];
}

function featureOf({ symbols, tests, files }: Feature, mode: Mode, open: Open): Node[] {
  const asFunction = (it: (typeof symbols.items)[number]): Member => {
    const place = 'file' in it ? it : undefined;
    return { name: it.qualifiedName, note: noteOf(place), weight: it.loading, place };
  };
  const asTest = ({ id, symbol, score }: (typeof tests.items)[number]): Member => ({
    name: symbol && symbol.kind !== 'module' ? symbol.qualifiedName : id,
    note: noteOf(symbol),
    weight: score,
    place: symbol,
  });
  const asFile = ({ root, file, share }: (typeof files.items)[number]): Member => ({
    name: file,
    note: percent(share),
    weight: share,
    place: symbols.items.some((it) => 'file' in it && it.file === file)
      ? { root, file, line: 1, column: 1 }
      : undefined,
  });
  return [
    ...listOf('function', symbols, asFunction, mode, open),
    ...listOf('test', tests, asTest, mode, open),
    ...listOf('file', files, asFile, mode, open),
  ];
}

export function detailsOf(mode: Mode, open: Open): Node[] {
  const { number, label, energy, cumulative, opposite, tied } = mode;
  const facts = [
    `Mode ${number}`,
    `${percent(energy)} of the energy`,
    ...(number > 1 ? [`${percent(cumulative)} so far`] : []),
    ...(tied ? ['tied with another'] : []),
  ];
  const end = (kind: string, feature: Feature, ...heading: Node[]) =>
    element('section', { class: kind }, ...heading, ...featureOf(feature, mode, open));
  const against = element('span', { class: 'note' }, 'against ');
  return [
    end('towards', mode, element('h2', {}, label), element('p', { class: 'note' }, facts.join(' · '))),
    ...(opposite ? [end('against', opposite, element('h3', {}, against, opposite.label))] : []),
  ];
}
