/** Lays the branches of `#if` end to end. Where that would not parse, one stays and the others are set aside. */
import type { Source } from './source';
import { isCloser, isOpener, type Directive, type Range, type Token } from './tokens';

interface Group {
  branches: Range[];
  /** Where the current branch starts, and whether it is switched off for good. */
  from: Directive;
  off: boolean;
  settled: boolean;
  /** It is off because this is C, but the file may be compiled as C++ too. */
  isForCpp?: boolean;
}

const ENDS_ITEM = new Set([';', '{', '}', ',', ':', '']);

class Branches {
  private readonly dropped: Uint8Array;

  constructor(private readonly source: Source) {
    this.dropped = new Uint8Array(source.tokens.length);
  }

  get kept(): Token[] {
    return this.source.tokens.filter((_, at) => !this.dropped[at]);
  }

  drop([from, to]: Range, isCode: boolean): void {
    const tokens = this.source.tokens.slice(from, to).filter((_, at) => !this.dropped[from + at]);
    for (const token of tokens) this.source.blank(token);
    if (isCode && tokens.length > 0) this.source.asides.push(tokens);
    this.dropped.fill(1, from, to);
  }

  join(all: readonly Range[]): void {
    const branches = all.filter(([from, to]) => to > from);
    const [first] = branches;
    if (!first || branches.length < 2) return;
    const ends = branches.map((branch) => this.endOfItems(branch));
    if (this.startsItem(first[0]) && !ends.includes(undefined)) {
      for (const [at, [, to]] of branches.slice(0, -1).entries()) this.drop([ends[at] ?? to, to], true);
      return;
    }
    const longest = branches.reduce((a, b) => (b[1] - b[0] > a[1] - a[0] ? b : a));
    for (const branch of branches) if (branch !== longest) this.drop(branch, true);
  }

  private startsItem(position: number): boolean {
    let at = position - 1;
    while (this.dropped[at]) at--;
    const { text, kind } = this.source.at(at);
    // A macro that stands alone on its line needs no semicolon.
    return ENDS_ITEM.has(text) || (kind === 'word' && /^[A-Z\d_]+$/.test(text)) || this.closesMacro(at);
  }

  private closesMacro(position: number): boolean {
    if (this.source.at(position).text !== ')') return false;
    let at = position;
    while (at > 0 && !this.source.at(at).startsLine) at--;
    return /^[A-Z][A-Z\d_]+$/.test(this.source.at(at).text) && this.source.at(at + 1).text === '(';
  }

  /** Where its last whole declaration or statement ends. Undefined when it continues what came before it. */
  private endOfItems([from, to]: Range): number | undefined {
    let [depth, end] = [0, from];
    if (['else', '{'].includes(this.source.at(from).text) && this.source.at(from - 1).text !== ';')
      return undefined;
    for (let at = from; at < to; at++) {
      if (this.dropped[at]) continue;
      const token = this.source.at(at);
      if (isOpener(token)) depth++;
      if (isCloser(token) && --depth < 0) return undefined;
      const ends = token.text === ';' || token.text === '}' || (at === to - 1 && ENDS_ITEM.has(token.text));
      if (depth === 0 && ends) end = at + 1;
    }
    return end;
  }
}

function conditionOf({ name, tokens: [token, more] }: Directive): boolean | undefined {
  const isConstant = name.endsWith('if') && !more && (token?.text === '0' || token?.text === '1');
  return isConstant ? token.text === '1' : undefined;
}

function requiresCpp({ name, tokens }: Directive): boolean {
  const text = tokens.map((it) => it.text).join('');
  return name !== 'ifndef' && !text.includes('||') && /^(?:defined\(?)?__cplusplus\)?(?:&&|$)/.test(text);
}

/** What `#if 0` switches off is no code: it goes, with its directives. */
export function joinBranches(source: Source): void {
  const branches = new Branches(source);
  const open: Group[] = [];
  const live: Directive[] = [];
  let switchedOff = 0;
  const enter = (group: Group, directive: Directive): void => {
    const isForCpp = source.isC && requiresCpp(directive);
    const holds = isForCpp ? false : conditionOf(directive);
    Object.assign(group, { from: directive, off: group.settled || holds === false, isForCpp });
    group.settled ||= holds === true;
    if (group.off) switchedOff++;
  };
  for (const directive of source.directives) {
    const { name, position } = directive;
    const group = open.at(-1);
    source.blank(directive);
    if (group && (name.startsWith('el') || name === 'endif')) {
      if (group.off) {
        branches.drop([group.from.position, position], !!group.isForCpp);
        switchedOff--;
      } else {
        group.branches.push([group.from.position, position]);
      }
      if (name === 'endif') branches.join(open.pop()?.branches ?? []);
      else enter(group, directive);
    } else if (name.startsWith('if')) {
      const opened: Group = { branches: [], from: directive, off: false, settled: false };
      open.push(opened);
      enter(opened, directive);
    }
    if (switchedOff === 0) live.push(directive);
  }
  source.directives = live;
  source.tokens = branches.kept;
}
