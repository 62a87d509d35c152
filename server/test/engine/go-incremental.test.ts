import assert from 'node:assert/strict';
import { checkEdits } from '../support/edits';
import { indexerOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';

const store = (code) => `package store\n${code}`;
const TYPE = 'type DB struct{ base }\nfunc Open() *DB { return nil }\n';
const METHOD = 'func (*DB) Close() {}\n';
const MAIN = `package main
import ("example.com/app/go-store"; "example.com/lib")
type closer interface{ Close() }
func main() {
  db := store.Open()
  db.Close()
  db.Ping()
  closer(db).Close()
  lib.Run(db)
  helper()
}`;

const START = {
  'go.mod': 'module example.com/app',
  'main.go': MAIN,
  'go-store/a.go': store(TYPE + METHOD),
  'go-store/base.go': store('type base struct{}\nfunc (base) Ping() {}\nfunc (base) Spare() {}'),
  'lib/go.mod': 'module example.com/lib',
  'lib/lib.go': 'package lib\nfunc Run(any) {}',
};

/** Null deletes the file. */
const EDITS = {
  'moving a method': { 'go-store/a.go': store(TYPE), 'go-store/b.go': store(METHOD) },
  'moving its type': { 'go-store/a.go': null, 'go-store/z.go': store(TYPE) },
  'hiding a promoted method': { 'go-store/c.go': store('func (*DB) Ping() {}') },
  'changing a method’s arity': { 'go-store/b.go': store('func (*DB) Close(force ...bool) {}') },
  'defining a missing name': { 'help_linux.go': 'package main\nfunc helper() {}' },
  'adding a variant': { 'help_windows.go': 'package main\nfunc helper() {}' },
  'constraining the caller': { 'main.go': `//go:build !windows && fast\n\n${MAIN}` },
  'adding a variant that it cannot see': { 'help.go': '//go:build !fast\n\npackage main\nfunc helper() {}' },
  'changing only a build line': { 'help.go': '//go:build slow\n\npackage main\nfunc helper() {}' },
  'freeing the caller': { 'main.go': MAIN, 'help.go': null },
  'adding a variant of a type': { 'go-store/d_windows.go': store(TYPE) },
  'deleting variants': { 'help_linux.go': null, 'go-store/z.go': null },
  'ignoring a file': { 'help_windows.go': '//go:build ignore\n\npackage main\nfunc helper() {}' },
  'replacing a module': { 'go.mod': 'module example.com/app\nreplace example.com/lib => ./lib' },
  'replacing it by a published one': {
    'go.mod': 'module example.com/app\nreplace example.com/lib => example.com/fork v1.0.0',
  },
  'adding a workspace': { 'go.work': 'use (\n.\n./lib\n)' },
  'renaming the module': { 'go.mod': 'module example.com/other' },
  'deleting the manifests': { 'go.mod': null, 'go.work': null },
};

describe('an incremental index of Go', () => {
  it('equals a fresh one after each edit across files, and after a restart', () => checkEdits(START, EDITS));

  it('links one file after an edit inside a body', async () => {
    const root = folderWith(START);
    const { indexer, update } = indexerOf(root);
    await update();
    writeFiles(root, {
      'go-store/a.go': store(TYPE.replace('return nil', 'db := &DB{}; db.Close(); return db') + METHOD),
    });
    await update();
    assert.deepEqual(indexer.work, { parsed: 1, linked: 1 });
  });
});
