import { element } from '../../common/dom';
import type { Item } from '../data/atlas';
import { FAMILIES, familyOf } from '../words';

function swatch(family: string, isRound: boolean): HTMLElement {
  const made = element('i', { class: isRound ? 'mark round' : 'mark' });
  made.style.background = `var(--${family})`;
  return made;
}

export const mark = (item: Item): HTMLElement => swatch(familyOf(item), item.isSymbol);

export function legend(): HTMLElement {
  const entry = (sample: HTMLElement, text: string) => element('li', {}, sample, text);
  return element(
    'ul',
    { class: 'legend', 'aria-label': 'Legend' },
    ...Object.entries(FAMILIES).map(([family, name]) =>
      entry(swatch(family, family !== 'folder' && family !== 'file'), name),
    ),
    entry(element('i', { class: 'sizes' }), 'Larger is more used'),
    entry(element('i', { class: 'line' }), 'Certain'),
    entry(element('i', { class: 'line dashed' }), 'Uncertain'),
    entry(element('i', { class: 'line users' }), 'Used by'),
    entry(element('i', { class: 'line uses' }), 'Uses'),
  );
}
