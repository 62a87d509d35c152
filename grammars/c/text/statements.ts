/** Rewrites the uses of macros that are no expressions: loops, statements without a semicolon, types as arguments. */
import { declaratorIn, headAt, holdsParameters, isWord, type Head, type Item } from './heads';
import { looksLikeMacro, SPECIFIERS, STATEMENT_WORDS, TAG_WORDS, TYPE_WORDS } from './keywords';
import type { Source } from './source';
import { tidy, tidyPointerType, tidyType } from './tidy';
import { after, afterAngles, partsIn } from './tokens';

/** Takes a head that defines a type inside a function, and returns the position after that definition. */
type ScanType = (head: Head, to: number) => number | undefined;

const BEFORE_STATEMENT = new Set([';', '{', '}', ':', ')', 'else', 'do']);
const BEFORE_BLOCK = new Set([...BEFORE_STATEMENT, ']', 'try', 'mutable', 'noexcept', 'const']);
const STARTS_EXPRESSION = new Set(['(', '[', '{', '*', '&', '-', '+', '!', '~', '++', '--', '::', '&&']);
const ENDS_EXPRESSION = new Set([')', ']', '}', '++', '--', '...', '>']);
/** Names that the grammars take for keywords. */
const SIZED_TYPE = /^(?:u?int(?:\d+|ptr)|s?size|ptrdiff|max_align|nullptr)_t$/;
const WORD_OPERATOR = /^(?:and|or|xor|bitand|bitor|not_eq)$/;

const startsDeclaration = (word: string): boolean =>
  TYPE_WORDS.has(word) ||
  TAG_WORDS.has(word) ||
  (SPECIFIERS.has(word) && !/^(?:throw|noexcept|typename)$/.test(word));

function isExpression(source: Source, from: number, to: number): boolean {
  const [first, last] = [source.at(from), source.at(to - 1)];
  if (first.text === '[' && !source.isC) return true;
  if (first.kind === 'mark' && !STARTS_EXPRESSION.has(first.text)) return false;
  if (last.kind === 'mark' && (to === from + 1 || !ENDS_EXPRESSION.has(last.text))) return false;
  if (STATEMENT_WORDS.has(first.text) || first.text === 'throw' || (first.text === '{' && source.isC))
    return false;
  if (
    (startsDeclaration(first.text) || SIZED_TYPE.test(first.text)) &&
    (source.isC || !['(', '{'].includes(source.at(from + 1).text))
  )
    return false;
  for (let at = from; at < to;) {
    const isName = source.isName(at);
    at = isName ? afterAngles(source.tokens, at + 1) : after(source.tokens, at);
    const next = source.at(at);
    if (
      at < to &&
      (next.text === ';' ||
        (isName && (source.isName(at) || next.kind === 'number' || next.text === 'const')))
    )
      return false;
  }
  return true;
}

/** Leaves a number in the place of each argument that is no expression. */
function scanArguments(source: Source, open: number, skipped: Map<number, number>): void {
  // `Row (*)[4]` is a type.
  if (
    source.at(open).reach === 2 &&
    ['[', '('].includes(source.at(open + 3).text) &&
    source.at(open + 1).text === '*'
  )
    return;
  for (const [from, to] of partsIn(source.tokens, open)) {
    if (from === to) {
      const comma = source.at(from - 1).text === ',' && source.shows(from - 1) ? from - 1 : to;
      if (source.at(comma).text === ',') source.hide(comma, comma + 1);
    } else if (!isExpression(source, from, to)) {
      source.setAside(from, to);
      source.write(source.at(from).start, '0');
      skipped.set(from, to);
    }
  }
}

/** Whether the name at `at`, with any arguments up to `end`, can only be a macro that the grammar cannot place. */
function isStrayMacro(source: Source, at: number, end: number, startsStatement: boolean): boolean {
  const [before, token, next] = [source.at(at - 1), source.at(at), source.at(end)];
  if (next.kind === 'string' || (before.kind === 'string' && before.end < token.start)) return true;
  const isMacro = looksLikeMacro(token.text);
  if (isMacro && before.kind === 'number') return true;
  const continues = next.kind === 'number' || (next.kind === 'word' && !WORD_OPERATOR.test(next.text));
  if (!startsStatement) {
    if (isMacro && before.text === '(' && startsDeclaration(next.text)) return true;
    const inList = ['{', ',', ')'].includes(before.text) && isMacro;
    return (
      inList &&
      (end > at + 1 ? continues || next.text === '{' : next.startsLine && (continues || next.text === '.'))
    );
  }
  if (end > at + 1)
    return continues || next.text === '{' || ((isMacro || /^[A-Z]$/.test(token.text)) && next.text === '}');
  if (!isMacro) return false;
  const opensBlock = next.text === '{' && source.at(after(source.tokens, end)).text !== ';';
  return opensBlock || next.text === '}' || STATEMENT_WORDS.has(next.text) || (continues && next.startsLine);
}

/** As in `archive & field(x);` */
function isSpacedOperator(source: Source, item: Item | undefined): boolean {
  if (item?.is !== 'pointer') return false;
  const { start, end } = source.at(item.from);
  const isSpaced = source.at(item.from - 1).end < start && source.at(item.to).start > end;
  if (isSpaced && /^[a-z]\w*$/.test(source.at(item.from - 1).text) && source.isName(item.from - 1))
    source.write(start, '|');
  return isSpaced;
}

