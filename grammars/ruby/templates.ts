/** Views. ERB is read as the Ruby in it; of Haml and Slim, only the names in their code are read. */
import { member } from '../../server/src/extract/draft';
import { ANY_COUNT, UseKind } from '../../server/src/model/facts';
import { noteRouteName } from './rails/requests';
import type { Reader } from './reader';
import { scanWords } from './words';

export const blank = (text: string): string => text.replaceAll(/[^\n]/g, ' ');

/** Leaves the code of each tag, on a line of its own as far as the parser can tell. */
export function rubyInErb(text: string): string {
  let ruby = '';
  for (let open = text.indexOf('<%'); open >= 0; open = text.indexOf('<%', Math.max(ruby.length, open + 2))) {
    if (text[open + 2] === '%') continue;
    const close = text.indexOf('%>', open + 2);
    if (close < 0) break;
    const tag = text.slice(open + 2, close);
    const code = tag.startsWith('#') ? blank(tag) : tag.replace(/^(?:==?|-)|-$/g, blank);
    ruby += `${blank(text.slice(ruby.length, open + 2))}${code}\n `;
  }
  return ruby + blank(text.slice(ruby.length));
}

const COMMENT = /^\s*(?:-\s*#|\/(?!\[))/;
/** All of a line that comes before its code: nothing, a Haml tag with attributes or output, or a Slim tag. */
const BEFORE_CODE = /^\s*(?:(?=[-=~]|[!&]=)|[%.#][\w:.#-]+[<>]*(?=[{([=~!&])|[\w.#][^=|"']*(?=[=*]))/;
const GOES_ON = /[,\\|{([]\s*$/;
const STRING = /"(?:#\{[^}]*\}|[^"\\]|\\.)*"|'[^']*'/g;

const interpolationsOf = (text: string): string =>
  text.replaceAll(/#\{[^}]*\}?|[^]/g, (part) => (part.length > 1 ? part : ' '));

function codeOf(line: string, start: number | undefined): string {
  if (start === undefined) return line.includes('#{') ? interpolationsOf(line) : '';
  return ' '.repeat(start) + line.slice(start).replaceAll(STRING, interpolationsOf);
}

export function readIndented(reader: Reader): void {
  const { facts, place } = reader;
  let offset = 0;
  let goesOn = false;
  /** The comment or filter that the lines below it belong to. */
  let block: { indent: number; is: 'comment' | 'code' | 'text' } | undefined;
  for (const line of facts.tree.text.split('\n')) {
    const indent = line.search(/\S/);
    if (block && indent >= 0 && indent <= block.indent) block = undefined;
    const filter = /^\s*(?::(\w+)|(\w+):)\s*$/.exec(line);
    if (!block && COMMENT.test(line)) block = { indent, is: 'comment' };
    else if (!block && filter && !goesOn)
      block = { indent, is: (filter[1] ?? filter[2]) === 'ruby' ? 'code' : 'text' };
    else if (block?.is !== 'comment') {
      const start: number | undefined =
        goesOn || block?.is === 'code' ? 0 : block ? undefined : BEFORE_CODE.exec(line)?.[0].length;
      goesOn = start !== undefined && !block && GOES_ON.test(line);
      scanWords(reader, codeOf(line, start), offset, (receiver, name, at) => {
        if (!receiver) noteRouteName(reader, name, at);
        facts.use(UseKind.Call, member(receiver ?? place.self, name), at, name, ANY_COUNT);
      });
    }
    offset += line.length + 1;
  }
}
