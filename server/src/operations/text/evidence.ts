import { count, shortened } from '../../analysis/words';
import type { FeedbackResult } from '../../model/feedback';
import type { Citation } from '../../model/review';
import type { CheckedCitation, VerifyResult } from '../../model/verify';
import { beliefNote, doubtful, faint, type Line, row, section, strong, type View } from './view';

function titleOf(citation: Citation, view: View): string {
  if (citation.type === 'path') return shortened(citation.symbols.join(' → '), 300);
  if (citation.type === 'line') return `${view.path(citation)}:${citation.line}`;
  return `${view.path(citation)} with ${citation.with}, ${citation.together} of ${citation.of}`;
}

function citationRows(checked: CheckedCitation, view: View): Line[] {
  const { citation, holds, why, unchecked, certain = true, confidence = 1 } = checked;
  const revision = citation.revision?.replace(/^([0-9a-f]{10})[0-9a-f]{30,}$/, '$1');
  return [
    row(
      1,
      titleOf(citation, view),
      faint(revision === undefined ? '' : `at ${revision}`),
      beliefNote({ certain, confidence }),
      doubtful(unchecked ? 'could not be checked' : ''),
    ),
    ...(holds ? [] : [row(2, why)]),
  ];
}

export function verifyText({ holding, failing, citations }: VerifyResult, view: View): Line[] {
  const rowsOf = (holds: boolean) =>
    citations.items.flatMap((it) => (it.holds === holds ? citationRows(it, view) : []));
  return [
    strong(`${holding} of ${count(holding + failing, 'citation')} ${holding === 1 ? 'holds' : 'hold'}`),
    ...section('Not holding', rowsOf(false)),
    ...section('Holding', rowsOf(true)),
  ];
}

export function feedbackText({ verdict, finding, call }: FeedbackResult, view: View): Line[] {
  return [
    strong(verdict === 'clear' ? 'Cleared' : `Marked ${verdict}`),
    ...(finding
      ? [row(1, view.place(finding), finding.kind, faint(finding.id)), row(2, finding.message)]
      : []),
    ...(call ? [row(1, `${view.place(call.site)}:${call.site.column}`, `→ ${view.name(call.target)}`)] : []),
    ...(call && verdict !== 'clear'
      ? [faint('This lapses when the file of the call or of the target changes.')]
      : []),
  ];
}
