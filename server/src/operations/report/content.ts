/** What the report says. */
import { workspacePath } from '../../analysis/refs';
import { scopeName } from '../../analysis/structure/doubts';
import { TOP } from '../../analysis/structure/folder-steps';
import { count, grouped } from '../../analysis/words';
import { sum } from '../../common/collections';
import type { Doubt, FileRef, Page, Place, SymbolRef } from '../../model/answer';
import type { RiskResult } from '../../model/coverage-results';
import type { ReportResult } from '../../model/report';
import { PROBLEM_KINDS, type ScanResult } from '../../model/scan';
import type { Snapshot } from '../../model/snapshot';
import type { OverviewResult } from '../../model/structure';
import { ENTRY_TITLES, IN_FULL, languagesText, percent } from '../structure/overview-text';
import type { Block, Column, Document, Inline } from './document';

const MOST_EXAMPLES = 3;

const text = (title: string): Column => ({ title });
const number = (title: string): Column => ({ title, holds: 'number' });
const gauged = (title: string): Column => ({ title, holds: 'figure' });

const listed = (items: Inline[]): Inline[] => items.flatMap((item, at) => (at > 0 ? [', ', item] : [item]));

function table<Item>(
  page: Page<Item>,
  columns: Column[],
  cells: (item: Item, at: number) => Inline[][],
  more: string,
  open = IN_FULL,
): Block[] {
  if (page.total === 0) return [{ paragraph: ['None were found.'] }];
  const note: Inline[] = [
    `Showing ${grouped(page.shown)} of ${grouped(page.total)}. `,
    { code: `callscope ${more} --limit ${page.total}` },
    ' lists them all.',
  ];
  const rows = page.items.map(cells);
  const rest = rows.splice(open);
  return [
    { columns, rows },
    ...(rest.length > 0 ? [{ label: `${grouped(rest.length)} more`, folded: { columns, rows: rest } }] : []),
    ...(page.truncated ? [{ paragraph: [{ aside: note }] }] : []),
  ];
}

/** Draws each item's figure against the largest. */
function gauge<Item>(
  { items }: Page<Item>,
  valueOf: (item: Item) => number,
  show = grouped,
): (item: Item) => Inline[] {
  const most = items.reduce((highest, item) => Math.max(highest, valueOf(item)), 0) || 1;
  return (item) => [{ figure: show(valueOf(item)), share: valueOf(item) / most }];
}

class Writer {
  constructor(private readonly snapshot: Snapshot) {}

  orientation(overview: OverviewResult): Block[] {
    const { entryPoints, hubs, chokePoints } = overview;
    const [users, chains] = [gauge(hubs, (it) => it.users), gauge(chokePoints, (it) => it.chains)];
    const more = 'overview';
    return [
      { heading: 'Entry points' },
      ...table(
        entryPoints,
        [text('Kind'), text('Each is'), number('Count'), text('Such as')],
        ({ kind, reason, count: amount, folder, examples }) => [
          [ENTRY_TITLES[kind]],
          [{ sentence: reason }, ...(folder === TOP ? [] : [{ aside: ['in ', { code: folder }] }])],
          [grouped(amount)],
          listed(this.distinct(examples.slice(0, MOST_EXAMPLES))),
        ],
        more,
      ),
      ...this.subsystems(overview, more),
      { heading: 'Hubs' },
      { paragraph: ['What the most code uses, in the most files. A change here is felt widely.'] },
      ...table(
        hubs,
        [text('Symbol'), text('Where'), gauged('Users'), number('Files')],
        (it) => [...this.symbol(it.symbol), users(it), [grouped(it.files)]],
        more,
      ),
      { heading: 'Choke points' },
      {
        paragraph: [
          'The functions that the most chains of calls pass through, between those above and those below.',
        ],
      },
      ...table(
        chokePoints,
        [text('Function'), text('Where'), gauged('Chains'), number('Above'), number('Below')],
        (it) => [...this.symbol(it.symbol), chains(it), [grouped(it.upstream)], [grouped(it.downstream)]],
        more,
      ),
    ];
  }

  problems({ problems, kinds }: ScanResult): Block[] {
    const tally = PROBLEM_KINDS.flatMap((it) => (kinds[it] > 0 ? `${grouped(kinds[it])} ${it}` : []));
    return [
      ...(tally.length > 0 ? [{ paragraph: [`The most urgent first. By kind: ${tally.join(', ')}.`] }] : []),
      ...table(
        problems,
        [text('Urgency'), text('Kind'), text('Problem')],
        (it) => [
          [{ mark: it.urgency }],
          [it.kind, ...(it.certain ? [] : [{ aside: ['uncertain'] }])],
          [{ sentence: it.message }, { aside: [this.place(it)] }],
        ],
        'scan',
        2 * IN_FULL,
      ),
    ];
  }

