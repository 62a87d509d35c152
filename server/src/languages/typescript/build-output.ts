import { firstOf, groupBy, unique } from '../../common/collections';
import { baseName, folderOf, isWithin, relativeTo } from '../common/paths';
import { fileTarget, type FileTarget } from '../common/targets';
import type { SourceTree } from '../common/tree';
import type { CompilerConfig } from './config-reader';
import { findFileOrIndex, isDeclaration, withoutExtension } from './files';
import type { Packages } from './packages';

const FORMAT = 'es|esm\\d*|es\\d+|esnext|cjs|mjs|commonjs|umd|module|types|typings|dts';
const OUTPUT_FOLDER = new RegExp(`^(\\.?(dist|lib|build|out|output)([-_.].+)?|${FORMAT})$`);
const FORMAT_FOLDER = new RegExp(`^(${FORMAT}|node|browser|main|src|lib)$`);
const FORMAT_SUFFIX = new RegExp(`(\\.(${FORMAT}|min|modern|prod|production|development))+$`);
const SOURCE_FOLDERS = ['src', 'source', 'lib'];

/** Leads from what a build writes back to the source that it was made from. */
export class BuildOutput {
  private readonly byOutDir: Map<string, { config: CompilerConfig }[]>;

  constructor(
    private readonly tree: SourceTree,
    private readonly packages: Packages,
    configs: readonly CompilerConfig[],
  ) {
    const builds = configs.flatMap((config) => config.outDirs.map((outDir) => ({ outDir, config })));
    this.byOutDir = groupBy(builds, ({ outDir }) => outDir);
  }

  /** The source, by a config's `outDir`. */
  compiledFrom(path: string): FileTarget | undefined {
    return this.firstSource(this.compiledStems(path));
  }

  /** The source, by the usual folder names. */
  usuallyFrom(path: string): FileTarget | undefined {
    return this.firstSource(this.usualStems(path));
  }

  /** Where the source may be, without an extension, likeliest first. The path may hold a `*`. */
  sourceStems(path: string): string[] {
    return [...this.compiledStems(path), ...this.usualStems(path)];
  }

  private firstSource(stems: string[]): FileTarget | undefined {
    return firstOf(stems, (stem) => {
      const file = findFileOrIndex(this.tree.sources, stem);
      return file !== undefined && !isDeclaration(file) ? fileTarget(file) : undefined;
    });
  }

  private compiledStems(path: string): string[] {
    if (this.byOutDir.size === 0) return [];
    const stem = withoutExtension(path);
    return this.tree.ancestry(path).flatMap((outDir) =>
      (this.byOutDir.get(outDir) ?? [])
        .flatMap(({ config }) => inputFolders(config))
        .filter((input) => input !== outDir)
        .map((input) => input + stem.slice(outDir.length)),
    );
  }

  private usualStems(path: string): string[] {
    const home = this.packages.around(folderOf(path))[0]?.folder ?? this.tree.rootOf(path);
    if (home === undefined) return [];
    const [output = '', ...rest] = relativeTo(home, withoutExtension(path)).split('/');
    if (!OUTPUT_FOLDER.test(output)) return [];
    const tails = [rest];
    for (let at = 0; at < rest.length - 1 && FORMAT_FOLDER.test(rest[at] ?? ''); at++) {
      tails.push(rest.slice(at + 1));
    }
    // `dist/esm` alone names the folder's index.
    if (rest.length === 1 && FORMAT_FOLDER.test(baseName(path))) tails.push([]);
    const names = tails.map((tail) => tail.join('/') || 'index');
    const inputs = SOURCE_FOLDERS.filter((folder) => folder !== output).map((folder) => `${home}/${folder}`);
    // `lib` is as often source as output, and then `lib/x` is no copy of a top-level `x`.
    if (output !== 'lib') inputs.push(home);
    return unique([...names, ...names.map((name) => name.replace(FORMAT_SUFFIX, ''))]).flatMap((name) =>
      inputs.map((input) => `${input}/${name}`),
    );
  }
}

/** Without `rootDir`, the folder that the inputs share, or since TypeScript 6 the config's own. */
function inputFolders({ path, rootDir, include, files }: CompilerConfig): string[] {
  if (rootDir !== undefined) return [rootDir];
  const inputs = [...include, ...files]
    .filter((input) => !isDeclaration(input))
    .map((input) => input.replace(/\/[^/]*[*?].*$|\/[^/]+\.[cm]?[jt]sx?$/, ''));
  let shared = inputs[0] ?? folderOf(path);
  while (shared !== '' && !inputs.every((input) => isWithin(shared, input))) shared = folderOf(shared);
  return inputs.length === 0 ? [] : unique([shared, folderOf(path), `${folderOf(path)}/src`]);
}
