/** Names that are read or written, `this` and `super`. */
import { declared, NOTHING, UNKNOWN, type Draft } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { UseKind } from '../../server/src/model/facts';
import { nameOf, type Naming } from '../common/sought/reader';
import { packageAt } from '../jvm/packages';
import type { Handlers, Reader } from './reader';

export const isName = ({ type }: SyntaxNode): boolean =>
  type === 'identifier' || type === 'operator_identifier';

export const stepsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.type.startsWith('stable_') ? node.children.flatMap(stepsOf) : [node];

function selfOf({ templates }: Reader, name?: string): Draft {
  return (
    templates.findLast(({ declaration }) => (name ?? declaration.name) === declaration.name)?.self ?? UNKNOWN
  );
}

/** In a trait, `super` is whatever comes next in the class that mixes it in. */
function superOf({ templates }: Reader): Draft {
  const type = templates.at(-1)?.declaration;
  if (type?.kind !== 'interface') return type ? { op: 'super', of: declared(type) } : UNKNOWN;
  return type.bases?.length === 1 ? (type.bases[0] ?? UNKNOWN) : { op: 'all', args: type.bases ?? [] };
}

/** The value or the package at a dotted path. Each step counts as a mention. */
export function readPath(reader: Reader, steps: readonly SyntaxNode[]): Draft {
  let value: Draft | undefined;
  for (const [position, at] of steps.entries()) {
    const name = nameOf(at);
    if (name === 'this') value = selfOf(reader, steps[position - 1]?.text);
    else if (name === '_root_') value = packageAt([]);
    else if (steps[position + 1]?.text !== 'this') {
      const term = value ? reader.selected(value, name) : reader.named(name);
      value = reader.use({ term, at, name }, UseKind.Mention);
    }
  }
  return value ?? UNKNOWN;
}

export function receiverOf(reader: Reader, node: SyntaxNode | undefined): Draft {
  return (node && readName(reader, node, UseKind.Mention)) ?? reader.read(node);
}

/** Reads what is before the last name. Undefined for an expression that does not end in one. */
export function namingOf(reader: Reader, node: SyntaxNode, isCalled: boolean): Naming | undefined {
  if (isName(node)) {
    const name = nameOf(node);
    const receiver = reader.local(name) ? undefined : reader.siblings.get(name);
    if (receiver) return { term: reader.selected(receiver, name), at: node, name };
    return { term: isCalled ? reader.bare(name) : reader.named(name), at: node, name };
  }
  const [owner, at] = node.children;
  if (!at || (node.type !== 'field_expression' && node.type !== 'postfix_expression')) return undefined;
  return { term: reader.selected(receiverOf(reader, owner), nameOf(at)), at, name: nameOf(at) };
}

function readWord(reader: Reader, node: SyntaxNode): Draft | undefined {
  const at = node.type === 'field_expression' ? node.children[1] : isName(node) ? node : undefined;
  switch (at?.text) {
    case 'this':
      return selfOf(reader, at === node ? undefined : node.first?.text);
    case 'super':
      return at === node ? superOf(reader) : UNKNOWN;
    case '_root_':
      return packageAt([]);
    case '???':
      return NOTHING;
    default:
      return undefined;
  }
}

export function readName(
  reader: Reader,
  node: SyntaxNode,
  kind: UseKind,
  typeArguments: Draft[] = [],
): Draft | undefined {
  if (node.type === 'postfix_expression' && /^[_*]$/.test(node.children[1]?.text ?? ''))
    return reader.read(node.first);
  const word = readWord(reader, node);
  const naming = word ? undefined : namingOf(reader, node, false);
  if (!naming) return word;
  const value = reader.use(naming, kind, typeArguments);
  const { term, name } = naming;
  const isSlot = /^_\d$/.test(name) && term.op === 'member';
  return isSlot ? { op: 'index', of: term.of, at: Number(name[1]) - 1 } : value;
}

const read = (reader: Reader, node: SyntaxNode): Draft | undefined => readName(reader, node, UseKind.Read);

export const nameHandlers: Handlers = {
  identifier: read,
  operator_identifier: read,
  field_expression: read,
  postfix_expression: read,
  stable_identifier: (reader, node) => readPath(reader, stepsOf(node)),
};
