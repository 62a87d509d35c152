import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { run } from '../../server/test/cli/harness';
import { folderWith } from '../../server/test/support/folders';
import { writeNotices } from '../notices.mjs';
import { readJson, root } from '../support.mjs';

const read = (...segments) => fs.readFileSync(path.join(root, ...segments), 'utf8');
const GRANT = /Permission is hereby granted|Permission to use|Redistribution and use|Apache License|Blue Oak/;

/** The text that the notices give for each package. */
function noticed() {
  const [, ...parts] = read('dist/THIRD-PARTY-NOTICES.txt').split(/^#{100}\n/m);
  const texts = new Map();
  for (let at = 0; at < parts.length; at += 2)
    for (const title of parts[at].trim().split('\n')) texts.set(title.split(' ')[0], parts[at + 1]);
  return texts;
}

/** Told from what is in `dist/`, and not from the build's own list. */
function shippedPackages() {
  const built = fs.readdirSync(path.join(root, 'dist'), { recursive: true });
  const bundled = built
    .filter((file) => file.endsWith('.js'))
    .flatMap((file) => [...read('dist', file).matchAll(/^\/\/ \S*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm)])
    .map(([, name]) => name);
  const grammars = fs
    .readdirSync(path.join(root, 'grammars'), { recursive: true })
    .filter((file) => file.endsWith('wasm.json'))
    .flatMap((file) => Object.entries(readJson('grammars', file)));
  const makers = {
    ...Object.fromEntries(grammars.map(([name, source]) => [name, path.posix.dirname(source)])),
    'web-tree-sitter': 'web-tree-sitter',
    'sql-wasm': 'sql.js',
    'ort-wasm-simd-threaded': 'onnxruntime-web',
  };
  const compiled = fs
    .readdirSync(path.join(root, 'dist/wasm'))
    .map((file) => makers[path.parse(file).name] ?? file);
  return new Set([...bundled, ...compiled, ...fs.readdirSync(path.join(root, 'dist/servers')), 'cytoscape']);
}

describe('the third-party notices', () => {
  it('give a licence text for every package that is bundled or copied, and for no tool of the build', () => {
    const texts = noticed();
    const shipped = [...shippedPackages()];
    for (const name of ['zod', 'openai', 'vscode-languageclient', 'tree-sitter-go', 'typescript'])
      assert.ok(shipped.includes(name), name);
    assert.deepEqual(
      shipped.filter((name) => !GRANT.test(texts.get(name) ?? '')),
      [],
    );
    assert.deepEqual(
      ['mocha', 'esbuild', 'eslint'].filter((name) => texts.has(name)),
      [],
    );
  });

  it('reach the code that a package has built into itself', () => {
    const texts = noticed();
    assert.match(texts.get('fs-extra'), /JP Richardson/);
    assert.match(texts.get('onnxruntime-web'), /Eigen/);
    assert.match(texts.get('@bufbuild/protobuf'), /Copyright 2008 Google/);
  });

  it('cannot be written for a package without a licence', () => {
    const folder = folderWith({ 'node_modules/bare/package.json': '{"name": "bare", "version": "1.0.0"}' });
    const write = () =>
      writeNotices(path.join(folder, 'notices'), [path.join(folder, 'node_modules/bare/index.js')]);
    assert.throws(write, /bare is in the build without a licence/);
  });

  it("leave cytoscape's whole licence in a page that explore writes", () => {
    const folder = folderWith({ 'a.py': 'def a():\n    pass\n' });
    assert.equal(run(['explore', '--root', folder], { cwd: folder }).status, 0);
    const page = fs.readFileSync(path.join(folder, 'callscope-graph.html'), 'utf8');
    assert.ok(page.includes(read('node_modules/cytoscape/LICENSE').trim()));
  });
});
