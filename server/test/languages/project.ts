import assert from 'node:assert/strict';
import path from 'node:path';
import { languages } from '../../src/languages';

/**
 * Opens a project over `{path: text or JSON}` held in memory; `sources` lists more files, all empty.
 * Targets read as `path`, `path?` when unsure, `path/` for a folder, `outside` or `missing`.
 */
export function openInMemory(id, files, sources = '', { base = '/home/tests/repo', roots = [''] } = {}) {
  const language = languages.find((item) => item.id === id);
  const absolute = (name) => (name ? `${base}/${name}` : base);
  const relative = (file) => file.slice(base.length + 1);
  const texts = new Map([
    ...words(sources).map((name) => [absolute(name), '']),
    ...Object.entries(files).map(([name, text]) => [
      absolute(name),
      typeof text === 'string' ? text : JSON.stringify(text),
    ]),
  ]);
  const problems = [];
  const open = (order) => {
    const found = order([...texts.keys()].filter((file) => !file.includes('/node_modules/')));
    return language.openProject({
      roots: roots.map(absolute),
      sources: new Set(found.filter((file) => path.posix.extname(file) in language.extensions)),
      manifests: new Set(found.filter((file) => language.isManifest(path.posix.basename(file)))),
      readText: (file) => texts.get(file),
      reportProblem: (file, message) => problems.push(`${relative(file)}: ${message}`),
    });
  };
  const project = open((found) => found);
  const show = (target) => {
    if (!target?.path) return target?.is;
    return (
      relative(target.path) +
      (target.is === 'folder' ? (target.sure === false ? '/?' : '/') : target.sure ? '' : '?')
    );
  };

  return {
    problems: [...problems],
    submodule: (from, name) => show(project.submodule(absolute(from), name)),
    entries: () =>
      project
        .entryPoints()
        .map(({ file, name }) => relative(file) + (name ? `#${name}` : ''))
        .sort(),
    reasonFor: (name) => project.entryPoints().find(({ file }) => file === absolute(name))?.reason,
    /** Also asks a second project, whose files and questions come in the opposite order. */
    resolves(from, expected, style = 'import') {
      const specifiers = Object.keys(expected);
      const answers = (asked, list) =>
        Object.fromEntries(list.map((item) => [item, show(asked.resolve(absolute(from), item, style))]));
      assert.deepEqual(answers(project, specifiers), expected);
      assert.deepEqual(
        answers(
          open((found) => found.reverse()),
          specifiers.reverse(),
        ),
        expected,
      );
    },
    /** Every file for which a field of its role has a value. */
    having: (field, value = true) =>
      [...texts.keys()]
        .filter((file) => path.posix.extname(file) in language.extensions)
        .filter((file) => project.roleOf(file)[field] === value)
        .map(relative)
        .sort(),
  };
}

export const words = (text) => text.split(/\s+/).filter(Boolean).sort();

/** Asserts that a role's field holds for the files in `yes`, and for none in `no`. */
export function assertSplit(id, field, yes, no, files = {}) {
  assert.deepEqual(openInMemory(id, files, `${yes} ${no}`).having(field), words(yes));
}
