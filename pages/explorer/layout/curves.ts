/** The ways that lines take. */
import { cellOf, INSET, type Dot, type Line, type Point } from './scene';

export const markEdge = ({ x, y, size }: Dot): Point => ({ x: x - size / 2 - 4, y });
export const labelEnd = ({ x, y, reach }: Dot): Point => ({ x: x + reach, y });

/** The points of a spline that is level as it passes through each stop. */
export function through(stops: readonly Point[]): Point[] {
  const [first, last] = [stops[0], stops.at(-1)];
  if (!first || !last) return [];
  const bends = stops.slice(1).flatMap((to, at) => {
    const from = stops[at] ?? to;
    const lead = Math.sign(to.x - from.x) * Math.min(Math.abs(to.x - from.x) * 0.36, 90);
    return [
      { x: from.x + lead, y: from.y },
      { x: to.x - lead, y: to.y },
    ];
  });
  return [first, ...bends, last];
}

/** Keeps a line that runs leftwards off one that runs the other way between the same nodes. */
export const aside = (points: Point[]): Point[] => points.map(({ x, y }) => ({ x, y: y + 6 }));

/** A way between any two nodes that crosses neither's label. */
export function directly(from: Dot, to: Dot): Point[] {
  if (markEdge(to).x > labelEnd(from).x + 16) return through([labelEnd(from), markEdge(to)]);
  if (markEdge(from).x > labelEnd(to).x + 16) return aside(through([markEdge(from), labelEnd(to)]));
  const x = Math.min(from.x, to.x) - INSET - Math.min(60, 18 + Math.abs(from.y - to.y) / 8);
  const points = [markEdge(from), { x, y: from.y }, { x, y: to.y }, markEdge(to)];
  return from.y > to.y ? aside(points) : points;
}

const SAMPLE_PIXELS = 8;

/** Whether it passes over no other node. The spline keeps close to the straight ways between its points. */
export function isClear({ from, to, points }: Line, dots: readonly Dot[]): boolean {
  const cells = dots.filter((dot) => dot !== from && dot !== to).map(cellOf);
  return points.slice(1).every((end, at) => {
    const start = points[at] ?? end;
    const steps = Math.ceil(Math.hypot(end.x - start.x, end.y - start.y) / SAMPLE_PIXELS);
    return Array.from({ length: steps }, (_, step) => step / steps).every((part) => {
      const [x, y] = [start.x + (end.x - start.x) * part, start.y + (end.y - start.y) * part];
      return !cells.some((it) => x > it.x && x < it.x + it.width && y > it.y && y < it.y + it.height);
    });
  });
}
