import * as z from 'zod';
import { DEAD_TIERS, deadCode, deadMessage } from '../analysis/dead-code';
import type { DeadTier, Doubt } from '../model/answer';
import type { DeadCodeResult } from '../model/results';
import type { Snapshot } from '../model/snapshot';
import { baselineText, readBaseline } from './formats/baseline-file';
import { type SarifRule, sarifText } from './formats/sarif';
import { unfilteredListFields } from './inputs';
import { defineOperation } from './operation';
import { deadCodeText } from './text/dead-code';

const RULES: Record<DeadTier, SarifRule> = {
  certain: {
    id: 'dead-code',
    level: 'warning',
    title: 'Dead code',
    help: 'No entry point reaches it, and nothing outside can name it. Delete it, or put a callscope-ignore comment above it.',
  },
  likely: {
    id: 'likely-dead-code',
    level: 'note',
    title: 'Likely dead code',
    help: 'No entry point reaches it, but something unseen could use it. The message says what.',
  },
  'test-only': {
    id: 'test-only-code',
    level: 'note',
    title: 'Code that only tests use',
    help: 'It is production code, and only tests reach it.',
  },
};

function deadCodeSarif({ dead }: DeadCodeResult, snapshot: Snapshot, doubts: readonly Doubt[]): string {
  const findings = dead.items.map((found) => ({
    rule: RULES[found.tier],
    message: deadMessage(found),
    place: found.symbol,
    length: found.symbol.name.length,
    identity: found.symbol.id,
  }));
  return sarifText(Object.values(RULES), findings, doubts, snapshot);
}

export const deadCodeOperation = defineOperation({
  name: 'dead-code',
  description: 'List the code that no entry point reaches',
  returns:
    '{dead: Page<{symbol, tier, reason}>, tiers: Record<tier, number>, baseline?: {known, stale}, keptByCoverage?}',
  arguments: [],
  input: z.strictObject({
    tier: z.enum(DEAD_TIERS).optional().describe('List this tier alone'),
    under: z.string().min(1).optional().describe('List this file or folder alone'),
    check: z
      .boolean()
      .optional()
      .describe('Exit with 1 when anything is in the tier given, or else certainly dead'),
    baseline: z.string().min(1).optional().describe('Leave out what this baseline file lists'),
    ...unfilteredListFields,
  }),
  focus: () => ({ all: true }),
  run: (snapshot, input) =>
    deadCode(
      snapshot,
      input,
      input.baseline === undefined ? undefined : readBaseline(input.baseline, snapshot),
    ),
  hasFindings: ({ tiers }, input) => tiers[input.tier ?? 'certain'] > 0,
  text: deadCodeText,
  formats: {
    sarif: { description: 'a SARIF log of every finding', render: deadCodeSarif },
    writeBaseline: {
      description: "a baseline of all of today's findings",
      overrides: { baseline: undefined, tier: undefined, under: undefined, scope: 'all' },
      render: baselineText,
    },
  },
});
