/** What a node of the map links to. */
import type { Direction, Tally } from '../data/links';
import { clearWay, directly } from './curves';
import type { Around, Dot, Line, Point } from './scene';

/** In each direction. A hub's lines would hide the labels, so its other neighbours are only marked. */
const MOST_LINES = 6;
const LONGEST_LINE = 1000;

export function lineOf(from: Dot, to: Dot, { certain, weight }: Tally, points: Point[]): Line {
  return { from, to, certain: certain > 0, weight, points };
}

export function neighboursOf(
  dot: Dot,
  tallyOf: (direction: Direction) => Map<Dot, Tally>,
  scene: { dots: readonly Dot[]; lines: readonly Line[] },
): Around {
  const around: Around = { dots: new Map([[dot, []]]), lines: [] };
  for (const direction of ['uses', 'users'] as const) {
    const tallies = [...tallyOf(direction)].sort(([, a], [, b]) => b.weight - a.weight);
    const isFew = tallies.length <= MOST_LINES;
    let tries = MOST_LINES;
    for (const [other, tally] of tallies) {
      const marks = tally.certain > 0 ? [direction] : [direction, `${direction}-maybe`];
      around.dots.set(other, [...(around.dots.get(other) ?? []), ...marks]);
      const [from, to] = direction === 'uses' ? [dot, other] : [other, dot];
      const drawn = scene.lines.find((line) => line.from === from && line.to === to);
      if (drawn) around.lines.push(drawn);
      const isNear = Math.hypot(from.x - to.x, from.y - to.y) < LONGEST_LINE;
      if (drawn || (!isFew && (!isNear || tries-- <= 0))) continue;
      const points = (isNear ? clearWay(from, to, scene.dots) : undefined) ?? (isFew && directly(from, to));
      if (points) around.lines.push(lineOf(from, to, tally, points));
    }
  }
  return around;
}
