/** Patterns: the variables that they bind, and the extractors that they call. */
import { instance, member, UNKNOWN, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Asked } from '../../server/src/model/implicit';
import { given, operate } from '../common/sought/calls';
import { asked, nameOf } from '../common/sought/reader';
import { readPath, stepsOf } from './names';
import type { Reader } from './reader';
import { classNamed } from './types';

/** The key under which a case class lists the field that its pattern has at `position`. */
export const partKey = (position: number): string => `<part ${position}>`;

type Declare = (at: SyntaxNode) => DraftDeclaration;

function readExtractor(reader: Reader, node: SyntaxNode, value: Draft, declare: Declare): Draft {
  const name = node.child('type') ?? node.child('operator');
  const parts = node.children.filter((it) => it !== name);
  if (!name) return value;
  const extractor = readPath(reader, stepsOf(name));
  for (const method of ['unapply', 'unapplySeq'])
    operate(reader, extractor, method, stepsOf(name).at(-1) ?? name, [given(UNKNOWN)]);
  const type = instance(classNamed(reader, name, undefined) ?? UNKNOWN);
  for (const [at, part] of parts.entries()) {
    const isOption = name.text === 'Some';
    const isList = name.text === '::';
    const field =
      isOption || isList
        ? at === 0
          ? reader.valueGiven(reader.selected(value, isList ? 'head' : 'get'))
          : value
        : member(type, partKey(at));
    readPattern(reader, part, part.type === 'named_pattern' ? UNKNOWN : field, declare);
  }
  return UNKNOWN;
}

/** Gives the type that a value has if it matches. */
export function readPattern(
  reader: Reader,
  node: SyntaxNode | undefined,
  value: Draft,
  declare: Declare = (at) => reader.declareLocal(nameOf(at), 'variable'),
): Draft {
  const [first, second] = node?.children ?? [];
  switch (node?.type) {
    case undefined:
    case 'wildcard':
      return value;
    case 'identifier':
      if (!/^[\p{Ll}_]/u.test(node.text)) return reader.read(node);
      declare(node).values = [value];
      return value;
    case 'typed_pattern':
      return readPattern(reader, first, asked(Asked.Narrowed, value, 0, [reader.type(second)]), declare);
    case 'capture_pattern': {
      const matched = readPattern(reader, second, value, declare);
      const type =
        second?.type === 'case_class_pattern' && second.first && classNamed(reader, second.first, undefined);
      if (first) declare(first).values = [type ? { op: 'either', args: [instance(type), UNKNOWN] } : matched];
      return matched;
    }
    case 'case_class_pattern':
    case 'infix_pattern':
      return readExtractor(reader, node, value, declare);
    case 'tuple_pattern':
      if (!second) return readPattern(reader, first, value, declare);
      for (const [at, part] of node.children.entries())
        readPattern(reader, part, { op: 'index', of: value, at }, declare);
      return value;
    case 'named_pattern':
      return readPattern(reader, node.children.at(-1), UNKNOWN, declare);
    case 'alternative_pattern':
    case 'repeat_pattern':
    case 'named_tuple_pattern':
      for (const part of node.children) readPattern(reader, part, UNKNOWN, declare);
      return UNKNOWN;
    case 'given_pattern':
      return reader.type(first);
    default:
      return reader.read(node);
  }
}
