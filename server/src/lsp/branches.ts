import { Git } from '../workspace/git/git';

const MOST_BRANCHES = 200;

/** The branches to compare with, in the first root that has any: the newest first, without the current one. */
export async function branchesIn(roots: readonly string[]): Promise<string[]> {
  const format = '--format=%(if)%(symref)%(then)*%(else)%(HEAD)%(end)%(refname:short)';
  const flags = ['--sort=-committerdate', `--count=${MOST_BRANCHES}`, format];
  for (const root of roots) {
    const git = await Git.open(root, roots);
    if (!(git instanceof Git)) continue;
    const lines = (await git.textIfAny(['for-each-ref', ...flags, 'refs/heads', 'refs/remotes'])) ?? '';
    const names = lines.split('\n').flatMap((line) => (line.startsWith(' ') ? line.slice(1) : []));
    if (names.length > 0) return names;
  }
  return [];
}
