/** Code that is named by a string or an array, or by a name that is computed. */
import { member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { Span, SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { classInLiteral, readClassLiteral } from './members';
import { lastPart } from './names';
import type { Reader } from './reader';
import { isComputedString, itemsOf, prefixOf, stringValue } from './strings';
import { originOf, variableNamed } from './variables';

const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]*$/u;
/** `App\Cart`, `Cart::total` or `App\Cart@total`. */
const CODE_PATH = /^\\?([\p{L}_][\p{L}\p{N}_\\]*)(?:(?:::|@)([\p{L}_][\p{L}\p{N}_]*))?$/u;

/** What a string names, and where its last name stands. */
export interface Spelled {
  term: Draft;
  at: Span;
  name: string;
}

/** The last name in a string literal. */
const endOf = ({ end }: Span, name: string): Span => ({ start: end - 1 - name.length, end: end - 1 });

function methodInString(owner: Draft, name: string, literal: SyntaxNode): Spelled {
  return { term: member(owner, name.toLowerCase()), at: endOf(literal, name), name };
}

/** Names in strings are absolute. One with no method is that of a `bare` thing. */
export function namedByString(
  reader: Reader,
  node: SyntaxNode,
  bare: 'class' | 'function',
): Spelled | undefined {
  const { names, facts } = reader;
  const [, path, method] = CODE_PATH.exec(stringValue(node) ?? '') ?? [];
  if (!path) return undefined;
  if (method === undefined) {
    const term = bare === 'class' ? names.classAt(path, false) : names.valueNamed(`\\${path}`, 'function');
    return { ...methodInString(UNKNOWN, lastPart(path), node), term };
  }
  const isRelative = /^(?:self|static|parent)$/.test(path);
  const owner = isRelative ? (reader.self ?? UNKNOWN) : names.classAt(path, false);
  if (!isRelative) facts.use(UseKind.Mention, owner, node, lastPart(path));
  return methodInString(owner, method, node);
}

/** The object or class that starts `[$cart, 'total']`. */
function readOwner(reader: Reader, node: SyntaxNode): Draft {
  const literal = classInLiteral(node);
  if (literal) return readClassLiteral(reader, literal);
  if (node.text === '__CLASS__') return reader.self ?? UNKNOWN;
  const named = namedByString(reader, node, 'class');
  if (named) return reader.facts.use(UseKind.Mention, named.term, named.at, named.name);
  return reader.read(node.type === 'by_ref' ? node.first : node);
}

/** Records that a method of `owner` is picked by the value of `name`. */
export function readComputedMethod(reader: Reader, owner: Draft, name: SyntaxNode): void {
  reader.read(name);
  reader.facts.useComputed(owner, prefixOf(originOf(reader, name)).toLowerCase(), name);
}

const isOwnObject = (node: SyntaxNode): boolean => /^(?:&?\$this|__CLASS__)$/.test(node.text);

/**
 * Reads an array of two if it may be a callable. `isCalled` says that it surely is one. Undefined when it was not
 * read; null when it was, and the method's name is computed.
 */
export function readPair(reader: Reader, node: SyntaxNode, isCalled: boolean): Spelled | null | undefined {
  const [owner, method] = node.children.length === 2 ? itemsOf(node) : [];
  if (!owner || !method) return undefined;
  const name = stringValue(method);
  const isData = /^(?:integer|float|boolean|null|array_creation_expression)$/.test(owner.type);
  const ownerText = stringValue(owner);
  if (isData || (ownerText !== undefined && !isCalled && !/^\\?[A-Z]\w*[a-z\\][\w\\]*$/.test(ownerText)))
    return undefined;
  if (name !== undefined) {
    if (!IDENTIFIER.test(name)) return undefined;
    reader.facts.noteString(name, method);
    return methodInString(readOwner(reader, owner), name, method);
  }
  const origin = originOf(reader, method);
  const isPicked =
    isOwnObject(owner) || classInLiteral(owner)
      ? method.type === 'variable_name' || isComputedString(origin)
      : isComputedString(origin) && IDENTIFIER.test(prefixOf(origin));
  if (!isCalled && !(isPicked && ownerText === undefined)) return undefined;
  readComputedMethod(reader, readOwner(reader, owner), method);
  return null;
}

function noteLoader({ facts }: Reader, prefix: string, at: Span): void {
  facts.reflections.push({ among: 'modules', prefix, line: facts.lines.lineAt(at.start) });
}

const parameterSort = (reader: Reader, { type, text }: SyntaxNode): string | undefined =>
  type === 'variable_name' ? reader.stringParameters.get(variableNamed(reader, text)) : undefined;

/** Records a call of a value that may be the name of a function. */
export function noteComputedFunction(reader: Reader, callee: SyntaxNode): void {
  const origin = originOf(reader, callee);
  if (parameterSort(reader, origin) !== 'text' && !isComputedString(origin)) return;
  const prefix = lastPart(prefixOf(origin, reader.names.namespace)).toLowerCase();
  if (IDENTIFIER.test(prefix)) reader.facts.useComputed({ op: 'global', name: '' }, prefix, callee);
  else noteLoader(reader, '', callee);
}

/** The folder of a namespace, as far as this file's own namespace tells. */
function folderFor({ names }: Reader, prefix: string): string {
  const wanted = prefix.split('\\').slice(0, -1).filter(Boolean);
  const own = names.namespace.split('\\').slice(0, -1);
  const common = own.findIndex((part, at) => part !== wanted[at]);
  const shared = common < 0 ? own.length : common;
  if (shared === 0) return wanted.length > 2 ? `${wanted.at(-1) ?? ''}/` : '';
  return `./${'../'.repeat(own.length - shared)}${[...wanted.slice(shared), ''].join('/')}`;
}

/** Reads the `$class` of `new $class` or `$class::make()`, and records which classes it could name. */
export function readComputedClass(reader: Reader, node: SyntaxNode): Draft {
  const value = reader.read(node);
  const origin = originOf(reader, node);
  if (classInLiteral(origin) || parameterSort(reader, origin) === 'class') return value;
  if (/^(?:\$this$|new |\\?get_(?:called_)?class\()/.test(origin.text)) return value;
  const named = namedByString(reader, origin, 'class');
  if (named)
    return origin === node ? named.term : reader.facts.use(UseKind.Mention, named.term, node, named.name);
  noteLoader(reader, folderFor(reader, prefixOf(origin, reader.names.namespace.slice(0, -1))), node);
  return value;
}

/** A string that starts with a namespace and goes on at run time is the name of one of its classes. */
export function noteBuiltClassName(reader: Reader, node: SyntaxNode): void {
  const prefix = prefixOf(node, reader.names.namespace.slice(0, -1));
  if (/^\\?(?:[A-Z]\w*\\)+\w*$/.test(prefix)) noteLoader(reader, folderFor(reader, prefix), node);
}

/** Reads an argument that will be called. With `atOnce`, this is the call. */
export function readCallback(reader: Reader, node: SyntaxNode, atOnce: boolean): Draft {
  const { facts } = reader;
  const isArray = node.type === 'array_creation_expression';
  const named = isArray ? readPair(reader, node, true) : namedByString(reader, node, 'function');
  if (named === null) return UNKNOWN;
  if (named) {
    if (atOnce) facts.use(UseKind.Implicit, named.term, named.at, named.name);
    return facts.use(UseKind.Read, named.term, named.at, named.name);
  }
  const value = reader.read(node);
  noteComputedFunction(reader, node);
  if (atOnce && value.op !== 'declared') facts.use(UseKind.Call, value, node, '');
  return value;
}
