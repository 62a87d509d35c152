import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { folderWith, writeFiles } from '../support/folders';
import { commitAll, git, repositoryWith } from '../support/git';
import { withEditor } from './harness';

const MAIN = 'from tax import tax\n\nprint(tax(1))\n\n\ndef _spare():\n    pass\n';
const files = { 'main.py': MAIN, 'tax.py': 'def tax(amount):\n    return amount\n', 'READ ME.md': '# Tax\n' };
const BREAKING = 'def tax(amount, region):\n    return amount\n\n\ndef _unused():\n    pass\n';
const [BROKEN, SPARE] = ['broken-call 3:7-10 1', 'dead-code 6:5-11 2'];

/** `code line:from-to severity` */
const problemsIn = (editor, file) => () =>
  (editor.diagnostics.get(editor.uri(file)) ?? []).map(
    ({ code, range: { start, end }, severity }) =>
      `${code} ${start.line + 1}:${start.character + 1}-${end.character + 1} ${severity}`,
  );

function reviewed(editor) {
  return new Promise((resolve) => editor.connection.onNotification('callscope/editor/reviewStale', resolve));
}

function broken() {
  const root = repositoryWith(files);
  writeFiles(root, { 'tax.py': BREAKING });
  return root;
}

describe('a review among the diagnostics', () => {
  it('follows saves and typing, after the dead code and without repeating it', () =>
    withEditor(repositoryWith(files), {}, async (editor) => {
      const [main, tax] = [problemsIn(editor, 'main.py'), problemsIn(editor, 'tax.py')];
      await reviewed(editor);
      await editor.open('tax.py');
      editor.publications.length = 0;
      await editor.save('tax.py', BREAKING);
      await editor.sees(main, [BROKEN, SPARE]);
      assert.deepEqual(tax(), ['dead-code 5:5-12 2']);
      assert.deepEqual(editor.publications, [editor.uri('tax.py'), editor.uri('main.py')]);

      await editor.open('main.py');
      await editor.type('main.py', `# One.\n${MAIN}`);
      await editor.sees(main, ['broken-call 4:7-10 1', 'dead-code 7:5-11 2']);
      await editor.save('main.py', MAIN.replace('tax(1)', 'tax(1, 2)'));
      await editor.sees(main, [SPARE]);
    }));

  it('follows commits and moves of the branch, which change no file', () =>
    withEditor(broken(), {}, async (editor) => {
      const main = problemsIn(editor, 'main.py');
      await editor.sees(main, [BROKEN, SPARE]);
      git(editor.root, 'switch', '--quiet', '--create', 'topic');
      commitAll(editor.root);
      await editor.sees(main, [SPARE]);
      assert.deepEqual(await editor.request('callscope/editor/branches', {}), ['main']);
      git(editor.root, 'reset', '--soft', 'main');
      await editor.sees(main, [BROKEN, SPARE]);
      git(editor.root, 'switch', '--quiet', '--discard-changes', 'main');
      await editor.sees(main, [SPARE]);
    }));

  it('drops a finding that is marked wrong, and all of them when turned off', () =>
    withEditor(broken(), {}, async (editor) => {
      const main = problemsIn(editor, 'main.py');
      await editor.sees(main, [BROKEN, SPARE]);
      const [{ data }] = editor.diagnostics.get(editor.uri('main.py'));
      await editor.request('callscope/feedback', { id: data.id, verdict: 'wrong' });
      await editor.sees(main, [SPARE]);
      await editor.request('callscope/feedback', { id: data.id, verdict: 'clear' });
      await editor.sees(main, [BROKEN, SPARE]);
      const settings = { callscope: { review: { problems: false } } };
      await editor.notify('workspace/didChangeConfiguration', { settings });
      await editor.sees(main, [SPARE]);
    }));

  it('is silent without a repository, until there is one', () =>
    withEditor(folderWith(files), {}, async (editor) => {
      const said = [];
      for (const method of ['window/showMessage', 'window/logMessage'])
        editor.connection.onNotification(method, (it) => it.type <= 2 && said.push(it.message));
      const main = problemsIn(editor, 'main.py');
      await reviewed(editor);
      await editor.sees(main, [SPARE]);
      assert.deepEqual([said, await editor.request('callscope/editor/branches', {})], [[], []]);
      git(editor.root, 'init');
      commitAll(editor.root);
      await editor.open('tax.py');
      await editor.save('tax.py', BREAKING);
      await editor.sees(main, [BROKEN, SPARE]);
    }));

  it('runs no program that an untrusted repository names', () => {
    const root = broken();
    const trace = path.join(folderWith(), 'ran');
    writeFiles(root, { '.gitattributes': '* filter=own diff=own\n' });
    for (const key of ['core.fsmonitor', 'filter.own.clean', 'diff.own.textconv', 'diff.external'])
      git(root, 'config', key, `touch '${trace}'; true`);
    return withEditor(root, {}, async (editor) => {
      await editor.sees(problemsIn(editor, 'main.py'), [BROKEN, SPARE]);
      await editor.request('callscope/editor/branches', {});
      assert.equal(fs.existsSync(trace), false);
    });
  });

  it('locates a place in a file that is not source, and none outside the folder', () =>
    withEditor(repositoryWith(files), {}, async (editor) => {
      const locate = (file) => editor.request('callscope/editor/locate', { file, line: 1, column: 3 });
      assert.deepEqual(await locate('READ ME.md'), {
        uri: editor.uri('READ ME.md'),
        range: { start: { line: 0, character: 2 }, end: { line: 0, character: 5 } },
      });
      await assert.rejects(locate(`../${path.basename(editor.root)}/READ ME.md`), /is not in the index/);
    }));
});
