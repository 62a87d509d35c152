import type { Draft, DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { fieldKey } from '../jvm/packages';
import { readAnnotations } from './annotations';
import { noteFunctionType } from './function-types';
import type { Reader } from './reader';
import { arrayOf, withDimensions } from './types';

interface Parameter {
  node: SyntaxNode;
  name: SyntaxNode | undefined;
  typeNode: SyntaxNode | undefined;
  isRest: boolean;
}

export function parametersIn(list: SyntaxNode | undefined): Parameter[] {
  const nodes = list?.type === 'identifier' ? [list] : (list?.children ?? []);
  return nodes.flatMap((node): Parameter[] => {
    if (node.type === 'identifier') return [{ node, name: node, typeNode: undefined, isRest: false }];
    if (node.type === 'formal_parameter') {
      const typeNode = node.child('type');
      return [
        {
          node,
          name: node.child('name'),
          typeNode: typeNode?.text === 'var' ? undefined : typeNode,
          isRest: false,
        },
      ];
    }
    if (node.type !== 'spread_parameter') return [];
    const typeNode = node.children.find(({ type }) => type !== 'modifiers' && type !== 'variable_declarator');
    return [{ node, name: node.childOfType('variable_declarator')?.child('name'), typeNode, isRest: true }];
  });
}

/** Without packages and type arguments, which tell no two methods apart. */
export function signatureOf(parameters: readonly Parameter[]): string {
  const erased = ({ node, typeNode, isRest }: Parameter): string =>
    (typeNode?.text ?? 'Object').replace(/<[^]*>/, '').replaceAll(/@[\w.]+|\w+\.|\s/g, '') +
    (isRest ? '[]' : (node.child('dimensions')?.text ?? ''));
  return parameters.map(erased).join();
}

export function typeOfParameter(reader: Reader, { node, typeNode, isRest }: Parameter): Draft | undefined {
  const type = reader.optionalType(typeNode);
  return type && (isRest ? arrayOf(type) : withDimensions(type, node.child('dimensions')));
}

/** An annotation by which a container calls the parameter's method. */
const OBSERVES = /@(?:[\w.]+\.)?(?:Observes|ObservesAsync|Disposes)\b/;

/** Declares them in the current scope. `inferred` gives the type of one that has none written. */
export function readParameters(
  reader: Reader,
  owner: DraftDeclaration,
  parameters: readonly Parameter[],
  inferred?: (position: number) => Draft | undefined,
): void {
  owner.parameters = parameters.map((it, position) => {
    const name = it.name?.text ?? '_';
    const fallback = it.node.child('value');
    const traits = (it.isRest ? Trait.Rest : 0) | (fallback ? Trait.Optional : 0);
    const parameter = reader.facts.declare(name, 'parameter', traits);
    const modifiers = it.node.childOfType('modifiers');
    if (modifiers) readAnnotations(reader, it.node, OBSERVES.test(modifiers.text) ? owner : undefined);
    parameter.type = typeOfParameter(reader, it) ?? inferred?.(position);
    reader.read(fallback, parameter.type);
    noteFunctionType(reader, reader.define(fieldKey(name), parameter), it.typeNode);
    return parameter.index;
  });
}
