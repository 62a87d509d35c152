/** Draws scenes, and moves smoothly from one to the next. */
import cytoscape from 'cytoscape';
import { element } from '../../common/dom';
import { onThemeChange } from '../../common/theme';
import type { Dot, Rect, Scene } from '../layout/scene';
import { ZOOM, type Camera, type Size } from './camera';
import { edgeOf } from './edges';
import { Labels, place } from './labels';
import { sheet } from './sheet';

const MOVE_MS = 260;
/** How long each hop waits for the one before. */
const HOP_MS = 230;
/** With more nodes than this, moving them would stutter. */
const MOST_MOVED = 400;

/** A node's centre, size and opacity. */
type Pose = Rect & { opacity: number; level?: number };

function between<Values extends object>(from: Values, to: Values, progress: number): Values {
  const eased = 1 - (1 - Math.max(0, Math.min(1, progress))) ** 3;
  const start = from as Record<string, number>;
  const mixed = Object.entries(to as Record<string, number>).map(([name, end]) => [
    name,
    end + ((start[name] ?? end) - end) * (1 - eased),
  ]);
  return Object.fromEntries(mixed) as Values;
}

export class Canvas {
  readonly labels = new Labels();
  private readonly cy: cytoscape.Core;
  private poses = new Map<string, Pose>();
  private scene?: Scene;
  private lit?: Dot;
  /** Ends the movement that is under way. */
  private finish?: () => void;

  constructor(private readonly container: HTMLElement) {
    // Finding this, the library does not add a style element, which the security policy would refuse.
    document.head.append(element('meta', { id: '__________cytoscape_stylesheet' }));
    // The library scales cached pictures, which blurs thin lines on a coarse screen.
    const pixelRatio = Math.max(2, devicePixelRatio);
    const limits = { minZoom: ZOOM.least, maxZoom: ZOOM.most, boxSelectionEnabled: false };
    this.cy = cytoscape({ container, style: sheet(), layout: { name: 'preset' }, pixelRatio, ...limits });
    container.firstElementChild?.setAttribute('aria-hidden', 'true');
    container.append(this.labels.layer);
    this.cy.on('viewport', () => {
      const { x, y, zoom } = this.camera;
      this.labels.layer.style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
    });
    onThemeChange(() => void this.cy.style(sheet()));
  }

  get camera(): Camera {
    return { ...this.cy.pan(), zoom: this.cy.zoom() };
  }

  get size(): Size {
    return { width: this.container.clientWidth, height: this.container.clientHeight };
  }

  /** Stops any movement at its end, so that the camera can be read. */
  settle(): void {
    this.finish?.();
  }

  look(camera: Camera): void {
    this.settle();
    const from = this.camera;
    this.animate(MOVE_MS, (time) => this.aim(between(from, camera, time / MOVE_MS)));
  }

