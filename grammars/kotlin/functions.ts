/** Functions, constructors and lambdas. */
import {
  builtin,
  declared,
  member,
  NOTHING,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait, UseKind } from '../../server/src/model/facts';
import { Asked, NULLABLE } from '../../server/src/model/implicit';
import { OVERRIDE } from '../../server/src/model/nominal';
import { call, lambda, lambdaParameter } from '../common/sought/calls';
import { asked, nameOf } from '../common/sought/reader';
import { noteMethod } from '../jvm/framework-declarations';
import { CONSTRUCTOR } from '../jvm/packages';
import { isTestAnnotation } from '../jvm/tests';
import { passedIn } from './arguments';
import { showToJava } from './java-names';
import { Modifiers, readAnnotations } from './modifiers';
import type { Handlers, Reader } from './reader';
import { isType, readTypeParameters } from './types';
import { declareVariables } from './variables';

const CALLED_BY_THE_JVM = /^(?:readObject(?:NoData)?|writeObject|readResolve|writeReplace|finalize)$/;

/** Declares the first parameter of an extension, and gives what `this` means in it. */
export function declareReceiver(
  reader: Reader,
  owner: DraftDeclaration,
  type: SyntaxNode | undefined,
): Draft | undefined {
  if (!type) return undefined;
  const receiver = reader.facts.declare('this', 'parameter', 0, owner);
  receiver.type = reader.type(type);
  if (type.type === 'nullable_type') receiver.signature = NULLABLE;
  owner.traits |= Trait.TakesReceiver;
  owner.parameters = [receiver.index];
  return declared(receiver);
}

/** Gives the parameters' types as text. The grammar puts modifiers and defaults beside their parameter. */
function readParameters(reader: Reader, owner: DraftDeclaration, list: SyntaxNode | undefined): string {
  const parameters = (owner.parameters ??= []);
  const types: string[] = [];
  let [isRest, last]: [boolean, DraftDeclaration?] = [false];
  for (const node of list?.children ?? []) {
    if (node.type === 'parameter_modifiers') {
      isRest = node.children.some((it) => it.has('vararg'));
      readAnnotations(
        reader,
        node.children.filter(({ type }) => type === 'annotation'),
      );
    } else if (node.type === 'parameter' && node.first) {
      const type = reader.type(node.children[1]);
      last = reader.declareLocal(nameOf(node.first), 'parameter', isRest ? Trait.Rest : 0);
      last.type = isRest ? builtin('[]', [type]) : type;
      parameters.push(last.index);
      types.push(`${node.children[1]?.text ?? ''}${isRest ? '...' : ''}`);
      isRest = false;
    } else if (last) {
      last.traits |= Trait.Optional;
      last.values = [reader.read(node, last.type)];
    }
  }
  return `(${types.join()})`;
}

/** A body is hidden from other files when they need not read it for the result's type. */
export function readBody(reader: Reader, owner: DraftDeclaration, body: SyntaxNode | undefined): void {
  if (!body) return;
  const isExpression = body.has('=');
  if (!isExpression) owner.returns ??= builtin('void');
  if (owner.returns) reader.facts.hidden.push(body);
  const value = reader.read(body.first, owner.returns);
  if (isExpression && (!owner.returns || value.op !== 'builtin'))
    (owner.results ??= []).push(value === NOTHING ? UNKNOWN : value);
}

/** All after the name. Gives the signature. */
function readCode(reader: Reader, owner: DraftDeclaration, node: SyntaxNode): string {
  const list = node.childOfType('function_value_parameters');
  const extended = node.children.find((it) => isType(it) && it.start < (list?.start ?? 0));
  readTypeParameters(reader, owner, node);
  const body = node.childOfType('function_body');
  return reader.withReceiver(owner.name, declareReceiver(reader, owner, extended), () => {
    const signature = readParameters(reader, owner, list);
    owner.returns = reader.optionalType(node.children.find((it) => isType(it) && it !== extended));
    if (!body) owner.returns ??= builtin('void');
    readBody(reader, owner, body);
    return (extended?.text ?? '') + signature;
  });
}

/** Common code calls an `expect` function, and that stands for each platform's `actual` one. */
function pairPlatforms(
  reader: Reader,
  declaration: DraftDeclaration,
  modifiers: Modifiers,
  [shared, home]: [Draft, DraftDeclaration],
  at: SyntaxNode,
): void {
  const key = `actual ${declaration.name}/${declaration.parameters?.length ?? 0}`;
  if (modifiers.has('actual')) reader.define(key, declaration, home);
  if (modifiers.has('expect')) reader.facts.use(UseKind.Implicit, member(shared, key), at, declaration.name);
}

