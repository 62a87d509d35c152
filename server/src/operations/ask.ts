/** From a question to its Answer: the steps that every adapter shares. */
import { caveatDoubts } from '../analysis/caveats';
import { indexDoubts, indexSummary, noSourceFiles } from '../analysis/health';
import { openCallDoubts } from '../analysis/open-calls';
import type { Outcome } from '../analysis/outcome';
import type { Answer, Doubt, Scope } from '../model/answer';
import type { Focus, Session } from '../model/session';
import type { Snapshot } from '../model/snapshot';
import { checked, filterFields } from './inputs';
import type { CommonInput, Operation } from './operation';

/** What an adapter brings to a question. */
export interface Host {
  session: Session;
  signal?: AbortSignal;
  /** For fields that the question leaves out. */
  defaults?: { minConfidence?: number; precise?: boolean; modelDir?: string };
  /** Without `precise`, still put the question's calls first in the servers' queue, for the next snapshot. */
  settleLater?: boolean;
  /** Doubts that only the adapter knows of, such as unsaved edits. */
  doubts?(snapshot: Snapshot): Doubt[];
}

export function inputFor(operation: Operation, raw: unknown, defaults: Host['defaults'] = {}): CommonInput {
  const input = checked(operation.input, raw);
  // Only the shared default gives way: `export` has its own, which is to leave nothing out.
  const hasSharedMinimum = operation.input.shape.minConfidence === filterFields.minConfidence;
  const isLeftOut = (raw as { minConfidence?: number } | null | undefined)?.minConfidence === undefined;
  const { minConfidence, precise, modelDir } = defaults;
  return {
    ...(modelDir && 'modelDir' in operation.input.shape && { modelDir }),
    ...input,
    ...(hasSharedMinimum && isLeftOut && minConfidence !== undefined && { minConfidence }),
    precise: input.precise ?? precise,
  };
}

async function settled(host: Host, first: Snapshot, focusOf: (of: Snapshot) => Focus | undefined) {
  const asked = { names: new Set<string>(), paths: new Set<string>() };
  const unasked = (wanted: readonly string[] = [], known: Set<string>) => {
    const fresh = wanted.filter((item) => !known.has(item));
    for (const item of fresh) known.add(item);
    return fresh;
  };
  for (let snapshot = first; ;) {
    host.signal?.throwIfAborted();
    const focus = focusOf(snapshot);
    if (!focus) return snapshot;
    if ('all' in focus) return host.session.settle(focus, host.signal);
    const names = unasked(focus.names, asked.names);
    const paths = unasked(focus.paths, asked.paths);
    if (names.length + paths.length === 0) return snapshot;
    snapshot = await host.session.settle({ names, paths }, host.signal);
  }
}

/** What an answer is made from. */
export interface Grounds {
  snapshot: Snapshot;
  gathered: unknown;
}

/** Brings the index up to date, and with `precise` waits for the answers that the question needs. */
export async function groundsFor(operation: Operation, input: CommonInput, host: Host): Promise<Grounds> {
  const { session, signal } = host;
  await operation.act?.(input, session);
  let snapshot = await (input.rebuild ? session.rebuild() : session.refresh());
  if (input.precise) {
    snapshot = await settled(host, snapshot, (of) => operation.focus?.(of, input));
  } else if (host.settleLater) {
    const focus = operation.focus?.(snapshot, input);
    // Nobody waits for this; whatever fails it also fails the next question, which reports it.
    if (focus && !('all' in focus)) session.settle(focus).catch(() => undefined);
  }
  const gathered = await operation.gather?.(input, session, signal);
  signal?.throwIfAborted();
  return { snapshot, gathered };
}

/** Adds what is known of the workspace as a whole to an outcome. */
export function envelope<T>(
  outcome: Outcome<T>,
  snapshot: Snapshot,
  host: Host,
  scope: Scope = 'all',
): Answer<T> {
  const { session } = host;
  const { restsOn = [], doubts, ...found } = outcome;
  const { current } = session;
  const all = [
    ...doubts,
    ...(restsOn.length > 0 ? openCallDoubts(snapshot, restsOn, session.servers()) : []),
    ...caveatDoubts(snapshot, outcome),
    ...indexDoubts(snapshot, current),
    ...session.doubts(),
    ...(host.doubts?.(snapshot) ?? []),
  ];
  const distinct = [...new Map(all.map((doubt) => [doubt.message, doubt])).values()];
  return { ...found, doubts: distinct, scope, index: indexSummary(snapshot, current) };
}

export function answerFrom(
  operation: Operation,
  input: CommonInput,
  { snapshot, gathered }: Grounds,
  host: Host,
): Answer<unknown> {
  const outcome: Outcome<unknown> =
    snapshot.files.size > 0 || operation.aboutIndex
      ? operation.run(snapshot, input, host.session, gathered)
      : { status: 'unavailable', confidence: 0, doubts: [noSourceFiles(snapshot)] };
  return envelope(outcome, snapshot, host, input.scope);
}

/** Throws a `UsageError` on wrong input. */
export async function ask(operation: Operation, raw: unknown, host: Host): Promise<Answer<unknown>> {
  const input = inputFor(operation, raw, host.defaults);
  return answerFrom(operation, input, await groundsFor(operation, input, host), host);
}
