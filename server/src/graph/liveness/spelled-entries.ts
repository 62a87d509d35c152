/** The symbols that settings name by their dotted paths. See `Match.spelledIn`. */
import type { IndexedFile, LinkedSymbol } from '../../model/linked';
import { dotted } from '../../model/name-patterns';
import { ANY_MODULE } from '../../model/texts';
import type { Structure } from '../structure';
import { Matcher } from './matcher';
import { folderOf } from './reflections';
import type { CompiledRule, RuleBook } from './rule-book';
import { stringsIn, type Strings } from './strings';

export interface Spelled {
  node: number;
  rule: CompiledRule;
  by: IndexedFile;
}

const knownPaths = new WeakMap<Strings, string[]>();

function pathsIn(strings: Strings): string[] {
  const paths =
    knownPaths.get(strings) ??
    [...new Set(strings.texts.split(' '))]
      .map((text) => dotted(text).replaceAll(/[:#@]/g, '.'))
      .filter((path) => path.includes('.'));
  knownPaths.set(strings, paths);
  return paths;
}

/** A path may name the symbol's module, or a package that passes it on. A computed module is taken to be near. */
function symbolsAt(structure: Structure, by: IndexedFile, path: string): LinkedSymbol[] {
  const { table } = structure;
  const nameNode = table.nodes.findName(by.family, path.slice(path.lastIndexOf('.') + 1));
  return (nameNode === undefined ? [] : structure.symbolsNamed(nameNode)).filter((symbol) => {
    if (!path.endsWith(`.${symbol.qualifiedName}`)) return false;
    const [module, file] = [path.slice(0, -symbol.qualifiedName.length), table.fileOf(symbol)];
    if (module === `${ANY_MODULE}.`) return folderOf(file) === folderOf(by);
    const known = module.startsWith(`${ANY_MODULE}.`) ? module.slice(ANY_MODULE.length + 1) : module;
    return `.${dotted(file.relativePath)}`.includes(`.${known}`);
  });
}

export function spelledBy(structure: Structure, book: RuleBook, file: IndexedFile): Spelled[] {
  const strings = stringsIn(file);
  const symbols = strings ? pathsIn(strings).flatMap((path) => symbolsAt(structure, file, path)) : [];
  if (symbols.length === 0) return [];
  const rules = book.spelled.filter(({ spelledIn }) => spelledIn?.(file));
  const matcher = new Matcher(structure, book);
  return symbols.flatMap((symbol) => {
    const rule = rules.find((it) => matcher.fits(it, symbol));
    return rule ? { node: symbol.node, rule, by: file } : [];
  });
}
