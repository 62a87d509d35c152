import assert from 'node:assert/strict';
import { openInMemory } from './project';

const open = (...args) => openInMemory('typescript', ...args);
const options = (compilerOptions, rest = {}) => ({ compilerOptions, ...rest });

describe('TypeScript modules: paths', () => {
  it('probes extensions and indexes, and prefers an implementation to its declaration', () => {
    open(
      { 'sub/package.json': { main: './start' } },
      `main.ts a.ts a.js a/index.ts b.js b.d.ts c.d.ts d.mts e.cts f.tsx g/index.jsx
       user.service.ts sub/start.js sub/index.js index.ts`,
    ).resolves('main.ts', {
      './a': 'a.ts',
      './a.js': 'a.ts',
      './a/': 'a/index.ts',
      './b': 'b.js',
      './c.js': 'c.d.ts',
      './d.mjs': 'd.mts',
      './d.js': 'missing',
      './e.cjs': 'e.cts',
      './f.jsx': 'f.tsx',
      './g': 'g/index.jsx',
      './user.service': 'user.service.ts',
      './gone.service': 'missing',
      './sub': 'sub/start.js',
      '.': 'index.ts',
      './a?worker': 'a.ts',
    });
  });

  it('leaves assets, built-ins and installed code outside', () => {
    open({ 'data.json': '{}' }, 'main.ts a.css.d.ts b.css.ts fs.ts react.ts').resolves('main.ts', {
      './a.css': 'outside',
      './b.css': 'b.css.ts',
      './data': 'outside',
      './logo.svg?url': 'outside',
      './fs.ts?raw': 'outside',
      './node_modules/x/y.js': 'outside',
      '../elsewhere': 'outside',
      fs: 'outside',
      'node:fs': 'outside',
      react: 'outside',
      '': 'outside',
    });
  });

  it('takes a URL as relative to the file, even when it names build output', () => {
    open({}, 'src/main.ts src/worker.ts src/index.ts').resolves(
      'src/main.ts',
      {
        'worker.js': 'src/worker.ts',
        '../dist/worker.js': 'src/worker.ts',
        './gone.js': 'missing',
        '.': 'outside',
        './data': 'outside',
        'https://example.com/worker.js': 'outside',
      },
      'url',
    );
  });

  for (const base of ['c:/work/app', '//server/share', '/a b/[x] (y)']) {
    it(`works below ${base}`, () => {
      const config = options({ paths: { '@/*': ['.\\src\\*'] } }, { include: ['src/**/*'] });
      open({ 'tsconfig.app.json': config }, 'src/x/a.ts src/b.ts', { base }).resolves('src/x/a.ts', {
        '../b': 'src/b.ts',
        '@/b': 'src/b.ts',
      });
    });
  }

  it('only guesses at aliases that no config declares', () => {
    const manifest = { name: 'app', dependencies: { ui: '1', '@sveltejs/kit': '2' } };
    open({ 'package.json': manifest }, 'src/main.ts src/ui/x.ts src/lib/y.ts src/b.ios.ts').resolves(
      'src/main.ts',
      {
        '@/ui/x': 'src/ui/x.ts?',
        '~/ui/x': 'src/ui/x.ts?',
        'src/ui/x': 'src/ui/x.ts?',
        './b': 'src/b.ios.ts?',
        '$lib/y': 'src/lib/y.ts',
        '@/gone': 'missing',
        '@/logo.svg': 'outside',
        '$app/stores': 'outside',
        'ui/x': 'outside',
      },
    );
  });
});

