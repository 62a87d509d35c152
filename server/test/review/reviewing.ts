import assert from 'node:assert/strict';
import { ask } from '../../src/operations/ask';
import { reviewOperation } from '../../src/operations/review-operation';
import { Workspace } from '../../src/workspace/workspace';
import { folderWith, writeFiles } from '../support/folders';
import { repositoryWith } from '../support/git';

const EDIT = /«([^«»→]*)→([^«»]*)»/g;
const MARKER = /(?:\/\/|#) (proven|unproven)(?: (.*))?$/;

/** In a text, `«old→new»` is an edit. A file that is empty on one side is absent there. */
function sideOf(files, side) {
  return Object.fromEntries(
    Object.entries(files).map(([name, written]: [string, string]) => {
      const indent = /^\n( *)/.exec(written)?.[1].length;
      const text = indent ? written.slice(1).replaceAll(new RegExp(`^ {1,${indent}}`, 'gm'), '') : written;
      return [name, text.replace(EDIT, side) || null];
    }),
  );
}

/** Commits the old side, and hands `use` a way to review the new one, after further writes if it likes. */
export async function reviewing(files, use) {
  const root = repositoryWith(sideOf(files, '$1'));
  const session = await Workspace.open({
    roots: [root],
    servers: 'off',
    cacheDir: folderWith(),
    dataDir: folderWith(),
  });
  const review = async (written = {}) => {
    writeFiles(root, written);
    const { result, doubts } = await ask(reviewOperation, { limit: 1000 }, { session });
    return { findings: result.findings.items, doubts };
  };
  try {
    // The new side is then linked by an update, as it is after a save.
    await session.refresh();
    writeFiles(root, sideOf(files, '$2'));
    return await use(review);
  } finally {
    await session.close();
  }
}

/**
 * Holds the findings of some kinds to comments: `proven` or `unproven`, then perhaps words of the message.
 * A line without one must have no finding.
 */
export function checkFindings(kinds, files) {
  return reviewing(files, async (review) => {
    const findings = (await review()).findings.filter(({ kind }) => kinds.includes(kind));
    const marked = Object.entries(sideOf(files, '$2')).flatMap(([file, text]) =>
      (text ?? '').split('\n').flatMap((line, at) => {
        const [, status, words = ''] = MARKER.exec(line) ?? [];
        return status ? { label: `${file}:${at + 1} ${status}`, words } : [];
      }),
    );
    const labelOf = ({ file, line, proven }) => `${file}:${line} ${proven ? 'proven' : 'unproven'}`;
    assert.deepEqual([...new Set(findings.map(labelOf))].sort(), marked.map(({ label }) => label).sort());
    for (const { label, words } of marked) {
      const messages = findings.filter((it) => labelOf(it) === label).map(({ message }) => message);
      assert.ok(messages.join().includes(words), `${label}: ${messages.join()}`);
    }
    return findings;
  });
}
