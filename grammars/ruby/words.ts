/** Code that is not parsed: strings that a program evaluates, and the lines of Haml and Slim. */
import { member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { Span } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { constantAt } from './constants';
import { setOf } from './nodes';
import type { Reader } from './reader';

const WORD = /(\.|[@$:]+)?([A-Za-z_]\w*(?:::[A-Z]\w*)*(?:[?!](?!=))?)(:(?!:))?/g;
const KEYWORDS = setOf(`
  and begin case def defined? do else elsif end ensure false for if in nil not or rescue return self then true unless
  until when while yield
`);

/** Gives each name of a method in `code`, with the receiver that stands before it. Constants are recorded. */
export function scanWords(
  reader: Reader,
  code: string,
  offset: number,
  found: (receiver: Draft | undefined, name: string, at: Span) => void,
): void {
  let constant: { term: Draft; end: number } | undefined;
  for (const { 1: mark = '', 2: name = '', 3: isKey, index } of code.matchAll(WORD)) {
    const start = offset + index + mark.length;
    const at = { start, end: start + name.length };
    if (/^[A-Z]/.test(name) && mark !== '.') {
      const steps = name.split('::');
      const terms = steps.map((step, depth) =>
        reader.facts.use(UseKind.Mention, constantAt(reader, steps.slice(0, depth + 1).join('::')), at, step),
      );
      constant = { term: terms.at(-1) ?? UNKNOWN, end: at.end };
    } else if (mark === '.') found(constant?.end === start - 1 ? constant.term : UNKNOWN, name, at);
    else if (mark === ':') reader.mention(name, at);
    else if (!mark && !isKey && !KEYWORDS.has(name)) found(undefined, name, at);
  }
}

/** Any word of the text may be a method that it calls. */
export function mentionWords(reader: Reader, { start, end }: Span): void {
  scanWords(reader, reader.facts.tree.text.slice(start, end), start, (receiver, name, at) => {
    if (receiver && receiver !== UNKNOWN) reader.facts.use(UseKind.Mention, member(receiver, name), at, name);
    else reader.mention(name, at);
  });
}

/** A template inside a string, as for `ERB.new`, may call whatever its tags name. */
export function mentionTags(reader: Reader, { text, start }: Span & { text: string }): void {
  for (let open = text.indexOf('<%'); open >= 0;) {
    const close = text.indexOf('%>', open);
    if (close < 0) return;
    mentionWords(reader, { start: start + open, end: start + close });
    open = text.indexOf('<%', close + 2);
  }
}