describe('TypeScript modules: configs', () => {
  it('applies paths, baseUrl, rootDirs and moduleSuffixes', () => {
    const config = options({
      baseUrl: 'src',
      paths: { '@a/*': ['none/*', 'a/*'], '@a/deep/*': ['deep/*'], exact: ['a/x.ts'] },
      rootDirs: ['src', 'gen'],
      moduleSuffixes: ['.ios', ''],
    });
    open(
      { 'tsconfig.json': config, 'package.json': { dependencies: { '@a/npm': '1' } } },
      'src/main.ts src/a/x.ts src/a/deep/y.ts src/deep/y.ts src/events.ts gen/made.ts src/v.ts src/v.ios.ts',
    ).resolves('src/main.ts', {
      '@a/x': 'src/a/x.ts',
      '@a/deep/y': 'src/deep/y.ts',
      exact: 'src/a/x.ts',
      'a/x': 'src/a/x.ts',
      './made': 'gen/made.ts',
      './v': 'src/v.ios.ts',
      events: 'src/events.ts?',
      '@a/gone': 'missing',
      '@a/npm': 'outside',
    });
  });

  it('extends files, workspace packages and installed packages, the last one winning', () => {
    const project = open(
      {
        'package.json': { workspaces: ['*'] },
        'base.json': options({ paths: { '@/*': ['./shared/*'] } }),
        'config/package.json': { name: '@x/config', exports: { './web': './web.json' } },
        'config/web.json': options({ paths: { '@/*': ['${configDir}/src/*'] } }),
        'node_modules/preset/tsconfig.json': options({ baseUrl: '${configDir}/src' }),
        'a/tsconfig.json': { extends: ['../base', '@x/config/web'] },
        'b/tsconfig.json': { extends: ['@tsconfig/uninstalled', '../base.json'] },
        'c/tsconfig.json': { extends: 'preset' },
      },
      'shared/x.ts a/src/x.ts b/src/x.ts c/src/x.ts',
    );
    project.resolves('a/main.ts', { '@/x': 'a/src/x.ts' });
    project.resolves('b/main.ts', { '@/x': 'shared/x.ts' });
    project.resolves('c/main.ts', { x: 'c/src/x.ts' });
    assert.deepEqual(project.problems, []);
  });

  it('uses the config that includes the file', () => {
    const aliasTo = (folder, rest) => options({ paths: { '#/*': [`${folder}/*`] } }, rest);
    const project = open(
      {
        'tsconfig.json': {
          files: [],
          references: [{ path: './tsconfig.app.json' }, { path: './node.json' }],
        },
        'tsconfig.app.json': aliasTo('./web', { include: ['web'], exclude: ['**/*.server.ts'] }),
        'node.json': aliasTo('./server', { include: ['server', 'web/*.server.ts'] }),
        'web/inner/tsconfig.json': aliasTo('.', { files: ['only.ts'] }),
      },
      'web/x.ts server/x.ts web/inner/x.ts',
    );
    project.resolves('web/a.ts', { '#/x': 'web/x.ts' });
    project.resolves('web/a.server.ts', { '#/x': 'server/x.ts' });
    project.resolves('web/inner/only.ts', { '#/x': 'web/inner/x.ts' });
    project.resolves('web/inner/other.ts', { '#/x': 'web/x.ts' });
    project.resolves('stray.ts', { '#/x': 'web/x.ts' });
  });

  it('reads comments, trailing commas and a BOM, and reports what is broken', () => {
    const project = open(
      {
        'jsconfig.json': '\uFEFF{ // why\r\n "compilerOptions": { "baseUrl": "src", }, }',
        'a/package.json': '{\n"name": }',
        'b/package.json': '[]',
        'c/tsconfig.json': { extends: './tsconfig.json' },
        'd/tsconfig.json': { extends: './gone' },
        'e/package.json': '['.repeat(100_000),
        'f/package.json': { name: 7, main: [], exports: 3, workspaces: [''], bin: [1], scripts: 'x' },
        'f/tsconfig.json': {
          extends: 1,
          include: 2,
          references: [null],
          compilerOptions: { paths: { a: 1 } },
        },
      },
      'src/x.js',
    );
    project.resolves('main.js', { x: 'src/x.js' });
    assert.deepEqual(project.entries(), []);
    assert.deepEqual(project.problems, [
      'a/package.json: It is not valid JSON: value expected on line 2.',
      'b/package.json: It is not a JSON object.',
      'e/package.json: It is nested more than 64 levels deep.',
      'c/tsconfig.json: It extends itself.',
      'd/tsconfig.json: It extends "./gone", which is not there.',
    ]);
  });
});

