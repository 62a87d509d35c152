/** Finds the uncertain call that a person means by a place and a target. */
import { UsageError } from '../model/session';
import type { Edge, Snapshot } from '../model/snapshot';
import { filesNamed } from './files';
import { onlySymbol } from './lookup';
import { shortened, someOf } from './words';

/** Throws a `UsageError` unless exactly one call fits, and it is uncertain. */
export function guessAt(snapshot: Snapshot, place: string, target: string): Edge {
  const [, path, line, column] = /^(.+?):(\d+)(?::(\d+))?$/.exec(place) ?? [];
  if (path === undefined)
    throw new UsageError(`"${shortened(place, 120)}" is not a call's place, which is path:line[:column].`);
  const [file, ...others] = filesNamed(snapshot, path);
  if (!file || others.length > 0)
    throw new UsageError(`${file ? 'More than one' : 'No'} indexed file is named "${shortened(path, 120)}".`);
  const here = snapshot.graph
    .callSitesIn(file.path)
    .filter((it) => it.line === Number(line) && (column === undefined || it.column === Number(column)))
    .flatMap(({ caller, targets, ...site }) =>
      targets.map(({ symbol, ...belief }): Edge => {
        return { ...belief, kind: 'call', from: caller, to: symbol, line: site.line, column: site.column };
      }),
    );
  if (here.length === 0) throw new UsageError(`No call with a known or guessed target is at ${place}.`);
  const named = onlySymbol(snapshot, target, 'all');
  // A name that many symbols have may still tell this call's targets apart.
  const fitting = here.filter(({ to }) =>
    named ? to.id === named.id : `.${to.qualifiedName}`.endsWith(`.${target}`),
  );
  const idsOf = (edges: readonly Edge[]): string[] => [...new Set(edges.map(({ to }) => to.id))];
  const [edge] = fitting;
  if (!edge || idsOf(fitting).length > 1) {
    const trouble = edge ? 'names more than one' : 'is none';
    const choices = someOf(idsOf(edge ? fitting : here), 8);
    throw new UsageError(`"${shortened(target, 120)}" ${trouble} of the targets at ${place}: ${choices}.`);
  }
  const columns = [...new Set(fitting.map((it) => it.column))];
  if (columns.length > 1)
    throw new UsageError(`${place} has several such calls. Add a column: ${someOf(columns, 8)}.`);
  if (fitting.some(({ certain }) => certain))
    throw new UsageError(`The call of ${edge.to.id} at ${place} is certain, so there is nothing to settle.`);
  return edge;
}
