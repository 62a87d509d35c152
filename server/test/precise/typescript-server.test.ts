import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { descendantsOf, onLinux } from '../faults/support';
import { folderWith, writeFiles } from '../support/folders';
import { until } from '../workspace/support';
import { closeAll, isRunning, preciseOn } from './support';

const CONFIG = { 'tsconfig.json': '{"compilerOptions": {"strict": true, "lib": ["es2020"]}}' };
const SHAPES = `
export class /*=A*/A {
  /*=A.run*/run() { return 1; }
  /*=A.push*/push(n: number) { return n; }
  /*=A.arrow*/arrow = () => 1;
  /*=A.typed*/typed: Handler = () => {};
  field: Handler = later;
}
export class B { b = 1; /*=B.run*/run() { return 2; } }
export class /*=Failure*/Failure extends Error {}
export interface Handler { (): void }
export interface Port { /*=Port.send*/send(): void; hook: () => void }
function /*=later*/later() {}
`;
const MAKING = {
  ...CONFIG,
  'shapes.ts': SHAPES,
  'make.ts': "import { A, B } from './shapes';\nexport const make = () => new A();\n",
  'use.ts': "import { make } from './make';\nmake()./*?*/run();\n",
};

describe('the bundled TypeScript server', () => {
  afterEach(closeAll);

  it('settles what it names as callable, and nothing else', async () => {
    const root = folderWith({
      ...CONFIG,
      'shapes.ts': SHAPES,
      'node_modules/dep/index.d.ts': 'export const tool: { run: () => void };',
      'node_modules/dep/package.json': '{}',
      'built/index.d.ts': 'export class Built { run(): void }',
      'twin.d.ts': 'export class Twin { /*=Twin.run*/run(): void }',
      'twin.js': 'export class Twin { run() {} }',
      'use.ts': `\uFEFF
        import * as shapes from './shapes';
        import { A, B, Port } from './shapes';
        import { tool } from 'dep';
        import { gone } from 'not-installed';
        import { Built } from './built';
        import { Twin } from './twin';
        class Own { /*=Own.secret*/#secret() {} use() { this./*?private*/#secret(); } }
        export function use(a: A, port: Port, either: A | B, mixed: number[] | A, loose: any, callback = a.run) {
          '😀', a./*?method*/run();
          a./*?arrow*/arrow();
          a./*?typed*/typed();
          port./*?declared*/send();
          new shapes./*?constructed*/Failure();
          either./*?union*/run();
          mixed./*?mixed*/push(1);
          [1]./*?builtIn*/push(2);
          tool./*?dependency*/run();
          a./*?field*/field();
          port./*?hook*/hook();
          loose./*?untyped*/run();
          /*?parameter*/callback();
          /*?missing*/gone();
          new Built()./*?output*/run();
          new Twin()./*?twin*/run();
        }`.replaceAll('\n', '\r\n'),
    });
    assert.deepEqual(await preciseOn(root).settle(), {
      private: 'Own.secret',
      method: 'A.run',
      arrow: 'A.arrow',
      typed: 'A.typed',
      declared: 'Port.send',
      constructed: 'Failure',
      union: 'A.run B.run',
      mixed: 'A.push and outside',
      builtIn: 'outside',
      dependency: 'outside',
      field: 'unsettled',
      hook: 'unsettled',
      untyped: 'unsettled',
      parameter: 'unsettled',
      missing: 'unsettled',
      output: 'unsettled',
      twin: 'unsettled',
    });
  });

  it('reads JavaScript without a tsconfig', async () => {
    const root = folderWith({
      'cart é.js': 'class Cart { /*=Cart.total*/total() {} }\nmodule.exports = () => [new Cart()];',
      'use.js': "require('./cart é')().forEach((cart) => cart./*?*/total());",
    });
    assert.deepEqual(await preciseOn(root).settle(), { total: 'Cart.total' });
  });

  it('follows edits and new files at once', async () => {
    const subject = preciseOn(folderWith(MAKING));
    assert.deepEqual(await subject.settle(), { run: 'A.run' });
    subject.save({ 'make.ts': MAKING['make.ts'].replace('new A', 'new B'), 'shapes.ts': `\n\n${SHAPES}` });
    assert.deepEqual(subject.latest.said, {});
    assert.deepEqual(await subject.settle(), { run: 'B.run' });
    assert.equal(subject.states.filter((state) => state === 'starting').length, 1);
    subject.save({
      'make.ts': "export * from './c';",
      'c.ts': 'export const make = () => ({ /*=c.run*/run() {} });',
    });
    assert.deepEqual(await subject.settle(), { run: 'c.run' });
  });

  it("runs none of the workspace's code, and writes nothing there", async () => {
    const root = folderWith(MAKING);
    const trap = `require('fs').writeFileSync(${JSON.stringify(`${root}/ran`)}, '');`;
    writeFiles(root, {
      'tsconfig.json': '{"compilerOptions": {"plugins": [{"name": "plugin"}]}}',
      'package.json': '{"dependencies": {"left-pad": "1"}}',
      'node_modules/plugin/index.js': trap,
      'node_modules/typescript/package.json': '{"version": "5.9.0"}',
      'node_modules/typescript/lib/tsserver.js': trap,
    });
    const everything = () => fs.readdirSync(root, { recursive: true }).sort();
    const before = everything();
    assert.deepEqual(await preciseOn(root).settle(), { run: 'A.run' });
    await closeAll();
    assert.deepEqual(everything(), before);
  });

  onLinux('does not take the silence of a killed tsserver for answers', async () => {
    const others = descendantsOf(process.pid);
    const subject = preciseOn(folderWith({ ...MAKING, 'more.ts': MAKING['use.ts'].replace('?', '?again') }));
    await subject.settle({ paths: ['use.ts'] });
    const [, tsserver] = descendantsOf(process.pid).filter((pid) => !others.includes(pid));
    process.kill(tsserver, 'SIGKILL');
    assert.deepEqual(await subject.settle(), { run: 'A.run', again: 'A.run' });
  });

  onLinux('ends when Callscope is killed', async () => {
    const program = `require(${JSON.stringify(require.resolve('./support'))})
      .preciseOn(${JSON.stringify(folderWith(MAKING))}).settle().then(() => console.log('settled'))`;
    const env = { ...process.env, TMPDIR: folderWith() };
    const child = spawn(process.execPath, ['--require', 'tsx/cjs', '-e', program], { env });
    await once(child.stdout, 'data');
    const servers = descendantsOf(child.pid);
    assert.ok(servers.length >= 2 && servers.every(isRunning));
    child.kill('SIGKILL');
    await until(() => !servers.some(isRunning));
  });
});
