/** The names that a doc comment gives as parameters, in each of the usual notations. */
import type { DocComment, DocLine } from './comments';
import { bare, closing } from './parameter-changes';

export interface Named {
  name: string;
  line: number;
  column: number;
  /** `tag`: declared as a parameter; `field`: as a part of one; `quoted`: written as code in a sentence. */
  as: 'tag' | 'field' | 'quoted';
}

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const FIELD_LIST =
  /^\s*:(?:param(?:eter)?|arg(?:ument)?|key(?:word)?|type)\s+(?:[^:]*\s)?[\\*]*([^\s:\\*]+)\s*:/du;
const AT_TAG = /^\s*[@\\](?:param|arg|argument)\b(?!-)(?:\[[a-z, ]+\](?=\s))?\s*/;
const SIGIL_AFTER_TYPE = /^(?:[^\s$]+(?:(?<=[,:|])\s+[^\s$]+)*\s+)?&?(?:\.\.\.)?\$([\p{L}\p{N}_]+)/du;
const XML = /<param(?:ref)?\s+name\s*=\s*["']@?([^"']+)["']/dgu;
const QUOTED = /(?:`|\{@code\s+|<(?:code|c|tt)>)[$*]*([\p{L}_][\p{L}\p{N}_]*)(?:=[^`]*)?(?:`|\}|<\/)/dgu;
const TITLE = /^\s*(#+\s*)?(?:(?:keyword|other|named)\s+)?(?:args|arguments|parameters|params)(:?)\s*$/i;
const ENTRIES = {
  indented: /^\s*(?:[-*]\s+)?[`\\*]*([\p{L}\p{N}_]+)`*\s*(?:\(.*?\))?\s*(?::|--?\s)/du,
  underlined: /^\s*((?:[\\*]*[\p{L}\p{N}_]+,\s*)*[\\*]*[\p{L}\p{N}_]+)\s*(?::|$)/du,
  listed: /^\s*(?:[-*]\s+`?|`)([\p{L}\p{N}_]+)`?\s*(?:[-:–—(]|$)/du,
};

const indentOf = ({ text }: DocLine): number => text.search(/\S/);
const isRule = (it: DocLine | undefined): boolean => /^\s*(?:-{3,}|={3,})\s*$/.test(it?.text ?? '');

/** Each name in the match's first group. `offset` is where the matched text starts in the line. */
function namesOf(match: RegExpExecArray | null, { line }: DocLine, as: Named['as'], offset = 0): Named[] {
  const start = offset + (match?.indices?.[1]?.[0] ?? 0);
  return [...(match?.[1] ?? '').matchAll(NAME)].map((it) => ({
    name: bare(it[0]),
    line,
    column: start + it.index + 1,
    as,
  }));
}

function atTag(it: DocLine, style: string): Named[] {
  const { text } = it;
  let at = AT_TAG.exec(text)?.[0].length;
  if (at === undefined) return [];
  const sigil = text[at] === '{' ? null : SIGIL_AFTER_TYPE.exec(text.slice(at));
  if (sigil) return namesOf(sigil, it, 'tag', at);
  // Square brackets hold a type in `#` comments, and an optional name elsewhere.
  if (text[at] === '{' || (text[at] === '[' && style.startsWith('#'))) at = closing(text, at) ?? text.length;
  const path = /^\s*\[?[.*&]*([\p{L}_$][\p{L}\p{N}_$.]*)/du.exec(text.slice(at));
  return namesOf(path, it, 'tag', at).map((named, depth) => (depth > 0 ? { ...named, as: 'field' } : named));
}

/** The entries under a title such as `Args:`, `Parameters` over a rule, or `# Arguments`. */
function section(lines: readonly DocLine[], at: number): Named[] {
  const title = lines[at];
  const [isTitle, hashes, colon] = TITLE.exec(title?.text ?? '') ?? [];
  const isUnderlined = isRule(lines[at + 1]);
  if (!title || !isTitle || !(isUnderlined || hashes || colon)) return [];
  const rest = lines.slice(at + (isUnderlined ? 2 : 1)).filter((it) => indentOf(it) >= 0);
  const depth = rest[0] ? indentOf(rest[0]) : 0;
  const form = isUnderlined ? 'underlined' : !hashes && depth > indentOf(title) ? 'indented' : 'listed';
  const end = rest.findIndex(
    (it, next) =>
      indentOf(it) < depth ||
      isRule(rest[next + 1]) ||
      (form === 'listed' && indentOf(it) === depth && !/^\s*(?:[-*]\s|`(?!``))/.test(it.text)),
  );
  return rest
    .slice(0, end < 0 ? undefined : end)
    .flatMap((it) => (indentOf(it) === depth ? namesOf(ENTRIES[form].exec(it.text), it, 'tag') : []));
}

/** In the order of the text. */
export function namedIn({ lines, style }: DocComment): Named[] {
  return lines
    .flatMap((it, at) => [
      ...namesOf(FIELD_LIST.exec(it.text), it, 'tag'),
      ...atTag(it, style),
      ...section(lines, at),
      ...[...it.text.matchAll(XML)].flatMap((match) => namesOf(match, it, 'tag')),
      ...[...it.text.matchAll(QUOTED)].flatMap((match) => namesOf(match, it, 'quoted')),
    ])
    .sort((a, b) => a.line - b.line || a.column - b.column);
}
