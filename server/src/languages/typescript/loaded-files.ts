/**
 * Rules judge a file's own symbols. What a tool loads may also be passed on from another file, or be an object whose
 * methods it calls, so the rules that name exports are made entry points too: the linker follows those.
 */
import picomatch from 'picomatch';
import { memoize } from '../../common/collections';
import type { EntryPoint, Package } from '../../model/language';
import { listOf, plainMatcher } from '../../model/name-patterns';
import type { Rule } from '../../model/rules';
import { relativeTo } from '../common/paths';
import { frameworks } from './frameworks';

const patternsOf = memoize(({ files = [] }: Rule) =>
  [files]
    .flat()
    .map((glob) => picomatch.makeRe(glob.startsWith('/') ? glob.slice(1) : `**/${glob}`, { dot: true })),
);

/** `files` are those of the package. */
export function loadedIn({ folder, dependencies }: Package, files: readonly string[]): EntryPoint[] {
  const names = [...dependencies];
  const paths = files.map((file) => relativeTo(folder, file));
  return frameworks
    .filter(({ packages }) => !packages || names.some(plainMatcher(packages)))
    .flatMap(({ rules }) => rules)
    .flatMap((rule) => {
      const { is, exported, reason = '' } = rule;
      if (is !== 'entry' || !rule.files || !exported) return [];
      return files
        .filter((_, at) => patternsOf(rule).some((pattern) => pattern.test(paths[at] ?? '')))
        .flatMap((file) => listOf(exported).map((name) => ({ file, reason, ...(name !== '*' && { name }) })));
    });
}
