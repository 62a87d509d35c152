import { count } from '../../analysis/words';
import type { SymbolRef } from '../../model/answer';
import type { SymbolsResult } from '../../model/results';
import { faint, type Line, row, strong, type View } from './view';

export function foundText({ symbols }: SymbolsResult, view: View, { text }: { text: string }): Line[] {
  if (symbols.total === 0) return [`No symbol's name contains "${text}".`];
  const rows = symbols.items.map((symbol) =>
    symbol.kind === 'module'
      ? row(1, view.path(symbol), faint(symbol.kind))
      : row(1, view.name(symbol), faint(symbol.kind), view.place(symbol)),
  );
  return [strong(`${count(symbols.total, 'symbol')} with "${text}"`), '', ...rows];
}

export function outlineText({ symbols }: SymbolsResult, view: View, { file }: { file: string }): Line[] {
  const [first] = symbols.items;
  const width = String(Math.max(0, ...symbols.items.slice(-1).map(({ line }) => line))).length;
  const open: SymbolRef[] = [];
  const rows = symbols.items.map((symbol) => {
    const holds = (outer: SymbolRef) => symbol.qualifiedName.startsWith(`${outer.qualifiedName}.`);
    open.length = open.findLastIndex(holds) + 1;
    // A page may start inside a symbol that it does not show.
    const name = open.length > 0 ? '  '.repeat(open.length) + symbol.name : symbol.qualifiedName;
    open.push(symbol);
    return row(1, faint(String(symbol.line).padStart(width)), name, faint(symbol.kind));
  });
  const title = row(0, strong(first ? view.path(first) : file), count(symbols.total, 'symbol'));
  return first ? [title, '', ...rows] : [title];
}
