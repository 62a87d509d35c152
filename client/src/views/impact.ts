import type { Affected, ImpactResult, SymbolRef } from '../../../server/src/model/protocol';
import type { Ask } from '../operations';
import { count } from '../text';
import { doubtRows, Limits, WeakGuesses } from './caveats';
import { observedRow } from './observed';
import {
  groupRows,
  linkedRow,
  sizeOf,
  symbolRow,
  type Content,
  type Listing,
  type Reasoned,
  type Row,
} from './row';
import { unanswered } from './unanswered';

const OPEN_DEPTH = 2;
/** Greater distances share one row, so that the tests stay in sight. */
const NEAR_DEPTH = 3;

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
    if (answer.result?.symbol.id !== this.subject.id) return unanswered(this.subject, answer);

    const { symbol, affected, tests, leftOut } = answer.result;
    const children = this.affectedRows(answer.result);
    const none = leftOut
      ? `Only weak guesses suggest that anything depends on ${symbol.name}.`
      : `Nothing in this workspace is known to depend on ${symbol.name}.`;
    const empty = affected.total + tests.total + (answer.result.observed?.total ?? 0) === 0;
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

  private affectedRows({ symbol, affected, tests, observed }: ImpactResult): Row[] {
    const known = [symbol, ...affected.items.map((item) => item.symbol), ...tests.items];
    const names = new Map(known.map(({ id, qualifiedName }) => [id, qualifiedName]));
    const rowOf = (item: Affected) => affectedRow(item, symbol, names.get(item.via) ?? item.via);
    const isSupport = (item: Affected) => item.symbol.inTest && !symbol.inTest;
    const production = affected.items.filter((item) => !isSupport(item));
    const support = affected.items.filter(isSupport);
    const farthest = affected.items.at(-1)?.depth;

    const byDistance = (among: Affected[]) =>
      [...new Set(among.map(({ depth }) => depth))].flatMap((depth) => {
        const items = among.filter((item) => item.depth === depth);
        const group = {
          key: `${depth}`,
          label: depth === 1 ? 'Direct' : `${depth} steps away`,
          description: sizeOf(items, affected.truncated && depth === farthest),
          icon: depth === 1 ? 'circle-filled' : 'circle-outline',
          expanded: depth <= OPEN_DEPTH,
        };
        return groupRows(group, items.map(rowOf));
      });
    const far = production.filter(({ depth }) => depth > NEAR_DEPTH);
    const farGroup = { key: 'far', label: 'Further away', icon: 'circle-outline' };
    const supportGroup = { key: 'support', label: 'Test helpers and set-up', icon: 'tools' };
    const testGroup = { key: 'tests', label: 'Tests that reach it', icon: 'beaker' };
    const testRows = [
      ...tests.items.map((test) => rowOf({ ...test, symbol: test })),
      ...this.limits.moreRows('impact', tests),
    ];
    const testCount = tests.truncated ? tests.total.toLocaleString('en') : sizeOf(tests.items, false);
    return [
      ...byDistance(production.filter(({ depth }) => depth <= NEAR_DEPTH)),
      ...groupRows({ ...farGroup, description: sizeOf(far, affected.truncated) }, byDistance(far)),
      ...groupRows({ ...supportGroup, description: sizeOf(support, affected.truncated) }, support.map(rowOf)),
      ...this.limits.moreRows('impact', affected),
      ...groupRows(
        {
          key: 'observed',
          label: 'Tests that ran it',
          icon: 'pass',
          description: observed?.total.toLocaleString('en'),
        },
        observed ? [...observed.items.map(observedRow), ...this.limits.moreRows('impact', observed)] : [],
      ),
      ...(tests.total
        ? groupRows({ ...testGroup, description: testCount }, testRows)
        : [{ ...testGroup, description: 'none found' }]),
    ];
  }
}

function affectedRow(item: Affected, subject: SymbolRef, via: string): Row {
  const link: Reasoned = { ...item, ends: [item.symbol.qualifiedName, via] };
  if (item.depth === 1) return linkedRow(item.symbol, item.site, link);
  // `why` is about this step alone, which can be certain at the end of an uncertain chain.
  const why = `${item.depth} steps lead from here to ${subject.qualifiedName}. This one: ${item.why}`;
  const row = linkedRow(item.symbol, item.site, { ...link, why });
  return { ...row, description: `${row.description ?? ''} · via ${via}` };
}
