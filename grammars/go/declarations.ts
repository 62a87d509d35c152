/** The order in which declarations are bound and read. */
import type { DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { declareFunction, readFunction, readMethod } from './functions';
import type { Handler, Handlers, Reader } from './reader';
import { declareType, readTypeSpec } from './structs';
import { declareVariables, readVariables } from './variables';

/** Reads the rest of something that has been declared. */
type Rest = () => void;

/** Each line of a declaration, with the text that is its own: all of it when it is not a group. */
function specsOf(node: SyntaxNode): [spec: SyntaxNode, whole: SyntaxNode][] {
  const specs = (node.childOfType('var_spec_list') ?? node).children;
  return specs.map((spec) => [spec, specs.length === 1 ? node : spec]);
}

function declareTypes(reader: Reader, node: SyntaxNode): Rest[] {
  return specsOf(node).map(([spec, whole]) => {
    const declaration = declareType(reader, spec, whole);
    return () => {
      if (declaration) readTypeSpec(reader, spec, declaration);
    };
  });
}

/** A local's scope starts after its own line. */
function declareValues(reader: Reader, node: SyntaxNode): Rest[] {
  let above: DraftDeclaration[] = [];
  return specsOf(node).map(([spec, whole]) => {
    const [variables, previous] = [declareVariables(reader, spec, whole), above];
    above = variables;
    if (reader.atTopLevel) for (const variable of variables) reader.define(variable);
    return () => {
      readVariables(reader, spec, variables, previous);
      if (!reader.atTopLevel) for (const variable of variables) reader.define(variable);
    };
  });
}

function declareOther(reader: Reader, node: SyntaxNode): Rest {
  const declaration = node.type === 'function_declaration' ? declareFunction(reader, node) : undefined;
  return () => {
    if (declaration) readFunction(reader, node, declaration);
    else if (node.type === 'method_declaration') readMethod(reader, node);
    else reader.facts.inBlock(() => reader.read(node));
  };
}

/** What a syntax error encloses may still be whole declarations. */
const topLevelOf = (node: SyntaxNode): SyntaxNode[] =>
  node.children.flatMap((child) => (child.type === 'ERROR' ? topLevelOf(child) : child));

/** Binds every name of the file, then reads the types, whose fields and constraints the rest may need. */
export function readDeclarations(reader: Reader): void {
  const [types, others]: [Rest[], Rest[][]] = [[], []];
  for (const node of topLevelOf(reader.facts.tree.root)) {
    if (node.type === 'type_declaration') types.push(...declareTypes(reader, node));
    else if (node.type === 'var_declaration' || node.type === 'const_declaration')
      others.push(declareValues(reader, node));
    else others.push([declareOther(reader, node)]);
  }
  for (const read of [...types, ...others.flat()]) read();
}

const local =
  (declare: (reader: Reader, node: SyntaxNode) => Rest[]): Handler =>
  (reader, node) => {
    for (const read of declare(reader, node)) read();
    return undefined;
  };

export const declarationHandlers: Handlers = {
  type_declaration: local(declareTypes),
  var_declaration: local(declareValues),
  const_declaration: local(declareValues),
  package_clause: () => undefined,
  import_declaration: () => undefined,
};
