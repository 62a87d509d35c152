/** The generic functions of the standard library, whose results take their types from their first argument. */
import { builtin, type Draft } from '../../server/src/extract/draft';

type Result = (argument: Draft) => Draft;

const keys: Result = (of) => ({ op: 'element', of });
const values: Result = (of) => ({ op: 'index', of });

const each = (path: string, names: string, result: Result): [string, Result][] =>
  names.split(' ').map((name) => [`${path}.${name}`, result]);

export const GENERIC_RESULTS: ReadonlyMap<string, Result> = new Map([
  ...each(
    'slices',
    'Clip Clone Compact CompactFunc Concat Delete DeleteFunc Grow Insert Replace',
    (it) => it,
  ),
  ...each('slices', 'Collect Sorted SortedFunc SortedStableFunc', (it) => builtin('slice', [keys(it)])),
  ...each('slices', 'All Backward', (it) => builtin('Seq2', [builtin('int'), values(it)])),
  ...each('slices', 'Max MaxFunc Min MinFunc', values),
  ...each('slices', 'Values', (it) => builtin('Seq', [values(it)])),
  ...each('slices', 'Chunk', (it) => builtin('Seq', [it])),
  ...each('maps', 'All Clone Collect', (it) => it),
  ...each('maps', 'Keys', (it) => builtin('Seq', [keys(it)])),
  ...each('maps', 'Values', (it) => builtin('Seq', [values(it)])),
  ...each('cmp', 'Or', (it) => it),
  ...each('sync', 'OnceValue OnceValues', (it) => builtin('()', [{ op: 'call', of: it, at: 0 }])),
]);