  /** The node `anchor` stays where it is on screen, until `aim` moves the camera from there. */
  show(scene: Scene, anchor: string | undefined, aim: (camera: Camera) => Camera): void {
    this.settle();
    const earlier = this.poses;
    const [was, now] = [earlier.get(`dot ${anchor}`), scene.dots.find(({ id }) => id === anchor)];
    const [dx, dy] = was && now ? [now.x - was.x, now.y - was.y] : [0, 0];
    const { x, y, zoom } = this.camera;
    const steady = { x: x - dx * zoom, y: y - dy * zoom, zoom };
    const camera = aim(steady);
    const isFresh = !scene.dots.some(({ id }) => earlier.has(`dot ${id}`));
    const newHops = scene.dots.flatMap(({ id, hop }) => (earlier.has(`dot ${id}`) ? [] : (hop ?? 0)));
    const firstHop = newHops.reduce((least, hop) => Math.min(least, hop), Infinity);
    const delayOf = (hop = 0) => Math.min(6, Math.max(0, hop - firstHop)) * HOP_MS;

    this.scene = scene;
    this.poses = new Map();
    this.labels.set(scene.dots, scene.areas);
    const moves: {
      node: cytoscape.NodeSingular;
      label?: HTMLElement;
      from: Pose;
      to: Pose;
      delay: number;
    }[] = [];
    const add = (
      id: string,
      classes: string,
      to: Pose,
      born: Partial<Pose>,
      hop?: number,
      label?: HTMLElement,
    ) => {
      const known = earlier.get(id);
      const from = known ? { ...known, x: known.x + dx, y: known.y + dy } : { ...to, ...born, opacity: 0 };
      const node = known ? this.cy.getElementById(id) : this.cy.add({ data: { id, ...from } });
      moves.push({ node: node.classes(classes), label, from, to, delay: known ? 0 : delayOf(hop) });
      this.poses.set(id, to);
    };
    const edges = scene.lines.map((line) => ({ edge: edgeOf(line), delay: delayOf(line.from.hop) }));
    this.cy.batch(() => {
      for (const { id, hop, level = 0, x, y, width, height } of scene.areas) {
        const pose = { x: x + width / 2, y: y + height / 2, width, height, opacity: 1 };
        const born = hop ? { width: width * 0.7, height: height * 0.7 } : { x, y, width: 1, height: 1 };
        add(`area ${id}`, hop ? 'ring' : level % 2 ? 'box inner' : 'box', { ...pose, level }, born, hop);
      }
      for (const { id, x, y, size, family, shape, hop, parent, origin } of scene.dots) {
        const classes = `dot ${family} ${shape}${hop === 0 ? ' centre' : ''}`;
        const source = parent ?? origin ?? { x, y };
        const pose = { x, y, width: size, height: size, opacity: 1 };
        add(`dot ${id}`, classes, pose, { x: source.x, y: source.y }, hop, this.labels.of(id));
      }
      const kept = new Set([...this.poses.keys(), ...edges.map(({ edge }) => edge.data.id)]);
      this.cy.remove(this.cy.elements().filter((each) => !kept.has(each.id())));
    });

    const isStill = moves.every(({ from, to }) => JSON.stringify(from) === JSON.stringify(to));
    const isInstant =
      scene.dots.length > MOST_MOVED ||
      (isStill && String(Object.values(steady)) === String(Object.values(camera)));
    const duration = isInstant ? 0 : moves.reduce((most, { delay }) => Math.max(most, delay), 0) + MOVE_MS;
    this.lit = undefined;
    this.animate(duration, (time) => {
      this.aim(isFresh ? camera : between(steady, camera, time / MOVE_MS));
      for (const { node, label, from, to, delay } of moves) {
        const { x, y, ...look } = between(from, to, (time - delay) / MOVE_MS);
        node.position({ x, y }).data(look);
        if (!label) continue;
        place(label, { x, y });
        label.style.opacity = look.opacity < 1 ? `${look.opacity}` : '';
      }
      const due = edges.filter(
        ({ edge, delay }) => time >= delay + MOVE_MS && !this.cy.hasElementWithId(edge.data.id),
      );
      this.cy.add(due.map(({ edge }) => structuredClone(edge)));
    });
  }

  /** Brings out a node's links, and fades the rest. */
  light(dot: Dot | undefined): void {
    this.lit = dot;
    if (this.finish || !this.scene) return;
    const { cy, scene } = this;
    const around = dot && scene.around(dot);
    cy.batch(() => {
      cy.remove('.passing');
      cy.elements().removeClass('faded lit outward');
      if (around) cy.edges().addClass('faded');
      for (const each of scene.dots) {
        const isFaded = around !== undefined && !around.dots.has(each) && !each.isOpen;
        cy.getElementById(`dot ${each.id}`).toggleClass('faded', isFaded);
        const marks = isFaded ? ['faded'] : (around?.dots.get(each) ?? []);
        this.labels.of(each.id)?.setAttribute('data-marks', marks.join(' '));
      }
      for (const line of around?.lines ?? []) {
        const edge = edgeOf(line);
        const classes = line.from === dot && dot.hop === undefined ? 'lit outward' : 'lit';
        const drawn = cy.getElementById(edge.data.id);
        (drawn.nonempty() ? drawn : cy.add(edge).addClass('passing')).removeClass('faded').addClass(classes);
      }
    });
  }

  private aim({ x, y, zoom }: Camera): void {
    this.cy.viewport({ zoom, pan: { x, y } });
  }

  /** Calls `draw` with the time so far, and last with an infinite one. */
  private animate(duration: number, draw: (time: number) => void): void {
    const start = performance.now();
    let frame = 0;
    this.container.ariaBusy = 'true';
    const finish = (this.finish = () => {
      cancelAnimationFrame(frame);
      this.finish = undefined;
      this.cy.batch(() => draw(Infinity));
      this.light(this.lit);
      this.container.ariaBusy = 'false';
    });
    const step = () => {
      const time = performance.now() - start;
      if (time >= duration || matchMedia('(prefers-reduced-motion: reduce)').matches) {
        finish();
        return;
      }
      this.cy.batch(() => draw(time));
      frame = requestAnimationFrame(step);
    };
    step();
  }
}
