/** Small workspaces drawn from a few names, so that random edits keep meeting each other. */
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { writeFiles } from './folders';

const pick = fc.constantFrom;
const template = (parts, ...values) =>
  fc.tuple(...values).map((drawn) => parts.map((part, at) => part + (drawn[at] ?? '')).join(''));

const [fn, type, method, value] = [pick('f', 'g', 'h'), pick('A', 'B', 'C'), pick('m', 'n'), pick('x', 'y')];

const specifier = pick('./a', './b', './c', '../a', './lib', './lib/c', '@/a', 'pkg');
const tsExpression = fc.oneof(
  template`${fn}()`,
  template`${fn}(${fn})`,
  template`${fn}().${method}()`,
  template`new ${type}()`,
  template`new ${type}().${method}()`,
  template`${value}.${method}()`,
  template`${value}.${method}().${method}()`,
  template`ns.${fn}()`,
  template`p()`,
  template`p.${method}()`,
  fn,
);
const tsStatement = fc.oneof(
  template`import { ${fc.oneof(fn, type, value)} } from '${specifier}';`,
  template`import * as ns from '${specifier}';`,
  template`export * from '${specifier}';`,
  template`export { ${fn} as ${fn} } from '${specifier}';`,
  template`${pick('export ', '')}function ${fn}(p${pick('', ': A', ': B')})${pick('', ': A', ': C')} { return ${tsExpression}; }`,
  template`export class ${type} ${fc.oneof(pick(''), template`${pick('extends', 'implements')} ${type}`)} { ${method}(p) { this.${method}(); return ${tsExpression}; } }`,
  template`export interface ${type} { ${method}(): ${type} }`,
  template`export const ${value} = ${fc.oneof(tsExpression, template`{ ${method}() { ${tsExpression}; } }`)};`,
  template`${tsExpression};`,
  pick('', '// a comment', 'function ('),
);

const pyModule = pick('a', 'b', 'pkg', 'pkg.c', '.', '.c', '.a');
const pyExpression = fc.oneof(
  template`${fn}()`,
  template`${fn}(${fn})`,
  template`${fn}().${method}()`,
  template`${type}()`,
  template`${type}().${method}()`,
  template`${value}.${method}()`,
  template`${pick('pkg', 'pkg.c', 'c')}.${fn}()`,
  template`p()`,
  template`p.${method}()`,
);
const pyStatement = fc.oneof(
  template`from ${pyModule} import ${fc.oneof(fn, type, value, pick('*', 'c'))}`,
  template`import ${pick('pkg', 'pkg.c')}`,
  template`def ${fn}(p${pick('', ': A')})${pick('', ' -> B')}: return ${pyExpression}`,
  template`class ${type}(${fc.oneof(pick(''), type, template`${type}, ${type}`)}):\n  def ${method}(self, p=None): self.${method}(); return ${pyExpression}`,
  template`${value} = ${pyExpression}`,
  template`__all__ = ["${fn}", "${type}"]`,
  pyExpression,
);

/** Functions handed about, with every name in sight, so that most edits change where some value goes. */
const callback = fc.oneof(fn, pick('p', 'p', 'x', 'p.slot'), template`${fn}(${fn})`);
const pyFlowing = fc.oneof(
  template`p()`,
  template`p.slot()`,
  template`${callback}(${callback})`,
  template`${fc.oneof(pick('p'), template`${type}()`)}.${method}(${callback})`,
  callback,
);
const pyFlowStatement = template`from a import *\nfrom b import *\nfrom c import *\n${fc.oneof(
  template`${pick('', '', '@h\n')}def ${fn}(p${pick('', ', q=1')}): return ${pyFlowing}`,
  template`class ${type}(${fc.oneof(pick(''), type)}):\n  def ${method}(self, p): self.slot = p; return ${pyFlowing}`,
  template`x = ${callback}`,
  template`x.slot = ${callback}`,
  pyFlowing,
)}`;

const LANGUAGES = {
  'python callbacks': {
    statement: pyFlowStatement,
    path: pick('a.py', 'b.py', 'c.py', 'test_a.py'),
    manifest: fc.tuple(pick('callscope.json'), pick('{}', '{ "tests": ["b.py"] }')),
  },
  typescript: {
    statement: tsStatement,
    path: pick('a.ts', 'b.ts', 'c.ts', 'lib.ts', 'lib/index.ts', 'lib/c.ts', 'lib/a.ts', 'a.test.ts'),
    manifest: fc.oneof(
      fc.tuple(
        pick('package.json'),
        template`{ "name": "pkg", "private": ${pick('true', 'false')}, "exports": "./${pick('a', 'b')}.ts" }`,
      ),
      fc.tuple(
        pick('tsconfig.json'),
        template`{ "compilerOptions": { "paths": { "@/*": ["./${pick('', 'lib/')}*"] } } }`,
      ),
      fc.tuple(
        pick('callscope.json'),
        pick('{ "kind": "application" }', '{ "tests": ["b.ts"] }', '{ "entryPoints": ["f"] }'),
      ),
      fc.tuple(pick('.gitignore'), pick('c.ts', 'lib/')),
    ),
  },
  python: {
    statement: pyStatement,
    path: pick(
      'a.py',
      'b.py',
      'pkg.py',
      'pkg/__init__.py',
      'pkg/c.py',
      'pkg/a.py',
      'src/pkg/c.py',
      'test_a.py',
    ),
    manifest: fc.tuple(
      pick('pyproject.toml'),
      template`[project]\nname = "pkg"\nscripts = { run = "${pick('a', 'pkg')}:${fn}" }`,
    ),
  },
};

/** `{files, edits}`: a first state, and steps for `applyEdit`. */
export function histories(language, maxEdits) {
  const { statement, path: file, manifest } = LANGUAGES[language];
  const text = fc.array(statement, { minLength: 4, maxLength: 10 }).map((lines) => lines.join('\n'));
  const edit = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({ is: pick('insert', 'replace'), file, at: fc.nat(9), text: statement }),
    },
    fc.record({ is: pick('write'), file, text }),
    fc.record({ is: pick('rename'), file, from: fc.oneof(fn, type, method), to: fc.oneof(fn, type, method) }),
    fc.record({ is: pick('move'), file, to: file }),
    fc.record({
      is: pick('delete'),
      file: fc.oneof(
        file,
        manifest.map(([name]) => name),
      ),
    }),
    manifest.map(([name, content]) => ({ is: 'write', file: name, text: content })),
  );
  return fc.record({
    files: fc.dictionary(file, text, { minKeys: 4, maxKeys: 7 }),
    edits: fc.array(edit, { minLength: 1, maxLength: maxEdits, size: 'max' }),
  });
}

export function applyEdit(root, edit) {
  const file = path.join(root, edit.file);
  const before = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined;
  const lines = before?.split('\n') ?? [];
  const changes = {
    write: () => ({ [edit.file]: edit.text }),
    insert: () => ({ [edit.file]: lines.toSpliced(edit.at, 0, edit.text).join('\n') }),
    replace: () => ({ [edit.file]: lines.toSpliced(edit.at, 1, edit.text).join('\n') }),
    rename: () => ({
      [edit.file]: before?.replaceAll(new RegExp(`\\b${edit.from}\\b`, 'g'), edit.to) ?? null,
    }),
    move: () => ({ [edit.file]: null, [edit.to]: before ?? null }),
    delete: () => ({ [edit.file]: null }),
  };
  writeFiles(root, changes[edit.is]());
}
