/** How the rows of an impact look and sound. */
import type { Item } from '../data/atlas';
import { count, familyOf, grouped, percent } from '../words';
import type { Group } from './groups';
import type { Dot } from './scene';

type Look = Pick<Dot, 'id' | 'item' | 'members' | 'hop' | 'family' | 'shape' | 'label' | 'note' | 'spoken'>;

const segmentsOf = ({ path }: Item) => path.replace(/\/$/, '').split('/');

/** Two segments tell `utils/index.ts` from any other. */
const nameOf = (item: Item) => (item.isSymbol ? item.title : segmentsOf(item).slice(-2).join('/'));

function lookOf(item: Item, hop: number) {
  const shape = item.isSymbol ? ('round' as const) : ('square' as const);
  return { id: `${hop}\0${item.key}`, item, hop, shape, family: familyOf(item), note: '' };
}

export function subjectLook(item: Item): Look {
  return { ...lookOf(item, 0), label: item.title, spoken: `${item.title}, ${item.kind}, the subject` };
}

/** The last part of the item's path that its namesakes do not all share. */
function difference(item: Item, namesakes: readonly Item[]): string {
  const others = namesakes.map((other) => segmentsOf(other).reverse());
  const isShared = (segment: string, at: number) => others.every((other) => other[at] === segment);
  const own = segmentsOf(item).reverse();
  const isOwn = (segment: string, at: number) => others.every((other) => other[at] !== segment);
  return own.find(isOwn) ?? own.find((segment, at) => !isShared(segment, at)) ?? '';
}

/** `beside` are the rows of the same list. */
export function rowLook(group: Group, beside: readonly Group[], parent: Dot | undefined): Look {
  const { item, members, isRest = false } = group;
  const [first] = members;
  const look = lookOf(item, first?.hop ?? 0);
  const away = `${count(look.hop, 'hop')} away`;
  if (first && members.length === 1) {
    const doubt = first.certain ? '' : percent(first.confidence);
    const namesakes = beside
      .map((other) => other.item)
      .filter((it) => it !== item && it.title === item.title);
    return {
      ...look,
      label: nameOf(item),
      note: [namesakes.length > 0 && difference(item, namesakes), doubt].filter(Boolean).join(' · '),
      spoken: `${item.title}, ${item.kind}, ${away}, ${doubt ? `${doubt} sure` : 'certain'}, through ${first.via.title}`,
    };
  }
  const areTests = members.every((member) => member.item.inTest);

  const label = isRest ? 'Others' : areTests && !item.inTest && !parent ? 'Tests' : nameOf(item);
  return {
    ...look,
    id: `${parent?.id ?? look.hop}\0${areTests}\0${isRest}\0${item.key}`,
    members: members.map((member) => member.item),
    family: areTests ? 'test' : look.family,
    label,
    note: grouped(members.length),
    spoken: `${label}, ${count(members.length, 'symbol')}, ${away}`,
  };
}
