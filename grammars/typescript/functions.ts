import {
  declared,
  perhaps,
  resultOf,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, typeKey } from '../../server/src/model/facts';
import { decoratorsOf, readDecorators } from './decorators';
import { isFunction } from './nodes';
import { destructure, localBinder } from './patterns';
import type { Handlers, Reader } from './reader';

export interface FunctionContext {
  expected?: Draft;
  /** What `this` and `super` mean inside. Arrow functions keep those of their surroundings. */
  self?: Draft;
  base?: Draft;
  /** The class that a constructor's `private x: T` parameters are fields of. */
  fieldsOf?: DraftDeclaration;
}

/** The compiler infers a type predicate for a one-parameter function that returns such a test. */
const TYPE_TEST = /\binstanceof\b|\bis[A-Z]/;

/** Binds the node's type parameters in the current scope. */
export function readTypeParameters(reader: Reader, node: SyntaxNode, owner: DraftDeclaration): void {
  const { facts } = reader;
  const parameters = node.child('type_parameters')?.children ?? [];
  parameters.forEach((parameter, position) => {
    const declaration = facts.declare(parameter.child('name')?.text ?? '', 'typeParameter');
    // The parts of a merged interface share their parameters.
    const term = ((owner.typeParameters ??= [])[position] ??= declared(declaration));
    facts.scope.bind(typeKey(declaration.name), term);
    declaration.type = reader.optionalType(parameter.child('constraint')?.first);
    const fallback = reader.optionalType(parameter.child('value')?.first);
    if (fallback) declaration.values = [fallback];
  });
}

function declareParameterField(reader: Reader, node: SyntaxNode, name: SyntaxNode, owner: DraftDeclaration) {
  const access = node.childOfType('accessibility_modifier');
  if (!access && !node.has('readonly') && !node.childOfType('override_modifier')) return undefined;
  const field = reader.facts.declare(
    name.text,
    'property',
    access?.has('private') ? Trait.Private : 0,
    owner,
  );
  reader.facts.addMember(owner, field.name, declared(reader.facts.publish(field, name, node)));
  return field;
}

function readParameter(
  reader: Reader,
  node: SyntaxNode,
  owner: DraftDeclaration,
  context: FunctionContext,
): void {
  const { facts } = reader;
  const written =
    node.child('pattern') ?? (node.type === 'assignment_pattern' ? node.child('left') : node) ?? node;
  const type = reader.optionalType(node.child('type'));
  if (written.type === 'this') {
    facts.scope.bindings.set('this', [type ?? UNKNOWN]);
    return;
  }
  const rest = written.type === 'rest_pattern';
  const pattern = (rest ? written.first : written) ?? written;
  const fallback = node.child('value') ?? node.child('right');
  const optional = fallback !== undefined || node.type === 'optional_parameter';
  const traits = (rest ? Trait.Rest : 0) | (optional ? Trait.Optional : 0);
  const parameter = facts.declare(pattern.type === 'identifier' ? pattern.text : '', 'parameter', traits);
  const at = (owner.parameters ??= []).push(parameter.index) - 1;
  parameter.type = type;
  if (!type && !rest && context.expected) parameter.values = [{ op: 'parameter', of: context.expected, at }];
  if (fallback) (parameter.values ??= []).push(perhaps(reader.read(fallback, type)));
  if (parameter.name) facts.bind(parameter.name, parameter);
  else destructure(reader, pattern, declared(parameter), localBinder(reader));

  readDecorators(reader, decoratorsOf(node), owner);
  const field = context.fieldsOf && declareParameterField(reader, node, pattern, context.fieldsOf);
  if (field) Object.assign(field, { type, values: [declared(parameter)] });
}

function readBody(reader: Reader, body: SyntaxNode, declaration: DraftDeclaration, expected?: Draft): void {
  const { facts, frame: outer } = reader;
  const fieldsBefore = facts.fields.length;
  const result = declaration.returns ?? (expected && resultOf(expected));
  reader.frame = { declaration, expected: result && { op: 'await', of: result } };
  if (body.type === 'statement_block') reader.readAll(body.children);
  else declaration.results = [reader.read(body, reader.frame.expected)];
  reader.frame = outer;

  const infersResult = !declaration.returns && (declaration.results || declaration.traits & Trait.Generator);
  const declaresFields =
    facts.fields.length > fieldsBefore && (!reader.typed || declaration.kind === 'constructor');
  if (!infersResult && !declaresFields) facts.hidden.push(body);
  const couldBeGuard = reader.typed && infersResult && declaration.parameters?.length === 1;
  if (couldBeGuard && TYPE_TEST.test(body.text.slice(0, 300))) declaration.traits |= Trait.Guard;
}

