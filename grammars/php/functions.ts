/** Functions, closures and their parameters. */
import {
  declared,
  perhaps,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { readAttributes } from './attributes';
import { noteTemplates, typeIn, variableIn } from './doc-types';
import type { Tag } from './docblocks';
import type { Handlers, Reader } from './reader';
import { listOf, refined } from './types';
import { assignVariable, variableNamed } from './variables';

/** Is told of each parameter that also declares a property. */
type Promote = (node: SyntaxNode, name: SyntaxNode, parameter: DraftDeclaration) => void;

function readParameter(reader: Reader, node: SyntaxNode, tags: readonly Tag[], promote?: Promote): number {
  const { facts } = reader;
  const written = node.child('name');
  const name = (written?.type === 'by_ref' ? written.first : written) ?? node;
  const [fallback, typeNode] = [node.child('default_value'), node.child('type')];
  const isRest = node.type === 'variadic_parameter';
  const parameter = facts.declare(
    name.text,
    'parameter',
    (isRest ? Trait.Rest : 0) | (fallback ? Trait.Optional : 0),
  );
  const tag = tags.findLast((it) => it.name === 'param' && variableIn(it) === parameter.name);
  const type = refined(reader.optionalType(typeNode), typeIn(reader, tag));
  parameter.type = isRest ? listOf(type ?? UNKNOWN) : type;
  if (fallback) parameter.values = [perhaps(reader.read(fallback))];
  if (tag?.text.startsWith('class-string')) reader.stringParameters.set(parameter, 'class');
  else if (/^\??string$/.test(typeNode?.text ?? '')) reader.stringParameters.set(parameter, 'text');
  facts.bind(parameter.name, parameter);
  if (node.type === 'property_promotion_parameter') promote?.(node, name, parameter);
  else readAttributes(reader, node, undefined);
  return parameter.index;
}

function readBody(reader: Reader, body: SyntaxNode, declaration: DraftDeclaration): void {
  const { facts, frame: outer } = reader;
  const fieldsBefore = facts.fields.length;
  reader.frame = declaration;
  const value = reader.read(body);
  if (body.type !== 'compound_statement') declaration.results = [perhaps(value)];
  reader.frame = outer;
  const infersResult = !declaration.returns && declaration.results !== undefined;
  if (!infersResult && facts.fields.length === fieldsBefore) facts.hidden.push(body);
}

/** An arrow function sees the variables around it, a closure those that it lists, and any other function none. */
function scopeFor(reader: Reader, node: SyntaxNode): Scope {
  const { facts } = reader;
  const scope = new Scope('function', node.type === 'arrow_function' ? facts.scope : undefined);
  for (const used of node.childOfType('anonymous_function_use_clause')?.children ?? []) {
    const name = (used.type === 'by_ref' ? used.first : used)?.text ?? '';
    variableNamed(reader, name);
    scope.bindings.set(name, facts.scope.lookUp(name) ?? []);
    const narrowed = facts.narrowed(used, UNKNOWN);
    if (narrowed !== UNKNOWN) assignVariable(reader, name, narrowed);
  }
  return scope;
}

export function readFunction(
  reader: Reader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  tags: readonly Tag[] = [],
  promote?: Promote,
): Draft {
  const { facts } = reader;
  const body = node.child('body');
  if (!body) declaration.traits |= Trait.Bodyless;
  noteTemplates(reader, tags);
  facts.within(declaration, scopeFor(reader, node), () => {
    const written = node.child('parameters')?.children ?? [];
    declaration.parameters = written.map((it) => readParameter(reader, it, tags, promote));
    // A call may pass more arguments than there are parameters.
    if (declaration.traits & Trait.Symbol && written.at(-1)?.type !== 'variadic_parameter')
      declaration.parameters.push(facts.declare('', 'parameter', Trait.Rest).index);
    const documented = typeIn(
      reader,
      tags.findLast(({ name }) => name === 'return'),
    );
    declaration.returns = refined(reader.optionalType(node.child('return_type')), documented);
    if (body) readBody(reader, body, declaration);
  });
  return declared(declaration);
}

function readClosure(reader: Reader, node: SyntaxNode): Draft {
  readAttributes(reader, node, undefined);
  return readFunction(reader, node, reader.facts.declare('', 'function'), reader.docs.tagsOf(node));
}

export const functionHandlers: Handlers = {
  anonymous_function: readClosure,
  arrow_function: readClosure,
  return_statement(reader, { first }) {
    const [{ frame }, value] = [reader, reader.read(first)];
    // An override may return something else where no type is written.
    if (first && frame) (frame.results ??= []).push(perhaps(value));
    return undefined;
  },
  yield_expression(reader, { children }) {
    if (reader.frame) reader.frame.traits |= Trait.Generator;
    reader.readAll(children);
    return undefined;
  },
};
