/** What is drawn, as plain data. Lengths are pixels at full size. */
import type { Item } from '../data/atlas';
import type { Family } from '../words';

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** A node: a mark at its point, and a label to the right of that. */
export interface Dot extends Point {
  id: string;
  /** For a node that stands for several, what holds them all. */
  item: Item;
  /** Set when it stands for several. */
  members?: readonly Item[];
  family: Family;
  /** Folders and files are squares, and symbols are round. */
  shape: 'square' | 'round' | 'more';
  size: number;
  label: string;
  note: string;
  /** From its point to the end of its label. */
  reach: number;
  /** Its accessible name. */
  spoken: string;
  /** Unset when there is nothing to open. */
  isOpen?: boolean;
  /** The node that it is listed under. */
  parent?: Dot;
  /** The node that it grows out of, if not its parent. */
  origin?: Dot;
  /** In an impact. The subject is at 0. */
  hop?: number;
}

/** The box of an open node, which has that node's id, or the ring of a hop. */
export interface Area extends Rect {
  id: string;
  hop?: number;
  caption?: Point & { text: string };
}

/** A spline from the first point to the last, drawn towards those between. */
export interface Line {
  /** `from` uses `to`. */
  from: Dot;
  to: Dot;
  certain: boolean;
  weight: number;
  points: Point[];
}

export interface Scene {
  /** In reading order. */
  dots: Dot[];
  /** The outermost first. */
  areas: Area[];
  lines: Line[];
  bounds: Rect;
  /** Says what is not drawn. */
  status: string;
  /** What to bring out while a node is selected or under the pointer. */
  around(dot: Dot): { dots: Set<Dot>; lines: Line[] } | undefined;
}

/** The width of a label's text. */
export type Measure = (text: string) => number;

export const ROW = 30;
const MARK = { least: 8, most: 26 };
/** From the left of a node's cell to its point. */
export const INSET = MARK.most / 2 + 2;
const LONGEST_LABEL = 190;

export function sizeOf(use: number): number {
  return Math.min(MARK.most, MARK.least + 1.55 * Math.log2(1 + use));
}

/** Cuts the middle out of a long name, since names tend to differ at their ends. */
function fitted(text: string, measure: Measure): string {
  const letters = Array.from(text.replace(/\s+/g, ' '));
  let label = letters.join('');
  for (let kept = Math.min(letters.length - 1, 60); kept > 2 && measure(label) > LONGEST_LABEL; kept--) {
    label = `${letters.slice(0, kept >> 1).join('')}…${letters.slice((kept >> 1) - kept).join('')}`;
  }
  return label;
}

/** At the origin. The gaps are those of `.node` in `style.css`. */
export function makeDot(parts: Omit<Dot, 'x' | 'y' | 'reach'>, measure: Measure): Dot {
  const label = fitted(parts.label, measure);
  const extras = (parts.note ? 5 + measure(parts.note) * 0.85 : 0) + (parts.isOpen === undefined ? 0 : 12);
  return { ...parts, label, x: 0, y: 0, reach: Math.ceil(parts.size / 2 + 6 + measure(label) + extras + 4) };
}

export function cellOf({ x, y, reach }: Dot): Rect {
  return { x: x - INSET, y: y - ROW / 2, width: INSET + reach, height: ROW };
}

export function boundsOf(rects: readonly Rect[]): Rect {
  const least = (of: (rect: Rect) => number) => rects.reduce((low, it) => Math.min(low, of(it)), Infinity);
  if (rects.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  const [x, y] = [least((it) => it.x), least((it) => it.y)];
  return { x, y, width: -least((it) => -it.x - it.width) - x, height: -least((it) => -it.y - it.height) - y };
}

export const markEdge = ({ x, y, size }: Dot): Point => ({ x: x - size / 2 - 2, y });
export const labelEnd = ({ x, y, reach }: Dot): Point => ({ x: x + reach, y });

/** The points of a spline that is level as it passes through each stop. */
export function through(stops: readonly Point[]): Point[] {
  const [first, last] = [stops[0], stops.at(-1)];
  if (!first || !last) return [];
  const bends = stops.slice(1).flatMap((to, at) => {
    const from = stops[at] ?? to;
    const lead =
      Math.sign(to.x - from.x) * Math.min(Math.abs(to.x - from.x) * 0.36, stops.length > 2 ? 24 : 90);
    return [
      { x: from.x + lead, y: from.y },
      { x: to.x - lead, y: to.y },
    ];
  });
  return [first, ...bends, last];
}

/** A way between any two nodes that crosses neither's label. */
export function directly(from: Dot, to: Dot): Point[] {
  if (markEdge(to).x > labelEnd(from).x + 16) return through([labelEnd(from), markEdge(to)]);
  if (markEdge(from).x > labelEnd(to).x + 16) return through([markEdge(from), labelEnd(to)]);
  const x = Math.min(from.x, to.x) - INSET - Math.min(60, 18 + Math.abs(from.y - to.y) / 8);
  return [markEdge(from), { x, y: from.y }, { x, y: to.y }, markEdge(to)];
}
