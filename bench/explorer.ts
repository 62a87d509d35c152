/**
 * Holds the explorer's impact to the server's on a real project, and times the packing of its graph.
 * Usage: npx tsx bench/explorer.ts [folder, by default Django] [symbols to try, by default 200]
 */
import '../server/test/support/setup';
import { impactsBothWays, linksOf } from '../pages/test/support/impacts';
import { graphData } from '../server/src/analysis/explorer/graph-data';
import { indexerOf } from '../server/test/support/engine';
import { django } from './corpora';

function cpuMs(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}

async function main([folder = django(), tries = '200']) {
  const snapshot = await indexerOf(folder).update();
  const pack = () => JSON.stringify(graphData(snapshot, { scope: 'all', minConfidence: 0.15 }));
  console.log(`Packing: ${cpuMs(pack)} ms of CPU at first, then ${cpuMs(pack)} ms; ${pack().length} bytes`);

  const stride = Math.ceil(linksOf(snapshot).atlas.symbols.length / Number(tries));
  const filters = [0.05, 0.15, 1].map((minConfidence) => ({ minConfidence, tests: true }));
  const totals = { questions: 0, dependents: 0, differing: 0 };
  for (const { question, page, server } of impactsBothWays(snapshot, filters, stride)) {
    totals.questions++;
    totals.dependents += server.length;
    if (page.join() === server.join()) continue;
    totals.differing++;
    const only = (these, those) => ((known) => these.filter((row) => !known.has(row)))(new Set(those));
    const [ours, theirs] = [only(page, server), only(server, page)];
    console.log(
      `${question}: the page alone has ${ours.length} (${ours[0]}), the server ${theirs.length} (${theirs[0]})`,
    );
  }
  console.log(totals);
  process.exit(0);
}

void main(process.argv.slice(2));
