import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { answerOf, run } from '../cli/harness';
import { folderWith, writeFiles } from '../support/folders';
import { repositoryWith } from '../support/git';
import { needs, served, targetsOf } from './support';

const making = (type) => `import { A, B } from './shapes';
export declare function make<T>(choice: T): T extends 1 ? ${type} : T extends 2 ? A | B : number[];
`;
const using = (name) => `import { make as build } from './make';\n'😀', build<1>(1).${name}();\n`;
const PACKAGE = {
  'package.json': '{"name": "shop", "version": "1.0.0"}',
  'tsconfig.json': '{"compilerOptions": {"strict": true}}',
  'shapes.ts': `export class A { a = 1; run() {} end() {} stop() {} reverse() {} }
export class B { b = 1; run() {} stop() {} }
`,
  'make.ts': making('A'),
  'use.ts': `${using('run')}build<2>(2).stop();\nbuild<3>(3).reverse();\n`,
  'alone.ts':
    'class C { go() {} }\ndeclare function pick<T>(it: T): T extends 1 ? C : 0;\npick<1>(1).go();\nexport {};\n',
};
const FILES = Object.fromEntries(
  Object.entries(PACKAGE).map(([name, text]) => [`packages/shop/${name}`, text]),
);
const inShop = (name) => `packages/shop/${name}`;
const isTyped = (snapshot, file) =>
  snapshot.graph
    .callSitesIn(inShop(file))
    .some(({ targets }) => targets.some((it) => it.evidence === 'typed'));

