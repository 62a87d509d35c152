/** An ordinary call: its target, its arguments and its block. */
import {
  declared,
  member,
  perhaps,
  resultOf,
  UNKNOWN,
  type Argument,
  type Draft,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { ANY_COUNT, Trait, UseKind } from '../../server/src/model/facts';
import { elementGivenBy, placeInBlock, readBlock } from './blocks';
import { isConstant, literalOf, setOf } from './nodes';
import { BLOCK } from './parameters';
import type { Call, Place, Reader } from './reader';

const SPREADS = setOf('splat_argument hash_splat_argument forward_argument');

/** Keywords count as one argument, since a method may take them as a hash. */
function countOf(args: readonly SyntaxNode[]): number {
  if (args.some(({ type }) => SPREADS.has(type))) return ANY_COUNT;
  const positional = args.filter(({ type }) => type !== 'pair' && type !== 'block_argument');
  return positional.length + Number(args.some(({ type }) => type === 'pair'));
}

/** `&:name` calls that method of whatever the block is given. */
function readBlockArgument(reader: Reader, call: Call, node: SyntaxNode | undefined): Draft {
  const name = literalOf(node);
  if (!name) return reader.read(node);
  const given = elementGivenBy(call);
  reader.facts.use(
    UseKind.Call,
    member(given ? perhaps(given) : UNKNOWN, name.text),
    name,
    name.text,
    ANY_COUNT,
  );
  return UNKNOWN;
}

function readArguments(reader: Reader, call: Call, passed: Argument[]): void {
  const { facts, place } = reader;
  let positionsKnown = true;
  for (const [position, node] of call.args.entries()) {
    if (node.type === 'block_argument') {
      passed.push({ value: readBlockArgument(reader, call, node.first), position, keyword: BLOCK });
      continue;
    }
    const value = reader.read(node);
    const keyword = node.type === 'pair' ? literalOf(node.first)?.text : undefined;
    positionsKnown &&= !SPREADS.has(node.type);
    // A class is no function, so there is no flow to follow.
    const isPassed = keyword ?? (positionsKnown && node.type !== 'pair');
    if (isPassed && !isConstant(node.child('value') ?? node)) passed.push({ value, position, keyword });
    // A class that hands itself to something while it is loaded can be used without being named.
    if (place.inBody && (node.child('value') ?? node).type === 'self') facts.owner.traits |= Trait.Handed;
  }
}

/** `inside` says what changes in the block, where that is known. */
export function invoke(
  reader: Reader,
  call: Call,
  inside?: Partial<Place>,
  callee = member(call.receiver, call.name),
): Draft {
  const { name, at, args, block } = call;
  const count = countOf(args);
  const passed: Argument[] = [];
  reader.facts.use(UseKind.Call, callee, at, name, count, passed);
  readArguments(reader, call, passed);
  if (block) readBlock(reader, block, inside ?? placeInBlock(reader, call, callee), elementGivenBy(call));
  return resultOf(callee, count);
}

/** A call without a receiver of what an example group defines. */
export function invokeInGroup(reader: Reader, call: Call): Draft | undefined {
  for (let group = reader.place.group; group; group = group.outer) {
    const value = group.values.get(call.name);
    if (value && call.args.length === 0 && !call.block) return declared(value);
    const helpers = group.helpers.get(call.name);
    if (helpers) return invoke(reader, call, undefined, { op: 'either', args: helpers });
  }
  return undefined;
}
