/** Reviews a pull request in a clone of its own, where its files are data that no other step sees. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Answer, Doubt } from '../../server/src/model/answer';
import type { ReviewResult } from '../../server/src/model/review';
import type { Commits } from './pull-request';
import type { Job } from './runner';
import type { Verdict } from './verdicts';

export interface Review {
  result: ReviewResult;
  doubts: Doubt[];
}

/** More than a comment can hold. */
const MOST_FINDINGS = 1000;
const COMMIT_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;

function run(program: string, args: string[], cwd: string, env: NodeJS.ProcessEnv = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('INPUT_'));
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (error) throw new Error(`${program} could not be started: ${error.message}`);
  return { status, stdout, said: stderr.trim() };
}

function clone({ token, repositoryUrl }: Job, { base, head }: Commits, scratch: string): string {
  if (![base, head].every((id) => COMMIT_ID.test(id)))
    throw new Error('GitHub did not give the ids of the commits to compare.');
  const credentials = Buffer.from(`x-access-token:${token}`).toString('base64');
  const settings: [key: string, value: string][] = [
    ['core.hooksPath', os.devNull],
    // A link could lead the review to a file of the runner, and quote it.
    ['core.symlinks', 'false'],
    [`http.${repositoryUrl}.extraHeader`, `Authorization: basic ${credentials}`],
  ];
  // In the environment, the token is neither in a list of processes nor on disk.
  const env: NodeJS.ProcessEnv = {
    GIT_LFS_SKIP_SMUDGE: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_CONFIG_COUNT: String(settings.length),
  };
  settings.forEach(([key, value], at) => {
    env[`GIT_CONFIG_KEY_${at}`] = key;
    env[`GIT_CONFIG_VALUE_${at}`] = value;
  });
  const folder = path.join(scratch, 'repository');
  fs.mkdirSync(folder);
  for (const args of [
    ['init', '--quiet', `--object-format=${head.length === 40 ? 'sha1' : 'sha256'}`],
    ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--', repositoryUrl, base, head],
    ['checkout', '--quiet', '--detach', head],
  ]) {
    // From outside the clone, since Windows looks for a program in the current folder first.
    const { status, said } = run('git', ['-C', folder, ...args], scratch, env);
    if (status !== 0) throw new Error(`git ${args[0]} failed: ${said}`);
  }
  return folder;
}

export function reviewOf(job: Job, commits: Commits, verdicts: ReadonlyMap<string, Verdict>): Review {
  const scratch = fs.mkdtempSync(path.join(process.env.RUNNER_TEMP ?? os.tmpdir(), 'callscope-'));
  try {
    const root = path.join(clone(job, commits, scratch), job.root);
    if (!fs.statSync(root, { throwIfNoEntry: false })?.isDirectory())
      throw new Error(`The input "root" is "${job.root}", which is no folder in this pull request.`);
    const marked = (wanted: Verdict) => [...verdicts].flatMap(([id, it]) => (it === wanted ? id : [])).join();
    // Without --precise no language server starts, so nothing of the repository's can run.
    const flags = {
      root,
      base: commits.base,
      wrong: marked('wrong'),
      useful: marked('useful'),
      limit: String(MOST_FINDINGS),
      'cache-dir': path.join(scratch, 'cache'),
      'data-dir': path.join(scratch, 'data'),
    };
    const cli = path.join(process.env.CALLSCOPE_DIST ?? __dirname, 'cli.js');
    const args = Object.entries(flags).flatMap(([flag, value]) => (value ? `--${flag}=${value}` : []));
    const { stdout, said } = run(process.execPath, [cli, 'review', '--json', ...args], scratch);
    const answer = stdout ? (JSON.parse(stdout) as Answer<ReviewResult>) : undefined;
    if (!answer?.result) throw new Error(`The review failed: ${answer?.doubts[0]?.message ?? said}`);
    return { result: answer.result, doubts: answer.doubts };
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
