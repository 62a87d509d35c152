/** The heads of functions that are not a type, a name and parameters. */
import { declaratorIn, headAt, type Head, type Item } from './heads';
import type { Source } from './source';
import { setWordsAside, tidy } from './tidy';
import { partsIn } from './tokens';

/** What the parser sees in place of a macro that stands for a function's head. */
const PLAIN_HEAD = 'T f()';

/** The position of the body of `int f(a, b) int a, b; {`. */
export function oldStyleBody(source: Source, { items }: Head, to: number): number | undefined {
  const at = source.isC
    ? items.findIndex(({ is }, index) => is === 'group' && items[index - 1]?.is === 'name')
    : -1;
  const [group, next] = [items[at], items[at + 1]];
  if (!group || !next || at < 2 || next.is === 'group') return undefined;
  const names = partsIn(source.tokens, group.from).map(([from, end]) =>
    end === from + 1 ? source.at(from).text : '',
  );
  if (names.length === 0 || names.includes('')) return undefined;
  const open = source.find('{', group.to, to);
  const declared = source.tokens.slice(group.to, open).some(({ text }) => text === names[0]);
  if (!declared || source.at(open - 1).text !== ';') return undefined;
  tidy(source, { items: items.slice(0, at + 1), stop: group.to }, at - 1, false);
  return open;
}

/** Unwraps `EXPORT(int f(void)) {`. */
export function wrappedHead(
  source: Source,
  { items, stop }: Head,
): { head: Head; declared: number } | undefined {
  const [macro, group] = items.slice(-2);
  if (macro?.is !== 'macro' || group?.is !== 'group' || !['{', ';'].includes(source.at(stop).text))
    return undefined;
  if (items.slice(0, -2).some(({ is }) => is !== 'macro' && is !== 'specifier' && is !== 'group'))
    return undefined;
  const head = headAt(source, group.from + 1, group.to - 1);
  const declared = head.stop === group.to - 1 ? declaratorIn(source, head, false) : -1;
  if (head.items[declared]?.is !== 'name' || head.items[declared + 1]?.is !== 'group') return undefined;
  setWordsAside(source, items.slice(0, -2));
  source.asides.push([macro.from, group.from, group.to - 1].map((at) => ({ ...source.at(at) })));
  source.hide(macro.from, group.from + 1);
  source.hide(group.to - 1, group.to);
  return { head, declared };
}

/** Gives the parser a plain head in place of `TEST(Suite, Name)`. False when there is no room for one. */
export function writeHead(source: Source, name: Item, group: Item): boolean {
  const [macro, end] = [source.at(name.from), source.at(group.to - 1).end];
  if (end - macro.start < PLAIN_HEAD.length) return false;
  const given = partsIn(source.tokens, group.from).map(([from, to]) => source.tokens.slice(from, to));
  source.blank({ start: macro.start, end });
  source.write(macro.start, PLAIN_HEAD);
  source.macroHeads.set(macro.start + PLAIN_HEAD.indexOf('f'), {
    macro,
    arguments: given,
    start: macro.start,
    end,
  });
  return true;
}
