import assert from 'node:assert/strict';
import { importInto } from '../support/coverage';
import { folderWith, writeFiles } from '../support/folders';
import { repositoryWith } from '../support/git';
import { codesOf, inWorkspace } from './support';

const APP = `import outside


def main():
    outside.call_back()
    direct()


def direct():
    pass


def hidden(flag):
    if flag:
        behind_hidden()


def behind_hidden():
    pass


class Plugin:
    def __init__(self):
        pass

    def spare(self):
        pass


def for_tests():
    pass


def unused():
    pass


main()
`;
const FILES = {
  'callscope.json': '{"kind": "application"}',
  'app.py': APP,
  'test_app.py': 'import app\n\n\ndef test_main():\n    app.main()\n    app.for_tests()\n',
};
const RUNS = {
  'test_app.py::test_main': ['main', 'direct', 'hidden', 'Plugin.__init__', 'for_tests'].map(
    (name) => `app.py::${name}`,
  ),
};
const WITH_COVERAGE = { 'Plugin.spare': 'certain', for_tests: 'test-only', unused: 'certain' };

const tiersOf = ({ liveness }) =>
  Object.fromEntries(liveness.dead().map(({ symbol, tier }) => [symbol.qualifiedName, tier]));

function afterEdit(edits) {
  const root = folderWith(FILES);
  return inWorkspace(root, async (workspace) => {
    await importInto(workspace, RUNS);
    writeFiles(root, edits);
    return tiersOf(await workspace.refresh());
  });
}

describe('code that ran in a capture', () => {
  it('is not dead, nor is what it calls, and the answers say why', () =>
    inWorkspace(folderWith(FILES), async (workspace, ask) => {
      assert.deepEqual(tiersOf(await workspace.refresh()), {
        hidden: 'certain',
        behind_hidden: 'certain',
        Plugin: 'certain',
        for_tests: 'test-only',
        unused: 'certain',
      });
      assert.deepEqual(tiersOf(await importInto(workspace, RUNS)), WITH_COVERAGE);

      const { result, doubts } = await ask('dead-code', { check: true });
      assert.equal(result.keptByCoverage, 2);
      assert.match(
        doubts.find(({ code }) => code === 'coverage-keeps-alive').message,
        /2 symbols .*: hidden, Plugin\./,
      );
      const { path } = (await ask('why-live', { symbol: 'behind_hidden' })).result;
      assert.deepEqual(
        path.map(({ symbol }) => symbol.name),
        ['hidden', 'behind_hidden'],
      );
      assert.equal(path[0].why, 'It is executed by test_app.py::test_main, as the imported coverage shows.');
      assert.equal(
        (await ask('why-live', { symbol: 'direct' })).result.path[0].why,
        'It is a main function.',
      );

      await ask('coverage clear');
      assert.ok(!codesOf((await ask('dead-code')).doubts).includes('coverage-keeps-alive'));
    }));

  it('stays alive through edits of code that did not run with it', async () => {
    const text = `import sys\n${APP.replace('def unused():\n    pass', 'def unused():\n    return 1')}`;
    assert.deepEqual(await afterEdit({ 'app.py': text }), WITH_COVERAGE);
  });

  it('is likely dead once what may have called it has changed', async () => {
    const outdated = {
      hidden: 'likely',
      behind_hidden: 'likely',
      Plugin: 'likely',
      for_tests: 'test-only',
      unused: 'certain',
    };
    assert.deepEqual(await afterEdit({ 'app.py': APP.replace('outside.call_back()', 'pass') }), outdated);
    assert.deepEqual(await afterEdit({ 'test_app.py': null }), { ...outdated, for_tests: 'certain' });
  });

  it('is newly dead when a change removes the call that ran it', () => {
    const root = repositoryWith(FILES);
    return inWorkspace(root, async (workspace, ask) => {
      await importInto(workspace, RUNS);
      writeFiles(root, { 'app.py': APP.replace('    direct()\n', '') });
      const found = (await ask('review')).result.findings.items.filter(({ kind }) => kind === 'newly-dead');
      assert.deepEqual(
        found.map(({ message, proven }) => [message, proven]),
        [['After this change nothing uses direct.', true]],
      );
    });
  });
});
