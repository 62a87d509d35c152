import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { doubtIf } from '../../analysis/outcome';
import { assetPath } from '../../assets';
import { replaceFile } from '../../common/replace-file';
import { UsageError } from '../../model/session';
import { messageOf } from '../failure';
import { defineOperation } from '../operation';
import { faint, type Line, row, strong } from '../text/view';
import { type Agent, AGENTS, type ConfigFile, configurationOf } from './agents';
import { withAdditions } from './config-edits';

interface SetupFile {
  agent: Agent;
  file: string;
  /** Callscope's part alone. */
  text: string;
  /** With `write`. `kept`: the file had Callscope's entries already. */
  outcome?: 'created' | 'extended' | 'kept';
}

function isOnPath(program: string): boolean {
  // `npx` and `npm run` add folders that the agent will not have.
  const folders = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((it) => path.isAbsolute(it) && !it.includes('node_modules'));
  return folders.some((folder) => fs.existsSync(path.join(folder, program)));
}

/** A repository could make the file, or its folder, a link to some other file of the user's. */
function currentText(root: string, file: string): string | undefined {
  const target = path.join(root, file);
  for (const part of [path.dirname(target), target].filter((it) => it !== path.resolve(root))) {
    if (fs.lstatSync(part, { throwIfNoEntry: false })?.isSymbolicLink())
      throw new UsageError(`${path.relative(root, part)} is a link`);
  }
  if (!fs.existsSync(target)) return undefined;
  const bytes = fs.readFileSync(target);
  if (!Buffer.from(bytes.toString()).equals(bytes)) throw new UsageError(`${file} is not UTF-8`);
  return bytes.toString();
}

/** Every file is edited in memory first, so that one that is broken leaves all as they were. */
function write(root: string, files: readonly ConfigFile[]): SetupFile['outcome'][] {
  const edits = files.map(({ file, additions }) => {
    try {
      const before = currentText(root, file);
      return { target: path.join(root, file), before, after: withAdditions(file, before ?? '', additions) };
    } catch (error) {
      const advice = 'Correct that, or run without --write and add the text by hand.';
      throw new UsageError(`Nothing was written: ${messageOf(error)}. ${advice}`);
    }
  });
  return edits.map(({ target, before, after }) => {
    if (after === before) return 'kept';
    const mode = before === undefined ? undefined : fs.statSync(target).mode;
    replaceFile(target, after, mode);
    // The umask may have taken some of it away.
    if (mode !== undefined) fs.chmodSync(target, mode);
    return before === undefined ? 'created' : 'extended';
  });
}

const OUTCOMES = {
  created: 'created',
  extended: 'added to what it held',
  kept: 'names Callscope already, and was left as it is',
};

function setupText({ files }: { files: SetupFile[] }): Line[] {
  if (files.some(({ outcome }) => outcome))
    return files.map(({ file, outcome = 'kept' }) => row(0, strong(file), OUTCOMES[outcome]));
  return [
    ...files.flatMap(({ agent, file, text }) => [row(0, strong(file), faint(agent)), ...text.split('\n')]),
    faint(
      'Nothing was written. `callscope setup-agent <agent> --write` adds this to the files, and keeps what they hold.',
    ),
  ];
}

export const setupAgentOperation = defineOperation({
  name: 'setup-agent',
  description: "Print a coding agent's MCP configuration for this workspace, and hooks if asked",
  returns: '{files: {agent, file, text, outcome?}[]}',
  arguments: ['agent'],
  aboutIndex: true,
  writes: true,
  input: z.strictObject({
    agent: z.enum(AGENTS).optional().describe('claude-code, cursor or codex; without it, all three'),
    hooks: z
      .boolean()
      .optional()
      .describe('Also hooks that show the impact before an edit, and review after it'),
    write: z
      .boolean()
      .optional()
      .describe("Add it to the agent's files in the workspace, keeping what they hold"),
    precise: z.boolean().optional().describe('Have the MCP server ask language servers'),
  }),
  async gather(input, session) {
    if (input.write && !input.agent) throw new UsageError(`--write needs an agent: ${AGENTS.join(', ')}.`);
    const roots = (await session.refresh()).roots.map((root) => root.path);
    const [root = '.'] = roots;
    const isInstalled = isOnPath('callscope');
    const launch = {
      command: isInstalled ? ['callscope'] : ['node', assetPath('cli.js')],
      roots: roots.length === 1 && fs.existsSync(path.join(root, '.git')) ? [] : roots,
      precise: input.precise ?? false,
    };
    const wanted = (input.agent ? [input.agent] : AGENTS).flatMap((agent) => {
      const { mcp, hooks } = configurationOf(agent, launch);
      return (input.hooks ? [mcp, hooks] : [mcp]).map((config) => ({ agent, ...config }));
    });
    const outcomes = input.write ? write(root, wanted) : [];
    const files = wanted.map(({ agent, file, additions }, at): SetupFile => ({
      agent,
      file,
      text: withAdditions(file, '', additions),
      outcome: outcomes[at],
    }));
    return { files, isInstalled };
  },
  run: (_snapshot, input, _session, { files, isInstalled }) => ({
    status: 'ok',
    result: { files },
    confidence: 1,
    doubts: [
      ...doubtIf(
        !isInstalled,
        'not-on-path',
        '`callscope` is not on PATH, so the configuration names this copy of it, and suits only this machine.',
      ),
      ...doubtIf(
        input.hooks === true && files.some(({ agent }) => agent === 'cursor'),
        'no-hook-before-edit',
        'Cursor gets only the review after an edit: a hook before one can tell its agent something only by refusing the edit.',
      ),
    ],
  }),
  text: setupText,
});