/** A function expression's name is visible only inside it. */
function scopeWithOwnName(outer: Scope, node: SyntaxNode, declaration: DraftDeclaration): Scope {
  const name = isFunction(node) ? node.child('name') : undefined;
  if (!name) return outer;
  const scope = new Scope('block', outer);
  scope.bind(name.text, declared(declaration));
  return scope;
}

/** Fills in the signature and body of anything function-like, including a function type. */
export function readFunction(
  reader: Reader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  context: FunctionContext = {},
): Draft {
  const { facts } = reader;
  const body = node.child('body');
  declaration.traits |=
    (node.has('async') ? Trait.Async : 0) |
    (node.has('*') ? Trait.Generator : 0) |
    (body ? 0 : Trait.Bodyless) |
    (reader.typed ? 0 : Trait.Unchecked | Trait.AnyArity);
  const scope = new Scope('function', scopeWithOwnName(facts.scope, node, declaration));
  if (node.type !== 'arrow_function' && body) {
    scope.bind('this', context.self ?? UNKNOWN);
    scope.bind('super', context.base ?? UNKNOWN);
  }
  facts.within(declaration, scope, () => {
    readTypeParameters(reader, node, declaration);
    declaration.parameters = [];
    const single = node.child('parameter');
    for (const parameter of single ? [single] : (node.child('parameters')?.children ?? [])) {
      readParameter(reader, parameter, declaration, context);
    }
    const returned = node.child('return_type') ?? node.child('type');
    declaration.returns = reader.optionalType(returned);
    if (returned && /^(?:asserts|type_predicate)/.test(returned.type)) declaration.traits |= Trait.Guard;
    if (body) readBody(reader, body, declaration, context.expected);
  });
  return declared(declaration);
}

/** Joins a signature with an earlier one of its name. Returns the symbol: the implementation, else the first. */
export function joinOverloads(
  reader: Reader,
  earlier: DraftDeclaration,
  later: DraftDeclaration,
): DraftDeclaration {
  if (!(later.traits & Trait.Bodyless)) {
    reader.facts.mergeOverload(later, earlier);
    if (later.place && earlier.place) later.place[2] = earlier.place[2];
    return later;
  }
  earlier.overloads ??= [earlier.index];
  reader.facts.mergeOverload(earlier, later);
  if (later.place && earlier.place) earlier.place[3] = later.place[3];
  return earlier;
}

export const isSignature = (declaration: DraftDeclaration | undefined): declaration is DraftDeclaration =>
  declaration?.parameters !== undefined && (declaration.traits & Trait.Bodyless) !== 0;

/** In plain JavaScript, a capitalised function is a constructor. */
export function contextOfDeclared(reader: Reader, declaration: DraftDeclaration): FunctionContext {
  return !reader.typed && /^[A-Z]/.test(declaration.name)
    ? { self: { op: 'self', of: declared(declaration) } }
    : {};
}

function readDeclaration(reader: Reader, node: SyntaxNode): undefined {
  const { facts } = reader;
  const name = node.child('name');
  if (!name) return;
  const declaration = facts.declareSymbol(name, 'function', node, Trait.Private);
  // Outside strict mode a function in a block is visible after it.
  const hoists = !reader.typed && reader.moduleSystem !== 'es';
  const scope = hoists ? facts.scope.frame : facts.scope;
  const earlier = facts.declarationOf(scope.bindings.get(declaration.name)?.[0]);
  if (!isSignature(earlier)) facts.bind(declaration.name, declaration, scope);
  readFunction(reader, node, declaration, contextOfDeclared(reader, declaration));
  if (isSignature(earlier)) {
    scope.bindings.set(declaration.name, [declared(joinOverloads(reader, earlier, declaration))]);
  }
}

function readExpression(reader: Reader, node: SyntaxNode, expected?: Draft): Draft {
  const name = node.child('name');
  const declaration = name
    ? reader.facts.declareSymbol(name, 'function', node, Trait.Private | Trait.Handed)
    : reader.facts.declare('', 'function');
  return readFunction(reader, node, declaration, { expected });
}

export const functionHandlers: Handlers = {
  function_declaration: readDeclaration,
  generator_function_declaration: readDeclaration,
  function_signature: readDeclaration,
  arrow_function: readExpression,
  function_expression: readExpression,
  generator_function: readExpression,
  return_statement(reader, { first }) {
    const { frame } = reader;
    const result = reader.read(first, frame?.expected);
    if (first && frame) (frame.declaration.results ??= []).push(result);
    return undefined;
  },
};
