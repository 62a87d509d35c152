/** What the job's runner tells the Action, and what the Action tells it. */
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';

const numbered = z.object({ number: z.int().positive() });
const payload = z.object({
  pull_request: numbered.optional(),
  issue: numbered.extend({ pull_request: z.unknown().optional() }).optional(),
  comment: z
    .object({ body: z.string().nullish(), user: z.object({ login: z.string() }).nullish() })
    .optional(),
  changes: z.object({ body: z.object({ from: z.string() }).optional() }).optional(),
});

export interface Job {
  token: string;
  /** From the top of the repository. */
  root: string;
  check: boolean;
  author: string | undefined;
  owner: string;
  repo: string;
  apiUrl: string;
  repositoryUrl: string;
  /** Undefined when the event is of an issue. */
  pullNumber: number | undefined;
  /** The comment that started the job, with what it said before an edit. */
  comment?: { author: string | undefined; texts: string[] };
}

function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. This program runs as a step of a GitHub workflow.`);
  return value;
}

function input(name: string): string | undefined {
  const value = process.env[`INPUT_${name.toUpperCase()}`]?.trim();
  return value === '' ? undefined : value;
}

export function readJob(): Job {
  const event = payload.parse(JSON.parse(fs.readFileSync(variable('GITHUB_EVENT_PATH'), 'utf8')));
  if (!event.pull_request && !(event.issue && event.comment))
    throw new Error(
      `Callscope runs on pull_request and issue_comment, not ${variable('GITHUB_EVENT_NAME')}.`,
    );
  const [token, check = 'false'] = [input('token'), input('check')];
  if (token === undefined) throw new Error('The input "token" is empty.');
  if (check !== 'true' && check !== 'false')
    throw new Error(`The input "check" must be true or false, not "${check}".`);
  const root = path.posix.normalize(input('root') ?? '.').replace(/(?<=.)\/$/, '');
  if (path.isAbsolute(root) || root.split(/[\\/]/).includes('..'))
    throw new Error(`The input "root" must be a folder inside the repository, not "${root}".`);

  const [owner = '', repo = ''] = variable('GITHUB_REPOSITORY').split('/');
  const { comment, issue, changes } = event;
  return {
    token,
    root,
    check: check === 'true',
    author: input('author'),
    owner,
    repo,
    apiUrl: variable('GITHUB_API_URL'),
    repositoryUrl: `${variable('GITHUB_SERVER_URL')}/${owner}/${repo}`,
    pullNumber: event.pull_request?.number ?? (issue?.pull_request ? issue.number : undefined),
    comment: comment && {
      author: comment.user?.login,
      texts: [comment.body ?? '', changes?.body?.from ?? ''],
    },
  };
}

/** All output goes through here: the runner would take a line of a repository's text for a command. */
export function say(level: 'notice' | 'warning' | 'error', message: string): void {
  const oneLine = message.replace(/[%\r\n]/g, (char) => encodeURIComponent(char));
  process.stdout.write(`::${level}::${oneLine}\n`);
}

export function append(file: 'GITHUB_STEP_SUMMARY' | 'GITHUB_OUTPUT', text: string): void {
  const target = process.env[file];
  if (target) fs.appendFileSync(target, `${text}\n`);
}
