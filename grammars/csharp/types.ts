import { builtin, instance, member, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { OPTIONAL } from '../../server/src/model/nominal';
import type { Named } from '../common/named';
import { genericKey, nameOf, namespaceAt, type Handlers, type Reader } from './reader';

export const ARRAY = '[]';
/** An array of several dimensions. No type in source can have this name. */
const MATRIX = 'Matrix#';
const TUPLE = 'ValueTuple';
export const optional = (type: Draft): Draft => builtin(OPTIONAL, [type]);
/** The value of `x?`, once it is known not to be null. */
export const present = (value: Draft): Draft => ({ op: 'entered', of: value });

/** The keywords' types are those of the runtime, under their own names there. */
const KEYWORD_TYPES = new Map(
  Object.entries({ bool: 'Boolean', byte: 'Byte', sbyte: 'SByte', char: 'Char', decimal: 'Decimal' })
    .concat(
      Object.entries({ double: 'Double', float: 'Single', int: 'Int32', uint: 'UInt32', long: 'Int64' }),
    )
    .concat(
      Object.entries({ ulong: 'UInt64', short: 'Int16', ushort: 'UInt16', nint: 'IntPtr', nuint: 'UIntPtr' }),
    )
    .concat(Object.entries({ object: 'Object', string: 'String' })),
);
export const keywordType = (keyword: string): Draft => builtin(KEYWORD_TYPES.get(keyword) ?? keyword);

export interface TypeName extends Named {
  args: Draft[] | undefined;
}

/** The identifier of a name that may have type arguments. */
export const bareOf = (name: SyntaxNode): SyntaxNode => (name.type === 'generic_name' && name.first) || name;

/** Those that are left out, as in `List<>`, are unknown. */
export function typeArgumentsOf(reader: Reader, name: SyntaxNode): Draft[] | undefined {
  const list = name.type === 'generic_name' ? name.children[1] : undefined;
  if (!list) return undefined;
  return list.first ? list.children.map((it) => reader.type(it)) : list.text.split(',').map(() => UNKNOWN);
}

/** Records the use of a name that qualifies another. */
export function qualifierOf(reader: Reader, node: SyntaxNode | undefined): Draft {
  const name = node && typeName(reader, node);
  if (!name) return UNKNOWN;
  reader.facts.use(UseKind.Mention, name.term, name.at, name.name);
  return name.args ? instance(name.term, name.args) : name.term;
}

/** What a written name means. It records the uses of all but the last name, to which `suffix` is added. */
export function typeName(reader: Reader, node: SyntaxNode, suffix = ''): TypeName | undefined {
  const isQualified = node.type === 'qualified_name' || node.type === 'alias_qualified_name';
  const last = isQualified ? node.child('name') : node;
  if (last?.type !== 'identifier' && last?.type !== 'generic_name') return undefined;
  const alias = node.child('alias')?.text;
  const owner =
    alias === undefined
      ? isQualified && qualifierOf(reader, node.child('qualifier'))
      : (reader.place.aliases.get(alias) ?? namespaceAt(''));
  const at = bareOf(last);
  const name = nameOf(at);
  const args = typeArgumentsOf(reader, last);
  const count = args?.length ?? 0;
  const term = owner
    ? member(owner, genericKey(name + suffix, count))
    : reader.typeNamed(name + suffix, count);
  return { term, at, name, args };
}

function readTypeName(reader: Reader, node: SyntaxNode): Draft {
  const name = node.text === 'dynamic' ? undefined : typeName(reader, node);
  if (!name) return UNKNOWN;
  return instance(reader.facts.use(UseKind.Mention, name.term, name.at, name.name), name.args);
}

/** Undefined for `var`. */
export const writtenType = (reader: Reader, node: SyntaxNode | undefined): Draft | undefined =>
  !node || /^(?:ref |readonly |scoped )*var\??$/.test(node.end - node.start < 24 ? node.text : '')
    ? undefined
    : reader.type(node);

/** The names of its elements follow the type's own, each after a space. */
export const tupleOf = (types: Draft[], names: readonly string[]): Draft =>
  builtin(names.some(Boolean) ? [TUPLE, ...names].join(' ') : TUPLE, types);

export const typeHandlers: Handlers = {
  identifier: readTypeName,
  generic_name: readTypeName,
  qualified_name: readTypeName,
  alias_qualified_name: readTypeName,
  predefined_type: (_, node) => keywordType(node.text),
  nullable_type: (reader, node) => optional(reader.type(node.first)),
  ref_type: (reader, node) => reader.type(node.first),
  scoped_type: (reader, node) => reader.type(node.first),
  array_type(reader, node) {
    const rank = node.child('rank');
    reader.read(rank);
    const hasDimensions = (rank?.children.length ?? 0) > 1 || /^\[\s*,/.test(rank?.text ?? '');
    return builtin(hasDimensions ? MATRIX : ARRAY, [reader.type(node.child('type'))]);
  },
  tuple_type: (reader, { children }) =>
    tupleOf(
      children.map((it) => reader.type(it.child('type'))),
      children.map((it) => nameOf(it.child('name'))),
    ),
};
