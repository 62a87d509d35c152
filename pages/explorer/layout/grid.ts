import type { Cell } from './columns';
import { ROW } from './scene';

const GAP = 16;
/** So few cells make one plain list. */
const FEW = 6;

/** Fills columns from the top, as many as make a block about twice as wide as it is high. */
export function inGrid(cells: readonly Cell[], top: number, leastWidth: number): void {
  const area = cells.reduce((sum, { width, height }) => sum + (width + 3 * GAP) * height, 0);
  const width = Math.min(Math.max(leastWidth, Math.sqrt(area * 2)), Math.max(leastWidth, 1100));
  const height = cells.length <= FEW && leastWidth < 300 ? Infinity : Math.max(ROW, area / width);
  const corner = { x: 0, y: top };
  let widest = 0;
  for (const cell of cells) {
    if (corner.y - top >= height) [corner.x, corner.y, widest] = [corner.x + widest + GAP, top, 0];
    Object.assign(cell, corner);
    corner.y += cell.height;
    widest = Math.max(widest, cell.width);
  }
}
