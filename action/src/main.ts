import { count } from '../../server/src/analysis/words';
import { isRefusal, PullRequest } from './pull-request';
import { COMMENT_BYTES, markerOf, reportOf, SUMMARY_BYTES } from './report';
import { reviewOf } from './review';
import { append, type Job, readJob, say } from './runner';
import { commandsIn, verdictsIn } from './verdicts';

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

async function whyIgnored({ comment }: Job, pull: PullRequest): Promise<string | undefined> {
  if (!comment) return undefined;
  if (comment.texts.flatMap(commandsIn).length === 0)
    return 'The comment has no line "/callscope wrong <id>" or "/callscope useful <id>".';
  return (await pull.mayWrite(comment.author))
    ? undefined
    : 'Only someone with write access can mark a finding.';
}

async function main(): Promise<void> {
  const job = readJob();
  if (job.pullNumber === undefined) {
    say('notice', 'This is not a pull request.');
    return;
  }
  const pull = await PullRequest.open(job, job.pullNumber);
  const ignored = await whyIgnored(job, pull);
  if (ignored) say('notice', ignored);
  else await answer(job, pull);
}

async function answer(job: Job, pull: PullRequest): Promise<void> {
  const commits = await pull.commits();
  const comments = await pull.comments();
  const verdicts = await verdictsIn(comments, (author) => pull.mayWrite(author));
  const review = reviewOf(job, commits, verdicts);
  const { findings, proven } = review.result;
  append('GITHUB_STEP_SUMMARY', reportOf(job, commits.head, review, SUMMARY_BYTES));
  append('GITHUB_OUTPUT', `findings=${findings.total}\nproven=${proven}`);

  try {
    // Anyone can write the marker, so the author decides.
    const login = (job.author ?? (await pull.ownLogin())).toLowerCase();
    const own = comments.filter(
      (it) => it.author?.toLowerCase() === login && it.body.startsWith(markerOf(job)),
    );
    if ((await pull.commits()).head === commits.head)
      await pull.keepComment(reportOf(job, commits.head, review, COMMENT_BYTES), own);
    else say('notice', 'The pull request has a newer commit, whose own job writes the comment.');
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const advice = "The review is in the job's summary. A pull request from a fork has a read-only token.";
    say('warning', `GitHub refused the comment: ${messageOf(error)}\n${advice}`);
  }
  // A comment's job belongs to the default branch, which is not at fault.
  if (job.check && proven > 0 && !job.comment)
    throw new Error(`${count(proven, 'finding is', 'findings are')} proven.`);
}

main().catch((error: unknown) => {
  say('error', messageOf(error));
  process.exitCode = 1;
});
