import assert from 'node:assert/strict';
import { assertSplit, openInMemory } from './project';

describe('C and C++ includes', () => {
  it('looks beside the file, then for the end of a path, but never for a standard header', () => {
    const project = openInMemory(
      'c',
      {},
      'src/a.c src/util.h util.h include/lib/api.h compat/string.h src/b.c',
    );
    project.resolves('src/a.c', {
      'util.h': 'src/util.h',
      '../util.h': 'util.h',
      'b.c': 'src/b.c',
      'lib/api.h': 'include/lib/api.h',
      '<lib/api.h>': 'include/lib/api.h',
      'ib/api.h': 'outside',
      '<string.h>': 'outside',
      'config.h': 'outside',
    });
  });

  it('takes the nearest of several, as a guess when they are equally near', () => {
    const sources = 'one/src/a.c one/include/conf.h two/include/conf.h app/main.c';
    const project = openInMemory('c', {}, sources);
    project.resolves('one/src/a.c', { 'conf.h': 'one/include/conf.h' });
    project.resolves('app/main.c', { 'conf.h': 'one/include/conf.h?' });
  });

  it('follows compile_commands.json, for the headers that it does not list too', () => {
    const commands = [
      { directory: '/home/tests/repo/build', file: '../main.c', command: 'cc "-I../my port" -c ../main.c' },
      { directory: '/home/tests/repo', file: 'tool.c', arguments: ['cc', '-isystem', 'arm', 'tool.c'] },
    ];
    const files = { 'build/compile_commands.json': commands, 'my port/cpu.h': '', 'my port/io2.h': '' };
    const project = openInMemory('c', files, 'main.c tool.c lib.h arm/cpu.h x86/io2.h samples/zlib.h');
    project.resolves('main.c', { 'cpu.h': 'my port/cpu.h', '<zlib.h>': 'samples/zlib.h?' });
    project.resolves('tool.c', { '<cpu.h>': 'arm/cpu.h' });
    project.resolves('lib.h', { 'io2.h': 'my port/io2.h' });
  });

  it('reports a compile_commands.json that it cannot use', () => {
    const problemsOf = (text) => openInMemory('c', { 'compile_commands.json': text }, 'a.c').problems;
    assert.deepEqual(problemsOf('[{'), ['compile_commands.json: It is not valid JSON.']);
    assert.deepEqual(problemsOf('{}'), ['compile_commands.json: It is not a list of compile commands.']);
    assert.deepEqual(problemsOf('[1, null, {"file": 2}]'), []);
  });
});

describe('C and C++ roles', () => {
  it('tells tests and generated files by their paths', () => {
    assertSplit(
      'c',
      'test',
      'tests/a.c db/db_test.cc test_io.c src/ParserTest.cpp fuzz/f.c',
      'src/latest.c include/test/api.h',
    );
    assertSplit('c', 'generated', 'a.pb.cc third_party/x.c deps/y.h parse.tab.c', 'src/deps.c src/pb.c');
  });

  it('takes a project for a program only when its own build files make one and no library', () => {
    const programs = (files) =>
      openInMemory('c', files, 'src/a.c examples/e.c').having('kind', 'application');
    const program = { 'CMakeLists.txt': 'add_executable(app src/a.c) # add_library(old)' };
    assert.deepEqual(programs({}), ['examples/e.c']);
    assert.deepEqual(programs({ ...program, 'src/meson.build': "shared_library('x')" }), ['examples/e.c']);
    assert.deepEqual(programs({ ...program, 'vendor/z/CMakeLists.txt': 'add_library(z)' }), [
      'examples/e.c',
      'src/a.c',
    ]);
  });

  it('publishes the installed headers and those in include, or else all that are not internal', () => {
    const installs = { 'CMakeLists.txt': 'add_library(x)\ninstall(FILES src/x.h DESTINATION include)' };
    const sources = 'src/x.h src/y.h src/x_internal.h src/x.c tests/t.h';
    assert.deepEqual(openInMemory('c', installs, sources).entries(), ['src/x.h']);
    assert.deepEqual(openInMemory('c', {}, `${sources} include/a.h include/detail/b.h`).entries(), [
      'include/a.h',
    ]);
    assert.deepEqual(openInMemory('c', {}, sources).entries(), ['src/x.h', 'src/y.h']);
    assert.deepEqual(openInMemory('c', { 'CMakeLists.txt': 'add_executable(x)' }, sources).entries(), []);
  });
});
