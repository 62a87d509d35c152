import type { DeadSymbol, DeadTier } from '../../../server/src/model/protocol';
import type { Ask } from '../operations';
import { count, fullPlace, lastSegment, pathOf, reasonOf } from '../text';
import { doubtRows, Limits } from './caveats';
import { groupRows, symbolRow, WARNING_COLOR, type Content, type Listing, type Row } from './row';

interface Tier extends Pick<Row, 'label' | 'icon' | 'color'> {
  tier: DeadTier;
  meaning: string;
}

const tiers: Tier[] = [
  {
    tier: 'certain',
    label: 'Certainly dead',
    icon: 'warning',
    color: WARNING_COLOR,
    meaning: 'No entry point reaches it, and nothing outside the workspace can name it.',
  },
  {
    tier: 'likely',
    label: 'Likely dead',
    icon: 'question',
    meaning:
      "No entry point reaches it, but a library's users, reflection or a partly read file could name it.",
  },
  {
    tier: 'test-only',
    label: 'Used only by tests',
    icon: 'beaker',
    meaning: 'Production code that nothing but tests reaches.',
  },
];

/** The workspace's dead code, by tier and file. */
export class DeadCodeListing implements Listing {
  private readonly limits = new Limits();

  constructor(private readonly ask: Ask) {}

  async load(): Promise<Content> {
    const rows: Row[] = [];
    const totals: string[] = [];
    const answers = await Promise.all(
      tiers.map(async (tier) => ({
        ...tier,
        answer: await this.ask('dead-code', { tier: tier.tier, limit: this.limits.of(tier.tier) }),
      })),
    );
    for (const { tier, meaning, answer, ...look } of answers) {
      if (!answer.result) return { rows: [], message: reasonOf(answer) };
      const { dead } = answer.result;
      const description = dead.total.toLocaleString('en');
      if (dead.total) totals.push(`${description} ${tier}`);
      rows.push(
        ...groupRows(
          { ...look, key: tier, description, tooltip: [look.label, meaning], expanded: !rows.length },
          [...fileRows(dead.items), ...this.limits.moreRows(tier, dead)],
        ),
      );
    }

    const files = answers[0]?.answer.index.files ?? 0;
    return {
      summary: totals.join(', '),
      message: rows.length ? undefined : `No dead code was found in ${count(files, 'file')}.`,
      rows: [...rows, ...doubtRows(answers.flatMap(({ answer }) => answer.doubts))],
    };
  }
}

function fileRows(dead: DeadSymbol[]): Row[] {
  const byPath = new Map<string, Row[]>();
  for (const { symbol, reason } of dead) {
    const rows = byPath.get(pathOf(symbol)) ?? [];
    byPath.set(pathOf(symbol), rows);
    rows.push({
      ...symbolRow(symbol),
      description: `line ${symbol.line}`,
      tooltip: [symbol.qualifiedName, reason, fullPlace(symbol)],
    });
  }
  return [...byPath].flatMap(([path, rows]) => {
    const label = lastSegment(path);
    const description = path.slice(0, -label.length).replace(/\/$/, '');
    return groupRows({ key: path, label, description, tooltip: [path], expanded: true }, rows);
  });
}
