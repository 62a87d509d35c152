import assert from 'node:assert/strict';
import { Workspace } from '../../src/workspace/workspace';
import { checkCalls, indexerOf } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';
import { dumpOf } from '../support/graph-dump';
import { discoveryOf, until } from './support';

describe('scripts known only by their shebang', () => {
  it('are given the extension of their interpreter', async () => {
    const expected = {
      '#!/usr/bin/env node\n': '.js',
      '#! /usr/local/bin/node --no-warnings\r\n': '.js',
      '#!/usr/bin/env -S NODE_ENV=test node --import tsx\n': '.ts',
      '#!/usr/bin/env -S npx --yes tsx\n': '.ts',
      '#!/usr/bin/env -S deno run --allow-read\n': '.ts',
      '#!/usr/bin/python3.12 -u\n': '.py',
      '\uFEFF#!/usr/bin/env python': '.py',
      '#!/usr/bin/env -S uv run --script\n': '.py',
      '#!/bin/sh\nnode a.js\n': '.sh',
      '#!/opt/python/bin/perl\n': undefined,
      '#!/usr/bin/env nodemon\n': undefined,
      'python\n': undefined,
      '': undefined,
    };
    const texts = Object.keys(expected);
    const root = folderWith(Object.fromEntries(texts.map((text, at) => [`tool${at}`, text])));
    const { sources } = await discoveryOf(root).scan();
    const found = texts.map((text, at) => [text, sources.get(`${root}/tool${at}`)?.extension]);
    assert.deepEqual(Object.fromEntries(found), expected);
    assert.equal(sources.size, 9);
  });

  it('call into the workspace and keep it alive, and only Node can import them', async () => {
    const snapshot = await checkCalls({
      'lib.js': 'exports.serve = function () {};',
      'bin/serve': "#!/usr/bin/env node\nrequire('../lib').serve(); // -> serve\nexports.stop = () => {};",
      'stop.js': "require('./bin/serve').stop(); // -> stop",
      'jobs.py': 'def _sweep(): pass',
      tools:
        '#!/usr/bin/env python3\nfrom jobs import _sweep\ndef run(): _sweep() # -> _sweep\nrun() # -> run',
      'other.py': 'import tool, tools\ntool.run()\ntools.run()',
    });
    assert.deepEqual(snapshot.liveness.dead(), []);
  });

  it('are followed as their first line comes, changes and goes', async () => {
    const root = folderWith({ tool: 'notes', 'lib.js': 'exports.f = () => {};', 'lib.py': 'def f(): pass' });
    const workspace = await Workspace.open({
      roots: [root],
      cacheDir: folderWith(),
      servers: 'off',
      watch: true,
    });
    try {
      await workspace.refresh();
      for (const [language, text] of [
        ['python', '#!/usr/bin/python\nimport lib\nlib.f()'],
        ['typescript', "#!/usr/bin/node\nrequire('./lib').f();"],
        [undefined, 'notes'],
      ]) {
        writeFiles(root, { tool: text });
        await until(() => workspace.latest.files.get('tool')?.languageId === language);
        assert.deepEqual(dumpOf(workspace.latest), dumpOf(await indexerOf(root).update()));
      }
    } finally {
      await workspace.close();
    }
  });

  it('are settled by a language server', async () => {
    const root = folderWith({
      tool: `#!/usr/bin/env tsx
class Cart { lines = 1; total() {} }
class Bill { due = 1; total() {} }
function pay(chosen: 'cart' extends string ? Cart : Bill) { chosen.total(); }`,
    });
    const workspace = await Workspace.open({ roots: [root], cacheDir: folderWith(), servers: 'on-demand' });
    try {
      const [{ targets }] = (await workspace.settle({ all: true })).graph.callSitesIn('tool');
      assert.deepEqual(
        targets.map(({ symbol, evidence }) => [symbol.id, evidence]),
        [['tool#Cart.total', 'typed']],
      );
    } finally {
      await workspace.close();
    }
  });
});
