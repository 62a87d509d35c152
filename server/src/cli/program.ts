import { Command, Option } from 'commander';
import type * as z from 'zod';
import { argumentUsage } from '../operations/arguments';
import { catalogue } from '../operations/catalogue';
import { checked, type Field, fieldsOf, flagOf } from '../operations/inputs';
import type { Operation } from '../operations/operation';
import { choicesFrom } from '../operations/server-choices';
import { inert } from '../operations/text/view';
import { version } from '../operations/version';
import { defaultRoot } from '../workspace/workspace';
import { withEvidenceRead } from './evidence';
import { outputsOf } from './formats';
import { EXAMPLES, groupCommands, VALUE_NAMES } from './help';
import { runOperation } from './run';
import { withPathsResolved } from './typed-paths';

interface SharedFlags {
  root?: string[];
  cacheDir?: string;
  dataDir?: string;
  json?: boolean;
  precise?: boolean;
  trust?: boolean;
  server?: string[];
}

const collect = (value: string, earlier: string[] | undefined): string[] => [...(earlier ?? []), value];

function withFolders(command: Command): Command {
  return command
    .option(
      '--cache-dir <dir>',
      "Where the index is kept (default: $CALLSCOPE_CACHE_DIR, else the user's cache)",
    )
    .option(
      '--data-dir <dir>',
      "Where your records are kept (default: $CALLSCOPE_DATA_DIR, else the user's data)",
    );
}

function withWorkspace(command: Command): Command {
  command
    .optionsGroup('Workspace:')
    .option(
      '--root <dir>',
      'The folder to index; may be repeated (default: the enclosing repository, else the current folder)',
      collect,
    );
  return withFolders(command)
    .option('--trust', 'Also use language servers and environments that are installed inside the workspace')
    .option(
      '--server <language=command>',
      "A language's server: off, a server's name, a program, or a JSON list of a program and its arguments; may be repeated (default: $CALLSCOPE_SERVERS)",
      collect,
    );
}

function workspaceOf({ root = [defaultRoot()], cacheDir, dataDir, trust, server = [] }: SharedFlags) {
  const chosenServers = choicesFrom(process.env.CALLSCOPE_SERVERS, server);
  return { roots: root, cacheDir, dataDir, trust, chosenServers };
}

/** Converts, and leaves the checking to the operation's schema. */
function optionFor(field: Field, schema: z.ZodType): Option {
  const { name, type, description = '', enum: choices, default: usual } = field;
  const named = (schema.meta()?.value as string | undefined) ?? VALUE_NAMES[name];
  const isNumber = type === 'number' || type === 'integer';
  const value = type === 'boolean' ? '' : ` <${choices?.join('|') ?? named ?? (isNumber ? 'n' : 'path')}>`;
  const option = new Option(
    flagOf(name) + value,
    usual === undefined ? description : `${description} (default: ${usual})`,
  );
  return isNumber ? option.argParser((text) => (text.trim() === '' ? NaN : Number(text))) : option;
}

function declareOperation(command: Command, operation: Operation): void {
  const fields = fieldsOf(operation.input);
  const isArgument = (name: string) => operation.arguments.includes(name);
  for (const name of operation.arguments)
    command.argument(argumentUsage(operation, name), fields.find((it) => it.name === name)?.description);
  for (const field of fields)
    if (!isArgument(field.name))
      command.addOption(optionFor(field, operation.input.shape[field.name] as z.ZodType));
  for (const [name, { description }] of Object.entries(operation.formats ?? {}))
    command.option(`${flagOf(name)} [file]`, `Print ${description}, or write it to a file`);
  withWorkspace(command.option('--json', 'Print the Answer as JSON'));

  command.action(async () => {
    const flags = command.opts<SharedFlags & Record<string, unknown>>();
    const workspace = workspaceOf(flags);
    const valueOf = (name: string) =>
      isArgument(name) ? command.args[operation.arguments.indexOf(name)] : flags[name];
    const raw = Object.fromEntries(fields.map(({ name }) => [name, valueOf(name)]));
    const label = (name: string) => (isArgument(name) ? `<${name}>` : flagOf(name));
    const input = checked(
      operation.input,
      withPathsResolved(operation.name, await withEvidenceRead(raw), workspace.roots),
      label,
    );
    process.exitCode = await runOperation(operation, input, workspace, outputsOf(operation, flags));
  });
}

/** The servers are imported when they are asked for, so that a query does not pay for loading them. */
function declareServers(program: Command): void {
  withFolders(program.command('lsp').description('Run the language server, for an editor'))
    .option('--stdio', 'Talk on standard input and output (the default)')
    .option('--node-ipc', "Talk on Node's IPC channel")
    .addOption(new Option('--clientProcessId <pid>').hideHelp())
    .action(async (flags: SharedFlags & { nodeIpc?: boolean }) => {
      const { serveLsp } = await import('../lsp/serve.js');
      serveLsp(flags);
    });

  const mcp = program
    .command('mcp')
    .description('Run the MCP server on standard input and output, for an agent')
    .option('--precise', 'Start language servers, and wait for the answers that each question needs')
    .option(
      '--model-dir <dir>',
      "The folder that holds search's model (default: $CALLSCOPE_MODEL_DIR, else the downloaded one)",
    );
  withWorkspace(mcp).action(async (flags: SharedFlags & { modelDir?: string }) => {
    const { serveMcp } = await import('../mcp/serve.js');
    await serveMcp({ ...workspaceOf(flags), precise: flags.precise ?? false, modelDir: flags.modelDir });
  });

  withWorkspace(
    program.command('hook').description("Answer an agent's edit event on standard input; see setup-agent"),
  ).action(async (flags: SharedFlags) => {
    const { runHook } = await import('./hook.js');
    process.exitCode = await runHook(workspaceOf(flags));
  });
}

/** The first word of two is a group of commands. */
function commandNamed(program: Command, name: string): Command {
  const [group = '', word] = name.split(' ');
  if (!word) return program.command(name);
  const parent = program.commands.find((it) => it.name() === group);
  return (parent ?? program.command(group)).command(word);
}

export function createProgram(): Command {
  const program = new Command('callscope')
    .description('Who calls this, what breaks if it changes, and what is dead: with how sure each answer is.')
    .version(version)
    .exitOverride()
    .configureOutput({
      outputError(message, write) {
        write(
          `callscope: ${inert(
            message
              .replace(/^error: /, '')
              .trim()
              .replaceAll('\n', ' '),
          )}\n`,
        );
      },
    })
    .addHelpText('after', EXAMPLES);
  const first = process.argv[2] ?? '';
  const isQuery = catalogue.some(({ name }) => name.split(' ')[0] === first);
  for (const operation of catalogue) {
    const command = commandNamed(program, operation.name).description(operation.description);
    // Reading every schema would slow each query, so only the command that was typed gets its flags.
    const isSpared = isQuery && !operation.name.startsWith(first);
    if (!isSpared) declareOperation(command, operation);
  }
  declareServers(program);
  groupCommands(program);
  return program;
}
