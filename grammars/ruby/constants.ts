/** Constants, which the linker looks up from the part that names them. */
import {
  declared,
  member,
  perhaps,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import { lexicalKey, PATH_SEPARATOR, pathBelow, TOP_LEVEL } from '../../server/src/model/open-types';
import { isConstant } from './nodes';
import type { Handlers, Reader } from './reader';

export const topConstant = (name: string): Draft => ({ op: 'global', name: typeKey(name) });

export const constantIn = (part: DraftDeclaration | undefined, name: string): Draft =>
  part ? member(declared(part), lexicalKey(name)) : topConstant(name);

/** The parts around a place, innermost first. */
export function nestingOf({ facts }: Reader, innermost: DraftDeclaration | undefined): DraftDeclaration[] {
  const parts = [];
  for (let it = innermost; it; it = facts.declarations[it.parent])
    if ((it.kind === 'class' || it.kind === 'namespace') && it.signature) parts.push(it);
  return parts;
}

/** What a path such as `A::B` means here. */
export function constantAt({ place }: Reader, path: string): Draft {
  const [first = '', ...rest] = path.split(PATH_SEPARATOR);
  const start = first ? constantIn(place.part, first) : topConstant(rest.shift() ?? '');
  return rest.reduce((outer, name) => member(outer, typeKey(name)), start);
}

/** Records that a string or a convention names the constant. */
export function suggestConstant(reader: Reader, path: string, at: Span): Draft {
  const term = constantAt(reader, path);
  reader.facts.use(UseKind.Mention, perhaps(term), at, path.slice(path.lastIndexOf(':') + 1));
  return term;
}

export function readConstant(reader: Reader, node: SyntaxNode, kind: UseKind = UseKind.Mention): Draft {
  const { facts, place } = reader;
  const name = node.child('name') ?? node;
  const scope = node.child('scope');
  if (!scope) {
    const term = name === node ? constantIn(place.part, name.text) : topConstant(name.text);
    return facts.use(kind, term, name, name.text);
  }
  if (isConstant(scope))
    return facts.use(kind, member(readConstant(reader, scope), typeKey(name.text)), name, name.text);
  // As in `self.class::Error`: any class may have its own.
  reader.read(scope);
  reader.mention(name.text, name);
  return UNKNOWN;
}

/**
 * The paths that the constant `written` may have, innermost first, for code that adds to its type. There is one
 * when this file tells which.
 */
export function pathsOf(reader: Reader, written: string): string[] {
  if (written.startsWith(PATH_SEPARATOR)) return [written.slice(PATH_SEPARATOR.length)];
  const [first = ''] = written.split(PATH_SEPARATOR);
  const outers = [...nestingOf(reader, reader.place.part).map((it) => it.signature ?? ''), TOP_LEVEL];
  const known = outers.find((outer) => {
    const path = pathBelow(outer, first);
    return reader.parts.has(path) || outers.some((it) => it.startsWith(path + PATH_SEPARATOR));
  });
  return (known === undefined ? outers : [known]).map((outer) => pathBelow(outer, written));
}

const read = (reader: Reader, node: SyntaxNode): Draft => readConstant(reader, node, UseKind.Read);

export const constantHandlers: Handlers = { constant: read, scope_resolution: read };
