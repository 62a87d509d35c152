/** The nodes' labels. They are elements and not pixels, so they are sharp, and a screen reader finds a tree. */
import { element } from '../../common/dom';
import { levelOf, type Area, type Dot, type Measure, type Point } from '../layout/scene';
import { placeText } from '../words';

export class Labels {
  readonly layer = element('div', { class: 'labels', role: 'none' });
  private readonly captions = element('div', { 'aria-hidden': 'true' });
  private readonly byId = new Map<string, HTMLElement>();
  private readonly dots = new WeakMap<Element, Dot>();
  private made = 0;

  measurer(): Measure {
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    const { fontSize, fontFamily } = getComputedStyle(this.layer);
    if (context) context.font = `${fontSize} ${fontFamily}`;
    return (text) => context?.measureText(text).width ?? text.length * 8;
  }

  of(id: string | undefined): HTMLElement | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  dotAt(target: EventTarget | null): Dot | undefined {
    const label = target instanceof Element && target.closest('.node');
    return label ? this.dots.get(label) : undefined;
  }

  set(dots: readonly Dot[], areas: readonly Area[]): void {
    const earlier = new Map(this.byId);
    this.byId.clear();

    for (const dot of dots) {
      const label = earlier.get(dot.id) ?? element('div', { role: 'treeitem', id: `node-${this.made++}` });
      label.className = `node ${dot.hop === 0 ? 'centre' : dot.shape}`;
      label.ariaLabel = dot.spoken;
      label.ariaLevel = `${levelOf(dot) + 1}`;
      label.ariaExpanded = dot.isOpen?.toString() ?? null;
      label.title = dot.members ? dot.spoken : `${dot.item.title}\n${placeText(dot.item)}`;
      label.style.setProperty('--size', `${dot.size}px`);
      const note = dot.note ? [element('small', {}, dot.note)] : [];
      label.replaceChildren(element('span', {}, element('bdi', {}, dot.label), ...note));
      this.byId.set(dot.id, label);
      this.dots.set(label, dot);
    }
    this.captions.replaceChildren(
      ...areas.flatMap(({ caption }) => {
        if (!caption) return [];
        const made = element('div', { class: 'caption' }, caption.text);
        place(made, caption);
        return made;
      }),
    );
    this.layer.replaceChildren(this.captions, ...this.byId.values());
  }
}

export function place(label: HTMLElement, { x, y }: Point): void {
  label.style.left = `${x}px`;
  label.style.top = `${y}px`;
}
