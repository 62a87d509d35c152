import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { folderWith, writeFiles } from '../support/folders';
import { discoveryOf, empty, namesIn, withEnvironment } from './support';

async function sourcesOf(root, options?) {
  return namesIn((await discoveryOf(root, options).scan()).sources, root);
}

async function check(files, expected, options?) {
  assert.deepEqual(await sourcesOf(folderWith(files), options), expected);
}

const settings = (value) => ({ 'callscope.json': JSON.stringify(value) });
const userAt = (home) => ({
  HOME: home,
  USERPROFILE: home,
  XDG_CONFIG_HOME: undefined,
  GIT_CONFIG_GLOBAL: undefined,
});

describe('discovery', () => {
  it('lists sources and manifests with their size, and nothing else', async () => {
    const root = folderWith({
      'a.ts': 'abc',
      ...empty('é ü/b.py', 'setup.py', 'package.json', 'README.md', '.ts'),
    });
    const { sources, manifests, problems } = await discoveryOf(root).scan();
    assert.deepEqual(namesIn(sources, root), ['a.ts', 'setup.py', 'é ü/b.py']);
    assert.deepEqual(namesIn(manifests, root), ['package.json', 'setup.py']);
    assert.equal(sources.get(`${root}/a.ts`).size, 3);
    assert.deepEqual(problems, []);
  });

  describe("git's rules", () => {
    it('finds exactly what git finds', async () => {
      const home = folderWith({
        '.gitconfig': '[core]\n\texcludesFile = "~/my ignores" # mine\n',
        'my ignores': '*.mine.ts\n',
      });
      const root = folderWith({
        '.gitignore':
          '/top.ts\r\ngen/\r\n*.tmp.ts\r\nlogs/*\r\n!logs/keep.ts\r\nUpper.ts\r\n!wanted.mine.ts\r\n\\[id\\]/\r\n',
        'a/.gitignore': '!gen/\n!again.tmp.ts\n/local.ts\n!\\[id\\]/\n',
        'gen/.gitignore': '!x.ts\n',
        ...empty(
          'top.ts',
          'a/top.ts',
          'gen/x.ts',
          'a/gen/x.ts',
          'a/gen/y.tmp.ts',
          'a/gen/deep/z.ts',
          'b/gen/x.ts',
        ),
        ...empty(
          'a/again.tmp.ts',
          'again.tmp.ts',
          'a/local.ts',
          'a/b/local.ts',
          'logs/keep.ts',
          'logs/drop.ts',
        ),
        ...empty('upper.ts', 'x.mine.ts', 'wanted.mine.ts', 'private.ts', 'a/[id]/page.ts', '[id]/page.ts'),
      });
      await withEnvironment(userAt(home), async () => {
        const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
        git('init');
        writeFiles(root, { '.git/info/exclude': 'private.ts\n' });
        const expected = git('ls-files', '-oz', '--exclude-standard', '*.ts')
          .split('\0')
          .filter(Boolean)
          .sort();
        assert.ok(expected.includes('a/gen/x.ts') && !expected.includes('x.mine.ts'));
        assert.deepEqual(await sourcesOf(root), expected);
      });
    });

    it("reads the user's default excludes file, in a repository only", async () => {
      await withEnvironment(userAt(folderWith({ '.config/git/ignore': 'b.ts' })), async () => {
        await check(empty('.git/HEAD', 'a.ts', 'b.ts'), ['a.ts']);
        await check(empty('a.ts', 'b.ts'), ['a.ts', 'b.ts']);
      });
    });

    it('applies the rules above the root, up to the repository', async () => {
      const outer = folderWith({
        '.gitignore': 'a.ts',
        'repo/.gitignore': '/packages/app/b.ts',
        'repo/packages/.gitignore': 'c.ts',
        ...empty('repo/.git/HEAD', ...['a', 'b', 'c'].map((name) => `repo/packages/app/${name}.ts`)),
      });
      assert.deepEqual(await sourcesOf(`${outer}/repo/packages/app`), ['a.ts']);
    });

    it('indexes a root that the repository around it ignores', async () => {
      const outer = folderWith({ '.gitignore': '*', ...empty('.git/HEAD', 'scratch/a.ts') });
      assert.deepEqual(await sourcesOf(`${outer}/scratch`), ['a.ts']);
    });

    it('enters submodules with their own rules, and no worktree', () =>
      check(
        {
          '.gitignore': 'b.ts',
          'module/.git': 'gitdir: ../.git/modules/module\n',
          'inner/.git': 'gitdir: ../../.git/worktrees/main/modules/inner\n',
          'trees/fix/.git': 'gitdir: /somewhere/.git/worktrees/fix\n',
          ...empty('b.ts', 'module/b.ts', 'inner/a.ts', 'trees/fix/a.ts'),
        },
        ['inner/a.ts', 'module/b.ts'],
      ));

    it("indexes a worktree that is the root, with its repository's excludes", async () => {
      const outer = folderWith({
        'main/.git/info/exclude': 'b.ts',
        'fix/.git': 'gitdir: ../main/.git/worktrees/fix\n',
        ...empty('fix/a.ts', 'fix/b.ts'),
      });
      assert.deepEqual(await sourcesOf(`${outer}/fix`), ['a.ts']);
    });
  });

  describe('folders that are not source', () => {
    it('skips dependencies, and environments by their marker', () =>
      check(
        empty(
          'node_modules/p/a.js',
          'x/node_modules/b.js',
          'tools/pyvenv.cfg',
          'tools/bin/c.py',
          'venv/d.py',
        ),
        ['venv/d.py'],
      ));

    it('skips build output', () =>
      check(
        empty(
          ...['src/index.ts', 'dist/bundle.js', 'build/lib/pkg/a.py', 'out/index.js', '.next/page.js'],
          ...['p/package.json', 'p/build/main.js', 'p/build/main.js.map', 'coverage/lcov-report/sorter.js'],
        ),
        ['src/index.ts'],
      ));

    it('keeps source that is named like output', async () => {
      const kept = [
        'build/release.ts',
        'dist/__init__.py',
        'out/tools/a.ts',
        'src/build/a.ts',
        'src/dist/b.ts',
      ];
      await check({ '.gitignore': 'logs', ...empty(...kept) }, kept);
    });
  });

  describe('include and exclude', () => {
    it('narrows the sources, and keeps the manifests above them', async () => {
      const root = folderWith({
        ...settings({ include: ['./src/', 'tools/*.py'] }),
        ...empty('package.json', 'a.ts', 'src/deep/b.ts', 'tools/c.py', 'tools/d.ts', 'other/package.json'),
      });
      const { sources, manifests } = await discoveryOf(root).scan();
      assert.deepEqual(namesIn(sources, root), ['src/deep/b.ts', 'tools/c.py']);
      assert.deepEqual(namesIn(manifests, root), ['package.json']);
    });

    it('brings back what it spells out, and no more', () =>
      check(
        {
          ...settings({ include: ['**', 'dist', 'gen/**/*.ts', 'node_modules/ours', 'hidden/one.ts'] }),
          '.gitignore': 'gen/*\nhidden\nnode_modules',
          ...empty('a.ts', 'dist/b.js', 'gen/api/c.ts', 'hidden/one.ts', 'hidden/two.ts'),
          ...empty(
            'node_modules/ours/d.js',
            'node_modules/ours/node_modules/e.js',
            'node_modules/theirs/f.js',
          ),
        },
        ['a.ts', 'dist/b.js', 'gen/api/c.ts', 'hidden/one.ts', 'node_modules/ours/d.js'],
      ));

    it('leaves ignored files ignored inside an included folder', () =>
      check(
        { ...settings({ include: ['src/**'] }), '.gitignore': 'b.ts', ...empty('src/a.ts', 'src/b.ts') },
        ['src/a.ts'],
      ));

    it("lets the root's and the editor's exclude win", () =>
      check(
        {
          ...settings({ include: ['**', 'vendor'], exclude: ['vendor'] }),
          ...empty('a.ts', 'vendor/b.ts', '.x/c.gen.ts'),
        },
        ['a.ts'],
        { exclude: ['**/*.gen.ts', ''] },
      ));
  });

  describe('links', () => {
    it('neither duplicates files nor leaves the root, and says what it left out', async () => {
      const outside = folderWith(empty('secret.ts'));
      const root = folderWith(empty('src/a.ts', 'package.json'));
      const link = (target, name) => fs.symlinkSync(target, path.join(root, name));
      link('src', 'alias');
      link('a.ts', 'src/b.ts');
      link('..', 'src/loop');
      link('self.ts', 'self.ts');
      link('nowhere.ts', 'dangling.ts');
      link('../package.json', 'src/package.json');
      link(outside, 'away');
      link(outside, 'node_modules');
      const { sources, manifests, problems } = await discoveryOf(root).scan();
      assert.deepEqual(namesIn(sources, root), ['src/a.ts']);
      assert.deepEqual(namesIn(manifests, root), ['package.json', 'src/package.json']);
      assert.deepEqual(
        problems.map(({ code }) => code),
        ['outside-link'],
      );
      assert.match(problems[0].message, /\/away is a link/);
    });

    it('keeps the spelling of a root that is a link', async () => {
      const outer = folderWith({ 'real/.gitignore': 'b.ts', ...empty('real/a.ts', 'real/b.ts') });
      fs.symlinkSync('real', `${outer}/link`);
      const { roots, sources } = await discoveryOf([`${outer}/link`, `${outer}/real`]).scan();
      assert.equal(roots.length, 1);
      assert.deepEqual([...sources.keys()], [`${outer}/link/a.ts`]);
    });
  });

  it('gives each file to its innermost root, under that root’s settings', async () => {
    const outer = folderWith({
      'inner/callscope.json': '{"exclude": ["c.ts"]}',
      ...empty('a.ts', 'inner/b.ts', 'inner/c.ts'),
    });
    const { sources } = await discoveryOf([outer, `${outer}/inner`]).scan();
    assert.deepEqual(
      [...sources].map(([file, { root }]) => [file, root.path]),
      [
        [`${outer}/a.ts`, outer],
        [`${outer}/inner/b.ts`, `${outer}/inner`],
      ],
    );
  });

  describe('limits', () => {
    it('refuses a root past a limit, and still lists the others', async () => {
      const [large, small] = [folderWith(empty('a.ts', 'b/c.ts', 'b/d.ts')), folderWith(empty('e.ts'))];
      for (const [limits, cause] of [
        [{ entries: 100, sources: 2 }, /more than 2 source files/],
        [{ entries: 3, sources: 100 }, /more than 3 files and folders/],
      ]) {
        const { sources, problems } = await discoveryOf([large, small], { limits }).scan();
        assert.deepEqual([...sources.keys()], [`${small}/e.ts`]);
        assert.deepEqual(
          problems.map(({ code }) => code),
          ['workspace-too-large'],
        );
        assert.match(problems[0].message, cause);
      }
    });

    it('refuses a home folder until it has settings', async () => {
      const home = folderWith(empty('a.ts'));
      await withEnvironment(userAt(home), async () => {
        const { sources, problems } = await discoveryOf(home).scan();
        assert.equal(sources.size, 0);
        assert.match(problems[0].message, /it is a home folder/);
        writeFiles(home, settings({}));
        assert.deepEqual(await sourcesOf(home), ['a.ts']);
      });
    });
  });

  it('reports a root that has gone', async () => {
    const root = folderWith(empty('a.ts'));
    const discovery = discoveryOf(root);
    fs.rmSync(root, { recursive: true });
    const { sources, problems } = await discovery.scan();
    assert.equal(sources.size, 0);
    assert.match(problems[0].message, /no longer exists/);
  });
});
