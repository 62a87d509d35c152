import { CommanderError } from 'commander';
import { UsageError } from '../model/session';
import { detailOf, messageOf } from '../operations/failure';
import { inert } from '../operations/text/view';
import { EXIT } from './exit-codes';
import { createProgram } from './program';

function exitCodeFor(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.answered : EXIT.usage;
  // The system's refusals (a full disk, a denied folder) explain themselves; only our own faults need a stack.
  const isPlain = error instanceof UsageError || (error instanceof Error && 'syscall' in error);
  const lines = isPlain ? [messageOf(error)] : `failed: ${detailOf(error)}`.split('\n');
  process.stderr.write(`callscope: ${lines.map(inert).join('\n')}\n`);
  return error instanceof UsageError ? EXIT.usage : EXIT.failure;
}

// Node's own code for a crash is 1, which would read as findings.
process.on('uncaughtException', (error) => process.exit(exitCodeFor(error)));

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    process.exitCode = exitCodeFor(error);
  });
