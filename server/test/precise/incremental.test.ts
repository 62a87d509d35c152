import assert from 'node:assert/strict';
import fc from 'fast-check';
import { SEED, withWorkspace } from '../faults/support';
import { folderWith, writeFiles } from '../support/folders';
import { dumpOf } from '../support/graph-dump';
import { applyEdit, histories } from '../support/random-edits';

/** Each step starts a fresh server, so the default is a short run. */
const numRuns = Number(process.env.CALLSCOPE_PRECISE_RUNS ?? 5);

/** Only a type checker can tell whose `m` is called, and a third file decides it. */
const DOUBTFUL = {
  'tsconfig.json': '{"compilerOptions": {"lib": ["es5"], "types": []}}',
  'kinds.ts': 'export class P { p = 1; m() {} }\nexport class Q { q = 1; m() {} }',
  'make.ts': "import type { Chosen } from './chosen';\nexport declare function make(): Chosen;",
  'use.ts': "import { make } from './make';\nmake().m();",
};
const choosing = (type) => ({
  'chosen.ts': `import type { P, Q } from './kinds';\nexport type Chosen = '${type}' extends 'P' ? P : Q;`,
});

describe('an incremental index with a language server', () => {
  it('equals a fresh one after any edits, across restarts too', async function () {
    this.timeout(numRuns * 120_000);
    const settled = async (workspace) => {
      await workspace.refresh();
      const snapshot = await workspace.settle({ all: true });
      assert.deepEqual(workspace.doubts(), []);
      return snapshot;
    };
    const choices = fc.array(fc.constantFrom('P', 'Q'), { minLength: 6, maxLength: 6 });
    const property = fc.asyncProperty(
      histories('typescript', 6),
      choices,
      async ({ files, edits }, types) => {
        const root = folderWith({ ...files, ...DOUBTFUL, ...choosing('P') });
        const options = { cacheDir: folderWith(), servers: 'on-demand' };
        const steps = edits.map((edit, at) => ({ edit, type: types[at] }));
        for (const beforeRestart of [steps.slice(0, 3), steps.slice(3)]) {
          await withWorkspace(root, options, async (kept) => {
            await settled(kept);
            for (const { edit, type } of beforeRestart) {
              applyEdit(root, edit);
              writeFiles(root, choosing(type));
              const actual = dumpOf(await settled(kept));
              assert.deepEqual(actual, dumpOf(await withWorkspace(root, { servers: 'on-demand' }, settled)));
              const typed = actual.filter((line) => / from use\.ts .* typed /.test(line));
              assert.deepEqual(
                typed.map((line) => line.split(' ')[1]),
                [`kinds.ts#${type}.m`],
              );
            }
          });
        }
      },
    );
    await fc.assert(property, { seed: SEED, numRuns, endOnFailure: true, includeErrorInReport: true });
  });
});
