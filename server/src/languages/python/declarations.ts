import { listAt, stringAt, stringsAt, tableAt, valueAt, type Table } from '../common/manifests';
import { linesOf, type Ini } from './ini';

export interface DeclaredEntry {
  group: string;
  name: string;
  /** `module` or `module:attribute`. */
  target: string;
}

/** What one manifest says. Paths are as written. */
export interface Declarations {
  name?: string | undefined;
  /** It says how to build a distribution. */
  builds?: boolean;
  /** It says that nothing is published. */
  unpublished?: boolean;
  sourceRoots?: string[];
  /** A package's name and its folder. The empty name stands for a source root. */
  packageFolders?: [string, string][];
  requirements?: string[];
  entries?: DeclaredEntry[];
}

const isPrivate = (classifier: string) => classifier.startsWith('Private ::');
const parentOf = (written: string) => written.replace(/\/?[^/]+\/?$/, '') || '.';
const wordsOf = (values: string[]) => values.flatMap((value) => value.split(/\s+/));

function pairsOf(table: Table): [string, string][] {
  return Object.entries(table).flatMap(([key, value]) => (typeof value === 'string' ? [[key, value]] : []));
}

function entriesOf(group: string, table: Table): DeclaredEntry[] {
  return Object.entries(table).flatMap(([name, value]) => {
    const target = stringAt(value) ?? stringAt(value, 'callable') ?? stringAt(value, 'reference');
    return target === undefined ? [] : [{ group, name, target }];
  });
}

const groupsOf = (groups: Table) =>
  Object.keys(groups).flatMap((group) => entriesOf(group, tableAt(groups, group)));

/** The two sides of each `key = value` line. */
function assignments(lines: string[]): [string, string][] {
  return lines.flatMap((line) => {
    const at = line.indexOf('=');
    return at < 0 ? [] : [[line.slice(0, at).trim(), line.slice(at + 1).trim()]];
  });
}

export function fromPyproject(toml: Table): Declarations {
  const [project, tool] = [tableAt(toml, 'project'), tableAt(toml, 'tool')];
  const poetry = tableAt(tool, 'poetry');
  const hatch = [tableAt(tool, 'hatch', 'build'), tableAt(tool, 'hatch', 'build', 'targets', 'wheel')];
  const requirementLists = [
    ...Object.values(tableAt(project, 'optional-dependencies')),
    ...Object.values(tableAt(toml, 'dependency-groups')),
    project.dependencies,
  ];
  return {
    name:
      stringAt(project, 'name') ?? stringAt(poetry, 'name') ?? stringAt(tool, 'flit', 'metadata', 'module'),
    builds: 'build-system' in toml,
    unpublished:
      poetry['package-mode'] === false ||
      valueAt(tool, 'uv', 'package') === false ||
      valueAt(tool, 'pdm', 'distribution') === false ||
      [project, poetry].some((table) => stringsAt(table, 'classifiers').some(isPrivate)),
    sourceRoots: [
      ...stringsAt(tool, 'setuptools', 'packages', 'find', 'where'),
      ...listAt(poetry, 'packages').flatMap((item) => stringsAt(item, 'from')),
      ...hatch.flatMap((build) => [
        ...stringsAt(build, 'packages').map(parentOf),
        ...stringsAt(build, 'sources'),
        ...pairsOf(tableAt(build, 'sources')).flatMap(([from, to]) => (to === '' ? [from] : [])),
      ]),
      ...stringsAt(tool, 'pdm', 'build', 'package-dir'),
      ...stringsAt(tool, 'uv', 'build-backend', 'module-root'),
      ...stringsAt(tool, 'maturin', 'python-source'),
      ...stringsAt(tool, 'pyright', 'extraPaths'),
      ...wordsOf(stringsAt(tool, 'pytest', 'ini_options', 'pythonpath')),
      ...stringsAt(tool, 'pytest', 'pythonpath'),
    ],
    packageFolders: pairsOf(tableAt(tool, 'setuptools', 'package-dir')),
    requirements: [
      ...requirementLists.flatMap((list) => stringsAt(list)),
      ...[poetry, ...Object.values(tableAt(poetry, 'group'))].flatMap((group) =>
        Object.keys(tableAt(group, 'dependencies')),
      ),
    ],
    entries: [
      ...entriesOf('console_scripts', tableAt(project, 'scripts')),
      ...entriesOf('gui_scripts', tableAt(project, 'gui-scripts')),
      ...groupsOf(tableAt(project, 'entry-points')),
      ...entriesOf('console_scripts', tableAt(poetry, 'scripts')),
      ...groupsOf(tableAt(poetry, 'plugins')),
      ...entriesOf('console_scripts', tableAt(tool, 'flit', 'scripts')),
    ],
  };
}

