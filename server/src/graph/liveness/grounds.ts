/** What a file's verdicts rest on in other files, so that an edit of a much used base class seldom has its users judged again. */
import type { LinkedSymbol } from '../../model/linked';
import type { Structure } from '../structure';
import { labelsIn, type Matcher } from './matcher';
import type { RuleBook } from './rule-book';

/** It holds while the symbol's file keeps its structure or, failing that, the symbol keeps its profile. */
export interface Ground {
  node: number;
  structure: number;
  profile: string | undefined;
}

const profiles = new WeakMap<RuleBook, WeakMap<LinkedSymbol, string>>();

/** All that the book's rules can ask about a symbol itself. */
function profileOf(structure: Structure, book: RuleBook, symbol: LinkedSymbol): string {
  let known = profiles.get(book);
  if (!known) profiles.set(book, (known = new WeakMap<LinkedSymbol, string>()));
  let profile = known.get(symbol);
  if (profile) return profile;
  const { node, kind, traits, parent, ancestors } = symbol;
  const { annotations, bases, aliases, decorators } = labelsIn(structure.table.fileOf(symbol));
  profile = JSON.stringify([
    [kind, traits, parent, ancestors, bases.get(node), aliases.get(node), decorators.get(node)],
    annotations.get(node)?.map(([, spellings, , target]) => [spellings, target]),
    book.memberNames(structure, symbol),
  ]);
  known.set(symbol, profile);
  return profile;
}

export function groundsOf(
  structure: Structure,
  book: RuleBook,
  { consulted }: Matcher,
  path: string,
): Ground[] {
  const grounds: Ground[] = [];
  for (const [symbol, how] of consulted) {
    if (symbol.path === path) continue;
    const profile = how === 'itself' ? profileOf(structure, book, symbol) : undefined;
    grounds.push({ node: symbol.node, structure: structure.table.fileOf(symbol).linked.structure, profile });
  }
  return grounds;
}

export function stillHold(structure: Structure, book: RuleBook, grounds: readonly Ground[]): boolean {
  const { table } = structure;
  return grounds.every((ground) => {
    const { node, profile } = ground;
    if (!table.has(node)) return false;
    if (table.files[table.fileNumberOf(node)]?.linked.structure === ground.structure) return true;
    return profile !== undefined && profile === profileOf(structure, book, table.get(node));
  });
}
