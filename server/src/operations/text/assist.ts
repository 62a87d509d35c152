import { count, grouped, someOf } from '../../analysis/words';
import type { AssistSummary } from '../../model/assist';
import { faint, type Line, row, section } from './view';

const MOST_FILES = 8;

export function assistRows(summary: AssistSummary | undefined): Line[] {
  if (!summary) return [];
  const {
    model,
    destination,
    outcome,
    files,
    requests,
    resumed,
    tokens,
    cost,
    seconds,
    claims,
    learned,
    trace,
  } = summary;
  const spent = [
    count(requests, 'request') + (resumed > 0 ? ` (and ${grouped(resumed)} from an earlier run)` : ''),
    count(tokens.input + tokens.output, 'token'),
    ...(cost === undefined ? [] : [`a cost of ${cost.toFixed(4)}`]),
    `${seconds} s`,
  ];
  const lines = [
    `${model} at ${destination}: ${spent.join(', ')}`,
    files.length > 0 ? `It was sent parts of ${someOf(files, MOST_FILES)}.` : 'It was sent nothing.',
    outcome === 'finished' &&
      `It made ${count(claims.made, 'claim')}: ${claims.refuted} refuted, and ${claims.unverified} with a citation that does not hold.`,
    learned.proposed > 0 &&
      `It settled ${count(learned.proposed, 'call or passage', 'calls or passages')}, ${learned.confirmed} confirmed.`,
    trace !== undefined && faint(`Trace: ${trace}`),
  ];
  return section(
    'Model',
    lines.flatMap((line) => (line ? row(1, line) : [])),
  );
}
