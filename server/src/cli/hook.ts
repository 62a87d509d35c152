import { text } from 'node:stream/consumers';
import { hookContext } from '../operations/agent-setup/hook';
import { hookEventIn, hookOutput } from '../operations/agent-setup/hook-event';
import { messageOf } from '../operations/failure';
import { inert } from '../operations/text/view';
import { Workspace, type WorkspaceOptions } from '../workspace/workspace';
import { EXIT } from './exit-codes';
import { print } from './output';

/** Resolves with the exit code. That is never 2, which an agent takes as a refusal of the edit. */
export async function runHook(where: Omit<WorkspaceOptions, 'servers'>): Promise<number> {
  try {
    const event = hookEventIn(await text(process.stdin));
    const workspace = await Workspace.open({ ...where, servers: 'off' });
    const context = await hookContext(event, workspace).finally(() => workspace.close());
    if (context !== '') await print(`${JSON.stringify(hookOutput(event, context))}\n`);
    return EXIT.answered;
  } catch (error) {
    process.stderr.write(`callscope: ${inert(messageOf(error))}\n`);
    return EXIT.failure;
  }
}
