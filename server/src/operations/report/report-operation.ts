import { posix } from 'node:path';
import * as z from 'zod';
import { risk } from '../../analysis/coverage/risk';
import type { Outcome, Paging } from '../../analysis/outcome';
import { scan } from '../../analysis/scan/scan';
import { listDoubts } from '../../analysis/structure/doubts';
import type { Scope } from '../../model/answer';
import type { ReportResult } from '../../model/report';
import type { Session } from '../../model/session';
import { historiesOf } from '../coverage/question-operations';
import { defineOperation } from '../operation';
import { gatherScan } from '../scan-operations';
import { structureFields } from '../structure/inputs';
import { gatherOverview } from '../structure/overview-operation';
import { overviewText } from '../structure/overview-text';
import { riskText } from '../text/coverage';
import { scanText } from '../text/scan';
import { reportDocument } from './content';
import { htmlOf } from './html';
import { markdownOf } from './markdown';

async function gatherReport(
  { scope, offset, limit: most }: Paging & { scope: Scope },
  session: Session,
  signal?: AbortSignal,
): Promise<(limit: number) => Outcome<ReportResult>> {
  const snapshot = session.latest ?? (await session.refresh());
  const surveyed = await gatherOverview({ scope }, session, signal);
  const scanned = await gatherScan({ scope }, session, signal);
  const histories = await historiesOf(session);
  return (limit) => {
    // A format asks for everything, and a page is of no use unless it is short.
    const query = { scope, offset, limit: Math.min(limit, most) };
    const [oriented, found, risky] = [
      surveyed(query),
      scan(scanned, query),
      risk(snapshot, histories, query),
    ];
    const [overview, problems] = [oriented.result, found.result];
    if (!overview || !problems) return { ...(overview ? found : oriented), result: undefined };
    const lists = listDoubts({
      'kinds of entry point': overview.entryPoints,
      subsystems: overview.subsystems,
      hubs: overview.hubs,
      'choke points': overview.chokePoints,
      problems: problems.problems,
      'risky files': risky.result?.files,
    });
    const all = [oriented, found, risky].flatMap((it) => it.doubts);
    const doubts = [...new Map(all.map((it) => [it.message, it])).values()].filter(
      ({ code }) => code !== 'truncated',
    );
    const name = snapshot.roots.map(({ path }) => posix.basename(path)).join(', ');
    return {
      ...found,
      result: { name, scope, overview, scan: problems, risk: risky.result },
      doubts: [...lists, ...doubts],
    };
  };
}

export const reportOperation = defineOperation({
  name: 'report',
  description: 'Put orientation, problems and risk on one page',
  returns: '{name, scope, overview, scan, risk?}, the last three as those operations give them',
  arguments: [],
  input: z.strictObject(structureFields),
  focus: () => ({ all: true }),
  gather: gatherReport,
  run: (_snapshot, { limit }, _session, reported) => reported(limit),
  text: (result, view, input) => [
    ...overviewText(result.overview, view, input),
    '',
    ...scanText(result.scan, view, input),
    '',
    ...(result.risk ? riskText(result.risk, view) : ['Risk cannot be told without the history of git.']),
  ],
  formats: {
    markdown: {
      description: 'the page as Markdown',
      render: (...answer) => markdownOf(reportDocument(...answer)),
    },
    html: {
      description: 'the page as one self-contained HTML file',
      render: (...answer) => htmlOf(reportDocument(...answer)),
    },
  },
});
