import { firstOf } from '../../common/collections';

const SOURCE_EXTENSION = /(\.d)?\.[cm]?ts$|\.[cm]?js$|\.[jt]sx$/;
const DECLARATION = /\.d\.([cm]?ts|[^./]+\.ts)$/;
const MARKUP = /\.(vue|svelte|astro|mdx|html?)$/;
const ASSET =
  /\.(json[5c]?|css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|mp[34]|webm|wav|pdf|html?|md|txt|csv|xml|ya?ml|toml|graphql|gql|sql|wasm|node|glsl|wgsl)$/i;

// The compiler's order, but for declarations: they come last, since calls lead to the implementation.
const PLAIN = ['.ts', '.tsx', '.js', '.jsx', '.d.ts'];
const JSX = ['.tsx', '.ts', '.jsx', '.js', '.d.ts'];
const ESM = ['.mts', '.mjs', '.d.mts'];
const COMMONJS = ['.cts', '.cjs', '.d.cts'];
const STANDS_FOR: Readonly<Record<string, readonly string[]>> = {
  '.js': PLAIN,
  '.ts': PLAIN,
  '.d.ts': PLAIN,
  '.jsx': JSX,
  '.tsx': JSX,
  '.mjs': ESM,
  '.mts': ESM,
  '.d.mts': ESM,
  '.cjs': COMMONJS,
  '.cts': COMMONJS,
  '.d.cts': COMMONJS,
};
// Bundlers also complete a path with the extensions that the compiler wants written out.
const OMITTED = [...PLAIN, ...ESM, ...COMMONJS, '.vue'];

export const hasSourceExtension = (path: string): boolean => SOURCE_EXTENSION.test(path);
export const withoutExtension = (path: string): string => path.replace(SOURCE_EXTENSION, '');
export const isDeclaration = (path: string): boolean => DECLARATION.test(path);
export const isMarkup = (path: string): boolean => MARKUP.test(path);
export const isAsset = (path: string): boolean => ASSET.test(path);

/** The source file that a path names, with its extension swapped or added. */
export function findFile(sources: ReadonlySet<string>, path: string): string | undefined {
  const complete = (stem: string, extensions: readonly string[]) =>
    firstOf(extensions, (extension) => (sources.has(stem + extension) ? stem + extension : undefined));
  // `Button.svelte` is not `Button.svelte.ts`; and a page that is imported is only text.
  if (isMarkup(path) && sources.has(path)) return isAsset(path) ? undefined : path;
  const stem = withoutExtension(path);
  const found = complete(stem, STANDS_FOR[path.slice(stem.length)] ?? []) ?? complete(path, OMITTED);
  // A script known by its shebang has no extension to add.
  if (found === undefined && sources.has(path)) return path;
  // `styles.css.d.ts` only describes the asset.
  return found !== undefined && isAsset(path) && isDeclaration(found) ? undefined : found;
}

export const findFileOrIndex = (sources: ReadonlySet<string>, path: string): string | undefined =>
  findFile(sources, path) ?? findFile(sources, `${path}/index`);
