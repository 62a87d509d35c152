/** What the check of documentation needs besides the graph. */
import type { Signature } from '../model/change';
import { type FileFacts, Trait } from '../model/facts';
import type { Root } from '../model/settings';
import { Selection } from './discovery/selection';
import type { Git } from './git/git';

const MARKDOWN = /\.(?:mdx?|markdown)$/i;
const FOREIGN = /(?:^|\/)(?:node_modules|vendor|third[-_]party)\//;

/** The Markdown files, by their paths from the root. One that was deleted but not staged is among them. */
export async function documentsIn(git: Git, { settings }: Root, staged: boolean): Promise<string[]> {
  const untracked = staged ? [] : ['--others', '--exclude-standard'];
  const listed = await git.text(['ls-files', '-z', '--cached', ...untracked]);
  const { excludes } = new Selection([], settings.exclude);
  const paths = listed.split('\0').filter((it) => MARKDOWN.test(it) && !FOREIGN.test(it) && !excludes(it));
  return [...new Set(paths)].sort();
}

export function isExcluded(roots: readonly Root[], file: string): boolean {
  return roots.some(
    ({ path, settings }) =>
      file.startsWith(`${path}/`) &&
      new Selection([], settings.exclude).excludes(file.slice(path.length + 1)),
  );
}

export function signaturesOf({ declarations }: FileFacts): Signature[] {
  const parametersOf = (at: number) =>
    declarations[at]?.parameters?.flatMap((it) => declarations[it] ?? []) ?? [];
  return declarations.flatMap(({ place, overloads = [] }, at) => {
    if (!place) return [];
    const [own, others] = [parametersOf(at), overloads.flatMap(parametersOf)];
    return {
      line: place[0],
      column: place[1],
      names: own.map(({ name }) => name),
      others: others.map(({ name }) => name),
      hasRest: [...own, ...others].some((it) => it.name !== '' && it.traits & Trait.Rest),
    };
  });
}
