/** The types that docblocks state. Nothing checks them, so none is certain. */
import { builtin, either, instance, perhaps, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import { UseKind } from '../../server/src/model/facts';
import type { Tag } from './docblocks';
import { lastPart } from './names';
import type { Reader } from './reader';
import { listOf, relativeType } from './types';

const TOKEN = /\s*(\$this\b|[\w\\-]+|\[\]|::|[^\s$])/y;
const NAME = /^[\w\\$]/;
const LIST =
  /^(?:non-empty-)?(?:array|list)$|^iterable$|^\\?(?:Traversable|Iterator|Generator|ArrayIterator)$/;
const OPEN = /^(?:mixed|object|callable)$/;
const KEYWORD =
  /^(?:null|void|never|false|true|bool(?:ean)?|int(?:eger)?|float|double|string|resource|scalar|numeric)$|-|^\d/;
const CLOSERS: Readonly<Record<string, string>> = { '<': '>', '{': '}', '(': ')' };
const MAX_DEPTH = 8;

/** Reads one type from the start of a tag's text. */
class TypeText {
  private at = 0;
  private depth = 0;

  constructor(
    private readonly reader: Reader,
    private readonly tag: Tag,
  ) {}

  /** Scalars are left out, as they have no members. */
  union(): Draft[] {
    const options: Draft[] = [];
    do options.push(...this.single());
    while (this.take('|') || (!/^\s*&\s*[$.]/.test(this.rest) && this.take('&')));
    return options;
  }

  private get rest(): string {
    return this.tag.text.slice(this.at);
  }

  private peek(): string {
    TOKEN.lastIndex = this.at;
    return TOKEN.exec(this.tag.text)?.[1] ?? '';
  }

  private take(token: string): boolean {
    if (token === '' || this.peek() !== token) return false;
    this.at = TOKEN.lastIndex;
    return true;
  }

  /** The types between brackets that start right here. */
  private bracketed(): Draft[][] {
    const opener = this.tag.text[this.at] ?? '';
    const closer = CLOSERS[opener];
    if (!closer || this.depth >= MAX_DEPTH) return [];
    this.at++;
    this.depth++;
    const parts: Draft[][] = [];
    while (this.peek() !== '' && !this.take(closer)) {
      const before = this.at;
      const isKey = /^\s*\w+\??:(?!:)/.test(this.rest);
      const part = isKey ? [] : this.union();
      if (this.at === before) this.take(this.peek());
      else parts.push(part);
    }
    this.depth--;
    return parts;
  }

  private single(): Draft[] {
    this.take('?');
    const name = this.peek();
    let options: Draft[];
    if (NAME.test(name) && this.take(name)) options = this.named(name);
    else options = name === '(' ? this.bracketed().flat() : [];
    while (this.take('[]')) options = [listOf(either(options))];
    return options;
  }

  private named(name: string): Draft[] {
    const end = this.tag.offset + this.at;
    const args = this.bracketed();
    if (LIST.test(name)) return [listOf(either(args.at(Math.min(1, args.length - 1)) ?? []))];
    if (OPEN.test(name) || this.reader.templates.has(name)) return [UNKNOWN];
    if (KEYWORD.test(name)) return name.endsWith('string') ? [builtin('string')] : [];
    const relative = relativeType(this.reader, name === '$this' ? 'static' : name);
    if (relative) return [relative];
    const { names, facts } = this.reader;
    const [term, last] = [names.classAt(names.absolute(name), false), lastPart(name)];
    facts.use(UseKind.Mention, term, { start: end - last.length, end }, last);
    return this.take('::') ? [] : [instance(term)];
  }
}

/** Undefined when the tag names nothing that has members. */
export function typeIn(reader: Reader, tag: Tag | undefined): Draft | undefined {
  if (!tag) return undefined;
  const options = new TypeText(reader, tag).union();
  const objects = options.filter((it) => it.op !== 'builtin' || it.name !== 'string');
  return objects.length > 0 ? perhaps(either(objects)) : undefined;
}

/** The variable that a `@param`, `@var` or `@property` tag is about. */
export const variableIn = ({ text }: Tag): string | undefined =>
  /\$(?!this\b)\w+(?![^(]*\):)/.exec(text)?.[0];

export function noteTemplates(reader: Reader, tags: readonly Tag[]): void {
  for (const { name, text } of tags) {
    if (/^(?:template|type$|import-type$)/.test(name)) reader.templates.add(/^\w*/.exec(text)?.[0] ?? '');
  }
}
