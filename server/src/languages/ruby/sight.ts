/** Which files are loaded together, and which of a type's files stands for it, going by their paths alone. */
import { baseName } from '../common/paths';

/** Code outside such a folder does not load what is in it. */
const CLOSED_FOLDER = /(?:^|\/)(tests?|specs?|features|examples?|samples?|benchmarks?|templates|migrate)\//;
const CODE_FOLDER = /(?:^|\/)(?:lib|app)\//;
/** A file of tests is run by itself as often as with others. */
const TEST_CASES = /(?:_(?:spec|test)|\/(?:test|spec)_(?!helper|case)[^/]*)\.rb$/;

export function sees(path: string, other: string): boolean {
  if (path === other) return true;
  let shared = 0;
  for (let at = 0; at < path.length && path[at] === other[at]; at++) if (path[at] === '/') shared = at;
  const apart = other.slice(shared);
  const closed = apart.search(CLOSED_FOLDER);
  if (closed < 0 && !TEST_CASES.test(apart)) return true;
  // `lib/rack/test/` holds the code of `Rack::Test`.
  const code = apart.search(CODE_FOLDER);
  const isInCode = CODE_FOLDER.test(
    other
      .slice(0, shared + 1)
      .split('/')
      .slice(-4)
      .join('/'),
  );
  return isInCode || (code >= 0 && (closed < 0 || code < closed));
}

const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** The file that is named for the type, as a loader expects; otherwise the first that the others can see. */
export function homeAmong(files: readonly string[], path: string): string | undefined {
  const expected = `${plain(path.slice(path.lastIndexOf(':') + 1))}.rb`;
  const isNamed = (file: string): boolean => plain(baseName(file)) === expected;
  return files.reduce<string | undefined>((best, file) => {
    if (best === undefined) return file;
    const [isSeen, seesBest] = [sees(best, file), sees(file, best)];
    return (isSeen === seesBest ? isNamed(file) && !isNamed(best) : isSeen) ? file : best;
  }, undefined);
}

const PATCH_FILE = /(?:^|\/)(?:initializers|core_ext\w*|\w*patch(?:es)?)\/|(?:_|monkey)patch\w*\.rb$/;
const FAMILIAR_ROOT =
  /^(?:Rails|Active[A-Z]\w+|Action[A-Z]\w+|Arel|Rack|Rake|RSpec|Minitest|Net|URI|Gem|Bundler|Devise|Sidekiq)$/;

/** A type whose outermost name is not in its file's path, and is that of a library which is loaded or well known. */
export function isPatch(file: string, path: string, imports: readonly string[]): boolean {
  const [root = '', inner] = path.split('::', 2);
  const name = plain(root);
  const isNamed = (text: string): boolean => plain(text).split(/[/.-]/).includes(name);
  if (inner !== undefined && PATCH_FILE.test(file)) return true;
  if (
    !FAMILIAR_ROOT.test(root) &&
    !imports.some((it) => !it.startsWith('.') && isNamed(it.split('/')[0] ?? ''))
  )
    return false;
  return !isNamed(file);
}
