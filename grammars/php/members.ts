/** Properties, constants and `::class`. */
import { member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { staticKey, UseKind } from '../../server/src/model/facts';
import { namedReader, type Named } from '../common/named';
import type { Handler, Handlers, Reader } from './reader';
import { isName, lastNameOf, mentionClass } from './types';

/** What stands before `::`: a class, or a value that is one or has one. */
export const readScope = (reader: Reader, node: SyntaxNode | undefined): Draft =>
  node && isName(node) ? mentionClass(reader, node) : reader.read(node);

/** A property's key has its `$`, which keeps it apart from a method of the same name. */
export function propertyNamed(reader: Reader, node: SyntaxNode): Named | undefined {
  const [scope, at] = [node.child('scope'), node.child('name')];
  const owner = scope ? readScope(reader, scope) : reader.read(node.child('object'));
  if (at?.type !== (scope ? 'variable_name' : 'name')) {
    reader.read(at);
    return undefined;
  }
  const name = scope ? at.text : `$${at.text}`;
  return { term: member(owner, name), at, name };
}

const readNamedProperty = namedReader(propertyNamed);
const readProperty: Handler = (reader, node) => readNamedProperty(reader, node, UseKind.Read);

/** The `Cart` of `Cart::class`. */
export function classInLiteral(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const isLiteral = node?.type === 'class_constant_access_expression' && node.children[1]?.text === 'class';
  return isLiteral ? node.first : undefined;
}

/** The class need not exist, as nothing loads it. */
export const readClassLiteral = (reader: Reader, scope: SyntaxNode): Draft =>
  isName(scope) ? mentionClass(reader, scope, false) : { op: 'classOf', of: reader.read(scope) };

function readClassConstant(reader: Reader, node: SyntaxNode): Draft {
  const { facts } = reader;
  const literal = classInLiteral(node);
  if (literal) {
    const named = readClassLiteral(reader, literal);
    // Whatever is given the name, such as a container or a queue, can call any public method.
    if ((named.op === 'first' || named.op === 'name') && !reader.understood.has(node))
      facts.reflections.push({ among: 'handed', of: named, line: facts.lines.lineAt(node.start) });
    return named;
  }
  const [scope, name] = node.children;
  const owner = readScope(reader, scope);
  if (!name) return UNKNOWN;
  if (name.children.length > 0) reader.readAll(name.children);
  return facts.use(UseKind.Read, member(owner, staticKey(name.text)), name, name.text);
}

const readConstant: Handler = ({ facts, names }, node) => {
  const at = lastNameOf(node);
  if (at.text.startsWith('__')) return undefined;
  return facts.use(UseKind.Read, names.valueNamed(node.text, 'const'), at, at.text);
};

export const memberHandlers: Handlers = {
  member_access_expression: readProperty,
  nullsafe_member_access_expression: readProperty,
  scoped_property_access_expression: readProperty,
  class_constant_access_expression: readClassConstant,
  name: readConstant,
  qualified_name: readConstant,
  relative_name: readConstant,
  goto_statement: () => undefined,
  named_label_statement: () => undefined,
};