  risk(risk: RiskResult | undefined): Block[] {
    if (!risk) return [{ paragraph: ['Risk cannot be told without the history of git.'] }];
    const { files, basis } = risk;
    const score = gauge(
      files,
      (it) => it.score,
      (value) => value.toFixed(2),
    );
    const use = {
      static: 'Use is how many callers its functions have in other files, likely ones too.',
      coverage: 'Use is how many tests execute its functions.',
      mixed:
        'Use is how many tests execute its functions or, where that was not measured, how many callers they have.',
    }[basis];
    const isMeasured = basis !== 'static';
    return [
      { paragraph: [`Files that change often and are much used. ${use}`] },
      ...table(
        files,
        [
          text('File'),
          gauged('Risk'),
          number('Commits'),
          number('Use'),
          ...(isMeasured ? [number('Untested functions')] : []),
        ],
        (it) => [
          [this.file(it)],
          score(it),
          [grouped(it.commits)],
          [grouped(Math.round(it.use))],
          ...(isMeasured ? [[it.untested === undefined ? 'not measured' : grouped(it.untested)]] : []),
        ],
        'risk',
      ),
    ];
  }

  private subsystems({ subsystems, size, unconnected }: OverviewResult, more: string): Block[] {
    const slices = subsystems.items.slice(0, IN_FULL).map(({ label, lines }) => ({ label, size: lines }));
    const apart =
      unconnected > 0 ? ` ${count(unconnected, 'file has', 'files have')} no certain link to another.` : '';
    return [
      { heading: 'Subsystems' },
      {
        paragraph: [
          `Files that mostly use each other. Cohesion is the share of their dependencies that stay inside.${apart}`,
        ],
      },
      ...(slices.length > 0 ? [{ slices, rest: size.lines - sum(slices, (it) => it.size) }] : []),
      ...table(
        subsystems,
        [text('Subsystem'), text('Most used'), number('Files'), number('Lines'), number('Cohesion')],
        (it, at) => [
          [
            ...(at < slices.length ? [{ swatch: at }] : []),
            { code: it.label },
            ...(it.terms.length > 0 ? [{ aside: [{ sentence: it.terms.join(', ') }] }] : []),
          ],
          listed(this.distinct(it.symbols.slice(0, MOST_EXAMPLES))),
          [grouped(it.files.total)],
          [grouped(it.lines)],
          [percent(it.cohesion)],
        ],
        more,
      ),
    ];
  }

  /** By name, or by file where the name would not tell them apart. */
  private distinct(symbols: readonly SymbolRef[]): Inline[] {
    return symbols.map((symbol) => {
      const isShared = symbols.some((it) => it !== symbol && it.qualifiedName === symbol.qualifiedName);
      return symbol.kind === 'module' || isShared ? this.file(symbol) : { code: symbol.qualifiedName };
    });
  }

  private file(file: FileRef): Inline {
    return { code: workspacePath(this.snapshot, file) };
  }

  private place(place: Place): Inline {
    return { code: `${workspacePath(this.snapshot, place)}:${place.line}` };
  }

  private symbol(symbol: SymbolRef): Inline[][] {
    return [[{ code: symbol.qualifiedName }], [{ aside: [this.place(symbol)] }]];
  }
}

export function reportDocument(result: ReportResult, snapshot: Snapshot, doubts: readonly Doubt[]): Document {
  const { name, scope, overview, scan, risk } = result;
  const { size, subsystems } = overview;
  const writer = new Writer(snapshot);
  const figure = (amount: number, noun: string): Document['figures'][number] => ({
    value: grouped(amount),
    label: amount === 1 ? noun : `${noun}s`,
  });
  // Each table says for itself what it leaves out.
  const notes = doubts
    .filter(({ code }) => code !== 'truncated')
    .map(({ message }) => [{ sentence: message }]);
  return {
    subject: name,
    summary: `A report on ${scopeName(scope)}, in ${languagesText(overview)}. Its structure rests on certain links alone.`,
    figures: [
      figure(size.files, 'file'),
      figure(size.lines, 'line'),
      figure(size.functions, 'function'),
      figure(subsystems.total, 'subsystem'),
      figure(scan.problems.total, 'problem'),
      { value: grouped(scan.urgencies.high), label: 'of high urgency' },
    ],
    sections: [
      { title: 'Orientation', blocks: writer.orientation(overview) },
      { title: 'Problems', blocks: writer.problems(scan) },
      { title: 'Risk', blocks: writer.risk(risk) },
      ...(notes.length > 0 ? [{ title: 'Doubts', blocks: [{ list: notes }] }] : []),
    ],
  };
}
