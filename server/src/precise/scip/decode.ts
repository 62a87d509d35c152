/** Reads the parts of a SCIP index that name definitions. The field numbers are those of scip.proto. */
import fs from 'node:fs';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import { UsageError } from '../../model/session';

/** On one line. Lines and columns start at 0, and columns count in the document's encoding. */
export interface Occurrence {
  symbol: string;
  isDefinition: boolean;
  line: number;
  start: number;
  end: number;
}

export interface Document {
  is: 'document';
  path: string;
  /** Most indexers leave it empty. */
  text: string;
  /** 8, 16 or 32 bits a column. Older indexers do not say. */
  encoding: number | undefined;
  occurrences: Occurrence[];
}

export interface Metadata {
  is: 'metadata';
  tool: string;
  /** A URL, on the machine that made the index. */
  projectRoot: string;
}

const DEFINITION_ROLE = 1;
const ENCODINGS = [undefined, 8, 16, 32];
/** A tag and a length. */
const MAX_HEADER_BYTES = 10;

type Fields = Partial<Record<number, (reader: BinaryReader, type: WireType) => unknown>>;

function readFields(bytes: Uint8Array, fields: Fields): void {
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [field, type] = reader.tag();
    const read = fields[field];
    if (read) read(reader, type);
    else reader.skip(type, field);
  }
}

function typedRange(bytes: Uint8Array, length: number): number[] {
  const range = new Array<number>(length).fill(0);
  const fields = range.map((_, at) => [at + 1, (reader: BinaryReader) => (range[at] = reader.int32())]);
  readFields(bytes, Object.fromEntries(fields) as Fields);
  return range;
}

/** Undefined when it has no symbol, or spans lines, as no name does. */
function occurrenceOf(bytes: Uint8Array): Occurrence | undefined {
  const found = { symbol: '', roles: 0, range: [] as number[], typed: [] as number[] };
  readFields(bytes, {
    1(reader, type) {
      if (type === WireType.Varint) return found.range.push(reader.int32());
      for (const packed = new BinaryReader(reader.bytes()); packed.pos < packed.len;)
        found.range.push(packed.int32());
      return undefined;
    },
    2: (reader) => (found.symbol = reader.string()),
    3: (reader) => (found.roles = reader.int32()),
    8: (reader) => (found.typed = typedRange(reader.bytes(), 3)),
    9: (reader) => (found.typed = typedRange(reader.bytes(), 4)),
  });
  const range = found.typed.length > 0 ? found.typed : found.range;
  const [line = 0, start = 0] = range;
  const isOneLine = range.length === 3 || (range.length === 4 && range[2] === line);
  if (!found.symbol || !isOneLine) return undefined;
  const isDefinition = (found.roles & DEFINITION_ROLE) !== 0;
  return { symbol: found.symbol, isDefinition, line, start, end: range.at(-1) ?? 0 };
}

function documentOf(bytes: Uint8Array): Document {
  const document: Document = { is: 'document', path: '', text: '', encoding: undefined, occurrences: [] };
  readFields(bytes, {
    1: (reader) => (document.path = reader.string()),
    2(reader) {
      const occurrence = occurrenceOf(reader.bytes());
      if (occurrence) document.occurrences.push(occurrence);
    },
    5: (reader) => (document.text = reader.string()),
    6: (reader) => (document.encoding = ENCODINGS[reader.int32()]),
  });
  return document;
}

function metadataOf(bytes: Uint8Array): Metadata {
  const metadata: Metadata = { is: 'metadata', tool: '', projectRoot: '' };
  readFields(bytes, {
    2: (reader) => readFields(reader.bytes(), { 1: (tool) => (metadata.tool = tool.string()) }),
    3: (reader) => (metadata.projectRoot = reader.string()),
  });
  return metadata;
}

function readAt(descriptor: number, position: number, length: number): Uint8Array {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, position));
}

/** One part at a time, since an index can be larger than memory. Throws a UsageError on damage. */
export function* partsOf(file: string): Generator<Metadata | Document> {
  const descriptor = fs.openSync(file, 'r');
  const { size } = fs.fstatSync(descriptor);
  let position = 0;
  try {
    while (position < size) {
      const header = new BinaryReader(readAt(descriptor, position, MAX_HEADER_BYTES));
      const [field, type] = header.tag();
      if (type !== WireType.LengthDelimited) throw new Error('it holds something else');
      const length = header.uint32();
      const start = position + header.pos;
      if (start + length > size) throw new Error('it is cut short');
      if (field === 1) yield metadataOf(readAt(descriptor, start, length));
      if (field === 2) yield documentOf(readAt(descriptor, start, length));
      position = start + length;
    }
  } catch (error) {
    throw new UsageError(
      `${file} is not a SCIP index, or is damaged: ${(error as Error).message} at byte ${position}.`,
    );
  } finally {
    fs.closeSync(descriptor);
  }
}
