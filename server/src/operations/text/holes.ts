import { count } from '../../analysis/words';
import type { HolesResult } from '../../model/results';
import { faint, type Line, row, strong, type View } from './view';

export function holesText({ holes }: HolesResult, view: View): Line[] {
  if (holes.total === 0) return ['No holes were found.'];
  const rows = holes.items.flatMap((hole) => [
    row(1, view.place(hole), hole.message),
    row(3, faint(view.source(hole))),
  ]);
  return [strong(count(holes.total, 'hole')), '', ...rows];
}
