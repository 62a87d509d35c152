import assert from 'node:assert/strict';
import fs from 'node:fs';
import { mock } from 'node:test';
import { languages } from '../../src/languages';
import { resolveRoots } from '../../src/workspace/roots';
import { Tracker } from '../../src/workspace/tracker';
import { indexerOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { git, repositoryWith } from '../support/git';
import { discoveryOf, empty, namesIn, until, withEnvironment } from './support';

const sourcesOf = async (root) => namesIn((await discoveryOf(root).scan()).sources, root);

const LONG = `gen/${'long-name-'.repeat(20)}.ts`;
const TRACKED = ['a.ts', 'gen.ts', 'gen/deep/é ü.ts', 'gen/kept.ts', LONG, 'gen/z.ts', 'kept.tmp.ts'];
const UNTRACKED = ['gen/new.ts', 'gen/deep/new.ts', 'gen/other/new.ts', 'ge/new.ts', 'new.tmp.ts'];

function mixedRepository(...initFlags) {
  const rules = { '.gitignore': 'gen/\nge/\n*.tmp.ts\n', 'gen/.gitignore': '!new.ts\n' };
  const root = repositoryWith({ ...rules, ...empty(...TRACKED, 'gen/dropped.ts') }, ...initFlags);
  writeFiles(root, empty(...UNTRACKED));
  return root;
}

describe('files that git tracks although it would ignore them', () => {
  const formats = {
    'version 2': {},
    'version 3': { update: ['--skip-worktree', 'a.ts'] },
    'version 4': { update: ['--index-version', '4'] },
    'two parts': { update: ['--split-index'] },
    'SHA-256': { init: ['--object-format=sha256'] },
  };
  for (const [format, { init = [], update = [] }] of Object.entries(formats)) {
    it(`are found as git finds them, from an index of ${format}`, async () => {
      const root = mixedRepository(...init);
      git(root, 'config', 'splitIndex.maxPercentChange', '100');
      git(root, 'update-index', ...update);
      git(root, 'rm', '--cached', 'gen/dropped.ts');
      git(root, 'add', '--force', 'new.tmp.ts');
      const byGit = git(root, 'ls-files', '-coz', '--exclude-standard', '*.ts').split('\0').slice(0, -1);
      assert.deepEqual(byGit.sort(), [...TRACKED, 'new.tmp.ts']);
      assert.deepEqual(await withEnvironment({ PATH: '' }, () => sourcesOf(root)), byGit);
    });
  }

  it('are found in a worktree, and from a root below the repository', async () => {
    const root = repositoryWith({ '.gitignore': '*.tmp.ts', ...empty('app/a.tmp.ts') });
    const worktree = `${folderWith()}/fix`;
    git(root, 'worktree', 'add', worktree);
    writeFiles(worktree, empty('app/b.tmp.ts', 'app/c.tmp.ts'));
    git(worktree, 'add', '--force', 'app/b.tmp.ts');
    assert.deepEqual(await sourcesOf(`${worktree}/app`), ['a.tmp.ts', 'b.tmp.ts']);
  });

  it('do not include committed dependencies', async () => {
    const root = repositoryWith({ '.gitignore': 'node_modules', ...empty('a.ts', 'node_modules/p/b.ts') });
    assert.deepEqual(await sourcesOf(root), ['a.ts']);
  });

  it('count as ignored when the index is damaged', async () => {
    const root = mixedRepository();
    fs.truncateSync(`${root}/.git/index`, 150);
    assert.deepEqual(await sourcesOf(root), ['a.ts', 'gen.ts']);
  });

  it('include a manifest, so that a package can import itself', async () => {
    const root = repositoryWith({
      'lib/.gitignore': '**/package.json',
      'lib/package.json': '{"name": "lib", "exports": {"./core": "./core.ts"}}',
      'lib/core.ts': 'export function parse() {}',
      'lib/use.ts': "import { parse } from 'lib/core';\nparse();",
    });
    const [{ targets }] = (await indexerOf(root).update()).graph.callSitesIn('lib/use.ts');
    assert.deepEqual(
      targets.map(({ symbol, certain }) => [symbol.id, certain]),
      [['lib/core.ts#parse', true]],
    );
  });

  it("are followed as they are added and removed, while git's other work wakes nothing", async () => {
    const root = repositoryWith({ '.gitignore': '*.tmp.ts', ...empty('a.tmp.ts') });
    writeFiles(root, empty('b.tmp.ts', 'c.ts'));
    const onChange = mock.fn();
    const roots = resolveRoots([root]);
    const tracker = new Tracker({ roots, languages, exclude: [], watch: true, cheapScanMs: 0, onChange });
    const listed = async () => namesIn((await tracker.list()).listing.sources, root);
    try {
      assert.deepEqual(await listed(), ['a.tmp.ts', 'c.ts']);
      git(root, 'add', 'c.ts');
      await listed();
      if (process.platform === 'linux') assert.equal(onChange.mock.callCount(), 0);
      git(root, 'add', '--force', 'b.tmp.ts');
      git(root, 'rm', '--cached', 'a.tmp.ts');
      await until(() => tracker.behind);
      assert.deepEqual(await listed(), ['b.tmp.ts', 'c.ts']);
    } finally {
      tracker.close();
    }
  });
});
