import assert from 'node:assert/strict';
import path from 'node:path';
import { UsageError } from '../../src/model/session';
import { foldersOf } from '../../src/store/folders';
import { canonicalPath } from '../../src/workspace/paths';
import { defaultRoot, resolveRoots } from '../../src/workspace/roots';
import { copiesOf } from '../../src/workspace/worktrees';
import { folderWith } from '../support/folders';
import { empty, withEnvironment } from './support';

describe('roots', () => {
  it('names a root that is missing or a file', () => {
    const folder = folderWith(empty('a.ts'));
    for (const [name, cause] of [
      ['gone', 'does not exist'],
      ['a.ts', 'is not a folder'],
    ]) {
      assert.throws(
        () => resolveRoots([`${folder}/${name}`]),
        (error) => error instanceof UsageError && error.message === `The root ${folder}/${name} ${cause}.`,
      );
    }
  });

  it('labels roots by name, and those of one name by their parents too', () => {
    const folder = folderWith(empty('web/app/a', 'api/app/a', 'lib/a'));
    const roots = resolveRoots(['web/app', 'api/app', 'lib', 'lib/'].map((name) => `${folder}/${name}`));
    assert.deepEqual(
      roots.map(({ label }) => label),
      ['web-app', 'api-app', 'lib'],
    );
  });

  it('defaults to the enclosing repository, unless that is the home folder', async () => {
    const home = folderWith(empty('.git/HEAD', 'repo/.git', 'repo/src/a.ts', 'loose/a.ts'));
    await withEnvironment({ HOME: home, USERPROFILE: home }, () => {
      assert.equal(defaultRoot(`${home}/repo/src`), `${home}/repo`);
      assert.equal(defaultRoot(`${home}/loose`), `${home}/loose`);
    });
  });

  it('finds a root’s copies in the other worktrees', () => {
    const folder = folderWith({
      'main/.git/worktrees/fix/gitdir': '../../../../fix/.git\n',
      'fix/.git': 'gitdir: ../main/.git/worktrees/fix\n',
      'alone/.git/HEAD': '',
    });
    assert.deepEqual(copiesOf(`${folder}/fix/app`), [`${folder}/main/app`]);
    assert.deepEqual(copiesOf(`${folder}/main`), [`${folder}/fix`]);
    assert.deepEqual(copiesOf(`${folder}/alone`), []);
  });

  it('spells a Windows path one way', () => {
    assert.equal(canonicalPath('C:\\Users\\Me\\..\\app\\', path.win32), 'c:/Users/app');
  });
});

describe('cache and data folders', () => {
  function parentsOf(chosen, platform, env = {}) {
    const { cache, data } = foldersOf(['/a'], chosen, { platform, env, home: '/me' });
    return [path.dirname(cache), path.dirname(data)];
  }

  it("follow each platform's custom", () => {
    assert.deepEqual(parentsOf({}, 'linux', { XDG_CACHE_HOME: '/fast', XDG_DATA_HOME: 'relative' }), [
      '/fast/callscope',
      '/me/.local/share/callscope',
    ]);
    assert.deepEqual(parentsOf({}, 'darwin'), [
      '/me/Library/Caches/callscope',
      '/me/Library/Application Support/callscope',
    ]);
    assert.deepEqual(parentsOf({}, 'win32', { LOCALAPPDATA: '/local' }), [
      '/local/callscope/Cache',
      '/local/callscope/Data',
    ]);
  });

  it('prefer the flag to the variable', () => {
    const env = { CALLSCOPE_CACHE_DIR: '/c', CALLSCOPE_DATA_DIR: '/d' };
    assert.deepEqual(parentsOf({ cacheDir: '/flag' }, 'linux', env), ['/flag', '/d']);
  });

  it('are one for each set of roots', () => {
    const cacheOf = (...roots) => foldersOf(roots, { cacheDir: '/c' }).cache;
    assert.equal(cacheOf('/a', '/b'), cacheOf('/b', '/a'));
    assert.equal(new Set([cacheOf('/a'), cacheOf('/x/a'), cacheOf('/a', '/b')]).size, 3);
  });
});
