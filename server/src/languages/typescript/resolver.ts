import { isBuiltin } from 'node:module';
import { firstOf, memoize } from '../../common/collections';
import type { ImportStyle, ModuleTarget, ProjectHost } from '../../model/language';
import { tableAt } from '../common/manifests';
import { baseName, folderOf, follow, isAbsolute, isRelative, isWithin } from '../common/paths';
import { fileTarget, MISSING, OUTSIDE, sureIf, type FileTarget } from '../common/targets';
import type { SourceTree } from '../common/tree';
import { chooseBranch, type Loader } from './conditions';
import type { CompilerConfig } from './config-reader';
import type { Configs } from './configs';
import type { Configured } from './configured';
import { findFile, findFileOrIndex, hasSourceExtension, isAsset, withoutExtension } from './files';
import type { Locator } from './locator';
import { branchesFor, exportMap } from './package-maps';
import { splitSpecifier, type PackageLink, type Packages } from './packages';
import { bestKey, fillStar } from './patterns';

/** All that the meaning of a bare specifier depends on. */
interface Importer extends Loader {
  /** The folder of its package, or its root. */
  home: string;
  config: CompilerConfig | undefined;
}

const SCHEME = /^[a-z][\w+.-]+:/i;
const ALIAS_PREFIX = /^(@@?|~~?|\$lib|\$)(\/|$)|^[~/]/;
/** What SvelteKit and React Router write beside each route, for the compiler alone. */
const GENERATED_TYPES = /(^|\/)(\$types(\.js)?$|\+types\/)/;
const ALIASED_FOLDERS = [
  'src',
  '.',
  'app',
  'app/javascript',
  'resources/js',
  'assets/js',
  'client',
  'frontend',
];
const PLATFORM_SUFFIXES = ['.native', '.ios', '.android', '.web'];

export class Resolver {
  constructor(
    private readonly host: ProjectHost,
    private readonly tree: SourceTree,
    private readonly packages: Packages,
    private readonly configs: Configs,
    private readonly locator: Locator,
    private readonly configured: Configured,
  ) {}

  resolve(fromFile: string, specifier: string, style: ImportStyle): ModuleTarget {
    if (style === 'url') return this.url(fromFile, specifier);
    // The file's text, not its exports.
    if (specifier.endsWith('?raw') || GENERATED_TYPES.test(specifier)) return OUTSIDE;
    const { config, relative, bare } = this.lookupsOf(fromFile);
    if (isRelative(specifier)) return relative(config)(specifier);
    return bare(config)(style === 'require' || /\.c[jt]s$/.test(fromFile))(specifier);
  }

  // Answers are shared: relative ones by the files of a folder, bare ones by those of a package.
  private readonly lookupsOf = memoize((file: string) => {
    const folder = folderOf(file);
    const home = this.packages.around(folder)[0]?.folder ?? this.tree.rootOf(folder) ?? folder;
    return {
      config: this.configs.governing(file),
      relative: this.relativeIn(folder),
      bare: this.bareIn(home),
    };
  });

  private readonly relativeIn = memoize((folder: string) =>
    memoize((config: CompilerConfig | undefined) =>
      memoize((specifier: string) => this.relative(folder, config, withoutQuery(specifier))),
    ),
  );

  private readonly bareIn = memoize((home: string) =>
    memoize((config: CompilerConfig | undefined) =>
      memoize((requires: boolean) => {
        const importer = { home, config, requires, customConditions: config?.customConditions ?? [] };
        return memoize((specifier: string) => this.bare(importer, withoutQuery(specifier)));
      }),
    ),
  );

  private url(fromFile: string, specifier: string): ModuleTarget {
    const written = withoutQuery(specifier);
    if (SCHEME.test(written) || isAbsolute(written) || /(^|\/)\.{0,2}$/.test(written)) return OUTSIDE;
    const path = follow(folderOf(fromFile), written);
    // A URL as often names a folder or data, so it never means a folder's index.
    if (!hasSourceExtension(path)) return fileTarget(findFile(this.tree.sources, path)) ?? OUTSIDE;
    return this.locator.imported(path) ?? this.absent(path);
  }

  private relative(folder: string, config: CompilerConfig | undefined, specifier: string): ModuleTarget {
    const path = follow(folder, specifier);
    const namesFolder = /(^|\/)\.{0,2}$/.test(specifier);
    const locate = (place: string) => (namesFolder ? this.locator.folder(place) : this.file(place, config));
    return locate(path) ?? firstOf(mergedPlaces(path, config?.rootDirs ?? []), locate) ?? this.absent(path);
  }

  private file(path: string, config: CompilerConfig | undefined): FileTarget | undefined {
    const variant = (suffix: string) =>
      fileTarget(
        findFile(this.tree.sources, withoutExtension(path) + suffix) ??
          findFile(this.tree.sources, `${path}/index${suffix}`),
      );
    return (
      firstOf(config?.moduleSuffixes ?? [], variant) ??
      this.locator.imported(path) ??
      sureIf(false, firstOf(PLATFORM_SUFFIXES, variant))
    );
  }

  /** Why no source file is at a path. */
  private absent(path: string): ModuleTarget {
    if (isAsset(path) || isInstalled(path) || this.tree.rootOf(path) === undefined) return OUTSIDE;
    if (hasSourceExtension(path)) return MISSING;
    const data = [`${path}.json`, `${path}/index.json`, ...(baseName(path).includes('.') ? [path] : [])];
    return data.some((file) => this.host.readText(file) !== undefined) ? OUTSIDE : MISSING;
  }

