/** Facts cross threads, wait in memory and lie in the cache as bytes: integers, then JSON with the strings. */
import {
  Pass,
  Use,
  type Declaration,
  type FileFacts,
  type Term,
  type TermId,
  type TermParts,
} from '../model/facts';
import { IntegerReader, IntegerWriter } from '../model/varints';
import { decodeList, encodeList } from './text';

export type PackedFacts = Uint8Array;

type Rest = Omit<FileFacts, 'declarations' | 'terms' | 'names' | 'uses' | 'passes' | 'keywords'>;
type Tail = [strings: string[], rest: Rest];

/** The tail's length ends the bytes, so that it can be read alone. */
const LENGTH_BYTES = 4;

const bitIf = (field: unknown, bit: number): number => (field === undefined ? 0 : 1 << bit);

class Packer extends IntegerWriter {
  readonly strings = new Map<string, number>();

  numberOf(text: string): number {
    return this.strings.get(text) ?? this.strings.set(text, this.strings.size).size - 1;
  }

  term({ op, of, at, name, args }: TermParts<TermId>, id: TermId): void {
    this.write((this.numberOf(op) << 4) | bitIf(of, 0) | bitIf(at, 1) | bitIf(name, 2) | bitIf(args, 3));
    if (of !== undefined) this.write(id - of);
    if (at !== undefined) this.write(at);
    if (name !== undefined) this.write(this.numberOf(name));
    if (args) this.writeTable(args, 1);
  }

  declaration(declaration: Declaration, index: number): void {
    const { place, type, values, parameters, results, members, returns, bases } = declaration;
    const { contents, typeParameters, signature, overloads, conforms, byPosition } = declaration;
    // In the order in which `Unpacker` reads them.
    const present =
      bitIf(place, 0) |
      bitIf(type, 1) |
      bitIf(values, 2) |
      bitIf(parameters, 3) |
      bitIf(results, 4) |
      bitIf(members, 5) |
      bitIf(returns, 6) |
      bitIf(bases, 7) |
      bitIf(contents, 8) |
      bitIf(typeParameters, 9) |
      bitIf(signature, 10) |
      bitIf(overloads, 11) |
      bitIf(conforms, 12) |
      bitIf(byPosition, 13);
    this.write(this.numberOf(declaration.name));
    this.write(this.numberOf(declaration.kind));
    this.write(declaration.traits);
    this.write(index - declaration.parent);
    this.write(present);
    if (place)
      for (const cell of [place[0], place[1], place[0] - place[2], place[3] - place[0]]) this.write(cell);
    if (type !== undefined) this.write(type);
    for (const list of [values, parameters, results]) if (list) this.writeTable(list, 1);
    if (members) this.members(members);
    if (returns !== undefined) this.write(returns);
    for (const list of [bases, contents, typeParameters]) if (list) this.writeTable(list, 1);
    if (signature !== undefined) this.write(this.numberOf(signature));
    for (const list of [overloads, conforms]) if (list) this.writeTable(list, 1);
    if (byPosition !== undefined) this.write(byPosition);
  }

  private members(members: readonly [string, TermId][]): void {
    const cells: number[] = [];
    for (const [key, term] of members) cells.push(this.numberOf(key), term);
    this.writeTable(cells, 2);
  }
}

/** Every declaration, and every term, comes out with the same fields, which keeps the linker's reads of them fast. */
class Unpacker extends IntegerReader {
  constructor(
    bytes: Uint8Array,
    private readonly strings: readonly string[],
  ) {
    super(bytes);
  }

  text(number = this.read()): string {
    return this.strings[number] ?? '';
  }

  term(id: TermId): Term {
    const head = this.read();
    return {
      op: this.text(head >> 4),
      of: head & (1 << 0) ? id - this.read() : undefined,
      at: head & (1 << 1) ? this.read() : undefined,
      name: head & (1 << 2) ? this.text() : undefined,
      args: head & (1 << 3) ? this.list() : undefined,
    } as Term;
  }

