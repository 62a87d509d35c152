/** Checks out each commit's parent in a copy, and notes what the graph knew then and what the commit changed. */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { tiesOf } from '../../server/src/analysis/companions/ties';
import { Workspace } from '../../server/src/workspace/workspace';

const [FEWEST_FILES, MOST_FILES] = [2, 20];
const MOST_SEEDS = 3;

const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });

/** The newest first. A moved file goes by its old path. */
function* commitsOf(folder, head) {
  const lines = git(folder, 'rev-list', '--parents', '--min-parents=1', '--max-parents=1', head);
  for (const line of lines.trim().split('\n')) {
    const [commit, parent] = line.split(' ');
    const output = git(folder, 'diff-tree', '-r', '-z', '-M', '--name-status', parent, commit);
    const changes = [...output.matchAll(/R\d+\0([^\0]+)\0[^\0]+\0|([A-Z])\0([^\0]+)\0/g)];
    const changed = changes.map(([, moved, , file]) => moved ?? file);
    const edited = changes.flatMap(([, , status, file]) => (status === 'M' ? file : []));
    if (changed.length >= FEWEST_FILES && changed.length <= MOST_FILES)
      yield { commit, parent, changed, edited };
  }
}

/** Yields one case for each commit that qualifies, the newest first. A case's first seed is the one that is scored. */
export async function* replay(folder) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'callscope-co-change-'));
  const copy = path.join(scratch, 'copy');
  git(scratch, 'clone', '--quiet', '--shared', folder, copy);
  const workspace = await Workspace.open({
    roots: [copy],
    cacheDir: path.join(scratch, 'cache'),
    servers: 'off',
  });
  try {
    const extensions = new Set([...(await workspace.refresh()).files.keys()].map((it) => path.extname(it)));
    for (const { commit, parent, changed, edited } of commitsOf(
      copy,
      git(copy, 'rev-parse', 'HEAD').trim(),
    )) {
      if (!edited.some((it) => extensions.has(path.extname(it)))) continue;
      git(copy, 'checkout', '--quiet', '--force', '--detach', parent);
      const snapshot = await workspace.refresh();
      const production = edited.filter((it) => snapshot.files.get(it)?.role.test === false);
      if (production.length === 0) continue;
      const first = parseInt(commit.slice(0, 8), 16) % production.length;
      const seeds = [...production.slice(first), ...production.slice(0, first)].slice(0, MOST_SEEDS);
      yield {
        commit,
        parent,
        changed,
        existing: git(copy, 'ls-files', '-z').split('\0').filter(Boolean),
        sources: [...snapshot.files.values()].map((it) => [it.path, it.role.test]),
        seeds: seeds.map((file) => ({ file, ties: [...tiesOf(snapshot, snapshot.graph.symbolsIn(file))] })),
      };
    }
  } finally {
    await workspace.close();
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
