import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { folderWith, writeFiles } from '../support/folders';
import { needs, served, settleCleanly, targetsOf, trapIn, withEnv } from './support';

const making = (type) => `import { A, B } from './shapes';
type Pick<T> = T extends 1 ? ${type} : A | B;
export declare function make<T>(choice: T): Pick<T>;
`;
const PROJECT = {
  'tsconfig.json': '{"compilerOptions": {"strict": true}}',
  'shapes.ts': 'export class A { a = 1; run() {} stop() {} }\nexport class B { b = 1; run() {} stop() {} }\n',
  'make.ts': making('A'),
  'use.ts': "import { make } from './make';\n'😀', make<1>(1).run();\nmake<2>(2).stop();\n",
};

describe("TypeScript 7's server", function () {
  this.timeout(120_000);
  needs('scip-typescript');

  it('is preferred to the bundled one, and installs no typings', async () => {
    const root = folderWith(PROJECT);
    writeFiles(root, {
      'loose/package.json': '{"dependencies": {"left-pad": "1"}}',
      'loose/jsconfig.json': '{"typeAcquisition": {"enable": true}}',
      'loose/index.js': "require('left-pad');\nmodule.exports = (it) => it.run();\n",
    });
    const tools = path.dirname(trapIn(folderWith(), 'npm'));
    const PATH = tools + path.delimiter + process.env.PATH;
    const { syntax, snapshot, server } = await withEnv({ PATH }, () => settleCleanly(root));
    assert.deepEqual(fs.readdirSync(tools), ['npm']);
    assert.match(`${server.name} ${server.version}`, /^tsc 7\./);
    assert.ok(targetsOf(syntax, 'use.ts', 'run').every((it) => it.includes('?')));
    assert.deepEqual(targetsOf(snapshot, 'use.ts', 'run'), ['shapes.ts#A.run']);
    assert.deepEqual(targetsOf(snapshot, 'use.ts', 'stop'), [
      'shapes.ts#A.stop?dispatch',
      'shapes.ts#B.stop?dispatch',
    ]);
  });

  it('follows an edit to a third file', async () => {
    const { settle, save } = await served(folderWith(PROJECT));
    await settle();
    await save({ 'make.ts': making('B') });
    assert.deepEqual(targetsOf(await settle(), 'use.ts', 'run'), ['shapes.ts#B.run']);
  });
});
