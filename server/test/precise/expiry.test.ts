import assert from 'node:assert/strict';
import fs from 'node:fs';
import fc from 'fast-check';
import { Closures } from '../../src/precise/closures';
import { AnswerStore } from '../../src/store/answers';
import { folderWith } from '../support/folders';
import { calling, closeAll, preciseOn, scriptedServer } from './support';

describe('cached answers', () => {
  afterEach(closeAll);

  const files = {
    'a.ts': calling('alpha', "import {} from './b';\n"),
    'b.ts': "import {} from './c';\n",
    'c.ts': "import {} from './b';\n",
    'globals.ts': 'declare global {}\n',
    'other.ts': '',
  };
  const answered = { alpha: 'alpha' };

  async function settled() {
    const subject = preciseOn(folderWith(files), { server: scriptedServer() });
    assert.deepEqual(await subject.settle(), answered);
    return subject;
  }

  const edits = [
    ['survive an edit to an unrelated file', { 'other.ts': 'changed' }, answered],
    ['survive a new file', { 'new.ts': '' }, answered],
    [
      'survive an edit that keeps the surface of an import',
      { 'c.ts': `// body\n${files['c.ts']}` },
      answered,
    ],
    ['expire with any edit to their own file', { 'a.ts': `${files['a.ts']}// body\n` }, {}],
    ['expire with the surface of an indirect import', { 'c.ts': `${files['c.ts']}changed` }, {}],
    ['expire with the surface of an ambient file', { 'globals.ts': 'declare global { changed }' }, {}],
    ['expire with a manifest', { 'package.json': '{}' }, {}],
    ['expire when dependencies are first installed', { 'node_modules/p/index.js': '' }, {}],
  ];
  for (const [title, edit, expected] of edits) {
    it(title, async () => {
      const subject = await settled();
      subject.save(edit);
      assert.deepEqual(subject.latest.said, expected);
    });
  }

  it('hold again when an edit is undone', async () => {
    const subject = await settled();
    subject.save({ 'c.ts': 'changed' });
    subject.save(files);
    assert.deepEqual(subject.latest.said, answered);
  });

  it('survive a restart, but not a new version of the server or a damaged file', async () => {
    const { root, precise, latest } = await settled();
    const cache = folderWith();
    await new AnswerStore(cache).write(precise.book.entriesOf(latest.files));

    const server = scriptedServer();
    const restarted = preciseOn(root, { server, stored: await new AnswerStore(cache).read() });
    assert.deepEqual(await restarted.settle(), answered);
    assert.deepEqual(server.heard('start'), []);

    const stored = await new AnswerStore(cache).read();
    assert.deepEqual(preciseOn(root, { server: scriptedServer({}, '2'), stored }).latest.said, {});

    fs.truncateSync(`${cache}/answers.sqlite`, 2000);
    assert.equal((await new AnswerStore(cache).read()).size, 0);
  });
});

describe('Closures', () => {
  const filesOf = (imports, edited?) =>
    new Map(
      imports.map((list, at) => [
        `${at}`,
        { surface: at === edited ? 'new' : 'old', imports: list.map(String) },
      ]),
    );

  it('changes for exactly the files that reach an edited surface, whatever the order of asking', () => {
    const file = fc.nat(7);
    const graph = fc.array(fc.uniqueArray(file, { maxLength: 2 }), { minLength: 8, maxLength: 8 });
    const property = fc.property(graph, file, file, (imports, edited, askedFirst) => {
      const before = new Closures(filesOf(imports));
      before.of(`${askedFirst}`);
      const after = new Closures(filesOf(imports, edited), before);
      for (let start = 0; start < 8; start++) {
        const reached = new Set([start]);
        for (const each of reached) for (const imported of imports[each]) reached.add(imported);
        assert.equal(before.of(`${start}`) !== after.of(`${start}`), reached.has(edited));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('follows a chain deeper than the call stack', () => {
    const chain = Array.from({ length: 30_000 }, (_, at) => [at + 1]);
    assert.notEqual(new Closures(filesOf(chain)).of('0'), new Closures(filesOf(chain, 29_999)).of('0'));
  });
});
