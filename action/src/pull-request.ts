/** One pull request, through GitHub's REST API. */
import { type Job, say } from './runner';

const MOST_RETRIES = 3;
const LONGEST_WAIT_SECONDS = 300;
/** Whom a workflow's own token writes as. */
const WORKFLOW_LOGIN = 'github-actions[bot]';

export interface Comment {
  id: number;
  author: string | undefined;
  body: string;
}

export interface Commits {
  base: string;
  head: string;
}

const statusOf = (error: unknown): unknown => (error as { status?: unknown } | null)?.status;

/** GitHub answers 404 for what a token may not know of. */
export const isRefusal = (error: unknown): boolean => [403, 404, 429].includes(Number(statusOf(error)));

/** A spent rate limit has the status of a refusal, and says nothing of what the token may do. */
const isForbidden = (error: unknown): boolean => isRefusal(error) && !/rate limit/i.test(String(error));

function waitsOut(seconds: number, _options: unknown, _client: unknown, retries: number): boolean {
  const waits = retries < MOST_RETRIES && seconds <= LONGEST_WAIT_SECONDS;
  if (waits) say('notice', `Waiting ${seconds} s for GitHub's rate limit.`);
  return waits;
}

async function clientFor({ token, apiUrl }: Job) {
  const [{ Octokit }, { throttling }, { retry }] = await Promise.all([
    import('@octokit/rest'),
    import('@octokit/plugin-throttling'),
    import('@octokit/plugin-retry'),
  ]);
  const quiet = () => undefined;
  return new (Octokit.plugin(throttling, retry))({
    auth: token,
    baseUrl: apiUrl,
    userAgent: 'callscope',
    log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
    throttle: { onRateLimit: waitsOut, onSecondaryRateLimit: waitsOut },
    // Rate limits are the other plugin's, which knows how long to wait.
    retry: { doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
  });
}

export class PullRequest {
  private readonly writers = new Map<string, boolean>();

  private constructor(
    private readonly client: Awaited<ReturnType<typeof clientFor>>,
    private readonly repository: { owner: string; repo: string },
    private readonly number: number,
  ) {}

  static async open(job: Job, number: number): Promise<PullRequest> {
    return new PullRequest(await clientFor(job), { owner: job.owner, repo: job.repo }, number);
  }

  async commits(): Promise<Commits> {
    const { data } = await this.client.rest.pulls.get({ ...this.repository, pull_number: this.number });
    return { base: data.base.sha, head: data.head.sha };
  }

  /** The oldest first. */
  async comments(): Promise<Comment[]> {
    const all = await this.client.paginate(this.client.rest.issues.listComments, {
      ...this.repository,
      issue_number: this.number,
      per_page: 100,
    });
    return all.map(({ id, user, body }) => ({ id, author: user?.login, body: body ?? '' }));
  }

  /** Only a person's token may ask. */
  async ownLogin(): Promise<string> {
    try {
      return (await this.client.rest.users.getAuthenticated()).data.login;
    } catch (error) {
      if (isForbidden(error)) return WORKFLOW_LOGIN;
      throw error;
    }
  }

  /** A comment's `author_association` cannot tell: a member may have read access alone. */
  async mayWrite(username: string | undefined): Promise<boolean> {
    if (username === undefined) return false;
    const may = this.writers.get(username) ?? ['admin', 'write'].includes(await this.permissionOf(username));
    this.writers.set(username, may);
    return may;
  }

  /** `own` are the Action's comments so far. Two jobs at once may each have made one. */
  async keepComment(body: string, own: readonly Comment[]): Promise<void> {
    const { issues } = this.client.rest;
    const [first, ...spare] = own;
    if (!first) {
      // A request that seems to have failed may have made the comment.
      const once = { retries: 0 };
      await issues.createComment({ ...this.repository, issue_number: this.number, body, request: once });
    } else if (first.body !== body) {
      await issues.updateComment({ ...this.repository, comment_id: first.id, body });
    }
    for (const { id } of spare) await issues.deleteComment({ ...this.repository, comment_id: id });
  }

  private async permissionOf(username: string): Promise<string> {
    try {
      const { repos } = this.client.rest;
      return (await repos.getCollaboratorPermissionLevel({ ...this.repository, username })).data.permission;
    } catch (error) {
      if (!isForbidden(error)) throw error;
      if (statusOf(error) === 403)
        say('warning', `The token may not ask what ${username} can do, so their commands do not count.`);
      return 'none';
    }
  }
}
