/** Finds the text that each file had when the tests ran, which may have been edited since. */
import fs from 'node:fs';
import { linesOf } from '../../common/text';
import { contentHash, decodeText } from '../../extract/text';
import type { ReadFile, Reading } from '../../model/readings';
import { UsageError } from '../../model/session';
import type { Root } from '../../model/settings';
import type { Snapshot, SourceFile } from '../../model/snapshot';
import { Git } from '../git/git';
import { bytesOnDisk } from '../git/versions';

/** What a capture tells of one file's text. */
export interface Witness extends Pick<ReadFile, 'hash' | 'names'> {
  /** All that ran. */
  lines: Set<number>;
}

export interface CapturedTexts {
  /** By workspace path: what git had, where that is not today's text. */
  earlier: Map<string, Buffer>;
  /** Edited since, and the text that ran is not to be had. */
  unknown: Set<string>;
  /** Taken to be unchanged, although they are newer than the capture. */
  unproven: Set<string>;
}

/** Copying or checking out a tree dates its files within this of each other. */
const COPY_MS = { beforeCapture: 1000, afterCapture: 30_000 };
const COMMENT_OR_BLANK = /^\s*(?:#.*)?$/;
const PLAIN_NAME = /^(?!_[RZ]|anonymous|default$)[A-Za-z_$][\w$]*$/;
/** Some tools place a function at its first decorator, and some at the first line of its body. */
const HEADER_LINES = { above: 12, below: 8 };

/** An edit that moves lines seldom leaves every statement on code, and every function at its name. */
function fits(bytes: Buffer, { lines, names = [] }: Witness, { exactLines }: Reading): boolean {
  const text = linesOf(decodeText(bytes));
  const isOff = (line: number): boolean =>
    line > text.length || (exactLines === true && line > 1 && COMMENT_OR_BLANK.test(text[line - 1] ?? ''));
  const plain = names.filter(([, name]) => PLAIN_NAME.test(name) && text.some((line) => line.includes(name)));
  const moved = plain.filter(
    ([line, name]) =>
      !text
        .slice(Math.max(0, line - HEADER_LINES.above), line + HEADER_LINES.below)
        .some((it) => it.includes(name)),
  );
  return ![...lines].some(isOff) && 3 * moved.length <= plain.length;
}

/** Another machine may have checked the file out with other line ends. */
function hasHash(bytes: Buffer, hash: string): boolean {
  const unix = bytes.toString('latin1').replaceAll('\r\n', '\n');
  const spellings = [unix, unix.replaceAll('\n', '\r\n')].map((text) => Buffer.from(text, 'latin1'));
  return [bytes, ...spellings].some((it) => contentHash(it) === hash);
}

/** One root's past. The first commit is the one that was checked out when the tests ran. */
async function commitsAround(
  git: Git,
  time: number,
  revision: string | undefined,
): Promise<(string | undefined)[]> {
  if (revision !== undefined) {
    const commit = await git.commitOf(revision);
    if (!commit) throw new UsageError(`"${revision}" is not a commit in ${git.folder}.`);
    return [commit];
  }
  const listed = async (flags: string[]): Promise<string[]> =>
    (await git.textIfAny(['rev-list', '--first-parent', ...flags, 'HEAD', '--']))?.match(/\w+/g) ?? [];
  const seconds = Math.floor(time / 1000);
  const [before, after] = await Promise.all([
    listed(['-1', `--min-age=${seconds}`]),
    listed([`--max-age=${seconds}`]),
  ]);
  return [before[0], after.at(-1), after[0]];
}

async function versionsIn(
  git: Git,
  commit: string | undefined,
  files: readonly SourceFile[],
): Promise<Map<SourceFile, Buffer>> {
  const listing = commit ? await git.text(['ls-tree', '-r', '-z', commit]) : '';
  const ids = new Map(
    [...listing.matchAll(/100\d+ blob (\w+)\t([^\0]+)\0/g)].map(([, id = '', path]) => [path, id]),
  );
  const blobs = await git.blobs(files.flatMap(({ relativePath }) => ids.get(relativePath) ?? []));
  return new Map(
    files.flatMap((file) => {
      const bytes = blobs.get(ids.get(file.relativePath) ?? '');
      return bytes ? [[file, bytes]] : [];
    }),
  );
}

export class TextFinder {
  private readonly found: CapturedTexts = { earlier: new Map(), unknown: new Set(), unproven: new Set() };

  /** `time` is that of the capture. */
  constructor(
    private readonly snapshot: Snapshot,
    private readonly reading: Reading,
    private readonly time: number,
    private readonly revision: string | undefined,
  ) {}

  async find(witnesses: ReadonlyMap<SourceFile, Witness>): Promise<CapturedTexts> {
    for (const root of this.snapshot.roots) {
      const inRoot = [...witnesses].filter(([file]) => file.root.path === root.path);
      if (inRoot.length > 0) await this.findIn(root, new Map(inRoot));
    }
    return this.found;
  }

  private async findIn(root: Root, witnesses: ReadonlyMap<SourceFile, Witness>): Promise<void> {
    const { reading, revision, time, found } = this;
    const stats = new Map(
      [...witnesses.keys()].map((file) => [file, fs.statSync(file.absolutePath, { throwIfNoEntry: false })]),
    );
    const isText = (file: SourceFile, bytes: Buffer | undefined): boolean => {
      const witness = witnesses.get(file);
      if (!bytes || !witness) return false;
      return witness.hash === undefined ? fits(bytes, witness, reading) : hasHash(bytes, witness.hash);
    };
    const isCurrent = (file: SourceFile, { hash }: Witness): boolean => {
      if (hash === file.hash) return true;
      const isSuspect =
        hash === undefined && (revision !== undefined || (stats.get(file)?.mtimeMs ?? 0) > time);
      return !isSuspect && isText(file, bytesOnDisk(file.absolutePath));
    };
    const open = new Set([...witnesses].flatMap(([file, witness]) => (isCurrent(file, witness) ? [] : file)));
    if (open.size === 0) return;

    const git = await Git.open(
      root.path,
      this.snapshot.roots.map(({ path }) => path),
    );
    if (!(git instanceof Git) && revision !== undefined)
      throw new UsageError(`--revision cannot be used. ${git.message}`);
    const commits = git instanceof Git ? await commitsAround(git, time, revision) : [];
    for (const [at, commit] of commits.entries()) {
      // Without a hash to check it by, a later commit proves nothing.
      const wanted = [...open].filter((file) => at === 0 || witnesses.get(file)?.hash);
      if (!(git instanceof Git) || wanted.length === 0) break;
      for (const [file, bytes] of await versionsIn(git, commit, wanted)) {
        if (!isText(file, bytes)) continue;
        if (!hasHash(bytes, file.hash)) found.earlier.set(file.path, bytes);
        open.delete(file);
      }
    }

    const oldest = [...stats.values()].reduce((least, it) => Math.min(least, it?.mtimeMs ?? least), Infinity);
    const copiedBy = oldest + (oldest > time ? COPY_MS.afterCapture : COPY_MS.beforeCapture);
    for (const file of open) {
      const { mtimeMs = Infinity, birthtimeMs = 0 } = stats.get(file) ?? {};
      const isCopy = mtimeMs <= copiedBy && (birthtimeMs === 0 || birthtimeMs >= time);
      const mayStand = isCopy && revision === undefined && witnesses.get(file)?.hash === undefined;
      (mayStand && isText(file, bytesOnDisk(file.absolutePath)) ? found.unproven : found.unknown).add(
        file.path,
      );
    }
  }
}
