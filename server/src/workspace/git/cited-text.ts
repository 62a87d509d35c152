/** Reads a file that a citation names. Nothing outside the root is read, and no link is followed out of it. */
import { decodeText } from '../../extract/text';
import { STAGED } from '../../model/review';
import type { CitedText } from '../../model/verify';
import { childPath, pathBelow, realPath } from '../paths';
import { Git } from './git';
import { bytesOnDisk } from './versions';

const OUTSIDE = 'The path is not that of a file in the root.';

const isPlain = (path: string): boolean =>
  !/[\0\\]|^[a-z]:/i.test(path) && path.split('/').every((part) => !/^(?:\.{0,2}|\.git)$/i.test(part));

function textOf(bytes: Uint8Array): CitedText {
  const text = decodeText(bytes);
  return text.slice(0, 8000).includes('\0') ? { why: 'The file is not text.' } : { text };
}

function onDisk(root: string, path: string): CitedText {
  const real = realPath(childPath(realPath(root), path));
  if (!isPlain(pathBelow(realPath(root), real) ?? '')) return { why: OUTSIDE };
  const bytes = bytesOnDisk(real);
  return bytes ? textOf(bytes) : { why: 'The working tree has no such file, or it is too large to read.' };
}

async function inGit(git: Git, path: string, revision: string): Promise<CitedText> {
  const commit = revision === STAGED ? revision : await git.commitOf(revision);
  if (commit === undefined) {
    return (await git.isShallow())
      ? { why: 'This clone is shallow, and has no such commit.', unchecked: true }
      : { why: 'The revision is not a commit.' };
  }
  const command = commit === STAGED ? ['ls-files', '-z', '--stage'] : ['ls-tree', '-z', commit];
  const entries = (await git.text([...command, '--', path])).split('\0');
  // Other modes are folders, links and submodules.
  const [, id] =
    entries
      .map((entry) => /^100\d+ (?:blob )?(\w+)(?: 0)?\t(.*)$/s.exec(entry))
      .find((entry) => entry?.[2] === path) ?? [];
  if (id === undefined)
    return { why: commit === STAGED ? 'No such file is staged.' : 'That commit has no such file.' };
  const bytes = (await git.blobs([id])).get(id);
  return bytes ? textOf(bytes) : { why: 'This clone lacks that version of the file.', unchecked: true };
}

/** The reader of one root, for one question. `roots` are the folders from which no program may run. */
export function citedTexts(
  root: string,
  roots: readonly string[],
): (path: string, revision?: string) => Promise<CitedText> {
  let opened: ReturnType<typeof Git.open> | undefined;
  return async (path, revision) => {
    if (!isPlain(path)) return { why: OUTSIDE };
    if (revision === undefined) return onDisk(root, path);
    const git = await (opened ??= Git.open(root, roots));
    return git instanceof Git ? inGit(git, path, revision) : { why: git.message, unchecked: true };
  };
}
