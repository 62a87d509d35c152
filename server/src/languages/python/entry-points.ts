import type { EntryPoint, ProjectHost } from '../../model/language';
import { readText } from '../common/manifests';
import { baseName, folderOf } from '../common/paths';
import { distinctEntryPoints } from '../common/targets';
import type { SourceTree } from '../common/tree';
import { stringLiterals, type DeclaredEntry } from './declarations';
import { isInitFile } from './modules';
import type { Projects } from './projects';
import type { Resolver } from './resolver';
import type { Roles } from './roles';

interface Context {
  host: ProjectHost;
  tree: SourceTree;
  projects: Projects;
  resolver: Resolver;
  roles: Roles;
}

/** Files whose top-level definitions a tool looks up by name. */
interface ToolFile {
  reason: string;
  /** The definitions that it loads. */
  names: RegExp;
  /** What the text must hold, where the file's name is too common to tell. */
  sign?: RegExp;
}

const PUBLIC = /^[^_]/;

const TOOL_FILES: ReadonlyMap<string, ToolFile> = new Map([
  [
    'conf.py',
    {
      reason: 'a hook of the Sphinx configuration',
      names: /^(setup|linkcode_resolve)$/,
      sign: /sphinx|^(extensions|project|html_theme|master_doc|root_doc)\s*=/im,
    },
  ],
  ['noxfile.py', { reason: 'a session of the noxfile', names: PUBLIC }],
  ['fabfile.py', { reason: 'a Fabric task', names: PUBLIC }],
  ['dodo.py', { reason: 'a doit task', names: /^task_/ }],
  ['hatch_build.py', { reason: 'a Hatch build hook', names: PUBLIC }],
  ['gunicorn.conf.py', { reason: 'a Gunicorn hook', names: PUBLIC }],
]);

const GROUP_LABELS = new Map([
  ['console_scripts', 'the console script'],
  ['gui_scripts', 'the GUI script'],
  ['pytest11', 'the pytest plugin'],
]);

export function findEntryPoints(context: Context): EntryPoint[] {
  const { tree, projects } = context;
  return distinctEntryPoints([
    ...projects.all.flatMap(({ entries }) => entries.flatMap((entry) => declared(context, entry))),
    ...tree.files.flatMap((file) => [...loadedByTool(context, file), ...publicInterface(context, file)]),
  ]);
}

function declared(context: Context, entry: DeclaredEntry & { manifest: string }): EntryPoint[] {
  const { group, name, target, manifest } = entry;
  const label = GROUP_LABELS.get(group) ?? `the ${group} entry point`;
  const reason = `${label} "${name}" of ${context.tree.label(manifest)}`;
  const [module = '', attribute] = target.replace(/\[.*|\s/g, '').split(':');
  const found = context.resolver.resolve(manifest, module);
  if (found.is !== 'file') return [];
  return attribute ? [{ file: found.path, name: attribute, reason }] : plugin(context, found.path, reason);
}

/** A whole module given to a host, which may look up any public name in it. */
function plugin({ host }: Context, file: string, reason: string): EntryPoint[] {
  return [{ file, reason }, ...definitions(file, readText(host, file) ?? '', { reason, names: PUBLIC })];
}

function definitions(file: string, text: string, { reason, names }: ToolFile): EntryPoint[] {
  return [...text.matchAll(/^(?:(?:async +)?def|class) +([\p{ID_Continue}]+)/gmu)]
    .map(([, name = '']) => ({ file, name, reason }))
    .filter(({ name }) => names.test(name));
}

function loadedByTool(context: Context, file: string): EntryPoint[] {
  const tool = TOOL_FILES.get(baseName(file));
  if (!tool && baseName(file) !== 'conftest.py') return [];
  const text = readText(context.host, file) ?? '';
  if (tool) return (tool.sign?.test(text) ?? true) ? definitions(file, text, tool) : [];

  const listed = /^pytest_plugins\b[^=\n]*=\s*([[(][^\])]*|.*)/m.exec(text)?.[1] ?? '';
  return stringLiterals(listed).flatMap((module) => {
    const found = context.resolver.resolve(file, module);
    const reason = `a pytest plugin of ${context.tree.label(file)}`;
    return found.is === 'file' ? plugin(context, found.path, reason) : [];
  });
}

function publicInterface({ projects, roles }: Context, file: string): EntryPoint[] {
  const folder = folderOf(file);
  const isPackage = isInitFile(file);
  if (!isPackage && !projects.around(folder)[0]?.sourceRoots.includes(folder)) return [];
  const role = roles.of(file);
  if (role.kind !== 'library' || role.privateModule) return [];
  return [
    { file, isApi: true, reason: `declared public by a library's ${isPackage ? 'package' : 'module'}` },
  ];
}
