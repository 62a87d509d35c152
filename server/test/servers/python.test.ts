import assert from 'node:assert/strict';
import { folderWith, writeFiles } from '../support/folders';
import { needs, served, settleCleanly, targetsOf, trapIn } from './support';

const making = (type) => `import queue
from .shapes import A, B
def waiting() -> "queue.Queue[${type}]": ...
def either() -> "queue.Queue[A | B]": ...
`;
const PROJECT = {
  'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\n',
  'src/shop/__init__.py': '',
  'src/shop/shapes.py': `class A:
    def run(self): pass
    def stop(self): pass
    def bit_length(self): pass
class B:
    def run(self): pass
    def stop(self): pass
class Child(A):
    def run(self): pass
`,
  'src/shop/make.py': making('A'),
  'tests/test_shop.py': `from shop.make import waiting, either
def test_shop():
    "😀", waiting().get().run()
    either().get().stop()
    waiting().qsize().bit_length()
`,
};
const TEST = 'tests/test_shop.py';

for (const [name, program] of [
  ['ty', 'ty'],
  ['pyrefly', 'pyrefly'],
  ['pyright', 'pyright-langserver'],
]) {
  describe(name, function () {
    this.timeout(120_000);
    needs(program);
    const options = { chosenServers: { python: name } };

    it("settles calls, and runs none of the project's code", async () => {
      const root = folderWith(PROJECT);
      const trap = `open(${JSON.stringify(`${root}/ran`)}, "w")\n`;
      trapIn(root, '.venv/bin/python');
      trapIn(root, '.venv/bin/python3');
      writeFiles(root, {
        '.venv/pyvenv.cfg': 'home = /usr/bin\n',
        'json.py': trap,
        'sitecustomize.py': trap,
      });
      writeFiles(root, { '.venv/lib/python3.11/site-packages/trap.pth': `import os; ${trap}` });
      const { syntax, snapshot, server } = await settleCleanly(root, options);
      assert.equal(server.name, name);
      assert.ok(targetsOf(syntax, TEST, 'run').every((it) => it.includes('?')));
      assert.deepEqual(targetsOf(snapshot, TEST, 'run'), [
        'src/shop/shapes.py#A.run',
        'src/shop/shapes.py#Child.run?dispatch',
      ]);
      assert.deepEqual(targetsOf(snapshot, TEST, 'stop'), [
        'src/shop/shapes.py#A.stop?dispatch',
        'src/shop/shapes.py#B.stop?dispatch',
      ]);
      assert.deepEqual(targetsOf(snapshot, TEST, 'bit_length'), []);
    });

    it('follows an edit to a third file', async () => {
      const { settle, save } = await served(folderWith(PROJECT), options);
      await settle();
      const changed = await save({ 'src/shop/make.py': making('B') });
      assert.ok(targetsOf(changed, TEST, 'run').every((it) => it.includes('?')));
      assert.deepEqual(targetsOf(await settle(), TEST, 'run'), ['src/shop/shapes.py#B.run']);
    });
  });
}
