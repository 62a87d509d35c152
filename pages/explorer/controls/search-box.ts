import { element } from '../../common/dom';
import type { Item } from '../data/atlas';
import { grouped, placeText } from '../words';
import { mark } from './legend';

const MOST_LISTED = 50;

export function searchBox(find: (query: string) => Item[], choose: (item: Item) => void, leave: () => void) {
  const input = element('input', {
    type: 'search',
    role: 'combobox',
    placeholder: 'Find a symbol or file',
    spellcheck: 'false',
    'aria-label': 'Find a symbol or file',
    'aria-autocomplete': 'list',
    'aria-controls': 'matches',
    'aria-expanded': 'false',
  });
  const list = element('div', { id: 'matches', role: 'listbox', 'aria-label': 'Matches', tabindex: '-1' });
  const total = element('p', { 'aria-live': 'polite' });
  const popup = element('div', { class: 'popup', hidden: '' }, list, total);
  let matches: Item[] = [];
  let active = 0;

  const setOpen = (isOpen: boolean) => {
    popup.hidden = !isOpen;
    input.ariaExpanded = `${isOpen}`;
  };
  const activate = (at: number) => {
    active = (at + matches.length) % matches.length || 0;
    [...list.children].forEach((option, each) => (option.ariaSelected = `${each === active}`));
    list.children[active]?.scrollIntoView({ block: 'nearest' });
    input.setAttribute('aria-activedescendant', list.children[active]?.id ?? '');
  };
  const accept = (item: Item | undefined) => {
    if (!item) return;
    input.value = '';
    leave();
    choose(item);
  };
  const update = () => {
    const found = find(input.value);
    matches = found.slice(0, MOST_LISTED);
    list.replaceChildren(
      ...matches.map((item, at) => {
        const name = element('bdi', {}, item.isSymbol ? item.title : item.name);
        const place = element('small', {}, placeText(item));
        const option = element(
          'div',
          { role: 'option', id: `match-${at}`, class: 'row' },
          mark(item),
          name,
          place,
        );
        option.addEventListener('click', () => accept(item));
        return option;
      }),
    );
    const cut = `Showing ${MOST_LISTED} of ${grouped(found.length)}. Keep typing to narrow it.`;
    total.textContent = found.length > MOST_LISTED ? cut : found.length > 0 ? '' : 'Nothing has such a name.';
    setOpen(input.value.trim() !== '');
    activate(0);
  };

  input.addEventListener('input', update);
  input.addEventListener('focus', update);
  input.addEventListener('blur', () => setOpen(false));
  // A click would otherwise close the list before it lands.
  popup.addEventListener('mousedown', (event) => event.preventDefault());
  input.addEventListener('keydown', (event) => {
    if (event.key === 'ArrowDown') activate(active + 1);
    else if (event.key === 'ArrowUp') activate(active - 1);
    else if (event.key === 'Enter') accept(matches[active]);
    else if (event.key === 'Escape') leave();
    else return;
    event.preventDefault();
  });
  return { box: element('div', { class: 'search' }, input, popup), input };
}
