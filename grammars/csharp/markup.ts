/**
 * Razor, XAML and Web Forms files. The code in them is not parsed, so each name that it has is a guess at whatever
 * bears that name.
 */
import type { FactsBuilder } from '../../server/src/extract/builder';
import { member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { Span } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { Key } from '../../server/src/model/nominal';
import { blanked } from './directives';
import { looseExtensionKey } from './reader';

const COMMENT = /@\*[^]*?(?:\*@|$)|<%--[^]*?(?:--%>|$)/g;
/** Text between two tags with nothing of code about it, and the attributes that only a browser reads. */
const PROSE =
  /(?<![=?>\]])>[^<>@;(){}=]+(?=<[/a-zA-Z])|\s(?:class|style|href|src|title|alt|placeholder|aria-\w+|xmlns\S*)="[^"@<{]*"/g;
/** It holds namespaces, whose last names may be those of classes too. */
const IMPORT = /^[ \t\uFEFF]*@(?:using(?! +static| +\w+ *=| *\()|namespace) .*/gm;
/** A name in lower case is a local's, a keyword or HTML, unless it is of several words, is called, or is a handler. */
const NAME =
  /(?<![\p{L}\p{N}_])(?:\p{Ll}*[\p{Lu}_][\p{L}\p{N}_]*|\p{Ll}[\p{L}\p{N}_]*(?=\()|(?<=[@.]|(?:@on|\b[A-Z])\w{0,40}=")\p{Ll}\w*|\p{Ll}+\d+[_\p{Lu}]\w*)/gu;
/** After `Owner.`, as an attribute or a tag, it is read and set by static methods. */
const ATTACHED = /(?<=:\w+\.)[A-Z]\w*/g;

const KEYWORD =
  /^(?:if|for|foreach|while|switch|using|lock|catch|typeof|nameof|default|new|return|function|base)$/;

const spansOf = (text: string, pattern: RegExp): Span[] =>
  Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ start: index, end: index + found.length }));

export function readMarkup(facts: FactsBuilder): void {
  const { text } = facts.tree;
  const code = blanked(
    text,
    [COMMENT, PROSE, IMPORT].flatMap((it) => spansOf(text, it)),
  );
  const anywhere: Draft = { op: 'global', name: Key.Anywhere };
  const named = new Set<string>();
  for (const at of spansOf(code, NAME)) {
    const name = code.slice(at.start, at.end);
    if (KEYWORD.test(name)) continue;
    const extensions: Draft[] = [{ op: 'global', name: looseExtensionKey(name) }];
    const term: Draft = { op: 'member', of: UNKNOWN, name, args: extensions };
    const isCalled = code[at.end] === '(';
    if (isCalled) facts.use(UseKind.Call, term, at, name);
    if (named.size === named.add(name).size) continue;
    if (!isCalled) facts.use(UseKind.Mention, term, at, name);
    facts.use(UseKind.Mention, member(anywhere, name), at, name);
    if (code[at.start - 1] === '[')
      facts.use(UseKind.Mention, member(anywhere, `${name}Attribute`), at, name);
    // XAML leaves the suffix of a markup extension out.
    if (/\{\w+:$/.test(code.slice(Math.max(0, at.start - 40), at.start)))
      facts.use(UseKind.Mention, member(anywhere, `${name}Extension`), at, name);
  }
  for (const at of spansOf(code, ATTACHED)) {
    const name = code.slice(at.start, at.end);
    for (const verb of ['Get', 'Set']) facts.use(UseKind.Mention, member(UNKNOWN, verb + name), at, name);
  }
}
