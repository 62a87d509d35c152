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
  /** How many boxes lie around it. */
  level?: number;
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
  /** How many levels of open boxes lie among its ends. Lines that only pass by those are drawn fainter. */
  distance?: number;
}

export interface Around {
  /** Each with the classes that mark its label. */
  dots: Map<Dot, string[]>;
  lines: Line[];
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
  around(dot: Dot): Around | undefined;
}

/** The width of a label's text. */
export type Measure = (text: string) => number;

export const levelOf = ({ parent }: Dot): number => (parent ? levelOf(parent) + 1 : 0);

export const ROW = 30;
const MARK = { least: 7, most: 28 };
/** From the left of a node's cell to its point. */
export const INSET = MARK.most / 2 + 2;
const LONGEST = { label: 200, note: 130 };

/** On a logarithmic scale that ends at `most`. */
export function markSize(use: number, most: number): number {
  const share = Math.min(1, Math.log1p(use) / Math.log1p(most));
  return MARK.least + (MARK.most - MARK.least) * share ** 1.15;
}

/** Keeps the end of a long name, where names tend to differ: all after its last dot, if that leaves room. */
function fitted(text: string, width: number, measure: Measure): string {
  const letters = Array.from(text.replace(/\s+/g, ' '));
  const member = letters.includes('.') ? letters.length - letters.lastIndexOf('.') : 0;
  let label = letters.join('');
  for (let kept = Math.min(letters.length - 1, 60); kept > 2 && measure(label) > width; kept--) {
    const end = member > 5 && member < kept - 3 ? member - 1 : kept >> 1;
    label = `${letters.slice(0, kept - end).join('')}…${letters.slice(-end).join('')}`;
  }
  return label;
}

/** At the origin. The gaps are those of `.node` in `style.css`. */
export function makeDot(parts: Omit<Dot, 'x' | 'y' | 'reach'>, measure: Measure): Dot {
  const label = fitted(parts.label, LONGEST.label, measure);
  const note = fitted(parts.note, LONGEST.note, measure);
  const extras = (note ? 5 + measure(note) * 0.85 : 0) + (parts.isOpen === undefined ? 0 : 12);
  return {
    ...parts,
    label,
    note,
    x: 0,
    y: 0,
    reach: Math.ceil(parts.size / 2 + 6 + measure(label) + extras + 4),
  };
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
