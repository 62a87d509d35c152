/** Blade templates. Their expressions are parsed as PHP where they stand, and the rest is blanked. */
import type { Span, SyntaxTree } from '../../server/src/extract/syntax';

const BLADE =
  /\{\{-?-?\s*(?:\$|[\w\\:]+\()|\{!!|(?<!\w)@(?:extends|section|if|foreach|include|props|php)\b|<x-\w/;
const START = /@?\{\{(?:--)?|\{!!|<\?(?:php\b|=)|(?<![\w@])@(\w+)[ \t]*(\()?|(?<=\s):[\w-]+="/g;
/** At-rules of style sheets, whose arguments are no PHP. */
const STYLE_RULE = /^(?:media|supports|container|import|layer|scope)$/;
const CLOSERS: Readonly<Record<string, string>> = {
  '{{': '}}',
  '@{{': '}}',
  '{{--': '--}}',
  '{!!': '!!}',
  '<?php': '?>',
  '<?=': '?>',
};
const OPEN_TAG = '<?';

/** The offset of the bracket that closes the one before `from`, or -1. */
function closingBracket(text: string, from: number): number {
  const token = /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|[()]/g;
  token.lastIndex = from;
  for (let depth = 1, found = token.exec(text); found; found = token.exec(text)) {
    depth += Number(found[0] === '(') - Number(found[0] === ')');
    if (depth === 0) return found.index;
  }
  return -1;
}

/** A piece of PHP. The character at `end` is free for what closes it, and so is the one after. */
interface Fragment extends Span {
  /** What the text just before it, and at its end, becomes. */
  before: string;
  after: string;
}

/** What is in a directive's brackets, as a statement of the same length. */
function directiveAt(name: string, start: number, end: number): Fragment | undefined {
  if (STYLE_RULE.test(name)) return undefined;
  const before = /^for(?:each|else)$/.test(name) ? 'foreach(' : name === 'for' ? 'for(' : '[';
  return { start, end, before, after: before === '[' ? '];' : ');' };
}

function fragmentsOf(text: string, inTag: (offset: number) => boolean): Fragment[] {
  const fragments: Fragment[] = [];
  const starts = new RegExp(START);
  for (let found = starts.exec(text); found; found = starts.exec(text)) {
    const [opener, directive, bracket] = found;
    const start = starts.lastIndex;
    const isBlock = !bracket && (directive === 'php' || directive === 'verbatim');
    const isBinding = opener.startsWith(':');
    if ((directive && !bracket && !isBlock) || (isBinding && !inTag(found.index))) continue;
    const closer = isBlock ? `@end${directive}` : (CLOSERS[opener] ?? '"');
    const end = bracket ? closingBracket(text, start) : text.indexOf(closer, start);
    if (end < 0) break;
    starts.lastIndex = end + 1;
    if (opener === '@{{' || opener === '{{--' || directive === 'verbatim') continue;
    const fragment = bracket
      ? directiveAt(directive ?? '', start, end)
      : { start, end, before: '', after: ';' };
    if (fragment) fragments.push(fragment);
  }
  return fragments;
}

function rewrite(text: string): string {
  // Only on a component's tag is `:name="…"` PHP. Elsewhere it is a script's.
  const inComponent = (offset: number): boolean =>
    /^<(?:x[-:]|livewire:)/.test(text.slice(text.lastIndexOf('<', offset), offset));
  const blank = (from: number, to: number): string => text.slice(from, to).replaceAll(/[^\n]/g, ' ');
  let code = OPEN_TAG;
  for (const { start, end, before, after } of fragmentsOf(text, inComponent)) {
    const from = start - before.length;
    // At the very start of the file, or right after another piece, there may be no room.
    if (from < code.length) continue;
    code += blank(code.length, from) + before + text.slice(start, end) + after;
  }
  return code + blank(code.length, text.length);
}

export function parse(text: string, parseAs: (rewritten: string) => SyntaxTree): SyntaxTree {
  const tree = parseAs(text);
  const markup = tree.root.children.filter(({ type }) => type === 'text' || type === 'text_interpolation');
  return markup.some((it) => BLADE.test(it.text)) ? parseAs(rewrite(text)) : tree;
}
