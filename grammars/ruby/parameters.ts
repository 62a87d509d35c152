/** The parameters of methods, blocks and lambdas. */
import {
  declared,
  perhaps,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import type { Reader } from './reader';

/** The keyword under which a block is passed, and the name of the parameter that takes it. */
export const BLOCK = '&';

/** Keywords may come as one hash, so none counts as required. */
const KEYWORD = Trait.KeywordOnly | Trait.Optional;
const TRAITS = new Map([
  ['optional_parameter', Trait.Optional],
  ['splat_parameter', Trait.Rest],
  ['forward_parameter', Trait.Rest],
  ['keyword_parameter', KEYWORD],
  ['hash_splat_parameter', Trait.KeywordOnly | Trait.Rest],
  ['hash_splat_nil', KEYWORD],
  ['block_parameter', KEYWORD],
]);

function declareParameter(reader: Reader, node: SyntaxNode): DraftDeclaration {
  const { facts } = reader;
  const name = node.type === 'identifier' ? node.text : (node.child('name')?.text ?? '');
  const parameter = facts.declare(
    node.type === 'block_parameter' ? BLOCK : name,
    'parameter',
    TRAITS.get(node.type),
  );
  const fallback = node.child('value');
  parameter.values = fallback ? [perhaps(reader.read(fallback))] : [UNKNOWN];
  if (name) facts.bind(name, parameter);
  if (node.type === 'destructured_parameter')
    for (const inner of node.children) declareParameter(reader, inner);
  return parameter;
}

export function readParameters(reader: Reader, method: DraftDeclaration, list: SyntaxNode | undefined): void {
  const written = list?.children ?? [];
  method.parameters = written.map((node) => declareParameter(reader, node).index);
  // Only a method that gets hold of its block can run it with another `self`.
  if (written.some(({ type }) => type === 'block_parameter' || type === 'forward_parameter'))
    method.traits |= Trait.Guard;
}

/** `given` is what a lone parameter probably gets. */
export function readBlockParameters(reader: Reader, list: SyntaxNode | undefined, given?: Draft): void {
  const [first] = list?.children.map((node) => declareParameter(reader, node)) ?? [];
  if (first && given && list?.first?.type === 'identifier') first.values = [perhaps(given)];
}

/** The block that the method is given. */
export function blockOf({ facts }: Reader, method: DraftDeclaration): Draft {
  const known = method.parameters?.map((index) => facts.declarations[index]).find((it) => it?.name === BLOCK);
  if (known) return declared(known);
  const block = facts.declare(BLOCK, 'parameter', KEYWORD, method);
  method.parameters?.push(block.index);
  return declared(block);
}
