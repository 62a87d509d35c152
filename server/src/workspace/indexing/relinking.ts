/** Decides which files an update must link again, and links them. */
import type { World } from '../../link/context';
import { linkFile } from '../../link/link-file';
import {
  changedKeys,
  FOLDERS_KEY,
  hasRead,
  importKey,
  INCLUDES_KEY,
  sharedKey,
  submoduleKey,
} from '../../link/surface';
import { Unit } from '../../link/unit';
import { familyOf } from '../../model/language';
import type { NodeTable } from '../../model/nodes';
import type { FileRecord } from '../../model/records';
import { pacer } from './pacing';
import { sameTarget, sameTargets, UNLINKED } from './placing';
import type { Projects } from './projects';
import type { SharedNames } from './shared-names';
import type { Units } from './units';

type Records = ReadonlyMap<string, FileRecord>;

/** Past this share of the files, finding out who is affected costs more than linking everything. */
const RELINK_ALL_SHARE = 0.5;
const MANY_CHANGES = 20;

interface Change {
  fileKey: number;
  /** Undefined when anything in the file may differ. */
  keys: number[] | undefined;
}

function changeIn(
  before: FileRecord | undefined,
  after: FileRecord | undefined,
  units: Units,
): Change | undefined {
  const fileKey = Unit.keyOf((before ?? after)?.file.path ?? '');
  if (!before || !after || before.file.path !== after.file.path) return { fileKey, keys: undefined };
  const targetBefore = new Map(before.specifiers.map((it, at) => [String(it), before.resolved[at]]));
  const keys = after.specifiers.flatMap((it, at) =>
    targetBefore.has(String(it)) && !sameTarget(targetBefore.get(String(it)), after.resolved[at])
      ? [importKey(it[0])]
      : [],
  );
  if (!sameTargets(before.resolved, after.resolved)) keys.push(INCLUDES_KEY);
  if (before.factsKey !== after.factsKey) {
    const [old, current] = [units.of(before), units.of(after)];
    if (!old || !current) return { fileKey, keys: undefined };
    for (const key of changedKeys(old, current)) keys.push(key);
    units.trim();
  }
  return keys.length > 0 ? { fileKey, keys } : undefined;
}

function differing(a: readonly string[] = [], b: readonly string[] = []): string[] {
  if (a === b) return [];
  const [inA, inB] = [new Set(a), new Set(b)];
  return [...a.filter((it) => !inB.has(it)), ...b.filter((it) => !inA.has(it))];
}

function needsOwnLinks(before: FileRecord | undefined, after: FileRecord): boolean {
  return (
    !before ||
    after.file.linked === UNLINKED ||
    before.file.role.test !== after.file.role.test ||
    before.file.role.sight !== after.file.role.sight ||
    String(before.namedEntries) !== String(after.namedEntries) ||
    after.resolved.some((target, at) => !sameTarget(target, before.resolved[at]))
  );
}

/** The absolute paths of the files whose links may differ. `reopened`: the projects were opened anew. */
export async function filesToLink(
  before: Records,
  after: Records,
  units: Units,
  reopened: boolean,
): Promise<Set<string>> {
  const different: string[] = [];
  after.forEach((record, file) => before.get(file) !== record && different.push(file));
  if (reopened) before.forEach((_, file) => !after.has(file) && different.push(file));
  const rewritten = different.filter((file) => before.get(file)?.factsKey !== after.get(file)?.factsKey);
  if (rewritten.length > MANY_CHANGES && rewritten.length > after.size * RELINK_ALL_SHARE)
    return new Set(after.keys());

  const wanted = new Set<string>();
  const changes: Change[] = [];
  const anywhere = new Set(reopened ? [FOLDERS_KEY] : []);
  const pause = pacer();
  for (const file of different) {
    await pause();
    const [old, current] = [before.get(file), after.get(file)];
    if (current && needsOwnLinks(old, current)) wanted.add(file);
    const change = changeIn(old, current, units);
    if (change) changes.push(change);
    for (const name of differing(old?.shares, current?.shares)) anywhere.add(sharedKey(name));
    // A file that comes or goes is a submodule by its own name, and may make or unmake each folder above it.
    const steps = old && current ? [] : ((old ?? current)?.file.relativePath.split('/') ?? []);
    for (const step of steps) anywhere.add(submoduleKey(step.split('.')[0] ?? step));
  }
  if (changes.length === 0 && anywhere.size === 0) return wanted;
  const global = [...anywhere];
  for (const [file, record] of after) {
    if (changes.length > MANY_CHANGES) await pause();
    const { reads } = record.file.linked;
    const read = (key: number): boolean => hasRead(reads, key);
    if (global.some(read) || changes.some(({ fileKey, keys }) => read(fileKey) && (keys?.some(read) ?? true)))
      wanted.add(file);
  }
  return wanted;
}

export function worldOf(
  records: Records,
  nodes: NodeTable,
  units: Units,
  projects: Projects,
  shared: SharedNames,
): World {
  shared.follow(records);
  return {
    nodes,
    filesSharing: ({ language }, name) => shared.filesOf(familyOf(language), name),
    sightOf: ({ language, absolutePath }) => projects.of(language).sightOf?.(absolutePath),
    importsAt(absolutePath) {
      const record = records.get(absolutePath);
      return record && { path: record.file.path, targets: record.resolved };
    },
    fileAt(absolutePath) {
      const record = records.get(absolutePath);
      return record && { path: record.file.path, unit: units.of(record) };
    },
    importOf: (unit, index) => records.get(unit.absolutePath)?.resolved[index] ?? { is: 'missing' },
    submodule: (importer, packagePath, name) => projects.of(importer.language).submodule?.(packagePath, name),
  };
}

export function link(record: FileRecord, world: World, log: (line: string) => void): FileRecord {
  const unit = world.fileAt(record.file.absolutePath)?.unit;
  if (!unit) return record;
  try {
    const linked = linkFile(world, unit, { inTestFile: record.file.role.test, entries: record.namedEntries });
    return { ...record, file: { ...record.file, linked, skipped: undefined } };
  } catch (error) {
    log(`Linking ${unit.path} failed: ${(error as Error).stack ?? String(error)}`);
    return {
      ...record,
      file: { ...record.file, linked: UNLINKED, skipped: `linking it failed: ${String(error)}` },
    };
  }
}
