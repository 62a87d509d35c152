/** Names for groups of files, from where they lie and from the words that set them apart. */
import { mostFirst, sum, tally } from '../../common/collections';
import type { Graph } from '../../model/snapshot';
import { identifierWords } from '../identifier-words';
import { folderOf, stepsOf, TOP } from './folder-steps';
import { commonFolder, pathBelow } from './folders';

const MOST_TERMS = 5;
const MOST_PARTS = 3;
const MOST_STEPS = 3;
/** A folder is named for a group that has this share of it, or the lesser share when that tells much more. */
const OWNED_SHARE = { most: 0.7, much: 0.4 };
/** A label is complete when its parts hold this share of the group. */
const COVERED_SHARE = 0.75;

const PLAIN_WORDS = new Set(
  (
    'get set has new add the and for with from init index main mod lib src util utils helper helpers impl base ' +
    'default create make name value values type types data item options self this test tests not all into'
  ).split(' '),
);

/** By path, how much each file of a group counts. */
type Sizes = ReadonlyMap<string, number>;

const sizeOf = (parts: readonly [string, number][]): number => sum(parts, ([, size]) => size);

const withoutExtension = (path: string): string => path.replace(/(?<=[^/])\.[^./]*$/, '');

function sizesOfFolders(files: Iterable<[string, number]>): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const [path, size] of files)
    for (let folder = folderOf(path); folder !== TOP; folder = folderOf(folder)) tally(sizes, folder, size);
  return sizes;
}

/** The largest first: the outermost folders that mostly belong to the group, and its files outside those. */
function partsOf(files: Sizes, everywhere: Sizes, ownedShare: number): [string, number][] {
  const own = sizesOfFolders(files);
  const parts = new Map<string, number>();
  for (const [path, size] of files) {
    let part = withoutExtension(path);
    for (let folder = folderOf(path); folder !== TOP; folder = folderOf(folder)) {
      const held = own.get(folder) ?? 0;
      // A folder that adds little to the part inside it is only a vaguer name for that.
      const addsMuch = (own.get(part) ?? 0) < COVERED_SHARE * held;
      if (held >= ownedShare * (everywhere.get(folder) ?? 0) && addsMuch) part = folder;
    }
    tally(parts, part, size);
  }
  const chosen: [string, number][] = [];
  for (const part of mostFirst(parts))
    if (chosen.length < MOST_PARTS && !chosen.some(([other]) => isNested(part[0], other))) chosen.push(part);
  return chosen;
}

const isNested = (a: string, b: string): boolean => a.startsWith(`${b}/`) || b.startsWith(`${a}/`);

function abridged(path: string): string {
  const steps = stepsOf(path);
  return steps.length > MOST_STEPS + 1 ? [steps[0], '…', ...steps.slice(1 - MOST_STEPS)].join('/') : path;
}

/** As in `a/{b, c/d}`. */
function labelOf(files: Sizes, everywhere: Sizes): string {
  const named: string[] = [];
  const whole = sizeOf([...files]);
  const [sure = [], loose = []] = [OWNED_SHARE.most, OWNED_SHARE.much].map((it) =>
    partsOf(files, everywhere, it),
  );
  let missing = COVERED_SHARE * whole;
  for (const [part, size] of sizeOf(sure) < whole / 2 && sizeOf(loose) > sizeOf(sure) ? loose : sure) {
    if (missing > 0) named.push(part);
    missing -= size;
  }
  const shared = named.length > 1 ? commonFolder(named) : TOP;
  const rest = named.map((part) => abridged(pathBelow(shared, part))).join(', ');
  return shared === TOP ? rest : `${abridged(shared)}/{${rest}}`;
}

export function labelsOf(groups: readonly Sizes[]): string[] {
  const everywhere = sizesOfFolders(groups.flatMap((files) => [...files]));
  const uses = new Map<string, number>();
  return groups.map((files) => {
    const label = labelOf(files, everywhere);
    tally(uses, label);
    return uses.get(label) === 1 ? label : `${label} (${uses.get(label)})`;
  });
}

function wordsIn(graph: Graph, path: string): Set<string> {
  const names = graph
    .symbolsIn(path)
    .flatMap(({ kind, name, callable }) =>
      (callable && kind !== 'constructor') || kind === 'class' || kind === 'interface' ? name : [],
    );
  const words = identifierWords([withoutExtension(pathBelow(folderOf(path), path)), ...names].join(' '));
  return new Set(words.filter((word) => word.length > 2 && !PLAIN_WORDS.has(word) && !/^\d/.test(word)));
}

/** The words that many of a group's files have, and few others. */
export function termsOf(graph: Graph, groups: readonly (readonly string[])[]): string[][] {
  const everywhere = new Map<string, number>();
  const counts = groups.map((paths) => {
    const own = new Map<string, number>();
    for (const word of paths.flatMap((path) => [...wordsIn(graph, path)])) {
      tally(own, word);
      tally(everywhere, word);
    }
    return own;
  });
  return counts.map((own) => {
    const scores = new Map(
      [...own].map(([word, count]) => [word, count ** 2 / (1 + (everywhere.get(word) ?? 0))]),
    );
    const ranked = mostFirst(scores).map(([word]) => word);
    return ranked
      .filter((word) => !own.has(word.replace(/s$/, '')) || !word.endsWith('s'))
      .slice(0, MOST_TERMS);
  });
}
