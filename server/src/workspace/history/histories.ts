/** Reads each root's history as of any revision, asking git only about commits that it has not seen. */
import { takingTurns } from '../../common/turns';
import type { Doubt } from '../../model/answer';
import type { History } from '../../model/history';
import { readLog, type StoredLog, writeLog } from '../../store/history';
import { Git, GitFailure } from '../git/git';
import { historyFrom } from './follow';
import { listCommits, readDiffs } from './log';

const MOST_COMMITS = 5000;

interface HistoryOptions {
  /** Every root of the workspace. */
  roots: readonly string[];
  /** Without it, commits are remembered in memory only. */
  cacheFolder?: string;
  mostCommits?: number;
}

const isFirst = (line: string): boolean => !line.includes(' ');

export class Histories {
  /** By the repository's top. */
  private readonly logs = new Map<string, StoredLog>();
  /** By root: the last one, since every save asks for the same. */
  private readonly latest = new Map<string, { stamp: string; history: History }>();
  private trustsCache = true;
  private readonly inTurn = takingTurns();

  constructor(private readonly options: HistoryOptions) {}

  /** A doubt says why there is none. */
  of(root: string, revision = 'HEAD'): Promise<History | Doubt> {
    return this.inTurn(() => this.read(root, revision)).catch((error: unknown) => {
      if (!(error instanceof GitFailure)) throw error;
      return {
        code: 'history-unreadable',
        message: `Git cannot read the history of ${root}: ${error.message}`,
      };
    });
  }

  forget(): void {
    this.logs.clear();
    this.latest.clear();
    this.trustsCache = false;
  }

  private async read(root: string, revision: string): Promise<History | Doubt> {
    const git = await Git.open(root, this.options.roots);
    if (!(git instanceof Git)) return git;
    const [tip, place] = await Promise.all([
      git.commitOf(revision),
      git.text(['rev-parse', '--is-shallow-repository', '--show-toplevel', '--show-prefix']),
    ]);
    const [shallow, top = root, prefix = ''] = place.split('\n');
    if (tip === undefined) {
      if (revision !== 'HEAD')
        return { code: 'unknown-revision', message: `"${revision}" is not a commit in ${root}.` };
      return historyFrom(undefined, [], prefix, [
        {
          code: 'no-history',
          message: `${root} has no commits yet, so nothing is known of what changes together.`,
        },
      ]);
    }
    const isShallow = shallow === 'true';
    const most = this.options.mostCommits ?? MOST_COMMITS;
    const log = await this.logOf(top);
    // The same commit has more history once a shallow clone is deepened.
    const listed = log.tip === tip && !isShallow ? log.listed : await listCommits(git, tip, most + 1);
    const stamp = `${tip} ${listed.length} ${listed.at(-1)} ${shallow} ${top}`;
    const latest = this.latest.get(root);
    if (latest?.stamp === stamp) return latest.history;

    const lines = listed.slice(0, most);
    const unseen = lines.filter((line) => !log.diffs.has(line));
    const { diffs, isRough } = await this.diffsOf(git, top, unseen);
    const raw = lines.map((line) => ({
      diff: diffs.get(line) ?? log.diffs.get(line) ?? [],
      isFirst: isFirst(line),
    }));
    const doubts: Doubt[] = [];
    if (listed.length > most) {
      doubts.push({
        code: 'history-capped',
        message: `Only the newest ${most} commits of ${root} were read.`,
      });
    } else if (isShallow) {
      const message = `${root} is a shallow clone, so only ${lines.length} of its commits could be read. \`git fetch --unshallow\` gets the rest.`;
      doubts.push({ code: 'history-shallow', message });
    }
    if (isRough) {
      const message = `The clone at ${root} lacks earlier contents, so a file that was moved and edited at once is not followed.`;
      doubts.push({ code: 'history-partial', message });
    }
    const history = historyFrom(tip, raw, prefix, doubts);
    this.latest.set(root, { stamp, history });

    Object.assign(log, { tip: isShallow ? undefined : tip, listed });
    if (unseen.length > 0 && !isRough) await this.keep(top, log, diffs, 2 * most);
    return history;
  }

  private async logOf(top: string): Promise<StoredLog> {
    const { cacheFolder } = this.options;
    let log = this.logs.get(top);
    if (!log && cacheFolder !== undefined && this.trustsCache) log = await readLog(cacheFolder, top);
    log ??= { listed: [], diffs: new Map() };
    this.logs.set(top, log);
    return log;
  }

  private async diffsOf(
    git: Git,
    top: string,
    lines: readonly string[],
  ): Promise<{ diffs: Map<string, string[]>; isRough: boolean }> {
    if (lines.length === 0) return { diffs: new Map(), isRough: false };
    try {
      return { diffs: await readDiffs(git, top, lines, false), isRough: false };
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      // A partial clone has the trees, and not the contents.
      return { diffs: await readDiffs(git, top, lines, true), isRough: true };
    }
  }

  /** Commits of other branches stay until there are more than `most` in all. */
  private async keep(
    top: string,
    log: StoredLog,
    diffs: ReadonlyMap<string, string[]>,
    most: number,
  ): Promise<void> {
    for (const [line, diff] of diffs) log.diffs.set(line, diff);
    if (log.diffs.size > most) {
      const wanted = new Set(log.listed);
      log.diffs = new Map([...log.diffs].filter(([line]) => wanted.has(line)));
    }
    const { cacheFolder } = this.options;
    // The index's own cache is in the same folder, and tells when that cannot be written.
    if (cacheFolder !== undefined) await writeLog(cacheFolder, top, log).catch(() => undefined);
  }
}