  declaration(index: number): Declaration {
    const name = this.text();
    const kind = this.text() as Declaration['kind'];
    const traits = this.read();
    const parent = index - this.read();
    const present = this.read();
    return {
      name,
      kind,
      traits,
      parent,
      place: present & (1 << 0) ? this.place() : undefined,
      type: present & (1 << 1) ? this.read() : undefined,
      values: present & (1 << 2) ? this.list() : undefined,
      parameters: present & (1 << 3) ? this.list() : undefined,
      results: present & (1 << 4) ? this.list() : undefined,
      members: present & (1 << 5) ? this.members() : undefined,
      returns: present & (1 << 6) ? this.read() : undefined,
      bases: present & (1 << 7) ? this.list() : undefined,
      contents: present & (1 << 8) ? this.list() : undefined,
      typeParameters: present & (1 << 9) ? this.list() : undefined,
      signature: present & (1 << 10) ? this.text() : undefined,
      overloads: present & (1 << 11) ? this.list() : undefined,
      conforms: present & (1 << 12) ? this.list() : undefined,
      byPosition: present & (1 << 13) ? this.read() : undefined,
    } satisfies Record<keyof Declaration, unknown>;
  }

  private place(): Declaration['place'] {
    const line = this.read();
    return [line, this.read(), line - this.read(), line + this.read()];
  }

  private members(): Declaration['members'] {
    const cells = this.list(2);
    const members: [string, TermId][] = [];
    for (let at = 0; at < cells.length; at += 2) members.push([this.text(cells[at]), cells[at + 1] ?? 0]);
    return members;
  }
}

export function packFacts({
  declarations,
  terms,
  names,
  uses,
  passes,
  keywords,
  ...rest
}: FileFacts): PackedFacts {
  const packer = new Packer();
  // Numbered first, so that each takes one byte.
  for (const op of ['member', 'declared', 'call', 'global']) packer.numberOf(op);
  packer.write(terms.length);
  terms.forEach((term, id) => packer.term(term, id));
  packer.write(declarations.length);
  declarations.forEach((declaration, index) => packer.declaration(declaration, index));
  packer.writeTable(
    names.map((name) => packer.numberOf(name)),
    1,
  );
  packer.writeTable(uses, Use.Width);
  packer.writeTable(passes, Pass.Width);
  packer.writeTable(keywords, 2);
  const json = encodeList([[...packer.strings.keys()], rest] satisfies Tail, rest.crossings !== undefined);
  const tail = Buffer.concat([json], json.length + LENGTH_BYTES);
  tail.writeUInt32LE(tail.length, tail.length - LENGTH_BYTES);
  return packer.finish(tail);
}

function tailOf({ buffer, byteOffset, length }: PackedFacts): Tail {
  const bytes = Buffer.from(buffer, byteOffset, length);
  const end = length - LENGTH_BYTES;
  return decodeList(bytes.subarray(length - bytes.readUInt32LE(end), end)) as Tail;
}

/** All but the declarations, terms and uses. */
export const unpackOutline = (packed: PackedFacts): Rest => tailOf(packed)[1];

export function unpackFacts(packed: PackedFacts): FileFacts {
  const [strings, rest] = tailOf(packed);
  const unpacker = new Unpacker(packed, strings);
  const terms: Term[] = [];
  for (let id = 0, count = unpacker.count(); id < count; id++) terms.push(unpacker.term(id));
  const declarations: Declaration[] = [];
  for (let index = 0, count = unpacker.count(); index < count; index++)
    declarations.push(unpacker.declaration(index));
  const names = unpacker.list().map((number) => unpacker.text(number));
  return {
    declarations,
    terms,
    names,
    uses: unpacker.list(Use.Width),
    passes: unpacker.list(Pass.Width),
    keywords: unpacker.list(2),
    ...rest,
  };
}