function readFunction(reader: Reader, node: SyntaxNode): undefined {
  const { facts, home } = reader;
  const at = node.child('name');
  if (!at) return;
  const name = nameOf(at);
  const modifiers = new Modifiers(node);
  const shared = reader.package;
  const isMember = home.container !== undefined && home.container === home.type;
  const traits = modifiers.traits(reader) | (node.childOfType('function_body') ? 0 : Trait.Bodyless);
  const called = isMember && CALLED_BY_THE_JVM.test(name) ? Trait.Implicit : 0;
  const declaration = facts.publish(
    facts.declare(name, isMember ? 'method' : 'function', traits | called),
    at,
    node,
  );
  declaration.parameters = [];
  reader.define(name, declaration);
  const renamed = modifiers.annotated('JvmName');
  showToJava(reader, renamed ?? name, declaration, modifiers, renamed === undefined || renamed === name);
  reader.inside(declaration, { returning: declaration }, () => {
    const annotations = readAnnotations(reader, modifiers.annotations, declaration);
    if (annotations.some((it) => isTestAnnotation(it.name))) declaration.traits |= Trait.TestCase;
    const signature = readCode(reader, declaration, node);
    declaration.signature = (modifiers.has('override') ? OVERRIDE : '') + signature;
    if (shared && home.container) pairPlatforms(reader, declaration, modifiers, [shared, home.container], at);
    const around = home.type &&
      isMember && { declaration: home.type, annotations: reader.annotationsOf.get(home.type) ?? [] };
    if (around) noteMethod(facts, { declaration, annotations, at, whole: node }, around);
  });
}

function readConstructor(reader: Reader, node: SyntaxNode): undefined {
  const { facts, home } = reader;
  const modifiers = new Modifiers(node);
  const start = facts.tree.text.indexOf('constructor', node.childOfType('modifiers')?.end ?? node.start);
  const declaration = facts.declare('constructor', 'constructor', modifiers.traits(reader));
  reader.define(CONSTRUCTOR, facts.publish(declaration, { start, end: start }, node));
  reader.inside(declaration, { returning: undefined }, () => {
    readAnnotations(reader, modifiers.annotations, declaration);
    declaration.signature = readParameters(
      reader,
      declaration,
      node.childOfType('function_value_parameters'),
    );
    const [delegation, body] = [node.childOfType('constructor_delegation_call'), node.childOfType('block')];
    if (delegation && home.type) {
      const isOwn = delegation.has('this');
      const of: Draft = { op: isOwn ? 'self' : 'super', of: declared(home.type) };
      const term: Draft = { op: 'member', of, name: CONSTRUCTOR };
      call(
        reader,
        { term, at: delegation, name: isOwn ? 'this' : 'super', kind: UseKind.New },
        passedIn(reader, delegation),
      );
    }
    if (body) facts.hidden.push(body);
    reader.read(body);
  });
}

const STATEMENTS = /^(?:assignment|\w+_statement|\w+_declaration)$/;

/** Reads them in the current scope, and gives the value of the last. */
function readStatements(
  reader: Reader,
  statements: readonly SyntaxNode[],
  expected?: Draft,
): Draft | undefined {
  const last = statements.at(-1);
  reader.readAll(statements.slice(0, -1));
  const value = reader.read(last, expected);
  return last && !STATEMENTS.test(last.type) ? value : undefined;
}

/** `label` names it in `this@label`. Where no type is expected of it, a lambda has no receiver. */
export function readLambda(reader: Reader, node: SyntaxNode, expected: Draft | undefined, label = ''): Draft {
  const list = node.childOfType('lambda_parameters');
  const outer = reader.local('it');
  return lambda(reader, (declaration) => {
    if (list ?? node.has('->')) {
      declaration.parameters =
        list?.children.map((it, position) => {
          const value = lambdaParameter(expected, position);
          return declareVariables(reader, it, 'parameter', value).index;
        }) ?? [];
    } else {
      const parameter = reader.declareLocal('it', 'parameter', Trait.Optional);
      const otherwise = outer ? declared(outer) : UNKNOWN;
      parameter.values = [expected ? lambdaParameter(expected, 0, otherwise) : otherwise];
      declaration.parameters = [parameter.index];
    }
    const statements = node.children.filter((it) => it !== list);
    return reader.withReceiver(label, expected && asked(Asked.Receiver, expected), () =>
      readStatements(reader, statements),
    );
  });
}

export const functionHandlers: Handlers = {
  function_declaration: readFunction,
  secondary_constructor: readConstructor,
  lambda_literal: readLambda,
  anonymous_function(reader, node) {
    const declaration = reader.facts.declare('', 'function', Trait.AnyArity);
    reader.inside(declaration, { returning: declaration }, () => readCode(reader, declaration, node));
    return declared(declaration);
  },
  block: (reader, node, expected) => reader.inScope(() => readStatements(reader, node.children, expected)),
};
