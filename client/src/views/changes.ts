import type {
  ChangeRequest,
  Citation,
  Finding,
  FindingKind,
  Page,
  ReviewResult,
} from '../../../server/src/model/protocol';
import type { Ask } from '../operations';
import { count, fullPlace, lastSegment, percent, reasonOf, shortPlace } from '../text';
import { doubtRows, Limits } from './caveats';
import {
  groupRows,
  linkedRow,
  markUncertain,
  sizeOf,
  symbolRow,
  WARNING_COLOR,
  type Content,
  type Listing,
  type Row,
} from './row';
import { observedRow } from './observed';

const BREAKS = { icon: 'error', color: 'list.errorForeground' };
const LINGERS = { icon: 'warning', color: WARNING_COLOR };

const KINDS: Record<FindingKind, Pick<Row, 'label' | 'icon' | 'color'>> = {
  'broken-call': { label: 'Broken calls', ...BREAKS },
  'removed-symbol': { label: 'Removed, and still used', ...BREAKS },
  'stale-doc': { label: 'Stale docs', ...LINGERS },
  'companion-file': { label: 'Usually changed too', icon: 'history' },
  'newly-dead': { label: 'Newly dead', ...LINGERS },
  model: { label: 'From the model', icon: 'sparkle' },
  untested: { label: 'Untested', icon: 'beaker' },
};

const LIST = 'review';

/** What a change breaks or leaves behind, what it touches, and the tests worth running. */
export class ChangesListing implements Listing {
  private readonly limits = new Limits();

  constructor(
    private readonly ask: Ask,
    private readonly change: ChangeRequest,
  ) {}

  async load(): Promise<Content> {
    const answer = await this.ask('review', { ...this.change, limit: this.limits.of(LIST) });
    if (!answer.result) return { rows: [], message: answer.doubts[0]?.message ?? reasonOf(answer) };
    const { files, findings, proven } = answer.result;
    const { base, staged } = this.change;
    const subject = staged ? 'staged' : base === undefined ? 'working tree' : `against ${base}`;
    if (files.total === 0) {
      const since = base === undefined ? 'the last commit' : `this branch left ${base}`;
      const message = staged ? 'Nothing is staged.' : `Nothing has changed since ${since}.`;
      return { rows: [], summary: subject, message };
    }
    return {
      summary: findings.total
        ? `${subject} · ${count(findings.total, 'finding')}, ${proven} proven`
        : subject,
      message: findings.total ? undefined : `No findings in ${count(files.total, 'changed file')}.`,
      rows: [
        ...this.findingGroups(answer.result),
        ...this.limits.moreRows(LIST, findings),
        ...this.reachGroups(answer.result),
        ...doubtRows(answer.doubts),
      ],
    };
  }

  private findingGroups({ findings }: ReviewResult): Row[] {
    const wrong = findings.items.filter(({ feedback }) => feedback === 'wrong');
    const standing = findings.items.filter(({ feedback }) => feedback !== 'wrong');
    const byKind = Object.entries(KINDS).flatMap(([kind, look]) => {
      const items = standing.filter((it) => it.kind === kind);
      const description = sizeOf(
        items.map(({ proven }) => ({ certain: proven })),
        findings.truncated,
      );
      return groupRows({ ...look, key: kind, description, expanded: true }, items.map(findingRow));
    });
    const wrongGroup = { key: 'wrong', label: 'Marked wrong', description: `${wrong.length}` };
    return [...byKind, ...groupRows({ ...wrongGroup, icon: 'thumbsdown' }, wrong.map(findingRow))];
  }

  private reachGroups({ changed, affected, tests, observed }: ReviewResult): Row[] {
    const group = (label: string, icon: string, page: Page<unknown>, rows: Row[]) =>
      groupRows({ key: label, label, icon, description: page.total.toLocaleString('en') }, [
        ...rows,
        ...this.limits.moreRows(LIST, page),
      ]);
    const known = [...changed.items, ...affected.items].map(({ symbol }) => symbol);
    const names = new Map(known.map(({ id, qualifiedName }) => [id, qualifiedName]));
    const affectedRows = affected.items.map((it) =>
      linkedRow(it.symbol, it.site, { ...it, ends: [it.symbol.qualifiedName, names.get(it.via) ?? it.via] }),
    );
    const testRows = tests.items.map((it) =>
      it.certain ? symbolRow(it) : markUncertain(symbolRow(it), it.confidence),
    );
    return [
      ...group('Changed symbols', 'diff', changed, changed.items.map(changedRow)),
      ...group('Affected', 'target', affected, affectedRows),
      ...(observed ? group('Tests that ran it', 'pass', observed, observed.items.map(observedRow)) : []),
      ...group('Tests worth running', 'beaker', tests, testRows),
    ];
  }
}

function changedRow({ symbol, fate }: ReviewResult['changed']['items'][number]): Row {
  const row = { ...symbolRow(symbol), key: `${fate} ${symbol.id}` };
  // A removed symbol's line now holds something else.
  return fate === 'removed'
    ? { ...row, description: `removed · ${lastSegment(symbol.file)}`, place: undefined, symbol: undefined }
    : { ...row, description: `${fate} · ${shortPlace(symbol)}` };
}

function findingRow(finding: Finding): Row {
  const { id, kind, message, proven, confidence, evidence, feedback } = finding;
  const verdict = proven ? 'Proven' : `Uncertain, ${percent(confidence)}`;
  const row = {
    ...KINDS[kind],
    key: id,
    label: shortPlace(finding),
    description: feedback === 'useful' ? `useful · ${message}` : message,
    tooltip: [message, `${verdict} · ${kind} · ${id}`, fullPlace(finding)],
    place: finding,
    finding,
    children: () => evidence.map(citationRow),
  };
  return proven ? row : markUncertain(row, confidence);
}

function citationRow(citation: Citation, at: number): Row {
  const key = `${at}`;
  if (citation.type === 'path') {
    const label = citation.symbols.map((id) => id.slice(id.lastIndexOf('#') + 1)).join(' → ');
    return { key, label, icon: 'call-outgoing', tooltip: ['Call path', ...citation.symbols] };
  }
  if (citation.type === 'history') {
    const { root, file, together, of } = citation;
    const label = `${together} of ${count(of, 'commit')}`;
    const tooltip = [label, `Of those that changed ${file}, these also changed ${citation.with}.`];
    const place = { root, file, line: 1, column: 1 };
    return { key, label, description: `that changed ${file}`, icon: 'git-commit', tooltip, place };
  }
  const { root, file, line, text, revision } = citation;
  const place = { root, file, line, column: 1 };
  const isPast = revision !== undefined && revision !== ':staged';
  return {
    key,
    label: text,
    description: `${isPast ? 'before · ' : ''}${shortPlace(place)}`,
    icon: isPast ? 'history' : 'code',
    tooltip: [fullPlace(place), text, ...(isPast ? [`As of commit ${revision.slice(0, 10)}.`] : [])],
    place: isPast ? undefined : place,
  };
}
