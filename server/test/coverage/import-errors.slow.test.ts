import assert from 'node:assert/strict';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import initSqlJs from 'sql.js';
import { UsageError } from '../../src/model/session';
import {
  captureFile,
  importInto,
  kitCapture,
  namesCapture,
  openWorkspace,
  rowsOf,
} from '../support/coverage';
import { folderWith } from '../support/folders';
import { databaseCapture, SHOP, SHOP_ROWS, SHOP_RUNS } from './support';

const LCOV = ['test_total 2', 'test_tax 6']
  .map((run) => run.replace(/(\w+) (\d)/, 'TN:$1\nSF:shop/cart.py\nDA:$2,1\nend_of_record\n'))
  .join('');
const KIT = [
  { type: 'function', id: 0, path: 'shop/cart.py', line: 1, name: 'total' },
  { type: 'function', id: 1, path: 'shop/cart.py', line: 5, name: 'tax' },
  ...Object.keys(SHOP_RUNS).map((id, at) => ({
    type: 'test',
    id,
    path: 'tests/test_cart.py',
    functions: [at],
  })),
];
const textOf = (file) => fs.readFileSync(file, 'utf8');
const cut = (file, bytes) => captureFile(fs.readFileSync(file).subarray(0, -bytes));

describe('a capture that cannot be used', () => {
  let workspace;
  before(async () => {
    workspace = await openWorkspace(folderWith(SHOP));
    await importInto(workspace, SHOP_RUNS);
  });
  after(() => workspace.close());

  const foreignDatabase = async () => {
    const database = new (await initSqlJs()).Database();
    database.run('CREATE TABLE other (a)');
    return captureFile(database.export());
  };
  const shopLines = { 'shop/cart.py': [2] };
  const cases = [
    [/There is no file .*nowhere/, () => 'nowhere'],
    [/is not a file/, () => 'shop'],
    [/it is empty/, () => captureFile(' \n')],
    [/format is not known/, () => captureFile('<coverage/>')],
    [/format is not known/, () => captureFile('{"meta": {}, "files": {}}')],
    [/Unpack it first/, () => captureFile(gzipSync(LCOV))],
    [/not valid JSON/, () => cut(namesCapture(SHOP_RUNS), 9)],
    [/lists no tests/, () => ({})],
    [/"t" lists "total", which is not "path::name"/, () => ({ t: ['total'] })],
    [/functions of "t" are not a list/, () => ({ t: 'shop/cart.py::total' })],
    [/no function of the workspace ran/, () => ({ t: [] })],
    [/no test names/, () => captureFile(LCOV.replaceAll(/TN:\w+/g, 'TN:'))],
    [/line 3 is not a valid DA/, () => captureFile(LCOV.replace('DA:2,1', 'DA:two'))],
    [/no end_of_record/, () => captureFile(LCOV.slice(0, -14))],
    [/no per-test contexts/, () => databaseCapture({ '': shopLines })],
    [/no per-test contexts/, () => databaseCapture({ py311: shopLines })],
    [/not one of coverage.py/, foreignDatabase],
    [/database is damaged/, async () => cut(await databaseCapture({ 't.py::t': shopLines }), 9000)],
    [/was cut short/, () => cut(kitCapture(KIT), '{"type":"end","exitCode":0}\n'.length)],
    [/line 6 is damaged: it is not JSON/, () => cut(kitCapture(KIT), 5)],
    [/line 2 is damaged: its "line"/, () => kitCapture([{ type: 'function', id: 0, path: 'a.py' }])],
    [/line 2 is damaged: it names a function/, () => kitCapture([KIT[2]])],
    [/pytest ran no tests/, () => kitCapture([])],
    [/needs a later version/, () => captureFile(textOf(kitCapture(KIT)).replace('-v1', '-v2'))],
    [
      /The one file that ran .* is not in.* has web\/app.py\. The workspace, .* has shop\/cart.py/,
      () => ({ t: ['web/app.py::main'] }),
    ],
    [
      /Only 1 of the 3 functions.* has shop\/cart.py::a, web\/app.py::b\. .* has shop\/cart.py::total.*--partial/,
      () => ({ t: ['shop/cart.py::total', 'shop/cart.py::a', 'web/app.py::b'] }),
    ],
    [
      /Only 1 of the 3 files.* has \/app\/a.py, \/app\/b.py/,
      () => databaseCapture({ 't.py::t': { '/app/shop/cart.py': [2], '/app/a.py': [1], '/app/b.py': [1] } }),
    ],
  ];
  for (const [at, [message, make]] of cases.entries()) {
    it(`says why, and leaves the earlier one (${at + 1}: ${message.source.slice(0, 30)})`, async () => {
      await assert.rejects(importInto(workspace, await make()), (error) => {
        assert.ok(error instanceof UsageError, error.stack);
        assert.match(error.message, message);
        return true;
      });
      assert.deepEqual(rowsOf(await workspace.refresh()), SHOP_ROWS);
    });
  }

  it('is not one that Windows saved', async () => {
    const pretty = JSON.stringify(JSON.parse(textOf(namesCapture(SHOP_RUNS))), null, 2);
    for (const text of [LCOV, pretty, textOf(kitCapture(KIT))]) {
      const saved = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
      for (const encoding of ['utf8', 'utf16le'])
        assert.deepEqual(
          rowsOf(await importInto(workspace, captureFile(Buffer.from(saved, encoding)))),
          SHOP_ROWS,
        );
    }
  });
});
