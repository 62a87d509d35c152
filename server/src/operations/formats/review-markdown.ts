/** A review as GitHub Markdown, for a pull request or a job's summary. */
import { count, grouped } from '../../analysis/words';
import type { Doubt, Place } from '../../model/answer';
import { type Citation, type Finding, type ReviewResult, STAGED } from '../../model/review';
import { assistVerdict } from '../text/assist';
import { beliefNote } from '../text/view';
import { code, prose } from './markdown';

export interface MarkdownOptions {
  /** The most items of each list to show. */
  most?: number;
  /** Where a place can be read. The address must need no escaping. */
  addressOf?: (place: Place) => string;
}

const MOST_IN_SIDE_LISTS = 50;

const pathOf = ({ root, file }: { root?: string; file: string }): string =>
  root === undefined ? file : `${root.slice(root.lastIndexOf('/') + 1)}/${file}`;

function citationText(citation: Citation): string {
  if (citation.type === 'path') return `Path: ${citation.symbols.map((id) => code(id)).join(' → ')}`;
  if (citation.type === 'history') {
    const { together, of } = citation;
    return `${code(citation.with)} changed in ${together} of the ${count(of, 'commit')} that changed ${code(citation.file)}`;
  }
  const before = citation.revision === undefined || citation.revision === STAGED ? '' : ', before';
  return `${code(`${pathOf(citation)}:${citation.line}`, 400)}${before}: ${code(citation.text)}`;
}

function listOf(items: string[][], total: number): string[] {
  const rest = total - items.length;
  return [...items.flat(), ...(rest > 0 ? [`- and ${grouped(rest)} more`] : [])];
}

function folded(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', `<details><summary>${title}</summary>`, '', ...lines, '', '</details>'] : [];
}

export function reviewMarkdown(
  { files, changed, findings, proven, assist, affected, tests, observed }: ReviewResult,
  doubts: readonly Doubt[],
  { most = Infinity, addressOf }: MarkdownOptions = {},
): string {
  const placeText = (place: Place): string => {
    const text = code(`${pathOf(place)}:${place.line}`, 400);
    return addressOf ? `[${text}](${addressOf(place)})` : text;
  };
  const findingLines = (finding: Finding): string[] => {
    const { kind, id, confidence, feedback, message, evidence } = finding;
    const belief = beliefNote({ certain: finding.proven, confidence }).text.replace('<', '&lt;');
    const notes = [`**${kind}**`, placeText(finding), belief, feedback && `marked ${feedback}`, code(id)];
    return [
      `- ${notes.filter(Boolean).join(' · ')}<br>${prose(message)}`,
      ...evidence.map((citation) => `  - ${citationText(citation)}`),
    ];
  };
  const shown = findings.items.slice(0, most);
  const linesOf = (wanted: (finding: Finding) => boolean) => shown.filter(wanted).flatMap(findingLines);
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? ['', `### ${title}`, '', ...lines] : [];
  const symbolList = (symbols: [name: string, at: Place][], total: number) =>
    listOf(
      symbols
        .slice(0, Math.min(most, MOST_IN_SIDE_LISTS))
        .map(([name, at]) => [`- ${code(name)} ${placeText(at)}`]),
      total,
    );

  const unshown = findings.total - shown.length;
  const headline =
    findings.total === 0 ? 'no findings' : `${count(findings.total, 'finding')}, ${grouped(proven)} proven`;
  return [
    `## Callscope: ${headline}`,
    '',
    files.total === 0
      ? 'Nothing has changed.'
      : `${count(files.total, 'file')} and ${count(changed.total, 'symbol')} changed. ` +
        `They affect ${count(affected.total, 'other symbol')} and ${count(tests.total, 'test')}.`,
    ...(assist ? ['', `The model ${code(assist.model)}: ${assistVerdict(assist)}`] : []),
    ...section(
      'Proven',
      linesOf((it) => it.proven && it.feedback !== 'wrong'),
    ),
    ...section(
      'Worth a look',
      linesOf((it) => !it.proven && it.feedback !== 'wrong'),
    ),
    ...folded(
      'Marked wrong',
      linesOf((it) => it.feedback === 'wrong'),
    ),
    ...(unshown > 0
      ? ['', `Left out to fit: ${count(unshown, 'finding')}. \`callscope review\` lists them all.`]
      : []),
    ...folded(
      `${count(observed?.total ?? 0, 'test')} ran what changed`,
      listOf(
        observed?.items
          .slice(0, Math.min(most, MOST_IN_SIDE_LISTS))
          .map((it) => [`- ${code(it.testId, 400)}`]) ?? [],
        observed?.total ?? 0,
      ),
    ),
    ...folded(
      `${count(tests.total, 'test')} worth running`,
      symbolList(
        tests.items.map((it) => [it.name, it]),
        tests.total,
      ),
    ),
    ...folded(
      count(affected.total, 'affected symbol'),
      symbolList(
        affected.items.map((it) => [it.symbol.qualifiedName, it.site]),
        affected.total,
      ),
    ),
    ...folded(
      count(doubts.length, 'doubt'),
      listOf(
        doubts.slice(0, most).map((it) => [`- ${code(it.code)} ${prose(it.message)}`]),
        doubts.length,
      ),
    ),
  ].join('\n');
}
