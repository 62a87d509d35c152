import type cytoscape from 'cytoscape';
import { levelOf, type Line, type Point } from '../layout/scene';

/** By `Line.distance`. */
const OPACITIES = [1, 0.65, 0.4, 0.3];

/** The library takes a curve's points along and across the straight way between its nodes. */
export function edgeOf({
  from,
  to,
  certain,
  weight,
  points,
  distance = 0,
}: Line): cytoscape.ElementDefinition & { data: { id: string } } {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const bends = points.slice(1, -1).map(({ x, y }) => ({ x: x - from.x, y: y - from.y }));
  const offset = (point: Point | undefined, node: Point) =>
    `${((point ?? node).x - node.x).toFixed(1)}px ${((point ?? node).y - node.y).toFixed(1)}px`;
  const width = Math.min(2.6, 0.9 + Math.log10(1 + weight) * 0.55);
  const shape = {
    source: `dot ${from.id}`,
    target: `dot ${to.id}`,
    width,
    halfWidth: width / 2,
    opacity: OPACITIES[distance] ?? OPACITIES.at(-1),
    weights: bends.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
    distances: bends.map(({ x, y }) => (y * dx - x * dy) / length),
    start: offset(points[0], from),
    end: offset(points.at(-1), to),
  };
  // A line whose id stays need not be drawn again.
  const id = JSON.stringify([shape, certain, from.x, from.y, to.x, to.y]);
  const classes = certain ? '' : levelOf(from) % 2 ? 'uncertain on-surface' : 'uncertain';
  return { group: 'edges', data: { ...shape, id }, classes };
}
