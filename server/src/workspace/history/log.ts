/** Asks git which commits there are, and what each changed. Only plumbing runs, which no setting reshapes. */
import type { Git } from '../git/git';

/** Git pairs edited files up to this many deletions and additions in a commit, and unedited ones always. */
const MOST_MOVES = 1000;

/** The newest first, each as its id and its parent's. A shallow clone's oldest commit gains a parent when it deepens. */
export async function listCommits(git: Git, tip: string, most: number): Promise<string[]> {
  const output = await git.text(['rev-list', '--parents', '--no-merges', `--max-count=${most}`, tip, '--']);
  return output.split('\n').filter(Boolean);
}

/**
 * See `StoredLog.diffs`. With `exactMoves` no file's content is read, and so only a file that was moved without
 * an edit is followed.
 */
export async function readDiffs(
  git: Git,
  top: string,
  lines: readonly string[],
  exactMoves: boolean,
): Promise<Map<string, string[]>> {
  const lineOf = new Map(lines.map((line) => [line.split(' ')[0], line]));
  const flags = ['--stdin', '--root', '-r', '-z', '--name-status', '--no-ext-diff', '--no-textconv'];
  const output = await git.text(
    ['-C', top, 'diff-tree', ...flags, exactMoves ? '-M100%' : '-M', `-l${MOST_MOVES}`],
    `${[...lineOf.keys()].join('\n')}\n`,
  );
  const diffs = new Map(lines.map((line): [string, string[]] => [line, []]));
  const fields = output.split('\0');
  let diff: string[] | undefined;
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] ?? '';
    const line = lineOf.get(field);
    if (line !== undefined) diff = diffs.get(line);
    else if (field.startsWith('R')) diff?.push(`${fields[++at]}\0${fields[++at]}`);
    else if (field !== '') diff?.push(fields[++at] ?? '');
  }
  return diffs;
}
