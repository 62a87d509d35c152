/** The layout `module/src/<set>/<language>/<package>`, which all the build tools share. */
import { sharedFolders } from '../../common/paths';

const SOURCE_SET = /^(.*?)\/src\/([^/]+)\/(java\d*|kotlin|scala[^/]*|groovy|resources)(?:\/(.*))?$/;
const TEST_SET = /^(?:tests?|it|itest|e2e)$|^test[A-Z-]|[a-z-]Tests?(?:[A-Z]|$)|-tests?$/;

interface SourceSet {
  module: string;
  name: string;
  isTest: boolean;
  /** Its files are copied, and not compiled. */
  isResource: boolean;
  /** The rest of the path. */
  packageSteps: string[];
}

export function sourceSetOf(path: string): SourceSet | undefined {
  const [, module, name = '', kind, rest] = SOURCE_SET.exec(path) ?? [];
  return module === undefined
    ? undefined
    : {
        module,
        name,
        isTest: TEST_SET.test(name),
        isResource: kind === 'resources',
        packageSteps: rest?.split('/') ?? [],
      };
}

/** A class of the file's own source set hides one of the same name in another set, and that one in another module. */
export function nearest(from: string, files: readonly string[]): readonly string[] {
  const own = sourceSetOf(from);
  const ranks = files.map((file) => {
    const set = sourceSetOf(file);
    if (file === from) return Infinity;
    if (set?.isResource && !own?.isResource) return -2;
    if (set?.isTest && own && !own.isTest) return -1;
    if (!set || !own) return sharedFolders(from, file);
    return 2 * sharedFolders(`${own.module}/`, `${set.module}/`) + Number(set.name === own.name);
  });
  const best = Math.max(...ranks);
  return files.filter((_, at) => ranks[at] === best);
}
