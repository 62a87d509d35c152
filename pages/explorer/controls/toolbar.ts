import { element } from '../../common/dom';
import type { GraphData } from '../../../server/src/model/pages/explorer';
import type { Filter } from '../data/links';

export function button(text: string, run: () => void, name?: string): HTMLButtonElement {
  const made = element('button', { type: 'button', ...(name && { 'aria-label': name, title: name }) }, text);
  made.addEventListener('click', run);
  return made;
}

/** The confidence slider and the switch for tests. */
export function filterControls({ floor, hasTests }: GraphData, change: (part: Partial<Filter>) => void) {
  const slider = element('input', { type: 'range', min: `${Math.ceil(floor * 100)}`, max: '100' });
  const reading = element('span', { class: 'reading', 'aria-hidden': 'true' });
  const tests = element('input', { type: 'checkbox' });
  tests.disabled = !hasTests;
  let frame = 0;
  slider.addEventListener('input', () => {
    const minConfidence = slider.valueAsNumber / 100;
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => change({ minConfidence }));
  });
  tests.addEventListener('change', () => change({ tests: tests.checked }));
  return {
    parts: [
      element('label', { title: 'Hide guesses that are less sure than this' }, 'Confidence', slider, reading),
      element('label', {}, tests, 'Tests'),
    ],
    show({ minConfidence, tests: withTests }: Filter): void {
      const percent = Math.round(minConfidence * 100);
      slider.value = `${percent}`;
      slider.ariaValueText = reading.textContent = minConfidence < 1 ? `≥ ${percent}%` : 'certain';
      tests.checked = withTests;
    },
  };
}

/** For a page outside an editor, which starts as the system is. */
export function themeButton(): HTMLElement {
  const { dataset } = document.documentElement;
  const isDark = () =>
    dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  return button('◐', () => (dataset.theme = isDark() ? 'light' : 'dark'), 'Switch between light and dark');
}
