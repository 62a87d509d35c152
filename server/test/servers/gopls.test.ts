import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { folderWith } from '../support/folders';
import { needs, served, settleCleanly, targetsOf, trapIn, withEnv } from './support';

const MODULE = {
  'go.mod': 'module example.test/app\n\ngo 1.23\n',
  'shapes/types.go': `package shapes
type A struct{}
func (A) Run() {}
type B struct{}
func (B) Run() {}
type Runner interface{ Run() }
type File struct{}
`,
  'shapes/pick.go': 'package shapes\ntype Picked = A\n',
  'shapes/held.go': `package shapes
import "unique"
var Held unique.Handle[Picked]
var Any unique.Handle[Runner]
var Open unique.Handle[File]
`,
  'shapes/file_windows.go': 'package shapes\nfunc (File) Shut() {}\n',
  'shapes/file_rest.go': '//go:build !windows\n\npackage shapes\nfunc (File) Shut() {}\n',
  'other/other.go': 'package other\nfunc Other() {}\n',
  'main.go': `package main
import "example.test/app/shapes"
func main() {
	_ = "😀"; shapes.Held.Value().Run()
	shapes.Open.Value().Shut()
}
`,
  'any.go': 'package main\nimport "example.test/app/shapes"\nfunc init() { shapes.Any.Value().Run() }\n',
};

describe('gopls', function () {
  this.timeout(120_000);
  needs('gopls', 'go');

  it('settles calls, keeps implementations and build variants, and leaves the workspace alone', async () => {
    const root = folderWith({ ...MODULE, 'go.mod': `${MODULE['go.mod']}\ntoolchain go1.99.0\n` });
    const { syntax, snapshot, doubts } = await settleCleanly(root);
    assert.ok(targetsOf(syntax, 'main.go', 'Run').every((it) => it.includes('?')));
    assert.deepEqual(targetsOf(snapshot, 'main.go', 'Run'), ['shapes/types.go#A.Run']);
    assert.deepEqual(targetsOf(snapshot, 'any.go', 'Run'), [
      'shapes/types.go#A.Run?dispatch',
      'shapes/types.go#B.Run?dispatch',
      'shapes/types.go#Runner.Run',
    ]);
    assert.deepEqual(targetsOf(snapshot, 'main.go', 'Shut'), [
      'shapes/file_rest.go#File.Shut',
      'shapes/file_windows.go#File.Shut?dispatch',
    ]);
    assert.deepEqual(doubts, []);
  });

  it('forgets an answer when any file of an imported package changes, and not otherwise', async () => {
    const { settle, save } = await served(folderWith(MODULE));
    const run = (snapshot) => targetsOf(snapshot, 'main.go', 'Run');
    await settle();
    assert.deepEqual(run(await save({ 'other/other.go': 'package other\n' })), ['shapes/types.go#A.Run']);
    const changed = await save({ 'shapes/pick.go': 'package shapes\ntype Picked = B\n' });
    assert.ok(run(changed).every((it) => it.includes('?')));
    assert.deepEqual(run(await settle()), ['shapes/types.go#B.Run']);
  });

  it('asks no proxy for a missing module, and settles the other calls', async () => {
    const asked = [];
    const proxy = http.createServer((request, response) =>
      response.writeHead(404).end(`${asked.push(request.url)}`),
    );
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const root = folderWith({
      ...MODULE,
      'go.mod': `${MODULE['go.mod']}\nrequire example.test/absent v1.0.0\n`,
      'absent.go': 'package main\nimport _ "example.test/absent"\n',
    });
    const { port } = proxy.address() as AddressInfo;
    const env = {
      GOPROXY: `http://127.0.0.1:${port}`,
      GOFLAGS: '-mod=mod',
      GOPACKAGESDRIVER: trapIn(root, 'driver'),
    };
    const { snapshot } = await withEnv(env, () => settleCleanly(root)).finally(() => proxy.close());
    assert.deepEqual(asked, []);
    assert.deepEqual(targetsOf(snapshot, 'main.go', 'Run'), ['shapes/types.go#A.Run']);
  });

  it('says why it could not load the project', async () => {
    const { workspace, settle } = await served(folderWith({ ...MODULE, 'go.mod': 'module m\n\ngo 1.99\n' }));
    await settle();
    assert.match(workspace.doubts()[0]?.message, /^gopls could not load .* It says: no package metadata/);
  });
});
