/** Changed files that are not source. A test can read one, and the graph cannot see that. */
import { posix } from 'node:path';
import { literally } from '../../common/text';
import type { Change } from '../../model/change';
import type { GraphSymbol, Snapshot } from '../../model/snapshot';
import { Lines } from '../review/texts';
import type { Touched } from './touched';

export interface OtherFiles {
  /** Manifests, lock files and runners' configuration. Any test in their folders may depend on them. */
  configuration: string[];
  /** Those that no source names. */
  unlinked: string[];
}

function innermostAt({ graph }: Snapshot, path: string, line: number): GraphSymbol | undefined {
  const symbols = graph.symbolsIn(path);
  const around = symbols.filter((it) => it.startLine <= line && line <= it.endLine);
  return around.findLast((it) => it.callable || it.kind === 'test') ?? around.at(-1) ?? symbols[0];
}

/** Adds to `touched` the code that names one of them in a string, and the test file that a snapshot is named after. */
export function followOtherFiles(change: Change, touched: Touched, current: Snapshot): OtherFiles {
  const { before, after } = change;
  const paths = [...new Set(change.files.flatMap((it) => [it.before ?? [], it.after ?? []].flat()))].filter(
    (path) => !before.snapshot.files.has(path) && !after.snapshot.files.has(path),
  );
  const isConfiguration = (path: string): boolean =>
    current.languages.some(
      (it) => it.isManifest(posix.basename(path)) || it.configuresTests?.test(posix.basename(path)),
    );
  const data = paths.filter((path) => !isConfiguration(path));
  const names = new Set(data.map((path) => posix.basename(path)));
  const named = new Set<string>();
  const note = (name: string, found: GraphSymbol | undefined): void => {
    const symbol = found && current.graph.symbolById(found.id);
    if (!symbol) return;
    (symbol.kind === 'module' ? touched.loaded : touched.code).add(symbol);
    named.add(name);
  };

  const quoted = new RegExp(`["'\`/\\\\](${[...names].map(literally).join('|')})["'\`]`, 'g');
  const snapshots = new Map([...names].map((name) => [name.replace(/\.[^.]*$/, ''), name]));
  for (const { path, role } of names.size > 0 ? after.snapshot.files.values() : []) {
    const snapshot = role.test ? snapshots.get(posix.basename(path)) : undefined;
    if (snapshot) note(snapshot, after.snapshot.graph.symbolsIn(path)[0]);
    new Lines(after).of(path).forEach((text, at) => {
      for (const [, name = ''] of text.matchAll(quoted))
        note(name, innermostAt(after.snapshot, path, at + 1));
    });
  }
  return {
    configuration: paths.filter(isConfiguration),
    unlinked: data.filter((path) => !named.has(posix.basename(path))),
  };
}
