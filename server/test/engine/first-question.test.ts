import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { indexerOf } from '../support/engine';
import { copyOfFixture, fixtures, folderWith } from '../support/folders';
import { histories } from '../support/random-edits';

const described = (edges) =>
  edges.map(({ kind, from, line, column, evidence, confidence }) =>
    [kind, from.id, line, column, evidence, confidence].join(' '),
  );

/** Asks about each symbol as the first question after reopening, and holds that to the whole graph's answer. */
async function checkFirstQuestions(root) {
  const cache = folderWith();
  const first = indexerOf(root, cache);
  const { graph } = await first.update();
  await first.indexer.persist();
  graph.callCounts();
  for (const symbol of graph.symbols()) {
    const reopened = (await indexerOf(root, cache).restore()).graph;
    const edges = reopened.edgesTo(reopened.symbolById(symbol.id));
    assert.deepEqual(described(edges), described(graph.edgesTo(symbol)), symbol.id);
  }
}

describe('the first question after reopening', () => {
  it('gets the edges that the whole graph has, in every reported case', async () => {
    for (const name of fs.readdirSync(path.join(fixtures, 'cases')))
      await checkFirstQuestions(copyOfFixture(`cases/${name}`));
  });

  for (const language of ['typescript', 'python', 'python callbacks']) {
    it(`gets them in generated ${language} too`, async () => {
      const property = fc.asyncProperty(histories(language, 1), ({ files }) =>
        checkFirstQuestions(folderWith(files)),
      );
      await fc.assert(property, { seed: 7, numRuns: 8 });
    });
  }

  it('gets them through computed names, handed modules and shapes', () =>
    checkFirstQuestions(
      folderWith({
        'visitor.py': 'class V:\n  def visit_a(self): pass\n  def go(self, k): getattr(self, "visit_" + k)()',
        'inner.ts': 'export function f() {}\nexport const table = { g() {} };',
        'outer.ts': "export * from './inner';",
        'shape.ts': 'export interface Runs { run(): void }\nexport class Job { run() {} }',
        'main.ts':
          "import * as all from './outer';\nimport type { Runs } from './shape';\nconsole.log(all);\nexport const go = (it: Runs) => it.run();",
      }),
    ));

  it('unpacks only the files that it needs', async () => {
    const root = folderWith({
      'a.py': 'def f(): pass',
      'b.py': 'from a import f\nf()',
      'c.py': 'def g(): pass\ng()',
    });
    const cache = folderWith();
    const first = indexerOf(root, cache);
    await first.update();
    await first.indexer.persist();

    const { graph, files } = await indexerOf(root, cache).restore();
    Object.defineProperty(files.get('c.py'), 'linked', { get: () => assert.fail('c.py was unpacked') });
    const [symbol] = graph.symbolsEndingIn('f');
    assert.deepEqual(described(graph.edgesTo(symbol)), ['call b.py 2 1 scope 1']);
  });
});
