/** The files of one root that differ between a base, the staged changes and the working tree. */
import fs from 'node:fs';
import { isBlob } from '../../extract/text';
import type { Doubt } from '../../model/answer';
import type { ChangeRequest } from '../../model/change';
import { FILE_LIMITS } from '../../model/limits';
import { UsageError } from '../../model/session';
import { childPath } from '../paths';
import type { Git } from './git';

/** By path from the root: a file's bytes where they differ from those on disk, or undefined where it is absent. */
type Version = Map<string, Buffer | undefined>;

interface Versions {
  base: string | undefined;
  before: Version;
  after: Version;
}

/** Modes that start otherwise are links and submodules. */
const isFileMode = (mode: string): boolean => mode.startsWith('100');

export function bytesOnDisk(file: string): Buffer | undefined {
  try {
    const stats = fs.lstatSync(file);
    return stats.isFile() && stats.size <= FILE_LIMITS.bytes ? fs.readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

/** `command` compares something with the working tree. It goes by times, so its list is checked against the bytes. */
async function versionBy(git: Git, command: string[], untracked: readonly string[]): Promise<Version> {
  const [name = '', ...revision] = command;
  const flags = [
    '--raw',
    '-z',
    '--no-abbrev',
    '--no-renames',
    '--relative',
    '--ignore-submodules',
    '--no-ext-diff',
    '--no-textconv',
  ];
  const output = await git.text([name, ...flags, ...revision, '--']);
  const ids = new Map<string, string | undefined>(untracked.map((path) => [path, undefined]));
  for (const [, mode = '', id = '', status, path = ''] of output.matchAll(
    /:(\d+) \d+ (\w+) \w+ (\w)\0([^\0]+)\0/g,
  )) {
    if (status === 'U') continue;
    const bytes = bytesOnDisk(childPath(git.folder, path));
    const isSame = isFileMode(mode) ? bytes && isBlob(bytes, id) : !bytes;
    const isTooLarge = !bytes && status === 'M';
    if (isSame || isTooLarge) ids.delete(path);
    else ids.set(path, isFileMode(mode) ? id : undefined);
  }
  const blobs = await git.blobs([...ids.values()].flatMap((id) => id ?? []));
  const lost = [...ids].find(([, id]) => id && !blobs.has(id));
  if (lost)
    throw new UsageError(`This clone lacks the earlier ${lost[0]}. Fetch it, or clone without --filter.`);
  return new Map([...ids].map(([path, id]) => [path, id === undefined ? undefined : blobs.get(id)]));
}

async function baseOf(
  git: Git,
  { base: reference, exact }: ChangeRequest,
): Promise<string | undefined | Doubt> {
  const head = await git.commitOf('HEAD');
  if (reference === undefined || reference === 'HEAD') return head;
  const other = await git.commitOf(reference);
  const advice = (await git.isShallow())
    ? ' The clone is shallow: `git fetch --unshallow` gets the rest of its history.'
    : '';
  if (!other) throw new UsageError(`"${reference}" is not a commit in ${git.folder}.${advice}`);
  if (exact) return other;
  const common = head && (await git.textIfAny(['merge-base', head, other]));
  return (
    common?.trim() ?? {
      code: 'no-merge-base',
      message: `"${reference}" and HEAD have no commit in common.${advice}`,
    }
  );
}

export async function versionsOf(git: Git, request: ChangeRequest): Promise<Versions | Doubt> {
  const [base, others] = await Promise.all([
    baseOf(git, request),
    git.text(['ls-files', '-z', '--others', '--exclude-standard']),
  ]);
  if (typeof base === 'object') return base;
  // A repository inside this one is listed as a folder.
  const untracked = others.split('\0').filter((path) => path !== '' && !path.endsWith('/'));
  const tree = base ?? (await git.text(['hash-object', '-t', 'tree', '--stdin'])).trim();
  const [before, after] = await Promise.all([
    versionBy(git, ['diff-index', tree], untracked),
    request.staged ? versionBy(git, ['diff-files'], untracked) : (new Map() as Version),
  ]);
  return { base, before, after };
}
