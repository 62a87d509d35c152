import type * as z from 'zod';
import type { Outcome } from '../analysis/outcome';
import type { Doubt, Scope } from '../model/answer';
import type { Focus, Session } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import type { Line, View } from './text/view';

/** The fields that mean the same in every operation that has them. */
export interface CommonInput {
  precise?: boolean;
  rebuild?: boolean;
  check?: boolean;
  scope?: Scope;
  limit?: number;
  offset?: number;
  minConfidence?: number;
}

/** The doubts are complete once the rows have been read. */
export type Rows = Iterable<object> & { doubts(): Doubt[] };

/** Another form of the whole result. It is a flag of the command line alone, since it can write a file. */
export interface Format<Input, Result> {
  /** Completes "Print …". */
  description: string;
  /** The fields of the question that it does not take as they are. */
  overrides?: Partial<Input>;
  render(result: Result, snapshot: Snapshot, doubts: readonly Doubt[]): string;
}

/** All that the adapters and the reference page know of an operation. */
export interface Operation<Input extends CommonInput = CommonInput, Result = unknown, Gathered = unknown> {
  /** One word, or a group and a word, as in `scip import`. */
  name: string;
  description: string;
  /** The result's shape, for the reference page. */
  returns: string;
  /** The input fields that are arguments on the command line, in order. The others are flags. */
  arguments: readonly string[];
  input: z.ZodObject & z.ZodType<Input>;
  /** Set when the result says something true even of a workspace with no source files. */
  aboutIndex?: true;
  /** The calls that the answer depends on. With `precise`, it is asked again until it names nothing new. */
  focus?(snapshot: Snapshot, input: Input): Focus | undefined;
  /** What the command line says before it starts, such as that code will leave the machine. */
  notice?(input: Input): string | undefined;
  /** What it changes, before `run` reports. Agents are not offered an operation that has this. */
  act?(input: Input, session: Session): Promise<void>;
  /** Set when `gather` changes something. Agents are not offered it either. */
  writes?: true;
  /** The fields that agents may not set, such as those that download, write a file or name an outside path. */
  userOnly?: readonly string[];
  /** The values that some of those fields have when an agent asks. */
  forAgents?: Partial<Input>;
  /** The bytes that a question allows its answer. An agent's reply is fitted to them by lowering the field `budget`. */
  budgetOf?(input: Input): number | undefined;
  /** What it needs besides the graph, such as git's history. It is fetched once, however many pages are made. */
  gather?(input: Input, session: Session, signal?: AbortSignal): Promise<Gathered>;
  run(snapshot: Snapshot, input: Input, session: Session, gathered: Gathered): Outcome<Result>;
  /** Whether `--check` fails. */
  hasFindings?(result: Result, input: Input): boolean;
  text(result: Result, view: View, input: Input): Line[];
  /** By the flag's name in camelCase. */
  formats?: Readonly<Record<string, Format<Input, Result>>>;
  /** The result as rows, which the command line prints one by one in place of `run` and `text`. */
  stream?(snapshot: Snapshot, input: Input): Rows;
}

/** Checks the parts against each other, then forgets their types so that operations fit in one list. */
export function defineOperation<Schema extends z.ZodObject & z.ZodType<CommonInput>, Result, Gathered>(
  operation: Omit<Operation<z.output<Schema>, Result, Gathered>, 'input'> & { input: Schema },
): Operation {
  return operation;
}
