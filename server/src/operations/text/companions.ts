import { count } from '../../analysis/words';
import type { CompanionsResult } from '../../model/history';
import { faint, type Line, row, strong, type View } from './view';

export function companionsText({ subject, files }: CompanionsResult, view: View): Line[] {
  if (files.total === 0) return [`No file is likely to change with ${view.path(subject)}.`];
  return [
    strong(`${count(files.total, 'file')} may change with ${view.path(subject)}`),
    ...files.items.map((it) =>
      row(
        1,
        view.path(it),
        `${Math.min(99, Math.round(it.confidence * 100))}%`,
        faint(it.reasons.join('; ')),
      ),
    ),
  ];
}
