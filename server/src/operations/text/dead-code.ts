import { DEAD_TIERS } from '../../analysis/dead-code';
import { count, grouped } from '../../analysis/words';
import type { DeadTier } from '../../model/answer';
import type { DeadCodeResult, DeadSymbol } from '../../model/results';
import { faint, type Line, row, section, strong, type View } from './view';

const TITLES: Record<DeadTier, string> = {
  certain: 'Certainly dead',
  likely: 'Likely dead',
  'test-only': 'Used only by tests',
};

/** Many share a reason, so each reason is said once, above its symbols. */
function byReason(dead: readonly DeadSymbol[], view: View): Line[] {
  const rows = new Map<string, Line[]>();
  for (const { symbol, reason } of dead) {
    const group = rows.get(reason) ?? [row(1, faint(reason))];
    rows.set(reason, group);
    group.push(row(2, view.name(symbol), faint(symbol.kind), view.place(symbol)));
  }
  return [...rows.values()].flat();
}

function baselineLine({ known, stale }: NonNullable<DeadCodeResult['baseline']>): Line {
  const gone = ` It has ${count(stale, 'entry', 'entries')} for code that is no longer dead; --write-baseline renews it.`;
  return faint(`The baseline accounts for ${count(known, 'finding')}.${stale > 0 ? gone : ''}`);
}

export function deadCodeText({ dead, tiers, baseline }: DeadCodeResult, view: View): Line[] {
  const known = baseline ? [baselineLine(baseline)] : [];
  if (DEAD_TIERS.every((tier) => tiers[tier] === 0))
    return [baseline ? 'No new dead code found.' : 'No dead code found.', ...known];
  const counts = DEAD_TIERS.map((tier) => `${grouped(tiers[tier])} ${tier}`).join(', ');
  const inTier = (tier: DeadTier) => dead.items.filter((item) => item.tier === tier);
  return [
    strong(`${baseline ? 'New dead code' : 'Dead code'}: ${counts}`),
    ...known,
    ...DEAD_TIERS.flatMap((tier) => section(TITLES[tier], byReason(inTier(tier), view))),
  ];
}