/** Returns the position up to which the statement needs no more attention. */
function scanDeclaration(source: Source, from: number, to: number, scanType: ScanType): number {
  const second = source.at(from + 1);
  const mayDeclare = second.kind === 'word' || (!source.isC && ['::', '<', '&'].includes(second.text));
  if (!mayDeclare && !startsDeclaration(source.at(from).text)) return from;
  const head = headAt(source, from, to);
  const { items, stop } = head;
  const defined = scanType(head, to);
  if (defined !== undefined) return defined;
  if (items.length < 3 || ![';', '=', ',', '{'].includes(source.at(stop).text)) return from;
  const declared = declaratorIn(source, head, false);
  const group = items[declared + 1];
  if (declared < 0 || (source.at(stop).text === '{' && (group?.is === 'group' || source.isC))) return from;
  if (items.slice(0, declared).some(({ is }) => is === 'group')) return from;
  const pointer = items[declared];
  if (!source.isC && pointer?.is === 'group' && items[0]?.is === 'type' && source.isName(pointer.to - 2)) {
    // The grammar takes `void (*name)()` for a call. As a pointer to an unknown type, it still holds functions.
    source.setAside(from, pointer.to - 2);
    source.setAside(pointer.to - 1, stop);
    source.write(source.at(from).start, 'T*');
    return stop;
  }
  if (group?.is === 'group' && isWord(items[declared]) && !holdsParameters(source, group.from)) {
    // In braces, the arguments of `Type name(a, b);` cannot be taken for parameters.
    if (!source.isC && group.to === stop && !isSpacedOperator(source, items[declared - 1])) {
      if (items.slice(0, declared).filter(isWord).length > 1)
        tidyType(source, items.slice(0, declared), true, false);
      source.write(source.at(group.from).start, '{');
      source.write(source.at(group.to - 1).start, '}');
    }
    return from;
  }
  if (group?.is !== 'group' && items.filter((it) => isWord(it) || it.is === 'type').length < 3) return from;
  tidy(source, head, declared, false);
  return stop;
}

/** Rewrites the name at `at` if it is a macro that cannot stay. Returns the position of the next token to look at. */
function scanMacro(source: Source, at: number, end: number, startsStatement: boolean): number {
  const { text, start } = source.at(at);
  const next = source.at(end).text;
  if (source.at(at - 1).text === 'if') {
    source.setAside(at, at + 1);
    return at + 1;
  }
  if (text !== 'offsetof' && !isStrayMacro(source, at, end, startsStatement)) return at;
  if (end > at + 1 && next === '{' && source.at(after(source.tokens, end)).text === 'else') {
    // It must stand for an `if`.
    source.setAside(at, at + 1);
    source.write(start, 'if');
    return at + 1;
  }
  source.setAside(at, end);
  if (text === 'offsetof') source.write(start, '0');
  else if (startsStatement && next === '}') source.write(start, ';');
  return end;
}

/** The grammar knows neither `typename T::U(x)`, `unsigned(x)` nor `operator[](x)` as an expression. */
function scanKeyword(source: Source, at: number, inTemplate: boolean): void {
  const { text, start } = source.at(at);
  if (text === 'typename') source.hide(at, at + 1);
  if (text === 'operator') {
    let last = source.at(at + 1).text === '(' ? at + 2 : at + 1;
    while (['>', '=', '[', ']'].includes(source.at(last + 1).text)) last++;
    source.write(start, '_'.repeat(Math.max(0, source.at(last).end - start)));
  }
  const isCast =
    ['(', '{'].includes(source.at(at + 1).text) &&
    source.at(at - 1).kind === 'mark' &&
    source.at(at + 2).text !== '*';
  if (isCast && !inTemplate && /^(?:unsigned|signed|long|short)$/.test(text)) source.write(start, '_');
}

/** `isBlock`: the tokens are statements, and not an initializer. */
export function scanCode(
  source: Source,
  from: number,
  to: number,
  isBlock: boolean,
  scanType: ScanType,
): void {
  const brackets = [{ end: to, isBlock }];
  const skipped = new Map<number, number>();
  let startsStatement = isBlock;
  // Among a template's arguments, `Result(int)` is a type.
  let templateEnd = from;
  for (let at = from; at < to;) {
    while (at > (brackets.at(-1)?.end ?? to)) brackets.pop();
    const { text, kind, reach } = source.at(at);
    const inBlock = brackets.at(-1)?.isBlock ?? false;
    const isName = source.isName(at);
    const end = isName && source.at(at + 1).text === '(' ? after(source.tokens, at + 1) : at + 1;
    let next = skipped.get(at) ?? (isName ? scanMacro(source, at, end, startsStatement) : at);
    if (next === at && startsStatement && kind === 'word') {
      next = scanDeclaration(source, at, to, scanType);
      if (next > at) startsStatement = source.at(next - 1).text === ';';
    }
    if (
      next === at &&
      text === '(' &&
      !source.isName(at - 1) &&
      tidyPointerType(source, at + 1, at + reach)
    ) {
      next = at + reach + 1;
      startsStatement = false;
    }
    if (next > at) {
      at = next;
      continue;
    }
    if (kind === 'word' && !source.isC) {
      scanKeyword(source, at, at < templateEnd);
      if (at >= templateEnd) templateEnd = afterAngles(source.tokens, at + 1);
    }
    if (end > at + 1 && at + 1 >= templateEnd) scanArguments(source, at + 1, skipped);
    if (reach > 0) {
      const before = source.at(at - 1).text;
      const follows = BEFORE_BLOCK.has(before) && (inBlock || before === ')' || before === ']');
      const holdsStatements = startsStatement || follows || source.at(at + reach - 1).text === ';';
      brackets.push({ end: at + reach - 1, isBlock: text === '{' && holdsStatements });
    }
    const around = at > (brackets.at(-1)?.end ?? to) ? brackets.at(-2) : brackets.at(-1);
    startsStatement = !!around?.isBlock && BEFORE_STATEMENT.has(text);
    at++;
  }
}
