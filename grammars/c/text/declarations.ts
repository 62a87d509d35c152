/** Walks the declarations of a file, a namespace or a class, and rewrites what macros make unparsable. */
import { declaratorIn, headAt, isWord, type Head, type Item } from './heads';
import { looksLikeMacro } from './keywords';
import { oldStyleBody, wrappedHead, writeHead } from './odd-heads';
import type { Source } from './source';
import { scanCode } from './statements';
import { setWordsAside, tidy, tidyTemplateParameters } from './tidy';
import { after, afterAngles, partsIn } from './tokens';

const ACCESS = /^(?:public|private|protected)$/;
const MAX_DEPTH = 200;

export class Declarations {
  private depth = 0;
  /** Whether the members being read are the slots of a Qt class, which are called by name. */
  private inSlots = false;

  constructor(private readonly source: Source) {}

  scan(from: number, to: number, className = ''): void {
    if (this.depth >= MAX_DEPTH) return;
    this.depth++;
    for (let at = from; at < to;) at = Math.max(at + 1, this.scanOne(at, to, className));
    this.inSlots = false;
    this.depth--;
  }

  /** Returns the position after the declaration, or after as much of it as was understood. */
  private scanOne(from: number, to: number, className: string, typed = false): number {
    const { source } = this;
    const head = headAt(source, from, to, className);
    const { items, stop } = head;
    const { text } = source.at(stop);
    if (
      text === 'template' ||
      text === 'namespace' ||
      text === 'using' ||
      ACCESS.test(text) ||
      text === 'static_assert'
    ) {
      const isCName = [',', ';', ')', '[', '='].includes(source.at(stop + 1).text);
      if (!isCName) {
        setWordsAside(source, items);
        return this.scanKeyword(stop, to);
      }
    }
    if (items.length === 0)
      return text === ';' || text === '}' ? stop + 1 : this.scanRest(stop, to, text === 'catch');
    if (text === ':' && /^(?:signals|Q_SIGNALS)$/.test(source.at(stop - 1).text)) {
      setWordsAside(source, items);
      source.write(source.at(stop - 1).start, 'public');
      return stop + 1;
    }
    if (text === '{' && source.at(stop - 1).kind === 'string') {
      setWordsAside(source, items);
      return this.scanInside(stop, to);
    }
    if (this.definesType(head)) return this.scanType(head, to);
    const body = oldStyleBody(source, head, to);
    if (body) return this.scanRest(body, to, true);
    const wrapped = wrappedHead(source, head);
    if (wrapped) return this.scanRest(stop, to, tidy(source, wrapped.head, wrapped.declared, false));
    // Only macros can end a file or a class without a semicolon.
    const isUnfinished =
      (stop >= to || text === '}') && items.every(({ is }) => is !== 'type' && is !== 'specifier');
    const declared = isUnfinished ? -1 : declaratorIn(source, head, typed);
    if (declared < 0) return typed ? this.scanRest(stop, to, false) : this.scanMacros(head, to);
    // The grammar knows a deleted function only in a class, and not as a template.
    if (
      text === '=' &&
      source.at(stop + 1).text === 'delete' &&
      (!className || source.at(from - 1).text === '>')
    )
      source.hide(stop, stop + 2);
    if (this.inSlots) source.entries.add(source.at((items[declared]?.to ?? 0) - 1).start);
    const isFunction = tidy(source, head, declared, typed);
    // What follows the comma of `int f(int), g(int);` is no call.
    return isFunction && text === ',' ? source.find(';', stop, to) + 1 : this.scanRest(stop, to, isFunction);
  }

  private scanKeyword(at: number, to: number): number {
    const { source } = this;
    const { text } = source.at(at);
    if (text === 'template')
      return source.at(at + 1).text === '<'
        ? tidyTemplateParameters(source, at + 1)
        : this.scanInstantiation(at, to);
    if (ACCESS.test(text)) {
      this.inSlots = /^(?:slots|Q_SLOTS)$/.test(source.at(at + 1).text);
      if (this.inSlots) source.hide(at + 1, at + 2);
      return at + (this.inSlots ? 3 : 2);
    }
    const { items, stop } = headAt(source, at + 1, to);
    if (text === 'using' && source.at(stop).text === '=') setWordsAside(source, items, 0);
    if (text === 'using') return source.find(';', at, to) + 1;
    if (text !== 'namespace' || source.at(stop).text !== '{') return this.scanRest(at, to, false);
    const name = Math.max(
      0,
      items.findIndex(({ is }) => is === 'name'),
    );
    if (!items.some(({ is }) => is === 'specifier')) setWordsAside(source, items, name);
    return this.scanInside(stop, to);
  }

  /** `template void f<int>(int);` makes code for others to use, and so counts as a use of what it names. */
  private scanInstantiation(at: number, to: number): number {
    const { source } = this;
    const end = source.find(';', at, to);
    source.hide(source.at(at - 1).text === 'extern' ? at - 1 : at, end + 1);
    source.setAside(at, source.find('(', at, end));
    return end + 1;
  }

