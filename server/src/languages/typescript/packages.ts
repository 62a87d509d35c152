import { firstOf, groupBy, memoize } from '../../common/collections';
import type { ProjectHost } from '../../model/language';
import { SAMPLE_FOLDER } from '../common/folder-names';
import { readJson, readText, stringAt, stringsAt, tableAt, type Table } from '../common/manifests';
import { baseName, folderOf, follow, isRelative, isWithin, relativeTo } from '../common/paths';
import type { SourceTree } from '../common/tree';
import { globMatcher } from './patterns';

export interface Package {
  folder: string;
  name: string | undefined;
  json: Table;
}

export interface PackageLink {
  /** Where the name leads. It need not have a package.json. */
  folder: string;
  sure: boolean;
}

interface Workspace {
  lists(relativeFolder: string): boolean;
  /** Whether a plain version range links to a member. pnpm installs the published copy unless told to. */
  linksRanges: boolean;
}

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];

/** Splits `@scope/name/sub` into the package's name and its subpath, `./sub`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: `.${specifier.slice(name.length).replace(/\/$/, '')}` };
}

const versionWanted = ({ json }: Package, name: string): string | undefined =>
  firstOf(DEPENDENCY_FIELDS, (field) => stringAt(json, field, name));

export const dependenciesOf = ({ json }: Package): string[] =>
  DEPENDENCY_FIELDS.flatMap((field) => Object.keys(tableAt(json, field)));

export const isEditorExtension = ({ json }: Package): boolean =>
  stringAt(json, 'engines', 'vscode') !== undefined;

function wantsOtherMajor(range: string | undefined, { json }: Package): boolean {
  const wanted = /^[\^~=]?(\d+)[\w.-]*$/.exec(range ?? '')?.[1];
  const actual = /^\d+/.exec(stringAt(json, 'version') ?? '')?.[0];
  return wanted !== undefined && actual !== undefined && wanted !== actual;
}

/** The `packages` list of a pnpm-workspace.yaml, in block or flow style: not worth a YAML parser. */
function pnpmGlobs(yaml: string): string[] {
  const text = yaml.replace(/(^|[ \t])#.*/gm, '');
  const flow = /^["']?packages["']?:\s*\[([^\]]*)\]/m.exec(text)?.[1];
  const block = /^["']?packages["']?:.*((?:\n(?:[ \t-].*)?)*)/m.exec(text)?.[1];
  const items = flow?.match(/"[^"]*"|'[^']*'|[^\s,]+/g) ?? block?.match(/(?<=^[ \t]*-[ \t]).*/gm) ?? [];
  return items.map((item) => item.trim().replace(/^["']|["']$/g, ''));
}

/** Every package.json, and which of them a package name means, without looking at `node_modules`. */
export class Packages {
  readonly all: readonly Package[];
  private readonly byFolder: Map<string, Package>;
  private readonly byName: Map<string | undefined, Package[]>;
  private readonly workspaces = new Map<string, Workspace>();

  constructor(
    host: ProjectHost,
    private readonly tree: SourceTree,
  ) {
    this.all = tree.manifests
      .filter((path) => baseName(path) === 'package.json')
      .map((path) => {
        const json = readJson(host, path) ?? {};
        return { folder: folderOf(path), name: stringAt(json, 'name'), json };
      });
    this.byFolder = new Map(this.all.map((item) => [item.folder, item]));
    this.byName = groupBy(this.all, (item) => item.name);
    for (const folder of new Set(tree.manifests.map(folderOf))) this.readWorkspace(host, folder);
  }

  at(folder: string): Package | undefined {
    return this.byFolder.get(folder);
  }

  /** The packages around a folder, innermost first. */
  readonly around = memoize((folder: string): readonly Package[] =>
    this.tree.ancestry(folder).flatMap((step) => this.byFolder.get(step) ?? []),
  );

  /** The version range that the nearest package to depend on `name` asks for. */
  declared(folder: string, name: string): string | undefined {
    return firstOf(this.around(folder), (item) => versionWanted(item, name));
  }

  /** Where a package name leads from a folder, unless it is installed from elsewhere. */
  link(folder: string, name: string): PackageLink | undefined {
    const around = this.around(folder);
    const [nearest] = around;
    if (nearest?.name === name && nearest.json.exports) return { folder: nearest.folder, sure: true };

    const dependent = around.find((item) => versionWanted(item, name) !== undefined);
    const range = dependent && versionWanted(dependent, name);
    if (!dependent || range === undefined) return this.linkByName(folder, name, undefined);

    const [, protocol, rest = range] = /^(file|link|portal|workspace):(.*)$/.exec(range) ?? [];
    if (isRelative(rest) || (protocol && protocol !== 'workspace')) {
      const target = follow(dependent.folder, rest);
      return this.tree.hasFolder(target) || this.at(target) ? { folder: target, sure: true } : undefined;
    }
    if (protocol) return this.linkInWorkspace(folder, /^(.+)@/.exec(rest)?.[1] ?? name);
    // An alias, a URL or a repository is never the package next door.
    return /^(?!catalog:).*[:/]/.test(range) ? undefined : this.linkByName(folder, name, range);
  }

  private linkInWorkspace(from: string, name: string): PackageLink | undefined {
    const named = this.byName.get(name) ?? [];
    const members = named.filter((item) => this.sharedWorkspace(from, item) !== undefined);
    const choices = members.length > 0 ? members : named.filter((item) => !this.isSample(from, item));
    return choices[0] && { folder: choices[0].folder, sure: choices.length === 1 };
  }

  private linkByName(from: string, name: string, range: string | undefined): PackageLink | undefined {
    const named = (this.byName.get(name) ?? []).filter(
      (item) =>
        !this.isSample(from, item) &&
        !wantsOtherMajor(range, item) &&
        // A package that depends on its own name wraps or demonstrates another.
        versionWanted(item, name) === undefined,
    );
    const members = named.filter((item) => this.sharedWorkspace(from, item) !== undefined);
    if (members[0]) {
      const linked = range === undefined || this.sharedWorkspace(from, members[0])?.linksRanges === true;
      return { folder: members[0].folder, sure: linked && members.length === 1 };
    }
    const enclosing = named.findLast((item) => isWithin(item.folder, from));
    if (enclosing) return { folder: enclosing.folder, sure: range === undefined };

    // A private package cannot be what a version range installs.
    const others = named.filter((item) => range === undefined || item.json.private !== true);
    const [other] = others;
    if (!other) return undefined;
    const inOtherRoot = this.tree.rootOf(other.folder) !== this.tree.rootOf(from);
    return { folder: other.folder, sure: inOtherRoot && range !== undefined && others.length === 1 };
  }

  /** The workspace around `from` that lists a package. */
  private sharedWorkspace(from: string, item: Package): Workspace | undefined {
    return firstOf(this.tree.ancestry(from), (folder) => {
      const workspace = this.workspaces.get(folder);
      const listed =
        isWithin(folder, item.folder) && workspace?.lists(relativeTo(folder, item.folder) || '.');
      return listed ? workspace : undefined;
    });
  }

  /** Whether a package is a fixture or an example, seen from outside the sample that it is part of. */
  private isSample(from: string, item: Package): boolean {
    if (isWithin(item.folder, from)) return false;
    const samples = this.tree
      .stepsTo(folderOf(item.folder))
      .findLast((step) => SAMPLE_FOLDER.test(baseName(step)));
    if (samples === undefined) return false;
    const inOneWorkspace = (step: string) =>
      isWithin(samples, step) && isWithin(step, item.folder) && this.workspaces.has(step);
    return !this.tree.ancestry(from).some(inOneWorkspace);
  }

  private readWorkspace(host: ProjectHost, folder: string): void {
    const has = (name: string) => host.manifests.has(`${folder}/${name}`);
    const text = (name: string) => readText(host, `${folder}/${name}`) ?? '';
    const json = this.at(folder)?.json;
    const pnpm = has('pnpm-workspace.yaml') ? text('pnpm-workspace.yaml') : undefined;
    const lerna = has('lerna.json') ? tableAt(readJson(host, `${folder}/lerna.json`)) : undefined;
    const globs = [
      ...stringsAt(json, 'workspaces'),
      ...stringsAt(json, 'workspaces', 'packages'),
      ...pnpmGlobs(pnpm ?? ''),
      ...stringsAt(lerna, 'packages'),
    ];
    if (lerna && globs.length === 0) globs.push('packages/*');
    if (globs.length === 0) return;
    const linksRanges =
      pnpm === undefined ||
      /^link-?workspace-?packages\s*[:=]\s*(true|deep)/im.test(`${pnpm}\n${text('.npmrc')}`);
    // To pnpm the top package is always a member.
    this.workspaces.set(folder, { lists: globMatcher(pnpm ? ['.', ...globs] : globs), linksRanges });
  }
}
