/** Reviews merged commits against their first parents, and prints each proven finding, to be read. */
import { git, lineOf, reviewer } from './reviewing';

export async function commits(root, { count, skip, span, only }) {
  const range = ['--first-parent', '--min-parents=1', `--skip=${skip}`, `--max-count=${count}`];
  const hashes = git(root, 'rev-list', ...range, 'HEAD', '--', ...only).split('\n');
  const review = await reviewer(root);
  const score = { commits: hashes.length, from: hashes[0].slice(0, 8), to: hashes.at(-1).slice(0, 8) };
  for (const hash of hashes) {
    const changed = git(root, 'diff', '--name-only', '--no-renames', '-z', 'HEAD', hash).split('\0');
    git(root, 'checkout', '--quiet', '--detach', hash);
    for (const it of await review.findings(changed.filter(Boolean), { base: `${hash}~${span}` })) {
      const key = `${it.proven ? 'proven' : 'unproven'} ${it.kind}`;
      score[key] = (score[key] ?? 0) + 1;
      if (it.proven || /^(?:broken|removed)/.test(it.kind))
        console.log(`${hash.slice(0, 8)} ${it.proven ? 'PROVEN' : 'unproven'} ${lineOf(it)}`);
    }
  }
  await review.close();
  return score;
}