  private scanInside(open: number, to: number, className = ''): number {
    const end = this.source.at(open).reach > 0 ? after(this.source.tokens, open) : to + 1;
    this.scan(open + 1, end - 1, className);
    return end;
  }

  private definesType({ items, stop }: Head): boolean {
    const tag = items.findLastIndex(({ is }) => is === 'tag');
    if (tag < 0 || !['{', ':'].includes(this.source.at(stop).text)) return false;
    const rest = items.slice(tag + 1).filter(({ is }) => is !== 'specifier');
    const names = rest.filter(({ is }) => is === 'name');
    const isFunction = rest.at(-1)?.is === 'group' && rest.length > 2;
    return !isFunction && names.length <= 1 && rest.every((it) => isWord(it) || it.is === 'group');
  }

  private scanType({ items, stop }: Head, to: number): number {
    const { source } = this;
    const tag = items.findLastIndex(({ is }) => is === 'tag');
    const isName = (is: Item['is']) => (it: Item, at: number) =>
      at > tag && it.is === is && items[at + 1]?.is !== 'group';
    const named = items.findLastIndex(isName('name'));
    const name = named >= 0 ? named : items.findLastIndex(isName('macro'));
    setWordsAside(source, items, name);
    let open = stop;
    while (open < to && !['{', ';'].includes(source.at(open).text)) open = after(source.tokens, open);
    if (source.at(open).text !== '{') return open;
    if (items.some(({ from }) => source.at(from).text === 'enum')) this.scanEnumerators(stop, open);
    else this.scanInside(open, to, this.lastWordOf(items[name]));
    const end = after(source.tokens, open);
    const declaresNothing = !items.some(({ from }) => source.at(from).text === 'typedef');
    if (declaresNothing && /PACKED|ALIGN|^__/.test(source.at(end).text) && source.at(end + 1).text === ';')
      source.hide(end, end + 1);
    return source.at(open).reach > 0 ? this.scanOne(end, to, '', true) : to;
  }

  private lastWordOf(name: Item | undefined): string {
    let word = '';
    for (let at = name?.from ?? 0; at < (name?.to ?? 0); at = afterAngles(this.source.tokens, at + 1))
      word = this.source.at(at).text;
    return word;
  }

  private scanEnumerators(base: number, open: number): void {
    const { source } = this;
    source.setAside(base, open);
    for (const [from, to] of partsIn(source.tokens, open)) {
      const { items } = headAt(source, from, to);
      const name = items.findIndex((it, at) => isWord(it) && items[at + 1]?.is !== 'group');
      setWordsAside(source, items, name);
      if (name < 0 && source.at(to).text === ',') source.hide(to, to + 1);
    }
  }

  /** A head that declares nothing by itself: macros, or a type's bare name. */
  private scanMacros({ items, stop }: Head, to: number): number {
    const { source } = this;
    const { text } = source.at(stop);
    const [first, macro, group] = [items[0], items.at(-2), items.at(-1)];
    if (!first || !group) return stop;
    const tag = items.findIndex(({ is }) => is === 'tag' || is === 'type');
    if (tag >= 0 || items.some(({ from }) => source.at(from).text === 'friend')) {
      if (tag >= 0) setWordsAside(source, items, items.findLastIndex(isWord));
      return this.scanRest(stop, to, false);
    }
    if (text === '{' && macro && group.is === 'group' && writeHead(source, macro, group)) {
      setWordsAside(source, items.slice(0, -2));
      return this.scanRest(stop, to, true);
    }
    let end = stop;
    const standsAlone = text === '}' || looksLikeMacro(text) || stop >= to;
    while (!standsAlone && end < to && ![';', '}'].includes(source.at(end - 1).text))
      end = after(source.tokens, end);
    source.setAside(first.from, Math.min(end, to));
    return end;
  }

  /** Passes over initializers and a body, to the end of the declaration. */
  private scanRest(from: number, to: number, isFunction: boolean): number {
    const { source } = this;
    let at = from;
    for (let ends = false; at < to && !ends; at = after(source.tokens, at)) {
      const { text } = source.at(at);
      const isBody =
        isFunction && text === '{' && ![',', '{'].includes(source.at(after(source.tokens, at)).text);
      if (isBody) {
        scanCode(source, from, at, false, this.scanLocal);
        scanCode(source, at + 1, after(source.tokens, at) - 1, true, this.scanLocal);
        return after(source.tokens, at);
      }
      ends = text === ';';
    }
    scanCode(source, from, Math.min(at, to), false, this.scanLocal);
    return at;
  }

  private readonly scanLocal = (head: Head, to: number): number | undefined =>
    this.definesType(head) && this.source.at(head.stop + 2).text !== ')'
      ? this.scanType(head, to)
      : undefined;
}
