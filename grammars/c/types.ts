/** Written types, and the declarators that build on them. */
import { builtin, first, instance, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { isName, pathOf, stepsOf, type Path } from './names';
import type { Handlers, Reader } from './reader';
import { FUNCTION, isBuiltin, pointerTo, withAccess } from './terms';

const SAME_AS = new Map([
  ['int8_t', 'signed char'],
  ['uint8_t', 'unsigned char'],
  ['int16_t', 'short'],
  ['uint16_t', 'unsigned short'],
  ['int32_t', 'int'],
  ['uint32_t', 'unsigned'],
]);

/** One spelling for each built-in type. */
function primitiveName(text: string): string {
  const words = text.split(/\s+/);
  if (words.length === 1 && text !== 'signed') return SAME_AS.get(text) ?? text;
  const size = words.filter((it) => /^(?:char|short|long|double)$/.test(it));
  const sign = words.filter((it) => it === 'unsigned' || (it === 'signed' && size[0] === 'char'));
  return [...sign, ...size].join(' ') || 'int';
}

export const primitiveType = (text: string): Draft => builtin(primitiveName(text));

const isPrimitive = ({ type }: SyntaxNode): boolean =>
  type === 'primitive_type' || type === 'sized_type_specifier';

export const hasWord = (node: SyntaxNode, word: string): boolean =>
  node.has(word) ||
  node.children.some(
    (it) => (it.type === 'type_qualifier' || it.type === 'storage_class_specifier') && it.has(word),
  );

export const isAuto = (type: SyntaxNode | undefined): boolean =>
  type?.type === 'placeholder_type_specifier' || type?.text === '__auto_type';

/** The value of the type that a path names. */
export function typeAt({ term, name, args, scopeType, inStd }: Path): Draft {
  const type = instance(term, args);
  if (!scopeType || !name.endsWith('iterator')) return type;
  // The iterator of a standard container acts as a pointer to its element.
  const iterator = pointerTo({ op: 'element', of: scopeType });
  return inStd ? iterator : first([type, iterator]);
}

export function readTypeName(reader: Reader, node: SyntaxNode, keyOf?: (name: string) => string): Draft {
  const path = pathOf(reader, stepsOf(node), keyOf);
  if (!path) return UNKNOWN;
  if (!path.inStd) reader.facts.use(UseKind.Mention, path.term, path.at, path.name);
  return typeAt(path);
}

export interface Declarator {
  /** Undefined where only a type is written. */
  name: SyntaxNode | undefined;
  /** For a function, the type of its result. */
  type: Draft;
  /** The node that holds a function's parameters. */
  function: SyntaxNode | undefined;
  value: SyntaxNode | undefined;
  /** Its pointers, references and function types, as marks. Empty for a plain value. */
  shape: string;
}

const innerOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.child('declarator') ??
  node.children.findLast((it) => !it.field && (it.type.endsWith('declarator') || isName(it)));

function withoutParentheses(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.type === 'parenthesized_declarator' ? withoutParentheses(innerOf(node)) : node;
}

const isDeclaredName = (node: SyntaxNode): boolean =>
  isName(node) || isPrimitive(node) || node.type === 'structured_binding_declarator';

function functionType(reader: Reader, declarator: SyntaxNode, result: Draft): Draft {
  const parameters = declarator.child('parameters')?.children ?? [];
  return builtin(FUNCTION, [result, ...parameters.map((it) => descriptorOf(reader, it))]);
}

/** `isType`: a function's declarator makes a function type here, and declares no function. */
export function readDeclarator(
  reader: Reader,
  outer: SyntaxNode | undefined,
  base: Draft,
  isType = false,
): Declarator {
  const found: Declarator = { name: undefined, type: base, function: undefined, value: undefined, shape: '' };
  for (let node = outer; node; node = innerOf(node)) {
    const { type } = node;
    if (isDeclaredName(node)) return { ...found, name: node };
    if (type === 'init_declarator') {
      found.value = node.child('value');
    } else if (type.endsWith('function_declarator')) {
      const name = withoutParentheses(node.child('declarator'));
      if (name && isDeclaredName(name) && !isType) return { ...found, name, function: node };
      found.type = functionType(reader, node, found.type);
      found.shape += '()';
    } else if (type.endsWith('reference_declarator')) {
      found.shape += node.has('&&') ? '&&' : '&';
    } else if (type.includes('pointer') || type.endsWith('array_declarator')) {
      reader.read(node.child('size'));
      const isList = type.endsWith('array_declarator') && isBuiltin(found.type, FUNCTION);
      found.type = isList ? builtin('*', [found.type]) : pointerTo(found.type);
      found.shape += '*';
    }
  }
  return found;
}

/** The type before a declarator, with whether it may be changed where that can be told. */
export function qualified(reader: Reader, node: SyntaxNode, base: Draft, isObject: boolean): Draft {
  if (reader.dialect.isC) return base;
  const isConst = hasWord(node, 'const') || hasWord(node, 'constexpr');
  const declarator = node.child('declarator');
  const inner = declarator?.type === 'init_declarator' ? declarator.child('declarator') : declarator;
  const isIndirect = !!inner && /pointer|reference|array/.test(inner.type);
  if (isConst && isIndirect && isBuiltin(base, 'char') && !inner.type.includes('reference'))
    return builtin('const char');
  if (isConst) return withAccess(base, true);
  const hidesConst = /const/i.test(node.child('type')?.text ?? '');
  return (isObject || isIndirect) && !hidesConst ? withAccess(base, false) : base;
}

/** Reads a node that has a `type` and perhaps a `declarator`. */
export function readDeclared(reader: Reader, node: SyntaxNode, isObject: boolean): Declarator {
  const base = qualified(reader, node, reader.type(node.child('type')), isObject);
  return readDeclarator(reader, node.child('declarator'), base, true);
}

const descriptorOf = (reader: Reader, node: SyntaxNode): Draft => readDeclared(reader, node, false).type;

/** A parameter's type as text that is the same in a prototype and its definition. */
export function signatureOf(node: SyntaxNode, { shape }: Declarator): string {
  const type = node.child('type');
  const text = type && isPrimitive(type) ? primitiveName(type.text) : (type?.text ?? '');
  const name = text.replaceAll(/\b(?:struct|class|enum|union|typename)\b|\w*::|\s/g, '');
  return `${shape && hasWord(node, 'const') ? 'const ' : ''}${name}${shape}`;
}

export const typeHandlers: Handlers = {
  primitive_type: (_, { text }) => primitiveType(text),
  sized_type_specifier: (_, { text }) => primitiveType(text),
  type_identifier: (reader, node) => readTypeName(reader, node),
  qualified_identifier: (reader, node) => readTypeName(reader, node),
  template_type: (reader, node) => readTypeName(reader, node),
  dependent_type: (reader, node) => reader.type(node.first),
  type_descriptor: (reader, node) => descriptorOf(reader, node),
  decltype: (reader, node) => reader.read(node.first),
  macro_type_specifier(reader, node) {
    reader.read(node.child('name'));
    reader.type(node.child('type'));
    return UNKNOWN;
  },
};
