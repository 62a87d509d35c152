/** Leaves a declaration's head with one type and one name, by setting aside the macros around them. */
import { declaratorIn, headAt, isWord, type Head, type Item } from './heads';
import { looksLikeAttribute, looksLikeMacro } from './keywords';
import type { Source } from './source';
import { after, afterAngles, partsIn } from './tokens';

const ENTRY_MACRO =
  /(?<!UN)USED|CONSTRUCTOR|DESTRUCTOR|KEEPALIVE|JNIEXPORT|INVOKABLE|WEAK|^__weak|^__interrupt/;
const STATIC_MACRO = /static|^local$/i;

/** Sets aside the words among the items, each with its arguments, but for the one at `except`. */
export function setWordsAside(source: Source, items: readonly Item[], except = -1): void {
  for (const [at, item] of items.entries()) {
    const next = items[at + 1];
    if (isWord(item) && at !== except) source.setAside(item.from, next?.is === 'group' ? next.to : item.to);
  }
}

/** Which of the items before the declared name is its type; -1 when a keyword is. */
function typeAmong(source: Source, items: readonly Item[]): number {
  const tag = items.findLastIndex(({ is }) => is === 'tag');
  if (tag < 0 && items.some(({ is }) => is === 'type')) return -1;
  const pointer = items.findIndex(({ is }) => is === 'pointer');
  const ranks = items.map((item, at): number => {
    if (!isWord(item) || at < tag || (pointer >= 0 && at > pointer)) return 0;
    if (items[at + 1]?.is === 'group') return 2;
    if (item.is === 'name') return 4;
    return looksLikeAttribute(source.at(item.from).text) ? 1 : 3;
  });
  const best = Math.max(0, ...ranks);
  return best > 0 ? ranks.lastIndexOf(best) : -1;
}

export function tidyType(
  source: Source,
  items: readonly Item[],
  needsType: boolean,
  ofFunction: boolean,
): void {
  const type = needsType ? typeAmong(source, items) : -1;
  setWordsAside(source, items, type);
  const [macro, group] = [items[type], items[type + 1]];
  if (!macro || group?.is !== 'group') return;
  source.asides.push(source.tokens.slice(macro.from, group.to));
  const inner = headAt(source, group.from + 1, group.to - 1);
  const wrapsType =
    inner.stop === group.to - 1 && inner.items.length > 0 && inner.items.every(({ is }) => is !== 'group');
  if (ofFunction && wrapsType) {
    // `PUBLIC(char *) name(…)` returns what the macro is given.
    source.hide(macro.from, group.from + 1);
    source.hide(group.to - 1, group.to);
  } else {
    source.hide(group.from, group.to);
  }
}

/** A type that declares no name, as in the cast `(struct state FAR *)`. Returns whether the tokens are one. */
export function tidyPointerType(source: Source, from: number, to: number): boolean {
  if (to < from + 3 || source.at(to - 1).text !== '*') return false;
  const { items, stop } = headAt(source, from, to);
  const isType = stop === to && items.every(({ is }) => is !== 'group');
  if (isType) tidyType(source, items, true, false);
  return isType;
}

function tidyParameters(source: Source, open: number): void {
  for (const [from, to] of partsIn(source.tokens, open)) {
    if (tidyPointerType(source, from, to)) continue;
    const head = headAt(source, from, to);
    if (source.at(head.stop).text === '=' && source.at(head.stop + 1).text === '{') {
      // The grammar knows no list as a default.
      source.setAside(head.stop + 1, to);
      source.write(source.at(head.stop + 1).start, '0');
    }
    if (head.items.length < 3 || (head.stop < to && source.at(head.stop).text !== '=')) continue;
    const declared = declaratorIn(source, head, false);
    if (declared >= 0) tidy(source, head, declared, false);
  }
}

/** As in `int NAME(open)(int flags)`: the parser gets the macro for a name, and the reader is told. */
function noteMacroName(source: Source, name: Item, group: Item): void {
  const macro = source.at(name.from);
  const given = partsIn(source.tokens, group.from).map(([from, to]) => source.tokens.slice(from, to));
  source.macroHeads.set(macro.start, {
    macro,
    arguments: given,
    start: macro.start,
    end: source.at(group.to - 1).end,
  });
  source.setAside(group.from, group.to);
}

function noteTraits(source: Source, { items, stop }: Head, declared: Item): void {
  const name = source.at(declared.to - 1).start;
  const words = items.filter((it) => isWord(it) && it !== declared).map(({ from }) => source.at(from).text);
  const attributed = source.tokens.slice(items[0]?.from, stop + 1).some((it) => it.afterEntryAttribute);
  if (attributed || words.some((word) => ENTRY_MACRO.test(word))) source.entries.add(name);
  if (words.length > 0 && words.some((word) => STATIC_MACRO.test(word))) source.statics.add(name);
}

/** `at` is the index of the declared item. Returns whether that has parameters. */
export function tidy(source: Source, head: Head, at: number, typed: boolean): boolean {
  const { items } = head;
  const [declared, next] = [items[at], items[at + 1]];
  if (!declared) return false;
  const isFunction = next?.is === 'group';
  noteTraits(source, head, declared);
  tidyType(source, items.slice(0, at), !typed && declared.is !== 'special', isFunction);
  if (declared.is === 'group') {
    for (let inner = declared.from + 1; inner < declared.to - 2; inner++) {
      const { text } = source.at(inner + 1);
      if (looksLikeMacro(source.at(inner).text) && (text === '*' || source.isName(inner + 1)))
        source.setAside(inner, inner + 1);
    }
  }
  const endsInMacro =
    declared.is === 'group' && source.isName(declared.to - 3) && source.shows(declared.to - 3);
  if (endsInMacro && looksLikeMacro(source.at(declared.to - 2).text))
    source.setAside(declared.to - 2, declared.to - 1);
  const second = items[at + 2];
  const namedByMacro = isFunction && isWord(declared) && second?.is === 'group';
  if (namedByMacro) noteMacroName(source, declared, next);
  if (isFunction) tidyParameters(source, (namedByMacro ? second : next).from);
  setWordsAside(source, items.slice(at + 1));
  return isFunction;
}

/** Sets aside the defaults of a template's parameters, and the macros among them. Returns the position after them. */
export function tidyTemplateParameters(source: Source, open: number): number {
  const end = afterAngles(source.tokens, open);
  for (let from = open + 1, at = from; at < end;) {
    if (at < end - 1 && source.at(at).text !== ',') {
      at =
        source.at(at).kind === 'word'
          ? Math.min(end - 1, afterAngles(source.tokens, at + 1))
          : after(source.tokens, at);
      continue;
    }
    if (source.isName(from) && source.at(from + 1).text === '(' && after(source.tokens, from + 1) === at) {
      source.setAside(from, at);
      source.write(source.at(from).start, 'T');
    } else {
      source.setAside(source.find('=', from, at), at);
    }
    from = ++at;
  }
  return Math.max(end, open + 1);
}
