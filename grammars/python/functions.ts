import {
  builtin,
  declared,
  perhaps,
  Scope,
  UNKNOWN,
  type Draft,
  type DraftDeclaration,
} from '../../server/src/extract/draft';
import type { SyntaxNode } from '../../server/src/extract/syntax';
import { setterKey, Trait } from '../../server/src/model/facts';
import { readOptionalType, readTypeParameters } from './annotations';
import { readDecorators, traitsOfDecorators } from './decorators';
import { defineFixture, fixtureName, fixtureRequester, isAutomatic, type Requester } from './fixtures';
import { useIteration } from './protocols';
import { traitsOfName, type Frame, type Handlers, type Reader } from './reader';

const TAKE_THE_CLASS = new Set(['__new__', '__init_subclass__', '__class_getitem__']);
const TEST_HOOK =
  /^(?:pytest_\w+|(?:setup|teardown)(?:_\w+)?|(?:async)?[sS]etUp\w*|(?:async)?[tT]earDown\w*|load_tests|runTest)$/;
const TYPE_GUARD = /^["']?(?:\w+\.)?Type(?:Guard|Is)\[/;

interface WrittenParameter {
  name: string;
  traits: number;
  type: Draft | undefined;
  fallback: Draft | undefined;
}

/** Annotations and defaults belong to the scope around the function, so they are read before it opens. */
function readParameters(
  reader: Reader,
  list: SyntaxNode | undefined,
  request?: Requester,
): WrittenParameter[] {
  const parameters: WrittenParameter[] = [];
  let keywordOnly = 0;
  for (const node of list?.children ?? []) {
    if (node.type === 'keyword_separator') keywordOnly = Trait.KeywordOnly;
    if (node.type.endsWith('_separator')) continue;
    const pattern = node.child('name') ?? (node.type === 'typed_parameter' ? node.first : node) ?? node;
    const [written, value] = [readOptionalType(reader, node.child('type')), node.child('value')];
    const fallback = value
      ? reader.read(value)
      : pattern.type === 'identifier'
        ? request?.(pattern)
        : undefined;
    if (pattern.type === 'list_splat_pattern') {
      const type = builtin('list', [written ?? UNKNOWN]);
      parameters.push({ name: pattern.first?.text ?? '', traits: Trait.Rest, type, fallback });
      keywordOnly = Trait.KeywordOnly;
    } else if (pattern.type === 'dictionary_splat_pattern') {
      const type = builtin('dict', [builtin('str'), written ?? UNKNOWN]);
      parameters.push({
        name: pattern.first?.text ?? '',
        traits: Trait.Rest | Trait.KeywordOnly,
        type,
        fallback,
      });
    } else {
      parameters.push({
        name: pattern.text,
        traits: keywordOnly | (value ? Trait.Optional : 0),
        type: written,
        fallback,
      });
    }
  }
  return parameters;
}

function bindParameters(
  { facts }: Reader,
  { declaration, receiver }: Frame,
  written: WrittenParameter[],
): void {
  declaration.parameters = written.map(({ name, traits, type, fallback }, position) => {
    const parameter = facts.declare(name, 'parameter', traits);
    parameter.type = type;
    if (fallback) parameter.values = [perhaps(fallback)];
    if (position === 0 && receiver && !(traits & Trait.Rest)) {
      const op = declaration.traits & Trait.Static ? 'ownClass' : 'self';
      facts.scope.bind(name, { op, of: declared(receiver) });
    } else {
      facts.bind(name, parameter);
    }
    return parameter.index;
  });
}

/** Whether the body does nothing but declare that the function exists. */
function isPlaceholder(body: SyntaxNode | undefined): boolean {
  const statements = body?.children.filter(({ first }) => first?.type !== 'string') ?? [];
  return statements.length === 1 && statements[0]?.first?.type === 'ellipsis';
}

function readCode(reader: Reader, node: SyntaxNode, frame: Frame, request?: Requester): void {
  const { facts, frame: outerFrame, branchDepth } = reader;
  const { declaration } = frame;
  const [body, typeParameters] = [node.child('body'), node.child('type_parameters')];
  const header = typeParameters ? new Scope('block', reader.visibleScope) : undefined;
  reader.frame = frame;
  const parameters = facts.within(declaration, header, () => {
    readTypeParameters(reader, typeParameters, declaration);
    declaration.returns = readOptionalType(reader, node.child('return_type'));
    const slash = node.child('parameters')?.children.findIndex(({ type }) => type === 'positional_separator');
    if (slash && slash > 0) declaration.byPosition = slash;
    return readParameters(reader, node.child('parameters'), request);
  });
  const fieldsBefore = facts.fields.length;
  reader.branchDepth = 0;
  facts.within(declaration, new Scope('function', header ?? reader.visibleScope), () => {
    bindParameters(reader, frame, parameters);
    const value = reader.read(body);
    if (node.type === 'lambda') declaration.results = [value];
  });
  Object.assign(reader, { frame: outerFrame, branchDepth });
  const infersResult = !declaration.returns && (declaration.results || declaration.traits & Trait.Generator);
  if (body && !infersResult && facts.fields.length === fieldsBefore && !frame.outer) facts.hidden.push(body);
}

function traitsOf(
  node: SyntaxNode,
  name: string,
  decorators: readonly SyntaxNode[],
  inClass: boolean,
): number {
  let traits = traitsOfName(name) | traitsOfDecorators(decorators) | Trait.Unchecked;
  if (node.has('async')) traits |= Trait.Async;
  if (inClass && TAKE_THE_CLASS.has(name)) traits |= Trait.Static | Trait.TakesReceiver;
  if (inClass && !(traits & Trait.Static)) traits |= Trait.TakesReceiver;
  if (name.startsWith('test') && fixtureName(name, decorators) === undefined) traits |= Trait.TestCase;
  if (TEST_HOOK.test(name) || isAutomatic(decorators)) traits |= Trait.TestHook;
  if (TYPE_GUARD.test(node.child('return_type')?.text ?? '')) traits |= Trait.Guard;
  return traits;
}

/** `@overload` signatures become part of the next definition of their name. */
function joinOverloads({ facts }: Reader, key: string, declaration: DraftDeclaration): void {
  const meanings = facts.scope.bindings.get(key);
  const earlier = facts.declarationOf(meanings?.at(-1));
  if (earlier?.overloads?.includes(earlier.index)) {
    facts.mergeOverload(declaration, earlier);
    if (declaration.place && earlier.place) declaration.place[2] = earlier.place[2];
    meanings?.pop();
  }
  if (declaration.traits & Trait.Bodyless) (declaration.overloads ??= []).push(declaration.index);
}

export function readFunction(
  reader: Reader,
  node: SyntaxNode,
  decorators: readonly SyntaxNode[] = [],
): undefined {
  const { facts } = reader;
  const nameNode = node.child('name');
  if (!nameNode) return;
  const name = nameNode.text;
  const container = facts.scope.kind === 'class' ? facts.owner : undefined;
  const traits = traitsOf(node, name, decorators, container !== undefined);
  const memberKind =
    traits & (Trait.Getter | Trait.Setter) ? 'property' : name === '__init__' ? 'constructor' : 'method';
  const whole = { start: (decorators[0] ?? node).start, end: node.end };
  const nested = facts.scope.kind === 'function' ? Trait.Private : 0;
  const declaration = facts.declareSymbol(
    nameNode,
    container ? memberKind : 'function',
    whole,
    traits | nested,
  );
  readDecorators(reader, decorators, declaration);
  const receiver = container && traits & Trait.TakesReceiver ? container : undefined;
  const fixture = fixtureName(name, decorators);
  const takesFixtures = fixture !== undefined || (traits & Trait.TestCase && !nested);
  const request = takesFixtures ? fixtureRequester(reader, declaration, decorators) : undefined;
  readCode(reader, node, { declaration, receiver }, request);
  if (fixture) defineFixture(reader, fixture, declaration);

  // A deleter gets a key that nothing looks up: the language calls it.
  const key = traits & Trait.Setter ? setterKey(traits & Trait.Implicit ? `del ${name}` : name) : name;
  joinOverloads(reader, key, declaration);
  const abstract = decorators.some(({ text }) => /^@(?:abc\.)?abstract/.test(text));
  if (abstract || (container && container.traits & Trait.Structural && isPlaceholder(node.child('body')))) {
    declaration.traits |= Trait.Bodyless;
  }
  reader.define(key, declared(declaration));
}

export const functionHandlers: Handlers = {
  function_definition: (reader, node) => readFunction(reader, node),
  lambda(reader, node) {
    const declaration = reader.facts.declare('', 'function', Trait.Unchecked);
    readCode(reader, node, { declaration });
    return declared(declaration);
  },
  return_statement(reader, { first }) {
    const result = reader.read(first);
    if (first && reader.frame) (reader.frame.declaration.results ??= []).push(result);
    return undefined;
  },
  yield(reader, node) {
    const { frame } = reader;
    const value = reader.read(node.first);
    if (node.has('from')) useIteration(reader, value, node.start);
    else if (frame && node.first) (frame.declaration.results ??= []).push(value);
    if (frame) frame.declaration.traits |= Trait.Generator;
    return undefined;
  },
};
