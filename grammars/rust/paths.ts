/** Paths such as `a::B::<T>::c`, and `use` declarations. */
import { instance, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { typeKey, UseKind } from '../../server/src/model/facts';
import type { Named } from '../common/named';
import type { Import, Visibility } from './names';
import { isCapitalised, lastName, nameOf } from './nodes';
import type { Reader } from './reader';

const PLAIN = new Set([
  'identifier',
  'type_identifier',
  'primitive_type',
  'self',
  'super',
  'crate',
  'metavariable',
]);

export const isPath = ({ type }: SyntaxNode): boolean => PLAIN.has(type) || type.startsWith('scoped_');

const ownerOf = (type: Draft): Draft => ({ op: 'classOf', of: type });

/** What one name means after `owner::`, or with no owner. */
export function segmentOf(reader: Reader, owner: Draft | undefined, name: string, key: string): Draft {
  if (name.startsWith('$') && name !== '$crate') return UNKNOWN;
  if (owner) return member(owner, name === 'super' ? typeKey(name) : key);
  if (name === 'Self') return ownerOf(reader.setting.self);
  return reader.names.keyword(name) ?? reader.names.lookUp(key);
}

/** In `<T as Trait>::f`, the trait says which of the type's methods of that name is meant. */
function readBracketed(reader: Reader, { first: inner }: SyntaxNode): Draft {
  if (inner?.type !== 'qualified_type') return ownerOf(reader.type(inner));
  return ownerOf({
    op: 'cast',
    of: reader.type(inner.child('type')),
    args: [reader.type(inner.child('alias'))],
  });
}

/** What stands before `::`. */
export function readQualifier(reader: Reader, node: SyntaxNode): Draft {
  if (node.type === 'bracketed_type') return readBracketed(reader, node);
  if (!isPath(node)) return ownerOf(reader.type(node));
  const { term, at, name } = pathOf(reader, node, typeKey);
  return isCapitalised(name) && name !== 'Self' ? reader.facts.use(UseKind.Mention, term, at, name) : term;
}

/** Records the uses of all but the last name, whose key `keyOf` gives. */
export function pathOf(reader: Reader, node: SyntaxNode, keyOf: (name: string) => string = String): Named {
  const [qualifier, at = node] = [node.child('path'), node.child('name')];
  const name = nameOf(at);
  if (!qualifier && at !== node) return { term: reader.names.external(name), at, name };
  const own =
    qualifier?.text === 'Self' && keyOf === typeKey && reader.setting.container?.kind === 'extension'
      ? reader.setting.container.members?.get(typeKey(name))
      : undefined;
  const term = own ?? segmentOf(reader, qualifier && readQualifier(reader, qualifier), name, keyOf(name));
  return { term, at, name };
}

/** A local, a function, a constant, or a struct or variant that has no fields. */
export function readValuePath(reader: Reader, node: SyntaxNode): Draft {
  const local = PLAIN.has(node.type) ? reader.names.local(nameOf(node)) : undefined;
  if (local) return local;
  if (node.text === 'Self') return reader.setting.self;
  const { term, at, name } = pathOf(reader, node);
  if (term === UNKNOWN) return term;
  reader.facts.use(UseKind.Read, term, at, name);
  const isConstant = name.length > 3 && name === name.toUpperCase() && name.includes('_');
  return isCapitalised(lastName(node)) && !isConstant ? instance(term) : term;
}

function segmentsOf(node: SyntaxNode | undefined): string[] {
  if (!node) return [];
  const name = node.child('name');
  if (!name) return [nameOf(node)];
  return [...(node.child('path') ? segmentsOf(node.child('path')) : ['']), nameOf(name)];
}

function addImport({ names }: Reader, name: string, entry: Import): void {
  // A trait is imported for its methods, and may never be named again.
  const [head = ''] = entry.path;
  if (head && !isCapitalised(head) && !names.keyword(head)) names.external(head);
  if (name !== '_') names.imports.set(name, [...(names.imports.get(name) ?? []), entry]);
}

export function declareUse(
  reader: Reader,
  node: SyntaxNode | undefined,
  visibility: Visibility,
  prefix: string[] = [],
): void {
  if (!node) return;
  if (node.type === 'use_list') {
    for (const child of node.children) declareUse(reader, child, visibility, prefix);
  } else if (node.type === 'scoped_use_list') {
    declareUse(reader, node.child('list'), visibility, [...prefix, ...segmentsOf(node.child('path'))]);
  } else if (node.type === 'use_wildcard') {
    reader.names.globs.push({ path: [...prefix, ...segmentsOf(node.first)], visibility });
  } else {
    const alias = node.child('alias');
    const written = segmentsOf(alias ? node.child('path') : node);
    const path = prefix.length > 0 && written.join() === 'self' ? prefix : [...prefix, ...written];
    addImport(reader, alias ? nameOf(alias) : (path.at(-1) ?? '_'), { path, visibility });
  }
}
