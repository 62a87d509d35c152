import { count, grouped } from '../../analysis/words';
import type { SymbolRef } from '../../model/answer';
import type { Affected, ImpactResult } from '../../model/results';
import { testRow } from './selection';
import { beliefNote, faint, type Line, row, section, type View } from './view';

function affectedRow(symbol: SymbolRef, how: Omit<Affected, 'symbol'>, subject: SymbolRef, view: View): Line {
  const via = how.via === subject.id ? '' : `via ${view.nameOfId(how.via)}`;
  return row(1, view.name(symbol), view.place(how.site), faint(via), beliefNote(how));
}

export function impactText(
  { symbol, affected, tests, observed, uncertain }: ImpactResult,
  view: View,
  input: { scope: string },
): Line[] {
  const depths = [...new Set(affected.items.map(({ depth }) => depth))];
  const atDepth = (depth: number) =>
    affected.items
      .filter((item) => item.depth === depth)
      .flatMap((item) => {
        const source = depth === 1 && view.source(item.site);
        return [affectedRow(item.symbol, item, symbol, view), ...(source ? [row(3, faint(source))] : [])];
      });
  const ofWhich = (guesses: number) => (guesses > 0 ? ` (${grouped(guesses)} uncertain)` : '');
  const reaching =
    input.scope === 'production'
      ? ' in production'
      : `, ${count(tests.total, 'test')}${ofWhich(uncertain.tests)}`;
  return [
    view.heading(symbol),
    `${grouped(affected.total)} affected${ofWhich(uncertain.affected)}${reaching}${observed ? `; ${count(observed.total, 'test')} ran it` : ''}`,
    ...depths.flatMap((depth) => section(depth === 1 ? 'Direct' : `${depth} steps away`, atDepth(depth))),
    ...section('Tests that ran it', observed?.items.map((test) => testRow(test, view)) ?? []),
    ...section(
      'Tests that reach it',
      tests.items.map((test) => affectedRow(test, test, symbol, view)),
    ),
  ];
}
