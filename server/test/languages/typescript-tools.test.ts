import { checkCalls, checkDead } from '../support/engine';
import { using } from './manifests';

describe('dead code that tools load', () => {
  const stale = '\nfunction stale() {} // dead: certain';

  it("Jest's setup, mocks, reporters and environments", () =>
    checkDead({
      ...using('jest', { jest: { snapshotSerializers: ['./support/serializer.js'] } }),
      'jest.config.js': `
        module.exports = {
          globalSetup: '<rootDir>/support/start.js',
          reporters: ['default', ['./support/reporter', {}]],
          testEnvironment: require.resolve('./support/environment.js'),
          // transform: './src/old.js',
          collectCoverageFrom: ['src/old.js'],
        };`,
      'support/start.js': `module.exports = async function start() {};${stale}`,
      'support/serializer.js': 'exports.test = () => {}; exports.print = () => {};',
      'support/reporter.js': 'module.exports = class Reporter { onRunComplete() {} };',
      'support/environment.js': `module.exports = class Custom { setup() {} teardown() {} };`,
      'src/__mocks__/api.js': 'export function fetchAll() {}',
      'src/old.js': 'export function legacy() {} // dead: certain',
    }));

  it("Vitest's global setup, reporters and aliases", () =>
    checkDead({
      ...using('vitest'),
      'vitest.config.ts': `
        import { resolve } from 'node:path';
        export default {
          resolve: { alias: { helpers: resolve(__dirname, 'src', 'deep/helpers') } },
          test: { globalSetup: ['./support/db.ts'], reporters: ['./support/dots.ts'], exclude: ['src/old.ts'] },
        };`,
      'support/db.ts': `export function setup() {}\nexport function teardown() {}${stale}`,
      'support/dots.ts': 'export default class Dots { onFinished() {} }',
      'src/deep/helpers/text.ts': `export function trim() {}\nexport function pad() {} // dead: certain`,
      'src/main.ts': `import { trim } from 'helpers/text';\ntrim();`,
      'src/old.ts': 'export function legacy() {} // dead: certain',
    }));

  it("Mocha's root hooks and reporters", () =>
    checkDead({
      ...using('mocha', { scripts: { test: 'mocha --reporter ./support/tap' } }),
      '.mocharc.yml': 'require:\n  - ./support/register.js # and ./src/old.js',
      'support/register.js': 'export function install() {}',
      'support/tap.js': 'module.exports = function Tap() {};',
      'support/hooks.js': `
        export const mochaHooks = { beforeEach() {} };
        export async function mochaGlobalSetup() {}
        export function mochaHook() {} // dead: certain`,
      'src/old.js': 'export function legacy() {} // dead: certain',
    }));

  it('a VS Code extension, through the bundle that its build script makes', () =>
    checkDead({
      'package.json': JSON.stringify({
        name: 'tool',
        main: 'dist/bundle.js',
        engines: { vscode: '^1.90.0' },
        scripts: { build: 'node scripts/make.mjs' },
      }),
      'scripts/make.mjs': `
        import { build } from 'esbuild';
        await build({ entryPoints: ['client/start.ts'], outfile: 'dist/bundle.js' });`,
      'client/start.ts': `
        import * as vscode from 'vscode';
        class Tree implements vscode.TreeDataProvider<string> {
          getTreeItem() {}
          getChildren() {}
          refresh() {} // dead: certain
        }
        export function activate() { return new Tree(); }
        export function deactivate() {}
        export function helper() {} // dead: certain`,
      'test/suite/index.ts': 'export function run() {}',
    }));

  const BUNDLERS = {
    'webpack.config.js': `module.exports = { entry: { sdk: './web/start', other: './web/b.ts' } };`,
    'rollup.config.mjs': `export default [{ input: 'web/b.ts', output: { file: 'dist/b.js' } }, { input: 'web/start.ts', output: { file: 'dist/sdk.js' } }];`,
    'vite.config.ts': `export default { build: { lib: { entry: resolve(__dirname, 'web/start.ts'), fileName: 'sdk' }, rollupOptions: { plugins: [x('./web/b.ts')] } } };`,
    'tsup.config.ts': `export default defineConfig({ entry: { sdk: \`\${root}/web/start.ts\`, b: 'web/b.*' } });`,
  };
  for (const [name, text] of Object.entries(BUNDLERS)) {
    it(`the entries of ${name}, also for those who import the bundle`, async () => {
      const files = {
        'package.json': '{ "private": true, "workspaces": ["sdk"] }',
        'main.ts': `import { start } from 'sdk';\nstart(); // -> start?dispatch`,
        'sdk/package.json': '{ "name": "sdk", "private": true, "main": "dist/sdk.js" }',
        [`sdk/${name}`]: text,
        'sdk/web/start.ts': 'export function start() {}\nexport function stop() {}',
        'sdk/web/b.ts': 'export function second() {}',
        'sdk/web/old.ts': 'export function legacy() {} // dead: certain',
      };
      await checkCalls(files);
      await checkDead(files);
    });
  }

  it('a module whose path is computed, but not one beside computed data', () =>
    checkDead({
      ...using('x'),
      'main.js': `
        const PLUGINS = path.join(__dirname, 'plugins');
        require(path.join(PLUGINS, process.argv[2])).start();
        require(path.resolve(process.cwd(), 'package.json'));`,
      'plugins/a.js': 'exports.start = () => {};\nexports.stop = () => {}; // dead: likely',
      'other.js': 'exports.stale = () => {}; // dead: certain',
    }));

  it("a bundler's plugin", () =>
    checkDead({
      ...using('webpack'),
      'banner.js': `
        module.exports = class BannerPlugin {
          apply(compiler) {}
          stale() {} // dead: certain
        };`,
      'webpack.config.js': `const Banner = require('./banner');\nmodule.exports = { plugins: [new Banner()] };`,
    }));

  it("a host's functions, by its settings", () =>
    checkDead({
      ...using('x'),
      'vercel.json': '{}',
      'serverless.yml': 'functions:\n  create:\n    handler: src/users.create',
      'api/hello.ts': 'export function GET() {}',
      'api/_util.ts': 'export function shared() {} // dead: certain',
      'src/users.ts': 'export function create() {}\nexport function remove() {} // dead: certain',
    }));
});
