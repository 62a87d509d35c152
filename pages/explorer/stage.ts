/** The picture as the user meets it: the selection, the camera, the pointer. */
import { element } from '../common/dom';
import { fitting, panning, revealing, ZOOM, zooming, type Camera } from './drawing/camera';
import { Canvas } from './drawing/canvas';
import { watchPointer } from './controls/pointer';
import { boundsOf, cellOf, type Dot, type Rect, type Scene } from './layout/scene';

/** `steady` keeps the anchor in place; `reveal` also brings it into sight; `fit` shows the whole, and `outermost` its far end. */
export type Framing = 'steady' | 'reveal' | 'fit' | 'outermost';

export class Stage {
  readonly tree = element('div', { class: 'graph', role: 'tree', tabindex: '0', 'aria-label': 'Graph' });
  private readonly canvas: Canvas;
  scene?: Scene;
  private selected?: Dot;

  constructor(parent: HTMLElement, click: (dot: Dot | undefined) => void) {
    const { tree } = this;
    parent.prepend(tree);
    this.canvas = new Canvas(tree);
    const { labels } = this.canvas;
    watchPointer(tree, (target) => labels.dotAt(target), {
      click(dot) {
        tree.focus({ preventScroll: true });
        click(dot);
      },
      hover: (dot) => this.canvas.light(this.dotWith(dot?.id) ?? this.selected),
    });
    let { width, height } = this.canvas.size;
    new ResizeObserver(() => {
      const { size } = this.canvas;
      if (size.width === 0 || (size.width === width && size.height === height)) return;
      this.canvas.settle();
      const { x, y, zoom } = this.canvas.camera;
      const centred = { x: x + (size.width - width) / 2, y: y + (size.height - height) / 2, zoom };
      ({ width, height } = size);
      this.canvas.look(
        this.selected && this.selected.hop !== 0 ? this.onto(this.selected, centred) : this.whole(),
      );
    }).observe(tree);
  }

  dotWith(id: string | undefined): Dot | undefined {
    return this.scene?.dots.find((dot) => dot.id === id);
  }

  show(
    sceneOf: (measure: (text: string) => number) => Scene,
    anchor: string | undefined,
    framing: Framing,
  ): Scene {
    const steadied = this.dotWith(anchor) ?? this.middle();
    const scene = (this.scene = sceneOf(this.canvas.labels.measurer()));
    const dot = this.dotWith(anchor);
    this.canvas.show(scene, steadied?.id, (camera) => {
      if (framing === 'fit' || framing === 'outermost') return this.whole(framing === 'outermost');
      if (framing === 'steady' || !dot) return camera;
      return this.onto(dot, camera);
    });
    return scene;
  }

  select(id: string | undefined): Dot | undefined {
    const dot = (this.selected = this.dotWith(id));
    const label = this.canvas.labels.of(dot?.id);
    for (const each of this.tree.querySelectorAll('.node')) each.ariaSelected = `${each === label}`;
    this.tree.setAttribute('aria-activedescendant', label?.id ?? '');
    this.canvas.light(dot);
    return dot;
  }

  keepInSight(dot: Dot): void {
    this.canvas.settle();
    this.canvas.look(panning(this.canvas.camera, cellOf(dot), this.canvas.size));
  }

  zoomBy(factor: number): void {
    this.canvas.settle();
    const { camera } = this.canvas;
    this.canvas.look(zooming(camera, camera.zoom * factor, this.selected ?? this.centre()));
  }

  fit(): void {
    if (this.scene) this.canvas.look(fitting(this.scene.bounds, this.canvas.size, ZOOM.least));
  }

  /** Shows a node with what is open under it, or else with its siblings. */
  private onto(dot: Dot, camera: Camera): Camera {
    const { size } = this.canvas;
    const around = dot.isOpen || !dot.parent ? dot : dot.parent;
    return panning(revealing(camera, this.rectOf(around), size), cellOf(dot), size);
  }

  /** As much as stays legible. An impact too wide for that shows its subject, or its last ring once asked for more. */
  private whole(isOutermost = false): Camera {
    const { bounds = boundsOf([]), dots = [] } = this.scene ?? {};
    const subject = dots.find(({ hop }) => hop === 0);
    const end = { x: bounds.x + (isOutermost ? bounds.width : 0), y: -100, width: 0, height: 200 };
    return fitting(bounds, this.canvas.size, ZOOM.legible, subject && end);
  }

  /** With all that is open under it. */
  private rectOf(dot: Dot): Rect {
    const isUnder = (each: Dot | undefined): boolean => each === dot || (!!each && isUnder(each.parent));
    const { areas = [], dots = [] } = this.scene ?? {};
    return areas.find(({ id }) => id === dot.id) ?? boundsOf(dots.filter(isUnder).map(cellOf));
  }

  private centre() {
    const { camera, size } = this.canvas;
    return { x: (size.width / 2 - camera.x) / camera.zoom, y: (size.height / 2 - camera.y) / camera.zoom };
  }

  /** The node nearest to the middle of the screen. */
  private middle(): Dot | undefined {
    const { x, y } = this.centre();
    const distance = (dot: Dot) => Math.hypot(dot.x - x, dot.y - y);
    return this.scene?.dots.toSorted((a, b) => distance(a) - distance(b))[0];
  }
}
