/**
 * One file's record in the cache. Its head and digest are read at once, since every question needs them. Its links
 * and its imports stay packed until something asks for them. Paths are stored as nodes.
 */
import { DIGEST_PARTS, digestOf, rememberDigest, type Digest } from '../model/digest';
import type { FileRole, ModuleTarget } from '../model/language';
import type { IndexedFile, LinkedFile } from '../model/linked';
import type { NodeTable } from '../model/nodes';
import type { FileRecord } from '../model/records';
import { absolutePathOf, type Root } from '../model/settings';
import { decodeLinked, encodeLinked, keyAt } from './linked-codec';
import { joinBytes, splitBytes } from './tables';

export interface EncodedRecord {
  head: Head;
  /** Integers: the lengths of the digest's parts, then their cells. */
  digest: Uint8Array;
  body(): Uint8Array;
}

export type Head = [
  root: number,
  relativePath: string,
  languageId: string,
  family: string,
  role: FileRole,
  hash: string,
  surface: string,
  stamp: string,
  errorLines: readonly number[],
  rest: Pick<IndexedFile, 'ambient' | 'skipped' | 'notSource' | 'entry'> &
    Pick<FileRecord, 'factsKey' | 'generatedHeader'>,
];

/** A sure file is given as its node. */
type StoredImports = Pick<FileRecord, 'specifiers' | 'shares' | 'namedEntries'> & {
  resolved: (number | ModuleTarget)[];
  imports: number[];
};
type Imports = Pick<FileRecord, 'specifiers' | 'shares' | 'namedEntries' | 'resolved'> &
  Pick<IndexedFile, 'imports'>;

interface Codebook {
  nodes: NodeTable;
  roots: readonly Root[];
}

const OUTSIDE: ModuleTarget = { is: 'outside' };
const IS_OUTSIDE = -1;
const text = new TextDecoder();

/** `pathOf` gives a source file's workspace path. */
export function encodeRecord(
  record: FileRecord,
  { nodes, roots }: Codebook,
  pathOf: (absolutePath: string) => string | undefined,
): EncodedRecord {
  const { file, stamp, specifiers, shares, namedEntries, factsKey, generatedHeader } = record;
  const {
    relativePath,
    languageId,
    family,
    role,
    hash,
    surface,
    errorLines,
    ambient,
    skipped,
    notSource,
    entry,
  } = file;
  const resolved = record.resolved.map((target) => {
    const path = target.is === 'file' && target.sure ? pathOf(target.path) : undefined;
    return path !== undefined ? nodes.intern(path) : target.is === 'outside' ? IS_OUTSIDE : target;
  });
  const imports = file.imports.map((path) => nodes.intern(path));
  const stored: StoredImports = { specifiers, shares, namedEntries, resolved, imports };
  const digest = digestOf(file);
  const parts = DIGEST_PARTS.map((name) => digest[name]);
  const cells = new Int32Array(parts.reduce((sum, { length }) => sum + 1 + length, 0));
  let at = parts.length;
  parts.forEach((part, index) => {
    cells[index] = part.length;
    cells.set(part, at);
    at += part.length;
  });
  const body = joinBytes([Buffer.from(JSON.stringify(stored)), ...encodeLinked(file.linked)]);
  const rootAt = roots.findIndex(({ path }) => path === file.root.path);
  const rest = { ambient, skipped, notSource, entry, factsKey, generatedHeader };
  return {
    head: [rootAt, relativePath, languageId, family, role, hash, surface, stamp, errorLines, rest],
    digest: new Uint8Array(cells.buffer),
    body: () => body,
  };
}

/** Views are made as they are asked for: a question wants one or two of each file's six. */
class StoredDigest implements Digest {
  constructor(private readonly cells: Int32Array) {}

  get symbols(): Int32Array {
    return this.part(0);
  }
  get ancestors(): Int32Array {
    return this.part(1);
  }
  get overrides(): Int32Array {
    return this.part(2);
  }
  get offers(): Int32Array {
    return this.part(3);
  }
  get mentions(): Int32Array {
    return this.part(4);
  }
  get flows(): Int32Array {
    return this.part(5);
  }

  private part(index: number): Int32Array {
    const { cells } = this;
    let start: number = DIGEST_PARTS.length;
    for (let before = 0; before < index; before++) start += cells[before] ?? 0;
    const length = cells[index] ?? 0;
    return length === 0 ? NO_CELLS : cells.subarray(start, start + length);
  }
}

const NO_CELLS = new Int32Array(0);

/** Returns the function that decodes records. On damaged bytes it throws, at once or when the part is asked for. */
export function recordDecoder({ nodes, roots }: Codebook): (encoded: EncodedRecord) => FileRecord {
  const sureFiles = new Map<number, ModuleTarget>([[IS_OUTSIDE, OUTSIDE]]);
  const targetOf = (code: number | ModuleTarget): ModuleTarget => {
    if (typeof code !== 'number') return code;
    const target = sureFiles.get(code) ?? {
      is: 'file',
      path: absolutePathOf(roots, keyAt(nodes, code)),
      sure: true,
    };
    sureFiles.set(code, target);
    return target;
  };
  const importsIn = (body: Uint8Array): Imports => {
    const stored = JSON.parse(text.decode(splitBytes(body)[0])) as StoredImports;
    return {
      ...stored,
      resolved: stored.resolved.map(targetOf),
      imports: stored.imports.map((it) => keyAt(nodes, it)),
    };
  };
  const linkedIn = (body: Uint8Array, digest: Digest, path: string): LinkedFile => {
    const [, json = body, tables = body] = splitBytes(body);
    return decodeLinked(json, tables, digest, path, nodes);
  };

  return (encoded) => {
    const [rootAt, relativePath, languageId, family, role, hash, surface, stamp, errorLines, rest] =
      encoded.head;
    const root = roots[rootAt];
    if (!root) throw new RangeError('The cache is of other roots.');
    const path = roots.length > 1 ? `${root.label}/${relativePath}` : relativePath;
    const { buffer, byteOffset, length } = encoded.digest;
    const digest = new StoredDigest(new Int32Array(buffer, byteOffset, length / 4));
    let linked: LinkedFile | undefined;
    let unpacked: Imports | undefined;
    const imports = (): Imports => (unpacked ??= importsIn(encoded.body()));
    const file: IndexedFile = {
      path,
      relativePath,
      absolutePath: absolutePathOf(roots, path),
      root,
      languageId,
      family,
      role,
      entry: rest.entry,
      hash,
      surface,
      ambient: rest.ambient,
      errorLines,
      skipped: rest.skipped,
      notSource: rest.notSource,
      get imports() {
        return imports().imports;
      },
      get linked() {
        return (linked ??= linkedIn(encoded.body(), digest, path));
      },
    };
    rememberDigest(file, digest);
    return {
      file,
      stamp,
      factsKey: rest.factsKey,
      generatedHeader: rest.generatedHeader,
      get specifiers() {
        return imports().specifiers;
      },
      get shares() {
        return imports().shares;
      },
      get resolved() {
        return imports().resolved;
      },
      get namedEntries() {
        return imports().namedEntries;
      },
    };
  };
}
