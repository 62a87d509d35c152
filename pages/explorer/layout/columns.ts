/** Places cells in columns so that few lines cross, and none passes through a cell. */
import { ROW, type Point } from './scene';
import type { Tie } from './thinning';

/** Lines join a cell half a row below its top. */
export interface Cell extends Point {
  width: number;
  height: number;
}

/** A cell, or a gap in a column for lines to pass through. */
interface Slot {
  above: number;
  below: number;
  y: number;
  left: Slot[];
  right: Slot[];
}

const COLUMN_GAP = 58;
/** The room above and below a cell, and a line that passes between cells. */
const AIR = 4;
const LANE = 5;
const SWEEPS = 12;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The positions nearest to those wished for that keep their order, each at least its gap after the last. */
export function spaced(wishes: readonly number[], gaps: readonly number[]): number[] {
  let offset = 0;
  const offsets = wishes.map((_, at) => (offset += at === 0 ? 0 : (gaps[at] ?? 0)));
  const runs: { sum: number; length: number }[] = [];
  wishes.forEach((wish, at) => {
    const run = { sum: wish - (offsets[at] ?? 0), length: 1 };
    for (let last = runs.at(-1); last && last.sum / last.length > run.sum / run.length; last = runs.at(-1)) {
      run.sum += last.sum;
      run.length += last.length;
      runs.pop();
    }
    runs.push(run);
  });
  return runs
    .flatMap(({ sum, length }) => Array.from({ length }, () => sum / length))
    .map((start, at) => start + (offsets[at] ?? 0));
}

function crossings(columns: Slot[][]): number {
  return columns.reduce((sum, column) => {
    const steps = column.flatMap((slot) => slot.right.map((next) => [slot.y, next.y] as const));
    return steps.reduce((n, [a, b]) => n + steps.filter(([c, d]) => a < c && b > d).length, sum);
  }, 0);
}

/** Takes no notice of sizes, so that opening a cell never reorders its neighbours. */
function ordered(columns: Slot[][]): Slot[][] {
  const rank = (column: Slot[]) => column.forEach((slot, at) => (slot.y = at - (column.length - 1) / 2));
  columns.forEach(rank);
  let best = { columns: columns.map((column) => [...column]), crossings: crossings(columns) };
  for (let sweep = 0; sweep < SWEEPS && best.crossings > 0; sweep++) {
    const side = sweep % 2 ? 'left' : 'right';
    for (const column of sweep % 2 ? columns : columns.toReversed()) {
      for (const slot of column) {
        const pulls = slot[side].length > 0 ? slot[side] : [...slot.left, ...slot.right];
        slot.y = mean(pulls.map(({ y }) => y)) + slot.y / 100;
      }
      rank(column.sort((a, b) => a.y - b.y));
    }
    const found = crossings(columns);
    if (found < best.crossings) best = { columns: columns.map((column) => [...column]), crossings: found };
  }
  return best.columns;
}

function settle(columns: Slot[][]): void {
  for (let sweep = 0; sweep < SWEEPS * 2; sweep++) {
    for (const column of sweep % 2 ? columns : columns.toReversed()) {
      const wishes = column.map(({ left, right }) =>
        sweep ? mean([...left, ...right].map(({ y }) => y)) : 0,
      );
      const gaps = column.map((slot, at) => slot.above + (column[at - 1]?.below ?? 0));
      const places = spaced(wishes, gaps);
      column.forEach((slot, at) => (slot.y = places[at] ?? 0));
    }
  }
}

/**
 * Sets the top left corner of each cell that has a tie, from the origin. Returns for each tie the stops between
 * its left and its right cell. Ties with the same `laneOf` and the same right cell run together.
 */
export function inColumns<Each extends Tie>(
  cells: readonly Cell[],
  columnOf: readonly number[],
  ties: readonly Each[],
  laneOf: (tie: Each) => string,
): Point[][] {
  const columns: Slot[][] = [];
  const slots = new Map<number | string, Slot>();
  const slotAt = (key: number | string, column: number): Slot => {
    const known = slots.get(key);
    if (known) return known;
    const cell = typeof key === 'number' ? cells[key] : undefined;
    const [above, below] = cell ? [ROW / 2 + AIR, cell.height - ROW / 2 + AIR] : [LANE, LANE];
    const slot = { above, below, y: 0, left: [], right: [] };
    slots.set(key, slot);
    (columns[column] ??= []).push(slot);
    return slot;
  };
  const ways = ties.map((tie) => {
    const [left = 0, right = 0] = [tie.from, tie.to].sort((a, b) => (columnOf[a] ?? 0) - (columnOf[b] ?? 0));
    const [start = 0, end = 0] = [columnOf[left], columnOf[right]];
    const way = [slotAt(left, start)];
    for (let column = start + 1; column <= end; column++) {
      const next = slotAt(column === end ? right : `${right} ${column} ${laneOf(tie)}`, column);
      const last = way.at(-1);
      if (last && !last.right.includes(next)) {
        last.right.push(next);
        next.left.push(last);
      }
      way.push(next);
    }
    return { start, way };
  });
  settle(ordered(columns.filter(Boolean)));

  const top = Math.min(...[...slots.values()].map(({ y, above }) => y - above + AIR));
  const spans: [left: number, right: number][] = [];
  for (let column = 0, x = 0; column < columns.length; column++) {
    let width = 0;
    cells.forEach((cell, at) => {
      const slot = columnOf[at] === column && slots.get(at);
      if (!slot) return;
      Object.assign(cell, { x, y: Math.round(slot.y - ROW / 2 - top) });
      width = Math.max(width, cell.width);
    });
    spans.push([x, x + width]);
    x += width && width + COLUMN_GAP;
  }
  return ways.map(({ start, way }) =>
    way.slice(0, -1).flatMap((slot, step) => {
      const span = spans[start + step] ?? [0, 0];
      return (step === 0 ? [span[1]] : span).map((x) => ({ x, y: Math.round(slot.y - top) }));
    }),
  );
}
