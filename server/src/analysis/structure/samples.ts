/** Examples and benchmarks. They are no tests, and no part of what a project ships either. */
import { groupBy } from '../../common/collections';
import type { Doubt, Scope } from '../../model/answer';
import type { Snapshot, SourceFile } from '../../model/snapshot';
import { doubtIf } from '../outcome';
import { compareText, count, someOf } from '../words';
import { dependenciesOf } from './dependencies';

const SAMPLE_FOLDER = /^_?(?:examples?|samples|bench(?:es|marks?)?|perf(?:[-_]\w+)?)$/i;

/** By a sample's path, the folder that makes it one. */
export type Samples = ReadonlyMap<string, string>;

/** Only at the top of a package, or above it: deeper down, as in `src/com/example`, a name says nothing. */
function sampleFolderOf({ path, relativePath, role }: SourceFile): string | undefined {
  const steps = relativePath.split('/').slice(0, -1);
  const top = role.packageFolder?.split('/').length ?? 0;
  const at = steps.slice(0, top + 1).findIndex((it) => SAMPLE_FOLDER.test(it));
  return at < 0 ? undefined : path.slice(0, -relativePath.length) + steps.slice(0, at + 1).join('/');
}

function findSamples(snapshot: Snapshot): Samples {
  const written = [...snapshot.files.values()].filter(({ role }) => !role.test && !role.generated);
  const byFolder = groupBy(written, sampleFolderOf);
  // A project of nothing but examples is about them.
  if (!byFolder.delete(undefined) || byFolder.size === 0) return new Map();
  for (const { from, to } of dependenciesOf(snapshot, 'production').links)
    if (sampleFolderOf(from) === undefined) byFolder.delete(sampleFolderOf(to));
  return new Map([...byFolder].flatMap(([folder = '', files]) => files.map(({ path }) => [path, folder])));
}

const known = new WeakMap<Snapshot, Samples>();

/** The samples that the scope leaves out. A folder that the rest of the code uses holds none. */
export function samplesOutOf(snapshot: Snapshot, scope: Scope): Samples {
  if (scope === 'all') return new Map();
  const samples = known.get(snapshot) ?? findSamples(snapshot);
  known.set(snapshot, samples);
  return samples;
}

export function sampleDoubts(samples: Samples): Doubt[] {
  const folders = someOf([...new Set(samples.values())].sort(compareText));
  return doubtIf(
    samples.size > 0,
    'samples',
    `Left out ${count(samples.size, 'file')} of examples or benchmarks, in ${folders}; --scope all takes them in.`,
  );
}