describe('an index from scip-typescript', function () {
  this.timeout(120_000);
  needs('scip-typescript');
  let bytes;

  before(() => {
    const cwd = `${folderWith(FILES)}/packages/shop`;
    execFileSync('scip-typescript', ['index', '--no-progress-bar'], { cwd, stdio: 'pipe' });
    bytes = fs.readFileSync(`${cwd}/index.scip`);
  });

  /** As if it had just been downloaded: newer than every file, and made in another folder. */
  const downloaded = (content = bytes) => `${folderWith({ 'index.scip': content })}/index.scip`;

  async function importedInto(root, request = {}) {
    const subject = await served(root, { servers: 'off' });
    await subject.workspace.importIndex({ file: downloaded(), ...request });
    return { ...subject, snapshot: subject.workspace.latest, index: subject.workspace.indexes()[0] };
  }

  it('settles calls without a server, until what they depend on changes', async () => {
    const { syntax, snapshot, save } = await importedInto(folderWith(FILES));
    const targets = (name) => targetsOf(snapshot, inShop('use.ts'), name).map((it) => it.split('#')[1]);
    assert.equal(isTyped(syntax, 'use.ts'), false);
    assert.deepEqual(targets('run'), ['A.run']);
    assert.deepEqual(targets('stop'), ['A.stop?dispatch', 'B.stop?dispatch']);
    assert.deepEqual(targets('reverse'), []);
    const edited = await save({ [inShop('make.ts')]: making('B') });
    assert.deepEqual([isTyped(edited, 'use.ts'), isTyped(edited, 'alone.ts')], [false, true]);
  });

  const edits = [
    ['moves a name', 'use.ts', `\n${PACKAGE['use.ts']}`],
    ['puts another name of the same length in a call', 'use.ts', PACKAGE['use.ts'].replace('run', 'end')],
    ['changes a return type in a third file', 'make.ts', making('B')],
  ];
  for (const [title, file, text] of edits) {
    it(`leaves out what an earlier edit affects, that ${title}`, async () => {
      const { snapshot, index } = await importedInto(folderWith({ ...FILES, [inShop(file)]: text }));
      assert.deepEqual(index.changed, [inShop(file)]);
      assert.deepEqual([isTyped(snapshot, 'use.ts'), isTyped(snapshot, 'alone.ts')], [false, true]);
    });
  }

  it('notices an edit that touches no name, by the revision or by its time', async () => {
    const root = repositoryWith(FILES);
    const older = downloaded();
    fs.utimesSync(older, new Date(), new Date());
    writeFiles(root, { [inShop('make.ts')]: making('A').replace('extends 1', 'extends 7') });
    fs.utimesSync(`${root}/${inShop('make.ts')}`, new Date(), new Date(Date.now() + 60_000));
    for (const request of [{ revision: 'HEAD' }, { file: older }]) {
      const { index } = await importedInto(root, request);
      assert.deepEqual([index.changed, index.unproven], [[inShop('make.ts')], 'revision' in request ? 0 : 3]);
    }
  });

  it('serves later commands, survives a rebuild, and can be forgotten', () => {
    const root = folderWith(FILES);
    const evidence = () => answerOf(root, 'callers', 'A.run').result.callers.items[0].evidence;
    const { result, doubts } = answerOf(root, 'scip', 'import', downloaded());
    assert.deepEqual([result.index.holding, doubts.map(({ code }) => code)], [4, ['index-unproven']]);
    answerOf(root, 'index', '--rebuild');
    assert.equal(evidence(), 'typed');
    answerOf(root, 'scip', 'clear');
    assert.notEqual(evidence(), 'typed');
  });

  it('is refused with the cause when it cannot be used', () => {
    const root = repositoryWith(FILES);
    const refusals = [
      [[downloaded(bytes.subarray(0, -9))], /is damaged: it is cut short/],
      [[downloaded('{"documents": []}')], /is not a SCIP index/],
      [[downloaded('')], /is not a SCIP index/],
      [[root], /There is no file/],
      [[downloaded(), '--under', 'packages'], /None of the 4 files/],
      [[downloaded(), '--revision', 'nowhere'], /cannot list the revision "nowhere"/],
    ];
    for (const [args, cause] of refusals) {
      const { status, stderr } = run(['scip', 'import', ...args, '--root', root]);
      assert.match(stderr, cause);
      assert.equal(status, 2);
    }
  });

  it('is reported when its stored form is damaged', async () => {
    const { workspace } = await importedInto(folderWith(FILES));
    const folder = `${workspace.dataFolder}/indexes`;
    fs.truncateSync(`${folder}/${fs.readdirSync(folder)[0]}`, 2000);
    assert.equal(isTyped(await workspace.refresh(), 'use.ts'), false);
    assert.equal(workspace.doubts()[0].code, 'unreadable-index');
  });

  describe('in the forms that other indexers write', () => {
    const text = 'class A:\n    def run(self): pass\ndef use(it):\n    "😀", it.run()\n';
    const message = (fields) => {
      const writer = new BinaryWriter();
      for (const [field, value] of fields) {
        if (typeof value === 'number') writer.tag(field, WireType.Varint).int32(value);
        else
          writer
            .tag(field, WireType.LengthDelimited)
            .bytes(Array.isArray(value) ? message(value) : Buffer.from(value));
      }
      return writer.finish();
    };
    const occurrence = (line, start, roles) => [
      2,
      [
        [2, 'x . p 1 a/A#run().'],
        [3, roles],
        [
          8,
          [
            [1, line],
            [2, start],
            [3, start + 3],
          ],
        ],
      ],
    ];
    const forms = [
      ['UTF-8 columns', 15, [[6, 1]], true],
      ['UTF-32 columns', 12, [[6, 3]], true],
      ['UTF-8 columns, unstated', 15, [], true],
      ['columns that are not as stated', 15, [[6, 2]], false],
      [
        'the same text',
        13,
        [
          [5, text],
          [6, 2],
        ],
        true,
      ],
      [
        'other text',
        13,
        [
          [5, `${text}#`],
          [6, 2],
        ],
        false,
      ],
    ];
    for (const [title, column, fields, isTaken] of forms) {
      it(`${isTaken ? 'takes' : 'leaves'} a document with ${title}`, async () => {
        const root = folderWith({ 'a.py': text });
        const document = [[1, 'a.py'], occurrence(1, 8, 1), occurrence(3, column, 0), ...fields];
        const { snapshot } = await importedInto(root, {
          file: downloaded(
            message([
              [1, []],
              [2, document],
            ]),
          ),
        });
        assert.deepEqual(targetsOf(snapshot, 'a.py', 'run'), [isTaken ? 'a.py#A.run' : 'a.py#A.run?name']);
      });
    }
  });
});
