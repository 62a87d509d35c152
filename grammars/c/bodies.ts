/** What all kinds of functions have: parameters, a body and results. */
import {
  declared,
  mayHoldFunction,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import type { Handlers, Reader } from './reader';
import { isPlain } from './terms';
import { readDeclarator, readDeclared, signatureOf } from './types';

function readParameter(reader: Reader, node: SyntaxNode): DraftDeclaration {
  const { facts, place } = reader;
  const written = readDeclared(reader, node, true);
  const name = written.name?.text ?? (node.type === 'identifier' ? node.text : '');
  const fallback = node.child('default_value');
  const isRest = node.type.startsWith('variadic');
  const parameter = facts.declare(name, 'parameter', isRest ? Trait.Rest : fallback ? Trait.Optional : 0);
  // `T&&` takes anything, and better than most overloads do.
  const forwards = place.typeParameters && written.shape === '&&';
  parameter.type = isRest || forwards ? UNKNOWN : written.type;
  if (!reader.dialect.isC) parameter.signature = signatureOf(node, written);
  if (fallback) parameter.values = [reader.read(fallback, written.type)];
  if (name) facts.bind(name, parameter);
  return parameter;
}

/** Declares the parameters in the current scope. */
export function readParameters(
  reader: Reader,
  owner: DraftDeclaration,
  list: SyntaxNode | undefined,
): string {
  const nodes = list?.children.filter((it) => it.type !== 'ERROR' && it.text !== 'void') ?? [];
  const parameters = nodes.map((node) => readParameter(reader, node));
  if (list?.has('...')) parameters.push(reader.facts.declare('', 'parameter', Trait.Rest));
  owner.parameters = parameters.map(({ index }) => index);
  return parameters.map(({ signature }) => signature ?? '...').join();
}

/** The types that an old-style definition gives its parameters after their list. */
export function readOldStyleTypes(reader: Reader, node: SyntaxNode): void {
  for (const declaration of node.children.filter(({ type }) => type === 'declaration')) {
    const base = reader.type(declaration.child('type'));
    for (const declarator of declaration.children.filter(({ field }) => field === 'declarator')) {
      const { name, type } = readDeclarator(reader, declarator, base, true);
      const parameter = reader.facts.declarationOf(name && reader.name(name.text));
      if (parameter) parameter.type = type;
    }
  }
}

/** Reads a body in a scope of its own, in which `prepare` runs first. */
export function readBody(
  reader: Reader,
  declaration: DraftDeclaration,
  body: SyntaxNode | undefined,
  prepare: () => void,
): void {
  const { facts } = reader;
  facts.within(declaration, new Scope('function', facts.scope), () => {
    prepare();
    reader.at({ container: undefined, function: declaration, traits: 0, typeParameters: undefined }, () =>
      reader.read(body),
    );
  });
  if (body && declaration.returns) facts.hidden.push(body);
}

function readLambda(reader: Reader, node: SyntaxNode): Draft {
  const { facts } = reader;
  const declaration = facts.declare('', 'function');
  const declarator = node.child('declarator');
  readBody(reader, declaration, node.child('body'), () => {
    for (const capture of node.child('captures')?.children ?? []) {
      const value = reader.read(capture.child('right') ?? capture);
      const name = capture.child('left')?.text;
      if (!name) continue;
      const variable = facts.declare(name, 'variable');
      variable.values = [value];
      facts.bind(name, variable);
    }
    reader.read(node.child('template_parameters'));
    readParameters(reader, declaration, declarator?.child('parameters'));
    declaration.returns = reader.optionalType(declarator?.childOfType('trailing_return_type')?.first);
  });
  return declared(declaration);
}

function readBlock(reader: Reader, node: SyntaxNode): undefined {
  reader.facts.inBlock(() => reader.readList(node));
}

const BLOCKS = ['compound_statement', 'for_statement', 'if_statement', 'while_statement', 'switch_statement'];

export const bodyHandlers: Handlers = {
  ...Object.fromEntries(BLOCKS.map((type) => [type, readBlock])),
  lambda_expression: readLambda,
  catch_clause(reader, node) {
    reader.facts.inBlock(() => {
      for (const parameter of node.child('parameters')?.children ?? []) readParameter(reader, parameter);
      reader.read(node.child('body'));
    });
    return undefined;
  },
  return_statement(reader, { first }) {
    const owner = reader.place.function;
    const result = reader.read(first, owner?.returns);
    const matters = !owner?.returns || (mayHoldFunction(result) && !isPlain(owner.returns));
    if (owner && first && matters) (owner.results ??= []).push(result);
    return undefined;
  },
};
