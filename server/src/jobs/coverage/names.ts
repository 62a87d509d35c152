/** The format that lists, for each test, the functions that it ran as `path::Qualified.name`. */
import type { Reading } from '../../model/readings';
import { UsageError } from '../../model/session';
import { ReadingBuilder } from './reading-builder';

export const NAMES_FORMAT = 'stitchgraph-coverage-v1';

function parsed(text: string): { format?: unknown; tests?: unknown } {
  try {
    return JSON.parse(text) as object;
  } catch (error) {
    // The rest of the parser's message quotes the file.
    const position = /at position \d+/.exec((error as Error).message)?.[0];
    throw new UsageError(
      `it is not valid JSON${position ? ` (${position})` : ''}. It may have been cut short.`,
    );
  }
}

/** Undefined for JSON in another format. */
export function readNames(text: string): Reading | undefined {
  const { format, tests } = parsed(text);
  if (format !== NAMES_FORMAT) return undefined;
  if (typeof tests !== 'object' || !tests || Array.isArray(tests))
    throw new UsageError('"tests" must be an object that gives each test a list of functions.');
  const builder = new ReadingBuilder();
  for (const [test, functions] of Object.entries(tests)) {
    if (!Array.isArray(functions))
      throw new UsageError(`the functions of ${JSON.stringify(test)} are not a list.`);
    const { traces } = builder.row(test);
    for (const id of functions as unknown[]) {
      const end = typeof id === 'string' ? id.indexOf('::') : -1;
      if (typeof id !== 'string' || end <= 0)
        throw new UsageError(
          `${JSON.stringify(test)} lists ${JSON.stringify(id)}, which is not "path::name".`,
        );
      const file = (): number => builder.fileAt(id.slice(0, end)).number;
      traces.push(builder.trace(id, () => ({ is: 'name', file: file(), qualifiedName: id.slice(end + 2) })));
    }
  }
  const { outside, ...found } = builder.finish();
  if (found.rows.length === 0) throw new UsageError('it lists no tests.');
  const seesOutside = outside?.some(({ traces }) => traces.length > 0);
  return { format: NAMES_FORMAT, listsOnlyExecuted: true, ...found, ...(seesOutside && { outside }) };
}
