/** Chooses the few links that show a group's shape, and the column of each member: users left of what they use. */

export interface Tie {
  from: number;
  to: number;
  strength: number;
  isGuess: boolean;
}

const MOST_COLUMNS = 5;
/** So few links are all drawn, however long their chains. */
const FEW = 14;
const LINKS_PER_NODE = 1.35;
/** A guess with less than this share of the strongest tie's strength is noise. */
const NEGLIGIBLE = 0.01;

/** The longest way to each node from any other. Undefined when the ties form a cycle. */
function depths(size: number, ties: readonly Tie[]): number[] | undefined {
  const found = Array.from({ length: size }, () => 0);
  for (let round = 0; round <= size; round++) {
    const short = ties.filter(({ from, to }) => (found[to] ?? 0) <= (found[from] ?? 0));
    if (short.length === 0) return found;
    for (const { from, to } of short) found[to] = Math.max(found[to] ?? 0, (found[from] ?? 0) + 1);
  }
  return undefined;
}

/** Moves each node as near to what it uses as it can go, unless more ties pull it the other way. */
function tightened(columns: number[], ties: readonly Tie[]): number[] {
  const rightFirst = [...columns.keys()].sort((a, b) => (columns[b] ?? 0) - (columns[a] ?? 0));
  for (const node of rightFirst) {
    const used = ties.filter(({ from }) => from === node).map(({ to }) => columns[to] ?? 0);
    if (used.length > ties.filter(({ to }) => to === node).length) columns[node] = Math.min(...used) - 1;
  }
  const taken = [...new Set(columns)].sort((a, b) => a - b);
  return columns.map((column) => taken.indexOf(column));
}

/** Each node keeps its strongest link out and in; then the strongest of the rest are added. */
export function thinned<Each extends Tie>(size: number, all: readonly Each[]) {
  const strongest = all.reduce((most, { strength }) => Math.max(most, strength), 0);
  const ranked = all
    .filter(({ strength, isGuess }) => !isGuess || strength >= strongest * NEGLIGIBLE)
    .sort((a, b) => b.strength - a.strength || a.from - b.from || a.to - b.to);
  const isFew = ranked.length <= FEW;
  const budget = isFew ? FEW : Math.max(FEW, size * LINKS_PER_NODE);
  const forward: Each[] = [];
  const tried = new Set<Each>();
  const offer = (tie: Each) => {
    if (tried.has(tie)) return;
    tried.add(tie);
    const found = depths(size, [...forward, tie]);
    if (found && (isFew || Math.max(...found) < MOST_COLUMNS)) forward.push(tie);
  };
  const lacks = (end: 'from' | 'to', node: number) => !forward.some((tie) => tie[end] === node);
  // Against a stronger link the other way, a link would misplace both its ends.
  const leading = ranked.filter(
    (tie, at) => !ranked.slice(0, at).some(({ from, to }) => from === tie.to && to === tie.from),
  );
  // Everything uses the utilities; a tie says more when it is a large part of what both its ends have.
  const total = (end: 'from' | 'to', node: number) =>
    ranked.reduce((sum, tie) => sum + (tie[end] === node ? tie.strength : 0), 0);
  const telling = new Map(
    leading.map((tie) => [tie, tie.strength / (total('from', tie.from) * total('to', tie.to)) ** 0.4]),
  );
  leading.sort((a, b) => (telling.get(b) ?? 0) - (telling.get(a) ?? 0));
  for (const tie of leading) if (lacks('from', tie.from) || lacks('to', tie.to)) offer(tie);
  for (const tie of leading) if (forward.length < budget) offer(tie);

  const columns = tightened(depths(size, forward) ?? [], forward);
  const backward = isFew ? ranked.filter((tie) => !forward.includes(tie)) : [];
  return { columns, ties: [...forward, ...backward] };
}
