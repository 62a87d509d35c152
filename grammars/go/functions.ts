import {
  declared,
  instance,
  NOTHING,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { Trait } from '../../server/src/model/facts';
import { isName } from './names';
import { isExported, traitsOfName, type Handlers, type Reader } from './reader';
import { isStandardMethod } from './standard';
import { bracketedIn, readSlots, readTypeParameters, resultType, type Slot } from './types';

const TEST_NAME = /^(?:Test|Benchmark|Example|Fuzz)(?!\p{Ll})/u;

function declareSlot(
  reader: Reader,
  { name, type, variadic }: Slot,
  kind: 'parameter' | 'variable',
): DraftDeclaration {
  const declaration = reader.facts.declare(name?.text ?? '_', kind, variadic ? Trait.Rest : 0);
  declaration.type = type;
  reader.define(declaration);
  return declaration;
}

const mayCarryCode = ({ node, type }: Slot): boolean =>
  node?.type !== 'pointer_type' && (type.op !== 'builtin' || type.args !== undefined);

/** Reads a signature, and the body if it has one. */
export function readFunction(
  reader: Reader,
  node: SyntaxNode,
  declaration: DraftDeclaration,
  around?: Scope,
): void {
  const { facts, frame: outerFrame } = reader;
  facts.within(declaration, new Scope('function', around ?? facts.scope), () => {
    readTypeParameters(reader, node.child('type_parameters'), declaration);
    // Every type is read before a parameter can hide its package's name, as in `url *url.URL`.
    const parameters = ['receiver', 'parameters'].flatMap((field) => readSlots(reader, node.child(field)));
    const results = readSlots(reader, node.child('result'));
    declaration.parameters = parameters.map((slot) => declareSlot(reader, slot, 'parameter').index);
    declaration.returns = resultType(results);
    const body = node.child('body');
    if (!body) return;
    for (const slot of results) {
      const variable = slot.name && declareSlot(reader, slot, 'variable');
      if (variable && mayCarryCode(slot)) (declaration.results ??= []).push(declared(variable));
    }
    reader.frame = {
      declaration,
      results: results.map((slot) => (mayCarryCode(slot) ? slot.type : undefined)),
    };
    reader.readAll(body.children);
    reader.frame = outerFrame;
    facts.hidden.push(body);
  });
}

/** The build tool mage runs the exported functions and methods of the files that have its tag. */
const isMageTarget = ({ facts }: Reader, name: string): boolean =>
  /^\(?mage\b/.test(facts.module.signature ?? '') && isExported(name);

export function declareFunction(reader: Reader, node: SyntaxNode): DraftDeclaration | undefined {
  const nameNode = node.child('name');
  if (!nameNode) return undefined;
  const name = nameNode.text;
  let traits = reader.traitsOf(name);
  if (name === 'main') traits &= ~Trait.Private;
  if (isMageTarget(reader, name)) traits |= Trait.Implicit;
  if (name === 'init' || name === '_' || reader.offered.has(name)) traits |= Trait.Implicit;
  const takesM = node.child('parameters')?.first?.child('type')?.text.endsWith('M');
  if (TEST_NAME.test(name)) traits |= name === 'TestMain' && takesM ? Trait.TestHook : Trait.TestCase;
  if (!node.child('body')) traits |= Trait.Bodyless;
  const declaration = reader.facts.declareSymbol(nameNode, 'function', node, traits);
  // Calls further up the file go by this before the list itself is read.
  if (node.child('type_parameters')) declaration.typeParameters = [];
  // A package may have many `init` functions, and nothing can name one.
  if (name !== 'init') reader.define(declaration);
  return declaration;
}

function baseOf(type: SyntaxNode | undefined): SyntaxNode | undefined {
  return !type || isName(type) || type.type === 'generic_type' ? type : baseOf(type.first);
}

/** A method names its type's parameters anew. Their constraints are known when the type is in this file. */
function extensionFor(reader: Reader, receiver: SyntaxNode): DraftDeclaration {
  const { facts, extensions } = reader;
  const known = extensions.get(receiver.text);
  if (known) return known;
  const name = (receiver.child('type') ?? receiver).text;
  const type = reader.name(name);
  const extension = facts.declareExtension(name);
  const originals = facts.declarationOf(type)?.typeParameters;
  const parameters = bracketedIn(receiver).map(({ text }, at) => {
    const parameter = facts.declare(text, 'typeParameter', 0, extension);
    parameter.type = facts.declarationOf(originals?.[at])?.type;
    return declared(parameter);
  });
  if (parameters.length > 0) extension.typeParameters = parameters;
  extension.type = instance(type, extension.typeParameters);
  extensions.set(receiver.text, extension);
  return extension;
}

export function readMethod(reader: Reader, node: SyntaxNode): void {
  const { facts } = reader;
  const [name, receiver] = [node.child('name'), baseOf(node.child('receiver')?.first?.child('type'))];
  if (!name || !receiver) {
    reader.readAll(node.children);
    return;
  }
  const extension = extensionFor(reader, receiver);
  const method = facts.declare(name.text, 'method', traitsOfName(name.text) | Trait.TakesReceiver, extension);
  facts.publish(method, name, node);
  facts.addAlternative(extension, method.name, declared(method));
  const scope = new Scope('block', facts.scope);
  for (const term of extension.typeParameters ?? []) scope.bind(facts.declarationOf(term)?.name ?? '', term);
  readFunction(reader, node, method, scope);

  if (isExported(method.name)) method.traits |= Trait.Structural;
  if (
    method.name === '_' ||
    isMageTarget(reader, method.name) ||
    isStandardMethod(method.name, (method.parameters?.length ?? 0) - 1)
  )
    method.traits |= Trait.Implicit;
  // Suites, as in testify and gocheck, find their tests by reflection.
  if (/^Test(?!\p{Ll})/u.test(method.name) && !node.child('result')) method.traits |= Trait.TestCase;
  if (/^(?:Set[uU]p|TearDown|Before|After)(?:Suite|Test|SubTest)$/.test(method.name))
    method.traits |= Trait.TestHook;
  if (!node.child('body')) method.traits |= Trait.Bodyless;
}

export const functionHandlers: Handlers = {
  func_literal(reader, node) {
    const declaration = reader.facts.declare('', 'function');
    readFunction(reader, node, declaration);
    return declared(declaration);
  },
  return_statement(reader, { first }) {
    const values = first?.children.map((value) => reader.read(value)) ?? [];
    if (!reader.frame) return undefined;
    const { declaration, results } = reader.frame;
    for (const [at, value] of values.entries()) {
      // One call may give all the results.
      const type = values.length < results.length && results.some(Boolean) ? UNKNOWN : results[at];
      if (!type || value === UNKNOWN || value === NOTHING) continue;
      const returned: Draft = type === UNKNOWN ? value : { op: 'cast', of: value, args: [type] };
      (declaration.results ??= []).push(returned);
    }
    return undefined;
  },
};
