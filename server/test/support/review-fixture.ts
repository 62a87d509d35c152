import fs from 'node:fs';
import path from 'node:path';
import { copyOfFixture, fixtures, writeFiles } from './folders';
import { commitAll, git } from './git';

/** A repository made from `test-fixtures/review/<language>`, with a clean working tree. */
export function reviewFixture(language) {
  const source = path.join(fixtures, 'review', language);
  const read = (...segments) => fs.readFileSync(path.join(source, ...segments), 'utf8');
  const root = copyOfFixture(`review/${language}/before`);
  const commits = read('history.txt')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split(' '));

  // A file ends in one comment for each of its commits that is still to come.
  const asOf = (file, done) => {
    const comment = file.endsWith('.ts') ? '// To do.\n' : '# To do.\n';
    return (
      read('before', file) + comment.repeat(commits.slice(done).filter((it) => it.includes(file)).length)
    );
  };
  git(root, 'init', '--initial-branch', 'main');
  [commits.flat(), ...commits].forEach((files, done) => {
    writeFiles(root, Object.fromEntries(files.map((file) => [file, asOf(file, done)])));
    if (done === 0) commitAll(root);
    else git(root, 'commit', '--all', '--quiet', '--message', 'Change');
  });
  return {
    root,
    expected: JSON.parse(read('expected.json')),
    apply: (...steps) =>
      steps.forEach((step) => fs.cpSync(path.join(source, step), root, { recursive: true })),
  };
}

/** As `expected.json` writes it. */
export const briefly = ({ kind, file, line, proven }) => `${kind} ${file}:${line}${proven ? ' proven' : ''}`;
