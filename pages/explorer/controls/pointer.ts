import type { Dot } from '../layout/scene';

const DRAG_PIXELS = 5;
/** A pointer that only passes over a node does not light it. */
const HOVER_MS = 90;

/** Tells clicks from drags, which the graph library takes to pan. Either may be on no node. */
export function watchPointer(
  area: HTMLElement,
  dotAt: (target: EventTarget | null) => Dot | undefined,
  on: Record<'click' | 'hover', (dot: Dot | undefined) => void>,
): void {
  let pressed: PointerEvent | undefined;
  let hovered: Dot | undefined;
  let waiting = 0;
  area.addEventListener(
    'pointerdown',
    (event) => (pressed = event.isPrimary && event.button === 0 ? event : undefined),
  );
  // The library keeps a touch from becoming a click.
  area.addEventListener('pointerup', ({ x, y, target }) => {
    clearTimeout(waiting);
    if (pressed && Math.hypot(x - pressed.x, y - pressed.y) <= DRAG_PIXELS) on.click(dotAt(target));
    pressed = undefined;
  });
  // A screen reader's click comes without a press.
  area.addEventListener('click', ({ detail, target }) => {
    if (detail === 0) on.click(dotAt(target));
  });
  for (const type of ['pointermove', 'pointerleave'] as const) {
    area.addEventListener(type, ({ target, buttons }) => {
      const dot = dotAt(target);
      if (dot === hovered || buttons) return;
      hovered = dot;
      clearTimeout(waiting);
      waiting = setTimeout(() => on.hover(dot), HOVER_MS);
    });
  }
}
