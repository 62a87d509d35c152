/** Folds what one hop reaches into a few rows, by the folders, files and types that it lies in. */
import type { Item } from '../data/atlas';
import type { Reached } from '../data/impact';

export interface Group {
  /** An item that holds every member. */
  item: Item;
  members: Reached[];
  /** Whether it is what is left over beside other groups of the same item. */
  isRest?: boolean;
}

function holderOf(members: Reached[]): Item | undefined {
  let item = members[0]?.item;
  for (const member of members) while (item && !item.holds(member.item)) item = item.parent;
  return item;
}

/** Away from its file, the title of a suite says little. */
function groupOf(members: Reached[], within?: Item): Group[] {
  let item = holderOf(members);
  const isByFile = members.length > 1 && item?.inTest && (!within || within.kind === 'folder');
  while (isByFile && item?.isSymbol) item = item.parent;
  return item ? [{ item, members }] : [];
}

/** Into two or more, the largest first. */
function split({ members }: Group): Group[] {
  const holder = holderOf(members);
  const parts = new Map<Item | undefined, Reached[]>();
  for (const member of members) {
    const child = holder?.childToward(member.item);
    if (!parts.get(child)?.push(member)) parts.set(child, [member]);
  }
  return [...parts.values()].sort((a, b) => b.length - a.length).flatMap((part) => groupOf(part, holder));
}

/** At most `most` rows, and more than one for more than one member. */
export function unfolded(whole: Group, most: number): Group[] {
  const rows = split(whole);
  if (rows.length > most) {
    const members = rows.splice(most - 1).flatMap((row) => row.members);
    return [...rows, { item: whole.item, members, isRest: true }];
  }
  for (;;) {
    // Folders say the least, so they are split first.
    const next = rows
      .filter(({ item, members }) => members.length > 1 && (item.kind === 'folder' || !item.inTest))
      .sort(
        (a, b) =>
          Number(b.item.kind === 'folder') - Number(a.item.kind === 'folder') ||
          b.members.length - a.members.length,
      )
      .find((row) => rows.length - 1 + split(row).length <= most);
    if (!next) return rows;
    rows.splice(rows.indexOf(next), 1, ...split(next));
  }
}

/** Tests share one row, unless there is room for each. */
export function rowsOf(reached: Reached[], most: number): Group[] {
  if (reached.length <= most) return reached.flatMap((member) => groupOf([member]));
  const tests = groupOf(reached.filter(({ item }) => item.inTest));
  const production = groupOf(reached.filter(({ item }) => !item.inTest));
  if (production.length === 0) return tests.flatMap((group) => unfolded(group, most >> 1));
  return [...production.flatMap((group) => unfolded(group, most - tests.length)), ...tests];
}
