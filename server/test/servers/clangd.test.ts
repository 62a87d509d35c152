import assert from 'node:assert/strict';
import { folderWith, writeFiles } from '../support/folders';
import { needs, served, settleCleanly, targetsOf, trapIn } from './support';

const picking = (type) => `#include "shapes.h"
#define JOIN(a, b) a##b
typedef ${type} Picked;
JOIN(Pick, ed) pick();
`;
const PROJECT = {
  'include/shapes.h': `#pragma once
struct A { void run(); void shut(); };
struct B { void run(); };
struct Box { Box(A a); Box(B b); };
void take(A a);
void take(B b);
void only();
`,
  'include/pick.h': picking('A'),
  'src/shapes.cpp': `#include "shapes.h"
void A::run() {}
void B::run() {}
Box::Box(A a) {}
Box::Box(B b) {}
void take(A a) {}
void take(B b) {}
struct Lone { void guessed() {} };
`,
  'src/posix.cpp': '#include "shapes.h"\nvoid A::shut() {}\n',
  'src/main.cpp': `#include "pick.h"
template <class T> void each(T t) { t.guessed(); }
int main() {
  (void)"😀"; pick().run();
  pick().shut();
  take(pick());
  new Box(pick());
}
#ifdef _WIN32
#define LOG(x) 1
#define TRACE(x) 1
#else
#define LOG(x) 2
#define TRACE(x) 2
#endif
int logged() { return LOG(1); }
#ifdef _WIN32
int traced() { return TRACE(1); }
#endif
`,
};

/** The lines of the targets, each with its evidence. */
const linesOf = (snapshot, name) =>
  snapshot.graph
    .callSitesIn('src/main.cpp')
    .filter((site) => site.name === name)
    .flatMap(({ targets }) =>
      targets.map(({ symbol, certain }) => `${symbol.path}:${symbol.line}${certain ? '' : '?'}`),
    )
    .sort();

describe('clangd', function () {
  this.timeout(120_000);
  needs(['clangd', 'clangd-19']);

  it('reaches bodies through prototypes, and chooses among overloads, without a compilation database', async () => {
    const { syntax, snapshot } = await settleCleanly(folderWith(PROJECT));
    assert.ok(linesOf(syntax, 'run').every((it) => it.endsWith('?')));
    assert.deepEqual(linesOf(snapshot, 'run'), ['src/shapes.cpp:2']);
    assert.deepEqual(linesOf(snapshot, 'take'), ['src/shapes.cpp:6']);
    assert.deepEqual(linesOf(snapshot, 'Box'), ['include/shapes.h:4', 'src/shapes.cpp:4']);
    assert.deepEqual(linesOf(snapshot, 'guessed'), ['src/shapes.cpp:8?']);
    assert.deepEqual(linesOf(snapshot, 'LOG'), ['src/main.cpp:10?', 'src/main.cpp:13?']);
  });

  it('uses a compilation database, but runs no compiler that it names and writes no index', async () => {
    const root = folderWith({ ...PROJECT, 'include/pick.h': picking('CHOSEN') });
    const compiler = trapIn(root, 'tools/g++');
    const command = {
      directory: root,
      file: 'src/main.cpp',
      command: `${compiler} -Iinclude -DCHOSEN=B -c src/main.cpp`,
    };
    writeFiles(root, { 'cmake-build-debug/compile_commands.json': JSON.stringify([command]) });
    const { snapshot } = await settleCleanly(root);
    assert.deepEqual(linesOf(snapshot, 'run'), ['src/shapes.cpp:3']);
    assert.deepEqual(linesOf(snapshot, 'LOG'), ['src/main.cpp:10?', 'src/main.cpp:13']);
    assert.ok(!linesOf(snapshot, 'TRACE').includes('src/main.cpp:14'));
  });

  it('forgets an answer when a header changes, and when a second definition appears', async () => {
    const { settle, save } = await served(folderWith(PROJECT));
    const shut = (snapshot) => targetsOf(snapshot, 'src/main.cpp', 'shut');
    assert.deepEqual(shut(await settle()), ['src/posix.cpp#A.shut']);
    assert.ok(
      shut(await save({ 'src/windows.cpp': PROJECT['src/posix.cpp'] })).every((it) => it.includes('?')),
    );
    assert.deepEqual(shut(await settle()), [
      'src/posix.cpp#A.shut?dispatch',
      'src/windows.cpp#A.shut?dispatch',
    ]);
    assert.ok(linesOf(await save({ 'include/pick.h': picking('B') }), 'run').every((it) => it.endsWith('?')));
    assert.deepEqual(linesOf(await settle(), 'run'), ['src/shapes.cpp:3']);
  });
});
