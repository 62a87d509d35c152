/** Files that history says go with a changed one, and that this change left alone. */
import type { Doubt } from '../../model/answer';
import type { ChangedFile } from '../../model/change';
import type { History } from '../../model/history';
import { missingCompanions } from '../companions/missing';
import { Partners } from '../companions/partners';
import { doubtIf } from '../outcome';
import { workspacePath } from '../refs';
import { count } from '../words';
import type { Checked, Found, ReviewContext } from './context';

const MOST_FINDINGS = 5;

/** A move or a new layout asks nothing of other files. */
function isEdited({ change }: ReviewContext, { before, after }: ChangedFile): boolean {
  if (before === undefined) return false;
  const [old, current] = [change.before.textOf(before), after && change.after.textOf(after)];
  return (
    old === undefined || current === undefined || old.replace(/\s+/g, '') !== current.replace(/\s+/g, '')
  );
}

function foundIn(context: ReviewContext, root: string, history: History): Found[] {
  const { change, after } = context;
  const pathOf = (file: string): string => workspacePath(after, { root, file });
  const touched = new Set(change.files.flatMap((it) => [it.before, it.after]));
  const edited = change.files.flatMap((it) => {
    const ref = context.refOf(it.before ?? '');
    return (ref.root ?? root) === root && isEdited(context, it) ? ref.file : [];
  });
  const isWanting = (file: string): boolean =>
    !touched.has(pathOf(file)) && change.after.textOf(pathOf(file)) !== undefined;
  return missingCompanions(new Partners(history), edited, isWanting).map(
    ({ file, companion, together, of, confidence }) => ({
      kind: 'companion-file',
      at: { path: pathOf(companion), line: 1, column: 1 },
      cause: `${pathOf(companion)} ${pathOf(file)}`,
      proven: false,
      confidence,
      message: `${pathOf(companion)} changes with ${pathOf(file)} in ${together} of ${of} commits, and not this time.`,
      evidence: [
        {
          type: 'history',
          ...context.refOf(pathOf(file)),
          with: companion,
          together,
          of,
          revision: history.revision,
        },
      ],
    }),
  );
}

/** `histories` are as of the change's base, by the path of each root. */
export function companionFiles(
  context: ReviewContext,
  histories: ReadonlyMap<string, History | Doubt>,
): Checked {
  const found = [...histories]
    .flatMap(([root, history]) => ('code' in history ? [] : foundIn(context, root, history)))
    .sort((a, b) => b.confidence - a.confidence);
  const more = found.length - MOST_FINDINGS;
  return {
    found: found.slice(0, MOST_FINDINGS),
    doubts: [
      ...[...histories.values()].flatMap((history) => ('code' in history ? history : history.doubts)),
      ...doubtIf(
        more > 0,
        'companions-capped',
        `Left out ${count(more, 'less likely companion file')}; \`companions <file>\` lists a file's own.`,
      ),
    ],
  };
}
