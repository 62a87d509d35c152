/** Imports and calls of things in the workspace that do not exist. */
import type { Doubt } from '../../model/answer';
import { HOLE_CONFIDENCE } from '../../model/confidence';
import type { HoleRules, Suspect } from '../../model/holes';
import type { Hole, HolesResult } from '../../model/results';
import type { GraphSymbol, Snapshot, SourceFile } from '../../model/snapshot';
import {
  doubtIf,
  type Filter,
  meanConfidence,
  type Outcome,
  pageDoubts,
  pageOf,
  type Paging,
} from '../outcome';
import { filesInOrder, placeIn, symbolRef, titleOf } from '../refs';
import { count } from '../words';
import type { Disk } from './disk';
import { Excuses, isExempt } from './excuses';
import { isConditional, isOptional, placeOfImport, placeOfImported, type Position } from './places';

function messageOf({ kind, name }: Suspect, owner: GraphSymbol | string | undefined): string {
  if (owner === undefined) return `No file of the workspace is the module "${name}".`;
  if (typeof owner === 'string')
    return `The package in ${owner.slice(owner.lastIndexOf('/') + 1)}/ has no "${name}".`;
  return kind === 'member'
    ? `${titleOf(owner)} and its bases have no "${name}".`
    : `${titleOf(owner)} does not provide "${name}".`;
}

function positionOf(lines: readonly string[], { kind, name, at }: Suspect): Position | undefined {
  if (typeof at !== 'string') return { line: at[0], column: at[1] };
  return kind === 'module' ? placeOfImport(lines, at) : placeOfImported(lines, at, name);
}

function holesIn(
  snapshot: Snapshot,
  file: SourceFile,
  rules: HoleRules,
  disk: Disk,
  excuses: Excuses,
  isWanted: (suspect: Suspect) => boolean,
): { found: Hole[]; excused: number } {
  const suspects = snapshot.suspectsIn(file.path).filter(({ suspect }) => isWanted(suspect));
  const lines = suspects.length > 0 && !isExempt(file) ? disk.linesOf(file.path) : [];
  const found = new Map<string, Hole>();
  // An import that may fail excuses the calls of what it brings.
  const optional = new Set<string>();
  let excused = 0;
  for (const { suspect, owner } of suspects.toSorted(
    (a, b) => Number(typeof b.suspect.at === 'string') - Number(typeof a.suspect.at === 'string'),
  )) {
    const { kind, name, at } = suspect;
    const position = lines.length > 0 ? positionOf(lines, suspect) : undefined;
    if (!position) continue;
    if (typeof at === 'string' && isConditional(lines, position)) optional.add(name);
    if (
      optional.has(name) ||
      isOptional(lines, position, name) ||
      excuses.covers(file, suspect, owner, rules)
    ) {
      excused++;
      continue;
    }
    found.set(`${position.line} ${position.column}`, {
      ...placeIn(snapshot, file.path, position),
      kind,
      name,
      ...(typeof owner === 'object' && { owner: symbolRef(snapshot, owner) }),
      message: messageOf(suspect, owner),
      confidence: HOLE_CONFIDENCE[kind],
    });
  }
  return { found: [...found.values()].sort((a, b) => a.line - b.line || a.column - b.column), excused };
}

function limitDoubts(snapshot: Snapshot, files: readonly SourceFile[]): Doubt[] {
  const present = new Set(
    files.flatMap(({ path, languageId }) =>
      snapshot.graph.symbolsIn(path).some((it) => it.callable) ? languageId : [],
    ),
  );
  return snapshot.languages.flatMap(({ id, label, holes = {} }) => {
    const blind = [
      ...(holes.modules ? [] : ['a module is missing']),
      ...(holes.exports ? [] : ['a module lacks a name']),
      ...(holes.members ? [] : ['a class lacks a member']),
    ];
    return doubtIf(
      present.has(id) && blind.length > 0,
      'cannot-tell',
      `In ${label}, Callscope cannot tell whether ${blind.join(', or ')}.`,
    );
  });
}

export function holes(
  snapshot: Snapshot,
  query: Filter & Paging,
  disk: Disk,
  isWanted: (suspect: Suspect) => boolean = () => true,
): Outcome<HolesResult> {
  const files = filesInOrder(snapshot).filter(({ role }) => query.scope === 'all' || !role.test);
  const excuses = new Excuses(snapshot, disk);
  const all = files.flatMap((file) => {
    const rules = snapshot.languages.find(({ id }) => id === file.languageId)?.holes;
    return rules ? holesIn(snapshot, file, rules, disk, excuses, isWanted) : [];
  });
  const found = all.flatMap((it) => it.found);
  const believed = found.filter(({ confidence }) => confidence >= query.minConfidence);
  const page = pageOf(believed, query, (hole) => hole);
  const [excused, weak] = [all.reduce((sum, it) => sum + it.excused, 0), found.length - believed.length];
  return {
    status: 'ok',
    result: { holes: page },
    confidence: meanConfidence(believed),
    doubts: [
      ...pageDoubts(page, 'hole'),
      ...doubtIf(
        weak > 0,
        'below-min-confidence',
        `Left out ${count(weak, 'hole')} below confidence ${query.minConfidence}.`,
      ),
      ...doubtIf(
        excused > 0,
        'excused',
        `Left out ${count(excused, 'name')} that may be generated, optional or added at run time.`,
      ),
      ...limitDoubts(snapshot, files),
    ],
  };
}
