/** Cycles of modules, as problems. */
import type { DependencyKind } from '../../model/structure';
import { workspacePath } from '../refs';
import { cyclesOf } from '../structure/cycles';
import { count, someOf } from '../words';
import { type Found, saturated, type ScanContext } from './context';

const BY_KIND: Record<Exclude<DependencyKind, 'type'>, { how: string; gravity: number }> = {
  import: { how: 'import each other as they load', gravity: 1 },
  use: { how: 'depend on each other', gravity: 0.6 },
  lazy: { how: 'import each other, in part from inside functions', gravity: 0.5 },
};

export function moduleCycles({ snapshot, scope }: ScanContext): Found[] {
  return cyclesOf(snapshot, scope).flatMap(({ level, members, kind, example, cut }): Found[] => {
    const related = cut.map(({ site, to, names }) => ({
      at: { path: workspacePath(snapshot, site), line: site.line, column: site.column },
      note: `cut its use of ${to}${names.length > 0 ? ` (${someOf(names)})` : ''}`,
    }));
    const [first] = related;
    // Types are gone before anything runs.
    if (!first || kind === 'type') return [];
    const { how, gravity } = BY_KIND[kind];
    const loop = `${example.length < members.length ? ', as in' : ':'} ${[...example, example[0]].join(' → ')}`;
    return [
      {
        kind: 'cycle',
        key: members[0] ?? '',
        at: first.at,
        message: `${count(members.length, level)} ${how}${loop}. Cutting ${count(cut.length, 'link')} ends that.`,
        urgency: kind === 'import' ? 'medium' : 'low',
        weight: gravity * (0.4 + 0.6 * saturated(members.length, 6)),
        confidence: 1,
        related,
      },
    ];
  });
}