const iniEntries = (group: string, lines: string[]): DeclaredEntry[] =>
  assignments(lines).map(([name, target]) => ({ group, name, target }));

/** setup.cfg, tox.ini or pytest.ini. */
export function fromIni(ini: Ini): Declarations {
  const pytest = ini.pytest ?? ini['tool:pytest'];
  return {
    name: ini.metadata?.name,
    builds: ini.metadata?.name !== undefined,
    unpublished: linesOf(ini.metadata?.classifiers).some(isPrivate),
    sourceRoots: [...linesOf(ini['options.packages.find']?.where), ...wordsOf(linesOf(pytest?.pythonpath))],
    packageFolders: assignments(linesOf(ini.options?.package_dir)),
    requirements: linesOf(ini.options?.install_requires),
    entries: Object.entries(ini['options.entry_points'] ?? {}).flatMap(([group, value]) =>
      iniEntries(group, linesOf(value)),
    ),
  };
}

export const stringLiterals = (code: string): string[] =>
  [...code.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g)].map((match) => match[1] ?? match[2] ?? '');

// A group's name as a key, a keyword or an INI header, or else one `name = module:attribute`.
const ENTRY_SYNTAX =
  /["']([\w.-]+)["']\s*:\s*[[("']|\b(\w+_scripts)\s*=|^[ \t]*\[([\w.-]+)\]|(?<=["']|^)[ \t]*([\w.-]+)[ \t]*=[ \t]*([\w.]+(?:[ \t]*:[ \t]*[\w.]+)?)(?=[ \t]*(?:["'[]|$))/gm;

function setupEntries(code: string): DeclaredEntry[] {
  const start = code.search(/entry_points/i);
  const entries: DeclaredEntry[] = [];
  let group: string | undefined;
  let inIniText = false;
  for (const match of start < 0 ? [] : code.slice(start).matchAll(ENTRY_SYNTAX)) {
    const [, key, keyword, header, name, target] = match;
    group = key ?? keyword ?? header ?? group;
    if (name === undefined) inIniText = header !== undefined;
    // Unquoted and outside INI text, it is another argument of `setup`.
    const isQuoted = /["']/.test(match.input[match.index - 1] ?? '');
    if (group && name && target && (isQuoted || inIniText)) entries.push({ group, name, target });
  }
  return entries;
}

/** Reads the literals of a setup.py. It is a program, and is never run. */
export function fromSetupScript(text: string): Declarations {
  const code = text.replace(/^[ \t]*#.*/gm, '');
  const capture = (pattern: RegExp) => pattern.exec(code)?.[1];
  const folders = capture(/package_dir\s*=\s*\{([^}]*)\}/) ?? '';
  const root = capture(/find_(?:namespace_)?packages\(\s*(?:where\s*=\s*)?["']([^"']+)["']/);
  return {
    name: capture(/\bname\s*=\s*["']([^"']+)["']/),
    builds: true,
    unpublished: /["']Private ::/.test(code),
    sourceRoots: root === undefined ? [] : [root],
    packageFolders: [...folders.matchAll(/["']([\w.]*)["']\s*:\s*["']([^"']*)["']/g)].map(
      ([, name = '', folder = '']) => [name, folder],
    ),
    requirements: stringLiterals(capture(/install_requires\s*=\s*\[((?:[^[\]]|\[[^[\]]*\])*)\]/) ?? ''),
    entries: setupEntries(code),
  };
}
