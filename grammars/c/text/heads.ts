/** Splits the start of a declaration into items, and finds the one that is declared. */
import {
  looksLikeAttribute,
  looksLikeMacro,
  SPECIFIERS,
  TAG_WORDS,
  TYPE_OF_WORDS,
  TYPE_WORDS,
} from './keywords';
import type { Source } from './source';
import { after, afterAngles, partsIn } from './tokens';

export interface Item {
  /** `special` is a name that needs no type before it: a constructor, a destructor or a conversion. */
  is: 'name' | 'macro' | 'special' | 'type' | 'tag' | 'specifier' | 'pointer' | 'group' | 'bracket';
  from: number;
  to: number;
}

export interface Head {
  items: Item[];
  /** The position of the first token that is not part of it. */
  stop: number;
}

function operatorItem(source: Source, from: number, keyword: number): Item {
  const first = source.at(keyword + 1);
  let to = keyword + (first.text === '(' ? 3 : 2);
  while (!['(', ';', '{', ''].includes(source.at(to).text)) to++;
  const converts = first.kind === 'word' && !/^(?:new|delete|co_await)$/.test(first.text);
  return { is: converts ? 'special' : 'name', from, to };
}

function nameItem(source: Source, from: number, className: string): Item {
  let at = source.at(from).text === '::' ? from + 1 : from;
  for (let scope = className; ; at++) {
    if (source.at(at).text === 'template' && at > from) at++;
    const { text } = source.at(at);
    if (text === 'operator' && !source.isC) return operatorItem(source, from, at);
    if (text === '~') return { is: 'special', from, to: at + 2 };
    if (text === '*') return { is: 'pointer', from, to: at + 1 };
    at = afterAngles(source.tokens, at + 1);
    // In `API ::ns::Type`, the space tells that the macro is no namespace.
    const continues =
      source.at(at).text === '::' && !(source.at(at).start > source.at(at - 1).end && looksLikeMacro(text));
    if (continues) {
      scope = text;
    } else if (text === scope && source.at(at).text === '(' && !startsPointer(source, at)) {
      return { is: 'special', from, to: at };
    } else {
      return { is: at === from + 1 && looksLikeMacro(text) ? 'macro' : 'name', from, to: at };
    }
  }
}

function itemAt(source: Source, from: number, className: string): Item | undefined {
  const { text, kind, reach } = source.at(from);
  const withGroup = source.at(from + 1).text === '(' ? after(source.tokens, from + 1) : from + 1;
  if (text === '(' || text === '[')
    return reach > 0 ? { is: text === '(' ? 'group' : 'bracket', from, to: from + reach + 1 } : undefined;
  if (text === '*' || text === '&' || text === '&&' || text === '...')
    return { is: 'pointer', from, to: from + 1 };
  if (source.isName(from) || text === '::' || text === '~' || text === 'operator')
    return nameItem(source, from, className);
  if (kind === 'string' && source.at(from - 1).text === 'extern')
    return { is: 'specifier', from, to: from + 1 };
  if (kind !== 'word') return undefined;
  if (TYPE_WORDS.has(text)) return { is: 'type', from, to: from + 1 };
  if (TYPE_OF_WORDS.has(text))
    return { is: source.at(withGroup).text === '::' ? 'specifier' : 'type', from, to: withGroup };
  if (TAG_WORDS.has(text)) return { is: 'tag', from, to: from + 1 };
  if (SPECIFIERS.has(text))
    return { is: 'specifier', from, to: /^(?:noexcept|throw|explicit)$/.test(text) ? withGroup : from + 1 };
  return undefined;
}

export function headAt(source: Source, from: number, to: number, className = ''): Head {
  const items: Item[] = [];
  let stop = from;
  for (let item; stop < to && (item = itemAt(source, stop, className)); stop = item.to) items.push(item);
  return { items, stop };
}

/** Whether the parenthesis opens a declarator such as `(*f)`, `(CDECL *f)` or `(Class::*f)`. */
function startsPointer(source: Source, open: number): boolean {
  if (!['(', '['].includes(source.at(after(source.tokens, open)).text)) return false;
  let at = open + 1;
  while (looksLikeMacro(source.at(at).text) && source.at(at + 1).text !== '::') at++;
  while (source.at(at + 1).text === '::') at += 2;
  return ['*', '&', '^'].includes(source.at(at).text);
}

