import { firstOf, groupBy, memoize } from '../../common/collections';
import { baseName, folderOf } from '../common/paths';
import type { SourceTree } from '../common/tree';
import type { CompilerConfig, ConfigReader } from './config-reader';
import { compilerGlob } from './patterns';

const CONFIG_NAME = /^[tj]sconfig.*\.json$/;

/** Every tsconfig and jsconfig, and which of them governs a file. */
export class Configs {
  private readonly byPath = new Map<string, CompilerConfig>();
  private readonly byFolder: Map<string, CompilerConfig[]>;

  constructor(
    private readonly tree: SourceTree,
    reader: ConfigReader,
  ) {
    const paths = new Set(tree.manifests.filter((path) => CONFIG_NAME.test(baseName(path))));
    // A referenced config may have any name. The loop also visits what it adds.
    for (const path of paths) {
      const config = reader.read(path);
      if (config) this.byPath.set(path, config);
      for (const reference of config?.references ?? []) paths.add(reference);
    }
    this.byFolder = groupBy(this.byPath.values(), (config) => folderOf(config.path));
  }

  get all(): CompilerConfig[] {
    return [...this.byPath.values()];
  }

  /** The nearest config that includes a file. One that none includes is taken to be imported by its neighbours. */
  readonly governing = memoize((file: string): CompilerConfig | undefined => {
    const { folders, forJavaScript, forTypeScript } = this.candidatesIn(folderOf(file));
    const defaults = /\.[cm]?jsx?$/.test(file) ? forJavaScript : forTypeScript;
    const includes = (config: CompilerConfig) => this.matcherOf(config)(file);
    // A `tsconfig.base.json` includes all below it by default, so variants count only after the defaults.
    const variants = () => folders.flatMap((folder) => this.byFolder.get(folder) ?? []);
    const namesFiles = (config: CompilerConfig) => !config.include.includes(folderOf(config.path));
    const [nearest] = defaults;
    return (
      firstOf(defaults, (config) => this.projectsOf(config).find(includes)) ??
      variants().filter(namesFiles).find(includes) ??
      (nearest ? this.standInFor(nearest) : variants().find(includes))
    );
  });

  private readonly candidatesIn = memoize((folder: string) => {
    const folders = this.tree.ancestry(folder);
    const near = folders.filter((step) => this.byFolder.has(step));
    const named = (...names: string[]) =>
      near.flatMap((step) => names.flatMap((name) => this.byPath.get(`${step}/${name}.json`) ?? []));
    return {
      folders: near,
      forJavaScript: named('jsconfig', 'tsconfig'),
      forTypeScript: named('tsconfig', 'jsconfig'),
    };
  });

  /** A config and all that it references, the latter first: a file belongs to the project that builds it. */
  private readonly projectsOf = memoize((config: CompilerConfig): CompilerConfig[] => {
    const reached = new Set([config]);
    for (const { references } of reached) {
      for (const path of references) reached.add(this.byPath.get(path) ?? config);
    }
    return [...[...reached].slice(1), config];
  });

  /** A solution-style config has no options of its own; those beside it do. */
  private standInFor(config: CompilerConfig): CompilerConfig {
    const hasAliases = (other: CompilerConfig) => other.paths.size > 0 || other.baseUrl !== undefined;
    const beside = this.projectsOf(config).filter((other) => folderOf(other.path) === folderOf(config.path));
    return [config, ...beside].find(hasAliases) ?? config;
  }

  private readonly matcherOf = memoize((config: CompilerConfig) => {
    const files = new Set(config.files);
    const include = config.include.map(compilerGlob);
    const exclude = config.exclude.map(compilerGlob);
    return (file: string) =>
      files.has(file) ||
      (include.some((glob) => glob.test(file)) && !exclude.some((glob) => glob.test(file)));
  });
}
