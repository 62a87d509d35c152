import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { listFiles, PackageManager } from '@vscode/vsce';
import { onPath, skipForMissing } from '../../client/test/support/programs';
import { folderWith } from '../../server/test/support/folders';
import { root } from '../support.mjs';

// As in a user's shell: nothing from the npm run that started the tests, and no way back to this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(CALLSCOPE_|npm_(package|lifecycle|config_local))/.test(name),
  ),
);

function run(program, args, cwd) {
  const shell = process.platform === 'win32';
  return execFileSync(program, args, { cwd, env, shell, encoding: 'utf8', stdio: 'pipe' });
}

/** A repository of the working tree as it is now, without anything built or installed. */
function freshRepository() {
  const repository = folderWith();
  for (const file of run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], root).split(
    '\0',
  )) {
    if (file && fs.existsSync(path.join(root, file)))
      fs.cpSync(path.join(root, file), path.join(repository, file));
  }
  const author = [
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'test']])
    run('git', args, repository);
  return repository;
}

function install(spec, { global }) {
  const prefix = folderWith(global ? {} : { 'package.json': '{}' });
  run(
    'npm',
    ['install', '--prefer-offline', '--prefix', prefix, ...(global ? ['--global'] : []), spec],
    prefix,
  );
  const globalBin = process.platform === 'win32' ? '' : 'bin';
  return path.join(prefix, global ? globalBin : 'node_modules/.bin', 'callscope');
}

/** Needs the worker, both grammars, the cache and the bundled language server. */
function assertWorks(callscope) {
  const folder = folderWith({
    'tsconfig.json': '{}',
    'scales.ts': [
      'class Crate { weigh() { return 1; } }',
      'class Sack { weigh() { return 2; } }',
      'function first<T>(items: T[]) { return Object.values({ ...items })[0] as unknown as (typeof items)[0]; }',
      'export function load() { return first([new Crate()]).weigh(); }',
    ].join('\n'),
    'tally.py': 'def tally():\n    pass\n\ndef main():\n    tally()\n',
  });
  const callersOf = (...args) => {
    const flags = ['--json', '--root', '.', '--cache-dir', folderWith(), '--data-dir', folderWith()];
    const { items } = JSON.parse(run(callscope, ['callers', ...args, ...flags], folder)).result.callers;
    return items.map(({ symbol, evidence }) => `${symbol.name} ${evidence}`);
  };
  assert.deepEqual(callersOf('tally'), ['main scope']);
  assert.deepEqual(callersOf('Crate.weigh', '--precise'), ['load typed']);
}

function assertShipsTheBuild(files) {
  const built = fs
    .readdirSync(path.join(root, 'dist'), { recursive: true })
    .map((name) => `dist/${name.replaceAll(path.sep, '/')}`)
    .filter((file) => fs.statSync(path.join(root, file)).isFile() && !/\.(map|node)$/.test(file));
  assert.deepEqual(
    files.filter((file) => file.includes('/') && !file.startsWith('media/')).sort(),
    built.sort(),
  );
  for (const file of ['media/callscope.schema.json', 'dist/THIRD-PARTY-NOTICES.txt', 'LICENSE'])
    assert.ok(files.includes(file), file);
}

describe('packaging', function () {
  this.timeout(10 * 60_000);

  describe('the npm package', () => {
    let packed, tarball;
    before(() => {
      const folder = folderWith();
      [packed] = JSON.parse(
        run('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', folder], root),
      );
      tarball = path.join(folder, packed.filename);
    });

    it('holds the bundles, and no sources or source maps', () => {
      const files = packed.files.map(({ path }) => path);
      assertShipsTheBuild(files);
    });

    it('runs when installed in a project', () => assertWorks(install(tarball, { global: false })));
    it('runs when installed globally', () => assertWorks(install(tarball, { global: true })));
  });

  describe('a git URL', () => {
    let url;
    before(function () {
      if (!onPath('git')) skipForMissing(this, 'git', 'sudo apt-get install git');
      url = `git+${pathToFileURL(freshRepository())}`;
    });

    it('builds and runs when installed in a project', () => assertWorks(install(url, { global: false })));
    it('builds and runs when installed globally', () => assertWorks(install(url, { global: true })));
  });

  it('puts the build in the .vsix, and no source, source map or native module', async () => {
    const files = await listFiles({ cwd: root, packageManager: PackageManager.None });
    // The editor's own Node would reject the compiled code.
    assertShipsTheBuild([...files, 'dist/program.compiled']);
  });

  describe('npm start', () => {
    // With no PATH there is no editor to open.
    const start = (...args) =>
      spawnSync(process.execPath, ['scripts/start.mjs', ...args], {
        cwd: root,
        env: { ...env, PATH: '', CALLSCOPE_CACHE_DIR: folderWith(), CALLSCOPE_DATA_DIR: folderWith() },
        encoding: 'utf8',
      });

    it('shows the sample, and says where the .vsix is when there is no editor', function () {
      if (process.platform === 'darwin') this.skip(); // There it finds the editor without PATH, and would open it.
      const { status, stdout, stderr } = start();
      assert.equal(status, 0, stderr);
      assert.match(
        stdout,
        /callscope callers \S*Cart\.total.*amountDue.*callscope impact .*checkout.*callscope dead-code.*giftWrapping/s,
      );
      assert.ok(fs.existsSync(/^ {2}(.*\.vsix)$/m.exec(stdout)[1]));
    });

    it('names a folder that does not exist', () => {
      const { status, stderr } = start('no-such-folder');
      assert.equal(status, 2);
      assert.match(stderr, /no-such-folder is not a folder/);
    });
  });
});