  private bare(importer: Importer, specifier: string): ModuleTarget {
    const { home, config } = importer;
    const alias = config && bestKey([...config.paths.keys()], specifier);
    const places = (alias ? (config.paths.get(alias.key) ?? []) : []).map((place) =>
      follow(home, fillStar(place, alias?.star ?? '')),
    );
    const isNamedAlias = alias !== undefined && !alias.key.startsWith('*');
    if (!alias && config?.baseUrl !== undefined) places.push(follow(config.baseUrl, specifier));
    const aliased = firstOf(places, (place) => this.file(place, config));
    // A bundler lets `src/events.ts` hide the built-in module; Node does not.
    if (aliased) return sureIf(isNamedAlias || !isBuiltin(specifier), aliased);

    if (SCHEME.test(specifier) || specifier === '') return OUTSIDE;
    if (specifier.startsWith('#')) return this.subpathImport(importer, specifier);
    const linked = this.byPackageName(importer, specifier);
    if (linked) return linked;
    const isDeclared = this.packages.declared(home, splitSpecifier(specifier).name) !== undefined;
    if (isDeclared || isBuiltin(specifier) || isAsset(specifier)) return OUTSIDE;
    const bundled = this.configured.aliased(home, specifier);
    if (bundled !== undefined) return { is: 'file', path: bundled, sure: false };
    if (isNamedAlias) return places.some((place) => this.absent(place) === OUTSIDE) ? OUTSIDE : MISSING;
    return this.undeclaredAlias(home, specifier);
  }

  private byPackageName(importer: Importer, specifier: string): ModuleTarget | undefined {
    const { name, subpath } = splitSpecifier(specifier);
    const link = isBuiltin(specifier) ? undefined : this.packages.link(importer.home, name);
    if (!link) return undefined;
    const found = sureIf(link.sure, this.inPackage(importer, link, subpath));
    return found ?? (link.sure && !isAsset(specifier) ? MISSING : OUTSIDE);
  }

  private inPackage(importer: Importer, { folder }: PackageLink, subpath: string): ModuleTarget | undefined {
    const map = exportMap(this.packages.at(folder)?.json.exports);
    if (!map) {
      if (subpath === '.') return this.locator.folder(folder);
      const path = follow(folder, subpath);
      return this.locator.published(path) ?? this.locator.folder(path) ?? this.locator.guess(folder, subpath);
    }
    const branches = branchesFor(map, subpath);
    if (!branches.some(({ target }) => target !== null)) return undefined;
    const chosen = chooseBranch(branches, importer, (target) => this.mapTarget(folder, target));
    return chosen ?? this.locator.guess(folder, subpath);
  }

  private subpathImport(importer: Importer, specifier: string): ModuleTarget {
    const { home } = importer;
    const branches = branchesFor(tableAt(this.packages.at(home)?.json, 'imports'), specifier);
    const chosen = chooseBranch(branches, importer, (target) =>
      isRelative(target) ? this.mapTarget(home, target) : (this.byPackageName(importer, target) ?? OUTSIDE),
    );
    if (chosen ?? isAsset(specifier)) return chosen ?? OUTSIDE;
    const aliased = fileTarget(this.configured.aliased(home, specifier), false);
    // Nuxt and its modules have many such names of their own.
    const absent = this.packages.declared(home, 'nuxt') === undefined ? MISSING : OUTSIDE;
    return aliased ?? this.guessAlias(home, specifier.slice(1)) ?? absent;
  }

  private mapTarget(folder: string, target: string): ModuleTarget | undefined {
    return isAsset(target) ? OUTSIDE : this.locator.published(follow(folder, target));
  }

  /** A bundler's configuration is a program, and may compute its aliases. */
  private undeclaredAlias(home: string, specifier: string): ModuleTarget {
    const prefix = ALIAS_PREFIX.exec(specifier);
    if (!prefix) {
      const hasFolder = specifier.includes('/') && !specifier.startsWith('$');
      return (hasFolder ? this.guessAlias(home, specifier.replace(/^@/, '')) : undefined) ?? OUTSIDE;
    }
    const rest = specifier.slice(prefix[0].length);
    if (prefix[1] !== '$lib') return this.guessAlias(home, rest) ?? MISSING;
    const isSvelteKit = this.packages.declared(home, '@sveltejs/kit') !== undefined;
    return sureIf(isSvelteKit, this.locator.imported(follow(home, `src/lib/${rest}`))) ?? MISSING;
  }

  private guessAlias(home: string, rest: string): FileTarget | undefined {
    const inBase = (base: string) => findFileOrIndex(this.tree.sources, follow(home, `${base}/${rest}`));
    return fileTarget(firstOf(ALIASED_FOLDERS, inBase), false);
  }
}

/** Drops a bundler's `?worker`, and a fragment. A leading `#` is a subpath import. */
const withoutQuery = (specifier: string): string => specifier.replace(/\?.*$|(?<=\.\w+)#[^/]*$/, '');

const isInstalled = (path: string): boolean => path.includes('/node_modules/');

/** The same path in the other folders that `rootDirs` merges with its own. */
function mergedPlaces(path: string, rootDirs: readonly string[]): string[] {
  const [own] = rootDirs.filter((folder) => isWithin(folder, path)).sort((a, b) => b.length - a.length);
  if (own === undefined) return [];
  return rootDirs.filter((folder) => folder !== own).map((folder) => folder + path.slice(own.length));
}
