import assert from 'node:assert/strict';
import { indexerOf, snapshotOf, symbolIn } from '../support/engine';
import { folderWith, writeFiles } from '../support/folders';

const plugin = (name) => `class ${name}:\n    def reload(self): pass\ndef run(thing):\n    thing.reload()\n`;
const apart = { 'a.py': plugin('A'), 'b.py': plugin('B'), 'c.py': plugin('C') };

function guessesIn(snapshot, path) {
  const { targets } = snapshot.graph.callSitesIn(path).at(-1);
  return Object.fromEntries(targets.map((it) => [it.symbol.qualifiedName, Number(it.confidence.toFixed(2))]));
}

function affectedBy(snapshot, name, minConfidence = 0.15) {
  const found = snapshot.graph.dependentsOf(symbolIn(snapshot, name), {
    minConfidence,
    depth: 9,
    production: false,
  });
  return Object.fromEntries(found.map((it) => [it.symbol.id, Number(it.confidence.toFixed(2))]));
}

describe('a guess by name', () => {
  it('goes to what can run in one program with the calling file', async () => {
    const snapshot = await snapshotOf(apart);
    assert.deepEqual(guessesIn(snapshot, 'a.py'), { 'A.reload': 0.85, 'B.reload': 0.02, 'C.reload': 0.02 });
    assert.deepEqual(affectedBy(snapshot, 'B.reload'), { 'b.py#run': 0.85 });
    assert.deepEqual(affectedBy(snapshot, 'B.reload', 0), {
      'b.py#run': 0.85,
      'a.py#run': 0.02,
      'c.py#run': 0.02,
    });
  });

  it('follows a third file that comes to use both, and stops to', async () => {
    const root = folderWith({ ...apart, 'main.py': '' });
    const { update } = indexerOf(root);
    const before = guessesIn(await update(), 'a.py');
    writeFiles(root, { 'main.py': 'import a, b\na.run(b.B())\n' });
    assert.deepEqual(guessesIn(await update(), 'a.py'), {
      'A.reload': 0.48,
      'B.reload': 0.48,
      'C.reload': 0.02,
    });
    writeFiles(root, { 'main.py': 'pass\n' });
    assert.deepEqual(guessesIn(await update(), 'a.py'), before);
  });

  it("reaches the project's core from a plug-in that never names it", async () => {
    const user = 'from core import Core\nCore()\n';
    const files = {
      'core.py': 'class Core:\n    def reload(self): pass\n',
      'plugin.py': 'def run(core):\n    core.reload()\n',
    };
    const snapshot = await snapshotOf({ ...files, 'one.py': user, 'two.py': user, 'three.py': user });
    assert.deepEqual(guessesIn(snapshot, 'plugin.py'), { 'Core.reload': 0.85 });
  });

  it('keeps alive what it cannot reach', async () => {
    const { liveness } = await snapshotOf({
      'a.py': 'import sys\nsys.modules["b"].it.reload()\n',
      'b.py': 'class _B:\n    def reload(self): pass\nit = _B()\n',
    });
    assert.deepEqual(liveness.dead(), []);
  });
});

describe('a site that many functions flow to', () => {
  it("is a likely caller of each, but passes little of one's impact on", async () => {
    const names = Array.from({ length: 60 }, (_, at) => `step${at}`);
    const snapshot = await snapshotOf({
      'main.py': [
        'def run(step): step()',
        'def unrelated(): run(print)',
        ...names.map((name) => `def ${name}(): pass\ndef use_${name}(): run(${name})`),
      ].join('\n'),
    });
    assert.deepEqual(affectedBy(snapshot, 'step7'), { 'main.py#use_step7': 1, 'main.py#run': 0.54 });
  });
});
