/** The outer side of the job. Rows are each test's functions, as ascending numbers. */
import type { Decomposition, Dimensionality } from '../../model/modes';
import { JobThread, type RunOptions } from '../thread';
import type { Request } from './decompose';
import { linesFrom } from './lines';

type Rows = readonly ArrayLike<number>[];

let thread: JobThread<Request, Decomposition> | undefined;

export function decomposed(
  rows: Rows,
  wanted: Omit<Request, 'rows'>,
  options: RunOptions,
): Promise<Decomposition> {
  thread ??= new JobThread('modes');
  return thread.run({ ...wanted, rows: linesFrom(rows) }, options);
}

export async function dimensionalityOf(rows: Rows, signal?: AbortSignal): Promise<Dimensionality> {
  const { dimensionality, exact } = await decomposed(rows, { shapes: 0, seconds: [] }, { signal });
  return { dimensionality, exact };
}
