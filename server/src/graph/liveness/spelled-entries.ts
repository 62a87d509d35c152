/** The symbols that settings name by their dotted paths. See `Match.spelledIn`. */
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import { dotted } from '../../model/name-patterns';
import type { Structure } from '../structure';
import { Matcher } from './matcher';
import type { CompiledRule, RuleBook } from './rule-book';
import { stringsIn } from './strings';

export interface Spelled {
  node: number;
  rule: CompiledRule;
  by: IndexedFile;
}

/** A path may name the symbol's module, or a package that passes it on. */
function symbolsAt(structure: Structure, family: string, path: string): LinkedSymbol[] {
  const { table } = structure;
  const name = path.slice(path.lastIndexOf('.') + 1);
  const nameNode = name === path ? undefined : table.nodes.findName(family, name);
  return (nameNode === undefined ? [] : structure.symbolsNamed(nameNode)).filter((symbol) => {
    if (!path.endsWith(`.${symbol.qualifiedName}`)) return false;
    const module = path.slice(0, -symbol.qualifiedName.length);
    return `.${dotted(table.fileOf(symbol).relativePath)}`.includes(`.${module}`);
  });
}

export function spelledBy(structure: Structure, book: RuleBook, file: IndexedFile): Spelled[] {
  const rules = book.spelled.filter(({ spelledIn }) => spelledIn?.(file));
  const matcher = new Matcher(structure, book);
  return (stringsIn(file)?.texts.split(' ') ?? [])
    .flatMap((text) => symbolsAt(structure, file.family, dotted(text).replaceAll(/[:#@]/g, '.')))
    .flatMap((symbol) => {
      const rule = rules.find((it) => matcher.fits(it, symbol));
      return rule ? { node: symbol.node, rule, by: file } : [];
    });
}
