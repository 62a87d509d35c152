import assert from 'node:assert/strict';
import { withDeadUsers } from '../../src/analysis/deletion';
import { applied } from '../../src/workspace/deleting/cuts';
import { deletionOf } from '../../src/workspace/deleting/deletion';
import { indexerOf, symbolIn } from '../support/engine';
import { folderWith } from '../support/folders';

/** The changed files' new texts, or the reason for refusing. */
async function afterDeleting(name, files) {
  const { indexer, update } = indexerOf(folderWith(files));
  const snapshot = await update();
  const going = withDeadUsers(snapshot, [symbolIn(snapshot, name)]);
  if (!going) return 'not certain';
  const deletion = await deletionOf(snapshot, going, (file, text) => indexer.layOut(file.absolutePath, text));
  if ('refused' in deletion) return deletion.refused;
  return Object.fromEntries(
    [...deletion.files].map(([path, { text, edits }]) => [path, applied(text, edits)]),
  );
}

/** What stands between `«` and `»` must go, and `‹text›` must appear. Nothing else may change. */
async function checkDeletion(name, marked) {
  const versions = (change, all) =>
    Object.fromEntries(
      Object.entries(marked).flatMap(([path, text]) =>
        all || text.includes('«') ? [[path, change(text)]] : [],
      ),
    );
  const before = versions((text) => text.replace(/[«»]|‹[^›]*›/g, ''), true);
  assert.deepEqual(
    await afterDeleting(name, before),
    versions((text) => text.replace(/«[^»]*»|[‹›]/g, '')),
  );
}

const APP = { 'package.json': '{"private": true, "main": "main.ts"}' };

describe('deleting dead code', () => {
  it('takes the comment above, the overloads and one gap', () =>
    checkDeletion('gone', {
      ...APP,
      'main.ts': "import { kept } from './a';\nkept();\n",
      'a.ts':
        '// Licence.\n\n«/** Old. */\nexport function gone(a: string): void;\nexport function gone(a: number): void;\n' +
        'export function gone(a: unknown) {\n  return a;\n} // gone\n\n»// Stays.\nexport function kept() {}\n',
    }));

  it('keeps what shares its line or its statement', async () => {
    await checkDeletion('gone', {
      ...APP,
      'main.ts': 'export {};\nconst «gone = () => 1, »kept = () => 2;\nkept();\n',
    });
    await checkDeletion('gone', {
      ...APP,
      'main.ts': 'export {};\nconst kept = () => 2«, gone = () => 1»;\nkept();\n',
    });
    await checkDeletion('gone', {
      ...APP,
      'main.ts': 'export const a = 1; «function gone() {}» console.log(a);\n',
    });
  });

  it('keeps line ends, and counts from after a byte order mark', async () => {
    const files = {
      ...APP,
      'main.ts': '\uFEFFexport const é = "😀";\r\n\r\nconst gone = () => {\r\n  return 1;\r\n};\r\n',
    };
    assert.deepEqual(await afterDeleting('gone', files), { 'main.ts': 'export const é = "😀";\r\n' });
  });

  it('takes it out of imports and re-exports, but leaves a namesake', () =>
    checkDeletion('lib/a.ts#gone', {
      ...APP,
      'main.ts':
        "import { «old, »kept } from './lib';\nimport { other } from './lib/a';\nimport { gone } from './b';\nkept(gone(), other);\n",
      'b.ts': 'export function gone() {}\n',
      'lib/index.ts': "«export { gone as old } from './a';\n»export { kept } from './a';\n",
      'lib/a.ts':
        '«function gone() {}\n»function kept() {}\nexport const other = 1;\nexport { kept«, gone» };\n',
    }));

  it('takes the dead code that calls it, and the imports that only they used', () =>
    checkDeletion('helper', {
      ...APP,
      'main.ts':
        "«import { helper } from './a';\n»import { «readFileSync, »promises as fs } from 'node:fs';\nimport { unused } from 'other';\n«function user() {\n  helper(readFileSync);\n}\n»fs.rm();\n",
      'a.ts': '«export function helper() {}\n»export const a = 1;\n',
    }));

  it('leaves `pass` in a Python block that would be empty', () =>
    checkDeletion('Box._gone', {
      'main.py':
        'from os import «sep, »name\n\n\nclass Box:\n    «@staticmethod\n    def _gone():\n        return sep»‹pass›\n\n\nprint(Box(), name)\n',
    }));

  it('keeps the gap between Python definitions', () =>
    checkDeletion('Box._gone', {
      'main.py':
        'class Box:\n    def __init__(self):\n        pass\n«\n    def _gone(self):\n        pass\n»\n\nprint(Box())\n',
    }));

  it('takes a Go type with its methods, and the import that would not compile', () =>
    checkDeletion('gone', {
      'go.mod': 'module example.test/app\n',
      'main.go':
        'package main\n\nimport (\n\t"fmt"\n«\t"net/http"\n\ty "gopkg.in/yaml.v3"\n»)\n\n«// gone is old.\ntype gone struct{ c http.Client }\n\n»' +
        'func main() { fmt.Println() }\n«\nfunc (gone) load() { y.Marshal(1) }\n»',
    }));

  it('takes Rust attributes, and a name in a use list', () =>
    checkDeletion('gone', {
      'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\n',
      'src/main.rs': 'mod util;\nuse util::{«gone, »kept};\nfn main() { kept() }\n',
      'src/util.rs': 'pub fn kept() {}\n«\n/// Old.\n#[inline]\npub(crate) fn gone() {}\n»',
    }));

  it('takes a C prototype', () =>
    checkDeletion('gone', {
      'main.c':
        '«static int gone(void);\n»int main(void) { return 0; }\n«\nstatic int\ngone(void)\n{\n  return 1;\n}\n»',
    }));

  it('is refused when the file would still name it', async () => {
    const files = {
      'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\n',
      'src/main.rs': 'struct Gone;\nimpl Gone {\n    fn new() {}\n}\nfn main() {}\n',
    };
    assert.equal(await afterDeleting('Gone', files), 'src/main.rs:2 would still name Gone.');
  });

  it('is refused for code that is only likely dead', async () => {
    const files = {
      'pyproject.toml': '[project]\nname = "lib"\n',
      'lib/__init__.py': '__all__ = []\n',
      'lib/a.py': '__all__ = []\ndef maybe(): pass\n',
    };
    assert.equal(await afterDeleting('maybe', files), 'not certain');
  });
});
