import assert from 'node:assert/strict';
import { writeFiles } from '../support/folders';
import { repositoryWith } from '../support/git';
import { inWorkspace } from './evidence-support';

const EDIT = /«([^|»]*)\|([^»]*)»/g;
const MARK = / +!(proven|likely|unsure) (\S+)$/gm;
const sideOf = (files, side) =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, text.replace(EDIT, side).replace(MARK, '')]),
  );

/**
 * `«old|new»` is an edit. A line that ends in `!proven name`, `!likely name` or `!unsure name` must have such a
 * finding at that name, and no other line may have one. All the evidence must verify.
 */
export async function checkStale(files) {
  const root = repositoryWith(sideOf(files, '$1'));
  const now = sideOf(files, '$2');
  writeFiles(root, now);
  return inWorkspace(root, async ({ result }) => {
    const found = (await result('review', { limit: 500 })).findings.items.filter(
      ({ kind }) => kind === 'stale-doc',
    );
    const actual = found.map(({ file, line, column, proven, confidence }) => {
      const [word] = /^\w*/.exec(now[file].split('\n')[line - 1].slice(column - 1));
      return `${file}:${line} ${proven ? 'proven' : confidence > 0.5 ? 'likely' : 'unsure'} ${word}`;
    });
    const expected = Object.entries(files).flatMap(([file, text]) =>
      text
        .replace(EDIT, '$2')
        .split('\n')
        .flatMap((line, at) =>
          [...line.matchAll(MARK)].map(([, how, word]) => `${file}:${at + 1} ${how} ${word}`),
        ),
    );
    assert.deepEqual(actual.sort(), expected.sort());
    assert.equal((await result('verify', { evidence: found })).failing, 0);
    return found;
  });
}
