import { withSample } from '../support/sample';
import { becomes } from '../support/workbench';

const workspace = (...folders) => JSON.stringify({ folders: folders.map((path) => ({ path })) });

const files = {
  'one/main.py': 'def _spare():\n    pass\n',
  'two/main.py': '\n\ndef _spare():\n    pass\n',
  'empty/notes.txt': '',
  'shop.code-workspace': workspace('empty', 'one', 'two'),
};

describe('a workspace of several folders', () => {
  let editor, deadCode;
  withSample(
    (workbench) => {
      editor = workbench;
      deadCode = editor.view('Dead Code');
    },
    { files, workspaceFile: 'shop.code-workspace' },
  );

  it('tells files of the same name apart', async () => {
    await editor.run('callscope.showDeadCode');
    await becomes(
      () => deadCode.rows(),
      [
        'Certainly dead | 2',
        '  main.py | one',
        '    _spare | line 1',
        '  main.py | two',
        '    _spare | line 3',
      ],
    );
    await deadCode.row('line 3').click();
    await becomes(() => editor.selection(), 'two/main.py:3: _spare');
  });

  it('follows the removal of folders, and says when no source is left', async () => {
    await editor.evaluate((vscode) => vscode.workspace.updateWorkspaceFolders(1, 2));
    await becomes(() => editor.diagnostics(), []);
    await becomes(async () => (await deadCode.message()).split(' in ')[0], 'No source files were found');
  });
});
