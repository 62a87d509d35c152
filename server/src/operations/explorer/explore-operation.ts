import path from 'node:path';
import * as z from 'zod';
import { graphData } from '../../analysis/explorer/graph-data';
import { withSymbol } from '../../analysis/lookup';
import { cannotTell, doubtIf, type Outcome } from '../../analysis/outcome';
import { isInScope, symbolRef, titleOf } from '../../analysis/refs';
import { count, grouped } from '../../analysis/words';
import type { Doubt, SymbolRef } from '../../model/answer';
import { isPageName } from '../../model/pages/explorer';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { envelope } from '../ask';
import { commonFields, filterFields, symbolField } from '../inputs';
import { defineOperation } from '../operation';
import { faint, row, strong } from '../text/view';
import { writeDocument } from './document';

interface Written {
  file: string;
  bytes: number;
  files: number;
  symbols: number;
  symbol?: SymbolRef;
}

function intrusionDoubts({ roots }: Snapshot, file: string): Doubt[] {
  const isInside = roots.some((root) => file.replaceAll(path.sep, '/').startsWith(`${root.path}/`));
  return doubtIf(
    isInside && !isPageName(path.basename(file)),
    'page-in-workspace',
    'The page is inside the workspace, where it may be listed as a skipped file. One named callscope-*.html is not.',
  );
}

export const exploreOperation = defineOperation({
  name: 'explore',
  description: 'Write the graph as one HTML page that works offline; with a symbol, it opens on its impact',
  returns: '{file, bytes, files, symbols, symbol?}',
  arguments: ['symbol'],
  input: z.strictObject({
    symbol: symbolField.optional(),
    out: z
      .string()
      .min(1)
      .default('callscope-graph.html')
      .describe('The file to write, from the current folder. It replaces only a page that it wrote'),
    editor: z
      .enum(['vscode', 'vscode-insiders', 'vscodium', 'cursor'])
      .default('vscode')
      .describe('What opens the links to the source'),
    ...filterFields,
    ...commonFields,
  }),
  writes: true,
  focus: () => ({ all: true }),
  async gather(input, session): Promise<Outcome<Written>> {
    const snapshot = session.latest ?? (await session.refresh());
    const write = (subject?: GraphSymbol): Outcome<Written> => {
      if (subject && !isInScope(snapshot, subject, input.scope))
        return cannotTell('tests-out-of-scope', `${titleOf(subject)} is in a test; --scope all shows it.`);
      const graph = graphData(snapshot, input, subject);
      if (graph.files.length === 0) return cannotTell('nothing-to-draw', 'No file in scope has any code.');
      const tests = 'Tests are not in the page; --scope all adds them.';
      const doubts = doubtIf(!graph.hasTests, 'tests-out-of-scope', tests);
      const outcome = { status: 'ok', confidence: 1, doubts, restsOn: 'all' } as const;
      const file = path.resolve(input.out);
      const bytes = writeDocument(file, {
        type: 'graph',
        graph,
        doubts: envelope(outcome, snapshot, { session }).doubts,
        request: 0,
        editor: input.editor,
      });
      const [files, symbols] = [graph.files.length, graph.names.length - graph.files.length];
      const symbol = subject && symbolRef(snapshot, subject);
      const result = { file, bytes, files, symbols, ...(symbol && { symbol }) };
      return { ...outcome, result, doubts: [...doubts, ...intrusionDoubts(snapshot, file)] };
    };
    if (input.symbol === undefined) return write();
    return withSymbol(snapshot, input.symbol, { ...input, offset: 0, limit: 50 }, write);
  },
  run: (_snapshot, _input, _session, written) => written,
  text: ({ file, bytes, files, symbols, symbol }) => [
    row(0, strong('Wrote'), file, faint(`${grouped(Math.ceil(bytes / 1024))} KB`)),
    `It holds ${count(files, 'file')} and ${count(symbols, 'symbol')}` +
      (symbol ? `, and opens on the impact of ${titleOf(symbol)}.` : '.'),
  ],
});
