import assert from 'node:assert/strict';
import { targetsOf } from '../servers/support';
import { snapshotOf } from '../support/engine';

/** The targets of a name's calls, once a server has given `answer` for each of them. */
function after(snapshot, file, name, answer) {
  const sites = snapshot.openSitesIn(file).filter((site) => site.name === name);
  assert.ok(sites.length > 0, `${name} is open`);
  const answers = new Map([[file, new Map(sites.map(({ site }) => [site, answer]))]]);
  return targetsOf(snapshot.withAnswers(answers), file, name);
}

describe("a server's answer", () => {
  it('removes guesses by name, but not a function that was stored in the member', async () => {
    const snapshot = await snapshotOf({
      'a.py': `
        class A:
            def send(self): pass
        class B:
            def send(self): pass
        def quiet(): pass
        def patch(it):
            it.send = quiet
        def use(it):
            it.send()
      `,
    });
    assert.deepEqual(after(snapshot, 'a.py', 'send', { is: 'symbols', ids: ['a.py#A.send'] }), [
      'a.py#A.send',
      'a.py#quiet?flow',
    ]);
    assert.deepEqual(after(snapshot, 'a.py', 'send', { is: 'outside' }), ['a.py#quiet?flow']);
  });

  it('removes a receiver that it contradicts', async () => {
    const snapshot = await snapshotOf({
      'a.ts': 'class A { run() {} }\nclass B { run() {} }\nfunction use(it: A | B) { it.run(); }',
    });
    assert.deepEqual(after(snapshot, 'a.ts', 'run', { is: 'symbols', ids: ['a.ts#B.run'] }), ['a.ts#B.run']);
  });

  it('makes no overloaded constructor certain unless it names one', async () => {
    const snapshot = await snapshotOf({
      'a.cpp': 'struct Box { Box(int) {} Box(char) {} };\nvoid use() { new Box(unknown()); }',
    });
    const [box, first, second] = ['a.cpp#Box', 'a.cpp#Box.Box', 'a.cpp#Box.Box~2'];
    const naming = (...ids) => after(snapshot, 'a.cpp', 'Box', { is: 'symbols', ids });
    assert.deepEqual(naming(second), [box, second]);
    assert.deepEqual(naming(box), [box, `${first}?dispatch`, `${second}?dispatch`]);
    assert.deepEqual(naming(first, second), [box, `${first}?dispatch`, `${second}?dispatch`]);
  });
});
