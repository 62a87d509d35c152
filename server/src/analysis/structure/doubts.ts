/** What the structure of a workspace, as its certain links show it, leaves out. */
import type { Doubt, Page, Scope } from '../../model/answer';
import type { Snapshot } from '../../model/snapshot';
import { cannotTell, doubtIf, type Outcome } from '../outcome';
import { count, grouped, someOf } from '../words';
import type { Dependencies } from './dependencies';

export const scopeName = (scope: Scope): string => (scope === 'production' ? 'production code' : 'all code');

export function onlyTests(what: string): Outcome<never> {
  return cannotTell(
    'only-tests',
    `${what} holds only test code, which is left out. --scope all takes it in.`,
  );
}

export function unfollowedDoubts(
  { unfollowed }: Dependencies,
  isWanted: (path: string) => boolean = () => true,
): Doubt[] {
  const causes = {
    missing: 'Imports that lead to no indexed file are left out',
    guessed: 'Imports whose file is only a guess are left out',
    computed: 'Modules may also be loaded by names that are worked out at run time',
  };
  return (['missing', 'guessed', 'computed'] as const).flatMap((cause) => {
    const paths = unfollowed[cause].filter(isWanted);
    const message = `${causes[cause]}, in ${count(paths.length, 'file')}: ${someOf(paths)}.`;
    return doubtIf(paths.length > 0, `imports-${cause}`, message);
  });
}

/** For the languages in which a dependency is a use of a name, which may be missed. */
export function languageDoubts(snapshot: Snapshot, { files }: Pick<Dependencies, 'files'>): Doubt[] {
  const inUse = new Set(files.map(({ languageId }) => languageId));
  return [...snapshot.caveats].flatMap(([language, caveat]) =>
    doubtIf(inUse.has(language), 'language-limits', `Some uses may be missing, because ${caveat}.`),
  );
}

/** One doubt for all the lists of an answer, which share `--limit` and `--offset`. */
export function listDoubts(lists: Readonly<Record<string, Page<unknown> | undefined>>): Doubt[] {
  const cut = Object.entries(lists).flatMap(([noun, page]) =>
    page?.truncated ? `${grouped(page.shown)} of ${grouped(page.total)} ${noun}` : [],
  );
  return doubtIf(
    cut.length > 0,
    'truncated',
    `Showing ${cut.join(', ')}; --offset or a higher --limit shows more.`,
  );
}
