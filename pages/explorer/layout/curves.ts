/** The ways that lines take. */
import { INSET, ROW, type Dot, type Point, type Rect } from './scene';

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
/** How far from the straight way a line may look for a corridor, and where it may turn into one. */
const DETOUR = { most: 150, step: 6, turns: [36, 90] };

/** The spline keeps close to the straight ways between its points. */
function isClear(points: readonly Point[], cells: readonly Rect[]): boolean {
  return points.slice(1).every((end, at) => {
    const start = points[at] ?? end;
    const steps = Math.ceil(Math.hypot(end.x - start.x, end.y - start.y) / SAMPLE_PIXELS);
    for (let step = 0; step < steps; step++) {
      const [x, y] = [
        start.x + ((end.x - start.x) * step) / steps,
        start.y + ((end.y - start.y) * step) / steps,
      ];
      if (cells.some((it) => x > it.x && x < it.x + it.width && y > it.y && y < it.y + it.height))
        return false;
    }
    return true;
  });
}

/** A way that passes over no other node: straight there, or along a corridor between rows. */
export function clearWay(from: Dot, to: Dot, dots: readonly Dot[]): Point[] | undefined {
  const [top, bottom] = [Math.min(from.y, to.y) - DETOUR.most, Math.max(from.y, to.y) + DETOUR.most];
  const cells = dots
    .filter((dot) => dot !== from && dot !== to && dot.y > top - ROW && dot.y < bottom + ROW)
    .map((dot) => ({ ...markEdge(dot), y: dot.y - 11, width: dot.size / 2 + dot.reach, height: 22 }));
  const direct = directly(from, to);
  if (isClear(direct, cells)) return direct;
  const [start = from, end = to] = [direct[0], direct.at(-1)];
  const heading = Math.sign(end.x - start.x);
  for (let away = 0; away <= DETOUR.most; away += DETOUR.step) {
    for (const y of [end.y - away, end.y + away, start.y - away, start.y + away]) {
      for (const turn of DETOUR.turns.filter((each) => each * 2.5 < Math.abs(end.x - start.x))) {
        const corridor = [start.x + heading * turn, end.x - heading * turn].map((x) => ({ x, y }));
        const points = through([start, ...corridor, end]);
        if (isClear(points, cells)) return points;
      }
    }
  }
  return undefined;
}
