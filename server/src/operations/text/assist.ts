import { count, grouped, someOf } from '../../analysis/words';
import type { AssistSummary } from '../../model/assist';
import { faint, type Line, row, section } from './view';

const MOST_FILES = 8;

/** What came of a run, in a sentence or two of plain words. */
export function assistVerdict({ outcome, requests, resumed, definitions, claims }: AssistSummary): string {
  if (outcome !== 'finished') return 'It did not finish, so this is the plain review.';
  if (requests + resumed === 0) return 'It was asked nothing.';
  const { made, refuted, unverified } = claims;
  const explored = `It explored ${definitions.explored} of ${count(definitions.shown, 'changed definition')}`;
  if (made === 0) return `${explored}, and made no claims.`;
  return `${explored}, and made ${count(made, 'claim')}: ${made - refuted - unverified} shown, ${refuted} refuted, ${unverified} with a citation that does not hold.`;
}

export function assistRows(summary: AssistSummary | undefined): Line[] {
  if (!summary) return [];
  const { model, destination, files, requests, resumed, tokens, cost, seconds, learned, trace } = summary;
  const spent = [
    count(requests, 'request') + (resumed > 0 ? ` (and ${grouped(resumed)} from an earlier run)` : ''),
    (summary.estimated ? 'about ' : '') + count(tokens.input + tokens.output, 'token'),
    ...(cost === undefined ? [] : [`a cost of ${cost.toFixed(4)}`]),
    `${seconds} s`,
  ];
  const lines = [
    `${model} at ${destination}: ${spent.join(', ')}`,
    files.length > 0 && `It was sent parts of ${someOf(files, MOST_FILES)}.`,
    assistVerdict(summary),
    learned.proposed > 0 &&
      `It settled ${count(learned.proposed, 'call or passage', 'calls or passages')}, ${learned.confirmed} confirmed.`,
    trace !== undefined && faint(`Trace: ${trace}`),
  ];
  return section(
    'Model',
    lines.flatMap((line) => (line ? row(1, line) : [])),
  );
}
