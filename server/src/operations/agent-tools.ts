/** The tools that agents see, over MCP and in the editor alike. */
import * as z from 'zod';
import { shortened } from '../analysis/words';
import { UsageError } from '../model/session';
import { agentReply, type Reply } from './agent-reply';
import { isOptional } from './arguments';
import type { Host } from './ask';
import { catalogue } from './catalogue';
import { deadCodeOperation } from './dead-code-operation';
import { messageOf } from './failure';
import { exportGraph, index } from './index-operations';
import { checked, fieldsOf } from './inputs';
import type { Operation } from './operation';
import { impactOperation } from './reach-operations';
import { reviewOperation } from './review-operation';
import { searchOperation } from './search/operation';
import { testsOperation } from './selection-operations';
import { callers } from './symbol-operations';
import { inert } from './text/view';

interface AgentTool {
  name: string;
  title: string;
  /** For the model: what it gives, and when to prefer it. */
  description: string;
  /** For a person choosing tools. */
  summary: string;
  input: z.ZodObject;
  run(raw: unknown, host: Host): Promise<Reply>;
}

function toolFor(operation: Operation, title: string, description: string, hidden: string[] = []): AgentTool {
  const leftOut = [...hidden, ...(operation.userOnly ?? [])];
  const shape = Object.entries<z.ZodType>(operation.input.shape).filter(
    ([field]) => !leftOut.includes(field),
  );
  return {
    name: `callscope_${operation.name.replaceAll('-', '_')}`,
    title,
    description,
    summary: operation.description,
    input: z.strictObject(Object.fromEntries(shape)),
    run: (raw, host) => agentReply(operation, raw, host),
  };
}

/** `index` can discard the cache, and `export` has no bound on its size. */
export const queryable = catalogue.filter(
  (it) => it !== index && it !== exportGraph && !it.act && !it.writes,
);

function usageOf(operation: Operation): string {
  const fields = fieldsOf(operation.input)
    .filter(({ name }) => !operation.userOnly?.includes(name))
    .map(({ name }) => (isOptional(operation, name) ? `${name}?` : name));
  return `${operation.name} {${fields.join(', ')}}\n  ${operation.description}`;
}

/** Agents write `why_live` and `coverage/audit` too. */
const spelling = (name: string) => name.replace(/[_ /]/g, '-');

const queryInput = z.looseObject({
  operation: z.string().optional().describe('Leave it out to list the operations and their inputs'),
  input: z.record(z.string(), z.unknown()).optional().describe('For example {"symbol": "Cart.total"}'),
});

const query: AgentTool = {
  name: 'callscope_query',
  title: 'Query the call graph',
  description:
    "Runs Callscope's other read-only operations. Symbols: find {text}, outline {file}, path {from, to}; " +
    'callees, references, implementations, why-live and companions {symbol}. ' +
    'Structure: overview, modules, scan, similar, report, routes, tables, holes. ' +
    'Tests: gaps, risk, co-run, modes, coverage audit, coverage drift. Health: status, doctor. ' +
    'verify {evidence: [{type: "line", file, line, text} or {type: "path", symbols}]} checks your claims.',
  summary: 'Ask about symbols, structure, problems, routes, tables and test coverage',
  input: queryInput,
  async run(raw, host) {
    // Agents often put an operation's fields beside its name, and seldom retry.
    const { operation: name, input, ...beside } = checked(queryInput, raw);
    if (name === undefined || name === 'list')
      return { text: queryable.map(usageOf).join('\n'), isError: false };
    const operation = queryable.find((known) => spelling(known.name) === spelling(name));
    if (operation) return agentReply(operation, { ...beside, ...input }, host);
    const names = queryable.map((known) => known.name).join(', ');
    throw new UsageError(`"${shortened(name, 80)}" is not one of the operations: ${names}.`);
  },
};

export const agentTools: readonly AgentTool[] = [
  toolFor(
    callers,
    'Find callers',
    'Lists the functions that call a function, method or class, with file:line and the source line of each call. ' +
      'Resolves imports and types, so prefer it to text search. Guesses are marked uncertain; read the doubts.',
  ),
  toolFor(
    impactOperation,
    'Show impact',
    'Lists what may break if a symbol or file changes, by distance, and the tests that reach it. ' +
      'Use it before changing a signature or behaviour.',
  ),
  toolFor(
    deadCodeOperation,
    'Find dead code',
    'Lists code that no entry point reaches. Tiers: certain (nothing outside can name it), ' +
      "likely (a library's users or reflection could), test-only (only tests reach it).",
    ['check', 'baseline', 'minConfidence'],
  ),
  toolFor(
    reviewOperation,
    'Review changes',
    'Checks your edits for what they break or leave behind outside the diff: calls that no longer fit, uses of removed ' +
      'symbols, stale docs, files that usually change too, newly dead code. Lists the tests to run. Use it before you finish.',
    ['check', 'wrong', 'useful', 'minConfidence'],
  ),
  toolFor(
    searchOperation,
    'Search code',
    'Finds the functions, classes and files for a description or a task, when you do not know their names. ' +
      'With source, also gives their code, inside a budget of bytes.',
    ['downloadModel', 'modelDir', 'wait', 'minConfidence', 'precise'],
  ),
  toolFor(
    testsOperation,
    'Choose tests',
    'Lists the tests to run for your edits, or for a symbol or file, with the command line that runs them. ' +
      'Uses per-test coverage where it was imported. Read the doubts before you skip the rest.',
    ['scope', 'minConfidence', 'precise'],
  ),
  query,
];

/** Never throws but for a cancelled call: any other failure is a reply that sets `isError`. */
export async function runAgentTool(name: string, raw: unknown, host: () => Promise<Host>): Promise<Reply> {
  try {
    const tool = agentTools.find((known) => known.name === name);
    const names = agentTools.map((known) => known.name).join(', ');
    if (!tool) throw new UsageError(`"${shortened(name, 80)}" is not one of the tools: ${names}.`);
    return await tool.run(raw, await host());
  } catch (error) {
    if (error instanceof Error && error.name === 'AbortError') throw error;
    const cause = inert(messageOf(error));
    return { text: error instanceof UsageError ? cause : `Callscope failed: ${cause}`, isError: true };
  }
}
