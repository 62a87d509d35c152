import type { Affected, ImpactResult, SymbolRef } from '../../../server/src/model/protocol';
import type { Ask } from '../operations';
import { count } from '../text';
import {
  doubtRows,
  groupRows,
  Limits,
  linkedRow,
  symbolRow,
  WeakGuesses,
  type Content,
  type Listing,
  type Row,
} from './row';
import { unanswered } from './unanswered';

const OPEN_DEPTH = 2;

/** What depends on a symbol, by distance, and the tests that reach it. */
export class ImpactListing implements Listing {
  private readonly limits = new Limits();
  private readonly weak = new WeakGuesses();

  constructor(
    private readonly ask: Ask,
    private readonly subject: SymbolRef,
  ) {}

  async load(): Promise<Content> {
    const answer = await this.ask('impact', {
      symbol: this.subject.id,
      limit: this.limits.of('impact'),
      minConfidence: this.weak.minConfidence,
    });
    if (!answer.result) return unanswered(this.subject, answer);

    const { symbol, affected, tests, leftOut } = answer.result;
    const children = [
      ...distanceRows(answer.result),
      ...this.limits.moreRows('impact', affected),
      ...this.testRows(answer.result),
    ];
    const none = leftOut
      ? `Only weak guesses suggest that anything depends on ${symbol.name}.`
      : `Nothing in this workspace is known to depend on ${symbol.name}.`;
    const empty = affected.total + tests.total === 0;
    return {
      summary: `${affected.total.toLocaleString('en')} affected, ${count(tests.total, 'test')}`,
      message: empty ? none : undefined,
      rows: [
        { ...symbolRow(symbol), expanded: true, children: empty ? undefined : () => children },
        ...this.weak.offerRows(leftOut),
        ...this.weak.undoRows(),
        ...doubtRows(answer.doubts),
      ],
    };
  }

  private testRows({ tests }: ImpactResult): Row[] {
    const group = { key: 'tests', label: 'Tests that reach it', icon: 'beaker' };
    if (!tests.total) return [{ ...group, description: 'none found' }];
    const rows = [...tests.items.map(symbolRow), ...this.limits.moreRows('impact', tests)];
    return groupRows({ ...group, description: tests.total.toLocaleString('en') }, rows);
  }
}

function distanceRows({ symbol, affected }: ImpactResult): Row[] {
  const names = new Map(
    [symbol, ...affected.items.map((item) => item.symbol)].map(({ id, qualifiedName }) => [
      id,
      qualifiedName,
    ]),
  );
  const rowOf = (item: Affected): Row => {
    const via = names.get(item.via);
    const row = linkedRow(item.symbol, item.site, item);
    if (item.depth === 1 || !via) return row;
    return {
      ...row,
      description: `${row.description ?? ''} · via ${via}`,
      tooltip: [...(row.tooltip ?? []), `It depends on ${symbol.qualifiedName} through ${via}.`],
    };
  };

  const depths = [...new Set(affected.items.map(({ depth }) => depth))];
  return depths.flatMap((depth) => {
    const items = affected.items.filter((item) => item.depth === depth);
    const uncertain = items.filter(({ certain }) => !certain).length;
    const size = affected.truncated && depth === depths.at(-1) ? `${items.length} so far` : `${items.length}`;
    return groupRows(
      {
        key: `${depth}`,
        label: depth === 1 ? 'Direct' : `${depth} steps away`,
        description: uncertain ? `${size} (${uncertain} uncertain)` : size,
        icon: depth === 1 ? 'circle-large-filled' : 'circle-large-outline',
        expanded: depth <= OPEN_DEPTH,
      },
      items.map(rowOf),
    );
  });
}
