/** Gives a file its place in the project: where its imports lead, its role, and what manifests say of it. */
import { isDeepStrictEqual } from 'node:util';
import { familyOf, type EntryPoint, type Language, type ModuleTarget } from '../../model/language';
import type { LinkedFile } from '../../model/linked';
import type { Listing } from '../../model/listing';
import type { FileRecord } from '../../model/records';
import type { Root } from '../../model/settings';
import { pathBelow } from '../paths';
import type { Projects } from './projects';
import { dialectOf, type Source } from './sources';

const NONE = new Int32Array(0);

export const UNLINKED: LinkedFile = {
  symbols: [],
  names: '',
  sites: NONE,
  targets: NONE,
  overrides: NONE,
  flows: NONE,
  reads: NONE,
  shapes: [],
  overloads: [],
  offers: [],
  publishes: 'nothing',
  entries: [],
  reflections: [],
  structure: 0,
};

export function workspacePathOf(
  { roots }: Pick<Listing, 'roots'>,
  root: Root,
  file: string,
): { path: string; relativePath: string } {
  const relativePath = pathBelow(root.path, file) ?? file;
  return { path: roots.length > 1 ? `${root.label}/${relativePath}` : relativePath, relativePath };
}

/** With a closing slash. The top of a lone root is `./`. */
function folderPathOf(listing: Listing, folder: string): string | undefined {
  const holders = listing.roots.filter(({ path }) => pathBelow(path, folder) !== undefined);
  const root = holders.sort((a, b) => b.path.length - a.path.length)[0];
  return root && `${workspacePathOf(listing, root, folder).path.replace(/\/$/, '') || '.'}/`;
}

/** A record of new content. It keeps the place that the file had, and has no links yet. */
export function recordOf(
  listing: Listing,
  absolutePath: string,
  root: Root,
  language: Language,
  source: Source,
  before: FileRecord | undefined,
): FileRecord {
  const { stamp, hash, factsKey, summary, skipped, notSource } = source;
  const { surface, ambient, errorLines } = summary;
  return {
    file: {
      ...workspacePathOf(listing, root, absolutePath),
      absolutePath,
      root,
      languageId: language.id,
      family: familyOf(language),
      role: before?.file.role ?? { test: false, generated: false, kind: 'library', privateModule: false },
      entry: before?.file.entry,
      imports: [],
      linked: UNLINKED,
      ...{ hash, surface, ambient, errorLines, skipped, notSource },
    },
    stamp,
    factsKey,
    specifiers: summary.imports,
    shares: summary.shares,
    resolved: [],
    generatedHeader: summary.generated,
    namedEntries: before?.namedEntries ?? [],
  };
}

export function sameTarget(a: ModuleTarget | undefined, b: ModuleTarget | undefined): boolean {
  if (a?.is === 'file' && b?.is === 'file') return a.path === b.path && a.sure === b.sure;
  return a?.is === 'folder' && b?.is === 'folder' ? a.path === b.path && a.sure === b.sure : a?.is === b?.is;
}

export const sameTargets = (a: readonly ModuleTarget[], b: readonly ModuleTarget[]): boolean =>
  a.length === b.length && a.every((it, at) => sameTarget(it, b[at]));

interface Placing {
  languages: readonly Language[];
  /** Equal to the listing's, and identical to the earlier records' where they have not changed. */
  roots: readonly Root[];
  listing: Listing;
  projects: Projects;
  /** By file. Undefined when the manifests' entry points are as they were. */
  entries: ReadonlyMap<string, EntryPoint[]> | undefined;
}

/** The same record when nothing about its place has changed. */
export function place(
  record: FileRecord,
  { languages, roots, listing, projects, entries }: Placing,
): FileRecord {
  const { file, specifiers } = record;
  const { absolutePath } = file;
  const { language } = dialectOf(languages, absolutePath, listing.sources.get(absolutePath));
  const root = roots.find(({ path }) => path === file.root.path) ?? file.root;
  const project = projects.of(language);
  const resolved = specifiers.map(([specifier, style]) => project.resolve(absolutePath, specifier, style));
  const role = projects.roleOf(language, absolutePath, root, file.relativePath, record.generatedHeader);
  const own = entries && (entries.get(absolutePath) ?? []);
  const entry = own ? own.find(({ name }) => name === undefined)?.reason : file.entry;
  const namedEntries =
    own?.flatMap(({ name, reason }): [string, string][] => (name ? [[name, reason]] : [])) ??
    record.namedEntries;

  const sameRole = isDeepStrictEqual(role, file.role);
  const sameImports = sameTargets(resolved, record.resolved);
  const sameEntries = entry === file.entry && String(namedEntries) === String(record.namedEntries);
  if (sameRole && sameImports && sameEntries && root === file.root) return record;
  const imports = resolved.flatMap((target) => {
    if (target.is === 'folder') return folderPathOf(listing, target.path) ?? [];
    const listed = target.is === 'file' ? listing.sources.get(target.path) : undefined;
    return listed && target.is === 'file' ? [workspacePathOf(listing, listed.root, target.path).path] : [];
  });
  return {
    ...record,
    file: { ...file, root, role: sameRole ? file.role : role, entry, imports: [...new Set(imports)] },
    resolved,
    namedEntries,
  };
}
