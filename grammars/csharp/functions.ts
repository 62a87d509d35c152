/** Signatures and bodies: of methods, local functions and lambdas. */
import { builtin, declared, Scope, type Draft, type DraftDeclaration } from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey } from '../../server/src/model/facts';
import { readAttributes } from './attributes';
import { modifiersOf } from './modifiers';
import { convert } from './operators';
import { nameOf, type Handlers, type Reader } from './reader';

const MODES = ['out', 'ref', 'in'];

/** Binds them in the current scope. Their constraints may name each other, so those are read afterwards. */
export function readTypeParameters(reader: Reader, node: SyntaxNode, owner: DraftDeclaration): void {
  const { facts } = reader;
  const parameters = node.childOfType('type_parameter_list')?.children.map((written) => {
    const parameter = facts.declare(nameOf(written.child('name')), 'typeParameter', 0, owner);
    parameter.signature = written.tokens?.[0];
    readAttributes(reader, written);
    facts.bind(typeKey(parameter.name), parameter);
    return parameter;
  });
  if (!parameters) return;
  owner.typeParameters = parameters.map(declared);
  for (const { type, children } of node.children) {
    if (type !== 'type_parameter_constraints_clause') continue;
    const [name, ...constraints] = children;
    const parameter = parameters.find((it) => it.name === nameOf(name));
    const bases = constraints.flatMap((it) => {
      if (it.text === 'struct' || it.text === 'unmanaged') return builtin('ValueType');
      if (it.text.startsWith('class') && !it.child('type')) return builtin('ReferenceType');
      return it.text === 'notnull' || it.text === 'default'
        ? []
        : (reader.optionalType(it.child('type')) ?? []);
    });
    if (parameter && bases.length > 0) parameter.bases = bases;
  }
}

export function declareParameter(
  reader: Reader,
  name: string,
  type: Draft | undefined,
  traits = 0,
): DraftDeclaration {
  const parameter = reader.facts.declare(name, 'parameter', traits);
  parameter.type = type;
  if (name !== '_' || !reader.facts.scope.bindings.has(name)) reader.facts.bind(name, parameter);
  return parameter;
}

export function readParameter(reader: Reader, node: SyntaxNode, implied?: Draft): DraftDeclaration {
  const type = reader.optionalType(node.child('type')) ?? implied;
  const modifiers = modifiersOf(node);
  const fallback = node.has('=') ? node.children.at(-1) : undefined;
  reader.read(fallback, type);
  const name = nameOf(node.child('name') ?? (node.type === 'implicit_parameter' ? node : undefined));
  const parameter = declareParameter(reader, name, type, fallback ? Trait.Optional : 0);
  parameter.signature = modifiers.has('readonly') ? 'in' : MODES.find((it) => modifiers.has(it));
  readAttributes(reader, node);
  return parameter;
}

/** `functionType` gives a lambda's parameters the types that are not written. */
export function readParameters(
  reader: Reader,
  list: SyntaxNode | undefined,
  functionType?: Draft,
): DraftDeclaration[] {
  const parameters: DraftDeclaration[] = [];
  let restType: Draft | undefined;
  if (list) readAttributes(reader, list);
  for (const node of list?.children ?? []) {
    // The grammar leaves the parts of a `params` parameter in the list itself.
    if (node.field === 'type') restType = reader.type(node);
    else if (node.field === 'name')
      parameters.push(declareParameter(reader, nameOf(node), restType, Trait.Rest));
    else if (node.type.endsWith('parameter'))
      parameters.push(
        readParameter(
          reader,
          node,
          functionType && { op: 'parameter', of: functionType, at: parameters.length },
        ),
      );
  }
  return parameters;
}

export function returnValue(reader: Reader, parent: SyntaxNode, node: SyntaxNode | undefined): void {
  const { frame } = reader;
  const value = reader.operand(parent, node, frame?.wanted);
  if (!frame || node?.type === 'throw_expression') return;
  const { declaration, wanted } = frame;
  // A written result leaves only functions to be followed.
  if (!declaration.returns || value.op === 'member') (declaration.results ??= []).push(value);
  if (declaration.returns && wanted) convert(reader, value, wanted, node ?? parent);
}

/** `body` is a block, an arrow clause, or a lambda's expression. */
export function readBody(
  reader: Reader,
  declaration: DraftDeclaration,
  parent: SyntaxNode,
  body: SyntaxNode | undefined,
  result = declaration.returns,
): void {
  const { frame: outer } = reader;
  const isAsync = (declaration.traits & Trait.Async) !== 0;
  reader.frame = { declaration, wanted: result && isAsync ? { op: 'await', of: result } : result };
  if (body?.type === 'block') reader.read(body);
  else if (body?.type === 'arrow_expression_clause') returnValue(reader, body, body.first);
  else returnValue(reader, parent, body);
  reader.frame = outer;
  if (body) reader.facts.hidden.push(body);
}

/** Reads all of a method but its name. `before` are parameters that its surroundings give it. */
export function readFunction(
  reader: Reader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  before?: () => DraftDeclaration[],
): void {
  const { facts } = reader;
  if (modifiersOf(node).has('async')) declaration.traits |= Trait.Async;
  facts.within(declaration, new Scope('function', facts.scope), () => {
    readTypeParameters(reader, node, declaration);
    const parameters = [...(before?.() ?? []), ...readParameters(reader, node.child('parameters'))];
    declaration.parameters = parameters.map(({ index }) => index);
    declaration.signature ??= '';
    declaration.returns = reader.optionalType(node.child('returns') ?? node.child('type'));
    readAttributes(reader, node, declaration);
    reader.read(node.childOfType('constructor_initializer'));
    const body = node.child('body');
    if (body) readBody(reader, declaration, node, body);
  });
}

export function declareLocalFunction(reader: Reader, node: SyntaxNode): DraftDeclaration | undefined {
  const { facts } = reader;
  const name = node.child('name');
  if (!name) return undefined;
  const declaration = facts.publish(facts.declare(nameOf(name), 'function', Trait.Private), name, node);
  facts.bind(declaration.name, declaration);
  return declaration;
}

function readLambda(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const { facts } = reader;
  const [list, body] = [node.child('parameters'), node.child('body') ?? node.childOfType('block')];
  const lambda = facts.declare('', 'function', modifiersOf(node).has('async') ? Trait.Async : 0);
  facts.within(lambda, new Scope('function', facts.scope), () => {
    // Without a list of its own, the parameters stand in the lambda itself.
    const bare = node.children.filter(({ type }) => type === 'implicit_parameter');
    const parameters =
      list?.type === 'parameter_list'
        ? readParameters(reader, list, expected)
        : bare.map((it, at) => readParameter(reader, it, expected && { op: 'parameter', of: expected, at }));
    lambda.parameters = parameters.map(({ index }) => index);
    if (!list && node.type === 'anonymous_method_expression') lambda.traits |= Trait.AnyArity;
    lambda.returns = reader.optionalType(node.child('type'));
    readAttributes(reader, node);
    readBody(
      reader,
      lambda,
      node,
      body,
      lambda.returns ?? (expected && { op: 'parameter', of: expected, at: -1 }),
    );
    // A body that only throws suits any result.
    const last = body?.type === 'block' ? body.children.at(-1) : body;
    if (last?.type.startsWith('throw_')) lambda.results ??= [{ op: 'unknown' }];
  });
  return declared(lambda);
}

export const functionHandlers: Handlers = {
  lambda_expression: readLambda,
  anonymous_method_expression: readLambda,
};
