import type { Answer, Doubt, Link, Page, Place, SymbolRef } from '../../../server/src/model/protocol';
import type { Ask } from '../operations';
import { count, fullPlace, reasonOf } from '../text';
import { doubtRows, Limits, WeakGuesses } from './caveats';
import {
  groupRows,
  linkedRow,
  markUncertain,
  noteRow,
  sizeOf,
  symbolRow,
  type Content,
  type Listing,
  type Row,
} from './row';
import { unanswered } from './unanswered';

export type Direction = 'callers' | 'callees';

export interface CallSources {
  ask: Ask;
  /** The source line at a place. */
  lineAt(place: Place): Promise<string>;
}

interface Links {
  symbol: SymbolRef;
  uncertain: number;
  leftOut: number;
  page: Page<Link>;
}

/** The callers or the callees of a symbol, and theirs in turn. */
export class CallsListing implements Listing {
  private readonly limits = new Limits();
  private readonly weak = new WeakGuesses();
  /** Doubts that the top of the tree shows, and lower levels don't repeat. */
  private topDoubts = new Set<string>();

  constructor(
    private readonly sources: CallSources,
    private readonly subject: SymbolRef,
    private readonly direction: Direction,
  ) {}

  async load(): Promise<Content> {
    const [answer, references] = await Promise.all([
      this.linksOf(this.subject, this.direction),
      this.direction === 'callers' ? this.linksOf(this.subject, 'references') : undefined,
    ]);
    if (answer.result?.symbol.id !== this.subject.id) return unanswered(this.subject, answer);
    this.topDoubts = new Set(answer.doubts.map(({ message }) => message));

    const { symbol, page, uncertain } = answer.result;
    const total = count(page.total, this.direction === 'callers' ? 'caller' : 'callee');
    const children = [
      ...this.linkRows(answer.result, [symbol.id]),
      ...this.referenceRows(references?.result, !page.total),
    ];
    const top = {
      ...symbolRow(symbol),
      expanded: true,
      children: children.length ? () => children : undefined,
    };
    return {
      summary: uncertain ? `${total} (${uncertain} uncertain)` : total,
      message: page.total ? undefined : this.explainNone(answer.result, answer.doubts),
      rows: [top, ...this.weak.undoRows(), ...doubtRows(answer.doubts)],
    };
  }

  private explainNone({ symbol: { name }, leftOut }: Links, doubts: Doubt[]): string {
    if (leftOut) return `Only weak guesses link ${name} to any ${this.direction}.`;
    if (this.direction === 'callees') return `${name} makes no known call to code in this workspace.`;
    const entryPoint = doubts.find(({ code }) => code === 'entry-point');
    return `No call of ${name} was found in this workspace. ${entryPoint?.message ?? ''}`.trim();
  }

  private async linksOf(symbol: SymbolRef, operation: Direction | 'references'): Promise<Answer<Links>> {
    const limit = this.limits.of(`${operation} ${symbol.id}`);
    const input = { symbol: symbol.id, limit, minConfidence: this.weak.minConfidence };
    const { result, ...answer } = await this.sources.ask(operation, input);
    if (!result) return answer;
    const page =
      'callers' in result ? result.callers : 'callees' in result ? result.callees : result.references;
    return { ...answer, result: { ...result, page } };
  }

  /** `trail` holds the ids from the top of the tree down to the symbol that these links belong to. */
  private linkRows({ symbol, page, leftOut }: Links, trail: string[]): Row[] {
    // Among a test's own helpers, a group of tests would hold every row.
    const apart = (link: Link) => link.symbol.inTest && !symbol.inTest;
    const rowsOf = (links: Link[]) => links.map((link) => this.linkRow(link, symbol, trail));
    const production = rowsOf(page.items.filter((link) => !apart(link)));
    const tests = rowsOf(page.items.filter(apart));
    const description = sizeOf(page.items.filter(apart), page.truncated);
    return [
      ...production,
      ...groupRows(
        {
          key: 'tests',
          label: 'Tests',
          description,
          icon: 'beaker',
          expanded: !production.length && trail.length === 1,
        },
        tests,
      ),
      ...this.limits.moreRows(`${this.direction} ${symbol.id}`, page),
      ...this.weak.offerRows(leftOut),
    ];
  }

  private linkRow(link: Link, parent: SymbolRef, trail: string[]): Row {
    const row = this.siteCountRow(link, parent);
    const recursive = trail.includes(link.symbol.id);
    if (recursive) row.description = `recursive · ${row.description ?? ''}`;
    const uncalled = this.direction === 'callers' && ['module', 'test'].includes(link.symbol.kind);
    if (recursive || uncalled) return this.withSites(row, link);
    const sites = this.withSites(
      { key: 'sites', label: count(link.siteCount, 'call site'), icon: 'location' },
      link,
    );
    return {
      ...row,
      children: async () => [
        ...(sites.children ? [sites] : []),
        ...(await this.deeperRows(link.symbol, trail)),
      ],
    };
  }

  private async deeperRows(symbol: SymbolRef, trail: string[]): Promise<Row[]> {
    const answer = await this.linksOf(symbol, this.direction);
    if (!answer.result) return [noteRow('unanswered', reasonOf(answer))];
    const rows = this.linkRows(answer.result, [...trail, symbol.id]);
    return [
      ...(rows.length ? rows : [noteRow('none', `No ${this.direction} found`)]),
      ...doubtRows(answer.doubts.filter(({ message }) => !this.topDoubts.has(message))),
    ];
  }

  private referenceRows(result: Links | undefined, expanded: boolean): Row[] {
    if (!result) return [];
    return groupRows(
      {
        key: 'references',
        label: 'References',
        description: `${result.page.total} · not calls`,
        icon: 'references',
        expanded,
        tooltip: ['References', 'Uses that are not calls. They keep it alive, but do not count as callers.'],
      },
      [
        ...result.page.items.map((link) => this.withSites(this.siteCountRow(link, result.symbol), link)),
        ...this.limits.moreRows(`references ${this.subject.id}`, result.page),
      ],
    );
  }

  /** A single site needs no row: a click on the link lands there. */
  private withSites(row: Row, { sites, siteCount }: Link): Row {
    if (siteCount < 2) return row;
    const siteRow = async (site: Link['sites'][number], index: number): Promise<Row> => {
      const label = await this.sources.lineAt(site);
      const tooltip = [fullPlace(site), label];
      const plain = {
        key: `${index}`,
        label,
        description: `line ${site.line}`,
        icon: 'dash',
        tooltip,
        place: site,
      };
      return site.certain ? plain : markUncertain(plain, site.confidence);
    };
    const unlisted = siteCount - sites.length;
    const rest = unlisted ? [noteRow('rest', `${count(unlisted, 'more site')} not listed`)] : [];
    return { ...row, children: async () => [...(await Promise.all(sites.map(siteRow))), ...rest] };
  }

  /** Lands on the surest site, which comes first. */
  private siteCountRow(link: Link, parent: SymbolRef): Row {
    const [from, to] = this.direction === 'callers' ? [link.symbol, parent] : [parent, link.symbol];
    const row = linkedRow(link.symbol, link.sites[0] ?? link.symbol, {
      ...link,
      ends: [from.qualifiedName, to.qualifiedName],
    });
    return link.siteCount > 1
      ? { ...row, description: `${row.description ?? ''} · ${link.siteCount}×` }
      : row;
  }
}
