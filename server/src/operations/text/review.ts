import { count } from '../../analysis/words';
import type { Citation, Finding, ReviewResult } from '../../model/review';
import { testRow } from './selection';
import { assistRows } from './assist';
import { beliefNote, doubtful, faint, type Line, row, section, strong, type View } from './view';

function findingRows(finding: Finding, view: View): Line[] {
  const { id, kind, message, proven, confidence, evidence, feedback } = finding;
  const isHere = (it: Citation) => it.type === 'line' && it.file === finding.file && it.line === finding.line;
  const quote = evidence.find(isHere);
  const belief = beliefNote({ certain: proven, confidence });
  return [
    row(1, view.place(finding), kind, belief, doubtful(feedback ? `marked ${feedback}` : ''), faint(id)),
    row(2, message),
    ...(quote?.type === 'line' && quote.text ? [row(3, faint(quote.text))] : []),
  ];
}

export function reviewText(
  { base, files, changed, findings, assist, affected, tests, observed }: ReviewResult,
  view: View,
): Line[] {
  const since = base === undefined ? '' : ` since ${base.slice(0, 10)}`;
  if (files.total === 0) return [`Nothing has changed${since}.`];
  const rowsOf = (group: boolean | 'wrong') =>
    findings.items.flatMap((it) =>
      (it.feedback === 'wrong' ? 'wrong' : it.proven) === group ? findingRows(it, view) : [],
    );
  const direct = affected.items.filter(({ depth }) => depth === 1);
  return [
    strong(findings.total === 0 ? 'No findings' : count(findings.total, 'finding')),
    `${count(files.total, 'file')} and ${count(changed.total, 'symbol')} changed${since}. ` +
      `They affect ${count(affected.total, 'other symbol')} and ${count(tests.total, 'test')}.` +
      (observed ? ` ${count(observed.total, 'test')} ran what changed.` : ''),
    ...section('Proven', rowsOf(true)),
    ...section('Worth a look', rowsOf(false)),
    ...section('Marked wrong', rowsOf('wrong')),
    ...assistRows(assist),
    ...section(
      'Directly affected',
      direct.map((it) => row(1, view.name(it.symbol), view.place(it.site), beliefNote(it))),
    ),
    ...section('Tests that ran what changed', observed?.items.map((it) => testRow(it, view)) ?? []),
    ...section(
      observed ? 'Other tests worth running' : 'Tests worth running',
      tests.items
        .filter((it) => !it.observed)
        .map((it) => row(1, view.name(it), view.place(it), beliefNote(it))),
    ),
  ];
}