/** Whether what is in the parenthesis can only be parameters. */
export function holdsParameters(source: Source, open: number): boolean {
  const parts = partsIn(source.tokens, open);
  return (
    parts.length === 0 ||
    parts.some(([from, to]) => {
      const { items, stop } = headAt(source, from, to);
      const [first, second] = items;
      if (!first || (stop < to && source.at(stop).text !== '=') || second?.is === 'group') return false;
      return first.is === 'name' || first.is === 'macro'
        ? second !== undefined && second.is !== 'bracket'
        : ['type', 'tag', 'specifier'].includes(first.is);
    })
  );
}

export const isWord = (item: Item | undefined): boolean => item?.is === 'name' || item?.is === 'macro';
const isType = (item: Item): boolean => isWord(item) || item.is === 'type' || item.is === 'tag';

function isParenthesized(source: Source, items: readonly Item[], at: number): boolean {
  const [before, item, next] = [items[at - 1], items[at], items[at + 1]];
  if (item?.is !== 'group' || !before) return false;
  if (startsPointer(source, item.from)) return true;
  const touches = isWord(before) && source.at(before.to - 1).end === source.at(item.from).start;
  return next?.is === 'group' && items[at + 2]?.is !== 'group' && item.to - item.from <= 4 && !touches;
}

/** The last function that has a type of its own: what comes before it may be macros without a semicolon. */
function functionIn(source: Source, items: readonly Item[], typed: boolean): number {
  let found = -1;
  let hasType = typed;
  for (const [at, item] of items.entries()) {
    const takes = items[at + 1]?.is === 'group' && !isParenthesized(source, items, at + 1);
    // After `LIST(a)`, `LIST(b)` is no function that returns an `a`.
    const isListed =
      takes &&
      items[at - 1]?.is === 'group' &&
      !holdsParameters(source, item.to) &&
      source.at(item.from).startsLine;
    const isFunction = takes && (item.is === 'special' || (item.is === 'name' && hasType && !isListed));
    if (isFunction || (hasType && isParenthesized(source, items, at))) {
      found = at;
      hasType = false;
    } else if (isType(item) && (found < 0 || item.is !== 'macro')) {
      hasType = true;
    }
  }
  return found;
}

/** The index of the declared item, or -1. `typed`: a type has come before the head. */
export function declaratorIn(source: Source, { items, stop }: Head, typed: boolean): number {
  const found = functionIn(source, items, typed);
  if (found >= 0) return found;
  const isCalled = (at: number): boolean => items[at + 1]?.is === 'group';
  const isAttribute = (item: Item): boolean =>
    item.is === 'macro' && looksLikeAttribute(source.at(item.from).text);
  const firstType = typed ? -1 : items.findIndex((it) => isType(it) && it.is !== 'tag' && !isAttribute(it));
  const lastType = items.findLastIndex(({ is }, at) => is === 'type' || (is === 'name' && !isCalled(at)));
  const inCapitals = items.findIndex((item, at) => {
    if (item.is !== 'macro' || !isCalled(at) || at <= lastType || !items.slice(0, at).some(isType))
      return false;
    if (lastType < 0 && source.at(item.from).startsLine && items[at - 1]?.is === 'group') return false;
    const hasBody = lastType >= 0 && source.at(stop).text === '{';
    return hasBody || items[at + 2]?.is === 'group' || holdsParameters(source, item.to);
  });
  if (inCapitals >= 0) return inCapitals;
  const lastPointer = items.findLastIndex(({ is }) => is === 'pointer');
  const variable = (is: Item['is'], from: number): number =>
    items.findLastIndex(
      (it, at) =>
        it.is === is && at > from && at > lastPointer && !isCalled(at) && items[at - 1]?.is !== 'tag',
    );
  if (firstType < 0 && !typed) return -1;
  const named = variable('name', firstType);
  if (named >= 0) return named;
  const capitals = variable('macro', Math.max(firstType, lastType));
  // In `API_TYPE name`, the macro is the type after all.
  return capitals >= 0 || items[0]?.is !== 'macro' ? capitals : variable('name', 0);
}
