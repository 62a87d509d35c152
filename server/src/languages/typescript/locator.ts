import { firstOf, memoize } from '../../common/collections';
import { stringAt, type Table } from '../common/manifests';
import { follow } from '../common/paths';
import { fileTarget, sureIf, type FileTarget } from '../common/targets';
import type { SourceTree } from '../common/tree';
import type { BuildOutput } from './build-output';
import type { Configured } from './configured';
import { findFile, findFileOrIndex, isAsset, isDeclaration } from './files';
import type { Packages } from './packages';

/** The fields of a package.json that name its main module, the most telling first. */
export const MAIN_FIELDS = ['source', 'main', 'module', 'types', 'typings', 'browser', 'react-native'];

const USUAL_MAINS = [
  'src/index',
  'src/main',
  'src/public-api',
  'src/public_api',
  'source/index',
  'lib/index',
];

/** The best of several answers: an implementation before a declaration, then a sure one before a guess. */
export function bestTarget(targets: readonly (FileTarget | undefined)[]): FileTarget | undefined {
  const found = targets.filter((target) => target !== undefined);
  const implementations = found.filter(({ path }) => !isDeclaration(path));
  return implementations.find(({ sure }) => sure) ?? implementations[0] ?? found[0];
}

/** Finds the source file behind a path, be it a file, a folder or build output. */
export class Locator {
  constructor(
    private readonly tree: SourceTree,
    private readonly packages: Packages,
    private readonly output: BuildOutput,
    private readonly configured: Configured,
  ) {}

  /** A path that an import names. */
  readonly imported = memoize(
    (path: string) => fileTarget(findFile(this.tree.sources, path)) ?? this.folder(path),
  );

  /** A path that an import names with a final `/`, `.` or `..`, or that is no file. */
  folder(path: string): FileTarget | undefined {
    const json = this.packages.at(path)?.json;
    if (json) return this.mainOf(path, json);
    const index = fileTarget(findFile(this.tree.sources, `${path}/index`));
    return (
      index ?? (isAsset(path) ? undefined : (this.output.compiledFrom(path) ?? this.output.usuallyFrom(path)))
    );
  }

  /** A path that a manifest names. Its source wins over output that happens to be there. */
  readonly published = memoize((path: string): FileTarget | undefined => {
    if (isAsset(path)) return undefined;
    const present = fileTarget(findFileOrIndex(this.tree.sources, path));
    if (present && /\.[cm]?tsx?$/.test(present.path) && !isDeclaration(present.path)) return present;
    return (
      this.output.compiledFrom(path) ??
      bestTarget([present, this.output.usuallyFrom(path)]) ??
      fileTarget(this.configured.sourceOf(path), false)
    );
  });

  /** A package's main module, by the fields that came before `exports`. */
  mainOf(folder: string, json: Table): FileTarget | undefined {
    const named = MAIN_FIELDS.flatMap((field) => stringAt(json, field) ?? []);
    const targets = [...named, 'index'].map((written) => this.published(follow(folder, written)));
    return bestTarget(targets) ?? this.guess(folder, '.');
  }

  /** What a subpath of a package usually means, when its bundle's name does not lead back to a source. */
  guess(folder: string, subpath: string): FileTarget | undefined {
    const stems = subpath === '.' ? USUAL_MAINS : [`src/${subpath}`];
    const file = firstOf(stems, (stem) => findFileOrIndex(this.tree.sources, follow(folder, stem)));
    return sureIf(false, fileTarget(file));
  }
}
