/** Valid code that the grammars reject, rewritten as its nearest that they accept. The reader sees the real text. */
import type { Source } from './source';
import { after, afterAngles, paired, partsIn } from './tokens';

/** Stands for an operator that the grammar does not know in its place. */
const ANY_OPERATOR = '|';

function replace(source: Source, from: number, to: number, text: string): void {
  source.hide(from, to);
  source.write(source.at(from).start, text);
}

/** `new const T*[n]` */
function repairNew(source: Source, at: number): void {
  let next = source.at(at + 1).text === '(' ? after(source.tokens, at + 1) : at + 1;
  for (; source.at(next).kind === 'word' || ['::', '*'].includes(source.at(next).text);) {
    if (['const', '*', 'typename'].includes(source.at(next).text)) source.hide(next, next + 1);
    next = afterAngles(source.tokens, next + 1);
  }
}

/** `Class::*`, as a plain pointer. */
function repairMemberPointer(source: Source, at: number): void {
  let from = at;
  while (source.at(from).text === '::' && source.at(from - 1).kind === 'word') from -= 2;
  source.setAside(from + 1, at);
  if (from < at) source.hide(at, at + 1);
}

function repairParenthesis(source: Source, at: number): void {
  const before = source.at(at - 1);
  if (before.text === 'decltype') {
    for (const [, to] of partsIn(source.tokens, at).slice(0, -1)) replace(source, to, to + 1, ANY_OPERATOR);
  } else if (source.at(at + 2).text === '=' && before.kind === 'mark' && !/[)\]>]/.test(before.text)) {
    // `(a = b, c)`
    if (partsIn(source.tokens, at).length > 1) replace(source, at + 2, at + 3, ANY_OPERATOR);
  }
}

/** Gives a name to the parameter of `f(void * = 0)`. */
function repairDefault(source: Source, at: number): void {
  const { text, end } = source.at(at - 1);
  if (text === '*' && source.at(at - 2).text !== 'operator' && end < source.at(at).start)
    source.write(end, '_');
}

function repairCpp(source: Source, at: number): void {
  const [{ text, end }, next] = [source.at(at), source.at(at + 1)];
  if (text === 'new' && source.at(at - 1).text !== 'operator') repairNew(source, at);
  else if (text === '::' && next.text === '*') repairMemberPointer(source, at);
  else if (text === '(') repairParenthesis(source, at);
  else if (text === '=') repairDefault(source, at);
  const pointsAtMember = (text === '.' || text === '->') && next.text === '*' && next.start === end;
  if (pointsAtMember && source.at(at - 1).text !== 'operator') replace(source, at, at + 2, ANY_OPERATOR);
}

export function repairGaps(source: Source): void {
  for (const [at, { kind, text, start, end }] of source.tokens.entries()) {
    if (kind === 'string' && text.startsWith('"') && text.includes('\\\r'))
      source.blank({ start: start + 1, end: end - 1 });
    else if (!source.isC) repairCpp(source, at);
  }
  const shown = source.tokens.filter(
    ({ text }, at) => source.shows(at) || !(text === '::' || /^\w/.test(text)),
  );
  if (shown.length < source.tokens.length) source.tokens = paired(shown);
}
