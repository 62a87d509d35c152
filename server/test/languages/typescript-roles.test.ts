import assert from 'node:assert/strict';
import { assertSplit, openInMemory, words } from './project';

const open = (...args) => openInMemory('typescript', ...args);

describe('TypeScript file roles', () => {
  it('tells tests by the folders below the root only', () => {
    assertSplit(
      'typescript',
      'test',
      `src/a.test.ts src/a.spec.tsx src/a.test-d.ts src/__tests__/a.ts src/__mocks__/a.ts test/util.js e2e/a.ts
       runtime-tests/a.ts spec/a.js test.js test/fixtures/p/index.js packages/test/test/a.ts`,
      `src/a.ts src/latest.ts src/testing/a.ts src/commands/test.ts src/spec/a.ts src/ab-tests/a.ts
       packages/test/src/a.ts`,
      {
        'packages/test/package.json': { name: '@x/test', main: 'dist/a.js' },
        'test/fixtures/p/package.json': { name: 'p' },
      },
    );
  });

  it('tells generated files', () => {
    assertSplit(
      'typescript',
      'generated',
      'a.d.ts a.d.mts api.generated.ts x.min.js vendor/a.js src/__generated__/a.ts twin.js',
      'twin.ts generator.ts admin.js a.js',
    );
  });

  it('tells libraries from applications by the nearest manifest', () => {
    const libraries = 'loose.js lib/src/a.ts lib/src/scripts/a.ts lib/esm/a.js plain/index.js jsr/mod.ts';
    const project = open(
      {
        'lib/package.json': { name: 'lib', exports: './dist/a.js' },
        'lib/esm/package.json': { type: 'module' },
        'lib/examples/x/package.json': { name: 'x', main: 'a.js' },
        'plain/package.json': { name: 'plain' },
        'private/package.json': { name: 'private', private: true, main: 'a.js' },
        'tool/package.json': { name: 'tool', bin: 'a.js' },
        'jsr/package.json': { private: true },
        'jsr/jsr.json': { name: '@x/jsr', exports: './mod.ts' },
      },
      `${libraries} lib/examples/x/a.js lib/scripts/a.js lib/benchmarks/a.js private/a.js tool/a.js`,
    );
    assert.deepEqual(project.having('kind', 'library'), words(libraries));
  });
});

describe('TypeScript entry points', () => {
  const check = (files, live, others) => {
    const project = open(files, `${live} ${others}`);
    assert.deepEqual([...new Set(project.entries().map((it) => it.split('#')[0]))], words(live));
    return project;
  };

  it('takes every field and condition of a package.json', () => {
    const exports = {
      '.': { browser: './dist/web.js', default: './dist/index.js' },
      './parts/*': './dist/parts/*.js',
      './parts/secret/*': null,
    };
    const imports = { '#env': { node: './src/node.ts', default: './src/edge.ts' }, '#one': './src/inner.ts' };
    const project = check(
      { 'package.json': { name: 'x', main: 'dist/index.js', bin: { x: 'dist/cli.js' }, exports, imports } },
      'src/index.ts src/cli.ts src/web.ts src/parts/a.ts src/parts/deep/b.ts src/node.ts src/edge.ts',
      'src/inner.ts src/parts/secret/s.ts src/parts/a.test.ts index.js',
    );
    assert.equal(project.reasonFor('src/cli.ts'), 'named by "bin" in package.json');
  });

  it('limits a catch-all export to what is published', () => {
    const manifest = { name: 'x', files: ['extras'], exports: { './*': './*' } };
    check({ 'package.json': manifest }, 'extras/a.js', 'src/inner.ts');
  });

  it('takes what scripts run or build, not what they lint', () => {
    const scripts = {
      start: 'NODE_ENV=x node --require=./setup.js dist/server.js && tsx tools/seed',
      lint: 'eslint src/linted.ts src && prettier -w "src/**/*.ts"',
    };
    check(
      { 'package.json': { scripts } },
      'setup.js src/server.ts tools/seed.ts',
      'src/linted.ts src/index.ts',
    );
  });

  it('takes the default index, JSR exports and a worker main', () => {
    check(
      {
        'package.json': { name: 'x' },
        'deno.jsonc': { exports: { './a': './a.ts' } },
        'wrangler.toml': 'main = "src/worker.ts"',
      },
      'index.js a.ts src/worker.ts',
      'b.ts',
    );
  });

  it('takes tool configs anywhere, and routes only with their framework', () => {
    check(
      {
        'next/package.json': { dependencies: { next: '15' } },
        'kit/package.json': { devDependencies: { '@sveltejs/kit': '2' } },
        'plain/package.json': { private: true, name: 'plain' },
        'vercel.json': '{}',
      },
      `vite.config.ts .eslintrc.cjs .storybook/main.ts src/a.stories.tsx api/hello.ts
       next/app/x/page.tsx next/src/pages/a.tsx kit/src/routes/+page.server.ts`,
      'src/app.config.ts api/_util.ts next/app/x/util.ts kit/src/routes/util.ts plain/pages/a.tsx plain/api/a.ts',
    );
  });
});
