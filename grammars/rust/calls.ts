/** Calls of functions, methods and tuple constructors. */
import {
  builtin,
  chosen,
  member,
  resultOf,
  UNKNOWN,
  type Argument,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, UseKind } from '../../server/src/model/facts';
import type { Named } from '../common/named';
import { allOf, lastName, nameOf, sliceOf } from './nodes';
import { isPath, pathOf } from './paths';
import type { Handlers, Reader } from './reader';
import { readTypeArguments } from './types';

const STANDARD_VARIANTS = new Map<string, (value: Draft) => Draft>([
  ['Some', (value) => builtin('Option', [value])],
  ['Ok', (value) => builtin('Result', [value, UNKNOWN])],
  ['Err', (value) => builtin('Result', [UNKNOWN, value])],
]);
/** Which type's function these are depends on the type that is expected. */
const MAKING = /(?:^|::)(Default::default|From::from|FromIterator::from_iter)$/;
const STORING = /^(?:push(?:_back|_front)?|insert)$/;
const COLLECTION = /^((?:\w+::)*(?:Result|Option)<)?(?:Vec|VecDeque|HashSet|BTreeSet|BinaryHeap)<_>/;

function calleeOf(reader: Reader, node: SyntaxNode, list: SyntaxNode, expected?: Draft): Named {
  const field = node.type === 'field_expression' ? node.child('field') : undefined;
  if (field) {
    const [owner, name] = [reader.read(node.child('value')), nameOf(field)];
    return { term: name.startsWith('$') ? UNKNOWN : member(owner, name), at: field, name };
  }
  if (!isPath(node)) return { term: reader.read(node), at: list, name: '' };
  const local = reader.names.local(node.text);
  if (local) return { term: local, at: node, name: node.text };
  const callee = pathOf(reader, node);
  if (!expected || !MAKING.test(node.text)) return callee;
  const type: Draft = { op: 'cast', of: expected, args: [builtin(lastName(node.child('path')))] };
  return { ...callee, term: member({ op: 'classOf', of: type }, callee.name) };
}

/** The element type that `collect` puts where a `_` is written. */
export function collectedHole(type: SyntaxNode | undefined, call: Draft): Draft {
  const chosenCallee = call.op === 'call' ? call.of : call;
  const callee = chosenCallee.op === 'chosen' ? chosenCallee.of : chosenCallee;
  const written = COLLECTION.exec(type?.text ?? '');
  if (callee.op !== 'member' || callee.name !== 'collect' || !written) return UNKNOWN;
  const element: Draft = { op: 'element', of: callee.of };
  return written[1] ? { op: 'entered', of: element } : element;
}

/** A collection that starts empty takes its type from the first thing that is put in it. */
function noteStored({ facts, unfilled }: Reader, collection: Draft, values: Draft[]): void {
  const local = facts.declarationOf(collection);
  const type = local && unfilled.get(local);
  if (!local || !type || values.length !== (type.endsWith('Map') ? 2 : 1)) return;
  unfilled.delete(local);
  local.values = [allOf([...(local.values ?? []), builtin(type, values)])];
}

/** Inside `impl Debug`, `x.fmt(f)` is `Debug::fmt(x, f)`, whichever other `fmt` the type has. */
function formatterCall({ setting }: Reader, term: Draft, written: SyntaxNode): Draft | undefined {
  const { trait, frame } = setting;
  const isMethod = term.op === 'member' && term.name === 'fmt' && written.type === 'field_expression';
  if (!isMethod || !trait || frame?.name !== 'fmt') return undefined;
  return member({ op: 'classOf', of: { op: 'cast', of: term.of, args: [trait] } }, term.name);
}

function readCall(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const [written, list] = [node.child('function'), node.child('arguments')];
  if (!written || !list) return UNKNOWN;
  const nodes = list.children.filter(({ type }) => type !== 'attribute_item');
  const variant = written.type === 'identifier' ? STANDARD_VARIANTS.get(written.text) : undefined;
  if (variant && nodes.length === 1) return variant(reader.read(nodes[0]));

  const typeList = written.child('type_arguments');
  const values: Draft[] = [];
  const { term, at, name } = calleeOf(
    reader,
    (typeList && written.child('function')) ?? written,
    list,
    expected,
  );
  const holes = [collectedHole(typeList?.first, term)];
  const typeArguments = typeList && reader.inSetting({ holes }, () => readTypeArguments(reader, typeList));
  const count = nodes.length;
  const callee =
    (count === 1 ? formatterCall(reader, term, written) : undefined) ??
    (term === UNKNOWN ? term : chosen(term, values));
  const passed: Argument[] = [];
  if (!name.startsWith('$'))
    reader.facts.use(
      UseKind.Call,
      callee,
      at,
      name,
      written.type === 'scoped_identifier' ? ANY_COUNT : count,
      passed,
    );
  for (const [position, argument] of nodes.entries()) {
    const value = reader.read(argument, { op: 'expected', of: resultOf(term, count), at: position });
    values.push(value);
    if (argument.type !== 'closure_expression') passed.push({ value, position });
  }
  if (term.op === 'member' && STORING.test(name)) noteStored(reader, term.of, values);
  if (term.op === 'member' && /^get(?:_mut)?$/.test(name) && nodes[0]?.type === 'range_expression')
    return builtin('Option', [sliceOf(term.of)]);
  return { op: 'call', of: callee, at: count, args: typeArguments };
}

export const callHandlers: Handlers = {
  call_expression: readCall,
  generic_function(reader, node) {
    const args = readTypeArguments(reader, node.child('type_arguments'));
    return node.child('function')?.text === 'None'
      ? builtin('Option', args)
      : reader.read(node.child('function'));
  },
};