describe('TypeScript modules: packages', () => {
  it('follows exports and imports by pattern and condition', () => {
    const project = open(
      {
        'tsconfig.json': options({ customConditions: ['mine'] }),
        'package.json': {
          name: '@x/lib',
          exports: {
            '.': { types: './types.d.ts', default: './dist/esm/index.js' },
            './custom': { mine: './src/a.ts', default: './src/b.ts' },
            './source': { '@x/source': './src/a.ts', default: './bundle.js' },
            './dual': { require: './src/b.ts', import: './src/a.ts' },
            './varies': { browser: './src/b.ts', default: './src/a.ts' },
            './node': { node: './src/a.ts', default: './bundle.js' },
            './parts/*': './dist/parts/*.js',
            './parts/secret/*': null,
            './package.json': './package.json',
          },
          imports: { '#parts/*': './src/parts/*.js', '#dep': 'left-pad' },
        },
      },
      'types.d.ts src/index.ts src/a.ts src/b.ts src/parts/p.ts src/parts/secret/s.ts',
    );
    project.resolves('src/a.ts', {
      '@x/lib': 'src/index.ts',
      '@x/lib/custom': 'src/a.ts',
      '@x/lib/source': 'src/a.ts',
      '@x/lib/dual': 'src/a.ts',
      '@x/lib/varies': 'src/a.ts?',
      '@x/lib/node': 'src/a.ts?',
      '@x/lib/parts/p': 'src/parts/p.ts',
      '@x/lib/parts/secret/s': 'missing',
      '@x/lib/src/a': 'missing',
      '@x/lib/package.json': 'outside',
      '#parts/p': 'src/parts/p.ts',
      '#dep': 'outside',
      '#gone': 'missing',
    });
    project.resolves('src/a.ts', { '@x/lib/dual': 'src/b.ts' }, 'require');
  });

  it('maps build output back to its source', () => {
    open(
      {
        'package.json': { workspaces: ['*'] },
        'a/package.json': { name: 'a', main: 'target/api.js' },
        'a/tsconfig.build.json': options({ outDir: 'target' }, { include: ['code/**/*.ts'] }),
        'b/package.json': { name: 'b', main: 'lib/cjs/api.min.js' },
        'c/package.json': { name: 'c', main: 'dist/c.bundled.js' },
        'd/package.json': { name: 'd', main: 'lib/index.js' },
      },
      'a/code/api.ts a/target/api.js a/src/api.ts b/src/api.ts b/src/x.ts c/src/index.ts d/lib/index.js d/src/index.ts',
    ).resolves('main.ts', {
      a: 'a/code/api.ts',
      b: 'b/src/api.ts',
      'b/lib/x': 'b/src/x.ts',
      c: 'c/src/index.ts?',
      d: 'd/lib/index.js',
    });
  });

  it('links what a package manager would link', () => {
    const member = (name, version = '1.0.0') => ({ [`packages/${name}/package.json`]: { name, version } });
    const dependencies = {
      a: '^1.0.0',
      old: '^1.0.0',
      npm: 'npm:other@1',
      near: 'file:../local',
      tar: 'file:a.tgz',
    };
    open(
      {
        'package.json': { workspaces: { packages: ['packages/*', 'examples/*', 'app'] } },
        'app/package.json': { name: 'app', dependencies },
        ...member('a'),
        ...member('old', '2.0.0'),
        ...member('npm'),
        ...member('test'),
        'examples/react/package.json': { name: 'react' },
        'test/fixtures/a/package.json': { name: 'a' },
        'test/fixtures/vue/package.json': { name: 'vue' },
      },
      `packages/a/index.js packages/old/index.js packages/npm/index.js packages/test/index.js local/index.js
       examples/react/index.js test/fixtures/a/index.js test/fixtures/vue/index.js`,
    ).resolves('app/main.js', {
      a: 'packages/a/index.js',
      test: 'packages/test/index.js',
      near: 'local/index.js',
      old: 'outside',
      npm: 'outside',
      tar: 'outside',
      react: 'outside',
      vue: 'outside',
    });
  });

  for (const list of ['\n  # libs\n  - \'libs/*\'\n  - "!libs/copy"\n', ' [libs/*, "!libs/copy"]\n']) {
    it(`reads pnpm workspaces from ${JSON.stringify(list)}`, () => {
      open(
        {
          'pnpm-workspace.yaml': `packages:${list}other:\n  - libs/copy`,
          'package.json': { dependencies: { a: 'workspace:*', alias: 'workspace:a@*', b: '^1' } },
          'libs/a/package.json': { name: 'a' },
          'libs/copy/package.json': { name: 'a' },
          'libs/b/package.json': { name: 'b' },
        },
        'libs/a/index.ts libs/b/index.ts libs/copy/index.ts',
      ).resolves('main.ts', { a: 'libs/a/index.ts', alias: 'libs/a/index.ts', b: 'libs/b/index.ts?' });
    });
  }

  it('links packages across roots, but not a package to the dependency it is named for', () => {
    open(
      {
        'app/package.json': { name: 'redis', dependencies: { lib: '^1.0.0', redis: '4' } },
        'lib/package.json': { name: 'lib', version: '1.2.0' },
      },
      'app/index.js lib/index.js',
      { roots: ['app', 'lib'] },
    ).resolves('app/main.js', { lib: 'lib/index.js', redis: 'outside' });
  });
});
