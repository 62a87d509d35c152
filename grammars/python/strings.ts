/** Strings that may name code. */
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_MODULE } from '../../server/src/model/texts';
import type { Reader } from './reader';

/** The end of a path whose module is computed, as in `__name__ + ".Handler"`. */
const PATH_END = /^(?:%s|\{\w*\})?[.:]([A-Za-z_][\w.]*)$/;
/** The start of a path whose last name is computed, as in `f"shop.handlers.{kind}"`. */
const PATH_START = /^((?:[A-Za-z_]\w*\.)+[A-Za-z_]\w*)[.:](?:%s|\{\w*\})?$/;
/** The fixed start or end of a computed name, as in `f"on_{event}"` and `"%s_total"`. */
const NAME_PART = /^(?:(\w+_)(?:%s|\{\w*\})?|(?:%s|\{\w*\})?(_\w+))$/;
const MAX_PATH_LENGTH = 200;
const MAX_CODE_LENGTH = 10_000;

/** Whether it is the first thing in its file or after a colon, on a line of its own. */
function isDocumentation(text: string, start: number): boolean {
  let at = start - 1;
  while (text[at] === ' ' || text[at] === '\t') at--;
  return at < 0 || (text[at] === '\n' && !/[(,=[\\]\s*$/.test(text.slice(Math.max(0, at - 4), at)));
}

export function noteString({ facts }: Reader, { children, start }: SyntaxNode): void {
  const opening = children[0];
  if (opening && opening.end - opening.start >= 3 && isDocumentation(facts.tree.text, start)) return;
  for (const content of children) {
    if (content.type !== 'string_content' || content.end - content.start > MAX_CODE_LENGTH) continue;
    const { text } = content;
    facts.strings.addCode(text, content.start);
    if (text.length > MAX_PATH_LENGTH) continue;
    if (children.length === 3) facts.noteString(text, content);
    const part = text.includes('_') ? NAME_PART.exec(text) : null;
    if (part) facts.noteString(part[1] ?? part[2] ?? '', content);
    if (!text.includes('.') && !text.includes(':')) continue;
    const [end, prefix] = [PATH_END.exec(text)?.[1], PATH_START.exec(text)?.[1]];
    if (end && content === children.at(-2)) facts.noteString(`${ANY_MODULE}.${end}`, content);
    if (prefix) facts.reflections.push({ among: 'modules', prefix, line: facts.lines.lineAt(content.start) });
  }
}
