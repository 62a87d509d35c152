import * as z from 'zod';
import { graphData } from '../../analysis/explorer/graph-data';
import { doubtIf } from '../../analysis/outcome';
import { commonFields, filterFields } from '../inputs';
import { defineOperation } from '../operation';

/** What the editor's page draws. It is not in the catalogue, since its shape is no promise to scripts. */
export const editorGraph = defineOperation({
  name: 'editor graph',
  description: 'Pack the whole graph for the explorer',
  returns: 'GraphData',
  arguments: [],
  input: z.strictObject({ symbolId: z.string().optional(), ...filterFields, ...commonFields }),
  run(snapshot, { symbolId, ...filter }) {
    const subject = symbolId === undefined ? undefined : snapshot.graph.symbolById(symbolId);
    const isGone = symbolId !== undefined && !subject;
    const doubts = doubtIf(isGone, 'not-found', `${symbolId ?? ''} is no longer in the index.`);
    return {
      status: 'ok',
      result: graphData(snapshot, filter, subject),
      confidence: 1,
      doubts,
      restsOn: 'all',
    };
  },
  text: () => [],
});
