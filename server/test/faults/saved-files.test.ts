import assert from 'node:assert/strict';
import path from 'node:path';
import { canonicalPath, pathBelow } from '../../src/workspace/paths';
import { answerOf } from '../cli/harness';
import { indexerOf } from '../support/engine';
import { folderWith } from '../support/folders';
import { callsOf, withWorkspace } from './support';

const SOURCES = {
  'a.ts': "export function café() {} café();\n// é\nconst s = `é\n`; function idle() {}\n  'é' + café();\n",
  'b.py':
    'def café(): return café()\n# é\nclass A:\n    def _idle(self):\n        return "é" + \\\n  café()\ncafé()\n',
};
const CALLS = [
  'a.ts:1:27 a.ts#café',
  'a.ts:5:9 a.ts#café',
  'b.py:1:20 b.py#café',
  'b.py:6:3 b.py#café',
  'b.py:7:1 b.py#café',
];
const SYMBOLS = ['a.ts#café 1:17', 'a.ts#idle 4:13', 'b.py#café 1:5', 'b.py#A._idle 4:9'];

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const FORMS = {
  'UTF-8': (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'lone CR': (text) => text.replaceAll('\n', '\r'),
  'a BOM': (text) => `\uFEFF${text}`,
  'UTF-16LE and CRLF': (text) => utf16(text.replaceAll('\n', '\r\n')),
  'UTF-16BE': (text) => utf16(text).swap16(),
  'Latin-1': (text) => Buffer.from(text, 'latin1'),
  'no last line end': (text) => text.trimEnd(),
};

const savedAs = (form, files) =>
  folderWith(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, form(text)])));

async function snapshotAt(root) {
  const snapshot = await indexerOf(root).update();
  assert.deepEqual(snapshot.problems, []);
  for (const file of snapshot.files.values())
    assert.deepEqual([file.skipped, file.errorLines], [undefined, []]);
  return snapshot;
}

const functionsOf = ({ graph }) =>
  [...graph.symbols()]
    .filter(({ kind }) => kind === 'function' || kind === 'method')
    .map(({ id, line, column }) => `${id} ${line}:${column}`);

describe('files as people save them', () => {
  for (const [name, form] of Object.entries(FORMS)) {
    it(`give the same calls and positions with ${name}`, async () => {
      const snapshot = await snapshotAt(savedAs(form, SOURCES));
      assert.deepEqual([callsOf(snapshot), functionsOf(snapshot)], [CALLS, SYMBOLS]);
    });

    it(`are read as manifests with ${name}, comments and trailing commas`, async () => {
      const root = savedAs(form, {
        'tsconfig.json': '{\n// é\n"compilerOptions": {"paths": {"@/*": ["./src/*",],},}, /* end */\n}\n',
        'package.json': '{\n// é\n"name": "app", "private": true, "bin": "src/run.ts",\n}\n',
        'callscope.json': '{\n// é\n"exclude": ["é.ts",],\n}\n',
        'pyproject.toml': '# é\n[project]\nname = "app"\n[project.scripts]\ngo = "tool:_go" # run\n',
        'src/lib.ts': 'export function used() {}\nexport function unused() {}\n',
        'src/run.ts': "import { used } from '@/lib';\nused();\n",
        'tool.py': 'def _go(): pass\ndef _stay(): pass\n',
        'é.ts': 'function excluded() {}\n',
      });
      const snapshot = await snapshotAt(root);
      assert.deepEqual(callsOf(snapshot), ['src/run.ts:2:1 src/lib.ts#used']);
      assert.deepEqual(
        snapshot.liveness.dead().map(({ symbol, tier }) => `${symbol.id} ${tier}`),
        ['src/lib.ts#unused certain', 'tool.py#_stay certain'],
      );
    });
  }

  const CODINGS = [
    ['# -*- coding: cp1251 -*-\n\n', 'ef f3 f1 ea', 'пуск'],
    ['#!/usr/bin/python\r\n# vim: set fileencoding=koi8_r :\r\n', 'd0 d5 d3 cb', 'пуск'],
    ['#!/usr/bin/python\r# coding=cp1251\r', 'ef f3 f1 ea', 'пуск'],
    ['# coding: shift_jis\n\n', '8a d6 90 94', '関数'],
    ['# coding: cp932\n\n', '8a d6 90 94', '関数'],
    ['# coding: cp936\n\n', 'ba af ca fd', '函数'],
    ['# coding: cp1252\n\n', '9c 75 66', 'œuf'],
    ['# coding: iso8859_15\n\n', 'bd 75 66', 'œuf'],
    ['# coding: latin-1\n\n', 'e9 74 e9', 'été'],
  ];
  for (const [header, hex, name] of CODINGS) {
    it(`follow the coding line of ${JSON.stringify(header)}`, async () => {
      const encoded = Buffer.from(hex.replaceAll(' ', ''), 'hex').toString('latin1');
      const root = folderWith({
        'old.py': Buffer.from(`${header}def ${encoded}(): pass\n`, 'latin1'),
        'new.py': `import old\nold.${name}()\n`,
      });
      const snapshot = await snapshotAt(root);
      assert.deepEqual(callsOf(snapshot), [`new.py:2:5 old.py#${name}`]);
      assert.deepEqual(functionsOf(snapshot), [`old.py#${name} 3:5`]);
    });
  }

  it('may have any letters and spaces in names and paths, and columns count UTF-16 units', () => {
    const outer = folderWith({
      'мой проект/a b/計算 #1.ts': 'export function 合計() {}',
      'мой проект/ü.ts': "import { 合計 } from './a b/計算 #1';\n'😀'; 合計();",
    });
    const { result } = answerOf(`${outer}/мой проект`, 'callers', '合計');
    const [{ sites }] = result.callers.items;
    assert.deepEqual(
      sites.map(({ file, line, column, certain }) => [file, line, column, certain]),
      [['ü.ts', 2, 7, true]],
    );
  });

  it('are found below a Windows root however its drive and separators are spelled', () => {
    const root = canonicalPath('C:\\My Code\\app\\', path.win32);
    const below = (file) => pathBelow(root, canonicalPath(file, path.win32));
    assert.deepEqual(
      [
        'c:/My Code/app/src/a.ts',
        'C:\\My Code\\app\\src\\a.ts',
        'D:\\My Code\\app\\a.ts',
        'C:\\My Code\\apple',
      ].map(below),
      ['src/a.ts', 'src/a.ts', undefined, undefined],
    );
  });

  it('are settled by a language server at the same positions', async () => {
    const text = `class Cart { é = 1; total() {} }\nclass Bill { due = 1; total() {} }
export function pay(é: 'a' extends string ? Cart : Bill) {\n  é.total();\n}\n`;
    const names = Object.keys(FORMS).map((name) => `é #${name}.ts`);
    const files = Object.values(FORMS).map((form, at) => [names[at], form(text)]);
    const root = folderWith({
      ...Object.fromEntries(files),
      'tsconfig.json': '{"compilerOptions": {"lib": ["es5"]}}',
    });
    await withWorkspace(root, { servers: 'on-demand' }, async (workspace) => {
      const expected = names.sort().map((name) => `${name}:4:5 ${name}#Cart.total`);
      assert.deepEqual(callsOf(await workspace.settle({ all: true })), expected);
    });
  });
});
