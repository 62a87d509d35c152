// Replays a project's last commits through a watching workspace, and holds its graph against a fresh index.
// Usage, after a build: npx tsx bench/replay.ts GIT_FOLDER [--commits 100] [--every 10]
import '../server/test/support/setup';
import { setTimeout as sleep } from 'node:timers/promises';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Workspace } from '../server/src/workspace/workspace';
import { indexerOf } from '../server/test/support/engine';
import { folderWith } from '../server/test/support/folders';
import { git } from '../server/test/support/git';
import { dumpOf } from '../server/test/support/graph-dump';

const USAGE = 'Usage: tsx bench/replay.ts GIT_FOLDER [--commits 100] [--every 10]';
/** For the watcher's events to arrive. */
const QUIET_MS = 100;
const DIFFERENCES_SHOWN = 5;

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { commits: { type: 'string', default: '100' }, every: { type: 'string', default: '10' } },
  });
  const [commits, every] = [Number(values.commits), Number(values.every)];
  if (positionals.length !== 1 || ![commits, every].every((it) => Number.isInteger(it) && it > 0)) {
    throw new Error(USAGE);
  }
  return { source: path.resolve(positionals[0]), commits, every };
}

/** Never calls `refresh`, which could scan and so hide a change that the watcher missed. */
async function settled(workspace: Workspace) {
  do await sleep(QUIET_MS);
  while (!workspace.current);
  return workspace.latest;
}

function differences(kept: string[], fresh: string[]) {
  const onlyIn = (lines: string[], others: Set<string>, label: string) =>
    lines.filter((line) => !others.has(line)).map((line) => `${label}: ${line}`);
  const found = [...onlyIn(kept, new Set(fresh), 'stale'), ...onlyIn(fresh, new Set(kept), 'missing')];
  return found.length === 0 && kept.join() !== fresh.join() ? ['the order or the repeats differ'] : found;
}

async function replay({ source, commits, every }: ReturnType<typeof readArguments>) {
  const root = folderWith();
  git(root, 'clone', '--quiet', '--no-checkout', source, '.');
  const history = git(root, 'rev-list', '--first-parent', '--reverse', `--max-count=${commits + 1}`, 'HEAD');
  const [first, ...rest] = history.trim().split('\n');
  const checkOut = (commit: string) => git(root, 'checkout', '--quiet', '--force', '--detach', commit);
  checkOut(first);

  const workspace = await Workspace.open({
    roots: [root],
    cacheDir: folderWith(),
    servers: 'off',
    watch: true,
  });
  const totals = { changed: 0, compared: 0, unequal: 0 };
  try {
    let snapshot = await workspace.refresh();
    for (const [at, commit] of rest.entries()) {
      checkOut(commit);
      const before = snapshot;
      snapshot = await settled(workspace);
      if (snapshot !== before) totals.changed++;
      if ((at + 1) % every !== 0 && at + 1 < rest.length) continue;
      const found = differences(dumpOf(snapshot), dumpOf(await indexerOf(root).update()));
      totals.compared++;
      if (found.length === 0) continue;
      totals.unequal++;
      console.log([`After ${commit}:`, ...found.slice(0, DIFFERENCES_SHOWN)].join('\n  '));
    }
    console.log(
      `Replayed ${rest.length} commits over ${snapshot.files.size} files; ${totals.changed} changed the index. ` +
        `${totals.compared - totals.unequal} of ${totals.compared} comparisons equal a fresh index.`,
    );
  } finally {
    await workspace.close();
  }
  return totals.unequal === 0;
}

Promise.resolve()
  .then(() => replay(readArguments()))
  .then(
    (equal) => (process.exitCode = equal ? 0 : 1),
    (error) => {
      console.error(error.message);
      process.exitCode = 2;
    },
  );
