import assert from 'node:assert/strict';
import fs from 'node:fs';
import { mock } from 'node:test';
import fc from 'fast-check';
import { languages } from '../../src/languages';
import { resolveRoots } from '../../src/workspace/roots';
import { Tracker } from '../../src/workspace/tracker';
import { folderWith, writeFiles } from '../support/folders';
import { discoveryOf, empty, namesIn, until } from './support';

/** Only there are a write's events queued by the time the write returns. */
const onLinux = process.platform === 'linux' ? it : it.skip;

describe('tracking changes', () => {
  const trackers = [];
  afterEach(() => {
    mock.restoreAll();
    for (const tracker of trackers.splice(0)) tracker.close();
  });

  /** A tracker that trusts its watchers however small the folder is. */
  async function track(root, options = {}) {
    const roots = resolveRoots([root]);
    const tracker = new Tracker({
      roots,
      languages,
      exclude: [],
      watch: true,
      cheapScanMs: 0,
      onChange() {},
      ...options,
    });
    trackers.push(tracker);
    await tracker.list();
    return tracker;
  }

  const sourcesOf = async (tracker, root) => namesIn((await tracker.list()).listing.sources, root);

  it('sees a change without watchers, by scanning', async () => {
    const root = folderWith(empty('a.ts'));
    const tracker = await track(root, { watch: false });
    writeFiles(root, { 'a.ts': null, 'b/c.ts': '' });
    assert.deepEqual(await sourcesOf(tracker, root), ['b/c.ts']);
  });

  it('tells of a change made by another program', async () => {
    const root = folderWith(empty('src/a.ts'));
    const onChange = mock.fn();
    const tracker = await track(root, { onChange });
    writeFiles(root, { 'src/a.ts': 'changed' });
    await until(() => onChange.mock.callCount() > 0);
    assert.equal(tracker.behind, true);
  });

  onLinux('takes in a save without reading any folder, and leaves the old listing alone', async () => {
    const root = folderWith(empty('src/a.ts', 'src/b.ts'));
    const tracker = await track(root);
    const before = (await tracker.list()).listing;
    const readdir = mock.method(fs, 'readdirSync');
    writeFiles(root, { 'src/a.ts': 'changed' });
    const { listing, touched } = await tracker.list();
    assert.equal(listing.sources.get(`${root}/src/a.ts`).size, 7);
    assert.equal(before.sources.get(`${root}/src/a.ts`).size, 0);
    assert.deepEqual([...touched], [`${root}/src/a.ts`]);
    assert.equal(readdir.mock.callCount(), 0);
    assert.equal(tracker.behind, false);
  });

  onLinux('is not woken by a log or by dependencies', async () => {
    const root = folderWith(empty('debug.log', 'node_modules/p/a.js'));
    const onChange = mock.fn();
    const tracker = await track(root, { onChange });
    writeFiles(root, { 'debug.log': 'more', 'node_modules/p/b.js': '' });
    await tracker.list();
    assert.equal(onChange.mock.callCount(), 0);
  });

  onLinux('follows a root that is removed and made again', async () => {
    const root = folderWith(empty('src/a.ts'));
    const tracker = await track(root);
    fs.rmSync(root, { recursive: true });
    assert.deepEqual(await sourcesOf(tracker, root), []);
    writeFiles(root, empty('src/b.ts'));
    assert.deepEqual(await sourcesOf(tracker, root), ['src/b.ts']);
    writeFiles(root, empty('src/c.ts'));
    assert.deepEqual(await sourcesOf(tracker, root), ['src/b.ts', 'src/c.ts']);
  });

  onLinux('loses nothing when more happens than the system queues', async () => {
    const root = folderWith(empty('many/a.txt', 'src/a.ts'));
    const tracker = await track(root);
    for (let count = 0; count < 20_000; count++) fs.appendFileSync(`${root}/many/${count % 2}.txt`, '.');
    writeFiles(root, empty('src/b.ts'));
    assert.deepEqual(await sourcesOf(tracker, root), ['src/a.ts', 'src/b.ts']);
  });

  it("sees an edit to git's own exclude file", async () => {
    const root = folderWith(empty('.git/info/exclude', 'a.ts', 'b.ts'));
    const tracker = await track(root);
    writeFiles(root, { '.git/info/exclude': 'b.ts' });
    assert.deepEqual(await sourcesOf(tracker, root), ['a.ts']);
  });

  it('scans, and says so, when the system refuses to watch', async () => {
    mock.method(fs, 'watch', () => {
      throw Object.assign(new Error('no room'), { code: 'ENOSPC' });
    });
    const root = folderWith(empty('a.ts'));
    const tracker = await track(root);
    writeFiles(root, empty('b.ts'));
    assert.deepEqual(await sourcesOf(tracker, root), ['a.ts', 'b.ts']);
    assert.deepEqual(
      tracker.doubts().map(({ code }) => code),
      ['not-watching'],
    );
  });

  onLinux('equals a fresh scan after any changes', async () => {
    const folder = fc.constantFrom('a', 'b', 'a/a', 'a/b', 'a/b/c', 'build', 'a/dist', 'a/node_modules');
    const file = fc.constantFrom(
      ...[
        ['x.ts', ''],
        ['x.ts', 'longer'],
        ['y.py', ''],
        ['__init__.py', ''],
        ['x.js.map', ''],
      ],
      ...[
        ['package.json', '{}'],
        ['pyvenv.cfg', ''],
        ['.gitignore', 'b/'],
        ['.gitignore', '*.py\n!b/'],
      ],
      ...[
        ['callscope.json', '{"exclude": ["a/a"]}'],
        ['callscope.json', '{"include": ["**", "a/dist"]}'],
      ],
    );
    const anywhere = fc.oneof(fc.constant('.'), folder, folder);
    const change = fc.oneof(
      { weight: 5, arbitrary: fc.tuple(fc.constant('write'), anywhere, file) },
      fc.tuple(fc.constant('remove'), anywhere, file),
      fc.tuple(fc.constant('removeFolder'), folder),
      fc.tuple(fc.constant('move'), folder, folder),
    );
    const apply = {
      write: (root, place, [name, text]) => writeFiles(root, { [`${place}/${name}`]: text }),
      remove: (root, place, [name]) => writeFiles(root, { [`${place}/${name}`]: null }),
      removeFolder: (root, place) => writeFiles(root, { [place]: null }),
      move(root, from, to) {
        if (!fs.existsSync(`${root}/${from}`) || to.startsWith(from) || from.startsWith(to)) return;
        writeFiles(root, { [`${to}/x`]: '', [to]: null });
        fs.renameSync(`${root}/${from}`, `${root}/${to}`);
      },
    };
    const rounds = fc.array(fc.array(change, { minLength: 1, maxLength: 4 }), {
      minLength: 12,
      maxLength: 12,
    });
    await fc.assert(
      fc.asyncProperty(rounds, async (all) => {
        const root = folderWith(empty('a/b/x.ts'));
        const tracker = await track(root);
        for (const round of all) {
          for (const [kind, ...details] of round) apply[kind](root, ...details);
          assert.deepEqual((await tracker.list()).listing, await discoveryOf(root).scan());
        }
        tracker.close();
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
