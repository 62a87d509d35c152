/** Lists of parameters. A call chooses by the first, and each later one is that of a function which it returns. */
import { builtin, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { FUNCTION } from '../../server/src/model/nominal';
import { nameOf } from '../common/sought/reader';
import { readExpression } from './lambdas';
import { readAnnotations } from './modifiers';
import type { Reader } from './reader';

export const isContextual = (list: SyntaxNode): boolean => list.has('implicit') || list.has('using');

type Declare = (node: SyntaxNode, at: SyntaxNode, traits: number) => DraftDeclaration | undefined;

/** `declare` may make a field of a parameter. Any other is a local. */
export function readParameterList(reader: Reader, list: SyntaxNode, declare?: Declare): DraftDeclaration[] {
  return list.children.flatMap((node) => {
    const [at, written, value] = [node.child('name'), node.child('type'), node.child('default_value')];
    if (!at || !node.type.endsWith('parameter')) return (reader.type(node), []);
    const traits =
      (value ? Trait.Optional : 0) | (written?.type === 'repeated_parameter_type' ? Trait.Rest : 0);
    const type = reader.type(written);
    const values = value && [readExpression(reader, value, type)];
    const parameter = declare?.(node, at, traits) ?? reader.declareLocal(nameOf(at), 'parameter', traits);
    readAnnotations(reader, node);
    return Object.assign(parameter, { type, values });
  });
}

/** Gives the lists that calls write out. */
export function readParameterLists(
  reader: Reader,
  lists: readonly SyntaxNode[],
  declare?: Declare,
): DraftDeclaration[][] {
  return lists.flatMap((list, at) => {
    const parameters = readParameterList(reader, list, at === 0 ? declare : undefined);
    return isContextual(list) ? [] : [parameters];
  });
}

export function curried(result: Draft, lists: readonly DraftDeclaration[][]): Draft {
  return lists.reduceRight(
    (inner, list) => builtin(FUNCTION, [inner, ...list.flatMap(({ type }) => type ?? [])]),
    result,
  );
}

export const signatureOf = (lists: readonly SyntaxNode[]): string =>
  lists.map((list) => `(${list.children.map((it) => it.child('type')?.text).join()})`).join('');
